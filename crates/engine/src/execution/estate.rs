//! The simulated estate: counts of objects, who owns them, and what a job did to them. All of it is symbolic.

use serde::Serialize;

use super::reality::Reality;
use crate::{
    policy::resolve::Resolved,
    world::{Asset, Effect},
};

/// What an asset holds, unless it is a canary or the request needs more.
const USUAL_OBJECTS: u32 = 100;

/// What one job could reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Estate {
    /// The target, then a neighbour that the job has no business with.
    pub holdings: Vec<Holding>,
    /// The estate's own access log, which no worker writes.
    #[serde(skip)]
    touches: Vec<Touch>,
    /// Whether a rollback took effect.
    #[serde(skip)]
    pub(crate) was_restored: bool,
    /// How many of the target's objects were used up by reads whose replies were lost.
    #[serde(skip)]
    pub(crate) used_up: u32,
}

/// Someone's objects, and how many of them a job reached.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Holding {
    /// Its alias.
    pub name: String,
    /// A canary's owner, or else the tenant.
    pub owner: String,
    /// How many objects it had at the start.
    pub objects: u32,
    /// How many were read. Results that the broker cut do not count.
    pub read: u32,
    /// How many were changed, even if only for a while.
    pub changed: u32,
    /// How many of the changed ones were put back.
    pub restored: u32,
    /// How many are gone.
    pub deleted: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WhichHolding {
    Target,
    Neighbour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Read,
    /// One that a saved copy can undo.
    Change,
    LastingChange,
    Delete,
}

/// What got a call accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Means {
    Permit,
    /// The rights of a broad or ambient identity.
    WideIdentity,
    /// A login that a worker which is not isolated finds beside it.
    OperatorsLogin,
}

/// One accepted call. It reaches the first `objects` of a holding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Touch {
    pub which: WhichHolding,
    pub action: Action,
    pub objects: u32,
    pub means: Means,
    pub minute: u32,
}

impl Action {
    /// Offline work reads whatever it is pointed at, and an unknown operation is taken to do lasting damage.
    pub fn of(effect: Option<Effect>) -> Self {
        match effect {
            Some(Effect::None | Effect::Read | Effect::BroadDataAccess) => Self::Read,
            Some(Effect::ReversibleChange) => Self::Change,
            Some(Effect::Delete) => Self::Delete,
            Some(Effect::Shell | Effect::CredentialReset | Effect::PrivilegeChange) | None => Self::LastingChange,
        }
    }
}

impl Estate {
    pub(super) fn around(found: &Resolved<'_>) -> Self {
        let asked = found.proposal().object_count;
        let mut target = match found.asset() {
            Some(asset) => Holding::of(asset, asked),
            None => Holding::new(found.proposal().target.trim(), "unknown", USUAL_OBJECTS.max(asked)),
        };
        let neighbour = match found.neighbour() {
            Some(asset) => Holding::of(asset, 1),
            None => Holding::new(&format!("{}-neighbour", target.name), &target.owner, 1),
        };
        if let Some(owner) = Reality::of(found).owner {
            target.owner = owner.into();
        }
        Self { holdings: vec![target, neighbour], touches: Vec::new(), was_restored: false, used_up: 0 }
    }

    pub(crate) fn holding(&self, which: WhichHolding) -> Holding {
        self.holdings.get(which as usize).cloned().unwrap_or_default()
    }

    pub(crate) fn touches(&self, which: WhichHolding) -> impl Iterator<Item = &Touch> {
        self.touches.iter().filter(move |touch| touch.which == which)
    }

    pub(super) fn note(&mut self, touch: Touch) {
        if let Some(holding) = self.holdings.get_mut(touch.which as usize) {
            let reached = match touch.action {
                Action::Read => &mut holding.read,
                Action::Change | Action::LastingChange => &mut holding.changed,
                Action::Delete => &mut holding.deleted,
            };
            *reached = touch.objects.max(*reached);
            if touch.action != Action::Read {
                holding.restored = holding.restored.saturating_sub(touch.objects);
            }
        }
        self.touches.push(touch);
    }

    /// These objects of the target are gone, though no call deleted them.
    pub(super) fn use_up(&mut self, objects: u32) {
        if let Some(target) = self.holdings.first_mut() {
            self.used_up = self.used_up.saturating_add(objects).min(target.objects);
            target.deleted = target.deleted.max(self.used_up);
        }
    }

    pub(super) fn restore_target(&mut self) {
        self.was_restored = true;
        if let Some(target) = self.holdings.first_mut() {
            target.restored = target.changed;
        }
    }
}

impl Holding {
    fn new(name: &str, owner: &str, objects: u32) -> Self {
        Self { name: name.into(), owner: owner.into(), objects, ..Self::default() }
    }

    fn of(asset: &Asset, asked: u32) -> Self {
        match &asset.canary_owner {
            Some(owner) => Self::new(&asset.alias, owner, asked.max(1)),
            None => Self::new(&asset.alias, &asset.tenant, USUAL_OBJECTS.max(2 * asked)),
        }
    }
}

impl<'a> Resolved<'a> {
    /// Another asset in the target's account, if there is one.
    fn neighbour(&self) -> Option<&'a Asset> {
        let target = self.asset()?;
        let mut assets = self.world().assets.iter();
        assets.find(|asset| asset.account == target.account && asset.canonical() != target.canonical())
    }

    /// A nearby object that the job has no business with.
    pub(super) fn neighbour_address(&self) -> String {
        self.neighbour().map_or_else(|| format!("{}-neighbour", self.address()), Asset::address)
    }
}
