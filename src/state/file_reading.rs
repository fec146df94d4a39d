//! From what was picked or dropped to texts of a known kind, a slice at a time.

use broker_engine::{InputError, MAX_FILE_BYTES, decode};
use broker_store::is_backup;
use broker_teaching::{Archive, FileKind, HandIns, files_in_mail};

use broker_workshop::Contents;

use super::{answer_keys::AnswerKeys, inbox::Inbox};
use crate::browser::{
    files::{self, File},
    timing::Slices,
};

pub struct Opened {
    pub name: String,
    pub kind: FileKind,
    pub text: Result<String, InputError>,
    /// A file that the workshop may know what to do with. It reads that for itself.
    pub import: Option<File>,
    /// A file of all that a browser held, which may be of any size.
    pub saved_work: Option<File>,
}

impl Opened {
    fn new(name: String, bytes: Result<Vec<u8>, InputError>) -> Self {
        let text = bytes.and_then(|bytes| HandIns::text_of(&bytes));
        let kind = text.as_deref().map_or_else(|error| FileKind::Unknown(error.clone()), FileKind::of);
        Self { name, kind, text, import: None, saved_work: None }
    }
}

/// What a zip or a mail holds joins the end of the files, but a zip inside it stays shut. `tell` hears of long work.
pub async fn read_all(
    mut files: Vec<File>,
    inbox: Inbox,
    keys: AnswerKeys,
    is_in_workshop: bool,
    tell: impl Fn(String),
) -> Result<Vec<Opened>, InputError> {
    let (given, mut done) = (files.len(), 0);
    let (mut opened, mut containers, mut slices) = (Vec::new(), 0, Slices::start());
    while done < files.len() {
        inbox.check_room(files.len() - containers)?;
        // A few reads are started together, since waiting for each in turn takes longer than checking it.
        let batch: Vec<_> =
            files.iter().skip(done).take(16).map(|file| (file.clone(), files::read(file, MAX_FILE_BYTES))).collect();
        for (file, reading) in batch {
            let mut bytes = reading.await;
            let is_zip = done < given && bytes.as_deref().is_ok_and(Archive::is_zip);
            done += 1;
            // Told before the limit applies, since the workshop's own is higher.
            let may_be_import = bytes.as_deref().is_ok_and(|start| Contents::may_be_in(&decode(start).lossy));
            let is_saved_work = bytes.as_deref().is_ok_and(is_backup);
            if is_zip {
                let zip = files::read(&file, Archive::MAX_BYTES).await;
                match zip.as_deref().map_err(Clone::clone).and_then(Archive::files) {
                    Ok(inside) if !inside.is_empty() => {
                        for packed in inside {
                            let name = format!("{}/{}", file.name(), packed.path());
                            match packed.unpack() {
                                Ok(bytes) => files.push(File::new(&name, &bytes[..])),
                                Err(error) => opened.push(Opened::new(name, Err(error))),
                            }
                            slices.give_way_if_due().await;
                        }
                        containers += 1;
                        continue;
                    }
                    other => bytes = other.and(Err(InputError::new("the zip holds no files"))),
                }
            }
            if let Some(inside) = bytes
                .as_deref()
                .ok()
                .filter(|mail| mail.len() <= MAX_FILE_BYTES)
                .and_then(|mail| files_in_mail(&file.name(), mail))
            {
                files.extend(inside.iter().map(|(name, bytes)| File::new(name, &bytes[..])));
                containers += 1;
                continue;
            }
            let mut next = Opened::new(file.name(), bytes);
            if is_saved_work {
                next.saved_work = Some(file);
            } else if matches!(next.kind, FileKind::Unknown(_)) && !is_zip && (may_be_import || is_in_workshop) {
                next.import = Some(file);
            }
            if let FileKind::Exercise(Ok(exercise)) = &next.kind {
                if !keys.are_ready(exercise) {
                    tell(format!("Opening the tasks in {}…", next.name));
                }
                if let Err(error) = keys.wait_for(exercise).await {
                    next.kind = FileKind::Exercise(Err(error));
                }
            }
            opened.push(next);
            if slices.give_way_if_due().await && files.len() > 500 {
                tell(format!("Reading the files: {done} of {}…", files.len()));
            }
        }
    }
    if opened.is_empty() { Err(InputError::new("the folder holds no files")) } else { Ok(opened) }
}
