//! What a job did to the simulated estate.

pub mod audit;
pub mod incident;
