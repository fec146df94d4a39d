//! Opens whatever files were picked or dropped, in any view, each as what it is.

mod kind;
mod reading;

use broker_engine::{InputError, POLICY_VERSION, State, Verification, VerifyResult};
use leptos::{prelude::*, task::spawn_local};

use self::{
    kind::Kind,
    reading::{Opened, read_all},
};
use crate::{
    browser::{
        self,
        files::File,
        focus::{self, Align},
    },
    practice::{self, Keys},
    state::{Draft, OwnScenarios, Place, View},
    teach::{Desk, HandIn},
    ui::Tone,
    workshop::Importer,
};

/// What became of each file.
type News = Vec<(Tone, String)>;

#[derive(Clone, Copy)]
struct Opener {
    place: Place,
    desk: Desk,
    own: Draft<OwnScenarios>,
}

/// Opens files for the whole page, so that leaving a view does not stop it.
#[derive(Clone, Copy)]
pub struct FileOpener(StoredValue<Owner>);

impl FileOpener {
    pub fn provide() {
        provide_context(Self(StoredValue::new(Owner::current().unwrap_or_default())));
    }

    pub fn open_files(self, files: Vec<File>) {
        self.0.get_value().with(|| untrack(|| open_files(files)));
    }
}

fn open_files(files: Vec<File>) {
    let opener = Opener { place: expect_context(), desk: Desk::open(), own: OwnScenarios::draft() };
    browser::close_dialog();
    let (importer, is_in_workshop) = (Importer::open(), opener.place.view.get() == View::Workshop);
    let (keys, page) = (Keys::open(), Owner::current().unwrap_or_default());
    spawn_local(async move {
        let notice = opener.place.notice;
        let opened =
            read_all(files, opener.desk.inbox, keys, is_in_workshop, |progress| notice.say(Tone::Plain, progress))
                .await;
        notice.clear();
        match opened {
            Ok(mut opened) => {
                let imports = take_imports(&mut opened);
                let mut news = page.with(|| untrack(|| opener.open(opened)));
                if !imports.is_empty() {
                    news.extend(importer.import_files(imports).await);
                }
                opener.place.tell(news);
            }
            Err(error) => opener.place.tell(vec![(Tone::Bad, format!("Nothing was opened: {error}"))]),
        }
    });
}

/// Takes out the files for the workshop. Among a class's hand-ins, they are only strays.
fn take_imports(files: &mut Vec<Opened>) -> Vec<File> {
    if files.iter().any(|file| matches!(file.kind, Kind::HandIn)) {
        return Vec::new();
    }
    let imports = files.iter().filter_map(|file| file.import.clone()).collect();
    files.retain(|file| file.import.is_none());
    imports
}

impl Opener {
    fn open(self, files: Vec<Opened>) -> News {
        let count = |is_counted: fn(&Kind) -> bool| files.iter().filter(|file| is_counted(&file.kind)).count();
        // Hand-ins, or several records, are a class's work. Then a stray file gets a row among them.
        let has_submissions = count(|kind| matches!(kind, Kind::HandIn)) > 0;
        let is_class_work =
            has_submissions || count(|kind| matches!(kind, Kind::Record)) > 1 || self.place.view.get() == View::Teach;
        let is_teaching = is_class_work || count(|kind| matches!(kind, Kind::Exercise(_))) > 1;

        let (mut news, mut hand_ins) = (News::new(), Vec::new());
        for Opened { name, kind, text, .. } in files {
            let refusal = |error: &InputError| (Tone::Bad, format!("{name} was not opened: {error}"));
            match kind {
                Kind::Scenario(Ok(scenario)) => {
                    self.own.add(&scenario);
                    self.place.open(State::new(scenario).into());
                    news.push((Tone::Good, format!("Opened the scenario in {name}.")));
                }
                Kind::Exercise(Ok(exercise)) => {
                    if is_teaching {
                        self.desk.replace_draft(exercise)
                    } else {
                        practice::start_exercise(self.place, &exercise)
                    }
                    news.push((Tone::Good, format!("Opened the exercise in {name}.")));
                }
                Kind::Progress(_) if has_submissions => hand_ins.push(HandIn::file(name, text)),
                Kind::Progress(Ok(file)) => {
                    news.push((Tone::Good, format!("Added the progress in {name} to what was here.")));
                    for error in practice::add_progress(self.place, &file) {
                        news.push((Tone::Wary, format!("The answers to one exercise were left out: {error}")));
                    }
                }
                Kind::Progress(Err(error))
                | Kind::Scenario(Err(error))
                | Kind::Exercise(Err(error))
                | Kind::NotForOpening(error) => news.push(refusal(&error)),
                Kind::Unknown(error) if !is_class_work => news.push(refusal(&error)),
                Kind::Record if !is_class_work => news.push(self.replay(&name, &text.unwrap_or_default())),
                Kind::HandIn | Kind::Record | Kind::Unknown(_) => hand_ins.push(HandIn::file(name, text)),
            }
        }

        let has_hand_ins = !hand_ins.is_empty();
        if has_hand_ins || is_teaching && self.place.view.get() != View::Teach && !is_class_work {
            self.place.go(|route| route.view = View::Teach);
        }
        if has_hand_ins {
            self.desk.inbox.add(hand_ins);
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
                self.place.open(address);
                (Tone::Good, format!("{message} That shows it is consistent, not who made it.{rules}"))
            }
            None => (Tone::Bad, format!("{message} Nothing has changed here.")),
        }
    }
}
