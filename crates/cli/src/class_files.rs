//! The files that `grade` is given, each named as the page would see it.

use std::{
    collections::BTreeSet,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use broker_teaching::Archive;
use walkdir::WalkDir;

use crate::files;

/// Each is a name and a path. A file that the arguments lead to twice is found once.
pub fn find(arguments: &[PathBuf], most: usize) -> Vec<(String, PathBuf)> {
    let paths: Vec<_> = arguments.iter().map(|path| whole(path)).collect();
    let (holders, loose): (Vec<_>, Vec<_>) =
        paths.iter().filter(|path| !files::is_stdin(path)).partition(|path| holds_files(path));
    let are_named_apart = BTreeSet::from_iter(holders.iter().map(|path| path.file_name())).len() == holders.len();
    let (above_holders, above_loose) = (folder_above(&holders), folder_above(&loose));
    let name = |path: &Path| {
        // Loose files keep the folders that they differ in, since those may be people's.
        let above = match holds_files(path) {
            true if are_named_apart => path.parent(),
            true => above_holders,
            false => above_loose,
        };
        with_slashes(above.and_then(|above| path.strip_prefix(above).ok()).unwrap_or(path))
    };
    let (mut seen, found) = (BTreeSet::new(), paths.iter().flat_map(|path| files_at(path, name(path), most)));
    found.filter(|(_, path)| seen.insert(path.clone())).take(most).collect()
}

fn holds_files(path: &Path) -> bool {
    path.is_dir() || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The path from the root. Its last part keeps its name, even if it is a link.
fn whole(path: &Path) -> PathBuf {
    if files::is_stdin(path) {
        return path.into();
    }
    let folder = path.parent().and_then(|folder| Path::new(".").join(folder).canonicalize().ok());
    let named = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
    named.or_else(|| path.canonicalize().ok()).unwrap_or_else(|| path.into())
}

/// The deepest folder that holds them all.
fn folder_above<'a>(paths: &[&'a PathBuf]) -> Option<&'a Path> {
    let holds_all = |folder: &&Path| paths.iter().all(|path| path.parent().is_some_and(|own| own.starts_with(folder)));
    paths.first()?.ancestors().find(holds_all)
}

fn with_slashes(path: &Path) -> String {
    files::name(path).replace(MAIN_SEPARATOR, "/")
}

/// A file, or all in a folder.
fn files_at(path: &Path, name: String, most: usize) -> Vec<(String, PathBuf)> {
    if !path.is_dir() {
        return vec![(name, path.into())];
    }
    // What cannot be listed is kept, so that reading it gives a row with the cause.
    let found = WalkDir::new(path).sort_by_file_name().into_iter().filter_map(|entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir() && !is_stream(entry.path())).then(|| entry.into_path()),
        Err(error) => error.path().map(Path::to_owned),
    });
    let named = found.map(|file| (format!("{name}/{}", with_slashes(file.strip_prefix(path).unwrap_or(&file))), file));
    named.filter(|(name, _)| !Archive::is_clutter(name)).take(most).collect()
}

/// A named pipe, a socket or a device, which could keep a reader waiting for ever.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir())
}
