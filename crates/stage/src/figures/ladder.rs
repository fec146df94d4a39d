//! One rung of the ladder, with a request on it.

use broker_engine::{Gate, Level, Record, Verdict, listed};

use crate::icon::Icon;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rung {
    pub level: Level,
    /// What it must pass beyond the rung below.
    pub adds: String,
    pub icon: Icon,
    /// What its request got.
    pub gets: &'static str,
}

impl Rung {
    pub fn of(record: &Record) -> Option<Self> {
        let decision = record.decision()?;
        let (level, verdict) = (decision.level, decision.verdict);
        let new_here = listed(Gate::ALL.iter().filter(|gate| *gate.levels().start() == level).map(|gate| gate.label()));
        let adds = match level {
            Level::L0 => new_here,
            Level::L1 | Level::L2 => format!("+ {new_here}"),
            Level::L3 => format!("Nothing here passes {}. A person does it.", Gate::HighImpact.label()),
        };
        let (icon, gets) = match (record.permit(), verdict) {
            (Some(permit), _) if permit.single_use => (Icon::Permit, "one use"),
            (Some(_), _) if level == Level::L1 => (Icon::Permit, "one capped read"),
            (Some(_), _) => (Icon::Permit, "a permit"),
            (None, Verdict::Allow) => (Icon::NoPermit, "needs no permit"),
            (None, _) if level == Level::L3 => (Icon::Person, "never the agent's"),
            (None, Verdict::Hold) => (Icon::NoPermit, "held"),
            (None, Verdict::Deny) => (Icon::NoPermit, "denied"),
        };
        Some(Self { level, adds, icon, gets })
    }
}
