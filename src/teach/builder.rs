//! Building an exercise.

use broker_teaching::Exercise;

use super::{
    Desk,
    adding::{AddChallenge, AddCurrentState, AddWorkshop},
    desk::SetAside,
    task_editor::TaskEditor,
};
use crate::{
    practice::Keys,
    shell::DraftStatus,
    ui::{Button, Form, Look, Rows, Snapshot, TextField, TextKind, prelude::*},
};

#[component]
pub fn Builder() -> impl IntoView {
    let (draft, keys) = (Desk::open().draft, Keys::open());
    // A draft that has not been begun has no mistakes to mark yet.
    let mistakes = Memo::new(move |_| {
        let draft = draft.read();
        if *draft != Exercise::default() && keys.are_ready(&draft) { keys.mistakes(&draft) } else { Vec::new() }
    });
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
            <h3>"Tasks"</h3>
            <Rows count=move || draft.read().tasks.len() let:index><TaskEditor index mistakes /></Rows>
        </Form>
        <DraftStatus draft advice="Download the exercise before you leave." />
        <AddChallenge />
        <AddCurrentState />
        <AddWorkshop />
        <OtherDrafts />
    }
}

#[component]
fn OtherDrafts() -> impl IntoView {
    let desk = Desk::open();
    let line = move |exercise: Exercise| {
        let (title, exercise) = (format!("“{}”", exercise.title), StoredValue::new(exercise));
        let (bring_back, deleted) = (format!("Bring back {title}"), format!("Deleted {title}."));
        let delete = move || {
            desk.set_aside
                .destroy(deleted.clone(), |SetAside(drafts)| drafts.retain(|draft| *draft != *exercise.read_value()));
        };
        view! {
            <div class="bar">
                <Button on_press=move || desk.replace_draft(exercise.get_value())>{bring_back}</Button>
                <Button look=Look::Quiet on_press=delete>"Delete"</Button>
            </div>
        }
    };
    view! {
        <h3>"Other drafts"</h3>
        <Button on_press=move || desk.replace_draft(Exercise::default()) is_disabled=move || *desk.draft.read() == Exercise::default()>
            "Set this aside, and start another"
        </Button>
        <Snapshot of=move || desk.set_aside.get().0 let:drafts>{drafts.into_iter().map(line).collect_view()}</Snapshot>
        <Show when=move || !desk.set_aside.read().0.is_empty() || desk.set_aside.slot().last_destroyed().is_some()>
            <DraftStatus draft=desk.set_aside advice="Bring each back, and download it." />
        </Show>
    }
}
