//! Challenges, exercises and grading for Execution Broker Lab.
//!
//! It holds no rule and stores no answer: every key is computed by `broker-engine`. It does no I/O.

#![warn(missing_docs)]

mod archive;
mod cache;
mod code;
mod content;
mod exercise;
mod gradebook;
mod grader;
mod identity;
mod lms;
mod mark;
mod missing_gate;
mod pile;
mod policy;
mod progress;
mod queue;
mod responses;
mod scorm;
mod submission;
mod task;

pub use archive::{Archive, PackedFile};
pub use cache::TaskCache;
pub use content::{Challenge, Challenges, Entry, Lesson, Reference, Step, Technique};
pub use exercise::Exercise;
pub use gradebook::{Gradebook, Row};
pub use grader::{Grader, Grades};
pub use identity::{Fit, OpenExercise};
pub use lms::{Resume, TaskStanding};
pub use mark::{Answer, Mark};
pub use pile::{OtherFile, Pile};
pub use policy::PolicyTask;
pub use progress::{Progress, ProgressFile};
pub use queue::{Queue, QueuedCard};
pub use submission::Submission;
pub use task::{Ask, Puzzle, Task};
