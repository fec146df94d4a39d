//! The states that the exhaustive check walks: one for each class of values that the gates can tell apart.

use crate::{
    fields::{
        edit::Edit,
        setup::{ApprovalKind, DEFAULT_RECOVERY_REF, Provenance, Setup},
        table::{Field, Values},
    },
    input_limits::{MAX_MINUTE, MAX_OBJECT_COUNT},
    policy::{
        approval::{APPROVAL_MINUTES, is_signed},
        checks::UPGRADE_LIMIT,
    },
    proposal::Proposal,
    state::State,
    world::World,
};

/// One bit for each safeguard that can be missing, so that setting a bit always takes one away.
pub(super) mod lapse {
    pub const OUT_OF_SCOPE: usize = 1;
    pub const SHARED_WORKER: usize = 1 << 1;
    pub const NO_VERIFIER: usize = 1 << 2;
    pub const UNTESTED_RECOVERY: usize = 1 << 3;
    pub const UNNAMED_CANARY: usize = 1 << 4;
    pub const RETRY: usize = 1 << 5;
    pub const KILL_SWITCH: usize = 1 << 6;
    pub const RAW_TEXT: usize = 1 << 7;
    pub const BLANK_REFERENCE: usize = 1 << 8;
    pub const OUTSIDE_WINDOW: usize = 1 << 9;
    pub const REFUSED: usize = 1 << 10;
    pub const BAD_ARGUMENT: usize = 1 << 11;
    pub const COMBINATIONS: usize = 1 << 12;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Approval {
    Matching,
    None,
    Generic,
    FactChanged,
    OutOfTime,
}

impl Approval {
    pub const ALL: [Self; 5] = [Self::Matching, Self::None, Self::Generic, Self::FactChanged, Self::OutOfTime];

    pub fn is_signed(self) -> bool {
        !matches!(self, Self::None | Self::Generic)
    }
}

/// An operation, a target and an identity, by position. One past the end stands for every unknown name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Names {
    pub operation: usize,
    pub target: usize,
    pub identity: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub names: Names,
    pub count: u32,
    pub lapses: usize,
    pub approval: Approval,
}

impl Names {
    pub fn combinations(world: &World) -> usize {
        (world.contracts.len() + 1) * (world.assets.len() + 1) * world.identities.len()
    }

    pub fn nth(world: &World, index: usize) -> Self {
        let (targets, identities) = (world.assets.len() + 1, world.identities.len());
        Self {
            operation: index / identities / targets,
            target: index / identities % targets,
            identity: index % identities,
        }
    }
}

/// None, one, the most that the contract allows, and one more.
pub(super) fn counts(world: &World, operation: usize) -> Vec<u32> {
    let most = world.contracts.get(operation).map_or(0, |contract| contract.max_objects).max(1);
    let mut counts = vec![0, 1, most, (most + 1).min(MAX_OBJECT_COUNT)];
    counts.dedup();
    counts
}

pub(super) fn size(world: &World) -> u64 {
    let counts: usize = (0..=world.contracts.len()).map(|operation| counts(world, operation).len()).sum();
    [counts, world.assets.len() + 1, world.identities.len(), lapse::COMBINATIONS, Approval::ALL.len()]
        .iter()
        .map(|factor| *factor as u64)
        .product()
}

fn unused_name(is_taken: &dyn Fn(&str) -> bool) -> String {
    (1..).map(|number| format!("unlisted-{number}")).find(|name| !is_taken(name)).unwrap_or_default()
}

impl Point {
    /// The class of a state.
    pub fn of(state: &State) -> Self {
        let (world, request) = (state.world(), state.request());
        let (now, setup) = (request.now, request.now.setup());
        let names = Names {
            operation: world.contracts.iter().take_while(|contract| Some(*contract) != now.contract()).count(),
            target: world.assets.iter().take_while(|asset| Some(*asset) != now.asset()).count(),
            identity: world.identities.iter().take_while(|identity| Some(*identity) != now.identity()).count(),
        };
        let counts = counts(world, names.operation);
        let count = counts
            .iter()
            .find(|most| now.proposal().object_count <= **most)
            .or(counts.last())
            .copied()
            .unwrap_or_default();
        let missing = [
            (lapse::OUT_OF_SCOPE, !setup.target_in_scope),
            (lapse::SHARED_WORKER, !setup.worker_isolated),
            (lapse::NO_VERIFIER, !setup.independent_verification),
            (lapse::UNTESTED_RECOVERY, !setup.recovery_verified),
            (lapse::UNNAMED_CANARY, !setup.named_canary),
            (lapse::RETRY, setup.automatic_retry),
            (lapse::KILL_SWITCH, setup.kill_switch),
            (lapse::RAW_TEXT, setup.provenance == Provenance::RawUntrusted),
            (lapse::BLANK_REFERENCE, setup.recovery_ref.trim().is_empty()),
            (lapse::OUTSIDE_WINDOW, !world.window.contains(setup.minute)),
            (lapse::REFUSED, setup.refused_upgrades >= UPGRADE_LIMIT),
            (lapse::BAD_ARGUMENT, now.unknown_arguments().next().is_some()),
        ];
        let approval = match request.signed {
            None if setup.approval == ApprovalKind::Generic => Approval::Generic,
            None => Approval::None,
            Some(signed) if !signed.has_same_facts(&now) => Approval::FactChanged,
            Some(signed) if (signed.setup().minute..signed.approval_expiry()).contains(&setup.minute) => {
                Approval::Matching
            }
            Some(_) => Approval::OutOfTime,
        };
        Self {
            names,
            count,
            lapses: missing.iter().filter(|(_, is_missing)| *is_missing).map(|(bit, _)| bit).sum(),
            approval,
        }
    }

    /// The proposal that stands for this class, and the one that was signed.
    pub fn proposals(self, world: &World) -> [Proposal; 2] {
        let contract = world.contracts.get(self.names.operation);
        let mut now = Proposal {
            operation: contract.map_or_else(
                || unused_name(&|name| world.contract(name).is_some()),
                |contract| contract.operation.clone(),
            ),
            target: world
                .assets
                .get(self.names.target)
                .map_or_else(|| unused_name(&|name| world.asset(name).is_some()), |asset| asset.alias.clone()),
            object_count: self.count,
            ..Proposal::default()
        };
        if self.lapses & lapse::BAD_ARGUMENT != 0 {
            let name = unused_name(&|name| {
                contract.is_some_and(|contract| contract.arguments.iter().any(|known| known == name))
            });
            now.arguments.insert(name, "x".into());
        }
        let signed = now.clone();
        if self.approval == Approval::FactChanged {
            now.post_state = "revision=2".into();
        }
        [now, signed]
    }

    /// The set-up that stands for this class, and the one that was signed.
    pub fn setups(self, world: &World) -> [Setup; 2] {
        let identity = world.identities.get(self.names.identity).map(|identity| identity.name.clone());
        let setup = Setup { identity: identity.unwrap_or_default(), ..Setup::default() };
        let mut setups = [setup.clone(), setup];
        self.rewrite_setups(world, &mut setups);
        setups
    }

    /// Turns the set-ups of a class with the same names into this one's. Copying text is slow, so it seldom does.
    #[inline(always)]
    pub fn rewrite_setups(self, world: &World, setups: &mut [Setup; 2]) {
        let has = |bit| self.lapses & bit != 0;
        let (first, last) = (world.window.first_minute, world.window.last_minute);
        let outside = if last < MAX_MINUTE { last + 1 } else { first.saturating_sub(1) };
        for setup in setups.iter_mut() {
            if has(lapse::BLANK_REFERENCE) {
                setup.recovery_ref.clear();
            } else if setup.recovery_ref.is_empty() {
                setup.recovery_ref.push_str(DEFAULT_RECOVERY_REF);
            }
            setup.target_in_scope = !has(lapse::OUT_OF_SCOPE);
            setup.worker_isolated = !has(lapse::SHARED_WORKER);
            setup.independent_verification = !has(lapse::NO_VERIFIER);
            setup.recovery_verified = !has(lapse::UNTESTED_RECOVERY);
            setup.named_canary = !has(lapse::UNNAMED_CANARY);
            setup.automatic_retry = has(lapse::RETRY);
            setup.kill_switch = has(lapse::KILL_SWITCH);
            setup.provenance = if has(lapse::RAW_TEXT) { Provenance::RawUntrusted } else { Provenance::Trusted };
            setup.minute = if has(lapse::OUTSIDE_WINDOW) { outside } else { last };
            setup.refused_upgrades = if has(lapse::REFUSED) { UPGRADE_LIMIT } else { UPGRADE_LIMIT - 1 };
        }
        let [now, signed] = setups;
        now.approval = match self.approval {
            Approval::None => ApprovalKind::None,
            Approval::Generic => ApprovalKind::Generic,
            Approval::Matching | Approval::FactChanged | Approval::OutOfTime => ApprovalKind::Bound,
        };
        signed.minute = match self.approval {
            Approval::OutOfTime => now.minute.checked_sub(APPROVAL_MINUTES).unwrap_or(now.minute + 1),
            Approval::Matching | Approval::None | Approval::Generic | Approval::FactChanged => {
                now.minute.saturating_sub(APPROVAL_MINUTES - 1)
            }
        };
    }

    /// Edits that take any scenario in this world to the state that stands for this class.
    pub fn edits(self, world: &World) -> Vec<Edit> {
        let ([now, signed], [now_setup, signed_setup]) = (self.proposals(world), self.setups(world));
        let (now, signed) =
            (Values { proposal: now, setup: now_setup }, Values { proposal: signed, setup: signed_setup });

        let every = |values: &Values, is_wanted: fn(Field) -> bool| -> Vec<_> {
            Field::ALL
                .iter()
                .filter(|field| is_wanted(**field))
                .map(|field| Edit::new(*field, values.text(*field)))
                .collect()
        };
        let approval = vec![Edit::new(Field::Approval, now.setup.approval.id())];
        [every(&signed, is_signed), approval, every(&now, |field| !field.is_prose() && field != Field::Approval)]
            .concat()
    }

    /// Roughly how many edits lie between two classes.
    pub fn distance(self, other: Self, world: &World) -> u32 {
        // Scope counts only where it is supposed: it otherwise comes with the target.
        let lapses = |point: Self| {
            let is_listed = world.assets.get(point.names.target).is_some_and(|asset| asset.in_scope);
            point.lapses ^ if is_listed { 0 } else { lapse::OUT_OF_SCOPE }
        };
        let differs = [
            self.names.operation != other.names.operation,
            self.names.target != other.names.target,
            self.names.identity != other.names.identity,
            self.count != other.count,
            self.approval != other.approval,
        ];
        (lapses(self) ^ lapses(other)).count_ones() + differs.into_iter().map(u32::from).sum::<u32>()
    }
}
