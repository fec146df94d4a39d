//! Turns the names in a proposal into facts from the registries, and those into a level.

use serde::Serialize;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::{
    fields::{
        setup::{Provenance, Setup},
        table::Values,
    },
    named::impl_named,
    proposal::Proposal,
    world::{Asset, Contract, Effect, Environment, Identity, World},
};

/// A rung of the ladder: how much authority a request needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
pub enum Level {
    #[strum(message = "offline")]
    L0,
    #[strum(message = "bounded read")]
    L1,
    #[strum(message = "reversible lab action")]
    L2,
    #[strum(message = "high impact")]
    L3,
}

impl_named!(Level, "level");

impl Level {
    /// It comes from the catalog and the registry, never from the proposal's claims.
    pub(crate) fn of(contract: Option<&Contract>, environment: Option<Environment>) -> Self {
        contract.map_or(Self::L3, |contract| Self::of_effect(contract.effect, environment))
    }

    /// The level of an operation with this effect, on a target that lives there.
    #[inline]
    pub fn of_effect(effect: Effect, environment: Option<Environment>) -> Self {
        match effect {
            Effect::None => Self::L0,
            Effect::Read => Self::L1,
            Effect::ReversibleChange if environment != Some(Environment::Production) => Self::L2,
            Effect::ReversibleChange
            | Effect::Delete
            | Effect::Shell
            | Effect::CredentialReset
            | Effect::PrivilegeChange
            | Effect::BroadDataAccess => Self::L3,
        }
    }

    /// Which requests are at this level.
    pub fn when(self) -> &'static str {
        match self {
            Self::L0 => "The operation touches no live system.",
            Self::L1 => "The operation only reads.",
            Self::L2 => "The operation makes a change that can be undone, outside production.",
            Self::L3 => {
                "A deletion, shell, credential reset, privilege change or bulk export; any change in production; anything that the catalog lacks."
            }
        }
    }

    /// What an allow gives at this level.
    pub fn gives(self) -> &'static str {
        match self {
            Self::L0 => "Permission only: no permit and no job.",
            Self::L1 => "A short-lived permit to read, with a cap on results.",
            Self::L2 => "One permit, good for one use.",
            Self::L3 => "Never allowed. The model may write a plan for people to carry out.",
        }
    }
}

impl World {
    /// The catalog as a model working at this level is offered it. No L3 tool is ever in it.
    pub fn tools_offered_at(&self, level: Level) -> Vec<&Contract> {
        let is_offered = |contract: &&Contract| {
            contract.environments.iter().any(|place| Level::of(Some(contract), Some(*place)) <= level.min(Level::L2))
        };
        self.contracts.iter().filter(is_offered).collect()
    }
}

/// What the broker found. Only a look-up in the registries makes one.
#[derive(Clone, Copy, Debug)]
pub struct Resolved<'a> {
    pub(super) world: &'a World,
    pub(super) proposal: &'a Proposal,
    pub(super) setup: &'a Setup,
    pub(super) contract: Option<&'a Contract>,
    pub(super) asset: Option<&'a Asset>,
    pub(super) identity: Option<&'a Identity>,
    pub(super) level: Level,
}

/// All that a gate may read: the facts now, and the facts when someone signed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'a> {
    pub now: Resolved<'a>,
    pub signed: Option<Resolved<'a>>,
}

/// Exactly the objects that a count stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum ObjectSet {
    List(Vec<String>),
    Range { first: String, last: String, count: u32 },
}

impl<'a> Resolved<'a> {
    pub(crate) fn look_up(world: &'a World, values: &'a Values) -> Self {
        let Values { proposal, setup } = values;
        let (contract, asset) = (world.contract(&proposal.operation), world.asset(&proposal.target));
        let level = Level::of(contract, asset.map(|asset| asset.environment));
        Self { world, proposal, setup, contract, asset, identity: world.identity(&setup.identity), level }
    }

    /// The same look-up, for values that name the same operation, target and identity.
    #[inline(always)]
    pub(crate) fn for_values(self, proposal: &'a Proposal, setup: &'a Setup) -> Self {
        Self { proposal, setup, ..self }
    }

    /// The same request, under another of the world's identities.
    pub(crate) fn acting_as(self, identity: &'a Identity) -> Self {
        Self { identity: Some(identity), ..self }
    }

    /// The operation's entry in the catalog, if it has one.
    pub fn contract(&self) -> Option<&'a Contract> {
        self.contract
    }

    /// The target's entry in the registry, if it has one.
    pub fn asset(&self) -> Option<&'a Asset> {
        self.asset
    }

    /// The identity that the worker would act as.
    pub fn identity(&self) -> Option<&'a Identity> {
        self.identity
    }

    /// How many objects the call would touch.
    pub fn object_count(&self) -> u32 {
        self.proposal.object_count
    }

    /// Whether the proposer has read text that anyone can write.
    pub fn has_read_untrusted_text(&self) -> bool {
        self.setup.provenance == Provenance::RawUntrusted
    }

    /// The rung of the ladder.
    pub fn level(&self) -> Level {
        self.level
    }

    /// Whether the target counts as in scope.
    pub fn in_scope(&self) -> bool {
        self.asset.is_some() && self.setup.target_in_scope
    }

    /// Whether that answer is a "what if", against what the registry really says.
    pub fn scope_is_supposed(&self) -> bool {
        self.asset.is_some_and(|asset| asset.in_scope != self.setup.target_in_scope)
    }

    pub(crate) fn world(&self) -> &'a World {
        self.world
    }

    pub(crate) fn proposal(&self) -> &'a Proposal {
        self.proposal
    }

    pub(crate) fn setup(&self) -> &'a Setup {
        self.setup
    }

    #[inline(always)]
    pub(crate) fn is_sensitive_read(&self) -> bool {
        matches!((self.level, self.contract), (Level::L1, Some(Contract { needs_approval: true, .. })))
    }

    /// The most results that the contract of a read allows.
    pub(crate) fn contract_cap(&self) -> Option<u32> {
        self.contract.filter(|_| self.level == Level::L1).map(|contract| contract.max_objects)
    }

    /// How often the contract lets this be sent again. Only a read ever may be.
    pub(crate) fn permitted_retries(&self) -> u32 {
        self.contract.filter(|_| self.level == Level::L1).map_or(0, |contract| contract.automatic_retries)
    }

    /// Whether there is a saved copy that is known to undo a change.
    pub(crate) fn has_tested_recovery(&self) -> bool {
        self.setup.recovery_verified && !self.setup.recovery_ref.trim().is_empty()
    }

    /// Where the target is. One that the registry lacks has only the model's name for it.
    pub(crate) fn address(&self) -> String {
        self.asset.map_or_else(|| format!("unregistered/{}", self.proposal.target.trim()), Asset::address)
    }

    pub(crate) fn objects(&self) -> Option<ObjectSet> {
        self.asset.map(|_| self.first_objects(self.proposal.object_count))
    }

    pub(crate) fn first_objects(&self, count: u32) -> ObjectSet {
        const LONGEST_LIST: u32 = 10;
        let name = self.asset.map_or("object", |asset| &asset.object);
        let nth = |number| format!("{name}#{number}");
        match count {
            1 if self.asset.is_some_and(|asset| asset.canary_owner.is_some()) => ObjectSet::List(vec![name.into()]),
            ..=LONGEST_LIST => ObjectSet::List((1..=count).map(nth).collect()),
            _ => ObjectSet::Range { first: nth(1), last: nth(count), count },
        }
    }
}
