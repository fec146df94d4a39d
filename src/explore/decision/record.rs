//! The record, as a download and as text.

use broker_engine::{Record, json};
use leptos::prelude::*;

use crate::{
    browser::files,
    request::LiveRequest,
    ui::{Button, Fold, ReadOnlyText},
};

#[component]
pub fn DownloadButton(
    #[prop(default = "Download JSON")] label: &'static str,
    #[prop(into)] record: Signal<Option<Record>>,
    #[prop(into)] is_ready: Signal<bool>,
) -> impl IntoView {
    let download = move || {
        if let Some(record) = record.get() {
            files::download_json(&record.file_name(), record.json());
        }
    };
    view! { <Button on_press=download is_disabled=move || !is_ready.get()>{label}</Button> }
}

/// For wherever a download is blocked.
#[component]
pub fn RecordText(#[prop(into)] record: Signal<Option<Record>>) -> impl IntoView {
    let text = move || record.get().map(|record| json::pretty(record.json())).unwrap_or_default();
    view! { <Fold summary="Show the record"><ReadOnlyText name="record" label="The record, as JSON" text /></Fold> }
}

#[component]
pub fn ResetButton() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    view! { <Button on_press=move || request.reset() is_disabled=move || !request.can_reset()>"Reset"</Button> }
}
