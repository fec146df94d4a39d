//! What stands wherever work is made: whether it is being saved, and what can be undone.

use broker_engine::listed;
use leptos::{prelude::*, task::spawn_local};

use super::{
    saved_work::{Keeping, SavedWork},
    undos::UndoPlace,
};
use crate::{
    browser::lasting,
    navigation::Navigation,
    ui::{Button, Callout, Snapshot, Text, Tone},
};

#[component]
pub fn SaveStatus(#[prop(into)] place: UndoPlace) -> impl IntoView {
    let (saved, kind) = (expect_context::<SavedWork>(), place.kind);
    let clashes = move || saved.read(|work| Vec::from_iter(work.clashes(kind).map(|name| format!("“{name}”"))));
    let clash = |names: Vec<String>| {
        let words = format!(
            "There are two versions of {}: it was also changed in another tab, or while saving failed. “Your saved work”, at the foot of the page, has both.",
            listed(names.iter().take(3).map(String::as_str))
        );
        (!names.is_empty()).then(|| view! { <Callout tone=Tone::Wary><Text text=words /></Callout> })
    };
    view! {
        <div class="save-status" aria-live="polite">
            <NotSaved />
            <Snapshot of=clashes children=clash />
            <UndoOffer place />
        </div>
    }
}

/// Says so while the browser's database fails, and offers a file.
#[component]
pub fn NotSaved() -> impl IntoView {
    let saved = expect_context::<SavedWork>();
    let words = move || match saved.keeping.get() {
        Keeping::CannotRead => {
            "Your saved work cannot be read, and new work is not saved: this browser blocks its storage, or a newer lab is using it. You can go on in this tab."
        }
        Keeping::CannotWrite => {
            "Your latest work is not saved: this browser's storage is full, or blocked. You can go on in this tab."
        }
        Keeping::Works | Keeping::NotMeantTo => "",
    };
    view! {
        <Show when=move || saved.keeping.get().has_failed()>
            <div class="callout bad" data-part="not-saved">
                <p><Text text=move || words().to_owned() /></p>
                <div class="bar">
                    <Button on_press=move || saved.download_all()>"Download my work"</Button>
                    <Button on_press=move || saved.try_writing()>"Try to save again"</Button>
                </div>
            </div>
        </Show>
    }
}

/// Offers to undo whatever was last removed here.
#[component]
pub fn UndoOffer(#[prop(into)] place: UndoPlace) -> impl IntoView {
    let (navigation, undos, place) =
        (expect_context::<Navigation>(), expect_context::<SavedWork>().undos, StoredValue::new(place));
    let offer = Memo::new(move |_| undos.on_show(&place.read_value()));
    let undone = Memo::new(move |_| undos.undone_in(&place.read_value()));
    let undo = move || {
        offer.get().into_iter().for_each(|(number, _)| undos.undo(number));
        // Any news was of what has just been taken back.
        navigation.notice.clear();
    };
    view! {
        <Show when=move || offer.read().is_some()>
            <div class="callout undo" data-part="undo">
                <Text text=move || offer.get().unwrap_or_default().1 />
                <Button on_press=undo>"Undo"</Button>
            </div>
        </Show>
        <Show when=move || undone.read().is_some()>
            <p class="soft" data-part="undone"><Text text=move || format!("Undone: “{}”", undone.get().unwrap_or_default()) /></p>
        </Show>
    }
}

/// Says until when saved work is safe, for as long as it is saved.
#[component]
pub fn HowLongItLasts(
    /// The work matters enough to ask the browser to keep it. Firefox passes that question on to the person.
    #[prop(optional)]
    asks: bool,
) -> impl IntoView {
    /// Safari clears a site's storage after this long without a visit.
    const SAFARI_DAYS: u32 = 7;
    let (saved, is_persisted) = (expect_context::<SavedWork>(), RwSignal::new(false));
    spawn_local(async move {
        is_persisted.try_set(if asks { lasting::ask_to_persist().await } else { lasting::is_persisted().await });
    });
    let words = move || match is_persisted.get() {
        true => "This browser has agreed to keep what is saved until you delete it.".into(),
        false => format!(
            "What is saved is safe until {}, unless the disk fills up. Safari deletes it after a week without a visit, so for longer than that, download it.",
            lasting::date_in(SAFARI_DAYS)
        ),
    };
    view! {
        <Show when=move || saved.keeping.get() == Keeping::Works><p class="soft" data-part="lasts"><Text text=words /></p></Show>
    }
}
