//! The page: views on the engine. It holds no rule of its own.
//!
//! Imports run one way: `shell`, `views`, `panels`, then `state` and `ui`, then `browser`.

mod browser;
mod panels;
mod shell;
mod state;
mod ui;
mod views;

use leptos::view;

/// Replaces the loading text with the lab.
pub fn start() {
    browser::report_panics();
    // Leptos's own executor starts only with the first view.
    wasm_bindgen_futures::spawn_local(async {
        let link = state::Navigation::first_link();
        let is_full_lab = shell::Setting::of(&link) == shell::Setting::FullLab;
        let saved = if is_full_lab { Some(state::open_saved_work().await) } else { None };
        browser::remove_loading_text();
        leptos::mount::mount_to_body(move || view! { <shell::App saved /> });
    });
}
