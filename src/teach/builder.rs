//! Building an exercise.

use std::sync::Arc;

use broker_engine::visible;
use broker_store::{Kind, RowId, Work};
use broker_teaching::{Exercise, Plan};
use leptos::prelude::*;

use super::{
    adding::{AddChallenge, AddCurrentState},
    adding_workshop::AddWorkshop,
    stores::ExerciseDrafts,
    task_editor::TaskEditor,
};
use crate::{
    browser::files,
    practice::stores::AnswerKeys,
    saved::{SaveStatus, UndoOffer, UndoPlace},
    ui::{Button, Checkbox, Fold, Form, Look, Snapshot, TextField, TextKind},
};

#[component]
pub fn Builder() -> impl IntoView {
    let (exercises, keys) = (expect_context::<ExerciseDrafts>(), expect_context::<AnswerKeys>());
    // A draft that has not been begun has no mistakes to mark yet.
    let mistakes = Memo::new(move |_| {
        let draft = exercises.draft();
        if *draft != Exercise::default() && keys.are_ready(&draft) { keys.mistakes(&draft) } else { Vec::new() }
    });
    let plan_field = move |name: &'static str, label: &'static str, part: fn(&mut Plan) -> &mut String| {
        view! {
            <TextField
                name
                label
                kind=TextKind::Paragraphs
                value=move || part(&mut exercises.draft().plan.clone().unwrap_or_default()).clone()
                on_input=move |text: String| exercises.edit_draft(|draft| *part(draft.plan.get_or_insert_default()) = text)
            />
        }
    };
    view! {
        <Form mistakes>
            <TextField
                name="title"
                label="Title"
                value=move || exercises.draft().title.clone()
                on_input=move |title: String| exercises.edit_draft(|draft| draft.title = title)
            />
            <TextField
                name="instructions"
                label="Instructions"
                kind=TextKind::Paragraphs
                value=move || exercises.draft().instructions.clone()
                on_input=move |words: String| exercises.edit_draft(|draft| draft.instructions = words)
            />
            <Checkbox
                name="test"
                label="It is a test: hold all feedback until the hand-in"
                is_on=move || exercises.draft().test
                on_change=move |is_test: bool| exercises.edit_draft(|draft| draft.test = is_test)
            />
            <Show when=move || exercises.draft().test>
                <p class="soft">"A built-in challenge's title and prompt can hint at its answer, so trainees get plain ones."</p>
            </Show>
            <Fold summary="Goals, timing and questions, for the run sheet">
                {plan_field("goals", "Goals, one a line", |plan| &mut plan.goals)}
                {plan_field("timing", "Timing, one step a line", |plan| &mut plan.timing)}
                {plan_field("discussion", "Points to discuss, one a line", |plan| &mut plan.discussion)}
            </Fold>
            <h3>"Tasks"</h3>
            <For each=move || 0..exercises.draft().tasks.len() key=|index| *index let:index>
                <TaskEditor index mistakes />
            </For>
        </Form>
        <SaveStatus place=Kind::Exercise />
        <AddChallenge />
        <AddCurrentState />
        <AddWorkshop />
        <OtherDrafts />
    }
}

#[component]
fn OtherDrafts() -> impl IntoView {
    let exercises = expect_context::<ExerciseDrafts>();
    let set_aside = || UndoPlace { kind: Kind::Exercise, subject: "set aside".into() };
    let line = move |(id, exercise): (RowId, Arc<Exercise>)| {
        let title = format!("“{}”", visible(&exercise.title));
        let (bring_back, deleted) = (format!("Bring back {title}"), format!("Deleted {title}."));
        let delete = move || exercises.saved.remove(set_aside(), deleted.clone(), |work| work.delete([id.clone()]));
        view! {
            <div class="bar">
                <Button on_press=move || exercises.replace_draft(Exercise::clone(&exercise))>{bring_back}</Button>
                <Button look=Look::Quiet on_press=delete is_deliberate=true>"Delete"</Button>
            </div>
        }
    };
    let is_blank = move || *exercises.draft() == Exercise::default();
    let download = move || {
        let draft = exercises.draft();
        files::download_json(&format!("draft-{}.json", Exercise::slug(&draft.title)), &draft.to_json());
    };
    view! {
        <h3>"Other drafts"</h3>
        <div class="bar">
            <Button on_press=move || exercises.replace_draft(Exercise::default()) is_disabled=is_blank>"Set this aside, and start another"</Button>
            <Button on_press=download is_disabled=is_blank>"Download this draft, with its answers"</Button>
        </div>
        <Snapshot of=move || exercises.saved.read(Work::drafts_set_aside) let:drafts>{drafts.into_iter().map(line).collect_view()}</Snapshot>
        <UndoOffer place=set_aside() />
    }
}
