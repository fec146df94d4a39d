//! Takes a request through the planes, from proposal to capability, and logs each step.

use serde_json::{Value, json};

use super::{
    capability::{self, Capability, Job},
    ledger::Ledger,
};
use crate::{
    fields::table::Field,
    json,
    log::{EventKind, Log},
    policy::{
        decision::Decision,
        evaluation::Policy,
        gates::{Gate, Verdict},
    },
    sentence::Sentence,
    state::State,
};

#[derive(Debug)]
pub(crate) struct Broker {
    pub policy: Policy,
    pub log: Log,
    pub(super) ledger: Ledger,
}

/// One request, decided.
#[derive(Debug)]
pub(crate) struct Handled {
    pub state: State,
    pub request_id: String,
    pub decision: Decision,
    pub issued: Option<(Capability, Job)>,
}

impl Broker {
    pub fn new(policy: Policy) -> Self {
        Self { policy, log: Log::default(), ledger: Ledger::default() }
    }

    pub fn submit(&mut self, state: &State) -> Handled {
        let request = state.request();
        let approval_id = request.signed.map(|signed| signed.approval_id());
        let request_id = request_id(state, approval_id.as_deref(), self.policy);
        let (proposal, found) = (&state.values.proposal, request.now);
        self.log.minute = state.values.setup.minute;
        self.log.add(
            EventKind::Proposal,
            &[
                ("request_id", request_id.as_str().into()),
                ("operation", proposal.operation.as_str().into()),
                ("target", proposal.target.as_str().into()),
                ("proposal_digest", json::digest(&json::value(proposal)).into()),
            ],
            "The model asks for `{operation}` on `{target}`.",
        );
        self.log.add(
            EventKind::Resolution,
            &[
                ("canonical_target", found.asset().map(|asset| asset.address()).into()),
                ("level", found.level().id().into()),
            ],
            match found.asset() {
                Some(_) => "The broker looks it up: the target is `{canonical_target}`, and the level is {level}.",
                None => "The broker looks it up: the target is unknown, and the level is {level}.",
            },
        );

        let evaluation = self.policy.evaluate(request);
        let decision = Decision::of(&evaluation);
        let mut details = vec![
            ("verdict", decision.verdict.id().into()),
            ("failed_gates", decision.failures().map(|result| result.gate.id()).collect()),
            ("approval_id", approval_id.into()),
        ];
        if decision.is_weakened() {
            details.push(("without", json::value(&decision.without)));
            details.push(("whole_verdict", decision.whole_verdict.id().into()));
        }
        self.log.add_worded(EventKind::Decision, &details, word_decision(&decision));

        let issued = evaluation.grant().map(|granted| capability::issue(granted, &request_id, &found));
        if let Some((capability, job)) = &issued {
            self.ledger.enter(capability);
            self.log.add(
                EventKind::Capability,
                &[
                    ("capability_id", capability.id.as_str().into()),
                    ("job_id", job.id.as_str().into()),
                    ("expires_at", capability.expires_at.into()),
                ],
                "The broker issues one permit, `{capability_id}`, which runs out at minute {expires_at}.",
            );
        }
        Handled { state: state.clone(), request_id, decision, issued }
    }
}

fn word_decision(decision: &Decision) -> Sentence {
    let blockers = Gate::labels(decision.blockers().map(|result| result.gate));
    let verdict = Sentence::verbatim(match decision.verdict {
        Verdict::Allow if decision.is_weakened() => "No gate that is on stops it: allow.".into(),
        Verdict::Allow => "Every gate that applies passes: allow.".into(),
        Verdict::Hold | Verdict::Deny => {
            format!("The verdict is {}, so no permit is issued. Failed: {blockers}.", decision.verdict)
        }
    });
    match decision.weakening() {
        Some(weakening) => verdict.then(" ".into()).then(weakening),
        None => verdict,
    }
}

/// The model's prose is left out, so that nothing it says shows in a permit.
fn request_id(state: &State, approval_id: Option<&str>, policy: Policy) -> String {
    // Stored records hash these fields by position. Anything newer goes by name, and only where it is set.
    let first_fields = Field::ALL.iter().filter(|field| **field <= Field::Approval && !field.is_prose());
    let facts: Value = first_fields.map(|field| state.values.json(*field)).collect();
    let mut parts = vec![facts, approval_id.into(), state.scenario().world_digest().into()];
    if !policy.off.is_empty() {
        parts.push(json!({ "without": policy.off.gates() }));
    }
    json::short_id("req", &parts.into())
}
