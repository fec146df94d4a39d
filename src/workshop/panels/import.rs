//! Where tool lists and logs are dropped or pasted.

use broker_store::Work;
use leptos::{prelude::*, task::spawn_local};

use crate::{
    saved::SavedWork,
    ui::{
        Button, Card, Checkbox, Fold, Look, OpenFilesButton, Paged, ProgressBar, Snapshot, Text, TextField, TextKind,
    },
    workshop::stores::{Importer, Workbench},
};

#[component]
pub fn ImportProgress() -> impl IntoView {
    let importer = expect_context::<Importer>();
    view! {
        <Show when=move || !importer.reading.read().is_empty()>
            <div class="bar importing">
                <Text text=move || format!("Reading {}", importer.reading.read()) />
                <ProgressBar label="Import" done=importer.percent total=100 />
            </div>
        </Show>
    }
}

#[component]
pub fn ImportCard() -> impl IntoView {
    let importer = expect_context::<Importer>();
    let pasted = importer.pasted;
    let saved = expect_context::<SavedWork>();
    let page = move |shown| {
        let notes = importer.notes.read();
        let lines = notes.get(shown).into_iter().flatten().map(|note: &String| view! { <li>{note.clone()}</li> });
        view! { <ul class="lines">{lines.collect_view()}</ul> }.into_any()
    };
    let has_imports = move || saved.read(Work::workshop_titles).keys().any(|name| Workbench::is_local(name));
    view! {
        <Card title="Import your own tools and logs">
            <p>
                "Drop files anywhere on this page: a list of tools, or a log from a coding agent, a model's API, a framework \
                or an MCP server. A workshop's file opens beside your own."
            </p>
            <div class="bar"><OpenFilesButton label="Choose files" name="import" /></div>
            <Checkbox
                name="stories"
                label="Keep the start of each prompt, to tell what the job was"
                is_on=importer.keeps_prompts
                on_change=move |is_on: bool| importer.keeps_prompts.set(is_on)
            />
            <Fold summary="Or paste the text">
                <TextField
                    name="pasted"
                    label="A tool list or a log"
                    kind=TextKind::Paragraphs
                    value=pasted
                    on_input=move |text: String| pasted.set(text)
                />
                <Button look=Look::Main on_press=move || spawn_local(importer.import_pasted()) is_disabled=move || pasted.read().trim().is_empty()>"Import"</Button>
            </Fold>
            <p class="soft">"Nothing leaves this page. Results and other text are dropped, and the calls stay in this tab unless you ask to keep them."</p>
            <Show when=has_imports><div class="bar"><Button on_press=move || importer.forget()>"Forget all that I imported"</Button></div></Show>
            <Snapshot of=move || importer.notes.read().len() let:count>
                {(count > 0).then(|| view! { <h3>"Notes on the last import"</h3> <Paged count draw=page /> })}
            </Snapshot>
        </Card>
    }
}
