//! What each ready figure shows that the stage does not. Each is worked out from the engine's records.

pub(crate) mod asking;
pub(crate) mod catalog;
pub(crate) mod inheritance;
pub(crate) mod ladder;
pub(crate) mod limits;
pub(crate) mod look_up;
pub(crate) mod permit_uses;
pub(crate) mod planes;
pub(crate) mod record_parts;
pub(crate) mod silence;
pub(crate) mod swap;
