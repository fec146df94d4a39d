//! A workshop in a link, or in an article.

use broker_engine::json;
use broker_workshop::Workshop;

use super::{
    OWN, Workbench,
    gates::GatePositions,
    score::{Score, TradeOff},
    timeline::OpenTrace,
};
use crate::{
    shell::BadLink,
    state::{Panel, Place, PublishedAt, Route, View, kept},
    ui::{Callout, CopyBox, Text, Tone, prelude::*},
};

impl Workbench {
    /// Whether it differs from what the route names by more than its policy.
    fn is_rewritten(self, route: &Route) -> bool {
        let workshop = &self.read().workshop;
        Self::start_of(route).and_then(|start| start.with_policy(&workshop.policy())).as_ref() != Ok(workshop)
    }

    /// Makes a route carry this work to someone else. `only_trace` leaves out all that its open trace does not need.
    pub fn write_into(self, route: &mut Route, only_trace: bool) {
        let work = self.read();
        if !self.is_rewritten(route) {
            let is_changed = Self::start_of(route).as_ref() != Ok(&work.workshop);
            route.policy = is_changed.then(|| json::pack(&work.workshop.policy()));
        } else if only_trace {
            let alone = trace_alone(&work.workshop, route.trace.take().unwrap_or(1));
            route.workshop = Some(json::pack(&alone.to_json()));
        } else if work.fits_a_link() {
            route.workshop = Some(json::pack(&work.workshop.to_json()));
        }
    }
}

fn trace_alone(whole: &Workshop, number: usize) -> Workshop {
    let mut alone = Workshop::default();
    alone.traces.extend(whole.traces.get(number.wrapping_sub(1)).cloned());
    let is_called = |name: &str| alone.traces.iter().flat_map(|trace| &trace.calls).any(|call| call.tool == name);
    alone.tools = whole.tools.iter().filter(|tool| is_called(&tool.name)).cloned().collect();
    (alone.places, alone.gates) = (whole.places.clone(), whole.gates);
    alone
}

/// Says so when a link or a snippet holds more than a policy.
#[component]
pub fn WorkshopWarning(bench: Workbench) -> impl IntoView {
    let place = expect_context::<Place>();
    let words = move || {
        if bench.read().fits_a_link() {
            "This holds the workshop's tools and traces, with the calls' arguments. Check them for secrets before you share it."
        } else {
            "This workshop is too large for a link, so download it instead. You can still embed one trace, with its calls' arguments."
        }
    };
    view! { <Show when=move || bench.is_rewritten(&place.route())><Callout tone=Tone::Wary><Text text=words /></Callout></Show> }
}

#[component]
pub fn WorkshopLink() -> impl IntoView {
    let (place, published) = (expect_context::<Place>(), PublishedAt::draft());
    let bench = Workbench::of_route(place).ok()?;
    let link = move || {
        let mut address = place.shared(View::Workshop);
        bench.write_into(&mut address.route, false);
        format!("{}#{address}", published.read().home().page)
    };
    // Nothing that was imported reaches the clipboard by itself.
    let copies_at_once = !bench.is_rewritten(&place.route());
    Some(view! {
        <WorkshopWarning bench />
        <CopyBox name="link" label="Link" action="Copy" text=link is_for_sending=true copies_at_once />
    })
}

/// One of the workshop's panels, in a figure.
#[component]
pub fn WorkshopFigure(panel: Panel) -> impl IntoView {
    let place = expect_context::<Place>();
    // The preview of a figure shows the author's own work.
    let bench = match use_context().map_or_else(|| of_figure(place), Ok) {
        Ok(bench) => bench,
        Err(error) => return view! { <BadLink error /> }.into_any(),
    };
    match panel {
        Panel::Score => view! { <div class="pair"><Score bench /> <TradeOff bench /></div> }.into_any(),
        Panel::Trace => view! { <OpenTrace bench index=place.route().trace.unwrap_or(1).wrapping_sub(1) /> }.into_any(),
        _ => view! { <GatePositions bench /> }.into_any(),
    }
}

fn of_figure(place: Place) -> Result<Workbench, broker_engine::InputError> {
    if Workbench::name_in(&place.route()).eq_ignore_ascii_case(OWN) {
        return Err(broker_engine::InputError::new("it names someone's own workshop, and does not hold it"));
    }
    let bench = Workbench::of_route(place)?;
    // A figure saves nothing, so its link to the full lab carries the reader's policy.
    kept("linked-policy", || {
        run_effect(move || {
            let mut route = untrack(|| place.route().clone());
            bench.write_into(&mut route, false);
            place.edit(|before| before.policy = route.policy);
        });
    });
    Ok(bench)
}
