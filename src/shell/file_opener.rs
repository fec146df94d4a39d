//! Opens whatever files were picked or dropped, in any view, each as what it is.

use broker_engine::{POLICY_VERSION, State, Verification, VerifyResult, counted};
use broker_teaching::{Download, FileKind, ProgressFile};
use leptos::{prelude::*, task::spawn_local};

use super::{
    file_reading::{Opened, read_all},
    file_routing::{Action, Holds, route},
};
use crate::{
    browser::{
        self,
        files::{self, File},
        focus::{self, Align, Landmark},
    },
    navigation::{Navigation, View},
    practice::stores::AnswerKeys,
    saved::SavedWork,
    teach::stores::{ExerciseDrafts, Inbox},
    ui::{Confirmation, Confirmations, News, Reply, Tone},
    workshop::stores::Importer,
};

#[derive(Clone, Copy)]
pub struct FileOpener {
    navigation: Navigation,
    saved: SavedWork,
    keys: AnswerKeys,
    exercises: ExerciseDrafts,
    inbox: Inbox,
    importer: Importer,
    confirmations: Confirmations,
}

impl FileOpener {
    pub fn new() -> Self {
        Self {
            navigation: expect_context(),
            saved: expect_context(),
            keys: expect_context(),
            exercises: expect_context(),
            inbox: expect_context(),
            importer: expect_context(),
            confirmations: expect_context(),
        }
    }

    pub fn open_files(self, files: Vec<File>) {
        browser::close_dialog();
        let (notice, view) = (self.navigation.notice, self.navigation.view.get_untracked());
        spawn_local(async move {
            let tell = |progress| notice.say(Tone::Plain, progress);
            let opened = read_all(files, self.inbox, self.keys, view == View::Workshop, tell).await;
            notice.clear();
            let news = match opened {
                Ok(opened) => self.open(opened, view).await,
                Err(error) => vec![(Tone::Bad, format!("Nothing was opened: {error}"))],
            };
            self.navigation.tell(news);
        });
    }

    async fn open(self, files: Vec<(Opened, Holds)>, view: View) -> News {
        let (files, holdings): (Vec<_>, Vec<_>) = files.into_iter().unzip();
        let has_records = holdings.iter().any(|holds| matches!(holds, Holds::Other(FileKind::Record)));
        let (mut news, mut download, mut imports) = (News::new(), Download::default(), Vec::new());
        for (Opened { name, sender, text, whole }, action) in files.into_iter().zip(route(holdings, view)) {
            let opened = |what: &str| (Tone::Good, format!("Opened the {what} in {name}."));
            match action {
                Action::OpenSavedWork => news.extend(self.open_saved_work(whole).await),
                Action::Import => imports.extend(whole),
                Action::OpenScenario(scenario) => {
                    self.saved.act(|work| work.keep_scenario(&scenario));
                    self.navigation.open(State::new(scenario).into());
                    news.push(opened("scenario"));
                }
                Action::OpenDesign(own) => {
                    self.navigation.go_to_own(Some(&own), None);
                    news.push(opened("design"));
                }
                Action::TakeExercise(exercise) => {
                    self.navigation.start_exercise(&exercise);
                    news.push(opened("exercise"));
                }
                Action::TeachExercise(exercise) => {
                    self.exercises.open_file(exercise);
                    self.go_to_teach();
                    news.push(opened("exercise"));
                }
                Action::AddProgress(file) => news.extend(self.take_progress(&name, &file)),
                Action::AskWhoseProgress(file) => self.ask_whose(name, file),
                Action::VerifyRecord => news.push(self.replay(&name, &text.unwrap_or_default())),
                Action::AddToResults => download.add(&name, sender, text),
                Action::Refuse(error) => news.push((Tone::Bad, format!("{name} was not opened: {error}"))),
            }
        }
        if !download.is_empty() {
            news.extend(self.add_to_results(download, has_records));
        }
        if !imports.is_empty() {
            news.extend(self.importer.import_files(imports).await);
        }
        news
    }

    async fn open_saved_work(self, file: Option<File>) -> Option<(Tone, String)> {
        let file = file?;
        let (name, bytes) = (file.name(), files::read(&file, file.size() as usize).await);
        let opened = bytes.and_then(|bytes| self.saved.act(|work| work.open_backup(&bytes)));
        let is_saved = self.saved.wait_until_written().await;
        Some(match opened {
            Ok(0) => (Tone::Good, format!("Opened {name}. All that it holds is here already.")),
            Ok(added) if is_saved => {
                let added = counted(added, "thing");
                (Tone::Good, format!("Opened {name}. It adds {added} to your saved work, and replaces nothing."))
            }
            Ok(_) => {
                (Tone::Bad, format!("Opened {name} in this tab only. The browser has not saved it, so keep the file."))
            }
            Err(error) => (Tone::Bad, format!("{name} was not opened: {error}")),
        })
    }

    fn go_to_teach(self) {
        if self.navigation.view.get_untracked() != View::Teach {
            self.navigation.go(|route| route.view = View::Teach);
        }
    }

    fn add_to_results(self, download: Download, has_records: bool) -> Option<(Tone, String)> {
        let handle = has_records.then(|| self.exercises.sitting_for_records(self.keys)).flatten();
        self.go_to_teach();
        let added = self.inbox.add(download, handle.as_deref());
        focus::lead_to(Landmark::Results, Align::Top);
        match added {
            Ok(0) => None,
            Ok(copies) => Some((Tone::Plain, format!("{} came twice, and counted once.", counted(copies, "record")))),
            Err(error) => Some((Tone::Bad, format!("No hand-in was added: {error}"))),
        }
    }

    /// An instructor may have been sent it by a trainee, in place of a hand-in.
    fn ask_whose(self, name: String, file: ProgressFile) {
        let words = format!(
            "{name} is someone's saved progress, not a hand-in. If a trainee sent it, ask them for the file or code under “Hand in”."
        );
        let add = Reply::new("It is mine: add it to my progress", move || {
            self.navigation.tell(self.take_progress(&name, &file))
        });
        let answers = vec![Reply::new("Leave it out", || ()), add];
        self.confirmations.ask(Confirmation { title: "Is this your own progress?", words, answers });
    }

    fn take_progress(self, name: &str, file: &ProgressFile) -> News {
        let left_out = |error| (Tone::Wary, format!("The answers to one exercise were left out: {error}"));
        let added = (Tone::Good, format!("Added the progress in {name} to what was here."));
        let refused = self.saved.act(|work| work.open_progress_file(file));
        self.navigation.go(|route| route.view = View::Practice);
        [added].into_iter().chain(refused.into_iter().map(left_out)).collect()
    }

    fn replay(self, name: &str, record: &str) -> (Tone, String) {
        let Verification { result, detail, replay, .. } = Verification::of_file(record.as_bytes());
        let message = format!("{}: {name}: {detail}", result.label());
        let is_genuine = matches!(result, VerifyResult::Verified | VerifyResult::OtherPolicy);
        let is_older = replay.as_ref().is_some_and(|record| record.policy_version() != POLICY_VERSION);
        let rules = if is_older { " The page shows the same request under today's rules." } else { "" };
        match replay.filter(|_| is_genuine).and_then(|record| record.link().widened().try_into().ok()) {
            Some(address) => {
                self.navigation.open(address);
                (Tone::Good, format!("{message} That shows it is consistent, not who made it.{rules}"))
            }
            None => (Tone::Bad, format!("{message} Nothing has changed here.")),
        }
    }
}
