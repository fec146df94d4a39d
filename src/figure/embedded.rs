//! The page as a figure in someone's article, and its ties to that host.

use leptos::prelude::*;

use super::{Figure, LabPanels, spotlight::Spotlight};
use crate::{
    browser::{frame, history},
    navigation::{Address, Navigation, Shown, View},
    request::LiveRequest,
    ui::{Callout, NoticeBox, Snapshot, Text},
};

#[component]
pub fn Embedded(link: String) -> impl IntoView {
    let (request, navigation, spotlight) =
        (expect_context::<LiveRequest>(), expect_context::<Navigation>(), Spotlight::default());
    provide_context(spotlight);
    let (authored, openings) = (StoredValue::new(link), RwSignal::new(0_u32));

    let follow_host = move |link: &str| {
        let before = authored.read_value().parse::<Address>();
        authored.set_value(link.into());
        match (before, link.parse::<Address>()) {
            // A host that only switches its theme must not undo its reader's edits.
            (Ok(before), Ok(now)) if differ_only_in_theme(before.clone(), &now) => {
                navigation.edit(|route| route.theme = now.route.theme);
            }
            _ => {
                navigation.load(link);
                *openings.write() += 1;
            }
        }
    };
    history::on_fragment_change(follow_host);
    frame::on_host_message("open", follow_host);
    frame::on_host_message("edit", move |edits| {
        // A ready figure is built for the scenario and the choice that it opened with.
        let start = || untrack(|| (request.scenario.get(), navigation.route().choice.clone()));
        let before = start();
        untrack(|| navigation.edit_figure(edits));
        if start() != before {
            *openings.write() += 1;
        }
    });
    frame::pass_on_unused_keys();
    frame::report_height();
    let shown = Memo::new(move |_| {
        let route = navigation.route();
        (!navigation.is_blank()).then(|| route.shown())
    });
    let is_small_page = use_context::<LabPanels>().is_none();
    let is_lacking = move || is_small_page && shown.read().as_ref().is_some_and(Shown::needs_full_lab);
    let ask_for_full_lab = move || {
        if is_lacking() {
            frame::tell_host("needs-full-lab", &true.into());
        }
    };
    // This comes before "ready", so that the host keeps its edits for the page that takes over.
    untrack(ask_for_full_lab);
    Effect::new(ask_for_full_lab);
    // The host's attributes may have changed while this was loading.
    frame::tell_host("ready", &authored.get_value().into());

    let report = |request: Option<LiveRequest>| {
        if let Some(record) = request.and_then(LiveRequest::record) {
            frame::tell_host("decision", record.json());
        }
    };
    // A figure that is only a challenge or a workshop has nothing to say of the page's own lab.
    let stands_apart = |shown: &Shown| {
        shown.figure.is_none()
            && shown.fields.is_empty()
            && shown.panels.iter().all(|panel| matches!(panel.view(), View::Practice | View::Workshop))
    };
    Effect::new(move || report(shown.read().as_ref().is_some_and(|shown| !stands_apart(shown)).then_some(request)));
    Effect::new(move || report(spotlight.0.get()));
    let name = move || shown.read().as_ref().map_or("Execution Broker Lab".into(), Shown::name);
    Effect::new(move || frame::tell_host("name", &name().into()));
    let words = move || navigation.route().words.unwrap_or_default();
    let figure =
        move |shown, words| view! { <Figure shown words on_reset=move || navigation.load(&authored.get_value()) /> };
    view! {
        <main class="embed">
            <h1 class="unseen"><Text text=name /></h1>
            <NoticeBox notice=navigation.notice is_alert=true />
            <Show when=is_lacking><Callout>"Part of this figure needs the full lab. Press “Open the full lab” to see it."</Callout></Show>
            <Snapshot of=move || (shown.get(), words(), openings.get()) children=move |(shown, words, _)| shown.map(|shown| figure(shown, words)) />
        </main>
    }
}

fn differ_only_in_theme(mut one: Address, other: &Address) -> bool {
    one.route.theme = other.route.theme;
    one == *other
}
