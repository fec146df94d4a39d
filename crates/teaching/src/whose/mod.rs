//! Whose each file is. That is decided once, when a download is added, and stored with the file's row.

pub(crate) mod copies;
pub(crate) mod download;
pub(crate) mod layout;
pub(crate) mod lms_names;
pub(crate) mod person;
pub(crate) mod question;
