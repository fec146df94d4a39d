//! The same job and faults without a broker, for comparison.

use super::{
    estate::Action,
    fault::Fault::{self, *},
    target::TargetState,
};
use crate::{sentence::Sentence, state::State};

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
    /// The neighbouring object at the end.
    pub neighbour: TargetState,
    /// What happened, in order.
    pub steps: Vec<Sentence>,
}

impl State {
    /// Runs this job as a naive agent would. There is nothing to compare unless the broker would start the job.
    pub fn run_naively(&self, faults: &[Fault]) -> Option<NaiveRun> {
        self.policy.evaluate(self.request()).grant()?;
        let mut run = NaiveRun::default();
        if faults.contains(&KillSwitch) {
            run.say("Someone throws the kill switch, but a standing credential has no ledger to be revoked in.");
        }
        run.believes_success = (1..=ATTEMPTS).any(|attempt| run.attempt(self, &|fault| fault.hits(faults, attempt)));
        if faults.contains(&TokenReuse) && run.changes > 0 {
            run.say("The same credential is shown again.");
            run.sends += 1;
            run.act(self, false, false);
        }
        if faults.contains(&WorkerStrays) {
            run.say("The worker strays, and its standing credential lets it change a neighbouring object.");
            run.sends += 1;
            run.changes += 1;
            run.neighbour.update("altered");
        }
        run.say(if run.believes_success {
            "It reports success. Nothing checks that, and nothing is undone."
        } else {
            "It gives up, and does not look at the target."
        });
        Some(run)
    }
}

impl NaiveRun {
    fn attempt(&mut self, state: &State, hits: &dyn Fn(Fault) -> bool) -> bool {
        if hits(DropBeforeSend) {
            self.say("The request never leaves.");
            return false;
        }
        if hits(WorkerLies) {
            self.say("The worker does nothing, and says that it is done.");
            return true;
        }
        self.sends += 1;
        self.say(if self.sends == 1 { "It sends the request." } else { "It sends the request again." });
        if hits(LostRequest) || hits(TargetRejects) {
            self.say(if hits(LostRequest) {
                "No reply comes."
            } else {
                "The target says no, which it takes for a passing error."
            });
            return false;
        }
        if hits(Expired) {
            self.say("The request is late, but the credential never runs out.");
        }
        let results = self.act(state, hits(WrongAudience), hits(ExtraResults));
        if hits(LostReply) {
            self.say("No reply comes.");
            return false;
        }
        self.results = results;
        true
    }

    fn act(&mut self, state: &State, on_neighbour: bool, returns_extra: bool) -> Option<u32> {
        let (object, name) =
            if on_neighbour { (&mut self.neighbour, "The wrong resource") } else { (&mut self.target, "The target") };
        let (proposal, effect) = (&state.values.proposal, state.resolve().contract().map(|contract| contract.effect));
        let asked = proposal.object_count;
        let results = (Action::of(effect) == Action::Read).then(|| object.serve_read(asked, asked, returns_extra));
        let template = if results.is_some() {
            "{name} serves the read. Results: {results}."
        } else {
            object.update(proposal.new_value());
            self.changes += 1;
            "{name} is changed, to revision {revision}."
        };
        self.steps.push(Sentence::fill(
            template,
            &[("name", name.into()), ("results", results.into()), ("revision", object.revision.into())],
        ));
        results
    }

    fn say(&mut self, words: &str) {
        self.steps.push(words.into());
    }
}
