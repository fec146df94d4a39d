//! An approval as a person is shown it.

use serde_json::Value;

use super::State;
use crate::{json, policy::approval::Fact, sentence::plain};

/// What a person is asked to sign, or has signed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ApprovalCard {
    /// Every fact that the digest covers.
    pub facts: Vec<CardFact>,
    /// The digest of those facts.
    pub digest: String,
    /// Whether someone has signed.
    pub is_signed: bool,
}

/// One line of an [`ApprovalCard`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardFact {
    /// The question that it helps to answer.
    pub question: &'static str,
    /// Its key in a record.
    pub key: &'static str,
    /// Its name in plain words.
    pub label: &'static str,
    /// Its value when signed or, without a signature, now.
    pub value: String,
    /// Its value now, if that has changed since.
    pub changed_to: Option<String>,
}

impl State {
    /// The signed facts and what has changed since; without a signature, the facts as they stand.
    pub fn approval_card(&self) -> ApprovalCard {
        let request = self.request();
        let facts = json::value(&request.signed.unwrap_or(request.now).signed_facts(self.policy.version));
        let changes = request.changes();
        let line = |&fact: &Fact| {
            let show = |value: &Value| match value.as_object() {
                Some(parts) if fact == Fact::Target => parts.values().map(plain).collect::<Vec<_>>().join("/"),
                _ => plain(value).into_owned(),
            };
            CardFact {
                question: fact.question(),
                key: fact.key(),
                label: fact.label(),
                value: facts.get(fact.key()).map(show).unwrap_or_default(),
                changed_to: changes.iter().find(|change| change.fact == fact).map(|change| show(&change.now)),
            }
        };
        ApprovalCard {
            facts: Fact::ALL.iter().map(line).collect(),
            digest: json::digest(&facts),
            is_signed: request.signed.is_some(),
        }
    }
}
