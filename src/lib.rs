//! The page: views on the engine. It holds no rule of its own.
//!
//! Each feature has one folder, with its views and its stores. Imports run one way, as `tests/imports.rs` lists.

mod author;
mod browser;
mod explore;
mod figure;
mod navigation;
mod own;
mod practice;
mod reference;
mod request;
mod saved;
mod shell;
mod stage;
mod teach;
mod ui;
mod workshop;

use leptos::{mount::mount_to_body, view};

/// Replaces the loading text with the whole lab.
pub fn start() {
    browser::report_panics();
    // Leptos's own executor starts only with the first view.
    wasm_bindgen_futures::spawn_local(async {
        let link = navigation::Navigation::first_link();
        let is_full_lab = shell::Setting::of(&link) == shell::Setting::FullLab;
        let saved = if is_full_lab { Some(saved::open_saved_work().await) } else { None };
        browser::remove_loading_text();
        mount_to_body(move || view! { <shell::App saved /> });
    });
}

/// Replaces the loading text with a figure. The linker leaves out all that this does not reach.
pub fn start_figure_page() {
    browser::report_panics();
    browser::remove_loading_text();
    mount_to_body(figure::small_page::SmallPage);
}
