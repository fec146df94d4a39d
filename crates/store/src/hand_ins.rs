//! What a class has handed in: a row for each hand-in.

use std::{collections::BTreeSet, sync::Arc};

use broker_engine::{InputError, json::Format};
use broker_teaching::{
    Download, GroupBy, HandIns, Person, Received, SamePeople, Standing, Whose, WhoseQuestion, copies_of,
};
use serde::{Deserialize, Serialize, Serializer};

use crate::{
    kind::Kind,
    row::{Row, RowId},
    settings::Setting,
    thing::Plain,
    undo::Undo,
    work::Work,
};

impl Plain for Received {
    const KIND: Kind = Kind::HandIn;
    const FORMAT: Format = Format { name: "execution-broker-lab/hand-in", version: 2 };
}

/// Whether a row of an earlier table and a row of a later one are one person, as the instructor has said.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SamePerson {
    pub before: String,
    pub after: String,
    pub is_same: bool,
}

impl Plain for SamePerson {
    const KIND: Kind = Kind::SamePerson;
}

impl SamePerson {
    pub fn subject(&self) -> String {
        format!("{} {}", self.before, self.after)
    }
}

/// Text that has been pasted, and not yet added.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PastedCodes {
    #[serde(serialize_with = "only_the_codes")]
    pub codes: String,
}

/// A pasted form holds more than its hand-ins.
fn only_the_codes<S: Serializer>(pasted: &str, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&Received::codes_in(pasted).unwrap_or_else(|| pasted.into()))
}

impl Plain for PastedCodes {
    const KIND: Kind = Kind::PastedCodes;
}

impl Setting for PastedCodes {}

fn rows_in(hand_ins: &[(RowId, Arc<Received>)]) -> Vec<&Received> {
    hand_ins.iter().map(|(_, row)| &**row).collect()
}

impl Work {
    /// In the order that they came. Where two tabs corrected one at once, only the version in use counts.
    pub fn hand_ins(&self) -> Vec<(RowId, Arc<Received>)> {
        let mut corrected = Vec::from_iter(self.rows_of(Kind::HandIn).filter(|row| row.subject.is_some()));
        corrected.sort_by_key(|row| self.rank(row));
        let mut subjects = BTreeSet::new();
        let others = corrected.into_iter().filter(|row| !subjects.insert(&row.subject));
        let others = BTreeSet::from_iter(others.map(|row| &row.id));
        let in_use = self.list().into_iter().filter(|(row, _)| !others.contains(&row.id));
        in_use.map(|(row, hand_in)| (row.id.clone(), hand_in)).collect()
    }

    pub fn hand_in_count(&self) -> usize {
        self.rows_of(Kind::HandIn).count()
    }

    pub fn add_hand_ins(&mut self, hand_ins: Vec<Received>) -> Result<(), InputError> {
        HandIns::check_count(self.hand_in_count() + hand_ins.len())?;
        for hand_in in hand_ins {
            self.add(Kind::HandIn, Row::holding(&hand_in.source.clone(), hand_in));
        }
        Ok(())
    }

    /// Adds files, whose records answer the sitting with this handle. Returns how many records were copies, and got no
    /// row. A record that answers another sitting is no copy.
    pub fn add_download(&mut self, download: Download, handle: Option<&str>) -> Result<usize, InputError> {
        let mut earlier = self.hand_ins();
        earlier.retain(|(_, old)| old.answers.as_deref().zip(handle).is_none_or(|(old, new)| old == new));
        let mut added = download.finish(&(self.surroundings.random_id)(), None, &rows_in(&earlier));
        added
            .rows
            .iter_mut()
            .filter(|row| row.is_record())
            .for_each(|record| record.answers = handle.map(String::from));
        self.add_hand_ins(added.rows)?;
        if let Some(handle) = handle {
            let copied = added.copied.iter().filter_map(|at| earlier.get(*at)).filter(|(_, old)| old.answers.is_none());
            self.score_records_on(&Vec::from_iter(copied.map(|(id, _)| id.clone())), handle);
        }
        Ok(added.copies)
    }

    /// Adds the codes that were pasted, and empties their box.
    pub fn add_pasted_codes(&mut self) -> Result<(), InputError> {
        let pasted = self.get::<PastedCodes>("");
        broker_engine::check_size(pasted.codes.as_bytes(), broker_engine::MAX_FILE_BYTES)?;
        let number = |row: &Row| row.name.strip_prefix("code ")?.parse().ok();
        let earlier = self.rows_of(Kind::HandIn).filter_map(number).max().unwrap_or(0);
        self.add_hand_ins(Received::from_pasted(&pasted.codes, earlier))?;
        self.choose("", PastedCodes::default());
        Ok(())
    }

    /// Makes these records answers to the sitting with this handle.
    pub fn score_records_on(&mut self, ids: &[RowId], handle: &str) {
        ids.iter().for_each(|id| self.edit_hand_in(id, |record| record.answers = Some(handle.into())));
    }

    /// Answers, or answers again, what stands for one person in a download.
    pub fn say_whose(&mut self, download: &str, by: GroupBy) -> Undo {
        let mut rows = self.hand_ins();
        rows.retain(|(_, row)| row.whose.download_to_ask_about() == Some(download));
        let answers = WhoseQuestion::answer(download, &rows_in(&rows), by);
        self.set_whose(rows, answers)
    }

    /// Renames a row of a table, or joins several.
    pub fn give_to_one_person(&mut self, ids: &[RowId], name: &str) -> Undo {
        let (rows, person) = (self.hand_ins_with(ids), Person::by_hand((self.surroundings.random_id)(), name));
        let whose = rows.iter().map(|(_, row)| row.whose.given_to(person.clone())).collect();
        self.set_whose(rows, whose)
    }

    /// Splits a row of a table into one for each hand-in.
    pub fn set_apart(&mut self, ids: &[RowId]) -> Undo {
        let rows = self.hand_ins_with(ids);
        let whose = Whose::apart(&(self.surroundings.random_id)(), &rows_in(&rows));
        self.set_whose(rows, whose)
    }

    fn hand_ins_with(&self, ids: &[RowId]) -> Vec<(RowId, Arc<Received>)> {
        ids.iter().filter_map(|id| Some((id.clone(), self.live(id)?.get()?))).collect()
    }

    fn set_whose(&mut self, rows: Vec<(RowId, Arc<Received>)>, whose: Vec<Whose>) -> Undo {
        rows.iter().zip(&whose).for_each(|((id, _), whose)| self.edit_hand_in(id, |row| row.whose = whose.clone()));
        Undo::by(move |work| {
            for ((id, old), given) in rows.iter().zip(whose) {
                // A later correction stands.
                if work.live(id).and_then(Row::get::<Received>).is_some_and(|now| now.whose == given) {
                    work.edit_hand_in(id, |row| row.whose = old.whose.clone());
                }
            }
        })
    }

    fn edit_hand_in(&mut self, id: &RowId, change: impl FnOnce(&mut Received)) {
        let Some(old) = self.live(id) else { return };
        let Some(mut hand_in) = old.get().map(Arc::<Received>::unwrap_or_clone) else { return };
        change(&mut hand_in);
        let mut new = Row::holding(&old.name, hand_in).in_place_of(old);
        // From now on it can have versions, which share this subject.
        new.subject.get_or_insert_with(|| id.0.clone());
        if new.content != old.content {
            self.take_up(new);
        }
    }

    /// With the last of them goes what was said of who is who, since that holds names.
    pub fn remove_hand_ins(&mut self, mut ids: Vec<RowId>) -> Undo {
        let subjects = BTreeSet::from_iter(ids.iter().filter_map(|id| self.live(id)?.subject.as_ref()));
        let versions =
            self.rows_of(Kind::HandIn).filter(|row| row.subject.as_ref().is_some_and(|one| subjects.contains(one)));
        ids.extend(Vec::from_iter(versions.map(|row| row.id.clone())));
        let before = BTreeSet::from_iter(self.rows_of(Kind::HandIn).map(|row| row.id.clone()));
        let removed = BTreeSet::from_iter(ids.clone());
        let undo = Undo::by(move |work| work.drop_what_came_again(&removed, &before)).and(self.delete(ids));
        if self.hand_in_count() == 0 { undo.and(self.forget_who_is_who()) } else { undo }
    }

    /// After an Undo: records that were added again meanwhile count once.
    fn drop_what_came_again(&mut self, restored: &BTreeSet<RowId>, before: &BTreeSet<RowId>) {
        let (mut since, mut back) = (self.hand_ins(), self.hand_ins());
        since.retain(|(id, _)| !before.contains(id));
        back.retain(|(id, _)| restored.contains(id));
        let is_copy = |row: &Received, at: Option<usize>| {
            at.and_then(|at| since.get(at)).is_some_and(|(_, again)| again.answers == row.answers)
        };
        let copies = back.iter().zip(copies_of(&rows_in(&since), &rows_in(&back)));
        drop(
            self.delete(Vec::from_iter(
                copies.filter(|((_, row), at)| is_copy(row, *at)).map(|((id, _), _)| id.clone()),
            )),
        );
    }

    pub fn clear_results(&mut self) -> Undo {
        self.remove_hand_ins(self.hand_ins().into_iter().map(|(id, _)| id).collect())
    }

    pub fn same_people(&self) -> SamePeople {
        let mut said = self.list::<SamePerson>();
        said.sort_by_key(|(row, _)| self.rank(row));
        let mut all = SamePeople::new();
        for (_, one) in said {
            all.entry(one.after.clone()).or_default().entry(one.before.clone()).or_insert(one.is_same);
        }
        all
    }

    pub fn say_who_is_who(&mut self, before: &Standing, after: &Standing, is_same: bool) {
        let said = SamePerson { before: before.id.clone(), after: after.id.clone(), is_same };
        self.put(None, &said.subject(), &format!("{} and {}", before.name, after.name), said);
    }

    pub fn forget_who_is_who(&mut self) -> Undo {
        self.delete_all(Kind::SamePerson)
    }
}
