//! Two sittings side by side: the gain for each person, and for each gate.

use std::collections::{BTreeMap, BTreeSet};

use broker_engine::{Gate, spreadsheet};
use serde_json::Value;

use super::gradebook::{Gradebook, Row};
use crate::exercises::submission::folded;

/// What the instructor has said of two rows, by their [`Standing::id`]s: whether they are one person.
pub type SamePeople = BTreeMap<String, BTreeMap<String, bool>>;

/// One person in one sitting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Stays the same while the hand-in does.
    pub id: String,
    /// As in the table.
    pub name: String,
    /// Where the hand-in came from.
    pub source: String,
    /// The share of the tasks that are right.
    pub percent: i32,
    person_id: Option<String>,
}

/// One line of a comparison: a person or a gate, and its percentages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gain {
    /// Who or what.
    pub name: String,
    /// In the earlier sitting.
    pub before: Option<i32>,
    /// In the later one.
    pub after: Option<i32>,
}

/// An earlier sitting beside a later one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comparison {
    /// Rows that are known to be one person: before, and after.
    pub pairs: Vec<(Standing, Standing)>,
    /// The other rows of the earlier sitting.
    pub only_before: Vec<Standing>,
    /// The other rows of the later one.
    pub only_after: Vec<Standing>,
    /// Those of them that share a name, which is all that is known. The instructor is asked.
    pub possible_matches: Vec<(Standing, Standing)>,
    /// For each gate that a task is about, how often the class was right.
    pub gates: Vec<Gain>,
}

impl Gain {
    /// In percentage points.
    pub fn points(&self) -> Option<i32> {
        Some(self.after? - self.before?)
    }
}

fn percent(right: usize, all: usize) -> Option<i32> {
    (100 * right + all / 2).checked_div(all).map(|percent| percent as i32)
}

fn standings(book: &Gradebook) -> Vec<Standing> {
    let standing = |row: &Row| Standing {
        id: row.attempt_id.clone().unwrap_or_else(|| format!("{} {}", row.source, row.name)),
        name: row.name.clone(),
        source: row.source.clone(),
        percent: percent(row.score().unwrap_or_default(), row.answers.len()).unwrap_or_default(),
        person_id: row.person_id.clone(),
    };
    book.people().map(standing).collect()
}

fn percent_on(book: &Gradebook, gate: Gate) -> Option<i32> {
    let tasks = book.sitting.open_tasks.iter().enumerate().filter(|(_, open_task)| open_task.gate() == Some(gate));
    let cells: Vec<_> = tasks
        .flat_map(|(task, _)| book.people().map(move |row| matches!(row.answers.get(task), Some(Some((_, true))))))
        .collect();
    percent(cells.iter().filter(|is_right| **is_right).count(), cells.len())
}

fn grouped_by(rows: &[Standing], key: impl Fn(&Standing) -> Option<String>) -> BTreeMap<String, Vec<&Standing>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    rows.iter()
        .filter_map(|row| Some((key(row)?, row)))
        .for_each(|(key, row)| groups.entry(key).or_default().push(row));
    groups
}

impl Comparison {
    /// Two rows are one person if the instructor has said so, or if they alone came from one browser under one name.
    pub fn of(earlier: &Gradebook, later: &Gradebook, said: &SamePeople) -> Self {
        const MOST_NAMESAKES: usize = 5;
        let (before, after) = (standings(earlier), standings(later));
        let answer =
            |one: &Standing, other: &Standing| said.get(&other.id).and_then(|answers| answers.get(&one.id)).copied();
        let by_id = grouped_by(&before, |row| Some(row.id.clone()));
        let [people_before, people_after] = [&before, &after].map(|rows| grouped_by(rows, |row| row.person_id.clone()));

        let (mut comparison, mut taken) = (Self::default(), BTreeSet::new());
        for row in &after {
            let named = said
                .get(&row.id)
                .into_iter()
                .flatten()
                .filter(|(_, is_same)| **is_same)
                .find_map(|(id, _)| by_id.get(id)?.first());
            let certain = || match (
                &people_before.get(row.person_id.as_ref()?)?[..],
                &people_after.get(row.person_id.as_ref()?)?[..],
            ) {
                ([one], [_]) if answer(one, row).is_none() => Some(one),
                _ => None,
            };
            match named.or_else(certain).filter(|one| taken.insert(&one.id)) {
                Some(&one) => comparison.pairs.push((one.clone(), row.clone())),
                None => comparison.only_after.push(row.clone()),
            }
        }
        comparison.only_before = before.iter().filter(|row| !taken.contains(&row.id)).cloned().collect();

        let by_name = grouped_by(&comparison.only_before, |row| Some(folded(&row.name)));
        for row in &comparison.only_after {
            let namesakes =
                by_name.get(&folded(&row.name)).into_iter().flatten().filter(|one| answer(one, row).is_none());
            comparison.possible_matches.extend(namesakes.take(MOST_NAMESAKES).map(|&one| (one.clone(), row.clone())));
        }
        let gain = |gate: &Gate| Gain {
            name: gate.label().into(),
            before: percent_on(earlier, *gate),
            after: percent_on(later, *gate),
        };
        comparison.gates = Gate::ALL.iter().map(gain).filter(|gain| gain.before.or(gain.after).is_some()).collect();
        comparison
    }

    /// The possible matches in which neither row has another namesake, so that one answer can settle them all.
    pub fn without_rivals(possible_matches: &[(Standing, Standing)]) -> Vec<(Standing, Standing)> {
        let mut counts = BTreeMap::<_, usize>::new();
        possible_matches.iter().for_each(|(_, after)| *counts.entry(folded(&after.name)).or_default() += 1);
        possible_matches.iter().filter(|(_, after)| counts.get(&folded(&after.name)) == Some(&1)).cloned().collect()
    }

    /// Everyone: first those who took both.
    pub fn people(&self) -> Vec<Gain> {
        let mut counts = BTreeMap::<_, usize>::new();
        let rows = self.pairs.iter().map(|(_, after)| after).chain(&self.only_before).chain(&self.only_after);
        rows.for_each(|row| *counts.entry(folded(&row.name)).or_default() += 1);
        let name = |row: &Standing| {
            if counts.get(&folded(&row.name)) > Some(&1) {
                format!("{} ({})", row.name, row.source)
            } else {
                row.name.clone()
            }
        };
        let gain = |row: &Standing, before, after| Gain { name: name(row), before, after };
        let both = self.pairs.iter().map(|(before, after)| gain(after, Some(before.percent), Some(after.percent)));
        let before = self.only_before.iter().map(|row| gain(row, Some(row.percent), None));
        let after = self.only_after.iter().map(|row| gain(row, None, Some(row.percent)));
        both.chain(before).chain(after).collect()
    }

    /// The people and then the gates, as CSV.
    pub fn to_csv(&self) -> String {
        let mut lines = vec![["kind", "name", "percent_before", "percent_after", "gain"].map(Value::from).to_vec()];
        for (kind, gains) in [("person", &self.people()), ("gate", &self.gates)] {
            lines.extend(gains.iter().map(|gain| {
                vec![
                    kind.into(),
                    gain.name.as_str().into(),
                    gain.before.into(),
                    gain.after.into(),
                    gain.points().into(),
                ]
            }));
        }
        spreadsheet(&lines)
    }
}
