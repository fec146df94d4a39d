use leptos::{prelude::*, task::spawn_local};

use crate::{browser::lasting, ui::Text};

/// Safari clears a site's storage after this long without a visit.
const SAFARI_DAYS: u32 = 7;

/// Says until when saved work is safe.
#[component]
pub fn HowLongItLasts(
    /// The work matters enough to ask the browser to keep it. Firefox passes that question on to the person.
    #[prop(optional)]
    asks: bool,
) -> impl IntoView {
    let is_persisted = RwSignal::new(false);
    spawn_local(async move {
        is_persisted.try_set(if asks { lasting::ask_to_persist().await } else { lasting::is_persisted().await });
    });
    let words = move || match is_persisted.get() {
        true => "This browser has agreed to keep it until you delete it.".into(),
        false => format!(
            "It is safe until {}, unless the disk fills up. Safari deletes it after a week without a visit, so for longer than that, download it.",
            lasting::date_in(SAFARI_DAYS)
        ),
    };
    view! { <p class="soft" data-part="lasts"><Text text=words /></p> }
}
