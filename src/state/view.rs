use broker_engine::LinkKey;
use strum::{IntoStaticStr, VariantArray};

use super::named::Named;

/// A tab of the full lab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum View {
    #[default]
    Decide,
    Run,
    Quarantine,
    Workshop,
    Practice,
    Teach,
    Reference,
}

impl Named for View {
    const NOUN: &str = "view";
}

impl View {
    pub fn label(self) -> &'static str {
        match self {
            Self::Decide => "Decide",
            Self::Run => "Run",
            Self::Quarantine => "Quarantine",
            Self::Workshop => "Workshop",
            Self::Practice => "Practice",
            Self::Teach => "Teach",
            Self::Reference => "Reference",
        }
    }

    /// The view that a key belongs to, if it belongs to one.
    pub fn of(key: LinkKey) -> Option<Self> {
        match key {
            LinkKey::Incident => Some(Self::Decide),
            LinkKey::Fault => Some(Self::Run),
            LinkKey::Ticket | LinkKey::Design | LinkKey::ReaderOutput => Some(Self::Quarantine),
            LinkKey::Challenge | LinkKey::Attempt | LinkKey::Exercise | LinkKey::Task => Some(Self::Practice),
            LinkKey::Workshop | LinkKey::Policy | LinkKey::Section | LinkKey::Trace => Some(Self::Workshop),
            LinkKey::Topic => Some(Self::Reference),
            _ => None,
        }
    }
}
