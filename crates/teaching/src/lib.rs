//! Challenges, exercises and grading for Execution Broker Lab.
//!
//! It holds no rule and stores no answer: every key is computed by `broker-engine`. It does no I/O.

mod author;
mod content;
mod exercises;
mod explore;
mod link;
mod old_versions;
mod own;
mod practice;
mod tasks;
mod teach;

pub use author::scenario_draft;
pub use author::world_parts;
pub use content::{Challenge, Challenges, Entry, Reference, Technique, story_fields};
pub use exercises::exercise::{Exercise, Plan};
pub use exercises::lesson::{Lesson, LessonPart};
pub use exercises::open_exercise::{Fit, OpenExercise};
pub use exercises::second_form::SecondForm;
pub use exercises::sharing::without_words;
pub use exercises::submission::{Submission, TaskAnswer};
pub use explore::next_step::NextStep;
pub use link::{Link, LinkKey};
pub use own::{
    answers::{NAMES, OwnAnswers},
    design::{Case, OperationDesign},
    missing::BrokerPart,
    operation::OwnOperation,
    questions::{OwnQuestion, UNKNOWN},
};
pub use practice::lms::{Resume, TaskStanding};
pub use practice::progress::{Progress, ProgressFile};
pub use practice::start_here::{Chapter, Guess, Moment, PlayedChapter, StartHere, Turn};
pub use tasks::answer::{Answer, record_letter};
pub use tasks::cache::TaskCache;
pub use tasks::forgery::Forgery;
pub use tasks::mark::Mark;
pub use tasks::open_task::OpenTask;
pub use tasks::policy::PolicyTask;
pub use tasks::queue::{Queue, QueuedCard};
pub use tasks::record_goal::RecordGoal;
pub use tasks::record_reading::RecordReading;
pub use tasks::task::{Ask, Task};
pub use teach::comparison::{Comparison, Gain, SamePeople, Standing};
pub use teach::files::archive::{Archive, PackedFile};
pub use teach::files::file_kind::FileKind;
pub use teach::files::unpacking::LooseFile;
pub use teach::gradebook::{Chosen, Gradebook, Row};
pub use teach::grader::{Grader, Grades};
pub use teach::hand_ins::{HandIns, OtherFile, Position};
pub use teach::record_set::record_set;
pub use teach::rows::Received;
pub use teach::whose::{
    copies::copies_of,
    download::{Addition, Download},
    person::{GroupBy, Person, Whose},
    question::WhoseQuestion,
};
