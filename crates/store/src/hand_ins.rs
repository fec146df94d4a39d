//! What a class has handed in: a row for each hand-in.

use std::{collections::HashMap, sync::Arc};

use broker_engine::{InputError, json::Format};
use broker_teaching::{HandIns, Received, SamePeople, Standing};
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
    const FORMAT: Format = Format { name: "execution-broker-lab/hand-in", version: 1 };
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

impl Work {
    /// In the order that they came.
    pub fn hand_ins(&self) -> Vec<(RowId, Arc<Received>)> {
        self.list().into_iter().map(|(row, hand_in)| (row.id.clone(), hand_in)).collect()
    }

    pub fn hand_in_count(&self) -> usize {
        self.rows_of(Kind::HandIn).count()
    }

    pub fn check_room_for_hand_ins(&self, incoming: usize) -> Result<(), InputError> {
        HandIns::default().check_room(self.hand_in_count() + incoming)
    }

    pub fn add_hand_ins(&mut self, hand_ins: Vec<Received>, records: Vec<Received>) -> Result<(), InputError> {
        self.check_room_for_hand_ins(hand_ins.len() + records.len())?;
        let records = self.without_repeats(records);
        for hand_in in hand_ins.into_iter().chain(records) {
            self.add(Kind::HandIn, Row::holding(&hand_in.source.clone(), hand_in));
        }
        Ok(())
    }

    /// A record that is here already gets no second row, unless it now answers another sitting.
    fn without_repeats(&mut self, mut records: Vec<Received>) -> Vec<Received> {
        let mut by_source = HashMap::<_, Vec<_>>::new();
        for (id, old) in self.hand_ins() {
            by_source.entry(old.source.clone()).or_default().push((id, old));
        }
        records.retain(|new| {
            let is_same = |(_, old): &&(RowId, Arc<Received>)| {
                old.repeats(new) && (old.answers.is_none() || new.answers.is_none() || old.answers == new.answers)
            };
            let Some((id, _)) = by_source.get(&new.source).and_then(|rows| rows.iter().find(is_same)) else {
                return true;
            };
            self.edit_hand_in(id, |old| old.answers = old.answers.take().or(new.answers.clone()));
            false
        });
        records
    }

    /// Adds the codes that were pasted, and empties their box.
    pub fn add_pasted_codes(&mut self) -> Result<(), InputError> {
        let pasted = self.get::<PastedCodes>("");
        broker_engine::check_size(pasted.codes.as_bytes(), broker_engine::MAX_FILE_BYTES)?;
        let number = |row: &Row| row.name.strip_prefix("code ")?.parse().ok();
        let earlier = self.rows_of(Kind::HandIn).filter_map(number).max().unwrap_or(0);
        self.add_hand_ins(Received::from_pasted(&pasted.codes, earlier), Vec::new())?;
        self.choose("", PastedCodes::default());
        Ok(())
    }

    /// Makes these records answers to the sitting with this handle.
    pub fn score_records_on(&mut self, ids: &[RowId], handle: &str) {
        ids.iter().for_each(|id| self.edit_hand_in(id, |record| record.answers = Some(handle.into())));
    }

    fn edit_hand_in(&mut self, id: &RowId, change: impl FnOnce(&mut Received)) {
        let Some(mut hand_in) = self.live(id).and_then(Row::get).map(Arc::<Received>::unwrap_or_clone) else { return };
        change(&mut hand_in);
        self.update(id, &hand_in.source.clone(), hand_in);
    }

    /// With the last of them goes what was said of who is who, since that holds names.
    pub fn remove_hand_ins(&mut self, ids: Vec<RowId>) -> Undo {
        let undo = self.delete(ids);
        if self.hand_in_count() == 0 { undo.and(self.forget_who_is_who()) } else { undo }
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
