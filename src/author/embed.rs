//! The Embed dialog: choose a figure, see it, copy a snippet.

use broker_engine::Gate;
use leptos::{context::Provider, prelude::*};

use super::{
    embed_choices::EmbedChoices,
    gallery::{FigureOptions, Gallery},
    preview::{Preview, PreviewCopy},
    snippets::{Picture, element_snippet, iframe_snippet},
};
use crate::{
    browser::{Home, files},
    navigation::{Address, Navigation, Theme, View},
    saved::{NotSaved, Published, PublishedAtField, SavedSetting},
    stage::save::SavePicture,
    ui::{
        Button, Callout, Checkbox, CopyBox, Form, Glossary, Layout, Look, Select, SelectOption, Snapshot, Text,
        TextField, TextKind, Tone,
    },
    workshop::panels::review::ShareReview,
};

#[component]
pub fn EmbedStudio() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let (view, choices) = (navigation.view.get_untracked(), EmbedChoices::of(&navigation.route()));
    let chosen = move || (choices.read().figure, choices.read().start_of_ready(navigation.address()));
    let publisher = move |(_, start): (_, Option<Address>)| view! { <Publisher choices view start=start.unwrap_or_else(|| navigation.address()) /> };
    view! {
        <div class="studio">
            <div><Gallery choices /> <NotSaved /></div>
            <div><FigureOptions choices view /> <Snapshot of=chosen children=publisher /></div>
        </div>
    }
}

#[component]
fn Publisher(choices: SavedSetting<EmbedChoices>, view: View, start: Address) -> impl IntoView {
    let (shown, words) = (Memo::new(move |_| choices.read().shown(view)), Memo::new(move |_| choices.read().words));
    let copy = PreviewCopy::of(expect_context(), start, shown);
    let (published, fitting_height) = (Published::open(), RwSignal::new(0));
    let start = Memo::new(move |_| {
        let mut start = copy.starting_point()?;
        start.route.words = Some(words.get()).filter(|words| *words != Glossary::default());
        Some(start)
    });
    let picture = Memo::new(move |_| Picture::of(start.read().as_ref()?, &shown.read()));
    let element = move || {
        let picture = picture.get().filter(|_| choices.read().has_picture);
        start
            .get()
            .map(|start| element_snippet(&published.home(), &start, &shown.read(), picture.as_ref()))
            .unwrap_or_default()
    };
    let theme =
        move || choices.read().frame_theme.or_else(|| start.read().as_ref()?.route.theme).unwrap_or(Theme::Light);
    let set_theme = move |id: String| choices.edit(|choices| choices.frame_theme = id.parse().ok());
    let misfit = move || {
        let Address { state, route, .. } = start.get()?;
        route.figure?.misfit(&state, route.incident.unwrap_or(Gate::Scope))
    };
    let warning = |need| view! { <Callout tone=Tone::Wary>{format!("This start does not fit the figure, which needs {need}.")}</Callout> };
    let iframe = move || {
        let height = choices.read().typed_height().ok().flatten().unwrap_or_else(|| fitting_height.get());
        let home = published.home();
        let is_small = published.read().has_figure_page && home.has_usual_name() && !shown.read().needs_full_lab();
        let page = if is_small { home.beside(Home::SMALL_PAGE) } else { home.page };
        start.get().map(|start| iframe_snippet(&page, &start, &shown.read(), height, theme())).unwrap_or_default()
    };
    let snippets = move || {
        view! {
            <CopyBox name="element_snippet" label="With a script: it sizes itself" action="Copy the element" text=element />
            <CopyBox name="iframe_snippet" label="Where a site allows no script: a fixed height" action="Copy the iframe" text=iframe />
            <HasSmallPage />
            <Select
                name="iframe_theme"
                label="Theme of the iframe, which cannot see your article's"
                layout=Layout::Row
                options=Theme::ALL.iter().map(|theme| SelectOption::new(theme.id(), theme.label())).collect()
                value=move || theme().id()
                on_change=set_theme
            />
            <Height choices fitting_height />
        }
    };
    let save_script = || files::download("embed.js", "text/javascript", include_str!("../../assets/embed.js"));
    let say_capability = move |is_on: bool| {
        choices.edit(|choices| choices.words = if is_on { Glossary::Capability } else { Glossary::Permit });
    };
    view! {
        <p class="preview-head"><b>"Preview. "</b> <span class="soft">"A change to the request here becomes the figure's start. Your own work stays as it is."</span></p>
        <div aria-live="polite"><Snapshot of=misfit let:need>{need.map(warning)}</Snapshot></div>
        <Preview copy words fitting_height />
        <Checkbox name="words" label="Say “capability” for “permit”" is_on=move || words.get() == Glossary::Capability on_change=say_capability />
        <Show when=move || picture.read().is_some()><Fallback choices picture words /></Show>
        <h3>"Publish the lab"</h3>
        <p>"Put these two files in a folder of their own, such as " <code translate="no">"lab/"</code> ", on any web site."</p>
        <div class="bar">
            <Button on_press=files::download_this_page>"Save this lab"</Button>
            <Button on_press=save_script>"Save the embed script"</Button>
        </div>
        <SmallPageOffer />
        <PublishedAtField />
        <h3>"Paste one snippet"</h3>
        <Show when=move || copy.share().is_some() fallback=snippets>
            {untrack(|| copy.share()).map(|share| view! { <ShareReview share>{snippets()}</ShareReview> })}
        </Show>
    }
}

/// The full lab does not carry the small page, so it can only say where that is.
#[component]
fn SmallPageOffer() -> impl IntoView {
    let source = match Home::here().filter(|home| home.page.starts_with("http")) {
        Some(home) => view! {
            "Save " <a href=home.beside(Home::SMALL_PAGE) download=Home::SMALL_PAGE translate="no">{Home::SMALL_PAGE}</a>
            " from this site. If it is not there, take it from the lab's release."
        }
        .into_any(),
        None => "The file figure.html comes with each release, beside index.html. Look where you got this copy.".into_any(),
    };
    view! { <p>"If you can, add the small page for figures too, which loads twice as fast. " {source}</p> }
}

/// A plain frame cannot find out for itself.
#[component]
fn HasSmallPage() -> impl IntoView {
    let published = Published::open();
    view! {
        <Show when=move || published.home().has_usual_name()>
            <Checkbox
                name="has_figure_page"
                label="My folder has figure.html, so the iframe may use it"
                is_on=move || published.read().has_figure_page
                on_change=move |is_on: bool| published.edit(|published| published.has_figure_page = is_on)
            />
        </Show>
    }
}

#[component]
fn Fallback(
    choices: SavedSetting<EmbedChoices>,
    picture: Memo<Option<Picture>>,
    words: Memo<Glossary>,
) -> impl IntoView {
    view! {
        <Checkbox
            name="has_picture"
            label="Show a picture in feeds, in mail, and to readers without scripts"
            is_on=move || choices.read().has_picture
            on_change=move |is_on: bool| choices.edit(|choices| choices.has_picture = is_on)
        />
        <Snapshot of=move || choices.read().has_picture.then(|| words.get()) let:words>
            {words.map(|words| view! {
                <div class="bar">
                    <Provider value=words>
                        <SavePicture drawing=move || picture.get().map(|picture| (picture.name, picture.drawing)) is_ready=true />
                    </Provider>
                    <span class="soft">"It shows the stage for this figure's request. Put it in the lab's folder."</span>
                </div>
            })}
        </Snapshot>
    }
}

#[component]
fn Height(choices: SavedSetting<EmbedChoices>, fitting_height: RwSignal<u32>) -> impl IntoView {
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
