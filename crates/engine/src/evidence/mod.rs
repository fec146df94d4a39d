//! The evidence plane: the auditor, the record that holds the log, and checking a record by replay.

mod audit;
pub(crate) mod file;
mod input;
pub(crate) mod record;
pub(crate) mod verify;
