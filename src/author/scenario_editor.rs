//! What the parts of the scenario form share.

use std::sync::Arc;

use broker_engine::{InputError, Scenario};
use broker_store::{Kind, Undo, Work};
use broker_teaching::scenario_draft::{ScenarioDraft, text_at};
use leptos::prelude::*;
use serde_json::Value;

use crate::{
    saved::{SavedWork, UndoPlace},
    ui::{TextField, TextKind},
};

/// The draft, over the lab's state at the time that the form was opened.
#[derive(Clone, Copy)]
pub struct Editor {
    pub saved: SavedWork,
    pub start: StoredValue<Scenario>,
    pub draft: Memo<Arc<ScenarioDraft>>,
    pub first: StoredValue<Value>,
    /// The file as the form shows it.
    pub shown: Memo<Value>,
    pub mistakes: Memo<Vec<InputError>>,
}

impl Editor {
    pub fn text(self, place: &str) -> String {
        text_at(&self.shown.read(), place)
    }

    pub fn set(self, place: &str, value: Value) {
        self.edit(|draft| draft.set(&self.first.read_value(), place, value));
    }

    pub fn edit(self, change: impl FnOnce(&mut ScenarioDraft)) {
        self.saved.act(|work| work.edit_scenario_draft(&self.start.read_value(), change));
    }

    pub fn undo_place(self) -> UndoPlace {
        UndoPlace { kind: Kind::ScenarioDraft, subject: self.start.read_value().id().into() }
    }

    /// `what` says what happened, as a sentence.
    pub fn remove(self, what: String, action: impl FnOnce(&mut Work, &Scenario) -> Undo) {
        self.saved.remove(self.undo_place(), what, |work| action(work, &self.start.read_value()));
    }

    pub fn has_mistake_within(self, place: &str) -> bool {
        self.mistakes.read().iter().any(|mistake| mistake.place().starts_with(place))
    }
}

#[component]
pub fn TextAt(
    #[prop(into)] place: String,
    #[prop(into)] label: String,
    #[prop(optional)] kind: TextKind,
) -> impl IntoView {
    let (editor, place) = (expect_context::<Editor>(), StoredValue::new(place));
    view! {
        <TextField
            name=place.get_value()
            label
            kind
            value=move || editor.text(&place.read_value())
            on_input=move |text: String| editor.set(&place.read_value(), text.into())
        />
    }
}
