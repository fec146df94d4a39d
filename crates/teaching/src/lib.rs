//! Challenges, exercises and grading for Execution Broker Lab.
//!
//! It holds no rule and stores no answer: every key is computed by `broker-engine`. It does no I/O.

mod answer;
mod archive;
mod cache;
mod code;
mod content;
mod exercise;
mod file_kind;
mod gradebook;
mod grader;
mod hand_ins;
mod hints;
mod identity;
mod lms;
mod mark;
mod marking;
mod missing_gate;
mod next_step;
mod open_exercise;
mod open_task;
mod opening;
mod policy;
mod progress;
mod queue;
mod responses;
mod rows;
mod scorm;
mod start_here;
mod submission;
mod task;

pub use answer::Answer;
pub use archive::{Archive, PackedFile};
pub use cache::TaskCache;
pub use content::{Challenge, Challenges, Entry, Lesson, Reference, Step, Technique, story_fields};
pub use exercise::Exercise;
pub use file_kind::FileKind;
pub use gradebook::{Gradebook, Row};
pub use grader::{Grader, Grades};
pub use hand_ins::{HandIns, OtherFile};
pub use lms::{Resume, TaskStanding};
pub use mark::Mark;
pub use next_step::NextStep;
pub use open_exercise::{Fit, OpenExercise};
pub use open_task::OpenTask;
pub use policy::PolicyTask;
pub use progress::{Progress, ProgressFile};
pub use queue::{Queue, QueuedCard};
pub use rows::Received;
pub use start_here::{Chapter, Guess, Moment, PlayedChapter, StartHere, Turn};
pub use submission::Submission;
pub use task::{Ask, Task};
