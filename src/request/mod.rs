//! The request that someone is changing, with its history and all that the engine makes of it.

mod edit_session;
mod live_request;

pub use edit_session::{EditSession, RunInput, describe_edit};
pub use live_request::{LiveRequest, Played};
