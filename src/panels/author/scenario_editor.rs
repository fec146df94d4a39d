//! What the parts of the scenario form share.

use broker_engine::{
    InputError,
    scenario_draft::{ScenarioDraft, text_at},
};
use leptos::prelude::*;
use serde_json::Value;

use crate::{
    state::{Draft, SavedAsItIs, SavedKind},
    ui::{TextField, TextKind},
};

impl SavedAsItIs for ScenarioDraft {
    const KIND: SavedKind = SavedKind::ScenarioDraft;
}

/// The draft, over the lab's state at the time that the form was opened.
#[derive(Clone, Copy)]
pub struct Editor {
    pub draft: Draft<ScenarioDraft>,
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
        self.draft.edit(|draft| draft.set(&self.first.read_value(), place, value));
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
