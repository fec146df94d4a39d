//! Adds a contract from the short form that articles use.

use broker_engine::{FilledContract, InputError, json};
use broker_teaching::{
    scenario_draft::{ScenarioDraft, text_at},
    world_parts::CONTRACTS,
};
use leptos::prelude::*;

use super::scenario_editor::Editor;
use crate::ui::{Button, Callout, Fold, Form, Snapshot, TextField, TextKind, Tone};

const NAME: &str = "pasted_contract";

#[component]
pub fn PastedContract() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let (mistakes, added) = (RwSignal::new(Vec::new()), RwSignal::new(None::<FilledContract>));
    let pasted = Signal::derive(move || editor.draft.read().pasted_contract.clone());
    let paste = move |text: String| {
        editor.edit(|draft| draft.pasted_contract = text);
        mistakes.set(Vec::new());
    };
    let add = move || match json::read(pasted.read().as_bytes()).and_then(|short| FilledContract::from_short(&short)) {
        Ok(filled) => {
            put_in_world(editor, &filled);
            added.set(Some(filled));
        }
        Err(error) => mistakes.set(vec![InputError::new(error.to_string()).at(NAME)]),
    };
    let report = |FilledContract { contract, assumed }| {
        view! {
            <Callout tone=Tone::Good>
                <p>{format!("“{}” is now among the contracts. What you left out took the safest value:", contract.operation)}</p>
                <ul>{assumed.into_iter().map(|line| view! { <li>{line}</li> }).collect_view()}</ul>
            </Callout>
        }
    };
    view! {
        <Fold summary="Paste a contract from an article" needs_attention=move || !pasted.read().is_empty()>
            <Form mistakes>
                <TextField
                    name=NAME
                    label=r#"A contract as JSON, such as {"operation": "hr.read", "effect": "read", "approval": "none"}"#
                    kind=TextKind::Paragraphs
                    value=pasted
                    on_input=paste
                />
            </Form>
            <Button on_press=add>"Add this contract"</Button>
            <div aria-live="polite"><Snapshot of=move || added.get() let:added>{added.map(report)}</Snapshot></div>
        </Fold>
    }
}

/// It takes the place of a contract with the same name.
fn put_in_world(editor: Editor, FilledContract { contract, .. }: &FilledContract) {
    let put = |draft: &mut ScenarioDraft| {
        let Some(entries) = draft.entries_mut(&editor.first.read_value(), &CONTRACTS) else { return };
        match entries.iter_mut().find(|entry| text_at(entry, CONTRACTS.name_key()).trim() == contract.operation) {
            Some(entry) => *entry = json::value(contract),
            None => entries.push(json::value(contract)),
        }
        draft.pasted_contract.clear();
    };
    editor.remove(format!("Pasted “{}”.", contract.operation), |work, start| {
        work.overwrite_in_scenario_draft(start, put)
    });
}
