//! The workshop, through its public items.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod built_in;
mod clients;
mod draft;
mod file;
mod formats;
mod import;
mod incomplete;
mod kinds;
mod ladder;
mod large;
mod lists;
mod logs;
mod matching;
mod mutated;
mod narrower;
mod probe;
mod promise;
mod readers;
mod redraft;
mod report;
mod rules;
mod shapes;
mod share;
mod spellings;
mod stopping;
mod two_readings;
mod versions;
mod waivers;
mod wording;

use broker_workshop::Workshop;
use serde_json::Value;

/// A workshop file with these keys.
fn try_open(body: Value) -> Result<Workshop, String> {
    Workshop::read(Workshop::FORMAT.wrap(&body).to_string().as_bytes()).map_err(|error| error.to_string())
}

fn open(body: Value) -> Workshop {
    try_open(body).unwrap()
}

/// From `v1/`, unless the name says otherwise.
fn frozen(name: &str) -> Vec<u8> {
    let folder = if name.contains('/') { "" } else { "v1/" };
    std::fs::read(format!("{}/../../tests/frozen/{folder}{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
