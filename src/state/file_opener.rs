//! Opens whatever files were picked or dropped, in any view, each as what it is.

use broker_engine::{InputError, POLICY_VERSION, State, Verification, VerifyResult, counted};
use broker_teaching::{Download, FileKind, ProgressFile};
use leptos::{prelude::*, task::spawn_local};

use super::{
    exercise_drafts::ExerciseDrafts,
    file_reading::{Opened, read_all},
    importer::{Importer, News},
    inbox::Inbox,
    navigation::Navigation,
    question::{Question, Reply},
    saved_work::SavedWork,
    stores::{Store, Stores, use_store},
    view::View,
};
use crate::{
    browser::{
        self,
        files::{self, File},
        focus::{self, Align},
    },
    ui::Tone,
};

#[derive(Clone, Copy)]
pub struct FileOpener {
    navigation: Navigation,
    stores: Stores,
    saved: SavedWork,
}

impl Store for FileOpener {
    fn create() -> Self {
        Self { navigation: expect_context(), stores: expect_context(), saved: use_store() }
    }
}

/// Takes out the files for the workshop. Among a class's hand-ins, they are only strays.
fn take_imports(files: &mut Vec<Opened>) -> Vec<File> {
    if files.iter().any(|file| matches!(file.kind, FileKind::HandIn)) {
        return Vec::new();
    }
    let imports = files.iter().filter_map(|file| file.import.clone()).collect();
    files.retain(|file| file.import.is_none());
    imports
}

impl FileOpener {
    pub fn open_files(self, files: Vec<File>) {
        browser::close_dialog();
        let (inbox, keys, importer) = self.stores.run(|| (use_store(), use_store(), use_store::<Importer>()));
        let (notice, is_in_workshop) = (self.navigation.notice, self.navigation.view.get() == View::Workshop);
        spawn_local(async move {
            let opened =
                read_all(files, inbox, keys, is_in_workshop, |progress| notice.say(Tone::Plain, progress)).await;
            notice.clear();
            match opened {
                Ok(mut opened) => {
                    let mut news = self.open_saved_work(&mut opened).await;
                    let imports = take_imports(&mut opened);
                    news.extend(self.stores.run(|| self.open(opened)));
                    if !imports.is_empty() {
                        news.extend(importer.import_files(imports).await);
                    }
                    self.navigation.tell(news);
                }
                Err(error) => self.navigation.tell(vec![(Tone::Bad, format!("Nothing was opened: {error}"))]),
            }
        });
    }

    /// Takes out the files of saved work, and opens them.
    async fn open_saved_work(self, files: &mut Vec<Opened>) -> News {
        let mut news = News::new();
        for file in files.iter().filter_map(|file| file.saved_work.as_ref()) {
            let (name, bytes) = (file.name(), files::read(file, file.size() as usize).await);
            let opened = bytes.and_then(|bytes| self.saved.act(|work| work.open_backup(&bytes)));
            let is_saved = self.saved.wait_until_written().await;
            news.push(match opened {
                Ok(0) => (Tone::Good, format!("Opened {name}. All that it holds is here already.")),
                Ok(added) if is_saved => {
                    let added = counted(added, "thing");
                    (Tone::Good, format!("Opened {name}. It adds {added} to your saved work, and replaces nothing."))
                }
                Ok(_) => (
                    Tone::Bad,
                    format!("Opened {name} in this tab only. The browser has not saved it, so keep the file."),
                ),
                Err(error) => (Tone::Bad, format!("{name} was not opened: {error}")),
            });
        }
        files.retain(|file| file.saved_work.is_none());
        news
    }

    fn open(self, files: Vec<Opened>) -> News {
        let count = |is_counted: fn(&FileKind) -> bool| files.iter().filter(|file| is_counted(&file.kind)).count();
        // Hand-ins, or several records, are a class's work. Then a stray file gets a row among them.
        let has_submissions = count(|kind| matches!(kind, FileKind::HandIn)) > 0;
        let (records, exercises) =
            (count(|kind| matches!(kind, FileKind::Record)), count(|kind| matches!(kind, FileKind::Exercise(_))));
        let is_class_work =
            has_submissions || records > 1 || records > 0 && exercises > 0 || self.navigation.view.get() == View::Teach;
        let is_teaching = is_class_work || exercises > 1;

        let (mut news, mut download) = (News::new(), Download::default());
        for Opened { name, sender, kind, text, .. } in files {
            let refusal = |error: &InputError| (Tone::Bad, format!("{name} was not opened: {error}"));
            match kind {
                FileKind::Scenario(Ok(scenario)) => {
                    self.saved.act(|work| work.keep_scenario(&scenario));
                    self.navigation.open(State::new(scenario).into());
                    news.push((Tone::Good, format!("Opened the scenario in {name}.")));
                }
                FileKind::Exercise(Ok(exercise)) => {
                    if is_teaching {
                        use_store::<ExerciseDrafts>().open_file(exercise)
                    } else {
                        self.navigation.start_exercise(&exercise)
                    }
                    news.push((Tone::Good, format!("Opened the exercise in {name}.")));
                }
                FileKind::Progress(_) if has_submissions => download.add(&name, sender, text),
                FileKind::Progress(Ok(file)) if self.navigation.view.get() == View::Teach => self.ask_whose(name, file),
                FileKind::Progress(Ok(file)) => news.extend(self.take_progress(&name, &file)),
                FileKind::Progress(Err(error))
                | FileKind::Scenario(Err(error))
                | FileKind::Exercise(Err(error))
                | FileKind::NotForOpening(error) => news.push(refusal(&error)),
                FileKind::Unknown(error) if !is_class_work => news.push(refusal(&error)),
                FileKind::Record if !is_class_work => news.push(self.replay(&name, &text.unwrap_or_default())),
                FileKind::Record | FileKind::HandIn | FileKind::Unknown(_) => download.add(&name, sender, text),
            }
        }

        let has_hand_ins = !download.is_empty();
        let handle = (has_hand_ins && records > 0)
            .then(|| use_store::<ExerciseDrafts>().sitting_for_records(use_store()))
            .flatten();
        if has_hand_ins || is_teaching && self.navigation.view.get() != View::Teach && !is_class_work {
            self.navigation.go(|route| route.view = View::Teach);
        }
        if has_hand_ins {
            match use_store::<Inbox>().add(download, handle.as_deref()) {
                Ok(0) => {}
                Ok(copies) => {
                    news.push((Tone::Plain, format!("{} came twice, and counted once.", counted(copies, "record"))))
                }
                Err(error) => news.push((Tone::Bad, format!("No hand-in was added: {error}"))),
            }
            focus::lead_to(".results", Align::Top);
        }
        news
    }

    /// An instructor may have been sent it by a trainee, in place of a hand-in.
    fn ask_whose(self, name: String, file: ProgressFile) {
        let words = format!(
            "{name} is someone's saved progress, not a hand-in. If a trainee sent it, ask them for the file or code under “Hand in”."
        );
        let add = Reply::new("It is mine: add it to my progress", move || {
            self.navigation.tell(self.take_progress(&name, &file))
        });
        Question { title: "Is this your own progress?", words, answers: vec![Reply::new("Leave it out", || ()), add] }
            .ask();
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
        match replay.filter(|_| is_genuine).and_then(|record| record.link().try_into().ok()) {
            Some(address) => {
                self.navigation.open(address);
                (Tone::Good, format!("{message} That shows it is consistent, not who made it.{rules}"))
            }
            None => (Tone::Bad, format!("{message} Nothing has changed here.")),
        }
    }
}
