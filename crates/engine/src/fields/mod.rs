//! What people can change about a scenario, and the values that it holds.

pub(crate) mod edit;
pub(crate) mod kind;
pub(crate) mod setup;
pub(crate) mod table;
pub(crate) mod values;
