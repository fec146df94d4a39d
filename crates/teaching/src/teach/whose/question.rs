//! What the instructor is asked about a download, and what their word changes.

use std::collections::{BTreeMap, BTreeSet};

use broker_engine::first_few;

use super::{
    layout::{self, shared_start},
    person::{GroupBy, KnownBy, Person, Whose},
};
use crate::teach::rows::Received;

/// Whose the records of one download are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WhoseQuestion {
    /// The download's id.
    pub download: String,
    /// The folder that holds all of it, or else its first file and a count of the rest.
    pub title: String,
    /// How it is read now. Without one, its records have no score.
    pub chosen: Option<GroupBy>,
    /// Each answer, with the names that it gives.
    pub answers: Vec<(GroupBy, Vec<String>)>,
}

impl WhoseQuestion {
    /// One for each download with records to score, where the answer makes a difference.
    pub fn all<'a>(rows: impl IntoIterator<Item = &'a Received>) -> Vec<Self> {
        let (mut places, mut downloads) = (BTreeMap::new(), Vec::new());
        for (id, row) in rows.into_iter().filter_map(|row| Some((row.whose.download_to_ask_about()?, row))) {
            let place = *places.entry(id).or_insert(downloads.len());
            match downloads.get_mut(place) {
                None => downloads.push((id, vec![row])),
                Some((_, rows)) => rows.push(row),
            }
        }
        downloads.into_iter().filter_map(|(id, rows)| Self::about(id, &rows)).collect()
    }

    fn about(download: &str, rows: &[&Received]) -> Option<Self> {
        let first = rows.iter().find(|row| row.answers.is_some())?;
        let names = |by| {
            let of_records = people(download, rows, by).into_iter().zip(rows).filter(|(_, row)| row.is_record());
            let mut seen = BTreeSet::new();
            Vec::from_iter(of_records.filter_map(|(person, _)| seen.insert(person.id).then_some(person.name)))
        };
        let answers = Vec::from(GroupBy::ALL.map(|by| (by, names(by))));
        let is_open = rows.iter().any(|row| row.is_record() && row.whose.is_open());
        let chosen = first.whose.known_by().and_then(KnownBy::group_by).filter(|_| !is_open);
        let title = match shared_start(rows.iter().map(|row| row.source.as_str()), '/') {
            "" => format!("{} and {} more", first.source, rows.len() - 1),
            folder => folder.trim_end_matches('/').into(),
        };
        let matters = is_open || BTreeSet::from_iter(answers.iter().map(|(_, names)| names)).len() > 1;
        matters.then(|| Self { download: download.into(), title, chosen, answers })
    }

    /// The first few of an answer's names, and a count of the rest.
    pub fn in_short(names: &[String]) -> String {
        let (first, more) = first_few(names, 6);
        [first.join(", ")].into_iter().chain(more).collect::<Vec<_>>().join(" and ")
    }

    /// Whose each row of a download is, by this answer. It takes the place of all that was said of them before.
    pub fn answer(download: &str, rows: &[&Received], by: GroupBy) -> Vec<Whose> {
        let whose = |person| Whose::new(download, KnownBy::Answer(by), Some(person));
        people(download, rows, by).into_iter().map(whose).collect()
    }
}

impl Whose {
    /// Whose each row is, if no two are one person's. `id` is new.
    pub fn apart(id: &str, rows: &[&Received]) -> Vec<Self> {
        let whose = |(person, row): (_, &&Received)| row.whose.given_to(person);
        people(id, rows, GroupBy::File).into_iter().zip(rows).map(whose).collect()
    }
}

fn people(scope: &str, rows: &[&Received], by: GroupBy) -> Vec<Person> {
    layout::people(scope, &Vec::from_iter(rows.iter().map(|row| row.source.as_str())), by)
}
