//! What a draft could do without, each beside its cost.

use std::{collections::BTreeSet, ops::Range};

use broker_workshop::{Waiver, WaiverOffers};
use leptos::prelude::*;

use crate::ui::{Checkbox, Paged, Text};

#[component]
pub fn Waivers(
    offers: StoredValue<WaiverOffers>,
    taken: Memo<BTreeSet<Waiver>>,
    /// Such as "resting on 3 unconfirmed guesses".
    guesses: Option<String>,
    #[prop(into)] on_change: Callback<(Waiver, bool)>,
) -> impl IntoView {
    let line = move |waiver: Waiver| {
        let (label, waiver) = (waiver.name().to_string(), StoredValue::new(waiver));
        let cost = move || offers.read_value().price(&waiver.read_value(), &taken.read()).in_words();
        view! {
            <li>
                <Checkbox
                    name="waiver"
                    label
                    is_on=move || taken.read().contains(&waiver.read_value())
                    on_change=move |is_on: bool| on_change.run((waiver.get_value(), is_on))
                />
                <Text class="help" text=cost />
            </li>
        }
    };
    let page = move |shown: Range<usize>| {
        let waivers = offers.read_value().all.get(shown).unwrap_or_default().to_vec();
        view! { <ul class="lines" aria-label="Waivers">{waivers.into_iter().map(line).collect_view()}</ul> }.into_any()
    };
    let count = offers.read_value().all.len();
    let about = match (count, guesses) {
        (0, _) => {
            "None is offered. A waiver does without a safeguard, to ask less of a person, and nothing waives L3.".into()
        }
        (_, guesses) => format!(
            "A waiver does without a safeguard, to ask less of a person. It may open a path: a way for planted text to do \
            harm unseen. These are the paths that the lab finds{}. Nothing waives L3.",
            guesses.map(|words| format!(", {words}")).unwrap_or_default()
        ),
    };
    view! {
        <h3>"Waivers"</h3>
        <span class="help">{about}</span>
        <Paged count draw=page />
    }
}
