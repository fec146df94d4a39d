//! How work from earlier releases is read, so that it keeps the scores that it had. Nothing newer passes through here.

pub mod senders;
mod submissions;
