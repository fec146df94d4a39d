//! One job with its faults, with the broker and without.

mod endings;
mod faults;
mod timeline;

use broker_engine::{InputError, Record};
use leptos::prelude::*;

use self::{
    endings::{Endings, EndingsInBrief},
    faults::Faults,
    timeline::Timeline,
};
use super::{
    decision::record::{DownloadButton, RecordText},
    links::MendFirst,
};
use crate::{
    state::{LiveRequest, Navigation},
    ui::{Callout, Card, Snapshot, Tone},
};

#[component]
pub fn Job() -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let faults = Memo::new(move |_| navigation.route().faults.clone());
    let played = Memo::new(move |_| request.is_valid().then(|| request.state.read().run(&faults.read())));
    let record = Signal::derive(move || played.get().and_then(Result::ok));
    let naive = Memo::new(move |_| request.state.read().run_naively(&faults.read()));

    let endings = move |(played, naive): (Option<Result<Record, InputError>>, _)| match played {
        Some(Ok(record)) => view! { <Endings record naive /> }.into_any(),
        Some(Err(error)) => {
            view! { <Callout tone=Tone::Bad>{format!("This cannot run: {}", error.message())}</Callout> }.into_any()
        }
        None => view! { <p>"Nothing runs while a field is invalid. " <MendFirst /></p> }.into_any(),
    };
    view! {
        <div class="job">
            <Card title="Make something go wrong">
                <Faults />
                <EndingsInBrief record naive />
            </Card>
            <div aria-live="polite"><Snapshot of=move || (played.get(), naive.get()) children=endings /></div>
        </div>
        <Snapshot of=move || record.get() let:record>{record.map(|record| view! { <Timeline record /> })}</Snapshot>
        <div>
            <DownloadButton record is_ready=move || record.read().is_some() />
            <RecordText record />
        </div>
    }
}
