//! From a class's files to its scores.

mod class;
pub mod comparison;
pub mod files;
pub mod gradebook;
pub mod grader;
pub mod hand_ins;
mod plain_records;
pub mod record_set;
mod responses;
pub mod rows;
mod scorm;
pub mod sheet;
pub mod whose;
