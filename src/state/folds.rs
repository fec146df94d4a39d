use leptos::prelude::*;

use super::{show::Panel, stores::StorePerKey};

/// A fold that stays as it was left, for as long as the page is open.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LastingFold {
    ReasonDetails,
    FieldHelp,
    MoreSafeguards,
    MoreProposal,
    Closer(Panel),
    WorldForm,
    FigureParts,
}

impl LastingFold {
    pub fn is_open(self) -> RwSignal<bool> {
        StorePerKey::get_or_create(self, RwSignal::default)
    }
}
