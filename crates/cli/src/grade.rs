//! `grade`: scoring a class's hand-ins.

use std::path::{Path, PathBuf};

use broker_engine::{InputError, counted, json};
use broker_teaching::{Archive, Download, Exercise, Gradebook, GroupBy, HandIns, LessonPart, WhoseQuestion};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::{class_files, files, terminal};

/// Reads the value of `--by`.
pub fn group_by() -> impl TypedValueParser<Value = GroupBy> {
    PossibleValuesParser::new(GroupBy::ALL.map(|by| PossibleValue::new(by.id()).help(by.label())))
        .try_map(|id| GroupBy::ALL.into_iter().find(|by| by.id() == id).ok_or("it is not one of the choices"))
}

pub fn run(exercise: &Path, submissions: &[PathBuf], by: Option<GroupBy>) -> Result<String, InputError> {
    let exercise = match LessonPart::find(&exercise.to_string_lossy()) {
        Some(part) => part.exercise().clone(),
        None => files::open(exercise, |bytes| Exercise::from_json(&json::read(bytes)?))?,
    };
    submissions.iter().try_for_each(|path| files::check_exists(path))?;
    let mut added = read(submissions)?.finish("arguments", by, &[]);
    let handle = exercise.asks_for_records().then(|| exercise.handle());
    added.rows.iter_mut().filter(|row| row.is_record()).for_each(|record| record.answers.clone_from(&handle));
    if let Some(question) = WhoseQuestion::all(&added.rows).iter().find(|question| question.chosen.is_none()) {
        return Err(choice_needed(question));
    }
    let hand_ins = HandIns::of(&added.rows);
    let book = Gradebook::new(&exercise, &hand_ins)?;
    // Warnings, since scripts rely on the exit code.
    match book.rows.iter().filter(|row| row.score().is_none() && !row.is_duplicate).count() {
        _ if book.rows.is_empty() => terminal::tell("warning: nothing was scored."),
        unscored if unscored == book.rows.len() => terminal::tell("warning: nothing was scored. The notes say why."),
        0 => {}
        unscored => {
            let all = counted(book.rows.len(), "hand-in");
            terminal::tell(&format!("warning: no score for {unscored} of {all}. The notes say why."));
        }
    }
    let records = hand_ins.others().iter().filter(|file| file.is_record).count();
    if records > 0 && !exercise.asks_for_records() {
        terminal::tell(&format!(
            "warning: no task asks for a record, so the table leaves out {}. “broker-lab worksheet” checks records.",
            counted(records, "record")
        ));
    }
    if added.copies > 0 {
        terminal::tell(&format!("note: {} came twice, and counted once.", counted(added.copies, "record")));
    }
    Ok(book.to_csv())
}

fn choice_needed(question: &WhoseQuestion) -> InputError {
    let choice = |(by, names): &(GroupBy, Vec<String>)| {
        format!("“--by {}” for {} ({})", by.id(), by.label().to_lowercase(), WhoseQuestion::in_short(names))
    };
    let choices: Vec<_> = question.answers.iter().map(choice).collect();
    InputError::new("the folders do not say whose each record is").advise(format!("Add {}.", choices.join(", or ")))
}

fn read(submissions: &[PathBuf]) -> Result<Download, InputError> {
    HandIns::check_count(submissions.len())?;
    let found = class_files::find(submissions, HandIns::MAX_ITEMS + 1);
    HandIns::check_count(found.len())?;
    let mut download = Download::default();
    for (name, path) in found {
        download.add_file(&name, files::read(&path, Archive::MAX_BYTES).as_deref().map_err(Clone::clone))?;
    }
    Ok(download)
}
