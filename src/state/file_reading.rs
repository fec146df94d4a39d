//! From what was picked or dropped to texts of a known kind, a slice at a time.

use broker_engine::{InputError, MAX_FILE_BYTES, decode};
use broker_store::is_backup;
use broker_teaching::{Archive, FileKind, HandIns, LooseFile, Person};

use broker_workshop::Contents;

use super::{answer_keys::AnswerKeys, inbox::Inbox};
use crate::browser::{
    files::{self, File},
    timing::Slices,
};

pub struct Opened {
    pub name: String,
    /// Who mailed it.
    pub sender: Option<Person>,
    pub kind: FileKind,
    pub text: Result<String, InputError>,
    /// A file that the workshop may know what to do with. It reads that for itself.
    pub import: Option<File>,
    /// A file of all that a browser held, which may be of any size.
    pub saved_work: Option<File>,
}

impl Opened {
    /// `whole` gives the file itself, where another reader needs more of it than the limit on a hand-in.
    fn new(file: LooseFile, is_in_workshop: bool, whole: impl FnOnce(&str, &[u8]) -> File) -> Self {
        let LooseFile { path: name, sender, bytes } = file;
        let text = bytes.as_deref().map_err(Clone::clone).and_then(HandIns::text_of);
        let kind = text.as_deref().map_or_else(|error| FileKind::Unknown(error.clone()), FileKind::of);
        let (mut import, mut saved_work) = (None, None);
        match bytes.as_deref() {
            Ok(start) if is_backup(start) => saved_work = Some(whole(&name, start)),
            Ok(start)
                if matches!(kind, FileKind::Unknown(_))
                    && (is_in_workshop || Contents::may_be_in(&decode(start).lossy)) =>
            {
                import = Some(whole(&name, start));
            }
            Ok(_) | Err(_) => {}
        }
        Self { name, sender, kind, text, import, saved_work }
    }
}

/// A zip or a mail gives the files in it. `tell` hears of long work.
pub async fn read_all(
    files: Vec<File>,
    inbox: Inbox,
    keys: AnswerKeys,
    is_in_workshop: bool,
    tell: impl Fn(String),
) -> Result<Vec<Opened>, InputError> {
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
                let mut next = Opened::new(loose, is_in_workshop, whole);
                if let FileKind::Exercise(Ok(exercise)) = &next.kind {
                    if !keys.are_ready(exercise) {
                        tell(format!("Opening the tasks in {}…", next.name));
                    }
                    if let Err(error) = keys.wait_for(exercise).await {
                        next.kind = FileKind::Exercise(Err(error));
                    }
                }
                opened.push(next);
                HandIns::check_count(earlier + opened.len())?;
                if slices.give_way_if_due().await && files.len().max(opened.len()) > 500 {
                    tell(format!("Reading the files: {} so far…", opened.len()));
                }
            }
        }
    }
    if opened.is_empty() { Err(InputError::new("the folder holds no files")) } else { Ok(opened) }
}
