//! The parts of a workshop: its policy, its traces and its score.

pub mod bench;
mod bulk;
mod call_editor;
mod call_picture;
mod downloads;
pub mod gates;
pub mod guide;
pub mod import;
pub mod in_a_figure;
mod logs;
mod parts;
mod path_picture;
mod paths;
mod place_row;
mod places;
mod proposal;
pub mod review;
pub mod score;
pub mod share;
mod summary;
mod targets;
pub mod timeline;
mod tool_row;
mod tools;
mod traces;
