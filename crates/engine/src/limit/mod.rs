//! What a broker does not solve: the ways in which every gate can pass, and harm be done all the same.
//!
//! A limit is a name for people. The gates, the run and the auditor never see it.

pub(crate) mod beliefs;
pub(crate) mod example;
pub(crate) mod kind;
