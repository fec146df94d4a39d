//! The parts that several views share, and all that a figure can show. They know nothing of any view.

pub mod author;
pub mod decision;
pub mod draft_status;
pub mod figure;
pub mod harm;
pub mod job;
pub mod lasting;
pub mod links;
pub mod quarantine;
pub mod reference;
pub mod stage;
pub mod task;
pub mod workshop;
