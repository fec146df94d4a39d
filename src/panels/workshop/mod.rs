//! The parts of a workshop: its policy, its traces and its score.

pub mod bench;
pub mod bulk;
pub mod call_editor;
pub mod call_picture;
pub mod downloads;
pub mod gates;
pub mod guide;
pub mod import;
pub mod logs;
pub mod parts;
pub mod path_picture;
pub mod paths;
pub mod place_row;
pub mod places;
pub mod proposal;
pub mod review;
pub mod score;
pub mod share;
pub mod summary;
pub mod targets;
pub mod timeline;
pub mod tool_row;
pub mod tools;
pub mod traces;
