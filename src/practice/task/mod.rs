//! One task, of a challenge or an exercise.

mod approver;
pub mod card;
pub mod challenge;
mod limit;
mod make_record;
mod missing_gate;
pub mod on_paper;
pub mod opening;
mod picture;
mod policy;
mod policy_on_paper;
mod prediction;
mod read_record;
pub mod record_outline;
mod repair;
mod sheet;
pub mod situation;
mod tick_box;
