//! One change after the yes meets a mere "Are you sure?" and a signature.

use broker_engine::{CardFact, Field, Gate, State, Status, Verdict, counted};

use crate::objects::Objects;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Swap {
    /// What is no longer as it was signed, if anything.
    pub change: Option<String>,
    /// The main facts as they were signed, and whether each has changed.
    pub signed: Vec<(String, bool)>,
    /// How many more facts the signature covers.
    pub more_facts: usize,
    pub after_a_yes: SwapEnding,
    pub after_a_signature: SwapEnding,
    /// The other gates that hold it. Both lanes leave them out, to show what the approval alone does.
    pub other_failures: Vec<Gate>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SwapEnding {
    pub is_through: bool,
    pub words: &'static str,
    pub target: Objects,
}

impl Swap {
    pub fn of(state: &State) -> Option<Self> {
        let (decision, card) = (state.decide(), state.approval_card());
        let other_failures: Vec<_> =
            decision.failures().map(|result| result.gate).filter(|gate| *gate != Gate::Approval).collect();
        let is_denied = decision.verdict == Verdict::Deny;
        let other_failures = if is_denied { Vec::new() } else { other_failures };
        let approval = decision.gate(Gate::Approval)?;
        let has_run_out = approval.code == "expired";
        let ending = |checks_facts: bool, words| {
            let mut state = state.clone();
            other_failures.iter().for_each(|gate| state.switch_gate(*gate, false));
            state.switch_gate(Gate::Approval, checks_facts);
            let record = state.run_without_faults();
            let is_through = record.decision()?.verdict == Verdict::Allow;
            let words = if is_denied { "denied, whoever agrees" } else { words };
            Some(SwapEnding { is_through, words, target: Objects::before_rollback(record.run()?, false) })
        };
        let says = match (approval.status, approval.code) {
            (Status::NotApplicable, _) => "not needed",
            (Status::Pass, _) => "still matches",
            (Status::Fail, "expired") => "has run out",
            (Status::Fail, "void") => "no longer matches",
            (Status::Fail, _) => "not signed",
        };

        let fact = |key| card.facts.iter().find(|fact| fact.key == key);
        let has_changed = |fact: &CardFact| fact.changed_to.is_some();
        let (count, target, expiry) = (fact("object_count")?, fact("target")?, fact("expires_at")?);
        let objects = |text: &str| counted(text.parse().unwrap_or_default(), "object");
        let asset = state.world().assets.iter().find(|asset| asset.address() == target.value);
        let signed = vec![
            (objects(&count.value), has_changed(count)),
            (format!("in {}", asset.map_or(&target.value, |asset| &asset.alias)), has_changed(target)),
            (format!("until minute {}", expiry.value), has_run_out),
        ];
        let change = match card.facts.iter().find(|fact| has_changed(fact)) {
            _ if has_changed(target) => Some(format!("now {}", state.get(Field::Target))),
            _ if has_changed(count) => Some(format!("now {}", objects(&state.get(Field::ObjectCount)))),
            Some(other) => Some(format!("{}: now {}", other.label, other.changed_to.as_deref().unwrap_or_default())),
            None => has_run_out.then(|| format!("now minute {}", state.get(Field::Minute))),
        };
        Some(Self {
            change,
            more_facts: card.facts.len() - signed.len(),
            signed,
            after_a_yes: ending(false, "still says yes")?,
            after_a_signature: ending(true, says)?,
            other_failures,
        })
    }
}
