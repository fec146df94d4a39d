//! What is stored of whose a hand-in is.

use serde::{Deserialize, Serialize};

/// Someone who handed in work. Grading goes by the id alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub(crate) id: String,
    pub(crate) name: String,
    /// Whether the instructor named them. Only that outranks what a submission says of itself.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_set_by_hand: bool,
}

impl Person {
    pub(crate) fn new(id: String, name: &str) -> Self {
        Self { id, name: name.into(), is_set_by_hand: false }
    }

    /// Someone whom the instructor has named, with an id that nobody else has.
    pub fn by_hand(id: String, name: &str) -> Self {
        Self { id, name: name.trim().into(), is_set_by_hand: true }
    }
}

/// What stands for one person among files and folders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupBy {
    /// As in `ann/hold.json` and `ann/deny.json`.
    Folder,
    /// As in `hold/ann.json` and `deny/ann.json`.
    Name,
    /// No two files are one person's.
    File,
}

impl GroupBy {
    /// Every choice.
    pub const ALL: [Self; 3] = [Self::Folder, Self::Name, Self::File];

    /// As it is typed after `--by`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Folder => "folder",
            Self::Name => "name",
            Self::File => "file",
        }
    }

    /// In words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Folder => "One person a folder",
            Self::Name => "One person a file name",
            Self::File => "Each file apart",
        }
    }
}

/// Whose a hand-in is. Pasted codes, and rows that an earlier release stored, begin with neither part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Whose {
    /// A record from a download has no score until it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) person: Option<Person>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) origin: Option<Origin>,
}

/// How a hand-in came.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Origin {
    /// The same for all the files that were added together.
    pub download: String,
    pub known_by: KnownBy,
}

/// What told whose a file is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum KnownBy {
    /// An LMS's naming, which gave this id.
    Lms(String),
    /// The message with this id.
    Mail(String),
    /// Folders that leave no doubt.
    Layout(GroupBy),
    /// The instructor's answer.
    Answer(GroupBy),
    Nothing,
}

impl KnownBy {
    pub fn group_by(&self) -> Option<GroupBy> {
        match self {
            Self::Layout(by) | Self::Answer(by) => Some(*by),
            Self::Lms(_) | Self::Mail(_) | Self::Nothing => None,
        }
    }
}

impl Whose {
    pub(crate) fn new(download: &str, known_by: KnownBy, person: Option<Person>) -> Self {
        Self { person, origin: Some(Origin { download: download.into(), known_by }) }
    }

    /// The same, as this person's.
    pub fn given_to(&self, person: Person) -> Self {
        Self { person: Some(person), origin: self.origin.clone() }
    }

    pub(crate) fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the instructor has yet to say.
    pub fn is_open(&self) -> bool {
        self.origin.is_some() && self.person.is_none()
    }

    /// The id of the download whose folders it lay in, if no LMS or mail said whose it is.
    pub fn download_to_ask_about(&self) -> Option<&str> {
        self.origin.as_ref().filter(|_| self.sender().is_none()).map(|origin| origin.download.as_str())
    }

    pub(crate) fn known_by(&self) -> Option<&KnownBy> {
        self.origin.as_ref().map(|origin| &origin.known_by)
    }

    pub(crate) fn is_from_mail(&self) -> bool {
        matches!(self.known_by(), Some(KnownBy::Mail(_)))
    }

    pub(crate) fn sender(&self) -> Option<&str> {
        match self.known_by()? {
            KnownBy::Lms(id) | KnownBy::Mail(id) => Some(id),
            KnownBy::Layout(_) | KnownBy::Answer(_) | KnownBy::Nothing => None,
        }
    }
}
