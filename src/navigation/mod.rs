//! Where the person is, as a link says it, and the ways to move.

mod address;
mod browser_history;
mod destinations;
mod links;
mod moves;
mod ready_figure;
mod route;
mod route_keys;
mod section;
mod show;
mod theme;
mod view;

pub use address::Address;
pub use links::{BadLink, ExampleLink, FullLabElsewhere, MendFirst, TopicLink};
pub use moves::Navigation;
pub use ready_figure::ReadyFigure;
pub use route::Route;
pub use section::Section;
pub use show::{Panel, Shown};
pub use theme::Theme;
pub use view::View;
