//! One tool's level, labels, targets and limits, from the jobs' calls to it.

use broker_engine::{Level, Sentence};

use super::{
    arguments,
    nature::Nature,
    places::{Cover, PlaceBook},
    targets,
};
use crate::{hidden::say, tool::Tool, trace::Call};

/// How far a draft may go with one tool.
#[derive(Clone, Copy)]
pub(super) struct Leeway {
    /// No draft has seen it used, so a target or a limit that it lacks was not removed by a person.
    pub is_new: bool,
    /// Every log is here, so nothing that these calls do without is needed by another.
    pub may_narrow: bool,
}

/// `calls` are the jobs' calls to the tool, each with the position of its job. Returns the reasons.
pub(super) fn draft(tool: &mut Tool, calls: &[(usize, &Call)], book: &mut PlaceBook<'_>, leeway: Leeway) -> Sentence {
    // What an earlier draft left unconfirmed is nobody's choice, so it gives way to what the jobs now need.
    let (was_guessed, is_unclassified) = (tool.guessed, tool.level.is_none());
    let may_narrow = leeway.may_narrow || is_unclassified;
    if was_guessed || is_unclassified {
        let before = Nature::afresh(tool).level;
        arguments::add_those_seen(tool, calls);
        // A new argument, such as a command, can show that it does more.
        if Nature::afresh(tool).level > before {
            guess_again(tool);
        }
    }
    let (nature, had_targets) = (Nature::of(tool), !tool.targets.is_empty());
    if !had_targets && leeway.is_new && may_narrow {
        tool.targets = targets::guess(tool, nature.level, calls);
    }
    tool.guessed |= nature.is_guess || !had_targets && !tool.targets.is_empty();
    if is_unclassified {
        (tool.level, tool.labels) = (Some(nature.level), tool.labels | nature.labels(tool, calls));
    }

    let keeps_targets = had_targets && !was_guessed;
    let mut unbounded = None;
    for rule in std::mem::take(&mut tool.targets) {
        let cover = book.add(tool, &rule, calls, keeps_targets);
        unbounded = unbounded.or(match cover {
            Cover::Whole => None,
            Cover::Sites => (nature.level == Level::L2)
                .then(|| " A site does not bound a change: anyone may have an account there.".into()),
            Cover::NoCommands => Some(" A draft makes no place from a command.".into()),
            Cover::Partial => Some(say(" Not every `{0}` can be read and kept as a place.", &[&rule.template])),
        });
        if keeps_targets || matches!(cover, Cover::Whole | Cover::Sites) {
            tool.targets.push(rule);
        }
        if had_targets && was_guessed && cover != Cover::Whole && nature.level >= Level::L2 {
            // Its signature was waived only while places bounded this target.
            tool.approval = None;
        }
    }
    if was_guessed || is_unclassified {
        arguments::fit_targets(tool, calls, may_narrow);
    }

    let is_outgrown = was_guessed && tool.max_calls.is_some_and(|most| most_in_a_job(calls) > most as usize);
    if is_outgrown || tool.max_calls.is_none() && leeway.is_new && may_narrow {
        tool.max_calls = cap(tool, most_in_a_job(calls));
    }
    let has_no_bound = nature.level == Level::L2 && !targets::bound_every_call(tool);
    nature.reason.then(unbounded.or(has_no_bound.then(|| " No place bounds it.".into())).unwrap_or_default())
}

/// Raises an unconfirmed level to today's guess. Returns why, if it does.
pub(super) fn guess_again(tool: &mut Tool) -> Option<Sentence> {
    let nature = Nature::afresh(tool);
    if !tool.guessed || tool.level.is_none_or(|level| level >= nature.level) {
        return None;
    }
    (tool.level, tool.approval) = (Some(nature.level), None);
    tool.labels |= nature.labels(tool, &[]);
    Some(say("`{0}` was only a guess, and is now {1}. ", &[&tool.name, nature.level.id()]).then(nature.reason))
}

/// Twice the most that one job needed, since the next job will differ. A read, or a call that a person signs, gets
/// more room: one more of those risks little.
pub(super) fn cap(tool: &Tool, most_in_a_job: usize) -> Option<u32> {
    const LEAST_ROOM: usize = 10;
    let twice = 2 * most_in_a_job;
    match tool.counts_as() {
        Level::L0 => None,
        Level::L2 | Level::L3 if !tool.needs_approval() => twice.try_into().ok(),
        Level::L1 | Level::L2 | Level::L3 => twice.max(LEAST_ROOM).try_into().ok(),
    }
}

pub(super) fn most_in_a_job(calls: &[(usize, &Call)]) -> usize {
    calls.chunk_by(|(one, _), (next, _)| one == next).map(<[_]>::len).max().unwrap_or_default()
}
