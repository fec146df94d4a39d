//! One task of the exercise that is being built.

use broker_engine::{Field, InputError};
use broker_store::Kind;
use broker_teaching::{Ask, Exercise, OpenTask, Task};
use leptos::prelude::*;

use super::stores::ExerciseDrafts;
use crate::{
    browser::focus::{self, Align},
    practice::stores::AnswerKeys,
    ui::{Button, Checkbox, Fold, Snapshot, Text, TextField, TextKind},
};

/// The page's own name for a place in an exercise. A task's other mistakes lead to its title.
pub fn label_of(place: &str) -> Option<String> {
    let Some((index, key)) = place.strip_prefix("tasks[").and_then(|rest| rest.split_once("].")) else {
        return [("title", "Title"), ("instructions", "Instructions")]
            .iter()
            .find(|(key, _)| *key == place)
            .map(|(_, label)| (*label).into());
    };
    let number = index.parse::<usize>().ok()? + 1;
    Some(if matches!(key, "title" | "prompt" | "written") {
        format!("Task {number}: {key}")
    } else {
        format!("Task {number}")
    })
}

/// A task by its position, so that moving one draws nothing again.
#[derive(Clone, Copy)]
struct TaskAt {
    exercises: ExerciseDrafts,
    index: usize,
}

impl TaskAt {
    fn read<T: Default>(self, part: impl FnOnce(&Task) -> T) -> T {
        self.exercises.draft().tasks.get(self.index).map(part).unwrap_or_default()
    }

    fn edit(self, change: impl FnOnce(&mut Task)) {
        self.exercises.edit_draft(|draft| _ = draft.tasks.get_mut(self.index).map(change));
    }

    /// A slow task gives the default until it is open.
    fn opened<T: Default>(self, part: impl FnOnce(&OpenTask) -> T) -> T {
        let keys = expect_context::<AnswerKeys>();
        let alone = Exercise { tasks: vec![self.read(Task::clone)], ..Exercise::default() };
        let task = alone.tasks.first().filter(|_| keys.are_ready(&alone));
        task.and_then(|task| keys.open_task(task).ok()).as_ref().map(part).unwrap_or_default()
    }

    fn place(self, key: &str) -> String {
        format!("tasks[{}].{key}", self.index)
    }
}

#[component]
pub fn TaskEditor(index: usize, mistakes: Memo<Vec<InputError>>) -> impl IntoView {
    let exercises = expect_context::<ExerciseDrafts>();
    let at = TaskAt { exercises, index };
    let summary =
        move || at.read(|task| format!("{}. {} ({})", index + 1, task.title, task.ask.label().to_ascii_lowercase()));
    let has_mistake = move || mistakes.read().iter().any(|mistake| mistake.place().starts_with(&at.place("")));
    let swap_button = move |label: &'static str, other: Option<usize>| {
        let other = move || other.filter(|other| *other < exercises.draft().tasks.len());
        let swap =
            move || other().into_iter().for_each(|other| exercises.edit_draft(|draft| draft.tasks.swap(index, other)));
        view! { <Button on_press=swap is_disabled=move || other().is_none()>{label}</Button> }
    };
    let remove = move || {
        let removed = format!("Removed “{}”.", at.read(|task| task.title.clone()));
        exercises.saved.remove(Kind::Exercise, removed, |work| work.remove_task(index));
        focus::lead_to(".undo button", Align::Nearest);
    };
    view! {
        <div class="entry listed">
            <Fold summary needs_attention=has_mistake>
                <TextField
                    name=at.place("title")
                    label="Task title"
                    value=move || at.read(|task| task.title.clone())
                    on_input=move |title: String| at.edit(|task| task.title = title)
                />
                <TextField
                    name=at.place("prompt")
                    label="Prompt"
                    kind=TextKind::Paragraphs
                    value=move || at.read(|task| task.prompt.clone())
                    on_input=move |prompt: String| at.edit(|task| task.prompt = prompt)
                />
                <TextField
                    name=at.place("written")
                    label="A question to answer in writing, if any"
                    value=move || at.read(|task| task.written.clone())
                    on_input=move |question: String| at.edit(|task| task.written = question)
                />
                <Locks task=at />
            </Fold>
            <Show when=move || at.read(|task| task.ask == Ask::Record)><GoalEditor task=at /></Show>
            <Show when=move || at.opened(OpenTask::needs_no_change)>
                <p class="caution">"This task needs no change: it is right as it starts."</p>
            </Show>
            <div class="bar">
                {swap_button("Up", index.checked_sub(1))}
                {swap_button("Down", Some(index + 1))}
                <Button on_press=remove is_deliberate=true>"Remove"</Button>
            </div>
        </div>
    }
}

#[component]
fn GoalEditor(task: TaskAt) -> impl IntoView {
    let goal = move || {
        task.opened(|open_task| open_task.record_goal().map(|goal| goal.in_words().join(" ")).unwrap_or_default())
    };
    view! {
        <p class="soft"><Text text=goal /></p>
        <Checkbox
            name=task.place("any_gate")
            label="Any gate may be the one that fails"
            is_on=move || task.read(|task| task.any_gate)
            on_change=move |is_on: bool| task.edit(|task| task.any_gate = is_on)
        />
    }
}

#[component]
fn Locks(task: TaskAt) -> impl IntoView {
    let keys = expect_context::<AnswerKeys>();
    // The first version of a submission names a task by its locks in order, so a lock that comes back takes its old place.
    let first_order = StoredValue::new(untrack(|| task.read(|task| task.locked.clone())));
    let lockable = move || {
        task.read(|task| {
            keys.open_task(&Task { locked: Vec::new(), ..task.clone() })
                .map(|open_task| open_task.open_fields())
                .unwrap_or_default()
        })
    };
    let lock = move |field: Field| {
        let set = move |is_locked: bool| {
            task.edit(|task| {
                task.locked.retain(|locked| *locked != field);
                task.locked.extend(is_locked.then_some(field));
                let first_order = first_order.get_value();
                if first_order.len() == task.locked.len() && first_order.iter().all(|first| task.locked.contains(first))
                {
                    task.locked = first_order;
                }
            });
        };
        view! {
            <Checkbox
                name=task.place(&format!("lock-{field}"))
                label=format!("Lock “{}”", field.label())
                is_on=move || task.read(|task| task.locked.contains(&field))
                on_change=set
            />
        }
    };
    view! { <Snapshot of=lockable let:fields><div class="ticks">{fields.into_iter().map(lock).collect_view()}</div></Snapshot> }
}
