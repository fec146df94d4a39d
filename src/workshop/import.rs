//! Bringing in real tool lists and logs. They go to the person's own workshop, and never into the address.

use broker_engine::{InputError, VerifyResult, json};
use broker_workshop::{Contents, Imported, MAX_INPUT_BYTES, Reader, Report, ReportCheck, Workshop};
use leptos::task::spawn_local;

use super::{OWN, Workbench, open};
use crate::{
    browser::{
        files::{self, File},
        storage,
        timing::{self, Slices},
    },
    open::FileOpener,
    state::{Place, Section, View, kept},
    ui::{
        Button, Card, FileButton, Fold, Look, Paged, ProgressBar, Snapshot, Text, TextField, TextKind, Tone, counted,
        prelude::*,
    },
};

/// What became of each file.
type News = Vec<(Tone, String)>;

/// Text that is waiting to be imported. It may hold a whole log, results and all, so it is never saved.
fn pasted() -> RwSignal<String> {
    kept("pasted", RwSignal::default)
}

#[derive(Clone, Copy)]
pub struct Importer {
    place: Place,
    page: StoredValue<Owner>,
    /// The file that is being read, if any.
    reading: RwSignal<String>,
    percent: RwSignal<u64>,
    /// All that there is to know of the last import.
    notes: RwSignal<Vec<String>>,
}

impl Importer {
    pub fn open() -> Self {
        kept("importer", || Self {
            place: expect_context(),
            page: StoredValue::new(Owner::current().unwrap_or_default()),
            reading: RwSignal::default(),
            percent: RwSignal::default(),
            notes: RwSignal::default(),
        })
    }

    /// Opened only when it is needed, since that reads it from storage and replays it.
    fn bench(self) -> Workbench {
        self.page.get_value().with(Workbench::own)
    }

    /// Imports the files that can be read, and says what became of each.
    pub async fn import_files(self, files: Vec<File>) -> News {
        if untrack(|| self.place.view.get() != View::Workshop) {
            self.place.go(|route| route.view = View::Workshop);
        }
        let (mut news, mut read) = (News::new(), Vec::new());
        let was_empty = untrack(|| self.bench().read().workshop == Workshop::default());
        for file in &files {
            self.reading.set(file.name());
            self.percent.set(0);
            match self.read(file).await {
                Ok(contents) => {
                    read.extend(unwrap_report(&file.name(), contents, files.len() == 1 && was_empty, &mut news))
                }
                Err(error) => news.push((Tone::Bad, format!("Not imported: {error}"))),
            }
        }
        if !read.is_empty() {
            timing::next_paint().await;
            let is_replacing = read.iter().any(|contents| contents.document().is_some());
            let imported = untrack(|| self.bench().read().workshop.import(read));
            timing::next_task().await;
            match imported {
                Ok(imported) => {
                    if is_replacing && !was_empty {
                        let warning =
                            "That workshop has replaced your own. Undo brings yours back, until your next change.";
                        news.push((Tone::Wary, warning.into()));
                    }
                    untrack(|| self.take(imported, is_replacing, &mut news));
                }
                Err(error) => news.push((Tone::Bad, format!("Nothing was imported: {error}"))),
            }
        }
        self.reading.set(String::new());
        news
    }

    async fn read(self, file: &File) -> Result<Contents, InputError> {
        let named = |error| InputError::new(format!("{}: {error}", file.name()));
        let bytes = utf8_of(file).await.map_err(named)?;
        timing::next_paint().await;
        let (mut reader, mut slices) = (Reader::new(&file.name(), bytes)?, Slices::start());
        while reader.advance()? {
            if slices.give_way_if_due().await {
                self.percent.set(reader.percent() as u64);
            }
        }
        reader.finish()
    }

    fn take(self, imported: Imported, is_replacing: bool, news: &mut News) {
        const MOST_TOLD: usize = 3;
        let Imported { workshop, new_tools, new_traces, unreadable, notes, .. } = imported;
        let what = match is_replacing {
            true => format!(
                "Opened a workshop of {} and {}.",
                counted(workshop.tools.len(), "tool"),
                counted(workshop.traces.len(), "trace")
            ),
            false => format!("Imported {} and {}.", counted(new_tools, "new tool"), counted(new_traces, "trace")),
        };
        if unreadable > 0 {
            news.push((Tone::Bad, format!("Entries that could not be read: {unreadable}.")));
        }
        if workshop.traces.is_empty() {
            news.push((Tone::Plain, "To see a replay, import a log too, or write a trace under Traces.".into()));
        }
        let notes: Vec<_> = notes.iter().map(|note| note.sentence.to_string()).collect();
        news.extend(notes.iter().take(MOST_TOLD).map(|note| (Tone::Wary, note.clone())));
        if notes.len() > MOST_TOLD {
            news.push((Tone::Wary, format!("All {} are listed under Files.", counted(notes.len(), "note"))));
        }
        self.notes.set(notes);
        self.bench().destroy(&what, |before| *before = workshop);
        let section = if new_tools == 0 && new_traces > 0 { Section::Traces } else { Section::Tools };
        open(self.place, OWN, Some(section));
    }

    fn forget(self) {
        self.notes.set(Vec::new());
        // A workshop that came in a link may be one's own, too.
        storage::keys("workshop/sha256:").iter().for_each(|key| storage::remove(key));
        let what = "Your own tools and traces are gone from this browser, except from any exercise that you built with \
            them. Until you reload, you can bring them back.";
        self.bench().destroy(what, |workshop| *workshop = Workshop::default());
        open(self.place, OWN, None);
    }
}

async fn utf8_of(file: &File) -> Result<Vec<u8>, InputError> {
    if file.size() > MAX_INPUT_BYTES as u64 {
        return Err(InputError::new("it is larger than the limit of 50 MB"));
    }
    let bytes = files::read_bytes(file, MAX_INPUT_BYTES).await?;
    let Err(not_utf8) = json::text(&bytes) else { return Ok(bytes) };
    // The browser reads UTF-16 too, but in one step, which for a large log stops the page.
    let text = files::read_text(file, MAX_INPUT_BYTES).await?;
    if text.contains(char::REPLACEMENT_CHARACTER) { Err(not_utf8) } else { Ok(text.into_bytes()) }
}

/// A report is checked by replay. If it holds, and would replace nothing, it opens as its workshop.
fn unwrap_report(name: &str, contents: Contents, may_open: bool, news: &mut News) -> Option<Contents> {
    let Some(report) = contents.document().filter(|document| Report::FORMAT.is_claimed_by(document)) else {
        return Some(contents);
    };
    let ReportCheck { result, detail, .. } = ReportCheck::of(report.clone());
    let is_genuine = result == VerifyResult::Verified;
    let more = if is_genuine { "That shows it is consistent, not who made it." } else { "Nothing has changed here." };
    news.push((Tone::good_if(is_genuine), format!("{}: {name}: {detail} {more}", result.label())));
    Contents::read(name, report.get("workshop").filter(|_| is_genuine && may_open)?.to_string().into()).ok()
}

#[component]
pub fn ImportProgress() -> impl IntoView {
    let importer = Importer::open();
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
    let (importer, opener, pasted) = (Importer::open(), expect_context::<FileOpener>(), pasted());
    let import_pasted = move || {
        let file = File::new("the pasted text", pasted.get().as_str());
        spawn_local(async move {
            let news = importer.import_files(vec![file]).await;
            if news.iter().all(|(tone, _)| *tone != Tone::Bad) {
                pasted.set(String::new());
            }
            importer.place.tell(news);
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
