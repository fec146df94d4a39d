//! From what was picked or dropped to texts of a known kind, a slice at a time.

use broker_engine::{InputError, MAX_FILE_BYTES, decode};
use broker_store::is_backup;
use broker_teaching::{Archive, FileKind, HandIns, LooseFile, Person};
use broker_workshop::Contents;

use super::file_routing::Holds;
use crate::{
    browser::{
        files::{self, File},
        timing::Slices,
    },
    practice::stores::AnswerKeys,
    teach::stores::Inbox,
};

pub struct Opened {
    pub name: String,
    /// Who mailed it.
    pub sender: Option<Person>,
    pub text: Result<String, InputError>,
    /// The file itself, where another reader needs more of it than the limit on a hand-in.
    pub whole: Option<File>,
}

fn identify(file: LooseFile, is_in_workshop: bool, whole: impl FnOnce(&str, &[u8]) -> File) -> (Opened, Holds) {
    let LooseFile { path: name, sender, bytes } = file;
    let text = bytes.as_deref().map_err(Clone::clone).and_then(HandIns::text_of);
    let kind = text.as_deref().map_or_else(|error| FileKind::Unknown(error.clone()), FileKind::of);
    let (holds, whole) = match (bytes.as_deref(), kind) {
        (Ok(start), _) if is_backup(start) => (Holds::SavedWork, Some(whole(&name, start))),
        (Ok(start), FileKind::Unknown(error)) if is_in_workshop || Contents::may_be_in(&decode(start).lossy) => {
            (Holds::PerhapsAnImport(error), Some(whole(&name, start)))
        }
        (_, kind) => (Holds::Other(kind), None),
    };
    (Opened { name, sender, text, whole }, holds)
}

/// A zip or a mail gives the files in it. `tell` hears of long work.
pub async fn read_all(
    files: Vec<File>,
    inbox: Inbox,
    keys: AnswerKeys,
    is_in_workshop: bool,
    tell: impl Fn(String),
) -> Result<Vec<(Opened, Holds)>, InputError> {
    let (mut opened, mut slices) = (Vec::new(), Slices::start());
    let earlier = inbox.count();
    HandIns::check_count(earlier + files.len())?;
    // A few reads are started together, since waiting for each in turn takes longer than checking it.
    for batch in files.chunks(16) {
        let readings: Vec<_> = batch.iter().map(|file| files::read(file, MAX_FILE_BYTES)).collect();
        for (file, reading) in batch.iter().zip(readings) {
            let (name, mut bytes) = (file.name(), reading.await);
            let holds_files = bytes.as_deref().is_ok_and(LooseFile::are_in);
            if holds_files {
                bytes = files::read(file, Archive::MAX_BYTES).await;
            }
            let whole = |name: &str, bytes: &[u8]| if holds_files { File::new(name, bytes) } else { file.clone() };
            for loose in LooseFile::all_in(&name, bytes.as_deref().map_err(Clone::clone)) {
                let (next, mut holds) = identify(loose, is_in_workshop, whole);
                if let Holds::Other(FileKind::Exercise(Ok(exercise))) = &holds {
                    if !keys.are_ready(exercise) {
                        tell(format!("Opening the tasks in {}…", next.name));
                    }
                    if let Err(error) = keys.wait_for(exercise).await {
                        holds = Holds::Other(FileKind::Exercise(Err(error)));
                    }
                }
                opened.push((next, holds));
                HandIns::check_count(earlier + opened.len())?;
                if slices.give_way_if_due().await && files.len().max(opened.len()) > 500 {
                    tell(format!("Reading the files: {} so far…", opened.len()));
                }
            }
        }
    }
    if opened.is_empty() { Err(InputError::new("the folder holds no files")) } else { Ok(opened) }
}
