//! The Reference view: short entries, each with a link to a state that shows it.

use std::cell::RefCell;

use broker_engine::{Gate, Level, LinkKey, Plane, Verdict};
use broker_teaching::{Entry, Reference};
use leptos::prelude::*;

use crate::{
    browser,
    decide::{lookups, scenarios},
    state::Page,
    ui::*,
};

pub fn view(page: Page) -> Node {
    let reference = Reference::get();
    let topic = memo_text(move || page.option(LinkKey::Topic));
    effect(move || {
        // An embed must not take its host's focus.
        if !page.is_embed {
            browser::go_to(&format!("topic-{}", topic.get()));
        }
    });
    let see_it =
        |link: Option<&str>| link.map_or_else(nothing, |link| all([text(" "), state_link(page, "See\u{a0}it", link)]));
    let contents = RefCell::new(Vec::new());
    let section = |id: &str, title: &str, parts: Vec<Node>| {
        let id = format!("topic-{id}");
        let section = landing(&id, card("", title, parts));
        contents.borrow_mut().push(button(title, "quiet", move || browser::go_to(&id)));
        section
    };

    let planes = Plane::ALL.iter().map(|plane| lead(&format!("{}.", plane.label()), text(plane.about())));
    let levels = Level::ALL.iter().map(|level| {
        lead(
            &format!("{level}, {}.", level.label()),
            all([text(format!("{} {}", level.when(), level.gives())), see_it(reference.example(level.id()))]),
        )
    });
    let gate = |gate: &Gate| {
        let (first, last) = gate.levels().into_inner();
        let levels = if first == last { first.to_string() } else { format!("{first} to {last}") };
        let badge =
            if gate.fails_to() == Verdict::Deny { span("badge bad", "denies") } else { span("badge wary", "holds") };
        let heading = lead(gate.label(), all([badge, span("tag", &levels)]));
        landing(
            &format!("topic-{gate}"),
            block(
                "tile",
                [
                    heading,
                    para(
                        "",
                        all([text(format!("To pass: {}", gate.passes_when())), see_it(reference.example(gate.id()))]),
                    ),
                ],
            ),
        )
    };
    let catalog = live(move || {
        let scenario = page.lab.scenario.read();
        list(
            "lines",
            scenario.world().contracts.iter().map(|tool| {
                all([
                    code(&tool.operation),
                    text(format!(" {} ", tool.about)),
                    span(
                        "soft",
                        &format!("{} Evidence on success: {}.", lookups::terms(tool), tool.evidence.success.join(", ")),
                    ),
                ])
            }),
        )
    });
    let entry = |entry: &Entry| {
        let mut parts: Vec<_> = entry.text.iter().map(|paragraph| plain(paragraph)).collect();
        parts.extend(reference.techniques.iter().filter(|_| entry.id == "attack").map(scenarios::technique));
        parts.extend(entry.sources.iter().map(|(title, address)| para("", outside_link(title, address))));
        parts.push(para("", see_it(Some(&entry.link))));
        section(&entry.id, &entry.title, parts)
    };
    let checklist =
        list("numbered", reference.build_order.iter().map(|(title, words)| lead(&format!("{title}."), text(words))));
    let condition = plain(
        "Give the agent more freedom only once these tests pass. A stricter prompt, or a model that scores better, replaces none of them.",
    );

    let (first, rest) = reference.entries.split_at(1);
    let sections = all([
        all(first.iter().map(entry)),
        block(
            "pair",
            [
                section(
                    "planes",
                    "The four planes",
                    planes.chain([para("", see_it(Some("scenario=lab-canary&view=run")))]).collect(),
                ),
                section("ladder", "The ladder", levels.collect()),
            ],
        ),
        section(
            "gates",
            "The gates",
            vec![
                soft(
                    "Every gate is asked on every decision. One failed deny gate gives Deny; otherwise one failed hold gate gives Hold.",
                ),
                block("tiles", Gate::ALL.iter().map(gate)),
            ],
        ),
        section(
            "tools",
            "The catalog",
            vec![
                soft("Each operation has a contract: what it does, where it may run, and as whom."),
                catalog,
                para("", see_it(reference.example(Gate::Catalog.id()))),
            ],
        ),
        block(
            "pair",
            rest.iter().map(entry).chain(std::iter::once_with(|| {
                section("build-order", "Building a real one, in order", vec![checklist, condition])
            })),
        ),
    ]);
    all([block("bar contents", contents.take()), sections])
}
