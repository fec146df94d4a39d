//! The ladder, and the four planes.

use broker_engine::{Field, Level, Plane, Verdict};
use leptos::prelude::*;

use crate::{state::Lab, ui::*};

pub fn ladder(lab: Lab) -> Node {
    let rungs = keyed(
        move || lab.level_key(),
        move || {
            let current = lab.level();
            let rung = |level: &Level| {
                let is_current = current == Some(*level);
                let heading = [
                    span("strong", &format!("{level} {}", level.label())),
                    if is_current { span("tag changed", "this request") } else { nothing() },
                ];
                block(if is_current { "rung on" } else { "rung" }, [block("", heading), soft(level.gives())])
            };
            block("ladder", Level::ALL.iter().map(rung))
        },
    );
    card(
        "stairs",
        "The ladder",
        [
            soft(
                "The level comes from the catalog and the real target, never from the model's claims. A permit is also called a capability.",
            ),
            rungs,
        ],
    )
}

pub fn planes(lab: Lab) -> Node {
    live(move || {
        let Some(decision) = &*lab.decision.read() else { return nothing() };
        let count = lab.state.read().get(Field::ObjectCount).parse().unwrap_or_default();
        let is_allowed = decision.verdict == Verdict::Allow;
        let plane = |plane: &Plane| {
            let (class, caption) = match plane {
                Plane::Proposal => ("plane", format!("asks for {}", counted(count, "object"))),
                Plane::Policy if is_allowed => ("plane", "all gates pass".into()),
                Plane::Policy => ("plane stop", format!("stopped by {}", counted(decision.failures().count(), "gate"))),
                Plane::Execution if !is_allowed => ("plane idle", "nothing ran".into()),
                Plane::Execution if decision.level == Level::L0 => ("plane idle", "no job needed".into()),
                Plane::Execution => ("plane", "one permit, one job".into()),
                Plane::Evidence => ("plane", format!("{} recorded", decision.verdict)),
            };
            block(class, [span("strong", plane.label()), span("soft", &caption)])
        };
        block("planes", Plane::ALL.iter().map(plane))
    })
}
