//! Building an exercise.

use broker_engine::visible;
use broker_teaching::{Exercise, Plan};
use leptos::prelude::*;

use super::{
    adding::{AddChallenge, AddCurrentState},
    adding_workshop::AddWorkshop,
    task_editor::TaskEditor,
};
use crate::{
    browser::files,
    panels::draft_status::DraftStatus,
    state::{AnswerKeys, ExerciseDrafts, use_store},
    ui::{Button, Checkbox, Fold, Form, Look, Snapshot, TextField, TextKind},
};

#[component]
pub fn Builder() -> impl IntoView {
    let (draft, keys) = (use_store::<ExerciseDrafts>().draft, use_store::<AnswerKeys>());
    // A draft that has not been begun has no mistakes to mark yet.
    let mistakes = Memo::new(move |_| {
        let draft = draft.read();
        if *draft != Exercise::default() && keys.are_ready(&draft) { keys.mistakes(&draft) } else { Vec::new() }
    });
    let plan_field = move |name: &'static str, label: &'static str, part: fn(&mut Plan) -> &mut String| {
        view! {
            <TextField
                name
                label
                kind=TextKind::Paragraphs
                value=move || part(&mut draft.read().plan.clone().unwrap_or_default()).clone()
                on_input=move |text: String| draft.edit(|draft| *part(draft.plan.get_or_insert_default()) = text)
            />
        }
    };
    view! {
        <Form mistakes>
            <TextField
                name="title"
                label="Title"
                value=move || draft.read().title.clone()
                on_input=move |title: String| draft.edit(|draft| draft.title = title)
            />
            <TextField
                name="instructions"
                label="Instructions"
                kind=TextKind::Paragraphs
                value=move || draft.read().instructions.clone()
                on_input=move |words: String| draft.edit(|draft| draft.instructions = words)
            />
            <Checkbox
                name="test"
                label="It is a test: hold all feedback until the hand-in"
                is_on=move || draft.read().test
                on_change=move |is_test: bool| draft.edit(|draft| draft.test = is_test)
            />
            <Fold summary="Goals, timing and questions, for the run sheet">
                {plan_field("goals", "Goals, one a line", |plan| &mut plan.goals)}
                {plan_field("timing", "Timing, one step a line", |plan| &mut plan.timing)}
                {plan_field("discussion", "Points to discuss, one a line", |plan| &mut plan.discussion)}
            </Fold>
            <h3>"Tasks"</h3>
            <For each=move || 0..draft.read().tasks.len() key=|index| *index let:index>
                <TaskEditor index mistakes />
            </For>
        </Form>
        <DraftStatus draft advice="Download this draft before you leave." />
        <AddChallenge />
        <AddCurrentState />
        <AddWorkshop />
        <OtherDrafts />
    }
}

#[component]
fn OtherDrafts() -> impl IntoView {
    let exercises = use_store::<ExerciseDrafts>();
    let line = move |exercise: Exercise| {
        let (title, exercise) = (format!("“{}”", visible(&exercise.title)), StoredValue::new(exercise));
        let (bring_back, deleted) = (format!("Bring back {title}"), format!("Deleted {title}."));
        let delete = move || {
            exercises.set_aside.destroy(deleted.clone(), |drafts| drafts.remove(&exercise.read_value()));
        };
        view! {
            <div class="bar">
                <Button on_press=move || exercises.replace_draft(exercise.get_value())>{bring_back}</Button>
                <Button look=Look::Quiet on_press=delete is_deliberate=true>"Delete"</Button>
            </div>
        }
    };
    let is_blank = move || *exercises.draft.read() == Exercise::default();
    let download = move || {
        let draft = exercises.draft.get();
        files::download_json(&format!("draft-{}.json", Exercise::slug(&draft.title)), &draft.to_json());
    };
    view! {
        <h3>"Other drafts"</h3>
        <div class="bar">
            <Button on_press=move || exercises.replace_draft(Exercise::default()) is_disabled=is_blank>"Set this aside, and start another"</Button>
            <Button on_press=download is_disabled=is_blank>"Download this draft, with its answers"</Button>
        </div>
        <Snapshot of=move || exercises.set_aside.read().list() let:drafts>{drafts.into_iter().map(line).collect_view()}</Snapshot>
        <Show when=move || !exercises.set_aside.read().list().is_empty() || exercises.set_aside.last_destroyed().is_some()>
            <DraftStatus draft=exercises.set_aside advice="Bring each back, and download it." />
        </Show>
    }
}
