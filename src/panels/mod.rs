//! The parts that several views share, and all that a figure can show. They know nothing of any view.

pub mod author;
pub mod decision;
pub mod figure;
pub mod harm;
pub mod job;
pub mod links;
pub mod quarantine;
pub mod reference;
pub mod save_status;
pub mod stage;
pub mod task;
pub mod workshop;
