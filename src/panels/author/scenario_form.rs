//! The form that saves the lab's state as a scenario.

use broker_engine::{
    Scenario, State, counted, json,
    scenario_draft::{ScenarioDraft, WORDS, check, first_file, label_of},
};
use leptos::{context::Provider, prelude::*};

use super::{
    scenario_editor::{Editor, TextAt},
    world_form::WorldForm,
};
use crate::{
    browser::{
        self, files,
        focus::{self, Align},
    },
    panels::draft_status::DraftStatus,
    state::{Draft, LastingFold, LiveRequest, Navigation, OwnScenarios},
    ui::{Button, Fold, Form, Look, MistakeList, Text, TextKind, Tone},
};

#[component]
pub fn ScenarioForm() -> impl IntoView {
    let (state, navigation) = (expect_context::<LiveRequest>().state.get_untracked(), expect_context::<Navigation>());
    let scenario = state.scenario();
    let began_from = if scenario.is_custom() { json::digest(&scenario.to_json()) } else { scenario.id().into() };
    let draft = Draft::named(&began_from, ScenarioDraft::default);
    let (own, edited) = (OwnScenarios::draft(), StoredValue::new(scenario.is_custom().then(|| scenario.clone())));
    let first = StoredValue::new(first_file(&state));
    let shown = Memo::new(move |_| draft.read().over(&first.read_value()));
    let checked = Memo::new(move |_| check(&shown.read(), &first.read_value()));
    let mistakes = Memo::new(move |_| checked.get().err().unwrap_or_default());
    let editor = Editor { draft, first, shown, mistakes };

    let with_scenario = move |act: &dyn Fn(Scenario)| match checked.get() {
        Ok(scenario) => act(scenario),
        Err(_) => focus::lead_to(".mistakes", Align::Nearest),
    };
    let download = move || {
        with_scenario(&|scenario| files::download_json(&format!("{}.json", scenario.id()), &scenario.to_json()))
    };
    let use_it = move |replaced: Option<Scenario>| {
        with_scenario(&|scenario| {
            browser::close_dialog();
            if let Some(old) = replaced.as_ref().filter(|old| **old != scenario) {
                own.destroy(format!("Updated “{}”.", old.story().title), |own| own.update(old, &scenario));
            }
            navigation.open(State::new(scenario).into());
            draft.finish();
            let news = "Your scenario is open. “Copy link” and “Embed” now carry it, and so do its records.";
            navigation.notice.say(Tone::Good, news);
        });
    };
    let has_mistakes = Signal::derive(move || !mistakes.read().is_empty());
    let world_needs_attention =
        move || ["world", "fields", "signed"].iter().any(|part| editor.has_mistake_within(part));
    let word = |&(place, label): &(&'static str, &'static str)| {
        let kind = if place == "title" { TextKind::Line } else { TextKind::Paragraphs };
        view! { <TextAt place label kind /> }
    };
    view! {
        <Provider value=editor>
            <Form mistakes>
                <KeptDraft />
                <p class="soft">"Whatever you do not type here is as it stands in the lab now, gates included."</p>
                {WORDS.iter().map(word).collect_view()}
                <Fold
                    summary="Edit the world: assets, contracts, identities, window"
                    is_open=LastingFold::WorldForm.is_open()
                    needs_attention=world_needs_attention
                >
                    <WorldForm />
                </Fold>
                <MistakeList mistakes label_of=move |place: String| label_of(&shown.read(), &place) />
                <div class="dialog-foot">
                    <DraftStatus draft advice="Download the file before you leave." />
                    <div class="bar">
                        <Button look=Look::Main on_press=move || use_it(edited.get_value()) is_disabled=has_mistakes>"Use it in the lab"</Button>
                        <Show when=move || edited.read_value().is_some()>
                            <Button on_press=move || use_it(None) is_disabled=has_mistakes>"Use it as a copy"</Button>
                        </Show>
                        <Button on_press=download is_disabled=has_mistakes>"Download the file"</Button>
                        <Show when=move || has_mistakes.get()>
                            <Button look=Look::Quiet on_press=|| focus::lead_to(".mistakes", Align::Nearest)>
                                <Text text=move || format!("See {}", counted(mistakes.read().len(), "mistake")) />
                            </Button>
                        </Show>
                    </div>
                </div>
            </Form>
        </Provider>
    }
}

/// Announces a draft from an earlier opening, whose edits to the world would otherwise be out of sight.
#[component]
fn KeptDraft() -> impl IntoView {
    let Editor { draft, first, .. } = expect_context();
    let has_content = move || *draft.read() != ScenarioDraft::default();
    let was_kept = untrack(has_content);
    let words = move || {
        let draft = draft.read();
        let world = if draft.world.is_some() { ", with your edits to its world" } else { "" };
        let request = match draft.overrides_the_lab(&first.read_value()) {
            true => " It starts with the request that you typed under “Edit the world”, not the one in the lab.",
            false => "",
        };
        format!("This is the draft that you began earlier{world}.{request}")
    };
    let discard = move || draft.destroy("The draft is discarded.", |draft| *draft = ScenarioDraft::default());
    view! {
        <Show when=move || was_kept && has_content()>
            <div class="callout wary undo"><Text text=words /> <Button on_press=discard>"Discard the draft"</Button></div>
        </Show>
    }
}
