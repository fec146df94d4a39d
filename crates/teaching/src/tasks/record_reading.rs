//! "Read a record": a question, and the lines that answer it.

use broker_engine::{Gate, InputError, Record, Sentence};

use super::mark::{Mark, say};
use crate::link::{Link, LinkKey};

/// A record, and a question about it.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordReading {
    /// The record of the decision.
    pub record: Record,
    pub(crate) question: RecordQuestion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordQuestion {
    ChangedFact,
    NoPermit,
    Expiry,
}

impl RecordQuestion {
    const ALL: [Self; 3] = [Self::ChangedFact, Self::NoPermit, Self::Expiry];

    pub fn id(self) -> &'static str {
        match self {
            Self::ChangedFact => "changed_fact",
            Self::NoPermit => "no_permit",
            Self::Expiry => "expiry",
        }
    }
}

impl RecordReading {
    /// It asks the question in the link's `goal` key, or else the first that the record can answer.
    pub(crate) fn of(link: &Link) -> Result<Self, InputError> {
        let record = link.state.record();
        let asked = RecordQuestion::ALL
            .into_iter()
            .filter(|question| link.option(LinkKey::Goal).is_none_or(|id| id == question.id()));
        let mut readings = asked.map(|question| Self { record: record.clone(), question });
        readings.find(|reading| !reading.right_lines().is_empty()).ok_or_else(|| {
            InputError::new("this record has no line for that goal")
                .advise("Choose from: changed_fact, no_permit, expiry.")
                .at("link")
        })
    }

    pub(crate) fn question(&self) -> &'static str {
        match self.question {
            RecordQuestion::ChangedFact => "Which signed fact changed after the signing?",
            RecordQuestion::NoPermit => "Which line proves that no permit was issued?",
            RecordQuestion::Expiry => "Which line says when the permit ran out?",
        }
    }

    /// The paths of the lines that answer it, the best first.
    pub(crate) fn right_lines(&self) -> Vec<String> {
        match (self.question, self.record.permit()) {
            (RecordQuestion::NoPermit, None) => vec!["capability".into()],
            (RecordQuestion::Expiry, Some(_)) => vec!["capability.expires_at".into()],
            (RecordQuestion::NoPermit, Some(_)) | (RecordQuestion::Expiry, None) => Vec::new(),
            (RecordQuestion::ChangedFact, _) => {
                let facts = self.record.state().approval_card().facts;
                let changed = facts.iter().filter(|fact| fact.changed_to.is_some());
                let mut lines: Vec<_> = changed
                    .flat_map(|fact| ["approval.facts", "proposal"].map(|part| format!("{part}.{}", fact.key)))
                    .collect();
                let place = Gate::ALL.iter().position(|gate| *gate == Gate::Approval).filter(|_| !lines.is_empty());
                lines.extend(place.map(|place| format!("decision.gates.{place}.values.changed_facts")));
                lines
            }
        }
    }

    pub(crate) fn mark(&self, line: &str) -> Mark {
        let is_right = self.right_lines().iter().any(|right| right == line);
        let mut feedback = Vec::from_iter((!is_right).then(|| say("`{1}` does not show that.", line, "")));
        match self.question {
            RecordQuestion::NoPermit => feedback.push(
                "`capability` is the record's name for the permit, and it is null. The verdict only says what was decided, and this says what was handed out.".into(),
            ),
            RecordQuestion::Expiry => feedback.push("`capability.expires_at` is the permit's own end. A signature has another, and lasts longer.".into()),
            RecordQuestion::ChangedFact => {
                for fact in self.record.state().approval_card().facts {
                    let Some(now) = &fact.changed_to else { continue };
                    let signed: Sentence = say("As the {1}, a person signed `{2}`. ", fact.label, &fact.value);
                    feedback.push(signed.then(say("By the time of the request it was `{1}`.", now, "")));
                }
            }
        }
        Mark::new(is_right, feedback, (self.question == RecordQuestion::ChangedFact).then_some(Gate::Approval))
    }
}
