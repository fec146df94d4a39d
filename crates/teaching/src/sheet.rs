//! One person's marked answers.

use broker_engine::Gate;
use broker_workshop::Rules;

use crate::{answer::Answer, gradebook::Row, open_task::OpenTask};

/// What makes two hand-ins one person's one attempt.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Attempt {
    Id(String),
    /// A hand-in from before sittings has only a name.
    Name(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub row: Row,
    pub cells: Vec<Option<Marked>>,
    pub attempt: Option<Attempt>,
    pub answered: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Marked {
    pub answer: Answer,
    pub policy_version: u32,
    pub rules: Rules,
    pub is_right: bool,
    pub tripped_on: Vec<Gate>,
    /// How many answers its submission held. The fewer, the earlier it was handed in.
    pub among: usize,
}

impl Marked {
    pub fn new(open_task: &OpenTask, answer: Answer, policy_version: u32, rules: Rules) -> Self {
        let mark = open_task.mark_as_of(policy_version, rules, &answer);
        Self { answer, policy_version, rules, is_right: mark.is_right, tripped_on: mark.tripped_on, among: 0 }
    }
}

impl Sheet {
    pub fn blank(row: Row, tasks: usize) -> Self {
        Self { row, cells: vec![None; tasks], attempt: None, answered: 0 }
    }

    /// Takes the first answers of another hand-in of the same attempt.
    pub fn count_instead_of(&mut self, other: &mut Self) {
        other.row.is_duplicate = true;
        let sameness = if self.row.attempt_id.is_some() { "is the same attempt" } else { "has the same name" };
        other.row.flags.insert(0, format!("Duplicate: {} {sameness}, and counts instead.", self.row.source));
        let mut taken = 0;
        for (own, theirs) in self.cells.iter_mut().zip(&other.cells) {
            if let Some(theirs) = theirs
                && own.as_ref().is_none_or(|own| theirs.among < own.among)
            {
                taken += usize::from(own.as_ref().is_none_or(|own| own.answer != theirs.answer));
                *own = Some(theirs.clone());
            }
        }
        if taken > 0 {
            self.row.flags.push(format!("First attempts from {} count here: {taken}.", other.row.source));
        }
    }
}
