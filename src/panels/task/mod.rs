//! One task, of a challenge or an exercise.

pub mod approver;
pub mod card;
pub mod challenge;
pub mod make_record;
pub mod missing_gate;
pub mod on_paper;
pub mod opening;
pub mod picture;
pub mod policy;
pub mod policy_on_paper;
pub mod prediction;
pub mod read_record;
pub mod record_outline;
pub mod repair;
pub mod sheet;
pub mod situation;
pub mod tick_box;
