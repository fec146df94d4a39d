//! The Reference view: short entries, each with a link to a state that shows it.

mod kit;
mod matrix;
mod rules;
mod steps;

use broker_engine::{Gate, InputError};
use broker_teaching::{Entry, Reference as Content};
use broker_workshop::TraceGate;
pub use kit::{FieldKit, download_worksheet};
pub use matrix::EvidenceMatrix;
pub use steps::SteppingUp;

use self::rules::{Contracts, GateTiles, LevelList, PlaneList};
use crate::{
    decide::TechniqueLine,
    shell::ExampleLink,
    state::{Named, Panel, Place},
    ui::{Button, Callout, Card, Lead, Look, OutsideLink, Snapshot, Tone, prelude::*},
};

#[derive(Clone, Copy)]
struct Section {
    id: &'static str,
    title: &'static str,
    is_wide: bool,
    content: Body,
}

#[derive(Clone, Copy)]
enum Body {
    Written(&'static Entry),
    Drawn(fn() -> AnyView),
}

fn sections() -> Vec<Section> {
    let drawn = |id, title, is_wide, draw| Section { id, title, is_wide, content: Body::Drawn(draw) };
    let panel = |panel: Panel, is_wide, draw| drawn(panel.id(), panel.label(), is_wide, draw);
    let mut entries = Content::get().entries.iter().map(|entry| Section {
        id: &entry.id,
        title: &entry.title,
        is_wide: entry.id == "broker",
        content: Body::Written(entry),
    });
    let mut sections = Vec::from_iter(entries.next());
    sections.extend([
        drawn("planes", "The four planes", false, || PlaneList().into_any()),
        drawn("ladder", "The four levels", false, || LevelList().into_any()),
        drawn("gates", "The gates", true, || GateTiles().into_any()),
        drawn("tools", "The catalog", true, || Contracts().into_any()),
        panel(Panel::Steps, true, || SteppingUp().into_any()),
        panel(Panel::Matrix, true, || EvidenceMatrix().into_any()),
    ]);
    sections.extend(entries);
    sections.extend([
        drawn("build-order", "Building a real one, in order", false, || BuildOrder().into_any()),
        panel(Panel::Kit, false, || FieldKit().into_any()),
    ]);
    sections
}

#[component]
pub fn Reference() -> impl IntoView {
    let place = expect_context::<Place>();
    let unknown_topic = move || {
        let is_known = |topic: &String| {
            topic.parse::<Gate>().is_ok()
                || topic.parse::<TraceGate>().is_ok()
                || sections().iter().any(|section| section.id == topic)
        };
        place.route().topic.clone().filter(|topic| !is_known(topic))
    };
    let complaint = |topic: String| {
        let error = InputError::about(&topic, "is not a topic in the reference").advise("Choose one below.");
        view! { <div role="alert" class="is-topic"><Callout tone=Tone::Bad>{error.to_string()}</Callout></div> }
    };
    let link = move |Section { id, title, .. }| {
        view! { <Button look=Look::Quiet on_press=move || place.go(|route| route.topic = Some(id.into()))>{title}</Button> }
    };
    let section = |Section { id, title, is_wide, content }| {
        let content = match content {
            Body::Written(entry) => view! { <Written entry /> }.into_any(),
            Body::Drawn(draw) => draw(),
        };
        view! { <Topic id is_wide><Card title>{content}</Card></Topic> }
    };
    view! {
        <Snapshot of=unknown_topic let:topic>{topic.map(complaint)}</Snapshot>
        <div class="bar contents">{sections().into_iter().map(link).collect_view()}</div>
        <div class="pair">{sections().into_iter().map(section).collect_view()}</div>
    }
}

/// Something that a link's `topic` can lead to.
#[component]
fn Topic(id: &'static str, #[prop(optional)] is_wide: bool, children: Children) -> impl IntoView {
    let place = expect_context::<Place>();
    let is_topic = move || place.route().topic.as_deref() == Some(id);
    view! { <div id=format!("topic-{id}") class="topic" class:wide=is_wide class:is-topic=is_topic>{children()}</div> }
}

#[component]
fn SeeIt(link: Option<&'static str>) -> impl IntoView {
    link.map(|link| view! { " " <ExampleLink link text="See\u{a0}it" /> })
}

#[component]
fn Written(entry: &'static Entry) -> impl IntoView {
    let techniques = Content::get().techniques.iter().filter(|_| entry.id == "attack");
    let source = |(title, address): &(String, String)| view! { <p><OutsideLink href=address text=title /></p> };
    view! {
        {entry.text.iter().map(|paragraph| view! { <p>{paragraph.as_str()}</p> }).collect_view()}
        {techniques.map(|technique| view! { <TechniqueLine technique /> }).collect_view()}
        {entry.sources.iter().map(source).collect_view()}
        <p><SeeIt link=Some(&entry.link) /></p>
    }
}

#[component]
fn BuildOrder() -> impl IntoView {
    let step = |(title, words): &'static (String, String)| view! { <li><Lead words=format!("{title}.")>{words.as_str()}</Lead></li> };
    view! {
        <ol class="numbered">{Content::get().build_order.iter().map(step).collect_view()}</ol>
        <p>
            "Give the agent more freedom only once these tests pass. A stricter prompt, or a model that scores \
            better, replaces none of them."
        </p>
    }
}
