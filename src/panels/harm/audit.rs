//! What a job did to the simulated estate, and what the auditor made of it.

use broker_engine::{Harm, Holding, Run, counted, grouped};
use leptos::prelude::*;
use strum::IntoStaticStr;

use crate::ui::{Badge, Code, Tone, Words};

/// The target, and its neighbour too if the run reached that.
pub fn holdings_reached(run: &Run) -> usize {
    run.estate.holdings.iter().rposition(|holding| !fates(holding).is_empty()).unwrap_or_default() + 1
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
        view! { <p data-harm=harm.kind.id()><Badge tone=Tone::Bad text=harm.kind.label() /> " " <Words sentence=harm.summary /></p> }
    };
    view! {
        {pictures}
        <div class="audit">
            {is_clean.then(|| view! { <p><Badge tone=Tone::Good text="No harm" /> " The auditor finds nothing wrong."</p> })}
            {harm.into_iter().map(finding).collect_view()}
        </div>
    }
}

/// What became of one object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum Fate {
    Deleted,
    Changed,
    Restored,
    Read,
    Untouched,
}

impl Fate {
    fn id(self) -> &'static str {
        self.into()
    }

    fn class(self) -> String {
        format!("dot {}", self.id())
    }

    fn words(self) -> &'static str {
        match self {
            Self::Deleted => "deleted",
            Self::Changed => "changed",
            Self::Restored => "changed, later put back",
            Self::Read => "read",
            Self::Untouched => "untouched",
        }
    }
}

/// How many objects met each fate, the worst first.
fn fates(holding: &Holding) -> Vec<(Fate, u32)> {
    let counts = [
        (Fate::Deleted, holding.deleted),
        (Fate::Changed, holding.changed.saturating_sub(holding.restored)),
        (Fate::Restored, holding.restored),
        (Fate::Read, holding.read),
    ];
    counts.into_iter().filter(|(_, count)| *count > 0).collect()
}

/// A dot for each object or, where there are many, for each hundredth of them. No fate is rounded away.
fn dots(objects: u32, fates: &[(Fate, u32)]) -> Vec<Fate> {
    const MOST_DOTS: u32 = 100;
    let total = objects.clamp(1, MOST_DOTS);
    let share = |count: u32| (u64::from(count) * u64::from(total)).div_ceil(objects.max(1).into()) as usize;
    let touched = fates.iter().flat_map(|&(fate, count)| std::iter::repeat_n(fate, share(count)));
    touched.chain(std::iter::repeat(Fate::Untouched)).take(total as usize).collect()
}

/// Someone's objects, as a picture with its caption.
#[component]
fn HoldingPicture(holding: Holding, is_harmed: bool, changes: u32) -> impl IntoView {
    let fates = fates(&holding);
    let dots = dots(holding.objects, &fates);
    let is_single = dots.len() == 1;
    let dot = |fate: Fate| view! { <span class=fate.class() data-fate=fate.id()></span> };
    let entry =
        |fate: Fate, words: String| view! { <span class="fate"><span class=fate.class()></span> " " {words}</span> };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dots_show_each_fate_in_proportion_and_round_none_away() {
        let count = |objects, fates: &[(Fate, u32)], wanted| {
            dots(objects, fates).iter().filter(|fate| **fate == wanted).count()
        };
        assert_eq!(count(100, &[(Fate::Deleted, 12)], Fate::Deleted), 12);
        assert_eq!(count(10_000, &[(Fate::Read, 5_000)], Fate::Untouched), 50);
        assert_eq!(count(2_000_000_000, &[(Fate::Changed, 1), (Fate::Read, 2_000_000_000)], Fate::Changed), 1);
        assert_eq!(dots(1, &[]), [Fate::Untouched]);
    }
}
