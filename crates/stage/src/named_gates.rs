//! On a narrow stage, the gates that fail or are off stand by name, and all the others are one line.

use broker_engine::plural;

use crate::{
    bar::{Answer, Bar},
    picture::{Picture, Proposal},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedGates {
    /// Those that decide the verdict come first.
    pub named: Vec<Bar>,
    /// Those that there is no room for. A press names them.
    pub more: Vec<Bar>,
    /// What the others say or, where nothing is in the way, what the broker does.
    pub line: String,
}

impl NamedGates {
    /// How many a phone has room for, with the verdict still in sight.
    pub const USUAL_ROOM: usize = 5;

    pub fn of(picture: &Picture, room: usize) -> Self {
        let denies = picture.bars.iter().any(|bar| bar.is_down() && bar.answer() == Answer::Denies);
        let decides = |bar: &Bar| match picture.proposal {
            Proposal::StoppedAt(_) => bar.is_down() && (bar.answer() == Answer::Denies) == denies,
            Proposal::Waiting | Proposal::Through => bar.has_failed(),
        };
        let mut named: Vec<_> = picture.bars.iter().copied().filter(|bar| bar.has_failed() || !bar.is_on).collect();
        named.sort_by_key(|bar| (!decides(bar), !bar.is_down(), !bar.has_failed()));
        let others = picture.bars.len() - named.len();
        let line = match picture.proposal {
            Proposal::StoppedAt(_) if others == 0 => String::new(),
            Proposal::StoppedAt(_) if picture.bars.iter().all(|bar| bar.status.is_some()) => {
                format!("✓ {others} other {} not object.", plural(others, "gate does", "gates do"))
            }
            Proposal::StoppedAt(_) | Proposal::Waiting | Proposal::Through => picture.flag.clone(),
        };
        let shown =
            if named.len() <= room { room } else { named.iter().filter(|bar| decides(bar)).count().clamp(1, room) };
        Self { more: named.split_off(shown.min(named.len())), named, line }
    }
}
