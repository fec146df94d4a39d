//! The Embed dialog: tick what to show, see it, copy a snippet.

use broker_engine::{Field, InputError};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    preview::{Preview, PreviewCopy},
    published_at::PublishedAtField,
    snippets::{element_snippet, iframe_snippet},
};
use crate::{
    browser::files,
    panels::{draft_status::DraftStatus, workshop::review::ShareReview},
    state::{Draft, Navigation, Panel, PublishedAt, Route, SavedAsItIs, SavedKind, Shown, View},
    ui::{Button, Checkbox, CopyBox, Form, Layout, Look, Text, TextField, TextKind},
};

const HEIGHTS: std::ops::RangeInclusive<u32> = 50..=20_000;

/// What an author has chosen for a figure of one view.
#[derive(Clone, Serialize, Deserialize)]
struct EmbedChoices {
    /// The ids of the ticked fields and panels.
    ticked: Vec<String>,
    /// As typed. Without it, the height follows the preview.
    height: Option<String>,
}

impl SavedAsItIs for EmbedChoices {
    const KIND: SavedKind = SavedKind::Embed;
}

impl EmbedChoices {
    /// Each view has its own, and so has an open incident or trace.
    fn draft(route: &Route) -> Draft<Self> {
        let (key, fields, panels) = match route.view {
            View::Decide if route.incident.is_some() => (Panel::Incident.id(), vec![], vec![Panel::Incident]),
            View::Decide => {
                (route.view.id(), vec![Field::RecoveryVerified], vec![Panel::Stage, Panel::Verdict, Panel::Reasons])
            }
            View::Workshop if route.trace.is_some() => (Panel::Trace.id(), vec![], vec![Panel::Trace]),
            view => (view.id(), vec![], vec![]),
        };
        let first = Shown { fields, panels }.or_main_panel_of(route.view).to_string();
        Draft::named(key, move || Self { ticked: first.split(',').map(Into::into).collect(), height: None })
    }

    fn typed_height(&self) -> Result<Option<u32>, InputError> {
        let Some(typed) = &self.height else { return Ok(None) };
        let height = typed.trim().trim_end_matches("px").trim().parse().ok().filter(|height| HEIGHTS.contains(height));
        height.map(Some).ok_or_else(|| {
            let advice = "Until then, the snippet has the height of the preview.";
            InputError::new("type a whole number from 50 to 20,000").advise(advice).at("iframe_height")
        })
    }
}

#[component]
pub fn EmbedStudio() -> impl IntoView {
    let (navigation, published) = (expect_context::<Navigation>(), PublishedAt::draft());
    let view = navigation.view.get_untracked();
    let choices = EmbedChoices::draft(&navigation.route());
    let shown =
        Memo::new(move |_| choices.read().ticked.join(",").parse::<Shown>().unwrap_or_default().or_main_panel_of(view));
    let copy = PreviewCopy::of(navigation, shown);
    let start = Memo::new(move |_| copy.starting_point());
    let fitting_height = RwSignal::new(0);

    let element = move || {
        start.get().map(|start| element_snippet(&published.read().home(), &start, &shown.read())).unwrap_or_default()
    };
    let iframe = move || {
        let height = choices.read().typed_height().ok().flatten().unwrap_or_else(|| fitting_height.get());
        start
            .get()
            .map(|start| iframe_snippet(&published.read().home(), &start, &shown.read(), height))
            .unwrap_or_default()
    };
    let snippets = move || {
        view! {
            <CopyBox name="element_snippet" label="With a script: it sizes itself" action="Copy the element" text=element />
            <CopyBox name="iframe_snippet" label="Where a site allows no script: a fixed height" action="Copy the iframe" text=iframe />
            <Height choices fitting_height />
        }
    };
    let save_script = || files::download("embed.js", "text/javascript", include_str!("../../../assets/embed.js"));
    let tick = move |(id, label)| view! { <Tick choices id label /> };
    let (own_panels, other_panels): (Vec<Panel>, Vec<_>) = Panel::ALL.iter().partition(|panel| panel.view() == view);
    let panels = own_panels.into_iter().chain(other_panels);
    view! {
        <div class="studio">
            <div>
                <h3>"Panels"</h3>
                <div class="ticks">{panels.map(|panel| tick((panel.id(), panel.label()))).collect_view()}</div>
                <h3>"Controls"</h3>
                <div class="ticks">{Field::ALL.iter().map(|field| tick((field.id(), field.label()))).collect_view()}</div>
                <DraftStatus draft=choices />
            </div>
            <div>
                <h3>"Preview"</h3>
                <p class="soft">"What you change here becomes the figure's starting state. Your own work stays as it is."</p>
                <Preview copy fitting_height />
                <h3>"Publish two files"</h3>
                <p>"Put both in one folder on any web site. They need no server of their own."</p>
                <div class="bar">
                    <Button on_press=files::download_this_page>"Save this lab"</Button>
                    <Button on_press=save_script>"Save the embed script"</Button>
                </div>
                <PublishedAtField />
                <h3>"Paste one snippet"</h3>
                <Show when=move || copy.share().is_some() fallback=snippets>
                    {untrack(|| copy.share()).map(|share| view! { <ShareReview share>{snippets()}</ShareReview> })}
                </Show>
            </div>
        </div>
    }
}

#[component]
fn Tick(choices: Draft<EmbedChoices>, id: &'static str, label: &'static str) -> impl IntoView {
    let set = move |is_ticked: bool| {
        choices.edit(|choices| {
            choices.ticked.retain(|ticked| ticked != id);
            choices.ticked.extend(is_ticked.then(|| id.into()));
        });
    };
    let is_on = move || choices.read().ticked.iter().any(|ticked| ticked == id);
    view! { <Checkbox name=format!("show-{id}") label is_on on_change=set /> }
}

#[component]
fn Height(choices: Draft<EmbedChoices>, fitting_height: RwSignal<u32>) -> impl IntoView {
    let follows_preview = || {
        view! { <p class="soft">"That fits the preview. On a narrower screen the figure is taller, and scrolls inside its frame."</p> }
    };
    view! {
        <Form mistakes=move || Vec::from_iter(choices.read().typed_height().err())>
            <TextField
                name="iframe_height"
                label="Height of the iframe, in pixels"
                kind=TextKind::Number
                layout=Layout::Row
                value=move || choices.read().height.clone().unwrap_or_else(|| fitting_height.get().to_string())
                on_input=move |typed: String| choices.edit(|choices| choices.height = Some(typed))
            />
        </Form>
        <Show when=move || choices.read().height.is_some() fallback=follows_preview>
            <Button look=Look::Quiet on_press=move || choices.edit(|choices| choices.height = None)>
                <Text text=move || format!("Follow the preview again, which needs {}", fitting_height.get()) />
            </Button>
        </Show>
    }
}
