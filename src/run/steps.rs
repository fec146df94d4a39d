//! Stepping up: one agent's climb from L0, a decision at a time.

use broker_engine::Link;
use broker_teaching::Step;
use leptos::prelude::*;

use crate::{browser::files, decide::verdict::badge, state::Page, ui::*};

pub fn steps(page: Page) -> Node {
    let (shown, total) = (RwSignal::new(1_usize), Step::all().len());
    let lines = Step::all()
        .iter()
        .enumerate()
        .map(|(index, step)| when(move || index < shown.get(), move || line(page, index, step)));
    let label = live_text(move || {
        if shown.get() < total { format!("Next step ({} of {total})", shown.get() + 1) } else { "Start again".into() }
    });
    let next = Button::new(label, "", move || shown.set(shown.get() % total + 1)).draw();
    card(
        "",
        "Stepping up",
        [
            soft("Authority is asked for one rung at a time, and each step is a decision with its own record."),
            announced(all(lines)),
            block("bar", [next]),
        ],
    )
}

fn line(page: Page, index: usize, step: &'static Step) -> Node {
    let Ok(Link { state, .. }) = step.link.parse() else { return nothing() };
    let decision = state.decide();
    let result = decision.main_cause().map_or_else(|| text(decision.level.gives()), |cause| sentence(&cause.reason));
    let download = button("Download its record", "quiet", move || {
        let record = state.record();
        files::download_json(&format!("step-{}-{}", index + 1, record.file_name()), record.json());
    });
    let parts = [
        lead(&format!("{}. {}.", index + 1, step.title), text(&step.text)),
        para("", all([badge(&decision), text(" "), result])),
        block("bar", [state_link(page, "Open this state", &step.link), download]),
    ];
    block("entry", parts)
}
