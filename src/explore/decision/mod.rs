//! One request and its decision: its controls, verdict and reasons.

pub mod approval;
pub mod controls;
pub mod fix;
pub mod found;
pub mod pictures;
pub mod prove;
pub mod reasons;
pub mod record;
pub mod scenarios;
pub mod takeaway;
pub mod tone;
mod toward;
pub mod verdict;
pub mod weakened;
