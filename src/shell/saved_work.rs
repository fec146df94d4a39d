//! The one place that lists all that this browser holds.

use broker_engine::{counted, grouped, visible};
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    panels::lasting::HowLongItLasts,
    state::{FileOpener, SavedItem, SavedKind, SavedWork, UnreadableKeys, keys_of_copies, original_key, use_store},
    ui::{Badge, Button, DialogButton, FileButton, Look, Snapshot, Text, Tone},
};

#[component]
pub fn SavedWorkButton() -> impl IntoView {
    view! { <DialogButton label="Your saved work" title="Your saved work"><SavedList /></DialogButton> }
}

#[component]
fn SavedList() -> impl IntoView {
    let (work, opener) = (use_store::<SavedWork>(), use_store::<FileOpener>());
    let is_empty = Signal::derive(move || work.keys("").is_empty());
    let list = |items: Vec<SavedItem>| items.into_iter().map(|item| view! { <SavedLine item /> }).collect_view();
    view! {
        <p>"This is all that the lab keeps in this browser. Anyone who uses this browser could read it, and so could other pages on the same site or disk."</p>
        <HowLongItLasts />
        <div class="bar">
            <Button look=Look::Main on_press=move || work.download_all() is_disabled=is_empty>"Download everything"</Button>
            <FileButton label="Open such a file" name="saved_work" on_pick=move |files| opener.open_files(files) />
            <Button on_press=move || work.delete(&work.keys("")) is_disabled=is_empty>"Delete everything"</Button>
        </div>
        <div aria-live="polite">
            <Show when=move || !work.deleted.read().is_empty()>
                <div class="callout undo" data-part="undo">
                    <Text text=move || format!("Deleted {} from this browser.", counted(work.deleted.read().len(), "thing")) />
                    <Button on_press=move || work.undo()>"Undo"</Button>
                </div>
            </Show>
        </div>
        <Show when=move || is_empty.get()><p class="soft">"Nothing is kept."</p></Show>
        <ul class="lines saved"><Snapshot of=move || work.items("") children=list /></ul>
    }
}

#[component]
fn SavedLine(item: SavedItem) -> impl IntoView {
    let (work, UnreadableKeys(unreadable)) = (use_store::<SavedWork>(), use_store());
    let is_unreadable = |key: &str| unreadable.read_untracked().contains(key);
    let in_use = keys_of_copies(original_key(&item.key)).find(|key| !is_unreadable(key));
    let in_its_way = in_use.filter(|key| *key != item.key && !is_unreadable(&item.key));
    let is_own_tools = item.title.is_empty() && original_key(&item.key) == "workshop/own";
    let title = if is_own_tools { "Your own tools".into() } else { visible(&item.title).into_owned() };
    let key = StoredValue::new(item.key.clone());
    // A workshop's logs are of no use without it.
    let keys = move || {
        let logs = key.read_value().strip_prefix("workshop/").map(|name| work.keys(&format!("log/{name}/")));
        [vec![key.get_value()], logs.unwrap_or_default()].concat()
    };
    let delete = move || {
        work.delete(&keys());
        focus::lead_to(".undo button", Align::Nearest);
    };
    view! {
        <li data-saved=item.key.clone()>
            <div>
                <span>{item.kind.map_or("Something from a newer lab", SavedKind::label)}{(!title.is_empty()).then_some(":")}</span> " "
                <span class="strong typed" translate="no">{title.clone()}</span> " "
                <span class="soft">{format!("{}\u{a0}KB", grouped(item.bytes.div_ceil(1000) as u64))}</span> " "
                {is_unreadable(&item.key).then(|| view! { <Badge tone=Tone::Bad text="cannot be read" /> })}
                {in_its_way.is_some().then(|| view! { <Badge text="another version" /> })}
            </div>
            {in_its_way.map(|other| view! { <Button look=Look::Quiet on_press=move || work.swap(&key.read_value(), &other)>"Use this one"</Button> })}
            <Button look=Look::Quiet on_press=move || work.download(&keys())>"Download"</Button>
            <Button look=Look::Quiet on_press=delete>"Delete"</Button>
        </li>
    }
}

/// Says so when something that a view needed could not be read.
#[component]
pub fn UnreadableWork() -> impl IntoView {
    let (work, UnreadableKeys(unreadable)) = (use_store::<SavedWork>(), use_store());
    let keys =
        Memo::new(move |_| Vec::from_iter(unreadable.get().into_iter().filter(|key| work.keys(key).contains(key))));
    let words = move || {
        let kinds: Vec<_> = keys.read().iter().filter_map(|key| SavedKind::of(key)).map(SavedKind::label).collect();
        format!(
            "The lab cannot read this: {}. It is damaged, or a newer lab saved it. It stays as it is, and new work is saved beside it.",
            kinds.join("; ")
        )
    };
    view! {
        <Show when=move || !keys.read().is_empty()>
            <div class="callout wary undo" data-part="unreadable">
                <Text text=words />
                <Button on_press=move || work.download(&keys.read())>"Download it"</Button>
            </div>
        </Show>
    }
}
