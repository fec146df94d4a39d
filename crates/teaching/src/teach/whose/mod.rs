//! Whose each file is. That is decided once, when a download is added, and stored with the file's row.

pub mod copies;
pub mod download;
mod layout;
mod lms_names;
pub mod person;
pub mod question;
