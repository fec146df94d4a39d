//! Challenges, exercises and grading for Execution Broker Lab.
//!
//! It holds no rule and stores no answer: every key is computed by `broker-engine`. It does no I/O.

mod answer;
mod archive;
mod cache;
mod class;
mod code;
mod comparison;
mod content;
mod exercise;
mod file_kind;
mod forgery;
mod gates_off;
mod gradebook;
mod grader;
mod hand_ins;
mod hints;
mod identity;
mod lesson;
mod lms;
mod mail;
mod mark;
mod marking;
mod missing_gate;
mod next_step;
mod old_versions;
mod open_exercise;
mod open_task;
mod opening;
mod plain_records;
mod plain_words;
mod policy;
mod progress;
mod queue;
mod record_goal;
mod record_reading;
mod record_set;
mod responses;
mod rows;
mod scorm;
mod second_form;
mod sharing;
mod sheet;
mod start_here;
mod state_identity;
mod submission;
mod task;
mod unpacking;
mod whose;
mod zip;

pub use answer::{Answer, record_letter};
pub use archive::{Archive, PackedFile};
pub use cache::TaskCache;
pub use comparison::{Comparison, Gain, SamePeople, Standing};
pub use content::{Challenge, Challenges, Entry, Reference, Step, Technique, story_fields};
pub use exercise::{Exercise, Plan};
pub use file_kind::FileKind;
pub use forgery::Forgery;
pub use gradebook::{Chosen, Gradebook, Row};
pub use grader::{Grader, Grades};
pub use hand_ins::{HandIns, OtherFile, Position};
pub use lesson::{Lesson, LessonPart};
pub use lms::{Resume, TaskStanding};
pub use mark::Mark;
pub use next_step::NextStep;
pub use open_exercise::{Fit, OpenExercise};
pub use open_task::OpenTask;
pub use policy::PolicyTask;
pub use progress::{Progress, ProgressFile};
pub use queue::{Queue, QueuedCard};
pub use record_goal::RecordGoal;
pub use record_reading::RecordReading;
pub use record_set::record_set;
pub use rows::Received;
pub use second_form::SecondForm;
pub use sharing::without_words;
pub use start_here::{Chapter, Guess, Moment, PlayedChapter, StartHere, Turn};
pub use submission::{Submission, TaskAnswer};
pub use task::{Ask, Task};
pub use unpacking::LooseFile;
pub use whose::{
    download::{Addition, Download},
    person::{GroupBy, Person, Whose},
    question::WhoseQuestion,
};
