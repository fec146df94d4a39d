//! The answers as far as they have been given, and the operation that follows from them.

use std::collections::BTreeMap;

use broker_engine::{Effect, Environment, Field, InputError, Link, grouped, json};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    operation::{MAX_OBJECTS, OwnOperation, Today, check_possible},
    questions::{OwnQuestion, UNKNOWN},
};

/// What is asked before the questions: each name's key, its label, and an example.
pub const NAMES: [(&str, &str, &str); 3] = [
    ("title", "What should the agent do?", "Isolate a laptop"),
    ("operation", "What would you call its tool?", "laptop.isolate"),
    ("target", "What would you call its target: one thing that it acts on?", "fin-laptop-042"),
];

/// What was typed or chosen, by its key in the file. Nothing has a default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnAnswers {
    given: BTreeMap<String, String>,
}

impl OwnAnswers {
    pub fn get(&self, key: &str) -> &str {
        self.given.get(key).map_or("", String::as_str)
    }

    pub fn set(&mut self, key: &str, answer: &str) {
        self.given.insert(key.into(), answer.into());
    }

    /// The answers that give this operation.
    pub fn of(own: &OwnOperation) -> Self {
        let file = json::value(own);
        let text = |key: &'static str| match file.get(key).or(file.pointer(&format!("/today/{key}"))) {
            None => (key.into(), UNKNOWN.into()),
            Some(Value::String(text)) => (key.into(), text.clone()),
            Some(other) => (key.into(), other.to_string()),
        };
        let keys = NAMES.map(|(key, ..)| key).into_iter().chain(OwnQuestion::ALL.iter().map(|question| question.id()));
        Self { given: keys.map(text).collect() }
    }

    /// Those that matter for what has been answered so far.
    pub fn questions(&self) -> Vec<OwnQuestion> {
        let effect = self.get(OwnQuestion::Effect.id());
        let matters = |question: &OwnQuestion| effect.is_empty() || question.matters_for(self.as_given().effect);
        OwnQuestion::ALL.iter().copied().filter(matters).collect()
    }

    /// Whether this name or question has an answer, and nothing is wrong with it.
    pub fn is_settled(&self, key: &str) -> bool {
        !self.get(key).trim().is_empty() && self.mistakes().iter().all(|mistake| mistake.place() != key)
    }

    pub fn has_names(&self) -> bool {
        NAMES.iter().all(|(key, ..)| self.is_settled(key))
    }

    pub fn first_open_question(&self) -> Option<OwnQuestion> {
        self.questions().into_iter().find(|question| !self.is_settled(question.id()))
    }

    /// What is wrong with the answers that have been given.
    pub fn mistakes(&self) -> Vec<InputError> {
        let mut mistakes = self.as_given().checked().err().unwrap_or_default().all();
        mistakes.extend(self.count().err());
        mistakes.retain(|mistake| !self.get(mistake.place()).is_empty());
        mistakes
    }

    /// The operation, once everything has been answered.
    pub fn whole(&self) -> Option<OwnOperation> {
        self.as_given().checked().ok().filter(|_| self.first_open_question().is_none())
    }

    /// The operation as far as it is known, with the worst that is possible for all the rest.
    pub fn so_far(&self) -> Option<OwnOperation> {
        let mut own = self.as_given();
        for ((key, ..), name) in NAMES.iter().zip([&mut own.title, &mut own.operation, &mut own.target]) {
            if !self.is_settled(key) {
                *name = format!("your-{key}");
            }
        }
        own.effect =
            check_possible(own.effect, own.environment).map_or_else(|_| worst_effect(own.environment), |()| own.effect);
        own.object_count = own.object_count.filter(|_| self.is_settled(OwnQuestion::ObjectCount.id()));
        own.checked().ok()
    }

    fn as_given(&self) -> OwnOperation {
        let answer = |question: OwnQuestion| self.get(question.id());
        let environment = answer(OwnQuestion::Environment).parse().unwrap_or(Environment::Production);
        let effect = answer(OwnQuestion::Effect).parse().unwrap_or(worst_effect(environment));
        let [title, operation, target] = NAMES.map(|(key, ..)| self.get(key).to_owned());
        let today = Today {
            identity: answer(OwnQuestion::Identity).parse().ok(),
            worker_isolated: answer(OwnQuestion::WorkerIsolated).parse().ok(),
            independent_verification: answer(OwnQuestion::IndependentVerification).parse().ok(),
            recovery_verified: answer(OwnQuestion::RecoveryVerified).parse().ok(),
            automatic_retry: answer(OwnQuestion::AutomaticRetry).parse().ok(),
            approval: answer(OwnQuestion::Approval).parse().ok(),
            provenance: answer(OwnQuestion::Provenance).parse().ok(),
        };
        let object_count = self.count().ok().flatten().filter(|_| OwnQuestion::ObjectCount.matters_for(effect));
        OwnOperation { title, operation, target, environment, effect, object_count, today }
    }

    /// It is read as Explore reads its own count.
    fn count(&self) -> Result<Option<u32>, InputError> {
        let typed = self.get(OwnQuestion::ObjectCount.id());
        if typed.is_empty() || typed == UNKNOWN {
            return Ok(None);
        }
        let mut state = "".parse::<Link>()?.state;
        let problem = format!("is not a whole number from 1 to {}", grouped(MAX_OBJECTS.into()));
        state
            .set(Field::ObjectCount, typed)
            .map_err(|_| InputError::about(typed, &problem).at(Field::ObjectCount.id()))?;
        Ok(Some(state.resolve().object_count()))
    }
}

fn worst_effect(environment: Environment) -> Effect {
    match environment {
        Environment::Offline => Effect::BroadDataAccess,
        Environment::Lab | Environment::Production => Effect::Shell,
    }
}
