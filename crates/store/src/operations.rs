//! A person's answers about their own operations. One is open, and the earlier ones stay beside it.

use std::sync::Arc;

use broker_teaching::OwnAnswers;

use crate::{kind::Kind, row::Row, thing::Plain, work::Work};

impl Plain for OwnAnswers {
    const KIND: Kind = Kind::Operation;
}

fn name_of(answers: &OwnAnswers) -> String {
    let mut names = ["title", "operation"].into_iter().map(|key| answers.get(key).trim());
    names.find(|name| !name.is_empty()).unwrap_or("An operation with no name").into()
}

impl Work {
    pub fn own_answers(&self) -> Arc<OwnAnswers> {
        self.get("")
    }

    pub fn answer_about_own_operation(&mut self, key: &str, answer: &str) {
        let mut answers = OwnAnswers::clone(&self.own_answers());
        answers.set(key, answer);
        self.put(None, "", &name_of(&answers), answers);
    }

    /// Opens these answers, and keeps those that were open. Answers that are here already are not stored twice.
    pub fn begin_own_operation(&mut self, answers: OwnAnswers) {
        let is_the_same =
            |kept: &OwnAnswers| *kept == answers || kept.whole().is_some_and(|own| Some(own) == answers.whole());
        let kept =
            self.list::<OwnAnswers>().into_iter().find(|(_, kept)| is_the_same(kept)).map(|(row, _)| row.id.clone());
        match kept {
            Some(id) => self.use_version(&id),
            None => drop(self.add(Kind::Operation, Row::holding(&name_of(&answers), answers).about(""))),
        }
    }
}
