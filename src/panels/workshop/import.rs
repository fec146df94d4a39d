//! Where tool lists and logs are dropped or pasted.

use broker_workshop::Workshop;
use leptos::{prelude::*, task::spawn_local};

use crate::{
    browser::files::File,
    state::{FileOpener, Importer, use_store},
    ui::{Button, Card, FileButton, Fold, Look, Paged, ProgressBar, Snapshot, Text, TextField, TextKind, Tone},
};

#[component]
pub fn ImportProgress() -> impl IntoView {
    let importer = use_store::<Importer>();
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
    let (importer, opener) = (use_store::<Importer>(), use_store::<FileOpener>());
    let pasted = importer.pasted;
    let import_pasted = move || {
        let file = File::new("the pasted text", pasted.get().as_str());
        spawn_local(async move {
            let news = importer.import_files(vec![file]).await;
            if news.iter().all(|(tone, _)| *tone != Tone::Bad) {
                pasted.set(String::new());
            }
            importer.navigation.tell(news);
        });
    };
    let forget = move || {
        pasted.set(String::new());
        importer.forget();
    };
    let page = move |shown| {
        let notes = importer.notes.read();
        let lines = notes.get(shown).into_iter().flatten().map(|note: &String| view! { <li>{note.clone()}</li> });
        view! { <ul class="lines">{lines.collect_view()}</ul> }.into_any()
    };
    let has_imports = move || importer.bench().read().workshop != Workshop::default();
    view! {
        <Card title="Import your own tools and logs">
            <p>
                "Drop files anywhere on this page: an MCP server's tools/list, OpenAI's or Anthropic's tools, a log of \
                an agent's calls, or a workshop. They go to “Your own tools”."
            </p>
            <div class="bar"><FileButton label="Choose files" name="import" on_pick=move |files| opener.open_files(files) /></div>
            <Fold summary="Or paste the text">
                <TextField
                    name="pasted"
                    label="A tool list or a log"
                    kind=TextKind::Paragraphs
                    value=pasted
                    on_input=move |text: String| pasted.set(text)
                />
                <Button look=Look::Main on_press=import_pasted is_disabled=move || pasted.read().trim().is_empty()>"Import"</Button>
            </Fold>
            <p class="callout wary">
                "Do not import real secrets. Nothing leaves this page, but this browser keeps each call's tool and \
                arguments. It does not keep prompts or results."
            </p>
            <Show when=has_imports><div class="bar"><Button on_press=forget>"Forget all that I imported"</Button></div></Show>
            <Snapshot of=move || importer.notes.read().len() let:count>
                {(count > 0).then(|| view! { <h3>"Notes on the last import"</h3> <Paged count draw=page /> })}
            </Snapshot>
        </Card>
    }
}
