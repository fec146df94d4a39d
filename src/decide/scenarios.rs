//! Choosing a scenario, and its story.

use broker_engine::{Scenario, State};
use broker_teaching::{Reference, Technique};
use leptos::prelude::*;

use crate::{
    state::{Lab, Page},
    ui::*,
};

pub fn picker(page: Page) -> Node {
    let choice = move |scenario: &Scenario| {
        let (picked, shown) = (scenario.clone(), scenario.clone());
        let state = State::new(scenario.clone());
        let found = state.resolve();
        let caption =
            format!("{} · {}", found.level(), found.contract().map_or("unknown", |contract| contract.effect.label()));
        Button::new(all([span("strong", scenario.story().title), span("soft", &caption)]), "choice", move || {
            page.pick(&picked)
        })
        .pressed(move || !page.is_blank.get() && *page.lab.scenario.read() == shown)
        .draw()
    };
    let own = live(move || page.own_scenario.read().as_ref().map_or_else(nothing, choice));
    let choices = all(Scenario::shipped().iter().map(choice).chain([own]));
    view! { <div class="picker" role="group" aria-label="Scenario">{choices}</div> }.node()
}

pub fn story(lab: Lab) -> Node {
    live(move || {
        let scenario = lab.scenario.read();
        let story = scenario.story();
        let unless_empty = |words: &str, view: Node| if words.is_empty() { nothing() } else { view };
        let title = if scenario.is_custom() {
            all([span("strong", story.title), span("tag", "custom scenario"), text(" ")])
        } else {
            nothing()
        };
        let thing_to_try = unless_empty(story.thing_to_try, all([span("strong", " Try: "), text(story.thing_to_try)]));
        let planted = unless_empty(
            story.planted_text,
            para("planted", all([span("strong", "Planted text: "), text(story.planted_text)])),
        );
        block(
            "story",
            [para("", all([title, text(story.story), thing_to_try])), planted, custom_world_badge(&scenario)],
        )
    })
}

pub fn custom_world_badge(scenario: &Scenario) -> Node {
    if !scenario.has_custom_world() {
        return nothing();
    }
    para(
        "soft",
        all([
            span("badge wary", "Custom world"),
            text(
                " Its author wrote the registries. The gates are unchanged, but a contract with the wrong effect is believed.",
            ),
        ]),
    )
}

pub fn takeaway(lab: Lab) -> Node {
    let takeaway = live(move || plain(lab.scenario.read().story().takeaway));
    let techniques = Reference::get()
        .techniques
        .iter()
        .map(|entry| when(move || entry.applies_to(&lab.state.read()), || technique(entry)));
    card(
        "late",
        "Takeaway",
        [takeaway, soft("In every scenario: set confidence to 100, and nothing moves."), all(techniques)],
    )
}

pub fn technique(technique: &Technique) -> Node {
    let link = outside_link(
        &format!("ATT&CK {}: {}", technique.id, technique.name),
        &format!("https://attack.mitre.org/techniques/{}/", technique.id),
    );
    para("", all([link, text(format!(", under {}. {}", technique.tactic, technique.answer))]))
}
