//! The exhaustive check, run in slices, and the map of what each gate buys.

use broker_engine::{Found, Gate, Link, Proof, ProofReport, Property};
use leptos::prelude::*;

use crate::{
    browser::{self, Slices},
    state::Page,
    ui::*,
};

#[derive(Clone)]
enum Stage {
    Idle,
    Walking(u64),
    Done(Box<ProofReport>),
}

pub fn prove(page: Page) -> Node {
    // A new scenario may bring a new world, so it starts afresh. That also stops a check under way.
    let content = live(move || {
        let scenario = page.lab.scenario.get();
        let size = Proof::size(&scenario);
        let intro = plain(&format!(
            "Send every kind of request through the real gates: {} states, from each operation, target, identity and switch, and the edge values of numbers, arguments and approval.",
            grouped(size)
        ));
        if let Err(error) = Proof::new(&scenario, &[]) {
            return all([intro, para("notice bad", text(format!("It cannot run: {error}")))]);
        }

        let stage = RwSignal::new(Stage::Idle);
        let is_walking = memo_flag(move || matches!(*stage.read(), Stage::Walking(_)));
        let toggle = move || match Proof::new(&scenario, &[]) {
            Ok(proof) if !is_walking.get() => browser::spawn(walk(proof, stage)),
            _ => stage.set(Stage::Idle),
        };
        let label = live_text(move || if is_walking.get() { "Stop" } else { "Check every request" }.into());
        let progress = live(move || {
            if let Stage::Walking(walked) = *stage.read() {
                progress_bar("States checked", walked, size)
            } else {
                nothing()
            }
        });
        let report = when(
            move || matches!(*stage.read(), Stage::Done(_)),
            move || if let Stage::Done(report) = &*stage.read() { findings(page, report) } else { nothing() },
        );
        all([intro, block("bar", [Button::new(label, "", toggle).draw(), progress]), announced(report)])
    });
    let limit = soft(
        "It covers this model, over one value for each class that its gates can tell apart. It says nothing of a real system.",
    );
    card("prove", "What does each gate buy?", [content, limit])
}

async fn walk(mut proof: Proof, stage: RwSignal<Stage>) {
    stage.set(Stage::Walking(0));
    let (mut slices, mut shown) = (Slices::start(), 0);
    let report = loop {
        if let Some(report) = proof.advance() {
            break report;
        }
        if slices.give_way_if_due().await {
            // Stop, a restart or leaving the view each put something else there.
            if !stage
                .try_read_untracked()
                .is_some_and(|stage| matches!(*stage, Stage::Walking(walked) if walked == shown))
            {
                return;
            }
            shown = proof.walked();
            stage.set(Stage::Walking(shown));
        }
    };
    stage.set(Stage::Done(report.into()));
}

fn findings(page: Page, report: &ProofReport) -> Node {
    let open = |found: &Found, label: &str| {
        found
            .example
            .as_ref()
            .map_or_else(nothing, |state| state_link(page, label, &Link::from(state.clone()).to_string()))
    };
    let property = |(property, broken): &(Property, Found)| {
        let badge = if broken.count == 0 { span("badge good", "True") } else { span("badge bad", "Broken") };
        all([badge, text(format!(" {} ", property.label())), open(broken, "Open an example")])
    };
    let gate = |(gate, alone): &(Gate, Found)| {
        let reason = alone.example.as_ref().and_then(|state| Some(sentence(&state.decide().main_cause()?.reason)));
        let count = format!("{} stopped by this gate alone", grouped(alone.count));
        block(
            "tile",
            [
                para("strong", if alone.example.is_some() { open(alone, gate.label()) } else { text(gate.label()) }),
                soft(&count),
                para("", reason.unwrap_or_else(nothing)),
            ],
        )
    };
    all([
        plain(&format!("Checked {} states, of which {} are allowed.", grouped(report.states), grouped(report.allowed))),
        list("lines", report.properties.iter().map(property)),
        plain("Each gate below opens the nearest request that would get through without it."),
        block("tiles", report.gates.iter().map(gate)),
    ])
}
