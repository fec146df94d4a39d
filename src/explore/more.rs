//! What is there when asked for.

use broker_stage::Drawing;
use leptos::prelude::*;

use super::{
    author_tools::AuthorTools,
    decision::{
        found::{Catalog, SaidAndFound},
        pictures::{Ladder, Planes},
        prove::ExhaustiveCheck,
        record::{DownloadButton, RecordText, ResetButton},
        takeaway::Takeaway,
    },
    folds::LastingFold,
    quarantine::cell::ChosenTicket,
};
use crate::{
    navigation::{Navigation, Panel, View},
    request::LiveRequest,
    stage::{job::Showing, save::SavePicture},
    ui::{Button, Card, Fold},
};

#[component]
pub fn Actions(showing: Showing, ticket: ChosenTicket, tools: AuthorTools) -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let shows_request = move || navigation.view.get() != View::Quarantine;
    let record = move || if shows_request() { request.run_record() } else { ticket.record.get() };
    let drawing = move || {
        let record = record()?;
        let drawing = match shows_request() {
            true => Drawing::of_job(&showing.picture.read(), &record),
            false => Drawing::of_ticket(&ticket.showing.picture.read()),
        };
        Some((record.file_name().trim_end_matches(".json").to_owned(), drawing))
    };
    let is_ready = Memo::new(move |_| record().is_some());
    view! {
        <div class="bar actions">
            <Show when=shows_request>
                <ResetButton />
                <DownloadButton label="Download the run's record" record is_ready />
                {(tools.save_scenario)()}
            </Show>
            <SavePicture drawing is_ready />
            {(tools.embed)()}
            <Button on_press=move || navigation.go(|route| route.is_presenting = true) is_disabled=move || !is_ready.get()>"Present"</Button>
        </div>
    }
}

#[component]
pub fn LookCloser(is_run: Memo<bool>) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let fold = |panel: Panel, draw: fn() -> AnyView| {
        view! { <Fold summary=panel.label() is_open=LastingFold::Closer(panel).is_open()>{draw()}</Fold> }
    };
    view! {
        <Card class="more" title="Look closer">
            {fold(Panel::Takeaway, || Takeaway().into_any())}
            {fold(Panel::Planes, || Planes().into_any())}
            {fold(Panel::Resolved, || SaidAndFound().into_any())}
            {fold(Panel::Ladder, || Ladder().into_any())}
            {fold(Panel::Catalog, || Catalog().into_any())}
            {fold(Panel::Prove, || ExhaustiveCheck().into_any())}
            <RecordText record=move || if is_run.get() { request.run_record() } else { request.record() } />
        </Card>
    }
}
