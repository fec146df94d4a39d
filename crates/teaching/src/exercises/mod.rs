//! A list of tasks on its way from an instructor to a trainee, and what is handed back.

pub mod code;
pub mod exercise;
pub mod lesson;
pub mod open_exercise;
mod plain_words;
pub mod second_form;
pub mod sharing;
pub mod submission;
