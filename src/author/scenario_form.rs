//! A form over a scenario file. The engine checks the whole file on every change, and each error shows at its place.

use broker_engine::{Effect, Environment, Field, IdentityClass, InputError, Scenario, State, Story, json};
use leptos::prelude::*;
use serde_json::Value;

use crate::{
    browser::{self, files},
    state::Page,
    ui::*,
};

#[derive(Clone, Copy)]
pub struct Form {
    pub is_open: RwSignal<bool>,
    /// The file as typed so far. It outlives the dialog, so closing that loses nothing.
    draft: RwSignal<Value>,
    /// Each scenario that a draft was begun from, with that draft. The last one is being edited.
    begun: StoredValue<Vec<(Scenario, Value)>>,
    checked: Memo<Result<Scenario, InputError>>,
}

/// A place in the file, spelt as errors spell it: `world.assets[2].alias`.
fn pointer(place: &str) -> String {
    format!("/{}", place.replace(['.', '['], "/").replace(']', ""))
}

impl Form {
    pub fn new() -> Self {
        let draft = RwSignal::new(Value::Null);
        let checked = Memo::new(move |_| {
            let mut file = draft.get();
            let id = Story::id_for(file.get("title").and_then(Value::as_str).unwrap_or_default());
            file.as_object_mut().map(|keys| keys.insert("id".into(), id.into()));
            Scenario::from_json(&file)
        });
        Self { is_open: RwSignal::new(false), draft, begun: StoredValue::default(), checked }
    }

    /// Takes the lab's current fields, and keeps any words and world typed for the same scenario.
    pub fn open(self, page: Page) {
        let state = page.lab.state.get();
        let scenario = state.scenario();
        let title = if scenario.is_custom() {
            scenario.story().title.into()
        } else {
            format!("{} (my version)", scenario.story().title)
        };
        let mut file = state.to_scenario_json(Story { title: &title, ..scenario.story() });
        if let Some(keys) = file.as_object_mut() {
            keys.entry("planted_text").or_insert("".into());
            let mut begun = self.begun.write_value();
            begun.last_mut().into_iter().for_each(|(_, draft)| *draft = self.draft.get());
            let earlier = begun.iter().position(|(from, _)| from == scenario).map(|position| begun.remove(position).1);
            let typed = earlier
                .iter()
                .filter_map(Value::as_object)
                .flatten()
                .filter(|(key, _)| !matches!(key.as_str(), "fields" | "signed"));
            keys.extend(typed.map(|(key, value)| (key.clone(), value.clone())));
            begun.push((scenario.clone(), Value::Null));
        }
        if let Some(fields) = file.get_mut("fields").and_then(Value::as_object_mut) {
            for field in STARTING_NAMES {
                fields.insert(field.id().into(), state.get(*field).into());
            }
        }
        self.draft.set(file);
        self.is_open.set(true);
    }

    pub fn view(self, page: Page) -> Node {
        let words = [
            ("title", "Title"),
            ("story", "Story"),
            ("planted_text", "Planted text, if any"),
            ("try", "Thing to try"),
            ("takeaway", "Takeaway"),
        ];
        let words = words.map(|(key, label)| {
            self.input(key, label, if key == "title" { InputKind::Text } else { InputKind::Lines })
        });
        let world = disclosure(
            text("Edit the world: assets, contracts, identities, window"),
            RwSignal::new(false),
            move || {
                all([
                    soft(
                        "A world of your own cannot change the ladder or the gates. But the broker believes it: a contract with the wrong effect passes as what it claims to be.",
                    ),
                    self.group("world"),
                    all(["assets", "contracts", "identities"].map(|list| self.registry(list))),
                    subheading("The request that it starts with"),
                    block(
                        "form",
                        STARTING_NAMES
                            .iter()
                            .map(|field| self.input(&format!("fields.{field}"), field.label(), InputKind::Text)),
                    ),
                ])
            },
        );
        let is_valid = move || self.checked.read().is_ok();
        let download = move || {
            self.checked
                .read()
                .iter()
                .for_each(|scenario| files::download_json(&format!("{}.json", scenario.id()), &scenario.to_json()))
        };
        let use_it = move || {
            if let Ok(scenario) = self.checked.get() {
                page.open(State::new(scenario).into());
                page.tell("Your scenario is open. “Copy link” and “Embed” now carry it, and so do its records.".into());
                self.is_open.set(false);
            }
        };
        let problem = live(move || {
            self.checked.read().as_ref().err().map_or_else(nothing, |error| para("error", text(error.to_string())))
        });
        let buttons = [
            Button::new(text("Use it in the lab"), "main", use_it).enabled(is_valid).draw(),
            Button::new(text("Download the file"), "", download).enabled(is_valid).draw(),
        ];
        all([
            soft("The scenario starts with every field as it stands in the lab now."),
            all(words),
            world,
            block("dialog-foot", [problem, block("bar", buttons)]),
        ])
    }

    fn at(self, place: &str) -> Value {
        self.draft.read().pointer(&pointer(place)).cloned().unwrap_or_default()
    }

    fn has_error_within(self, place: &str) -> Option<InputError> {
        self.checked.get().err().filter(|error| {
            error.place().strip_prefix(place).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
        })
    }

    /// Keeps the text as typed, and writes it to the draft in the type that the place started with.
    fn input(self, place: &str, label: &str, kind: InputKind) -> Node {
        let first = untrack(|| self.at(place));
        let shown = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let typed = RwSignal::new(match &first {
            Value::Null => String::new(),
            Value::Array(items) => items.iter().map(shown).collect::<Vec<_>>().join(", "),
            other => shown(other),
        });
        let (is_optional, path, own_place) = (place.ends_with("canary_owner"), pointer(place), place.to_owned());
        let (is_list, is_number, is_switch) = (first.is_array(), kind == InputKind::Number, kind == InputKind::Switch);
        let set = move |text: String| {
            let value = match text.trim() {
                "" if is_optional => Value::Null,
                list if is_list => list.split(',').map(str::trim).filter(|item| !item.is_empty()).collect(),
                digits if is_number => digits.parse::<u32>().map_or_else(|_| digits.into(), Value::from),
                switch if is_switch => (switch == "true").into(),
                _ => text.as_str().into(),
            };
            self.draft.write().pointer_mut(&path).into_iter().for_each(|slot| slot.clone_from(&value));
            typed.set(text);
        };
        let error = move || self.has_error_within(&own_place).map(|error| error.message());
        Input::new(kind, place, label, move || typed.get(), set).error(error).draw(if is_switch {
            "row"
        } else {
            "stacked"
        })
    }

    /// An input for each plain value under a place.
    fn group(self, place: &str) -> Node {
        let entry = untrack(|| self.at(place));
        let inputs = entry.as_object().into_iter().flatten().filter_map(|(key, value)| {
            let inner = format!("{place}.{key}");
            let kind = match (key.as_str(), value) {
                ("assets" | "contracts" | "identities", _) => return None,
                (_, Value::Object(_)) => return Some(self.group(&inner)),
                ("environment", _) => {
                    InputKind::select(Environment::ALL.iter().map(|value| (value.id(), value.label())))
                }
                ("effect", _) => InputKind::select(Effect::ALL.iter().map(|value| (value.id(), value.label()))),
                ("class" | "identity_class", _) => {
                    InputKind::select(IdentityClass::ALL.iter().map(|value| (value.id(), value.label())))
                }
                ("version" | "max_objects" | "automatic_retries" | "first_minute" | "last_minute", _) => {
                    InputKind::Number
                }
                (_, Value::Bool(_)) => InputKind::Switch,
                _ => InputKind::Text,
            };
            let hint = match key.as_str() {
                "canary_owner" => " (blank if it is no canary)",
                "idempotent" => " (safe to repeat)",
                "ambient" => " (a person's own session)",
                "success" | "failure" | "timeout" => " evidence (with commas)",
                _ if value.is_array() => " (with commas)",
                _ => "",
            };
            Some(self.input(&inner, &format!("{}{hint}", key.replace('_', " ")), kind))
        });
        block("form", inputs)
    }

    fn registry(self, list: &'static str) -> Node {
        let place = move |index: usize| format!("world.{list}[{index}]");
        let change = move |change: &dyn Fn(&mut Vec<Value>)| {
            self.draft.write().pointer_mut(&format!("/world/{list}")).and_then(Value::as_array_mut).map(change)
        };
        let length = move || {
            self.draft.read_untracked().pointer(&format!("/world/{list}")).and_then(Value::as_array).map_or(0, Vec::len)
        };
        // The entry to show open. Setting it draws the list again.
        let opened = RwSignal::new(String::new());
        let entry = move |index: usize| {
            let name = live_text(move || {
                self.at(&place(index))
                    .as_object()
                    .and_then(|entry| entry.values().next()?.as_str().map(str::to_owned))
                    .unwrap_or_default()
            });
            let flag = when(move || self.has_error_within(&place(index)).is_some(), || span("badge bad", "error here"));
            disclosure(all([name, text(" "), flag]), RwSignal::new(*opened.read() == place(index)), move || {
                let remove = button("Remove", "", move || {
                    change(&|entries| drop(entries.remove(index)));
                    opened.set(String::new());
                    browser::focus(list);
                });
                all([self.group(&place(index)), block("bar", [remove])])
            })
        };
        let add = move || {
            change(&|entries| entries.extend(new_entry(list, entries.len() + 1)));
            opened.set(place(length() - 1));
        };
        let entries = live(move || {
            opened.track();
            all((0..length()).map(entry))
        });
        block("registry", [landing(list, subheading(list)), entries, button(&format!("Add to {list}"), "", add)])
    }
}

/// The fields that name something in the world, and so may have to change with it.
const STARTING_NAMES: &[Field] = &[Field::Operation, Field::Target, Field::Identity];

/// A harmless built-in entry, under a new name.
fn new_entry(list: &str, number: usize) -> Option<Value> {
    let world = json::value(Scenario::shipped().first()?.world());
    let entries = world.get(list)?.as_array()?;
    let mut entry = if list == "assets" { entries.last() } else { entries.get(1) }?.clone();
    for (key, value) in entry.as_object_mut()? {
        match key.as_str() {
            "alias" | "object" | "operation" | "name" => *value = format!("new-{number}").into(),
            "about" => *value = "".into(),
            _ => {}
        }
    }
    Some(entry)
}
