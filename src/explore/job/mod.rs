//! One job with its faults, with the broker and without.

pub mod endings;
pub mod faults;
pub mod log;

use broker_engine::{Field, Level};
use leptos::prelude::*;

use self::{endings::Endings, faults::Faults, log::Log};
use super::decision::{
    controls::Control,
    record::{DownloadButton, RecordText},
};
use crate::{
    request::LiveRequest,
    stage::job::{Showing, Stage},
    ui::{Card, Fold},
};

/// As a figure.
#[component]
pub fn Job(showing: Showing, draws_stage: bool) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let record = Signal::derive(move || request.run_record());
    view! {
        {draws_stage.then(|| view! { <Stage showing /> })}
        <Card title="Make something go wrong">
            <Faults />
            <Show when=move || request.level() == Some(Level::L1) || request.is_on(Field::AutomaticRetry)>
                <Control field=Field::AutomaticRetry explains=false />
            </Show>
        </Card>
        <Endings />
        <Fold summary="Show the log"><Log playhead=showing.playhead /></Fold>
        <div>
            <DownloadButton record is_ready=move || record.read().is_some() />
            <RecordText record />
        </div>
    }
}
