//! Reading the files that are named on the command line.

use std::{
    fs::File,
    io::{self, Read, stdin},
    path::Path,
};

use broker_engine::{InputError, MAX_FILE_BYTES, Scenario, json, visible_line};

/// Stops one byte past the limit, which is enough for the engine to refuse the file.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    let mut read = |from: &mut dyn Read| from.take(limit as u64 + 1).read_to_end(&mut bytes);
    let read = if is_stdin(path) { read(&mut stdin()) } else { File::open(path).and_then(|mut file| read(&mut file)) };
    read.map(|_| bytes).map_err(cannot_read)
}

fn cannot_read(error: io::Error) -> InputError {
    InputError::new(format!("it cannot be read ({error})"))
}

/// Refuses a name that leads to nothing.
pub fn check_exists(path: &Path) -> Result<(), InputError> {
    if is_stdin(path) { Ok(()) } else { path.metadata().map(drop).map_err(|error| name_in(path, &cannot_read(error))) }
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    visible_line(&path.display().to_string())
}

/// The name without its folders, as the page would see it.
pub fn bare_name(path: &Path) -> String {
    name(path.file_name().map_or(path, Path::new))
}

/// Opens a file with `open`, and names it in any error.
pub fn open<T>(path: &Path, open: impl FnOnce(&[u8]) -> Result<T, InputError>) -> Result<T, InputError> {
    read(path, MAX_FILE_BYTES).and_then(|bytes| open(&bytes)).map_err(|error| name_in(path, &error))
}

/// An error that says which file it is in.
pub fn name_in(path: &Path, error: &InputError) -> InputError {
    InputError::new(format!("{}: {error}", name(path)))
}

/// A built-in scenario by its id, or a file.
pub fn scenario(path: &Path) -> Result<Scenario, InputError> {
    match Scenario::find(&path.to_string_lossy()) {
        Err(_) if is_stdin(path) || path.exists() || path.extension().is_some() => {
            open(path, |bytes| Scenario::from_json(&json::read(bytes)?))
        }
        found => found,
    }
}
