//! The record, and the buttons that act on the whole state.

use broker_engine::{Record, json};
use leptos::prelude::*;

use crate::{
    browser::files,
    state::{Lab, Page},
    ui::*,
};

/// `tools` are the page's own buttons, which stand among these.
pub fn actions(page: Page, tools: Node) -> Node {
    let lab = page.lab;
    let undo = Button::new(text("Undo"), "", move || lab.session.write().undo())
        .enabled(move || lab.session.read().can_undo())
        .draw();
    let buttons = [
        download_button(move || lab.record(), move || lab.is_current()),
        tools,
        block("bar push", [undo, reset_button(lab)]),
    ];
    block("actions", [block("bar", buttons), record_text(move || lab.record())])
}

pub fn download_button(
    record: impl Fn() -> Option<Record> + 'static,
    is_ready: impl Fn() -> bool + Send + Sync + 'static,
) -> Node {
    let download = move || record().iter().for_each(|record| files::download_json(&record.file_name(), record.json()));
    Button::new(text("Download JSON"), "main", download).enabled(is_ready).draw()
}

pub fn reset_button(lab: Lab) -> Node {
    Button::new(text("Reset"), "", move || lab.session.write().reset())
        .enabled(move || lab.session.read().can_reset())
        .draw()
}

/// The record as text, for wherever a download is blocked.
pub fn record_text(record: impl Fn() -> Option<Record> + Copy + Send + Sync + 'static) -> Node {
    disclosure(text("Show the record"), RwSignal::new(false), move || {
        let content = move || record().map(|record| json::pretty(record.json())).unwrap_or_default();
        Input::new(InputKind::ReadOnly, "record", "The record, as JSON", content, drop).draw("stacked tall")
    })
}
