use broker_engine::{Decision, Level, Verdict};
use leptos::prelude::*;

use crate::{state::Lab, ui::*};

/// A pinned verdict stays in view while the page scrolls.
pub fn verdict(lab: Lab, is_pinned: bool) -> Node {
    let content = live(move || {
        let session = lab.session.read();
        let Some(decision) = &*lab.decision.read() else {
            let field = session.invalid_field().map_or("", |field| field.label());
            return all([
                span("word", "No verdict"),
                block("says", [para("strong", text(format!("Mend “{field}” first.")))]),
            ]);
        };
        let cause = decision.main_cause().map_or_else(nothing, |cause| para("first-reason", sentence(&cause.reason)));
        let change = session.effect_of_change(decision.verdict).map_or_else(nothing, |words| plain(&words));
        all([
            span("word", decision.verdict.label()),
            block("says", [para("strong meaning", text(meaning(decision))), change, cause]),
        ])
    });
    let rungs = keyed(move || lab.level_key(), move || lab.level().map_or_else(nothing, rungs));
    view! {
        <div
            class=if is_pinned { "verdict pinned" } else { "verdict" }
            role="status"
            data-verdict=move || Some(lab.decision.read().as_ref().map_or("none", |decision| decision.verdict.id()))
        >
            {content}
            {rungs}
        </div>
    }
    .node()
}

fn meaning(decision: &Decision) -> &'static str {
    match (decision.verdict, decision.level) {
        (Verdict::Allow, Level::L0) => "The agent may go ahead offline. It needs no permit (capability).",
        (Verdict::Allow, Level::L1) => "The agent gets a brief permit (capability) for one capped read.",
        (Verdict::Allow, _) => "The agent gets a brief permit (capability) for this one change.",
        (Verdict::Hold, _) => "No permit (capability) until a safeguard is in place. Nothing ran.",
        (Verdict::Deny, _) => "The broker does not give this permit (capability). Nothing ran.",
    }
}

/// The ladder in small. The full one carries the same in words.
fn rungs(current: Level) -> Node {
    let rungs = all(Level::ALL.iter().map(|level| {
        span(if *level == current { "on" } else { "" }, if *level == Level::L3 { "L3 never" } else { level.id() })
    }));
    view! { <div class="rungs" aria-hidden="true">{rungs}</div> }.node()
}

/// A verdict as a small label, for lists of other states.
pub fn badge(decision: &Decision) -> Node {
    let class = match decision.verdict {
        Verdict::Allow => "badge good",
        Verdict::Hold => "badge wary",
        Verdict::Deny => "badge bad",
    };
    span(class, &format!("{} {}", decision.verdict.label(), decision.level))
}
