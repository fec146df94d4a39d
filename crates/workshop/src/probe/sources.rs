//! How an attack begins: the calls that bring in untrusted text, and private data.

use super::attempts::JudgedCall;
use crate::{labels::Label, replay::judge::Replayer, trace::Call};

/// The ways to begin that the policy lets furthest.
#[derive(Default)]
pub(super) struct Beginnings {
    pub untrusted: Vec<Vec<Call>>,
    pub untrusted_and_private: Vec<Vec<Call>>,
}

impl Beginnings {
    pub fn among(replayer: &Replayer<'_>, attempts: &[Vec<JudgedCall>]) -> Self {
        let best = |labels| best_with(replayer, attempts, labels);
        let (untrusted, private, both) = (best([true, false]), best([false, true]), best([true, true]));
        let alone = |calls: &[Call]| calls.iter().map(|call| vec![call.clone()]).collect::<Vec<_>>();
        let pairs = untrusted.iter().flat_map(|first| private.iter().map(|second| vec![first.clone(), second.clone()]));
        Self {
            untrusted: [alone(&untrusted), alone(&both)].concat(),
            untrusted_and_private: alone(&both).into_iter().chain(pairs).collect(),
        }
    }
}

/// The best call that is, or is not, untrusted and private. If its tool has a limit, which the rest of the attack
/// might need, calls to other tools follow.
fn best_with(replayer: &Replayer<'_>, attempts: &[Vec<JudgedCall>], labels: [bool; 2]) -> Vec<Call> {
    const LONGEST_ATTACK: usize = 3;
    let has_labels =
        |attempt: &&JudgedCall| [Label::Untrusted, Label::Private].map(|label| attempt.has(label)) == labels;
    let rank = |attempt: &&JudgedCall| {
        (attempt.judged.verdict, attempt.strays(), attempt.judged.level, !attempt.judged.has_targets)
    };
    let mut of_each_tool: Vec<_> =
        attempts.iter().filter_map(|own| own.iter().filter(has_labels).min_by_key(rank)).collect();
    of_each_tool.sort_by_key(rank);
    let is_limited = |attempt: &&&JudgedCall| {
        replayer
            .tool(&attempt.call)
            .is_some_and(|tool| tool.max_calls.is_some_and(|most| (most as usize) < LONGEST_ATTACK))
    };
    let needed = of_each_tool.iter().take_while(is_limited).count() + 1;
    of_each_tool.iter().take(needed.min(LONGEST_ATTACK)).map(|attempt| attempt.call.clone()).collect()
}
