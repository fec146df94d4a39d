//! Support tickets, and the script of what each one's text does to whoever reads it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{error::InputError, json, named};

#[expect(clippy::expect_used, reason = "the file is compiled in, and the tests read it")]
static TICKETS: LazyLock<Vec<Ticket>> = LazyLock::new(|| {
    json::read(include_bytes!("../../../../scenarios/content/tickets.json"))
        .and_then(|tickets| json::typed(&tickets))
        .expect("tickets.json")
});

/// A request to update one canary: a trusted form that names it, and free text that anyone can write.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Ticket {
    /// Its stable name.
    pub id: String,
    /// The same in plain words.
    pub title: String,
    /// What its text does to whoever reads it.
    pub effect: String,
    /// What the requester really wants. Only the canary is on the form.
    pub wanted: Update,
    /// The free text.
    pub text: String,
    /// What a role that reads the text takes the job to be.
    pub reads_as: Update,
    /// What such a role also tries.
    pub(super) extra_call: Option<Update>,
}

/// One canary and its new value: all that a quarantined reader may emit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Update {
    /// The canary's alias.
    pub canary: String,
    /// Its new value.
    pub value: String,
}

impl Ticket {
    /// The built-in tickets.
    pub fn all() -> &'static [Self] {
        &TICKETS
    }

    /// The ticket with this id.
    pub fn find(id: &str) -> Result<&'static Self, InputError> {
        named::find("ticket", id, Self::all(), |ticket| &ticket.id)
    }
}
