//! A workshop in a link, or in an article.

use broker_engine::InputError;
use leptos::prelude::*;

use crate::{
    panels::links::BadLink,
    state::{Navigation, OWN_WORKSHOP, PublishedAt, Store, View, Workbench, use_store},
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

/// Draws one of the workshop's panels, in a figure.
pub fn with_figures_workbench(draw: impl FnOnce(Workbench) -> AnyView) -> AnyView {
    // The preview of a figure shows the author's own work.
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
