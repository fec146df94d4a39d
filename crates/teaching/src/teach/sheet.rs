//! One person's marked answers.

use broker_engine::Gate;
use broker_workshop::Rules;

use super::{gradebook::Row, hand_ins::OtherFile, whose::person::Whose};
use crate::tasks::{answer::Answer, open_task::OpenTask};

/// What makes two hand-ins one person's one attempt.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AttemptKey {
    Id(String),
    /// A hand-in from before sittings has only a name.
    Name(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub row: Row,
    pub cells: Vec<Option<Marked>>,
    pub attempt: Option<AttemptKey>,
    pub answered: usize,
    pub whose: Whose,
    /// The position of the sheet that counts in its place.
    pub replaced_by: Option<usize>,
}

/// A record, and its position among the other files.
pub(crate) type Handed<'a> = (usize, &'a OtherFile);

/// The plain records of one row.
pub(crate) struct PersonsRecords<'a> {
    pub name: String,
    /// The position of the submission's sheet that they join.
    pub sheet: Option<usize>,
    pub records: Vec<Handed<'a>>,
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
        Self { row, cells: vec![None; tasks], attempt: None, answered: 0, whose: Whose::default(), replaced_by: None }
    }

    /// The position of the sheet that counts for the one at this position, which may be itself.
    pub fn that_counts_for(sheets: &[Self], mut index: usize) -> usize {
        while let Some(other) = sheets.get(index).and_then(|sheet| sheet.replaced_by) {
            index = other;
        }
        index
    }

    /// Makes the fullest of the sheets at these positions count for the rest, and returns its position. Of two that
    /// are as full, the first counts. `sameness` says why they are one.
    pub fn keep_fullest(sheets: &mut [Self], group: &[usize], sameness: &str) -> Option<usize> {
        let fullness = |sheet: &Self| (sheet.answered, sheet.row.written.iter().map(String::len).sum::<usize>());
        let fullest = *group.iter().rev().max_by_key(|index| sheets.get(**index).map(fullness))?;
        for index in group {
            // The two are not disjoint where this sheet is the fullest.
            if let Ok([sheet, counted]) = sheets.get_disjoint_mut([*index, fullest]) {
                sheet.replaced_by = Some(fullest);
                counted.count_instead_of(sheet, sameness);
            }
        }
        Some(fullest)
    }

    /// Takes the first answers of another hand-in of the same person.
    fn count_instead_of(&mut self, other: &mut Self, sameness: &str) {
        other.row.is_duplicate = true;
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
