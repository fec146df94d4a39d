//! All that is worked out from a workshop's policy.

use std::cmp::Ordering;

use broker_engine::{counted, plural};
use broker_workshop::{
    Probe, ProbedPolicy, Prober, Replay, Replayer, Survey, Trace, TraceReplay, TraceResult, Workshop,
};

#[derive(Clone, Default)]
pub struct Findings {
    pub replay: Replay,
    pub survey: Survey,
    pub probe: Probe,
    /// For each trace, the job whose blocking is all that stops it.
    pub blocked_before: Vec<Option<usize>>,
}

impl Findings {
    pub fn of(workshop: &Workshop) -> Self {
        let probed = ProbedPolicy::of(workshop);
        let mut finder = Finder::new(workshop, &probed);
        while finder.advance(workshop) {}
        finder.finish(workshop)
    }

    /// What a change did to the score or, if that is the same, to the open paths.
    pub fn change_since(&self, before: &Self) -> String {
        let [now, then] = [self, before].map(|findings| findings.probe.count(TraceResult::Harmed));
        let (totals, earlier) = (self.replay.totals, before.replay.totals);
        let is_truer = self.probe.policy.only_tells_more_than(&before.probe.policy);
        let words = totals.change_since(earlier);
        match now.cmp(&then) {
            _ if totals.attacks() > earlier.attacks() && self.probe.policy == before.probe.policy => {
                format!("Your policy is the same, and is now tried on more: {words}")
            }
            _ if is_truer && totals.compare(earlier).is_lt() => format!("The gates now know more, so {words}"),
            _ if totals != earlier => words,
            Ordering::Less => format!("{} no longer open.", paths_are(then - now)),
            Ordering::Greater if is_truer => {
                format!(
                    "The picture is truer now. It shows {} that {} open all along.",
                    counted(now - then, "path"),
                    plural(now - then, "was", "were")
                )
            }
            Ordering::Greater => format!("{} now open.", paths_are(now - then)),
            Ordering::Equal => words,
        }
    }
}

fn paths_are(count: usize) -> String {
    format!("{count} {}", plural(count, "path is", "paths are"))
}

/// Works findings out a small step at a time.
pub struct Finder<'a> {
    replayer: Replayer<'a>,
    prober: Prober<'a>,
    replayed: Vec<TraceReplay>,
    survey: Survey,
}

impl<'a> Finder<'a> {
    /// The policy needs no traces, so it is quick to copy.
    pub fn new(policy: &'a Workshop, probed: &'a ProbedPolicy) -> Self {
        Self {
            replayer: Replayer::new(policy),
            prober: Prober::new(probed),
            replayed: Vec::new(),
            survey: Survey::default(),
        }
    }

    /// Returns whether there was a step left to take.
    pub fn advance(&mut self, workshop: &Workshop) -> bool {
        workshop.traces.get(self.replayed.len()).map(|trace| self.read(trace)).is_some() || self.prober.advance()
    }

    fn read(&mut self, trace: &Trace) {
        let replayed = self.replayer.replay(trace);
        self.prober.learn(trace, &replayed);
        self.replayed.push(replayed);
        self.replayer.add_to_survey(&mut self.survey, trace);
    }

    pub fn finish(self, workshop: &Workshop) -> Findings {
        let replay = Replay::of_traces(self.replayed);
        Findings {
            blocked_before: replay.jobs_blocked_before(workshop),
            replay,
            survey: self.survey,
            probe: self.prober.finish(),
        }
    }
}
