use broker_stage::RecordLine;
use leptos::prelude::*;

use crate::{
    explore::decision::{
        record::{DownloadButton, RecordText},
        weakened::Weakened,
    },
    request::LiveRequest,
    ui::{Code, Snapshot, Text},
};

#[component]
pub fn RecordLines() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let record = Memo::new(move |_| request.record());
    let lines = move || record.read().as_ref().map(RecordLine::those_that_matter).unwrap_or_default();
    let line = |RecordLine { path, value, proves }| {
        view! { <li><p class="entry-of-record"><Code text=format!("{path}: ") /> <b><Code text=value /></b></p> <Text text=proves /></li> }
    };
    view! {
        <ol class="stage ledger"><Snapshot of=lines let:lines>{lines.into_iter().map(line).collect_view()}</Snapshot></ol>
        <div class="bar"><DownloadButton record is_ready=move || record.read().is_some() /> <RecordText record /></div>
        <Weakened is_fixed=true />
    }
}
