//! The ladder of levels, and the four planes.

use broker_engine::{Decision, Level, Plane, Verdict, counted};
use leptos::prelude::*;

use crate::{request::LiveRequest, ui::Text};

#[component]
pub fn Ladder() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let rung = move |&level: &Level| {
        let is_current = Memo::new(move |_| request.level() == Some(level));
        view! {
            <div class="rung" class:on=move || is_current.get()>
                <div>
                    <span class="strong">{format!("{level} {}", level.label())}</span>
                    <span class="tag changed" hidden=move || !is_current.get()>"this request"</span>
                </div>
                <p class="soft"><Text text=level.gives() /></p>
            </div>
        }
    };
    view! {
        <p class="soft">
            "A level says how much authority a request needs. It comes from the catalog and the real target, never \
            from the model's claims."
        </p>
        <div class="stairs"><div class="ladder">{Level::ALL.iter().map(rung).collect_view()}</div></div>
    }
}

#[component]
pub fn Planes() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let plane = move |&plane: &Plane| {
        let part = Memo::new(move |_| request.decision.read().as_ref().map(|decision| part_of(plane, decision)));
        view! {
            <div class=move || part.read().as_ref().map_or("plane idle", |(class, _)| class)>
                <span class="strong">{plane.label()}</span>
                <Text class="soft" text=move || part.get().map(|(_, caption)| caption).unwrap_or_default() />
            </div>
        }
    };
    view! { <div class="planes">{Plane::ALL.iter().map(plane).collect_view()}</div> }
}

/// A plane's class, and what it did.
fn part_of(plane: Plane, decision: &Decision) -> (&'static str, String) {
    let is_allowed = decision.verdict == Verdict::Allow;
    match plane {
        Plane::Proposal => ("plane", "the model asks".into()),
        Plane::Policy if is_allowed => ("plane", "no gate stops it".into()),
        Plane::Policy => ("plane stop", format!("stopped by {}", counted(decision.blockers().count(), "gate"))),
        Plane::Execution if !is_allowed => ("plane idle", "nothing ran".into()),
        Plane::Execution if decision.level == Level::L0 => ("plane idle", "no job needed".into()),
        Plane::Execution => ("plane", "one permit, one job".into()),
        Plane::Evidence => ("plane", format!("{} recorded", decision.verdict)),
    }
}
