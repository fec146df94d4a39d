//! For authors: links, embeds, their own scenarios, and a copy of the lab to publish.

mod embed;
mod scenario_form;
mod snippets;

use broker_engine::LinkKey;
use leptos::prelude::*;

use crate::{
    browser::files,
    state::{Page, route::Tab},
    ui::*,
};

/// What the authors' dialogs keep while they are closed.
#[derive(Clone, Copy)]
pub struct Studio {
    own_file: RwSignal<String>,
    link_is_open: RwSignal<bool>,
    copy_outcome: RwSignal<String>,
    embed_is_open: RwSignal<bool>,
    show: RwSignal<String>,
    form: scenario_form::Form,
}

impl Studio {
    pub fn new(own_file: String) -> Self {
        Self {
            own_file: RwSignal::new(own_file),
            link_is_open: RwSignal::new(false),
            copy_outcome: RwSignal::new(String::new()),
            embed_is_open: RwSignal::new(false),
            show: RwSignal::new("recovery_verified,verdict,reasons".into()),
            form: scenario_form::Form::new(),
        }
    }

    /// Opens the Embed dialog, with the panel of the current view ticked.
    fn open_embed(self, page: Page) {
        if page.tab() != Tab::Decide {
            self.show.set(page.tab().default_show().into());
        }
        self.embed_is_open.set(true);
    }
}

fn address(page: Page) -> String {
    page.address_of(&page.link().to_string())
}

pub fn share_buttons(page: Page, studio: Studio) -> Node {
    let is_in_exercise = move || page.tab() == Tab::Practice && !page.option(LinkKey::Exercise).is_empty();
    let copy_link = move || {
        copy(address(page), studio.copy_outcome);
        studio.link_is_open.set(true);
    };
    all([
        Button::new(text("Copy link"), "", copy_link).enabled(move || page.lab.is_current()).draw(),
        Button::new(text("Embed"), "", move || studio.open_embed(page))
            .enabled(move || page.lab.is_current() && !is_in_exercise())
            .draw(),
    ])
}

pub fn buttons(page: Page, studio: Studio) -> Node {
    let save = Button::new(text("Save as scenario"), "", move || studio.form.open(page))
        .enabled(move || page.lab.is_current())
        .draw();
    all([share_buttons(page, studio), save])
}

pub fn dialogs(page: Page, studio: Studio) -> Node {
    all([
        dialog("Link to this state", studio.link_is_open, move || {
            all([copyable("link", "Link", "Copy", studio.copy_outcome, move || address(page)), published_at(page)])
        }),
        dialog("Embed in an article", studio.embed_is_open, move || embed::dialog_content(page, studio)),
        dialog("Save as a scenario", studio.form.is_open, move || studio.form.view(page)),
    ])
}

pub fn save_lab_button(studio: Studio) -> Node {
    button("Save this lab", "", move || files::download("index.html", "text/html", &studio.own_file.read()))
}
