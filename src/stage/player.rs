//! The evidence strip, which steps through a log.

use std::time::Duration;

use broker_engine::Sentence;
use leptos::prelude::*;

use crate::{
    browser,
    ui::{Button, Text, Words},
};

const STEP_TIME: Duration = Duration::from_millis(1100);

/// The step that a picture shows.
#[derive(Clone, Copy, Default)]
pub struct Playhead {
    /// From 0. With none, the picture shows the end.
    pub step: RwSignal<Option<usize>>,
    is_playing: RwSignal<bool>,
}

impl Playhead {
    pub fn show(self, step: Option<usize>) {
        if self.step.get_untracked() != step || self.is_playing.get_untracked() {
            self.is_playing.set(false);
            self.step.set(step);
        }
    }

    fn play_from(self, step: usize) {
        self.step.set(Some(step));
        self.is_playing.set(true);
    }

    /// For a picture that has changed: plays from this step, if there is one and motion is welcome.
    pub fn start_again(self, step: Option<usize>) {
        match step.filter(|_| !browser::prefers_reduced_motion()) {
            Some(step) => self.play_from(step),
            None => self.show(None),
        }
    }
}

/// Its children stand for the whole log, while no single event is on show.
#[component]
pub fn Evidence(
    playhead: Playhead,
    #[prop(into)] steps: Signal<usize>,
    #[prop(into)] event: Signal<Option<Sentence>>,
    children: Children,
) -> impl IntoView {
    let Playhead { step, is_playing } = playhead;
    let last = Memo::new(move |_| steps.get().saturating_sub(1));
    let position = move || step.get().unwrap_or(last.get());
    let toggle =
        move || if is_playing.get() { playhead.show(step.get()) } else { playhead.play_from(step.get().unwrap_or(0)) };
    Effect::new(move || {
        let (next, last) = (position() + 1, last.get());
        let advance = move || if next < last { step.set(Some(next)) } else { playhead.show(None) };
        if is_playing.get()
            && let Ok(timer) = set_timeout_with_handle(advance, STEP_TIME)
        {
            on_cleanup(move || timer.clear());
        }
    });
    view! {
        <div class="evidence" data-part="player">
            <p class="plane-name"><span class="number">"4 "</span> "Evidence"</p>
            <div class="transport" class:absent=move || last.get() == 0>
                <Button on_press=toggle><Text text=move || if is_playing.get() { "Pause" } else { "Play" } /></Button>
                <input
                    type="range"
                    name="step"
                    aria-label="Step of the log"
                    aria-valuetext=move || format!("Step {} of {}", position() + 1, last.get() + 1)
                    max=move || last.get()
                    prop:value=position
                    on:input:target=move |event| playhead.show(event.target().value().parse().ok().filter(|step| *step < last.get()))
                />
            </div>
            <div class="trail" hidden=move || event.read().is_some()>{children()}</div>
            <div class="current" aria-live=move || if is_playing.get() { "off" } else { "polite" }>
                <Words sentence=move || event.get().unwrap_or_default() />
            </div>
        </div>
    }
}
