//! What Practice knows beyond the saved work.

mod answer_keys;
mod opened_exercises;

pub use answer_keys::AnswerKeys;
pub use opened_exercises::OpenedExercises;
