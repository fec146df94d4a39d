//! All that is kept, as a list to look through.

use std::collections::BTreeSet;

use broker_teaching::{Exercise, OwnAnswers, Progress, Received, Submission, scenario_draft::ScenarioDraft};

use crate::{
    answers::{StoredAnswer, TakenExercise, Trainee},
    exercises::{Sitting, TeachChoices},
    hand_ins::{PastedCodes, SamePerson},
    kind::Kind,
    row::{Row, RowId},
    scenarios::OwnScenario,
    work::Work,
    working::Working,
    workshops::{KeptLog, StoredWorkshop},
};

/// One line of that list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub id: RowId,
    pub name: String,
    pub bytes: usize,
    pub is_readable: bool,
    /// Whether another version of the same thing is the one in use.
    pub is_other_version: bool,
    /// Whether it was put aside because two tabs changed it at once.
    pub has_clashed: bool,
}

fn is_readable(row: &Row) -> bool {
    match row.id.kind() {
        Kind::HandIn => row.get::<Received>().is_some(),
        Kind::SamePerson => row.get::<SamePerson>().is_some(),
        Kind::PastedCodes => row.get::<PastedCodes>().is_some(),
        Kind::Exercise => row.get::<Exercise>().is_some(),
        Kind::Sitting => row.get::<Sitting>().is_some(),
        Kind::Workshop => row.get::<StoredWorkshop>().is_some(),
        Kind::Log => row.get::<KeptLog>().is_some(),
        Kind::Scenario => row.get::<OwnScenario>().is_some(),
        Kind::ScenarioDraft => row.get::<ScenarioDraft>().is_some(),
        Kind::Operation => row.get::<OwnAnswers>().is_some(),
        Kind::Progress => row.get::<Progress>().is_some(),
        Kind::Challenge => row.get::<Working>().is_some(),
        Kind::Attempt => row.get::<Submission>().is_some(),
        Kind::Answer => row.get::<StoredAnswer>().is_some(),
        Kind::TakenExercise => row.get::<TakenExercise>().is_some(),
        Kind::Trainee => row.get::<Trainee>().is_some(),
        Kind::Teach => row.get::<TeachChoices>().is_some(),
        // A setting that cannot be read is simply chosen again.
        Kind::StartHere | Kind::SteppingUp | Kind::Embed | Kind::PublishedAt | Kind::Theme => true,
        Kind::Unknown => false,
    }
}

impl Work {
    /// The rows of one kind, oldest first.
    pub fn listed(&self, kind: Kind) -> Vec<Listed> {
        let mut rows: Vec<_> = self.rows_of(kind).collect();
        rows.sort_by_key(|row| self.rank(row));
        let (mut subjects, mut lines) = (BTreeSet::new(), Vec::new());
        for row in rows {
            let is_readable = is_readable(row);
            let line = Listed {
                id: row.id.clone(),
                name: row.name.clone(),
                bytes: row.content.as_deref().map_or(0, str::len),
                is_readable,
                is_other_version: is_readable
                    && row.subject.is_some()
                    && !subjects.insert((&row.part_of, &row.subject)),
                has_clashed: row.has_clashed,
            };
            lines.push((row.made_at, line));
        }
        lines.sort_by_key(|(made_at, _)| *made_at);
        lines.into_iter().map(|(_, line)| line).collect()
    }

    /// The rows of one kind that are damaged, or that a newer lab saved.
    pub fn unreadable(&self, kind: Kind) -> Vec<RowId> {
        self.rows_of(kind).filter(|row| !is_readable(row)).map(|row| row.id.clone()).collect()
    }

    pub fn all_ids(&self) -> Vec<RowId> {
        Kind::ALL.iter().flat_map(|kind| self.rows_of(*kind)).map(|row| row.id.clone()).collect()
    }

    /// The names of what was put aside because two tabs changed it at once.
    pub fn clashes(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.rows_of(kind).filter(|row| row.has_clashed).map(|row| row.name.as_str())
    }

    /// Makes this the version in use.
    pub fn use_version(&mut self, id: &RowId) {
        if let Some(row) = self.live(id).cloned() {
            self.take_up(row);
        }
    }
}
