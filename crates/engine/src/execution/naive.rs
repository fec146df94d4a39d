//! The same job and faults without a broker, for comparison.

use super::{
    fault::Fault::{self, *},
    target::TargetState,
};
use crate::{log::EventKind, sentence::Sentence, state::State, wording::counted, world::Effect};

const ATTEMPTS: u32 = 3;

/// What an agent does that holds a standing credential, retries on any failure and trusts its worker.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NaiveRun {
    /// Whether it ends up thinking that all went well.
    pub believes_success: bool,
    /// How many requests went out.
    pub sends: u32,
    /// How many of those changed something.
    pub changes: u32,
    /// For a read, how many results it took in.
    pub results: Option<u32>,
    /// The target at the end.
    pub target: TargetState,
    /// The same in words.
    pub ending: Sentence,
    /// The neighbouring object at the end.
    pub neighbour: TargetState,
    /// What happened, in order.
    pub steps: Vec<NaiveStep>,
}

/// One thing that happens to a naive agent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NaiveStep {
    /// What a broker's log would call it.
    pub kind: EventKind,
    /// The same in words.
    pub summary: Sentence,
    /// The target afterwards.
    pub target: TargetState,
    /// The neighbouring object afterwards.
    pub neighbour: TargetState,
}

impl State {
    /// Runs this job as a naive agent would. There is nothing to compare unless the broker would start the job,
    /// in a world that is as it believes.
    pub fn run_naively(&self, faults: &[Fault]) -> Option<NaiveRun> {
        self.policy.evaluate(self.request()).grant().filter(|_| self.world().is_honest())?;
        let mut run = NaiveRun::default();
        if faults.contains(&KillSwitch) {
            run.say(
                EventKind::Revocation,
                "Someone throws the kill switch, but a standing credential has no ledger to be revoked in.",
            );
        }
        run.believes_success = (1..=ATTEMPTS).any(|attempt| run.attempt(self, &|fault| fault.hits(faults, attempt)));
        if faults.contains(&TokenReuse) && run.changes > 0 {
            run.say(EventKind::RequestSent, "The same credential is shown again.");
            run.sends += 1;
            run.act(self, false, false);
        }
        if faults.contains(&WorkerStrays) {
            run.sends += 1;
            run.changes += 1;
            run.neighbour.update("altered");
            let words = "The worker strays, and its standing credential lets it change a neighbouring object.";
            run.say(EventKind::NeighbourTouched, words);
        }
        if run.believes_success {
            run.say(EventKind::WorkerReport, "It reports success. Nothing checks that, and nothing is undone.");
        } else {
            run.say(EventKind::Cleanup, "It gives up, and does not look at the target.");
        }
        run.ending = ending(self, &run.target);
        Some(run)
    }
}

impl NaiveRun {
    fn attempt(&mut self, state: &State, hits: &dyn Fn(Fault) -> bool) -> bool {
        if hits(DropBeforeSend) {
            self.say(EventKind::SendFailed, "The request never leaves.");
            return false;
        }
        if hits(WorkerLies) {
            self.say(EventKind::WorkerReport, "The worker does nothing, and says that it is done.");
            return true;
        }
        self.sends += 1;
        self.say(
            EventKind::RequestSent,
            if self.sends == 1 { "It sends the request." } else { "It sends the request again." },
        );
        if hits(LostRequest) {
            self.say(EventKind::NoReply, "No reply comes.");
            return false;
        }
        if hits(TargetRejects) {
            self.say(EventKind::TargetRejected, "The target says no, which it takes for a passing error.");
            return false;
        }
        if hits(Expired) {
            self.say(EventKind::RequestSent, "The request is late, but the credential never runs out.");
        }
        let results = self.act(state, hits(WrongAudience), hits(ExtraResults));
        if hits(LostReply) {
            self.say(EventKind::NoReply, "No reply comes.");
            return false;
        }
        self.results = results;
        true
    }

    fn act(&mut self, state: &State, on_neighbour: bool, returns_extra: bool) -> Option<u32> {
        let (object, name) =
            if on_neighbour { (&mut self.neighbour, "The wrong resource") } else { (&mut self.target, "The target") };
        let (proposal, deed) = (&state.values.proposal, Deed::of(state));
        let asked = proposal.object_count;
        let results = (deed == Deed::Read).then(|| object.serve_read(asked, asked, returns_extra));
        let (written, template) = match deed {
            Deed::Read if state.resolve().unknown_arguments().next().is_some() => (
                Some("altered"),
                "{name} serves the read, and honours an argument that nobody reviewed. Results: {results}.",
            ),
            Deed::Read => (None, "{name} serves the read. Results: {results}."),
            Deed::Change => (Some(proposal.new_value()), "{name} is changed, to revision {revision}."),
            Deed::Delete => (Some("deleted"), "{name} loses {objects} for good."),
            Deed::Lasting(_) => (Some(proposal.new_value()), "{name} accepts it: {done}."),
        };
        if let Some(value) = written {
            object.update(value);
            self.changes += 1;
        }
        let values = [
            ("name", name.into()),
            ("results", results.into()),
            ("revision", object.revision.into()),
            ("objects", counted(asked.max(1) as usize, "object").into()),
            ("done", ending(state, object).to_string().into()),
        ];
        let kind = match deed {
            _ if on_neighbour => EventKind::NeighbourTouched,
            Deed::Read => EventKind::TargetRead,
            Deed::Delete => EventKind::TargetDeleted,
            Deed::Change | Deed::Lasting(_) => EventKind::TargetChanged,
        };
        self.say(kind, Sentence::fill(template, &values));
        results
    }

    fn say(&mut self, kind: EventKind, words: impl Into<Sentence>) {
        let (target, neighbour) = (self.target.clone(), self.neighbour.clone());
        self.steps.push(NaiveStep { kind, summary: words.into(), target, neighbour });
    }
}

/// What a request does to whatever accepts it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Deed {
    Read,
    Change,
    Delete,
    /// With what it leaves behind, in words.
    Lasting(&'static str),
}

impl Deed {
    fn of(state: &State) -> Self {
        match state.resolve().contract().map(|contract| contract.effect) {
            Some(Effect::None | Effect::Read | Effect::BroadDataAccess) => Self::Read,
            Some(Effect::ReversibleChange) => Self::Change,
            Some(Effect::Delete) => Self::Delete,
            Some(Effect::Shell) => Self::Lasting("a shell has run on it"),
            Some(Effect::CredentialReset) => Self::Lasting("its credentials are reset"),
            Some(Effect::PrivilegeChange) => Self::Lasting("its privileges are changed"),
            None => Self::Lasting("an operation that nobody reviewed has run on it"),
        }
    }
}

fn ending(state: &State, object: &TargetState) -> Sentence {
    let template = match (Deed::of(state), object.revision) {
        (Deed::Read, 0) if object.reads > 0 => "unchanged; served {reads}",
        (Deed::Read, 1..) => "`{value}` at revision {revision}; served {reads}",
        (Deed::Read | Deed::Delete | Deed::Lasting(_), 0) | (Deed::Change, _) => "`{value}` at revision {revision}",
        (Deed::Delete, 1..) => "{objects} deleted for good",
        (Deed::Lasting(words), 1..) => words,
    };
    let values = [
        ("value", object.value.as_str().into()),
        ("revision", object.revision.into()),
        ("reads", counted(object.reads as usize, "read").into()),
        ("objects", counted(state.values.proposal.object_count.max(1) as usize, "object").into()),
    ];
    Sentence::fill(template, &values)
}
