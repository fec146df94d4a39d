//! Zips, mail and loose files, and what each holds.

pub mod archive;
pub mod file_kind;
mod mail;
pub mod unpacking;
pub mod zip;
