//! A workshop in a link, or in an article.

use broker_engine::{InputError, json};
use broker_workshop::Audience;
use leptos::prelude::*;

use super::review::ShareReview;
use crate::{
    panels::links::BadLink,
    state::{Navigation, Published, Route, Store, View, Workbench, WorkshopShare, use_store},
    ui::CopyBox,
};

#[component]
pub fn WorkshopLink() -> impl IntoView {
    let (navigation, published) = (expect_context::<Navigation>(), Published::open());
    let share =
        WorkshopShare::new(Workbench::of_route(navigation).ok()?, &navigation.route(), Audience::Visitor.into());
    let link = move || {
        let Some(workshop) = share.workshop() else { return String::new() };
        let mut address = navigation.shared(View::Workshop);
        share.write_into(&mut address.route, &workshop);
        format!("{}#{address}", published.home().page)
    };
    Some(view! {
        <ShareReview share>
            <CopyBox name="link" label="Link" action="Copy" text=link is_for_sending=true copies_at_once=true />
        </ShareReview>
    })
}

/// Draws one of the workshop's panels, in a figure.
pub fn with_figures_workbench(draw: impl FnOnce(Workbench) -> AnyView) -> AnyView {
    // The preview of a figure has a copy of what the author shares.
    match use_context().map_or_else(|| use_store::<FigureWorkbench>().0, Ok) {
        Ok(bench) => draw(bench),
        Err(error) => view! { <BadLink error /> }.into_any(),
    }
}

/// The workshop that a figure's panels share.
#[derive(Clone)]
struct FigureWorkbench(Result<Workbench, InputError>);

impl Store for FigureWorkbench {
    fn create() -> Self {
        let navigation = expect_context::<Navigation>();
        if Workbench::is_local(Workbench::value_in(&navigation.route())) {
            return Self(Err(InputError::new("it names someone's own workshop, and does not hold it")));
        }
        Self(Workbench::of_route(navigation).inspect(|&bench| {
            // A figure saves nothing, so its link to the full lab carries the reader's policy.
            let route = Route { policy: None, ..navigation.route().clone() };
            let shipped = Workbench::start_of(&route).map(|start| start.policy()).ok();
            Effect::new(move || {
                let policy = Some(bench.read().workshop.policy()).filter(|policy| Some(policy) != shipped.as_ref());
                navigation.edit(|route| route.policy = policy.as_ref().map(json::pack));
            });
        }))
    }
}
