//! What leads someone on through the lab.

pub mod next_step;
