//! The Embed dialog: tick what to show, see it, copy a snippet.

use broker_engine::Field;
use leptos::prelude::*;

use super::{Studio, snippets};
use crate::{
    browser::{self, files},
    figure::figure,
    state::{
        Page,
        route::{PANELS, Show},
    },
    ui::*,
};

/// Pixels for the reasons that appear when a reader flips a switch.
const ROOM_TO_GROW: i32 = 60;

pub fn dialog_content(page: Page, studio: Studio) -> Node {
    let show = studio.show;
    let tick = |id: &'static str, label| {
        let set = move |is_ticked: String| {
            let listed = show.get();
            let others = listed.split(',').filter(|name| *name != id && !name.is_empty());
            show.set(others.chain((is_ticked == "true").then_some(id)).collect::<Vec<_>>().join(","));
        };
        Input::new(
            InputKind::Checkbox,
            &format!("show-{id}"),
            label,
            move || show.read().split(',').any(|name| name == id).to_string(),
            set,
        )
        .draw("tick")
    };
    let choices = [
        subheading("Panels"),
        block("ticks", PANELS.iter().map(|(_, id, label)| tick(id, label))),
        subheading("Controls"),
        block("ticks", Field::ALL.iter().map(|field| tick(field.id(), field.label()))),
    ];

    let listed = move || if show.read().is_empty() { page.tab().default_show().into() } else { show.get() };
    let chosen = move || Show::parse(&listed()).unwrap_or_default();
    let height = RwSignal::<String>::default();

    // Drawn in the page itself, whose policy allows no frame.
    let (opened_with, as_embed) = (page.link(), page.as_embed());
    let preview = keyed(listed, move || {
        let opened_with = opened_with.clone();
        browser::measure_height("preview", move |pixels| drop(height.try_set((pixels + ROOM_TO_GROW).to_string())));
        figure(as_embed, &chosen(), Box::new(move || page.open(opened_with.clone())))
    });

    let link = move || page.link_for(&chosen().tabs());
    let element = move || page.home().map(|home| snippets::element(&home, &link(), &listed())).unwrap_or_default();
    let iframe =
        move || page.home().map(|home| snippets::iframe(&home, &link(), &listed(), &height.read())).unwrap_or_default();
    let save_script = button("Save the embed script", "", || {
        files::download("embed.js", "text/javascript", include_str!("../../assets/embed.js"))
    });
    let result = [
        subheading("Preview, at article width"),
        soft("What you change here becomes the figure's starting state."),
        landing("preview", block("preview", [preview])),
        subheading("Publish two files"),
        plain("Put both in one folder on any web site. They need no server of their own."),
        block("bar", [super::save_lab_button(studio), save_script]),
        published_at(page),
        subheading("Paste one snippet"),
        copyable("element_snippet", "With a script: it sizes itself", "Copy the element", RwSignal::default(), element),
        copyable(
            "iframe_snippet",
            "Where a site allows no script: a fixed height",
            "Copy the iframe",
            RwSignal::default(),
            iframe,
        ),
        Input::bound(InputKind::Number, "iframe_height", "Height of the iframe, in pixels", height).draw("row"),
        soft("That fits the preview. On a narrower screen the figure is taller, and scrolls inside its frame."),
    ];
    block("studio", [block("", choices), block("", result)])
}
