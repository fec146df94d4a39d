//! Bringing in real tool lists and logs. They go to the person's own workshop, and never into the address.

use broker_engine::{InputError, VerifyResult};
use broker_workshop::{Contents, Imported, MAX_INPUT_BYTES, Reader, ReportCheck, Workshop};
use leptos::prelude::*;

use super::{
    navigation::Navigation,
    section::Section,
    stores::{Store, Stores},
    view::View,
    workbench::{OWN_WORKSHOP, Workbench},
};
use crate::{
    browser::{
        files::{self, File},
        storage,
        timing::{self, Slices},
    },
    ui::{Tone, counted},
};

/// What became of each file.
pub type News = Vec<(Tone, String)>;

#[derive(Clone, Copy)]
pub struct Importer {
    pub navigation: Navigation,
    stores: Stores,
    /// Text that is waiting to be imported. It may hold a whole log, results and all, so it is never saved.
    pub pasted: RwSignal<String>,
    /// The file that is being read, if any.
    pub reading: RwSignal<String>,
    pub percent: RwSignal<u64>,
    /// All that there is to know of the last import.
    pub notes: RwSignal<Vec<String>>,
}

impl Store for Importer {
    fn create() -> Self {
        Self {
            navigation: expect_context(),
            stores: expect_context(),
            pasted: RwSignal::default(),
            reading: RwSignal::default(),
            percent: RwSignal::default(),
            notes: RwSignal::default(),
        }
    }
}

impl Importer {
    /// Opened only when it is needed, since that reads it from storage and replays it.
    pub fn bench(self) -> Workbench {
        self.stores.run(Workbench::own)
    }

    /// Imports the files that can be read, and says what became of each.
    pub async fn import_files(self, files: Vec<File>) -> News {
        if untrack(|| self.navigation.view.get() != View::Workshop) {
            self.navigation.go(|route| route.view = View::Workshop);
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
        let bytes = files::read(file, MAX_INPUT_BYTES).await.map_err(named)?;
        timing::next_paint().await;
        let (mut reader, mut slices) = (Reader::new(&file.name(), &bytes)?, Slices::start());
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
        self.navigation.go_to_workshop(OWN_WORKSHOP, Some(section));
    }

    pub fn forget(self) {
        self.notes.set(Vec::new());
        // A workshop that came in a link may be one's own, too.
        storage::keys("workshop/sha256:").iter().for_each(|key| storage::remove(key));
        let what = "Your own tools and traces are gone from this browser, except from any exercise that you built with \
            them. Until you reload, you can bring them back.";
        self.bench().destroy(what, |workshop| *workshop = Workshop::default());
        self.navigation.go_to_workshop(OWN_WORKSHOP, None);
    }
}

/// A report is checked by replay. If it holds, and would replace nothing, it opens as its workshop.
fn unwrap_report(name: &str, contents: Contents, may_open: bool, news: &mut News) -> Option<Contents> {
    let Some(ReportCheck { result, detail, workshop }) = contents.document().cloned().and_then(ReportCheck::of) else {
        return Some(contents);
    };
    let is_genuine = result == VerifyResult::Verified;
    let more = if is_genuine { "That shows it is consistent, not who made it." } else { "Nothing has changed here." };
    news.push((Tone::good_if(is_genuine), format!("{}: {name}: {detail} {more}", result.label())));
    workshop.filter(|_| may_open).map(|workshop| Contents::of_workshop(name, &workshop))
}
