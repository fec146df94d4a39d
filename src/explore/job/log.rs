//! A run's whole log across the four planes. It marks the step that the stage shows.

use broker_engine::{Event, Plane};
use leptos::prelude::*;

use crate::{
    request::LiveRequest,
    stage::player::Playhead,
    ui::{Card, Snapshot, Text, Words},
};

#[component]
pub fn Log(playhead: Playhead) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let events = move || request.run_record().map(|record| record.events().to_vec()).unwrap_or_default();
    view! {
        <Card title="The log">
            <div class="lanes">
                <div class="lane-heads">
                    {Plane::ALL.iter().map(|plane| view! { <span class="strong">{plane.label()}</span> }).collect_view()}
                </div>
                <Snapshot of=events let:events>
                    {events.into_iter().map(|event| view! { <EventLine event playhead /> }).collect_view()}
                </Snapshot>
            </div>
        </Card>
    }
}

#[component]
fn EventLine(event: Event, playhead: Playhead) -> impl IntoView {
    let Event { seq, plane, kind, summary, .. } = event;
    view! {
        <div class="event" aria-current=move || (playhead.step.get() == Some(seq)).then_some("step") data-plane=plane.id()>
            <p><Text class="strong" text=format!("{}. {}", seq + 1, kind.label()) /> <span class="tag">{plane.label()}</span></p>
            <Words class="line" sentence=summary />
        </div>
    }
}
