//! What a worker does with its permit: the proper use, and then any other.

use broker_engine::{Event, EventKind, Holding, Record};

use crate::{message::Message, objects::Objects};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PermitUse {
    pub words: &'static str,
    pub message: Message,
    /// What this use alone did to them.
    pub objects: Objects,
}

impl PermitUse {
    /// The first use and, if there are more, the last.
    pub fn all_of(record: &Record) -> Vec<Self> {
        let Some(run) = record.run() else { return Vec::new() };
        let begins_a_use = |event: &Event| {
            matches!(event.kind, EventKind::RequestSent | EventKind::SendFailed | EventKind::WorkerStrays)
        };
        let uses: Vec<_> = record.events().chunk_by(|_, next| !begins_a_use(next)).skip(1).collect();
        let one = |events: &&[Event], is_first: bool| {
            let has = |kind| events.iter().any(|event| event.kind == kind);
            let is_shown_elsewhere =
                events.iter().any(|event| event.detail("refusal").is_some_and(|why| why == "wrong_audience"));
            let is_elsewhere = has(EventKind::WorkerStrays) || is_shown_elsewhere;
            let reached = [
                EventKind::TargetChanged,
                EventKind::TargetRead,
                EventKind::TargetDeleted,
                EventKind::NeighbourTouched,
            ];
            let mut objects = Objects::before_rollback(run, is_elsewhere);
            if !reached.into_iter().any(has) {
                let untouched =
                    Holding { name: objects.name, objects: objects.dots.len() as u32, ..Holding::default() };
                objects = Objects { caption: "No effect".into(), ..Objects::of(&untouched, 0, false) };
            }
            let words = match (is_first, has(EventKind::WorkerStrays)) {
                (true, _) if uses.len() > 1 => "first, as issued",
                (true, _) => "shows the permit",
                (false, true) => "then for another job",
                (false, false) => "then again",
            };
            Self { words, message: Message::after(events.iter().map(|event| event.kind)), objects }
        };
        let last = uses.last().filter(|_| uses.len() > 1);
        uses.first().map(|first| one(first, true)).into_iter().chain(last.map(|last| one(last, false))).collect()
    }
}
