//! All that is worked out from a workshop's policy.

use broker_workshop::{Probe, ProbedPolicy, Prober, Replay, Replayer, Survey, Trace, TraceReplay, Workshop};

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
