//! The part of the scenario form that edits its world.

use broker_teaching::{
    scenario_draft::{caution, entry_count, label_of, naming_places, new_entry},
    world_parts::{CONTRACTS, ENGAGEMENT, PartKind, REGISTRIES, Registry, WorldPart},
};
use leptos::prelude::*;
use serde_json::Value;

use super::{
    pasted_contract::PastedContract,
    scenario_editor::{Editor, TextAt},
};
use crate::{
    browser::focus,
    ui::{Button, Callout, Checkbox, Fold, Select, SelectOption, Text, TextKind},
};

#[component]
pub fn WorldForm() -> impl IntoView {
    let editor = expect_context::<Editor>();
    let has_truth = move || {
        editor.shown.read().pointer("/world/truth").and_then(Value::as_object).is_some_and(|truth| !truth.is_empty())
    };
    let name = move |place: String| {
        let label = label_of(&editor.first.read_value(), &place).unwrap_or_default();
        let cautioned = place.clone();
        view! {
            <div>
                <TextAt place label />
                <div aria-live="polite">
                    <Text class="caution" text=move || caution(&editor.shown.read(), &cautioned).unwrap_or_default() />
                </div>
            </div>
        }
    };
    view! {
        <p class="soft">
            "A world of your own cannot change the levels or the gates. But the broker believes it: a contract with \
            the wrong effect passes as what it claims to be."
        </p>
        <Show when=has_truth>
            <Callout>
                "This world also says what is true where the broker is wrong. That part is edited in the file. "
                <Button on_press=move || editor.set("world.truth", Value::Object(Default::default()))>"Make it honest"</Button>
            </Callout>
        </Show>
        <Parts within="world".into() parts=ENGAGEMENT />
        {REGISTRIES.into_iter().map(|registry| view! { <Entries registry /> }).collect_view()}
        <h3>"The request that it starts with"</h3>
        <div class="form">{naming_places(&editor.first.read_value()).into_iter().map(name).collect_view()}</div>
    }
}

#[component]
fn Entries(registry: &'static Registry) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let count = Memo::new(move |_| entry_count(&editor.shown.read(), registry));
    let added = StoredValue::new(None);
    let add = move || {
        added.set_value(Some(count.get()));
        focus::lead_to_field(&format!("{}.{}", registry.place(count.get()), registry.name_key()));
        editor.edit(|draft| {
            if let Some(entries) = draft.entries_mut(&editor.first.read_value(), registry) {
                entries.extend(new_entry(registry, entries));
            }
        });
    };
    view! {
        <div class="registry" role="group" aria-label=registry.title>
            <h3>{registry.title}</h3>
            <For each=move || 0..count.get() key=|index| *index let:index>
                <Entry registry index is_new=added.get_value() == Some(index) />
            </For>
            <div class="bar"><Button on_press=add>{format!("Add {}", registry.noun)}</Button></div>
            {(registry.key == CONTRACTS.key).then(PastedContract)}
        </div>
    }
}

/// It reads its entry by position, so a removal above it only changes its values.
#[component]
fn Entry(registry: &'static Registry, index: usize, is_new: bool) -> impl IntoView {
    let (editor, is_open) = (expect_context::<Editor>(), RwSignal::new(is_new));
    let name = move || editor.text(&format!("{}.{}", registry.place(index), registry.name_key()));
    let summary = move || if name().trim().is_empty() { "(no name)".into() } else { name() };
    let remove = move || {
        is_open.set(false);
        editor.remove(format!("Removed “{}”.", summary()), |work, start| {
            work.remove_world_entry(start, registry, index)
        });
        focus::lead_to(".dialog-foot .undo button", focus::Align::Nearest);
    };
    view! {
        <Fold summary is_name=true is_open needs_attention=move || editor.has_mistake_within(&registry.place(index))>
            <Parts within=registry.place(index) parts=registry.parts />
            <div class="bar"><Button on_press=remove>"Remove"</Button></div>
        </Fold>
    }
}

#[component]
fn Parts(within: String, parts: &'static [WorldPart]) -> impl IntoView {
    let editor = expect_context::<Editor>();
    let input = |&WorldPart(key, label, kind): &WorldPart| {
        let name = format!("{within}.{key}");
        let place = StoredValue::new(name.clone());
        let text = move || editor.text(&place.read_value());
        match kind {
            PartKind::Switch => {
                let set = move |is_on: bool| editor.set(&place.read_value(), is_on.into());
                view! { <Checkbox name label is_on=move || text().parse() == Ok(true) on_change=set /> }.into_any()
            }
            PartKind::Menu(choices) => {
                let options = choices().into_iter().map(|(id, label)| SelectOption::new(id, label)).collect();
                let set = move |id: String| editor.set(&place.read_value(), id.into());
                view! { <Select name label options value=text on_change=set /> }.into_any()
            }
            PartKind::Number => view! { <TextAt place=name label kind=TextKind::Number /> }.into_any(),
            PartKind::Text | PartKind::OptionalText | PartKind::Names => {
                view! { <TextAt place=name label /> }.into_any()
            }
        }
    };
    view! { <div class="form">{parts.iter().map(input).collect_view()}</div> }
}
