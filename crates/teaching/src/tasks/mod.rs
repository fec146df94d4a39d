//! Each kind of task: how it is opened, what its key is, and how an answer is marked.

pub mod answer;
pub mod cache;
pub mod forgery;
pub mod gates_off;
mod hints;
mod identity;
mod limit;
pub mod mark;
mod marking;
mod missing_gate;
pub mod open_task;
mod opening;
pub mod policy;
mod policy_goal;
pub mod queue;
pub mod record_goal;
pub mod record_reading;
pub mod state_identity;
pub mod task;
