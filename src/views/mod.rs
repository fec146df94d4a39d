//! One module for each tab of the full lab. Quarantine and Reference are a single panel each.

pub mod decide;
pub mod practice;
pub mod run;
pub mod teach;
pub mod workshop;
