//! Open paths: what an agent that obeys planted text could still do under a policy.
//!
//! The attacks are symbolic. They name tools and targets, and hold no wording that would work on a model.

mod aims;
mod attempts;
pub(crate) mod paths;
pub(crate) mod prober;
mod remedy;
mod sources;
