//! The one place that lists all that this browser holds.

use std::ops::Range;

use broker_engine::{counted, grouped, visible};
use broker_store::{Kind, Listed, RowId, Work};
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    navigation::{Navigation, View},
    saved::{HowLongItLasts, NotSaved, SavedWork},
    ui::{Badge, Button, DialogButton, Fold, Look, OpenFilesButton, Paged, Snapshot, Text, Tone},
};

/// A longer list is folded.
const MOST_IN_SIGHT: usize = 4;

#[component]
pub fn SavedWorkButton() -> impl IntoView {
    view! { <DialogButton label="Your saved work" title="Your saved work"><SavedList /></DialogButton> }
}

#[component]
fn SavedList() -> impl IntoView {
    let saved = expect_context::<SavedWork>();
    let is_empty = Memo::new(move |_| saved.read(Work::all_ids).is_empty());
    let delete_all = move || {
        let ids = saved.read(Work::all_ids);
        saved.remove(Kind::Unknown, format!("Deleted everything: {}.", counted(ids.len(), "thing")), |work| {
            work.delete(ids)
        });
    };
    let (work, settings): (Vec<_>, Vec<_>) = Kind::ALL.iter().partition(|kind| kind.is_work());
    let has_settings = {
        let settings = settings.clone();
        move || saved.read(|work| settings.iter().any(|kind| !work.listed(*kind).is_empty()))
    };
    let settings = StoredValue::new(settings);
    let groups = |kinds: Vec<Kind>| kinds.into_iter().map(|kind| view! { <Group kind /> }).collect_view();
    view! {
        <NotSaved />
        <Show when=move || !saved.keeping.get().has_failed() fallback=|| view! { <p>"What you delete here stays in the browser until saving works again."</p> }>
            <p>"This is all that the lab keeps in this browser. Anyone who uses this browser could read it, and so could other pages on the same site or disk."</p>
        </Show>
        <HowLongItLasts />
        <div class="bar">
            <Button look=Look::Main on_press=move || saved.download_all() is_disabled=is_empty>"Download everything"</Button>
            <OpenFilesButton label="Open a file of saved work" name="saved_work" />
            <Button on_press=delete_all is_disabled=is_empty>"Delete everything"</Button>
        </div>
        <Deletions />
        <Show when=move || is_empty.get() && saved.is_saved()><p class="soft">"Nothing is kept."</p></Show>
        {groups(work)}
        <Show when=has_settings><Fold summary="Settings">{groups(settings.get_value())}</Fold></Show>
    }
}

/// All that was deleted in this tab, here or in any view.
#[component]
fn Deletions() -> impl IntoView {
    let undos = expect_context::<SavedWork>().undos;
    let line = move |(number, what): (usize, String)| {
        view! {
            <div class="callout undo" data-part="undo">
                <Text text=what />
                <Button on_press=move || undos.undo(number) is_deliberate=true>"Undo"</Button>
            </div>
        }
    };
    let list = move |mut newest: Vec<(usize, String)>| {
        let earlier = newest.split_off(newest.len().min(MOST_IN_SIGHT));
        let (summary, has_earlier) = (format!("Deleted earlier: {}", earlier.len()), !earlier.is_empty());
        view! {
            {newest.into_iter().map(line).collect_view()}
            {has_earlier.then(|| view! { <Fold summary>{earlier.iter().cloned().map(line).collect_view()}</Fold> })}
        }
    };
    view! { <div aria-live="polite"><Snapshot of=move || undos.deletions() children=list /></div> }
}

#[component]
fn Group(kind: Kind) -> impl IntoView {
    let saved = expect_context::<SavedWork>();
    let lines = Memo::new(move |_| saved.read(|work| work.listed(kind)));
    let count = Memo::new(move |_| lines.read().len());
    let page = move |shown: Range<usize>| {
        let on_page = move || lines.read().get(shown.clone()).unwrap_or_default().to_vec();
        let draw =
            move |lines: Vec<Listed>| lines.into_iter().map(|line| view! { <SavedLine kind line /> }).collect_view();
        view! { <ul class="lines saved"><Snapshot of=on_page children=draw /></ul> }.into_any()
    };
    let is_open = RwSignal::new(count.get_untracked() <= MOST_IN_SIGHT);
    let needs_attention = move || lines.read().iter().any(|line| line.has_clashed || !line.is_readable);
    view! {
        <Show when=move || count.get() != 0>
            <Fold summary=move || format!("{}: {}", kind.label(), grouped(count.get() as u64)) is_open needs_attention>
                <Paged count draw=page />
            </Fold>
        </Show>
    }
}

#[component]
fn SavedLine(kind: Kind, line: Listed) -> impl IntoView {
    let (saved, Listed { id, name, bytes, is_readable, is_other_version, .. }) = (expect_context::<SavedWork>(), line);
    let name = match visible(name.trim()) {
        name if !name.is_empty() => name.into_owned(),
        _ if matches!(kind, Kind::Exercise | Kind::Workshop | Kind::ScenarioDraft | Kind::Attempt) => "Untitled".into(),
        _ => kind.label().into(),
    };
    let (id, deleted) = (StoredValue::new(id), format!("Deleted “{name}” from “{}”.", kind.label()));
    let delete = move || {
        saved.remove(Kind::Unknown, deleted.clone(), |work| work.delete([id.get_value()]));
        focus::lead_to(".undo button", Align::Nearest);
    };
    let use_it = move || saved.act(|work| work.use_version(&id.read_value()));
    let other = if matches!(kind, Kind::Exercise | Kind::Operation) { "set aside" } else { "another version" };
    view! {
        <li data-saved=kind.id()>
            <div>
                <span class="strong typed" translate="no">{name}</span> " "
                <span class="soft">{format!("{}\u{a0}KB", grouped(bytes.div_ceil(1000) as u64))}</span> " "
                {(!is_readable).then(|| view! { <Badge tone=Tone::Bad text="cannot be read" /> })}
                {is_other_version.then(|| view! { <Badge text=other /> })}
            </div>
            {is_other_version.then(|| view! { <Button look=Look::Quiet on_press=use_it>"Use this one"</Button> })}
            <Button look=Look::Quiet on_press=move || saved.download(vec![id.get_value()])>"Download"</Button>
            <Button look=Look::Quiet on_press=delete is_deliberate=true>"Delete"</Button>
        </li>
    }
}

/// Reading every row would slow the start, so each view answers for its own kinds.
fn kinds_in(view: View) -> &'static [Kind] {
    match view {
        View::Own => &[Kind::Operation],
        View::Decide | View::Run | View::Quarantine => &[Kind::Scenario, Kind::ScenarioDraft],
        View::Workshop => &[Kind::Workshop, Kind::Log],
        View::Practice => &[Kind::Progress, Kind::Challenge, Kind::Attempt, Kind::Answer],
        View::Teach => &[Kind::HandIn, Kind::Exercise, Kind::Sitting],
        View::Reference => &[],
    }
}

/// Says so when something that the view needs cannot be read.
#[component]
pub fn UnreadableWork() -> impl IntoView {
    let (saved, view) = (expect_context::<SavedWork>(), expect_context::<Navigation>().view);
    let unreadable = Memo::new(move |_| -> Vec<RowId> {
        let kinds = kinds_in(view.get());
        saved.read(|work| kinds.iter().flat_map(|kind| work.unreadable(*kind)).collect())
    });
    let words = move || {
        let mut kinds = Vec::from_iter(unreadable.read().iter().map(|id| id.kind().label()));
        kinds.dedup();
        format!(
            "The lab cannot read some of this: {}. It is damaged, or a newer lab saved it. It stays as it is, and new work is saved beside it.",
            kinds.join("; ")
        )
    };
    view! {
        <Show when=move || !unreadable.read().is_empty()>
            <div class="callout wary undo" data-part="unreadable">
                <Text text=words />
                <Button on_press=move || saved.download(unreadable.get())>"Download it"</Button>
            </div>
        </Show>
    }
}
