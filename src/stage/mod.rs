//! The stage. `broker-stage` works out what it shows, and these components only draw that.

mod bars;
pub mod beliefs;
pub mod execution;
mod explain;
pub mod figures;
mod flags;
pub mod job;
pub mod live;
mod plates;
pub mod player;
pub mod pointing;
pub mod save;
pub mod ticket;
