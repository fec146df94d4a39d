//! What the broker believes of a request, beside what is true.

use serde_json::{Value, json};

use super::kind::Limit;
use crate::{
    error::InputError,
    evidence::record::Record,
    execution::{harm::Harm, reality::Reality, run::Check},
    log::{Event, EventKind},
    scenario::Scenario,
    sentence::Sentence,
    state::State,
};

/// One thing that the broker has wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FalseBelief {
    pub limit: Limit,
    /// Who says so.
    pub source: &'static str,
    pub believed: Sentence,
    pub truly: Sentence,
}

impl State {
    /// Those that bear on this request.
    pub fn false_beliefs(&self) -> Vec<FalseBelief> {
        let found = self.resolve();
        let (reality, proposal) = (Reality::of(&found), found.proposal());
        let words = |template: &str| {
            let values = [
                ("target", proposal.target.trim().into()),
                ("operation", proposal.operation.as_str().into()),
                ("identity", found.setup().identity.as_str().into()),
                ("owner", reality.owner.into()),
                ("declared", found.contract().map(|contract| contract.effect.label()).into()),
                ("effect", reality.effect.map(|effect| effect.label()).into()),
            ];
            Sentence::fill(template, &values)
        };
        let belief = |&limit: &Limit| {
            let (is_false, source, believed, truly) = match limit {
                Limit::Registry => (
                    reality.owner.is_some() && found.in_scope(),
                    "The registry says",
                    "`{target}` is in scope.",
                    "It belongs to `{owner}`, who agreed to nothing.",
                ),
                Limit::Contract => {
                    (reality.effect.is_some(), "The contract says", "Its effect: {declared}.", "Its effect: {effect}.")
                }
                Limit::Login => (
                    reality.has_wide_identity,
                    "The broker asked for",
                    "`{identity}`, and no more.",
                    "The login has an administrator's rights.",
                ),
                Limit::Sandbox => (
                    reality.worker_gets_out && found.setup().worker_isolated,
                    "The set-up says",
                    "The worker is isolated.",
                    "It can get out, to the operator's login.",
                ),
                Limit::Target => (
                    reality.reads_use_up,
                    "The target's manual says",
                    "A read is safe to repeat.",
                    "Each read uses up what it returns.",
                ),
                Limit::Log => (
                    reality.changes_unlogged,
                    "The log says",
                    "This is all that happened.",
                    "A job sets off a later change in `{target}`.",
                ),
                Limit::ToolServer => (
                    reality.server_pretends,
                    "The tool server says",
                    "It is done, and here is the proof.",
                    "It sends nothing to the target.",
                ),
                Limit::Signer => (
                    reality.must_not_be_read,
                    if self.signed.is_some() { "The signer says" } else { "The broker is told" },
                    "This read is fine.",
                    "Nobody should ever read `{target}`.",
                ),
            };
            is_false.then(|| FalseBelief { limit, source, believed: words(believed), truly: words(truly) })
        };
        Limit::ALL.iter().filter_map(belief).collect()
    }

    /// The same request, in a world that is all as the broker believes.
    fn in_honest_world(&self) -> Result<Self, InputError> {
        let mut file = self.to_scenario_json(self.scenario().story());
        file.pointer_mut("/world/truth").into_iter().for_each(|truth| *truth = json!({}));
        Scenario::from_json(&file).map(Self::new)
    }
}

/// What false beliefs cost in one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CostOfBeliefs {
    /// The harm that the same run does not do in an honest world.
    pub harm: Vec<Harm>,
    /// Whether the verifier objected to something that it would not have there.
    pub was_noticed: bool,
}

impl Record {
    /// There is none where no harm is owed to a false belief.
    pub fn cost_of_beliefs(&self) -> Option<CostOfBeliefs> {
        let run = self.run().filter(|_| !self.state().world().is_honest())?;
        let honest = self.state().in_honest_world().ok()?.run(self.faults()).ok()?;
        let is_new =
            |harm: &&Harm| honest.run().is_some_and(|run| run.harm.iter().all(|other| other.kind != harm.kind));
        let harm = Vec::from_iter(run.harm.iter().filter(is_new).cloned());
        let was_noticed = objections(self).any(|objection| objections(&honest).all(|other| other != objection));
        (!harm.is_empty()).then_some(CostOfBeliefs { harm, was_noticed })
    }
}

fn objections(record: &Record) -> impl Iterator<Item = &Sentence> {
    let objects = |event: &&Event| {
        let result = event.detail("verifier_result").or(event.detail("rollback_result"));
        event.kind != EventKind::Evidence && result.is_some_and(|result| result == Check::Differs.id())
    };
    record.events().iter().filter(objects).map(|event| &event.summary)
}

impl Limit {
    /// The run of its example.
    pub fn record(self) -> Result<Record, InputError> {
        State::new(self.scenario()).run(self.faults())
    }

    /// Its name, the link that opens it, and the record of its run.
    pub fn to_json(self) -> Result<Value, InputError> {
        let record = self.record()?;
        Ok(json!({ "limit": self, "link": record.link().to_string(), "record": record.json() }))
    }
}
