//! The field kit: what people take away to a real deployment. All of it is generated from the engine's own tables.

pub(crate) mod contract;
pub(crate) mod matrix;
pub(crate) mod spreadsheet;
pub(crate) mod worksheet;
