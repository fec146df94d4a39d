use broker_engine::shortened;
use broker_stage::{ProvenPart, RecordLine};
use leptos::prelude::*;

use super::cast::Board;
use crate::{
    explore::decision::{
        record::{DownloadButton, RecordText},
        weakened::Weakened,
    },
    request::LiveRequest,
    stage::figures::Glyph,
    ui::{Code, Snapshot, Text},
};

#[component]
pub fn RecordLines() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let record = Memo::new(move |_| request.record());
    let parts = move || record.read().as_ref().map(ProvenPart::all_of).unwrap_or_default();
    let row = |ProvenPart { icon, name, is_reached, line: RecordLine { path, value, proves } }| {
        view! {
            <li class:unreached=!is_reached>
                <div class="actor"><Glyph icon /> <Text class="news" text=name /></div>
                <p class="entry-of-record"><Code text=format!("{path}: ") /> <b><Code text=shortened(&value, 26) /></b></p>
                <Text text=proves />
            </li>
        }
    };
    view! {
        <Board class="of-record"><ol><Snapshot of=parts let:parts>{parts.into_iter().map(row).collect_view()}</Snapshot></ol></Board>
        <div class="bar"><DownloadButton record is_ready=move || record.read().is_some() /> <RecordText record /></div>
        <Weakened is_fixed=true />
    }
}
