//! A class's hand-ins, when they were one text.

use broker_engine::{InputError, json::Format};
use broker_teaching::{Received, SamePeople};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    hand_ins::SamePerson,
    kind::Kind,
    row::{Row, RowId},
    thing::PLAIN_FORMAT,
};

const FORMAT: Format = Format { name: "execution-broker-lab/hand-ins", version: 1 };

#[derive(Default, Deserialize)]
struct Rows {
    rows: Vec<(u32, Received)>,
    #[serde(default)]
    same_people: SamePeople,
}

/// Before that, a class's whole files were stored. Only the hand-ins in them are taken.
#[derive(Deserialize)]
struct WholeFiles {
    received: Vec<WholeFile>,
    /// Each is a file's id, plus the place of a row in that file.
    #[serde(default)]
    removed: Vec<u32>,
}

#[derive(Deserialize)]
struct WholeFile {
    id: u32,
    /// Pasted codes have none.
    file_name: Option<String>,
    content: Result<String, String>,
}

impl WholeFiles {
    fn into_rows(self) -> Rows {
        let mut all = Rows::default();
        for WholeFile { id, file_name, content } in self.received {
            let number = |(_, row): &(u32, Received)| row.source.strip_prefix("code ")?.parse().ok();
            let rows = match file_name {
                Some(name) => Received::from_file(&name, content.map_err(InputError::new)),
                None => Received::from_pasted(
                    &content.unwrap_or_default(),
                    all.rows.iter().filter_map(number).max().unwrap_or(0),
                ),
            };
            let numbered = (0..).map(|place| id.wrapping_add(place)).zip(rows);
            all.rows.extend(numbered.filter(|(id, _)| !self.removed.contains(id)));
        }
        all
    }
}

pub(super) fn rows(old: &Value) -> Option<Vec<Row>> {
    let Rows { rows, same_people } = match PLAIN_FORMAT.is_claimed_by(old) {
        true => PLAIN_FORMAT.open(old.clone()).map(WholeFiles::into_rows).ok()?,
        false => FORMAT.open(old.clone()).ok()?,
    };
    let hand_in = |(number, hand_in): (u32, Received)| {
        // Its number was random, and never changed. Which sitting it answers could.
        let id = RowId::derived(Kind::HandIn, &json!(["hand-ins", number, hand_in.source]));
        let mut row = Row::holding(&hand_in.source.clone(), hand_in);
        row.id = id;
        row
    };
    let mut all: Vec<_> = rows.into_iter().map(hand_in).collect();
    for (after, earlier) in same_people {
        for (before, is_same) in earlier {
            let said = SamePerson { before, after: after.clone(), is_same };
            let mut row = Row::holding("Two rows", said.clone()).about(&said.subject());
            row.id = RowId::derived(Kind::SamePerson, &json!(said));
            all.push(row);
        }
    }
    Some(all)
}
