//! The shell around the views, and the page's ties to its address, its host and dropped files.

use broker_engine::LinkKey;
use leptos::prelude::*;

use crate::{
    author,
    browser::{
        self, address,
        files::{self, File},
        frame,
    },
    decide, figure, open, practice, quarantine, reference, run,
    state::{
        Notice, Page,
        route::{self, TABS, THEMES, Tab},
    },
    teach::{self, Desk},
    ui::*,
};

pub fn app(own_file: String) -> Node {
    let fragment = address::fragment();
    let Some(page) = Page::new(&fragment) else { return nothing() };
    effect(move || browser::set_theme(page.theme()));
    all([
        if page.is_embed { embedded(page, fragment) } else { full_lab(page, own_file) },
        decide::controls::suggestions(page.lab),
    ])
}

/// An embed never writes to its address, so the host's history stays its own.
fn embedded(page: Page, fragment: String) -> Node {
    let authored = RwSignal::new(fragment);
    let open = move |fragment: &str| {
        page.open_fragment(fragment);
        authored.set(fragment.into());
    };
    // A host that only switches its theme must not undo its reader's edits.
    let follow_host = move |fragment: &str| {
        let apart_from_theme =
            |fragment: &str| fragment.split('&').filter(|pair| !pair.starts_with("theme=")).collect::<String>();
        let is_same_figure = !page.is_blank.get() && apart_from_theme(fragment) == apart_from_theme(&authored.read());
        match route::parse(fragment) {
            Ok(link) if is_same_figure => {
                page.set_options(LinkKey::Theme, link.option(LinkKey::Theme).as_slice());
                *authored.write_untracked() = fragment.into();
            }
            _ => open(fragment),
        }
    };
    address::on_fragment_change(follow_host);
    frame::on_host_link(follow_host);
    frame::report_height();
    // The host's attributes may have changed while this was loading.
    frame::tell_host("ready", &authored.get_untracked().into());
    effect(move || {
        if let Some(record) = page.lab.record().filter(|_| !page.is_blank.get()) {
            frame::tell_host("decision", record.json());
        }
    });
    let content = live(move || {
        authored.track();
        let reset = move || {
            open(&authored.get());
            browser::focus("figure");
        };
        untrack(|| if page.is_blank.get() { nothing() } else { figure::figure(page, &page.show(), Box::new(reset)) })
    });
    view! { <main class="embed"><h1 class="unseen">"Execution Broker Lab"</h1>{notice(page)}{landing("figure", content)}</main> }.node()
}

fn full_lab(page: Page, own_file: String) -> Node {
    keep_address(page);
    let (desk, studio) = (Desk::new(), author::Studio::new(own_file));
    let open_files = move |files: Vec<File>| browser::spawn(open::open_files(page, desk, files));
    files::on_drop(open_files);

    let view_key = move || format!("{} {}", page.is_blank.get(), page.tab() as u8);
    let body = keyed(view_key, move || match page.tab() {
        _ if page.is_blank.get() => {
            all([plain("Pick a scenario to start from instead."), decide::scenarios::picker(page)])
        }
        Tab::Decide => decide::view(
            page,
            all([author::buttons(page, studio), file_button("Open a file", "file", false, Box::new(open_files))]),
        ),
        Tab::Run => run::view(page),
        Tab::Quarantine => quarantine::view(page),
        Tab::Practice => practice::view(page, open_files),
        Tab::Teach => teach::view(page, desk, Box::new(open_files)),
        Tab::Reference => reference::view(page),
    });
    view! {
        {header(page)}
        <main class="shell">{notice(page)}{landing("view", body)}{author::dialogs(page, studio)}</main>
        {footer(page, studio)}
    }
    .node()
}

fn keep_address(page: Page) {
    address::on_fragment_change(move |fragment| {
        page.open_fragment(fragment);
        if page.notice.read_untracked().is_none() && untrack(|| page.option(LinkKey::Topic)).is_empty() {
            browser::go_to("view");
        }
    });
    let write = move || page.is_blank.get() || address::replace_fragment(&page.link().to_string());
    let is_retrying = RwSignal::new(false);
    effect(move || {
        // Browsers drop writes that come too fast, for up to half a minute.
        if !write() && !is_retrying.get_untracked() {
            is_retrying.set(true);
            browser::spawn(async move {
                for _ in 0..30 {
                    browser::sleep(1000).await;
                    if write() {
                        break;
                    }
                }
                is_retrying.set(false);
            });
        }
    });
}

fn header(page: Page) -> Node {
    let tabs = TABS.iter().map(|&(tab, _, label)| {
        Button::new(text(label), "tab", move || page.go_to(tab)).pressed(move || page.tab() == tab).draw()
    });
    let offer = when(
        move || !page.progress.read().has_seen_offer && page.tab() != Tab::Practice,
        move || practice::offer(page),
    );
    view! {
        <header class="shell">
            <h1>"Execution Broker Lab"</h1>
            <nav aria-label="Views">{all(tabs)}</nav>
            {block("aside", [offer, span("soft", "Synthetic data. Nothing leaves this page.")])}
        </header>
    }
    .node()
}

fn notice(page: Page) -> Node {
    let content = live(move || {
        let is_current = |notice: &Notice| notice.about.as_ref().is_none_or(|state| *state == *page.lab.state.read());
        let Some(Notice { words, about }) = page.notice.get().filter(is_current) else { return nothing() };
        let dismiss =
            if page.is_blank.get() { nothing() } else { button("Dismiss", "", move || page.notice.set(None)) };
        block(if about.is_none() { "notice bad" } else { "notice good" }, [plain(&words), dismiss])
    });
    view! { <div class="notices" role="alert">{content}</div> }.node()
}

fn footer(page: Page, studio: author::Studio) -> Node {
    let themes = InputKind::select(THEMES.iter().map(|(_, id, label)| (*id, *label)));
    let theme = Input::new(
        themes,
        "theme",
        "Theme",
        move || page.theme().into(),
        move |theme| page.set_options(LinkKey::Theme, &[&theme]),
    )
    .draw("inline");
    // The Decide view has these beside its verdict.
    let share =
        when(move || !matches!(page.tab(), Tab::Decide | Tab::Teach), move || author::share_buttons(page, studio));
    let limits = soft(
        "This is a teaching model. It has no target, credential, shell or network access, and it is no evidence that these controls protect a real system. Do not paste real secrets, customer data or production identifiers.",
    );
    view! { <footer class="shell">{limits}{block("bar", [share, author::save_lab_button(studio), theme])}</footer> }
        .node()
}
