//! The parts that the ready figures are drawn from. A lane is a row of actors, with a leg between each two.

use broker_engine::shortened;
use broker_stage::{Icon, Objects};
use leptos::prelude::*;

use crate::{
    stage::figures::{Dots, Glyph, LONGEST_NAME},
    ui::{Code, Text},
};

/// The dark ground of a figure.
#[component]
pub fn Board(class: &'static str, children: Children) -> impl IntoView {
    view! { <div class="stage-room"><div class=format!("stage board {class}")>{children()}</div></div> }
}

#[component]
pub fn Lane(children: Children) -> impl IntoView {
    view! { <div class="lane">{children()}</div> }
}

#[component]
pub fn Actor(icon: Icon, #[prop(into)] name: String, #[prop(optional, into)] news: String) -> impl IntoView {
    view! { <div class="actor"><Glyph icon /> <p class="caption"><Text text=name /> <Text class="news" text=news /></p></div> }
}

/// Someone's objects, and what became of them.
#[component]
pub fn Target(objects: Objects) -> impl IntoView {
    let Objects { name, caption, is_harmed, .. } = objects.clone();
    view! {
        <div class="actor" class:harmed=is_harmed data-part="target">
            <Dots objects=Memo::new(move |_| objects.clone()) />
            <p class="caption"><Code text=shortened(&name, LONGEST_NAME) /> <Text class="news" text=caption /></p>
        </div>
    }
}

/// What travels along a leg. Each has a line of its own, as well as a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Traffic {
    Nothing,
    Request,
    Permitted,
    Checking,
    Harm,
    /// It sets out, and a gate or the target stops it.
    Stopped,
    /// It sets out, and never arrives.
    Lost,
}

impl Traffic {
    pub fn when(self, is_so: bool) -> Self {
        if is_so { self } else { Self::Nothing }
    }
}

/// The way from one actor to the next, with a few words under it and perhaps something on it.
#[component]
pub fn Leg(
    traffic: Traffic,
    #[prop(optional, into)] words: String,
    /// It runs towards the start of its lane.
    #[prop(optional)]
    is_back: bool,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let kind = match traffic {
        Traffic::Nothing => "nothing",
        Traffic::Request => "request",
        Traffic::Permitted => "permitted",
        Traffic::Checking => "checking",
        Traffic::Harm => "harm",
        Traffic::Stopped => "stopped",
        Traffic::Lost => "lost",
    };
    view! {
        <div class="lane-leg" class:back=is_back data-traffic=kind>
            <div class="track">{children.map(|children| children())}</div>
            <Text text=words />
        </div>
    }
}
