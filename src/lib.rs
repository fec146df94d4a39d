//! The page: views on the engine. It holds no rule of its own.

mod app;
mod author;
mod browser;
mod decide;
mod figure;
mod open;
mod practice;
mod quarantine;
mod reference;
mod run;
mod state;
mod teach;
mod ui;

use leptos::prelude::{IntoRender, mount_to_body};

/// Replaces the loading text with the lab.
pub fn start() {
    let own_file = browser::take_own_file();
    mount_to_body(move || app::app(own_file).into_render());
}
