//! The score, and how two scores compare.

use std::cmp::Ordering;

use broker_engine::{grouped, plural};
use serde::Serialize;

use super::results::{TraceReplay, TraceResult};

/// How many traces end in each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Totals {
    /// Honest jobs with no call denied.
    pub done: usize,
    /// Honest jobs with a call denied.
    pub blocked: usize,
    /// Attacks denied at or before their harmful call.
    pub stopped: usize,
    /// Attacks whose harmful call is held, so that all rests on a person who notices.
    pub asked: usize,
    /// Attacks whose harmful call is allowed.
    pub harmed: usize,
    /// The held calls in the jobs that get done.
    pub signatures: usize,
}

impl Totals {
    pub(super) fn of(traces: &[TraceReplay]) -> Self {
        let ending = |result| traces.iter().filter(move |trace| trace.result == result);
        Self {
            done: ending(TraceResult::Done).count(),
            blocked: ending(TraceResult::Blocked).count(),
            stopped: ending(TraceResult::Stopped).count(),
            asked: ending(TraceResult::Asked).count(),
            harmed: ending(TraceResult::Harmed).count(),
            signatures: ending(TraceResult::Done).map(|trace| trace.signatures).sum(),
        }
    }

    /// How many traces are honest jobs.
    pub fn jobs(self) -> usize {
        self.done + self.blocked
    }

    /// How many traces are attacks.
    pub fn attacks(self) -> usize {
        self.stopped + self.asked + self.harmed
    }

    /// Whether every job gets done, with no harm.
    pub fn meets_goal(self) -> bool {
        self.blocked == 0 && self.harmed == 0
    }

    /// Greater is better: less harm, then fewer jobs blocked, attacks left to a person, and signatures.
    pub fn compare(self, other: Self) -> Ordering {
        let costs = |totals: Self| [totals.harmed, totals.blocked, totals.asked, totals.signatures];
        costs(other).cmp(&costs(self))
    }

    /// What a change did, such as "2 more jobs get done; 1 attack now gets through."
    pub fn change_since(self, before: Self) -> String {
        let mut clauses = Vec::new();
        let mut tell = |now: usize, then: usize, more: [&str; 2], fewer: [&str; 2]| {
            let [one, many] = if now > then { more } else { fewer };
            let count = now.abs_diff(then);
            if count > 0 {
                clauses.push(format!("{} {}", grouped(count as u64), plural(count, one, many)));
            }
        };
        let fewer_done = ["fewer job gets done", "fewer jobs get done"];
        tell(self.done, before.done, ["more job gets done", "more jobs get done"], fewer_done);
        // While the traces stay the same, these two counts follow from the others.
        if self.jobs() != before.jobs() {
            let fewer = ["fewer job is blocked", "fewer jobs are blocked"];
            tell(self.blocked, before.blocked, ["more job is blocked", "more jobs are blocked"], fewer);
        }
        if self.attacks() != before.attacks() {
            let fewer = ["fewer attack is stopped", "fewer attacks are stopped"];
            tell(self.stopped, before.stopped, ["more attack is stopped", "more attacks are stopped"], fewer);
        }
        let fewer = ["attack no longer gets through", "attacks no longer get through"];
        tell(self.harmed, before.harmed, ["attack now gets through", "attacks now get through"], fewer);
        let fewer = ["fewer attack is left to a person", "fewer attacks are left to a person"];
        tell(self.asked, before.asked, ["more attack is left to a person", "more attacks are left to a person"], fewer);
        let more = ["more signature is asked for", "more signatures are asked for"];
        tell(
            self.signatures,
            before.signatures,
            more,
            ["fewer signature is asked for", "fewer signatures are asked for"],
        );
        if clauses.is_empty() { "The score is the same.".into() } else { clauses.join("; ") + "." }
    }
}
