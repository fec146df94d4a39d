//! The form in which an author writes a scenario.

pub mod scenario_draft;
pub mod world_parts;
