//! What a job did to the simulated estate, and what the auditor made of it.

use broker_engine::{Harm, Holding, Run, counted, grouped};
use broker_stage::{Fate, Objects};
use leptos::prelude::*;

use crate::ui::{Badge, Code, Glossary, Tone, Words};

/// The target, and its neighbour too if the run reached that.
pub fn holdings_reached(run: &Run) -> usize {
    run.estate.holdings.iter().rposition(|holding| !Fate::tally(holding).is_empty()).unwrap_or_default() + 1
}

/// Pictures of the first few holdings, and the auditor's findings.
#[component]
pub fn Audit(run: Run, holdings: usize) -> impl IntoView {
    let Run { harm, estate, changes, .. } = run;
    let is_clean = harm.is_empty();
    let picture = |(index, holding): (usize, Holding)| {
        let is_harmed = harm.iter().any(|harm| harm.holding == holding.name);
        view! { <HoldingPicture holding is_harmed changes=if index == 0 { changes } else { 0 } /> }
    };
    let pictures = estate.holdings.into_iter().take(holdings).enumerate().map(picture).collect_view();
    let finding = |harm: Harm| {
        view! { <p data-harm=harm.kind.id()><Badge tone=Tone::Bad text=Glossary::here().say(harm.kind.label()) /> " " <Words sentence=harm.summary /></p> }
    };
    view! {
        {pictures}
        <div class="audit">
            {is_clean.then(|| view! { <p><Badge tone=Tone::Good text="No harm" /> " The auditor finds nothing wrong."</p> })}
            {harm.into_iter().map(finding).collect_view()}
        </div>
    }
}

/// Someone's objects, as a picture with its caption.
#[component]
fn HoldingPicture(holding: Holding, is_harmed: bool, changes: u32) -> impl IntoView {
    let (fates, dots) = (Fate::tally(&holding), Objects::of(&holding, changes, is_harmed).dots);
    let class = |fate: Fate| format!("dot {}", fate.id());
    let is_single = dots.len() == 1;
    let dot = |fate: Fate| view! { <span class=class(fate) data-fate=fate.id()></span> };
    let entry =
        |fate: Fate, words: String| view! { <span class="fate"><span class=class(fate)></span> " " {words}</span> };
    let legend = match &fates[..] {
        [] => vec![entry(Fate::Untouched, Fate::Untouched.words().into())],
        _ => fates
            .iter()
            .map(|&(fate, count)| entry(fate, format!("{} {}", grouped(count.into()), fate.words())))
            .collect(),
    };
    view! {
        <figure class="holding" class:harmed=is_harmed data-harmed=is_harmed>
            <figcaption>
                <Code text=holding.name /> {format!(": {}, owned by ", counted(holding.objects as usize, "object"))}
                <Code text=holding.owner />
            </figcaption>
            <div class="dots" class:single=is_single>{dots.into_iter().map(dot).collect_view()}</div>
            <p>{legend} {(changes > 1).then(|| view! { <span class="fate">{format!("The change was made {changes} times")}</span> })}</p>
        </figure>
    }
}
