//! Short entries, each with a link to a state that shows it.

pub mod kit;
pub mod matrix;
mod rules;
pub mod steps;
mod topic;

use broker_engine::{Gate, InputError, Limit};
use broker_teaching::{Entry, Reference as Content};
use broker_workshop::TraceGate;
use leptos::prelude::*;

use self::{
    kit::FieldKit,
    matrix::EvidenceMatrix,
    rules::{Contracts, GateTile, GateTiles, LevelList, PlaneList, TraceGateTile},
    steps::{ApproversAnswers, SteppingUp},
    topic::{SeeIt, Topic},
};
use crate::{
    explore::decision::takeaway::TechniqueLine,
    navigation::{ExampleLink, Navigation, Panel},
    ui::{Button, Callout, Card, Lead, Look, OutsideLink, Snapshot, Text, Tone},
};

pub fn provide_stores() {
    provide_context(ApproversAnswers::default());
}

#[derive(Clone, Copy)]
struct Article {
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

fn articles() -> Vec<Article> {
    let drawn = |id, title, is_wide, draw| Article { id, title, is_wide, content: Body::Drawn(draw) };
    let panel = |panel: Panel, is_wide, draw| drawn(panel.id(), panel.label(), is_wide, draw);
    let mut entries = Content::get().entries.iter().map(|entry| Article {
        id: &entry.id,
        title: &entry.title,
        is_wide: ["broker", "limits"].contains(&entry.id.as_str()),
        content: Body::Written(entry),
    });
    let mut articles = Vec::from_iter(entries.next());
    articles.extend([
        drawn("planes", "The four planes", false, || PlaneList().into_any()),
        drawn("ladder", "The four levels", false, || LevelList().into_any()),
        drawn("gates", "The gates", true, || GateTiles().into_any()),
        drawn("tools", "The catalog", true, || Contracts().into_any()),
        panel(Panel::Steps, true, || SteppingUp().into_any()),
        panel(Panel::Matrix, true, || EvidenceMatrix().into_any()),
    ]);
    articles.extend(entries);
    articles.extend([
        drawn("build-order", "Building a real one, in order", false, || BuildOrder().into_any()),
        panel(Panel::Kit, false, || FieldKit().into_any()),
    ]);
    articles
}

#[component]
pub fn Reference() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let unknown_topic = move || {
        let is_known = |topic: &String| {
            topic.parse::<Gate>().is_ok()
                || topic.parse::<TraceGate>().is_ok()
                || articles().iter().any(|article| article.id == topic)
        };
        navigation.route().topic.clone().filter(|topic| !is_known(topic))
    };
    let complaint = |topic: String| {
        let error = InputError::about(&topic, "is not a topic in the reference").advise("Choose one below.");
        view! { <div role="alert" class="is-topic"><Callout tone=Tone::Bad>{error.to_string()}</Callout></div> }
    };
    let link = move |Article { id, title, .. }| {
        view! { <Button look=Look::Quiet on_press=move || navigation.go(|route| route.topic = Some(id.into()))>{title}</Button> }
    };
    if let Some(topic) = navigation.route().topic.as_deref().filter(|_| navigation.is_figure()).and_then(one_topic) {
        return topic;
    }
    view! {
        <Snapshot of=unknown_topic let:topic>{topic.map(complaint)}</Snapshot>
        <div class="bar contents">{articles().into_iter().map(link).collect_view()}</div>
        <div class="pair">{articles().into_iter().map(article).collect_view()}</div>
    }
    .into_any()
}

fn article(Article { id, title, is_wide, content }: Article) -> impl IntoView {
    let content = match content {
        Body::Written(entry) => view! { <Written entry /> }.into_any(),
        Body::Drawn(draw) => draw(),
    };
    view! { <Topic id is_wide><Card title>{content}</Card></Topic> }
}

/// A figure that names a topic shows that one thing.
fn one_topic(topic: &str) -> Option<AnyView> {
    let of_gate = topic.parse().ok().map(|gate| view! { <GateTile gate /> }.into_any());
    let of_trace_gate = || topic.parse().ok().map(|gate| view! { <TraceGateTile gate /> }.into_any());
    of_gate
        .or_else(of_trace_gate)
        .or_else(|| Some(article(articles().into_iter().find(|article| article.id == topic)?).into_any()))
}

#[component]
fn Written(entry: &'static Entry) -> impl IntoView {
    let techniques = Content::get().techniques.iter().filter(|_| entry.id == "attack");
    let source = |(title, address): &(String, String)| view! { <p><OutsideLink href=address text=title /></p> };
    view! {
        {entry.text.iter().map(|paragraph| view! { <p><Text text=paragraph.as_str() /></p> }).collect_view()}
        {techniques.map(|technique| view! { <TechniqueLine technique /> }).collect_view()}
        {entry.sources.iter().map(source).collect_view()}
        {match entry.id.as_str() {
            "limits" => LimitTiles().into_any(),
            _ => view! { <p><SeeIt link=Some(&entry.link) /></p> }.into_any(),
        }}
    }
}

#[component]
fn LimitTiles() -> impl IntoView {
    let tile = |limit: &Limit| {
        view! {
            <div class="tile">
                <h3>{limit.label()}</h3>
                <p>{limit.what_is_wrong()} " " <ExampleLink link=format!("limit={limit}") text="See\u{a0}it" /></p>
                <p class="soft">{limit.what_would_catch_it()}</p>
            </div>
        }
    };
    view! { <div class="tiles">{Limit::ALL.iter().map(tile).collect_view()}</div> }
}

#[component]
fn BuildOrder() -> impl IntoView {
    let step = |(title, words): &'static (String, String)| view! { <li><Lead words=format!("{title}.")><Text text=words.as_str() /></Lead></li> };
    view! {
        <ol class="numbered">{Content::get().build_order.iter().map(step).collect_view()}</ol>
        <p>
            "Give the agent more freedom only once these tests pass. A stricter prompt, or a model that scores \
            better, replaces none of them."
        </p>
    }
}
