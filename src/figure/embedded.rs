//! The page as a figure in someone's article, and its ties to that host.

use super::Figure;
use crate::{
    browser::{frame, history},
    state::{Address, Lab, Place, Shown, View},
    ui::{NoticeBox, Snapshot, prelude::*},
};

/// The lab that the reader is changing, where a panel has one of its own.
#[derive(Clone, Copy, Default)]
pub struct Spotlight(RwSignal<Option<Lab>>);

impl Spotlight {
    /// In a figure, the host now hears of this lab's decisions.
    pub fn turn_on(lab: Lab) {
        if let Some(Self(lit)) = use_context() {
            lit.set(Some(lab));
            on_cleanup(move || lit.set(None));
        }
    }
}

#[component]
pub fn Embedded(link: String) -> impl IntoView {
    let (lab, place, spotlight) = (expect_context::<Lab>(), expect_context::<Place>(), Spotlight::default());
    provide_context(spotlight);
    let (authored, openings) = (StoredValue::new(link), RwSignal::new(0_u32));

    let follow_host = move |link: &str| {
        let before = authored.read_value().parse::<Address>();
        authored.set_value(link.into());
        match (before, link.parse::<Address>()) {
            // A host that only switches its theme must not undo its reader's edits.
            (Ok(before), Ok(now)) if differ_only_in_theme(before.clone(), &now) => {
                place.edit(|route| route.theme = now.route.theme);
            }
            _ => {
                place.load(link);
                *openings.write() += 1;
            }
        }
    };
    history::on_fragment_change(follow_host);
    frame::on_host_link(follow_host);
    frame::report_height();
    // The host's attributes may have changed while this was loading.
    frame::tell_host("ready", &authored.get_value().into());

    let shown = Memo::new(move |_| {
        let route = place.route();
        (!place.is_blank()).then(|| route.show.clone().unwrap_or_default().or_main_panel_of(route.view))
    });
    let report = |lab: Option<Lab>| {
        if let Some(record) = lab.and_then(Lab::record) {
            frame::tell_host("decision", record.json());
        }
    };
    // A figure that is only a challenge or a workshop has nothing to say of the page's own lab.
    let stands_apart = |shown: &Shown| {
        shown.fields.is_empty()
            && shown.panels.iter().all(|panel| matches!(panel.view(), View::Practice | View::Workshop))
    };
    run_effect(move || report(shown.read().as_ref().is_some_and(|shown| !stands_apart(shown)).then_some(lab)));
    run_effect(move || report(spotlight.0.get()));
    let figure = move |shown| view! { <Figure shown on_reset=move || place.load(&authored.get_value()) /> };
    view! {
        <main class="embed">
            <h1 class="unseen">"Execution Broker Lab"</h1>
            <NoticeBox notice=place.notice is_alert=true />
            <Snapshot of=move || (shown.get(), openings.get()) children=move |(shown, _)| shown.map(figure) />
        </main>
    }
}

fn differ_only_in_theme(mut one: Address, other: &Address) -> bool {
    one.route.theme = other.route.theme;
    one == *other
}
