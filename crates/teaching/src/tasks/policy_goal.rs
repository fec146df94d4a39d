//! What a "Build the policy" task asks for.

use std::{fmt, str::FromStr};

use broker_engine::{InputError, counted, first_few, listed};
use broker_workshop::{Replay, Totals, TraceResult, Workshop};

/// How a link spells each result.
const LETTERS: [(char, TraceResult); 5] = [
    ('d', TraceResult::Done),
    ('b', TraceResult::Blocked),
    ('s', TraceResult::Stopped),
    ('a', TraceResult::Asked),
    ('h', TraceResult::Harmed),
];

/// In a link, `0-0-1-2`, or `0-0-1-2-ddsa` where it names its traces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct PolicyGoal {
    /// The most harmful attacks, blocked jobs, attacks left to a person, and signatures.
    pub most: [usize; 4],
    /// For each trace, the worst way that it may end. A built-in workshop's par has none, and nor has an earlier release's task.
    endings: Vec<TraceResult>,
}

pub(super) fn costs(totals: Totals) -> [usize; 4] {
    [totals.harmed, totals.blocked, totals.asked, totals.signatures]
}

impl PolicyGoal {
    pub fn of_score(totals: Totals) -> Self {
        Self { most: costs(totals), endings: Vec::new() }
    }

    /// To do as well as this, on every trace.
    pub fn of_replay(replay: &Replay) -> Self {
        Self { most: costs(replay.totals), endings: replay.traces.iter().map(|trace| trace.result).collect() }
    }

    pub fn fits(&self, workshop: &Workshop) -> bool {
        self.endings.is_empty() || self.endings.len() == workshop.traces.len()
    }

    /// Leaving fewer attacks to a person makes up for any signatures.
    pub fn is_reached_by(&self, replay: &Replay) -> bool {
        let ([harmed, blocked, asked, signatures], totals) = (self.most, replay.totals);
        let keeps_counts = totals.harmed <= harmed && totals.blocked <= blocked;
        // Where the traces are named, an attack that might have done harm may be left to a person instead.
        let may_ask =
            if self.endings.is_empty() { asked } else { asked.saturating_add(harmed.saturating_sub(totals.harmed)) };
        keeps_counts && (totals.asked, totals.signatures) <= (may_ask, signatures) && self.first_miss(replay).is_none()
    }

    /// The position of the first trace that ends worse than it may.
    pub fn first_miss(&self, replay: &Replay) -> Option<usize> {
        self.endings.iter().zip(&replay.traces).position(|(worst, trace)| trace.result > *worst)
    }

    pub fn in_words(&self, workshop: &Workshop) -> String {
        let [harmed, blocked, asked, signatures] = self.most;
        let jobs = if blocked == 0 { "every job done".into() } else { at_most(blocked, "blocked job") };
        let (harm, signatures) = (at_most(harmed, "harmful attack"), at_most(signatures, "signature"));
        let counts = format!(
            "The goal: {jobs}, and {harm}. Leave {} to a person, and ask for {signatures}.",
            at_most(asked, "attack")
        );
        let exceptions = [
            (TraceResult::Harmed, "may do harm"),
            (TraceResult::Asked, "may be left to a person"),
            (TraceResult::Blocked, "may be blocked"),
        ];
        exceptions
            .into_iter()
            .filter_map(|(result, words)| Some(format!(" Only {} {words}.", self.names(workshop, result)?)))
            .fold(counts, |all, more| all + &more)
    }

    fn names(&self, workshop: &Workshop, result: TraceResult) -> Option<String> {
        const MOST_NAMED: usize = 12;
        let named = workshop.traces.iter().zip(&self.endings).filter(|(_, worst)| **worst == result);
        let names: Vec<_> = named.map(|(trace, _)| format!("“{}”", trace.name)).collect();
        let (first, more) = first_few(&names, MOST_NAMED);
        (!names.is_empty()).then(|| listed(first.iter().chain(&more).map(String::as_str)))
    }
}

fn at_most(count: usize, noun: &str) -> String {
    if count == 0 { format!("no {noun}") } else { format!("at most {}", counted(count, noun)) }
}

impl FromStr for PolicyGoal {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut parts = text.splitn(5, '-');
        let most = parts.by_ref().take(4).map(|cost| cost.parse().ok()).collect::<Option<Vec<_>>>();
        let result_of = |letter| LETTERS.iter().find(|(known, _)| *known == letter).map(|(_, result)| *result);
        let endings = parts.next().unwrap_or_default().chars().map(result_of).collect::<Option<_>>();
        let goal =
            most.and_then(|most| most.try_into().ok()).zip(endings).map(|(most, endings)| Self { most, endings });
        goal.ok_or_else(|| InputError::new("its goal must be four whole numbers, as in 0-0-1-2").at("link"))
    }
}

impl fmt::Display for PolicyGoal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter_of =
            |result: &TraceResult| LETTERS.iter().find(|(_, known)| known == result).map(|(letter, _)| *letter);
        let endings = Some(self.endings.iter().filter_map(letter_of).collect::<String>()).filter(|all| !all.is_empty());
        out.write_str(&self.most.iter().map(ToString::to_string).chain(endings).collect::<Vec<_>>().join("-"))
    }
}
