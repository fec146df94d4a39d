//! `grade`: scoring a class's hand-ins.

use std::path::{Path, PathBuf};

use broker_engine::{InputError, counted, json};
use broker_teaching::{Archive, Exercise, Gradebook, HandIns, LessonPart, files_in_mail, is_named_by_an_lms};
use walkdir::WalkDir;

use crate::{files, terminal};

pub fn run(exercise: &Path, submissions: &[PathBuf]) -> Result<String, InputError> {
    let exercise = match LessonPart::find(&exercise.to_string_lossy()) {
        Some(part) => part.exercise().clone(),
        None => files::open(exercise, |bytes| Exercise::from_json(&json::read(bytes)?))?,
    };
    submissions.iter().try_for_each(|path| files::check_exists(path))?;
    let named: Vec<_> = submissions.iter().flat_map(|path| files_at(path)).take(HandIns::MAX_ITEMS + 1).collect();
    let mut hand_ins = HandIns::default();
    hand_ins.check_room(named.len().max(submissions.len()))?;
    for (name, path) in named {
        add(&mut hand_ins, &name, files::read(&path, Archive::MAX_BYTES))?;
    }
    let book = Gradebook::new(&exercise, &mut hand_ins)?;
    // Warnings, since scripts rely on the exit code.
    match book.rows.iter().filter(|row| row.score().is_none()).count() {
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
    Ok(book.to_csv())
}

/// A file, or all in a folder, each named as the page would see it.
fn files_at(path: &Path) -> Vec<(String, PathBuf)> {
    if !path.is_dir() {
        let sender = path.parent().map(files::bare_name).filter(|folder| is_named_by_an_lms(folder));
        let folder = sender.map(|folder| folder + "/").unwrap_or_default();
        return vec![(folder + &files::bare_name(path), path.into())];
    }
    // What cannot be listed is kept, so that reading it gives a row with the cause.
    let found = WalkDir::new(path).sort_by_file_name().into_iter().filter_map(|entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir() && !is_stream(entry.path())).then(|| entry.into_path()),
        Err(error) => error.path().map(Path::to_owned),
    });
    let named = found.map(|file| {
        let inside = files::name(file.strip_prefix(path).unwrap_or(&file)).replace('\\', "/");
        (format!("{}/{inside}", files::bare_name(path)), file)
    });
    named.filter(|(name, _)| !Archive::is_clutter(name)).take(HandIns::MAX_ITEMS + 1).collect()
}

/// A named pipe, a socket or a device, which could keep a reader waiting for ever.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn add(hand_ins: &mut HandIns, name: &str, bytes: Result<Vec<u8>, InputError>) -> Result<(), InputError> {
    match bytes {
        Ok(zip) if Archive::is_zip(&zip) => match Archive::files(&zip) {
            Ok(inside) => {
                hand_ins.check_room(inside.len())?;
                inside.iter().for_each(|file| add_file(hand_ins, &format!("{name}/{}", file.path()), file.unpack()));
            }
            Err(error) => add_file(hand_ins, name, Err(error)),
        },
        bytes => add_file(hand_ins, name, bytes),
    }
    Ok(())
}

fn add_file(hand_ins: &mut HandIns, name: &str, bytes: Result<Vec<u8>, InputError>) {
    match bytes.as_deref().ok().and_then(|bytes| files_in_mail(name, bytes)) {
        Some(inside) => inside.iter().for_each(|(name, bytes)| hand_ins.add_file(name, Ok(bytes))),
        None => hand_ins.add_file(name, bytes.as_deref().map_err(Clone::clone)),
    }
}
