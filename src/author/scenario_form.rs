//! The form that saves the lab's state as a scenario.

use broker_engine::{Scenario, State, counted, visible};
use broker_store::{Kind, RowId, Work};
use broker_teaching::scenario_draft::{ScenarioDraft, WORDS, check, first_file, label_of};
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
    explore::folds::LastingFold,
    navigation::{Address, Navigation},
    request::LiveRequest,
    saved::{SaveStatus, SavedWork},
    ui::{Button, Callout, Fold, Form, Look, MistakeList, Snapshot, Text, TextKind, Tone},
};

/// Starts from the lab's state, and follows that scenario if another tab saves it.
#[component]
pub fn ScenarioForm() -> impl IntoView {
    let (in_lab, saved) = (expect_context::<LiveRequest>().state.get_untracked(), expect_context::<SavedWork>());
    let opened_with = in_lab.clone();
    let editing = Memo::new(move |earlier: Option<&(State, Option<RowId>)>| {
        let (state, draft) = earlier.cloned().unwrap_or((in_lab.clone(), None));
        saved.read(|work| {
            let newest = || work.own_scenario(state.scenario()).map(|(_, own)| own.scenario.clone());
            let newest = draft.and_then(|draft| work.scenario_saved_from(&draft)).or_else(newest);
            let state = newest.filter(|newest| newest != state.scenario()).map_or(state, State::new);
            let draft = work.scenario_draft(state.scenario()).map(|(id, _)| id);
            (state, draft)
        })
    });
    let form = move |state: State| {
        let words = format!(
            "“{}” has been saved since you opened it, here or in another tab. The form goes on from what was saved.",
            visible(state.scenario().story().title)
        );
        view! {
            {(state != opened_with).then(|| view! { <div role="status"><Callout tone=Tone::Wary>{words}</Callout></div> })}
            <FormOver state />
        }
    };
    view! { <Snapshot of=move || editing.read().0.clone() children=form /> }
}

#[component]
fn FormOver(state: State) -> impl IntoView {
    let (request, navigation, saved) =
        (expect_context::<LiveRequest>(), expect_context::<Navigation>(), expect_context::<SavedWork>());
    let (start, is_own) = (StoredValue::new(state.scenario().clone()), state.scenario().is_custom());
    let draft = Memo::new(move |_| {
        saved.read(|work| work.scenario_draft(&start.read_value())).map(|(_, draft)| draft).unwrap_or_default()
    });
    let first = StoredValue::new(first_file(&state));
    let shown = Memo::new(move |_| draft.read().over(&first.read_value()));
    let checked = Memo::new(move |_| check(&shown.read(), &first.read_value()));
    let mistakes = Memo::new(move |_| checked.get().err().unwrap_or_default());
    let editor = Editor { saved, start, draft, first, shown, mistakes };

    let with_scenario = move |act: &dyn Fn(Scenario)| match checked.get() {
        Ok(scenario) => act(scenario),
        Err(_) => focus::lead_to(".mistakes", Align::Nearest),
    };
    let download = move || {
        with_scenario(&|scenario| files::download_json(&format!("{}.json", scenario.id()), &scenario.to_json()))
    };
    let use_it = move |is_a_copy: bool| {
        with_scenario(&|scenario| {
            browser::close_dialog();
            let start = start.get_value();
            match saved.read(|work| work.own_scenario(&start)).filter(|(_, own)| !is_a_copy && own.scenario != scenario)
            {
                Some((id, old)) => {
                    let what = format!("Updated “{}”.", old.scenario.story().title);
                    saved.remove(Kind::Scenario, what, |work| work.update_scenario(&id, &scenario));
                }
                None => saved.act(|work| work.save_new_scenario(&start, &scenario)),
            }
            let mut address = Address::from(State::new(scenario));
            address.faults = request.faults.get();
            address.route.view = navigation.view.get();
            navigation.open(address);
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
                <Show when=move || !request.faults.read().is_empty()>
                    <p class="soft" data-part="faults-note">"A scenario's file holds no faults. The ones that you ticked stay in the lab, and in its link."</p>
                </Show>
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
                    <SaveStatus place=editor.undo_place() />
                    <div class="bar">
                        <Button look=Look::Main on_press=move || use_it(false) is_disabled=has_mistakes>"Use it in the lab"</Button>
                        <Show when=move || is_own>
                            <Button on_press=move || use_it(true) is_disabled=has_mistakes>"Use it as a copy"</Button>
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
    let editor @ Editor { draft, first, .. } = expect_context();
    let has_content = move || **draft.read() != ScenarioDraft::default();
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
    let discard = move || {
        editor.remove(format!("The draft of “{}” is discarded.", editor.text("title")), Work::discard_scenario_draft)
    };
    view! {
        <Show when=move || was_kept && has_content()>
            <div class="callout wary undo"><Text text=words /> <Button on_press=discard>"Discard the draft"</Button></div>
        </Show>
    }
}
