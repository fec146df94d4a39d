//! A zip or saved mail, opened like a folder.

use broker_engine::InputError;

use super::{archive::Archive, mail};
use crate::teach::whose::person::Person;

/// A file that is in no zip or mail any more.
#[derive(Debug)]
pub struct LooseFile {
    /// Its name, after those of the folders, zip and mail that held it.
    pub path: String,
    /// Who mailed it.
    pub sender: Option<Person>,
    /// Its bytes, or the reason why it has none.
    pub bytes: Result<Vec<u8>, InputError>,
}

impl LooseFile {
    /// Whether a file that starts like this holds others. It may then be as large as [`Archive::MAX_BYTES`].
    pub fn are_in(start: &[u8]) -> bool {
        Archive::is_zip(start) || mail::is_mail(start)
    }

    /// What a zip or a mail holds, or else the file itself. Each is unpacked when it is reached. A zip inside another
    /// file stays shut.
    pub fn all_in<'a>(path: &'a str, bytes: Result<&'a [u8], InputError>) -> Box<dyn Iterator<Item = Self> + 'a> {
        let alone = |bytes| Box::new(Self::out_of_mail(path.into(), bytes).into_iter());
        match bytes {
            Ok(zip) if Archive::is_zip(zip) => match Archive::files(zip) {
                Ok(inside) if inside.is_empty() => alone(Err(InputError::new("the zip holds no files"))),
                Ok(inside) => Box::new(
                    inside
                        .into_iter()
                        .flat_map(move |file| Self::out_of_mail(format!("{path}/{}", file.path()), file.unpack())),
                ),
                Err(error) => alone(Err(error)),
            },
            Ok(mail) if mail.len() > Archive::MAX_BYTES && mail::is_mail(mail) => {
                alone(Err(InputError::new("it passes the limit of 50 MB on saved mail")))
            }
            bytes => alone(bytes.map(Vec::from)),
        }
    }

    fn out_of_mail(path: String, bytes: Result<Vec<u8>, InputError>) -> Vec<Self> {
        match bytes.as_deref().ok().and_then(|bytes| mail::files_in(&path, bytes)) {
            Some(files) => {
                files.into_iter().map(|(path, sender, bytes)| Self { path, sender, bytes: Ok(bytes) }).collect()
            }
            None => vec![Self { path, sender: None, bytes }],
        }
    }
}
