//! Building an exercise. The draft is saved on every change.

use broker_engine::{Field, LinkKey};
use broker_teaching::{Ask, Challenges, Exercise, Task};
use leptos::prelude::*;

use super::Desk;
use crate::{
    browser,
    decide::verdict::badge,
    state::{Page, route::Tab},
    ui::*,
};

pub fn builder(page: Page, desk: Desk) -> Node {
    let Desk { draft, is_kept, .. } = desk;
    let count = move || draft.read().tasks.len();
    let tasks = keyed(move || count().to_string(), move || all((0..count()).map(|index| task_editor(desk, index))));
    let picked = RwSignal::new(Challenges::all().next().map(|challenge| challenge.id.clone()).unwrap_or_default());
    let challenges =
        InputKind::select(Challenges::all().map(|challenge| (challenge.id.as_str(), challenge.task.title.as_str())));
    let add_challenge = button("Add this challenge", "", move || {
        desk.edit(&|draft| draft.tasks.extend(Challenges::find(&picked.read()).map(|challenge| challenge.task.clone())))
    });
    let bring_back = live(move || {
        let offer = |earlier: Exercise| {
            button(&format!("Bring back “{}”", earlier.title), "", move || desk.replace_draft(earlier.clone()))
        };
        all(desk.set_aside.get().into_iter().map(offer))
    });
    let start_again =
        Button::new(text("Set this aside, and start another"), "", move || desk.replace_draft(Exercise::default()))
            .enabled(move || *draft.read() != Exercise::default());
    all([
        when(
            move || !is_kept.get(),
            || {
                para(
                    "notice bad",
                    text("This browser is not keeping the draft. Download the exercise before you leave."),
                )
            },
        ),
        Input::new(
            InputKind::Text,
            "exercise_title",
            "Title",
            move || draft.read().title.clone(),
            move |title| desk.edit(&|draft| draft.title.clone_from(&title)),
        )
        .draw("stacked"),
        Input::new(
            InputKind::Lines,
            "instructions",
            "Instructions",
            move || draft.read().instructions.clone(),
            move |words| desk.edit(&|draft| draft.instructions.clone_from(&words)),
        )
        .draw("stacked"),
        landing("tasks", subheading("Tasks")),
        tasks,
        subheading("Add a built-in challenge"),
        block("bar", [Input::bound(challenges, "challenge", "Challenge", picked).draw("inline"), add_challenge]),
        current_state(page, desk),
        subheading("Other drafts"),
        block("bar", [start_again.draw(), bring_back]),
    ])
}

/// Reads its task by position, so that moving a task draws nothing again.
fn task_editor(desk: Desk, index: usize) -> Node {
    let draft = desk.draft;
    let edit =
        move |change: &dyn Fn(&mut Task)| desk.edit(&|draft| draft.tasks.get_mut(index).into_iter().for_each(change));
    let read = move |part: fn(&Task) -> String| move || draft.read().tasks.get(index).map(part).unwrap_or_default();
    let write =
        move |part: fn(&mut Task) -> &mut String| move |typed: String| edit(&|task| part(task).clone_from(&typed));
    let swap_with = move |label, other: usize| {
        Button::new(text(label), "", move || desk.edit(&|draft| draft.tasks.swap(index, other)))
            .enabled(move || other < draft.read().tasks.len())
            .draw()
    };
    let remove = button("Remove", "", move || {
        desk.edit(&|draft| drop(draft.tasks.remove(index)));
        browser::focus("tasks");
    });
    let summary = all([
        text(format!("{}. ", index + 1)),
        live_text(read(|task| format!("{} ({})", task.title, task.ask.label().to_ascii_lowercase()))),
    ]);
    let editor = disclosure(summary, RwSignal::new(false), move || {
        let name = |part| format!("tasks[{index}].{part}");
        let locks = keyed(read(|task| format!("{} {}", task.ask.label(), task.link)), move || {
            let Some(task) = draft.read_untracked().tasks.get(index).cloned() else { return nothing() };
            let lockable =
                Task { locked: Vec::new(), ..task }.open().map(|puzzle| puzzle.open_fields()).unwrap_or_default();
            let lock = |field: Field| {
                let is_locked =
                    move || draft.read().tasks.get(index).is_some_and(|task| task.locked.contains(&field)).to_string();
                let set = move |is_locked: String| {
                    edit(&|task| {
                        task.locked.retain(|locked| *locked != field);
                        task.locked.extend((is_locked == "true").then_some(field));
                    });
                };
                Input::new(
                    InputKind::Checkbox,
                    &format!("tasks[{index}].lock-{field}"),
                    &format!("Lock “{}”", field.label()),
                    is_locked,
                    set,
                )
                .draw("tick")
            };
            block("ticks", lockable.into_iter().map(lock))
        });
        all([
            Input::new(
                InputKind::Text,
                &name("title"),
                "Task title",
                read(|task| task.title.clone()),
                write(|task| &mut task.title),
            )
            .draw("stacked"),
            Input::new(
                InputKind::Lines,
                &name("prompt"),
                "Prompt",
                read(|task| task.prompt.clone()),
                write(|task| &mut task.prompt),
            )
            .draw("stacked"),
            locks,
        ])
    });
    block(
        "entry listed",
        [editor, block("bar", [swap_with("Up", index.wrapping_sub(1)), swap_with("Down", index + 1), remove])],
    )
}

/// Adds whatever the other views now show as a new task.
fn current_state(page: Page, desk: Desk) -> Node {
    let add = move |ask: Ask, tab| {
        let press = move || {
            let mut link = page.link_to(tab);
            link.options.retain(|(key, _)| matches!(key, LinkKey::Fault | LinkKey::Ticket | LinkKey::Design));
            let story = link.state.scenario().story();
            let (title, prompt) =
                if ask == Ask::Ticket { ("A support ticket", "") } else { (story.title, story.story) };
            let task =
                Task { title: title.into(), prompt: prompt.into(), link: link.to_string(), ask, locked: Vec::new() };
            match task.open() {
                Ok(_) => desk.edit(&|draft| draft.tasks.push(task.clone())),
                Err(error) => page.warn(format!("That cannot be a task: {error}")),
            }
        };
        let has_ticket = move || !page.option(LinkKey::Ticket).is_empty();
        Button::new(text(ask.label()), "", press)
            .enabled(move || if ask == Ask::Ticket { has_ticket() } else { page.lab.is_current() })
            .draw()
    };
    let now = live(move || {
        let state = page.lab.state.read();
        let described =
            format!("Now: {}, with {}. ", state.scenario().story().title, counted(state.edits().len(), "edit"));
        para("", all([text(described), page.lab.decision.read().as_ref().map_or_else(nothing, badge)]))
    });
    all([
        subheading("Add the lab's current state"),
        now,
        soft("Set it up under Decide, add faults under Run, or pick a cell under Quarantine. Then add it as:"),
        block(
            "bar",
            [
                add(Ask::Verdict, Tab::Decide),
                add(Ask::Repair, Tab::Decide),
                add(Ask::Outcome, Tab::Run),
                add(Ask::Ticket, Tab::Quarantine),
            ],
        ),
    ])
}
