//! The page: views on the engine. It holds no rule of its own.

mod author;
mod browser;
mod decide;
mod figure;
mod harm;
mod open;
mod practice;
mod quarantine;
mod reference;
mod run;
mod shell;
mod state;
mod teach;
mod ui;
mod workshop;

/// Replaces the loading text with the lab.
pub fn start() {
    browser::report_panics();
    browser::remove_loading_text();
    leptos::mount::mount_to_body(shell::App);
}
