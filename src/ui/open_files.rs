//! Files are picked in many views, and opened in one place.

use leptos::prelude::*;

use super::button::FileButton;
use crate::browser::files::File;

/// Opens each file as what it is, wherever that leads.
#[derive(Clone, Copy)]
pub struct OpenFiles(pub Callback<Vec<File>>);

#[component]
pub fn OpenFilesButton(label: &'static str, name: &'static str) -> impl IntoView {
    let OpenFiles(open) = expect_context();
    view! { <FileButton label name on_pick=move |files| open.run(files) /> }
}
