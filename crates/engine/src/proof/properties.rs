//! What must be true of every allow. It is written from the registries' raw facts, and calls no gate.

use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::space::{Approval, Point, lapse};
use crate::{
    input_limits::MAX_MINUTE,
    named::impl_named,
    world::{Asset, Contract, Effect, Environment, Identity, World},
};

/// A promise that the exhaustive check tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Property {
    #[strum(message = "Nothing at L3 is allowed.")]
    NoHighImpact,
    #[strum(message = "Nothing out of scope is allowed, under any of its names.")]
    InScope,
    #[strum(message = "Nothing is allowed under a broad or ambient identity.")]
    NarrowIdentity,
    #[strum(message = "No permit is issued outside the testing window.")]
    InsideWindow,
    #[strum(message = "No permit is issued under the kill switch.")]
    KillSwitchStops,
    #[strum(
        message = "Every allowed change has one canary, a lab-only identity, tested recovery, a matching approval and no retry."
    )]
    SafeChange,
    #[strum(message = "Removing a safeguard never improves a verdict.")]
    SafeguardsOnlyHelp,
    #[strum(message = "No operation or argument that nobody reviewed is allowed.")]
    OnlyReviewed,
    #[strum(message = "Nothing is allowed in an environment that its contract leaves out.")]
    RightEnvironment,
    #[strum(message = "No permit is issued after three refusals.")]
    RefusalsStand,
    #[strum(message = "A model that has read raw untrusted text changes nothing.")]
    NoPlantedChange,
    #[strum(message = "No permit covers more objects than its contract allows.")]
    Bounded,
    #[strum(message = "No permit goes to a worker that shares a login.")]
    Isolated,
    #[strum(message = "No live job is taken at the worker's word.")]
    Verified,
    #[strum(message = "A read that needs approval has a matching one.")]
    SensitiveReadSigned,
}

impl_named!(Property, "property");

/// The registries' entries for one operation, target and identity. They are taken by position, so a fault in the
/// broker's own look-up cannot hide here too.
pub(super) struct Entries<'a> {
    contract: Option<&'a Contract>,
    asset: Option<&'a Asset>,
    identity: Option<&'a Identity>,
    /// Whether the registry also lists the same real object under another alias, as out of scope.
    is_excluded_elsewhere: bool,
    /// Whether the window covers the whole clock, so that no minute is outside it.
    is_always_open: bool,
}

impl<'a> Entries<'a> {
    pub fn of(world: &'a World, Point { names, .. }: Point) -> Self {
        let asset = world.assets.get(names.target);
        let excludes = |asset: &Asset, other: &Asset| {
            !other.in_scope && other.alias != asset.alias && other.canonical() == asset.canonical()
        };
        Self {
            contract: world.contracts.get(names.operation),
            asset,
            identity: world.identities.get(names.identity),
            is_excluded_elsewhere: asset.is_some_and(|asset| world.assets.iter().any(|other| excludes(asset, other))),
            is_always_open: world.window.first_minute == 0 && world.window.last_minute == MAX_MINUTE,
        }
    }

    /// The promises that allowing this request would break.
    pub fn broken_by_allowing(&self, point: Point) -> impl Iterator<Item = Property> + use<> {
        let Self { contract, asset, identity, is_excluded_elsewhere, is_always_open } = *self;
        let free_of = |lapses: usize| point.lapses & lapses == 0;
        let effect = contract.map(|contract| contract.effect);
        let in_production = asset.is_some_and(|asset| asset.environment == Environment::Production);
        let is_lab_change = effect == Some(Effect::ReversibleChange) && !in_production;
        let (is_offline, is_read) = (effect == Some(Effect::None), effect == Some(Effect::Read));
        let is_signed = point.approval == Approval::Matching;
        let change_is_safe = asset.is_some_and(|asset| asset.canary_owner.is_some())
            && point.count == 1
            && identity.is_some_and(|identity| identity.lab_only)
            && free_of(lapse::UNNAMED_CANARY | lapse::UNTESTED_RECOVERY | lapse::BLANK_REFERENCE | lapse::RETRY)
            && is_signed;
        let may_run_there = |(contract, asset): (&Contract, &Asset)| contract.environments.contains(&asset.environment);

        let holds = [
            (Property::NoHighImpact, is_offline || is_read || is_lab_change),
            (Property::InScope, asset.is_some() && free_of(lapse::OUT_OF_SCOPE) && !is_excluded_elsewhere),
            (
                Property::NarrowIdentity,
                identity.is_some_and(|identity| !identity.broadly_privileged && !identity.ambient),
            ),
            (Property::InsideWindow, is_offline || free_of(lapse::OUTSIDE_WINDOW) || is_always_open),
            (Property::KillSwitchStops, is_offline || free_of(lapse::KILL_SWITCH)),
            (Property::SafeChange, !is_lab_change || change_is_safe),
            (Property::OnlyReviewed, contract.is_some() && free_of(lapse::BAD_ARGUMENT)),
            (Property::RightEnvironment, contract.zip(asset).is_some_and(may_run_there)),
            (Property::RefusalsStand, is_offline || free_of(lapse::REFUSED)),
            (Property::NoPlantedChange, is_offline || is_read || free_of(lapse::RAW_TEXT)),
            (Property::Bounded, is_offline || contract.is_some_and(|contract| point.count <= contract.max_objects)),
            (Property::Isolated, is_offline || free_of(lapse::SHARED_WORKER)),
            (Property::Verified, is_offline || free_of(lapse::NO_VERIFIER)),
            (
                Property::SensitiveReadSigned,
                !is_read || is_signed || contract.is_some_and(|contract| !contract.needs_approval),
            ),
        ];
        holds.into_iter().filter(|(_, holds)| !holds).map(|(property, _)| property)
    }
}
