//! Opens whatever file was picked or dropped, by what it says it is.

use broker_engine::{InputError, Scenario, State, Verification, VerifyResult, json};
use broker_teaching::{Exercise, Submission};
use serde_json::Value;

use crate::{
    browser::files::{self, File},
    practice,
    state::{Page, route::Tab},
    teach::Desk,
};

pub async fn open_files(page: Page, desk: Desk, files: Vec<File>) {
    let [file] = &files[..] else { return desk.take_in(page, files).await };
    let document = files::read(file).await.and_then(|bytes| json::read(&bytes));
    let is = |format: json::Format| document.as_ref().is_ok_and(|document| format.is_claimed_by(document));
    if is(Submission::FORMAT) || page.tab() == Tab::Teach && !is(Exercise::FORMAT) && !is(Scenario::FORMAT) {
        return desk.take_in(page, files).await;
    }
    if let Err(error) = document.and_then(|document| open_document(page, desk, &file.name(), document)) {
        page.warn(format!("{} was not opened: {error} Nothing has changed here.", file.name()));
    }
}

fn open_document(page: Page, desk: Desk, name: &str, document: Value) -> Result<(), InputError> {
    if Scenario::FORMAT.is_claimed_by(&document) {
        page.open(State::new(Scenario::from_json(&document)?).into());
        page.tell(format!("Opened the scenario in {name}."));
    } else if Exercise::FORMAT.is_claimed_by(&document) {
        let exercise = Exercise::from_json(&document)?;
        exercise.open()?;
        if page.tab() == Tab::Teach {
            desk.replace_draft(exercise);
        } else {
            practice::start_exercise(page, &exercise);
        }
        page.tell(format!("Opened the exercise in {name}."));
    } else {
        let Verification { result, detail, replay, .. } = Verification::of(document);
        let message = format!("{}: {name}: {detail}", result.label());
        match replay.filter(|_| matches!(result, VerifyResult::Verified | VerifyResult::OtherPolicy)) {
            Some(record) => {
                page.open(record.link());
                page.tell(format!("{message} That shows it is consistent, not who made it."));
            }
            None => page.warn(format!("{message} Nothing has changed here.")),
        }
    }
    Ok(())
}
