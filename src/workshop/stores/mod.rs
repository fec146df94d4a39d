//! The open workshops, and the ways to change them.

mod background_replay;
mod findings;
mod importer;
mod replayed_workshop;
mod tool_filter;
mod workbench;
mod workshop_deletions;
mod workshop_draft;
mod workshop_share;

pub use importer::Importer;
pub use replayed_workshop::ReplayedWorkshop;
pub use tool_filter::ToolFilter;
pub use workbench::{OWN_WORKSHOP, Workbench, Workbenches};
pub use workshop_share::WorkshopShare;
