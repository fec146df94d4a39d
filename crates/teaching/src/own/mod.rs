//! "Your operation": from a person's answers about their own work to a design, its tests and its sheet.

pub mod answers;
pub mod design;
pub mod missing;
pub mod operation;
pub mod questions;
mod world;
