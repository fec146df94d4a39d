//! The page: views on the engine. It holds no rule of its own.
//!
//! Imports run one way: `shell`, `views`, `panels`, then `state` and `ui`, then `browser`.

mod browser;
mod panels;
mod shell;
mod state;
mod ui;
mod views;

/// Replaces the loading text with the lab.
pub fn start() {
    browser::report_panics();
    browser::remove_loading_text();
    leptos::mount::mount_to_body(shell::App);
}
