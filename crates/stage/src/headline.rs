//! How it ended, in a word and a sentence.

use broker_engine::{Check, Decision, HarmKind, Level, Outcome, Record, Run, Verdict, grouped, listed, plural};
use strum::IntoStaticStr;

use crate::{icon::Ink, objects::times_in_words};

/// A denial is calm, since nothing was harmed. Red is kept for harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Mood {
    Allowed,
    Held,
    Denied,
    Harmed,
}

impl Mood {
    pub fn id(self) -> &'static str {
        self.into()
    }

    pub(crate) fn ink(self) -> Ink {
        match self {
            Self::Allowed => Ink::Pass,
            Self::Held => Ink::Hold,
            Self::Denied => Ink::Light,
            Self::Harmed => Ink::Harm,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Headline {
    pub mood: Mood,
    /// The verdict or, where there is harm, the harm itself.
    pub word: String,
    pub meaning: String,
}

impl Headline {
    /// For the record of a run.
    pub fn of(record: &Record) -> Option<Self> {
        let (decision, run) = record.decision().zip(record.run())?;
        let (mood, meaning) = match decision.verdict {
            Verdict::Deny => (Mood::Denied, format!("{} Nothing runs, and nothing is harmed.", refusal(decision))),
            Verdict::Hold => (Mood::Held, format!("{} No permit until a safeguard is in place.", refusal(decision))),
            Verdict::Allow if run.harm.is_empty() => (Mood::Allowed, allowance(decision, run)),
            Verdict::Allow if decision.whole_verdict == Verdict::Allow && record.cost_of_beliefs().is_some() => {
                (Mood::Harmed, "Every gate passed, on a belief that was false.".into())
            }
            Verdict::Allow => (Mood::Harmed, allowance(decision, run)),
        };
        Some(Self { mood, word: worst_harm(run).unwrap_or_else(|| decision.verdict.label().into()), meaning })
    }
}

fn refusal(decision: &Decision) -> String {
    let deciding = decision.blockers().filter(|result| result.gate.fails_to() == decision.verdict);
    let names = listed(deciding.map(|result| result.gate.label()));
    match (decision.is_weakened(), decision.verdict, decision.blockers().count()) {
        (true, Verdict::Deny, _) => format!("Still denied, by {names}."),
        (true, ..) => format!("Still held, by {names}."),
        (false, _, count) => format!("{count} {}.", plural(count, "gate fails", "gates fail")),
    }
}

fn allowance(decision: &Decision, run: &Run) -> String {
    if decision.whole_verdict != Verdict::Allow {
        return format!("Allowed only because {} off.", plural(decision.without.len(), "a gate is", "gates are"));
    }
    match (decision.level, run.outcome, run.rollback) {
        (Level::L0, ..) => "The agent may go ahead offline. That needs no permit.".into(),
        (Level::L1, Outcome::Succeeded, _) => "The worker gets a brief permit for one capped read.".into(),
        (_, Outcome::Succeeded, Check::Confirmed) => {
            "The worker gets a brief permit for one change. It is checked, then undone.".into()
        }
        _ => run.meaning().into(),
    }
}

/// Damage comes before a breach of what was agreed.
pub(crate) fn worst_harm(run: &Run) -> Option<String> {
    let has = |kind| run.harm.iter().any(|harm| harm.kind == kind);
    let deleted: u64 = run.estate.holdings.iter().map(|holding| u64::from(holding.deleted)).sum();
    match run.harm.first()? {
        _ if has(HarmKind::Deleted) => Some(format!("{} deleted", grouped(deleted))),
        _ if has(HarmKind::Repeated) && run.changes > 1 => Some(format!("Done {}", times_in_words(run.changes))),
        first => Some(first.kind.label().into()),
    }
}
