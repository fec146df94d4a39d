//! A run's log across the four planes, which can be played a step at a time.

use std::time::Duration;

use broker_engine::{Event, Plane, Record, Sentence};
use leptos::prelude::*;

use super::endings::describe;
use crate::{
    browser::focus,
    ui::{Button, Card, Look, Text, Words},
};

const STEP_TIME: Duration = Duration::from_millis(1400);

#[component]
pub fn Timeline(record: Record) -> impl IntoView {
    let last = record.events().len().saturating_sub(1);
    // `None` shows the whole log at once.
    let step = RwSignal::new(None::<usize>);
    let line = move |event: &Event| view! { <EventLine event=event.clone() step /> };
    let events = record.events().iter().map(line).collect_view();
    let record = StoredValue::new(record);
    let now = move || step.get().and_then(|step| caption(&record.read_value(), step)).unwrap_or_default();
    view! {
        <Card title="Step by step">
            <div class="player" data-part="player">
                <Player step last />
                <div aria-live="polite"><Words class="line" sentence=now /></div>
            </div>
            <div class="lanes">
                <div class="lane-heads">
                    {Plane::ALL.iter().map(|plane| view! { <span class="strong">{plane.label()}</span> }).collect_view()}
                </div>
                {events}
            </div>
        </Card>
    }
}

fn caption(record: &Record, step: usize) -> Option<Sentence> {
    let (event, run) = (record.events().get(step)?, record.run()?);
    let position = format!("Step {} of {}, minute {}. Target: ", step + 1, record.events().len(), event.minute);
    let target = Sentence::from(position.as_str()).then(describe(&run.target_after(event.seq)));
    Some(target.then(". ".into()).then(event.summary.clone()))
}

#[component]
fn Player(step: RwSignal<Option<usize>>, last: usize) -> impl IntoView {
    let is_playing = RwSignal::new(false);
    let position = move || step.get().unwrap_or(last);
    let show = move |new: usize| {
        step.set(Some(new));
        focus::bring_into_sight(".event[aria-current]");
    };
    let stop_at = move |new: usize| {
        is_playing.set(false);
        show(new);
    };
    let play = move || {
        is_playing.set(!is_playing.get());
        if is_playing.get() {
            show(if position() == last { 0 } else { position() });
        }
    };
    Effect::new(move || {
        let next = position() + 1;
        let advance = move || if next < last { show(next) } else { stop_at(last) };
        if is_playing.get()
            && let Ok(timer) = set_timeout_with_handle(advance, STEP_TIME)
        {
            on_cleanup(move || timer.clear());
        }
    });
    let is_first = Signal::derive(move || position() == 0);
    view! {
        <div class="bar">
            <Button look=Look::Main on_press=play><Text text=move || if is_playing.get() { "Pause" } else { "Play" } /></Button>
            <Button on_press=move || stop_at(0) is_disabled=is_first>"First"</Button>
            <Button on_press=move || stop_at(position() - 1) is_disabled=is_first>"Back"</Button>
            <Button on_press=move || stop_at(position() + 1) is_disabled=move || position() == last>"Step"</Button>
        </div>
    }
}

#[component]
fn EventLine(event: Event, step: RwSignal<Option<usize>>) -> impl IntoView {
    let Event { seq, plane, kind, summary, .. } = event;
    let is_current = move || step.get() == Some(seq);
    let is_ahead = move || step.get().is_some_and(|step| seq > step);
    view! {
        <div class="event" aria-current=move || is_current().then_some("step") class:ahead=is_ahead data-plane=plane.id()>
            <p><span class="strong">{format!("{}. {}", seq + 1, kind.label())}</span> <span class="tag">{plane.label()}</span></p>
            <Words class="line" sentence=summary />
        </div>
    }
}
