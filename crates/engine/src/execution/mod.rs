//! The execution plane: one capability, one worker, and a simulated target that checks every use.

pub(crate) mod broker;
pub(crate) mod capability;
mod declared;
pub(crate) mod design;
pub(crate) mod estate;
pub(crate) mod fault;
pub(crate) mod harm;
pub(crate) mod job;
pub(crate) mod ledger;
pub(crate) mod naive;
pub(crate) mod quarantine;
pub(crate) mod reality;
pub(crate) mod run;
mod site;
mod stray;
pub(crate) mod target;
pub(crate) mod ticket;
pub(crate) mod verifier;
mod worker;
