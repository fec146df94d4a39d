//! Bringing in real tool lists and logs. They never go into the address.

use broker_engine::{InputError, VerifyResult, counted, json, listed};
use broker_store::{Undo, Work};
use broker_workshop::{Contents, Imported, MAX_WORKSHOP_FILE_BYTES, Note, Reader, ReportCheck, Trace, Workshop};
use leptos::prelude::*;

use super::workbench::{OWN_WORKSHOP, Workbench};
use crate::{
    browser::{
        files::{self, File},
        history::new_id,
        lasting,
        timing::{self, Slices},
    },
    navigation::{Navigation, Section, View},
    saved::SavedWork,
    ui::{Confirmation, Confirmations, News, Reply, Tone},
};

#[derive(Clone, Copy)]
pub struct Importer {
    pub navigation: Navigation,
    owner: StoredValue<Owner>,
    /// Text that is waiting to be imported. It may hold a whole log, results and all, so it is never saved.
    pub pasted: RwSignal<String>,
    /// Whether each job gets the start of its prompt as its story.
    pub keeps_prompts: RwSignal<bool>,
    /// The file that is being read, if any.
    pub reading: RwSignal<String>,
    pub percent: RwSignal<u64>,
    /// All that there is to know of the last import.
    pub notes: RwSignal<Vec<String>>,
}

impl Importer {
    pub fn new() -> Self {
        let pasted = RwSignal::new(String::new());
        lasting::ask_before_leaving(move || !pasted.read_untracked().trim().is_empty());
        Self {
            navigation: expect_context(),
            owner: StoredValue::new(Owner::current().unwrap_or_default()),
            pasted,
            keeps_prompts: RwSignal::default(),
            reading: RwSignal::default(),
            percent: RwSignal::default(),
            notes: RwSignal::default(),
        }
    }

    /// For work that goes on after an `await`, or after a dialog has closed, when no view lends it a context.
    fn in_context<T>(self, work: impl FnOnce() -> T) -> T {
        self.owner.get_value().with(|| untrack(work))
    }

    /// Imports the files that can be read, and says what became of each.
    pub async fn import_files(self, files: Vec<File>) -> News {
        if untrack(|| self.navigation.view.get() != View::Workshop) {
            self.navigation.go(|route| route.view = View::Workshop);
        }
        let (mut news, mut read, mut names) = (News::new(), Vec::new(), Vec::new());
        for file in &files {
            self.reading.set(file.name());
            self.percent.set(0);
            match self.read(file).await.map(|contents| unwrap_report(&file.name(), contents, &mut news)) {
                Ok(Some(mut contents)) => {
                    contents.keeps_prompts = self.keeps_prompts.get_untracked();
                    names.extend(contents.has_traces().then(|| file.name()));
                    read.push(contents);
                }
                Ok(None) => {}
                Err(error) => news.push((Tone::Bad, format!("Not imported: {error}"))),
            }
        }
        if !read.is_empty() {
            timing::next_paint().await;
            let is_workshop = read.iter().any(|contents| contents.document().is_some());
            let name = self.in_context(|| self.name_for_imports());
            let imported = self.in_context(|| Workbench::saved(&name).read().workshop.import(read));
            timing::next_task().await;
            match imported {
                Ok(imported) => self.in_context(|| {
                    self.tell_of(&imported, &mut news);
                    let log = names.iter().take(3).cloned().collect::<Vec<_>>().join(", ");
                    if is_workshop {
                        self.open_beside(imported.workshop, log)
                    } else {
                        self.add(&name, imported, &mut news)
                    }
                }),
                Err(error) => news.push((Tone::Bad, format!("Nothing was imported: {error}"))),
            }
        }
        self.reading.set(String::new());
        news
    }

    /// Imports what was pasted. No file holds that.
    pub async fn import_pasted(self) {
        let news = self.import_files(vec![File::new("the pasted text", self.pasted.get_untracked().as_str())]).await;
        if news.iter().all(|(tone, _)| *tone != Tone::Bad) {
            self.pasted.set(String::new());
            let bench = self.in_context(|| Workbench::saved(&self.name_for_imports()));
            bench.work.edit_unsaved(|work| work.has_traces_in_no_file = true);
        }
        self.navigation.tell(news);
    }

    /// The open workshop, if it came from a file, and else one's own.
    fn name_for_imports(self) -> String {
        let route = self.navigation.route();
        if Workbench::is_local(Workbench::value_in(&route)) { Workbench::name_in(&route) } else { OWN_WORKSHOP.into() }
    }

    async fn read(self, file: &File) -> Result<Contents, InputError> {
        let named = |error| InputError::new(format!("{}: {error}", file.name()));
        if file.size() > MAX_WORKSHOP_FILE_BYTES as u64 {
            return Err(named(InputError::new(
                "it is larger than the limit of 50 MB on a log, and 250 MB on a workshop",
            )));
        }
        let bytes = files::read(file, MAX_WORKSHOP_FILE_BYTES).await.map_err(named)?;
        timing::next_paint().await;
        let (mut reader, mut slices) = (Reader::new(&file.name(), &bytes)?, Slices::start());
        while reader.advance()? {
            if slices.give_way_if_due().await {
                self.percent.set(reader.percent() as u64);
            }
        }
        reader.finish()
    }

    fn tell_of(self, Imported { unreadable, notes, .. }: &Imported, news: &mut News) {
        const MOST_TOLD: usize = 3;
        if *unreadable > 0 {
            news.push((Tone::Bad, format!("Entries that could not be read: {unreadable}.")));
        }
        let line =
            |note: &Note| (if note.kind.is_routine() { Tone::Plain } else { Tone::Wary }, note.sentence.to_string());
        news.extend(notes.iter().take(MOST_TOLD).map(line));
        if notes.len() > MOST_TOLD {
            news.push((Tone::Plain, format!("All {} are listed under Files.", counted(notes.len(), "note"))));
        }
        self.notes.set(notes.iter().map(|note| note.sentence.to_string()).collect());
    }

    fn add(self, name: &str, imported: Imported, news: &mut News) {
        let Imported { mut workshop, new_tools, new_traces, new_calls, logs, .. } = imported;
        let next = if workshop.traces.is_empty() {
            " To see a replay, import a log too, or write a trace under Traces."
        } else {
            ""
        };
        let (bench, new) = (Workbench::saved(name), workshop.traces.split_off(workshop.traces.len() - new_traces));
        let left_out = bench.read().take_out_removed(&mut new.clone()).len();
        let counts = [(new_tools, "new tool"), (new_traces - left_out, "trace"), (new_calls, "more call")];
        let added: Vec<_> =
            counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun)).collect();
        let added = if added.is_empty() { "nothing new".into() } else { listed(added.iter().map(String::as_str)) };
        let mut new = new.into_iter();
        bench.work.overwrite(format!("Imported {added}.{next}"), |work| {
            work.workshop = workshop;
            logs.into_iter().for_each(|(log, count)| work.add_log(log, new.by_ref().take(count).collect()));
            work.after_rewrite();
        });
        if left_out > 0 {
            let words = format!(
                "Left out, since you removed them before: {}. To have them back, remove their log, and drop it again.",
                counted(left_out, "trace")
            );
            news.push((Tone::Plain, words));
        }
        let section = if new_tools == 0 && new_traces + new_calls > 0 { Section::Traces } else { Section::Tools };
        self.navigation.go_to_workshop(name, Some(section));
    }

    /// Opens a workshop's file, in the place of nothing that is here.
    fn open_beside(self, mut file: Workshop, log: String) {
        let open = Workbench::name_in(&self.navigation.route());
        if file.traces.is_empty() && [open.as_str(), OWN_WORKSHOP].iter().any(|name| self.set_policy(name, &file)) {
            return;
        }
        let what = format!(
            "Opened a workshop of {} and {}.",
            counted(file.tools.len(), "tool"),
            counted(file.traces.len(), "trace")
        );
        let log_id = Trace::name_by_content(&mut file.traces);
        // One that was opened before, and has lost only its traces, gets them back.
        let is_waiting = |name: &String| {
            let bench = Workbench::saved(name);
            let work = bench.read();
            work.logs.get(&log_id).is_some_and(|known| known.name == log) && work.traces_of(&log_id).next().is_none()
        };
        let waiting = local_workshops().into_iter().find(is_waiting);
        let name = waiting.clone().unwrap_or_else(|| match Workbench::saved(OWN_WORKSHOP).is_empty() {
            true => OWN_WORKSHOP.into(),
            false => json::digest(&new_id().into()),
        });
        Workbench::saved(&name).work.overwrite(what, |work| {
            let traces = std::mem::take(&mut file.traces);
            if waiting.is_none() {
                work.workshop = file;
            }
            work.add_log(log, traces);
            work.after_rewrite();
        });
        self.navigation.go_to_workshop(&name, Some(Section::Tools));
    }

    /// Gives a workshop the policy of a file that has the same tools. Returns whether it did.
    fn set_policy(self, name: &str, file: &Workshop) -> bool {
        let is_open = name == Workbench::name_in(&self.navigation.route());
        let bench = if is_open { Workbench::of_route(self.navigation) } else { Ok(Workbench::saved(name)) };
        let Ok(bench) = bench else { return false };
        let has_same_tools = !file.tools.is_empty() && bench.read().workshop.tools.len() == file.tools.len();
        let chosen = bench.read().workshop.with_policy(&file.policy()).ok().filter(|_| has_same_tools);
        let Some(chosen) = chosen else { return false };
        let chosen = Workshop { drafted: file.drafted.clone(), ..chosen };
        bench.overwrite("The file has no traces, so it has set this workshop's policy.", |workshop| *workshop = chosen);
        if !is_open {
            self.navigation.go_to_workshop(name, None);
        }
        true
    }

    /// Removes every workshop that came from a file or a link, after a question if exercises were built from any.
    pub fn forget(self) {
        if !expect_context::<SavedWork>().read(Work::has_tasks_from_imports) {
            return self.erase_imports(false);
        }
        let answers = vec![
            Reply::new("Remove those tasks too", move || self.in_context(|| self.erase_imports(true))),
            Reply::new("Keep those tasks", move || self.in_context(|| self.erase_imports(false))),
        ];
        let words =
            "You have built tasks from an imported workshop. They hold the values that you chose to share.".into();
        let title = "Remove them from your exercises too?";
        expect_context::<Confirmations>().ask(Confirmation { title, words, answers });
    }

    fn erase_imports(self, with_tasks: bool) {
        self.notes.set(Vec::new());
        self.pasted.set(String::new());
        let (place, names) = (Workbench::saved(OWN_WORKSHOP).work.undo_place(), local_workshops());
        expect_context::<SavedWork>().remove(place, "Your own tools and traces are gone from this browser.", |work| {
            let tasks = if with_tasks { work.remove_tasks_from_imports() } else { Undo::default() };
            names.iter().fold(tasks, |undo, name| undo.and(work.delete_workshop(name)))
        });
        self.navigation.go_to_workshop(OWN_WORKSHOP, None);
    }
}

/// The names of the saved workshops that came from a file or a link.
fn local_workshops() -> Vec<String> {
    expect_context::<SavedWork>()
        .read(Work::workshop_titles)
        .into_keys()
        .filter(|name| Workbench::is_local(name))
        .collect()
}

/// A report is checked by replay. If it holds, it opens as its workshop.
fn unwrap_report(name: &str, contents: Contents, news: &mut News) -> Option<Contents> {
    let Some(ReportCheck { result, detail, workshop }) = contents.document().cloned().and_then(ReportCheck::of) else {
        return Some(contents);
    };
    let is_genuine = result == VerifyResult::Verified;
    let more = if is_genuine { "That shows it is consistent, not who made it." } else { "Nothing has changed here." };
    news.push((Tone::good_if(is_genuine), format!("{}: {name}: {detail} {more}", result.label())));
    workshop.map(|workshop| Contents::of_workshop(name, &workshop))
}
