//! What the user has done, in small stores that components take from context. Everything on screen is derived from it.

mod draft;
mod lab;
mod place;
mod route;
mod saved;
mod session;
mod shelf;
mod show;
mod trail;

pub use draft::{Draft, Saved, SavedAsItIs, Slot};
pub use lab::Lab;
pub use place::Place;
pub use route::{Address, Named, Route, Section, Theme, View};
pub use saved::{OwnScenarios, PublishedAt, progress};
pub use session::describe_edit;
pub use shelf::{Shelf, kept};
pub use show::{Panel, Shown};
