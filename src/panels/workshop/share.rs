//! A workshop in a link, or in an article.

use broker_engine::InputError;
use leptos::prelude::*;

use super::{
    gates::GatePositions,
    score::{Score, TradeOff},
    timeline::OpenTrace,
};
use crate::{
    panels::links::BadLink,
    state::{Navigation, OWN_WORKSHOP, Panel, PublishedAt, Store, View, Workbench, use_store},
    ui::{Callout, CopyBox, Text, Tone},
};

/// Says so when a link or a snippet holds more than a policy.
#[component]
pub fn WorkshopWarning(bench: Workbench) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let words = move || {
        if bench.read().fits_a_link() {
            "This holds the workshop's tools and traces, with the calls' arguments. Check them for secrets before you share it."
        } else {
            "This workshop is too large for a link, so download it instead. You can still embed one trace, with its calls' arguments."
        }
    };
    view! { <Show when=move || bench.is_rewritten(&navigation.route())><Callout tone=Tone::Wary><Text text=words /></Callout></Show> }
}

#[component]
pub fn WorkshopLink() -> impl IntoView {
    let (navigation, published) = (expect_context::<Navigation>(), PublishedAt::draft());
    let bench = Workbench::of_route(navigation).ok()?;
    let link = move || {
        let mut address = navigation.shared(View::Workshop);
        bench.write_into(&mut address.route, false);
        format!("{}#{address}", published.read().home().page)
    };
    // Nothing that was imported reaches the clipboard by itself.
    let copies_at_once = !bench.is_rewritten(&navigation.route());
    Some(view! {
        <WorkshopWarning bench />
        <CopyBox name="link" label="Link" action="Copy" text=link is_for_sending=true copies_at_once />
    })
}

/// One of the workshop's panels, in a figure.
#[component]
pub fn WorkshopFigure(panel: Panel) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    // The preview of a figure shows the author's own work.
    let bench = match use_context().map_or_else(|| use_store::<FigureWorkbench>().0, Ok) {
        Ok(bench) => bench,
        Err(error) => return view! { <BadLink error /> }.into_any(),
    };
    match panel {
        Panel::Score => view! { <div class="pair"><Score bench /> <TradeOff bench /></div> }.into_any(),
        Panel::Trace => {
            view! { <OpenTrace bench index=navigation.route().trace.unwrap_or(1).wrapping_sub(1) /> }.into_any()
        }
        _ => view! { <GatePositions bench /> }.into_any(),
    }
}

/// The workshop that a figure's panels share.
#[derive(Clone)]
struct FigureWorkbench(Result<Workbench, InputError>);

impl Store for FigureWorkbench {
    fn create() -> Self {
        let navigation = expect_context::<Navigation>();
        if Workbench::name_in(&navigation.route()).eq_ignore_ascii_case(OWN_WORKSHOP) {
            return Self(Err(InputError::new("it names someone's own workshop, and does not hold it")));
        }
        Self(Workbench::of_route(navigation).inspect(|&bench| {
            // A figure saves nothing, so its link to the full lab carries the reader's policy.
            Effect::new(move || {
                let mut route = untrack(|| navigation.route().clone());
                bench.write_into(&mut route, false);
                navigation.edit(|before| before.policy = route.policy);
            });
        }))
    }
}
