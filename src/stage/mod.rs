//! The stage. `broker-stage` works out what it shows, and these components only draw that.

mod bars;
pub mod execution;
pub mod figures;
pub mod job;
pub mod live;
mod plates;
pub mod player;
pub mod pointing;
pub mod save;
pub mod ticket;
