//! What the lab keeps of a person's work: a row for each thing, and the named actions that change those rows.
//!
//! It does no I/O. The page hands a [`Work`] the rows that its database holds, and writes the [`Change`]s that it gives.

mod answers;
mod backup;
mod challenges;
mod change;
mod exercises;
mod hand_ins;
mod joining;
mod kind;
mod old_versions;
mod operations;
mod overview;
mod row;
mod scenarios;
mod settings;
mod thing;
mod undo;
mod unwritten;
mod work;
mod working;
mod workshops;

pub use answers::{ExerciseAnswers, TakenExercise, Trainee};
pub use backup::is_backup;
pub use change::Change;
pub use exercises::TeachChoices;
pub use hand_ins::PastedCodes;
pub use kind::Kind;
pub use overview::Listed;
pub use row::{Row, RowId};
pub use scenarios::OwnScenario;
pub use settings::{PublishedAt, Setting};
pub use thing::Plain;
pub use undo::Undo;
pub use work::{Surroundings, Work};
pub use working::Working;
pub use workshops::{ImportedLog, KeptLog, StoredWorkshop};
