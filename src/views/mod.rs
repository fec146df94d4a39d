//! One module for each tab of the full lab. Quarantine and Reference are a single panel each.

pub mod explore;
pub mod practice;
pub mod present;

pub mod teach;
pub mod workshop;
