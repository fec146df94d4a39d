//! The workshop that a figure's panels share.

use broker_engine::{InputError, json};
use leptos::prelude::*;

use crate::{
    navigation::{BadLink, Navigation, Route},
    workshop::stores::{Workbench, Workbenches},
};

#[derive(Clone)]
struct FigureWorkbench(Result<Workbench, InputError>);

pub fn provide_figures_workbench() {
    provide_context(Workbenches::new());
    // The preview of a figure has a copy of what the author shares.
    provide_context(FigureWorkbench(use_context().map_or_else(|| untrack(open_from_the_link), Ok)));
}

/// Draws one of the workshop's panels.
pub fn with_figures_workbench(draw: impl FnOnce(Workbench) -> AnyView) -> AnyView {
    match expect_context() {
        FigureWorkbench(Ok(bench)) => draw(bench),
        FigureWorkbench(Err(error)) => view! { <BadLink error /> }.into_any(),
    }
}

fn open_from_the_link() -> Result<Workbench, InputError> {
    let navigation = expect_context::<Navigation>();
    if Workbench::is_local(Workbench::value_in(&navigation.route())) {
        return Err(InputError::new("it names someone's own workshop, and does not hold it"));
    }
    let bench = Workbench::of_route(navigation)?;
    // A figure saves nothing, so its link to the full lab carries the reader's policy.
    let route = Route { policy: None, ..navigation.route().clone() };
    let shipped = Workbench::start_of(&route).map(|start| start.policy()).ok();
    Effect::new(move || {
        let policy = Some(bench.read().workshop.policy()).filter(|policy| Some(policy) != shipped.as_ref());
        navigation.edit(|route| route.policy = policy.as_ref().map(json::pack));
    });
    Ok(bench)
}
