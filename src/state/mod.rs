//! What the user has done. Everything on screen is derived from it.

mod lab;
mod page;
pub mod route;
mod session;

pub use lab::Lab;
pub use page::{Notice, Page};
