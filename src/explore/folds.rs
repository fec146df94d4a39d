use std::collections::BTreeMap;

use leptos::prelude::*;

use crate::navigation::Panel;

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

/// Which of them are open.
#[derive(Clone, Copy, Default)]
pub struct OpenFolds(StoredValue<BTreeMap<LastingFold, ArcRwSignal<bool>>>);

impl LastingFold {
    pub fn is_open(self) -> RwSignal<bool> {
        let OpenFolds(folds) = expect_context();
        folds.write_value().entry(self).or_default().clone().into()
    }
}
