//! The chosen exercise, its sittings, and what the class has handed in.

mod exercise_drafts;
mod inbox;
mod sharing;

pub use exercise_drafts::ExerciseDrafts;
pub use inbox::Inbox;
pub use sharing::Sharing;
