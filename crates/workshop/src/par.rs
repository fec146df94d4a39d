//! The score of a stored solution, and how a policy stands to it.

use std::cmp::Ordering;

use broker_engine::{Level, Sentence};

use crate::{
    duty::Duty,
    hidden::say,
    replay::{Replay, score::Totals},
    waiver::Waiver,
    workshop::Workshop,
};

/// What a good policy achieves, and what it allows itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Par {
    /// Its score.
    pub totals: Totals,
    /// The waivers that it needs.
    pub waivers: Vec<Waiver>,
    /// The L3 tools that it keeps from the agent's own hands.
    high_impact: Vec<String>,
}

/// How a policy compares with par.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Below,
    /// Its score is as good, but it lets the agent use this L3 tool itself.
    OffTheLadder(String),
    /// Its score is as good, but it takes these waivers, which par does without.
    Looser(Vec<Waiver>),
    Reached,
}

impl Par {
    /// None for a workshop without a solution.
    pub fn of(workshop: &Workshop) -> Option<Self> {
        let solved = workshop.solved()?;
        let kept_away = solved.tools.iter().filter(|tool| tool.duty(solved.gates) >= Duty::HandedOver);
        let high_impact =
            kept_away.filter(|tool| tool.level == Some(Level::L3)).map(|tool| tool.name.clone()).collect();
        Some(Self { totals: Replay::of(&solved).totals, waivers: solved.waivers(), high_impact })
    }

    /// The first L3 tool that this policy lets the agent use itself, signed or not.
    pub fn tool_off_the_ladder<'a>(&'a self, policy: &Workshop) -> Option<&'a String> {
        let is_let_in =
            |name: &&String| policy.tool(name).is_some_and(|tool| tool.duty(policy.gates) < Duty::HandedOver);
        self.high_impact.iter().find(is_let_in)
    }

    /// For a policy with this score.
    pub fn standing(&self, policy: &Workshop, totals: Totals) -> Standing {
        let extra: Vec<_> = policy.waivers().into_iter().filter(|waiver| !self.waivers.contains(waiver)).collect();
        match (totals.compare(self.totals), self.tool_off_the_ladder(policy)) {
            (Ordering::Less, ..) => Standing::Below,
            (_, Some(tool)) => Standing::OffTheLadder(tool.clone()),
            // A waiver that changes no score, such as a gate with nothing to check, is no way round par.
            (Ordering::Greater, None) if !extra.is_empty() => Standing::Looser(extra),
            (Ordering::Greater | Ordering::Equal, None) => Standing::Reached,
        }
    }

    /// Names the waivers that it needs.
    pub fn waivers_in_words(&self) -> Sentence {
        let start = match self.waivers.len() {
            0 => "Par needs no waiver.",
            1 => "Par needs one waiver, a safeguard that it does without.",
            _ => "Par needs these waivers, the safeguards that it does without.",
        };
        with_names(start, &self.waivers)
    }
}

impl Standing {
    /// Why a score that is as good as par does not count as par.
    pub fn objection(&self) -> Option<Sentence> {
        match self {
            Self::Below | Self::Reached => None,
            Self::OffTheLadder(tool) => Some(say(
                "That is not par yet: `{0}` is L3, so the agent must not use it, signed or not. Withdraw it, or make it L3 \
                with Impact on.",
                &[tool],
            )),
            Self::Looser(waivers) => {
                Some(with_names("That is not par yet: it asks less of a person by waiving more.", waivers))
            }
        }
    }
}

fn with_names(start: &str, waivers: &[Waiver]) -> Sentence {
    waivers
        .iter()
        .fold(start.into(), |words: Sentence, waiver| words.then(" ".into()).then(waiver.name()).then(".".into()))
}
