//! Opens whatever files were picked or dropped, in any view, each as what it is.

use broker_engine::{InputError, POLICY_VERSION, State, Verification, VerifyResult};
use broker_teaching::FileKind;
use leptos::{prelude::*, task::spawn_local};

use super::{
    answers::add_progress,
    exercise_drafts::ExerciseDrafts,
    file_reading::{Opened, read_all},
    importer::{Importer, News},
    inbox::{Inbox, ReceivedFile},
    navigation::Navigation,
    saved::OwnScenarios,
    stores::{Store, Stores, use_store},
    view::View,
};
use crate::{
    browser::{
        self,
        files::File,
        focus::{self, Align},
    },
    ui::Tone,
};

#[derive(Clone, Copy)]
pub struct FileOpener {
    navigation: Navigation,
    stores: Stores,
}

impl Store for FileOpener {
    fn create() -> Self {
        Self { navigation: expect_context(), stores: expect_context() }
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
                    let imports = take_imports(&mut opened);
                    let mut news = self.stores.run(|| self.open(opened));
                    if !imports.is_empty() {
                        news.extend(importer.import_files(imports).await);
                    }
                    self.navigation.tell(news);
                }
                Err(error) => self.navigation.tell(vec![(Tone::Bad, format!("Nothing was opened: {error}"))]),
            }
        });
    }

    fn open(self, files: Vec<Opened>) -> News {
        let count = |is_counted: fn(&FileKind) -> bool| files.iter().filter(|file| is_counted(&file.kind)).count();
        // Hand-ins, or several records, are a class's work. Then a stray file gets a row among them.
        let has_submissions = count(|kind| matches!(kind, FileKind::HandIn)) > 0;
        let is_class_work = has_submissions
            || count(|kind| matches!(kind, FileKind::Record)) > 1
            || self.navigation.view.get() == View::Teach;
        let is_teaching = is_class_work || count(|kind| matches!(kind, FileKind::Exercise(_))) > 1;

        let (mut news, mut hand_ins) = (News::new(), Vec::new());
        for Opened { name, kind, text, .. } in files {
            let refusal = |error: &InputError| (Tone::Bad, format!("{name} was not opened: {error}"));
            match kind {
                FileKind::Scenario(Ok(scenario)) => {
                    OwnScenarios::draft().add(&scenario);
                    self.navigation.open(State::new(scenario).into());
                    news.push((Tone::Good, format!("Opened the scenario in {name}.")));
                }
                FileKind::Exercise(Ok(exercise)) => {
                    if is_teaching {
                        use_store::<ExerciseDrafts>().replace_draft(exercise)
                    } else {
                        self.navigation.start_exercise(&exercise)
                    }
                    news.push((Tone::Good, format!("Opened the exercise in {name}.")));
                }
                FileKind::Progress(_) if has_submissions => hand_ins.push(ReceivedFile::file(name, text)),
                FileKind::Progress(Ok(file)) => {
                    news.push((Tone::Good, format!("Added the progress in {name} to what was here.")));
                    for error in add_progress(self.navigation, &file) {
                        news.push((Tone::Wary, format!("The answers to one exercise were left out: {error}")));
                    }
                }
                FileKind::Progress(Err(error))
                | FileKind::Scenario(Err(error))
                | FileKind::Exercise(Err(error))
                | FileKind::NotForOpening(error) => news.push(refusal(&error)),
                FileKind::Unknown(error) if !is_class_work => news.push(refusal(&error)),
                FileKind::Record if !is_class_work => news.push(self.replay(&name, &text.unwrap_or_default())),
                FileKind::HandIn | FileKind::Record | FileKind::Unknown(_) => {
                    hand_ins.push(ReceivedFile::file(name, text))
                }
            }
        }

        let has_hand_ins = !hand_ins.is_empty();
        if has_hand_ins || is_teaching && self.navigation.view.get() != View::Teach && !is_class_work {
            self.navigation.go(|route| route.view = View::Teach);
        }
        if has_hand_ins {
            use_store::<Inbox>().add(hand_ins);
            focus::lead_to(".results", Align::Top);
        }
        news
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
