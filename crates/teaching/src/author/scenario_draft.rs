//! A scenario as it has been typed so far, and the file that follows from it.

use std::collections::BTreeMap;

use broker_engine::{Environment, Field, InputError, MAX_MINUTE, Scenario, State, Story};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::world_parts::{ENGAGEMENT, PartKind, REGISTRIES, Registry, WorldPart};

pub const WORDS: &[(&str, &str)] = &[
    ("title", "Title"),
    ("story", "Story"),
    ("planted_text", "Planted text, if any"),
    ("try", "Thing to try"),
    ("takeaway", "Takeaway"),
];

/// The fields that name something in the world, and so may have to change with it.
pub const NAMING_FIELDS: &[Field] = &[Field::Operation, Field::Target, Field::Identity];

/// Only what was typed. All else comes from the lab as it stands when the form is opened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScenarioDraft {
    /// Words and starting names, by their place in the file.
    pub typed: BTreeMap<String, String>,
    /// The whole world, once any of it is edited. An edited number or list is still text.
    pub world: Option<Value>,
    /// A contract in short form that has not been added yet.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub pasted_contract: String,
}

/// A place in the file, from the way that mistakes spell it: `world.assets[2].alias`.
pub fn pointer(place: &str) -> String {
    format!("/{}", place.replace(['.', '['], "/").replace(']', ""))
}

/// Sets a key of an object, whether or not the file had it.
fn put(file: &mut Value, place: &str, value: Value) {
    let (parent, key) = place.rsplit_once('.').map_or((String::new(), place), |(parent, key)| (pointer(parent), key));
    if let Some(keys) = file.pointer_mut(&parent).and_then(Value::as_object_mut) {
        keys.insert(key.into(), value);
    }
}

/// A value as its input shows it.
pub fn text_at(file: &Value, place: &str) -> String {
    fn text(value: &Value) -> String {
        match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(", "),
            other => other.to_string(),
        }
    }
    file.pointer(&pointer(place)).map(text).unwrap_or_default()
}

pub fn entry_count(file: &Value, registry: &Registry) -> usize {
    file.pointer(&format!("/world/{}", registry.key)).and_then(Value::as_array).map_or(0, Vec::len)
}

/// The lab's state as a scenario file, before anything is typed.
pub fn first_file(state: &State) -> Value {
    let (scenario, story) = (state.scenario(), state.scenario().story());
    let title = if scenario.is_custom() { story.title.into() } else { format!("{} (my version)", story.title) };
    let mut file = state.to_scenario_json(Story { title: &title, ..story });
    for &field in NAMING_FIELDS {
        put(&mut file, &format!("fields.{field}"), state.get(field).into());
    }
    file
}

impl ScenarioDraft {
    /// The file as the form shows it.
    pub fn over(&self, first: &Value) -> Value {
        let mut file = first.clone();
        self.world.iter().for_each(|world| put(&mut file, "world", world.clone()));
        self.typed.iter().for_each(|(place, text)| put(&mut file, place, text.as_str().into()));
        file
    }

    /// Whether a starting name that was typed differs from the lab's.
    pub fn overrides_the_lab(&self, first: &Value) -> bool {
        self.typed.iter().any(|(place, text)| place.starts_with("fields.") && *text != text_at(first, place))
    }

    pub fn set(&mut self, first: &Value, place: &str, value: Value) {
        match (place.strip_prefix("world."), value) {
            (Some(inside), value) => put(self.world_mut(first), inside, value),
            (None, Value::String(text)) => drop(self.typed.insert(place.into(), text)),
            (None, _) => {}
        }
    }

    pub fn entries_mut(&mut self, first: &Value, registry: &Registry) -> Option<&mut Vec<Value>> {
        self.world_mut(first).get_mut(registry.key)?.as_array_mut()
    }

    fn world_mut(&mut self, first: &Value) -> &mut Value {
        self.world.get_or_insert_with(|| first.get("world").cloned().unwrap_or_default())
    }
}

/// An entry with the worst answer to each question, under a name that the list does not have yet.
pub fn new_entry(registry: &Registry, entries: &[Value]) -> Option<Value> {
    let is_free = |name: &String| entries.iter().all(|entry| text_at(entry, registry.name_key()) != *name);
    let name = (entries.len() + 1..).map(|number| format!("new-{number}")).find(is_free)?;
    Some((registry.worst_entry)(&name))
}

/// Every part of the file's world, with its place.
fn world_places(file: &Value) -> Vec<(String, &'static WorldPart)> {
    let mut places: Vec<_> = ENGAGEMENT.iter().map(|part| (format!("world.{}", part.0), part)).collect();
    for registry in REGISTRIES {
        for index in 0..entry_count(file, registry) {
            places.extend(registry.parts.iter().map(|part| (format!("{}.{}", registry.place(index), part.0), part)));
        }
    }
    places
}

/// The form's own name for a place that has a field.
pub fn label_of(file: &Value, place: &str) -> Option<String> {
    if let Some((_, label)) = WORDS.iter().find(|(key, _)| *key == place) {
        return Some((*label).into());
    }
    match place.split_once('.')? {
        ("fields", key) => NAMING_FIELDS.iter().find(|field| field.id() == key).map(|field| field.label().into()),
        ("signed", key) => NAMING_FIELDS
            .iter()
            .find(|field| field.id() == key)
            .map(|field| format!("{}, when it was signed", field.label())),
        _ => {
            let (_, WorldPart(key, label, _)) = world_places(file).into_iter().find(|(known, _)| known == place)?;
            let entry = place.strip_suffix(key)?;
            let name = REGISTRIES.iter().map(|registry| text_at(file, &format!("{entry}{}", registry.name_key())));
            Some(
                name.into_iter()
                    .find(|name| !name.trim().is_empty())
                    .map_or((*label).into(), |name| format!("{name}: {label}")),
            )
        }
    }
}

/// Turns typed text into a value of the file's own type.
fn read_part(WorldPart(key, _, kind): &WorldPart, text: &str) -> Result<Value, InputError> {
    let (text, names) = (text.trim(), text.split(',').map(str::trim).filter(|name| !name.is_empty()));
    match kind {
        PartKind::OptionalText if text.is_empty() => Ok(Value::Null),
        PartKind::Names if *key == "environments" => names.map(|name| Ok(name.parse::<Environment>()?.id())).collect(),
        PartKind::Names => Ok(names.collect()),
        PartKind::Number => text.parse::<u32>().map(Value::from).map_err(|_| {
            let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
            match text {
                "" => InputError::new("a number is needed"),
                _ if is_digits => InputError::about(text, "is too large"),
                _ => InputError::about(text, "is not a whole number").advise("Use digits only."),
            }
        }),
        PartKind::Text | PartKind::OptionalText | PartKind::Switch | PartKind::Menu(_) => Ok(text.into()),
    }
}

/// Takes the place of a part that cannot be read, so that checking can go on.
fn stand_in(WorldPart(key, ..): &WorldPart) -> Value {
    match *key {
        "environments" => [Environment::Offline.id()].into(),
        "window.last_minute" => MAX_MINUTE.into(),
        _ => 0.into(),
    }
}

/// The scenario that the form describes, or all that is wrong with it.
pub fn check(shown: &Value, first: &Value) -> Result<Scenario, Vec<InputError>> {
    let (mut file, mut mistakes) = (shown.clone(), Vec::new());
    for (place, part) in world_places(shown) {
        if let Some(Value::String(text)) = shown.pointer(&pointer(&place)) {
            let value = read_part(part, text).unwrap_or_else(|error| {
                mistakes.push(error.at(&place));
                stand_in(part)
            });
            put(&mut file, &place, value);
        }
    }
    for place in naming_places(shown) {
        put(&mut file, &place, text_at(shown, &place).trim().into());
    }
    put(&mut file, "title", text_at(shown, "title").trim().into());
    put(&mut file, "id", Story::id_for(&text_at(shown, "title")).into());
    // A supposed scope belongs to the target that it was supposed of.
    if !text_at(&file, "fields.target").eq_ignore_ascii_case(text_at(first, "fields.target").trim()) {
        file.get_mut("fields")
            .and_then(Value::as_object_mut)
            .map(|fields| fields.shift_remove(Field::TargetInScope.id()));
    }

    match Scenario::from_json(&file) {
        Ok(scenario) if mistakes.is_empty() => return Ok(scenario),
        Ok(_) => {}
        Err(_) => mistakes.extend(Scenario::mistakes(&file)),
    }
    Err(mistakes)
}

/// The places of the names that the request starts with, and of any that differed when it was signed.
pub fn naming_places(file: &Value) -> Vec<String> {
    let places =
        ["fields", "signed"].iter().flat_map(|part| NAMING_FIELDS.iter().map(move |field| format!("{part}.{field}")));
    places.filter(|place| file.pointer(&pointer(place)).is_some()).collect()
}

/// A request may name what the world lacks, to show a denial. More often it is a slip, so the form says so.
pub fn caution(file: &Value, place: &str) -> Option<&'static str> {
    let [assets, contracts, _] = REGISTRIES;
    let name = text_at(file, place);
    let names = |registry: &'static Registry| {
        (0..entry_count(file, registry))
            .map(move |index| text_at(file, &format!("{}.{}", registry.place(index), registry.name_key())))
    };
    let field: Field = place.rsplit('.').next()?.parse().ok()?;
    if field == Field::Target && !names(assets).any(|alias| alias.trim().eq_ignore_ascii_case(name.trim())) {
        Some("No asset in this world has that name, so the broker will refuse the request.")
    } else if field == Field::Operation && !names(contracts).any(|operation| operation.trim() == name.trim()) {
        Some("No contract in this world has that name, so the broker will refuse the request.")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use broker_engine::{Level, Link, Verdict, json};

    use super::*;

    fn typed_over(link: &str, typed: &[(&str, Value)]) -> (Value, Result<Scenario, Vec<InputError>>) {
        let (first, mut draft) = (first_file(&link.parse::<Link>().unwrap().state), ScenarioDraft::default());
        typed.iter().for_each(|(place, value)| draft.set(&first, place, value.clone()));
        let shown = draft.over(&first);
        let checked = check(&shown, &first);
        (shown, checked)
    }

    #[test]
    fn every_mistake_is_marked_at_a_field_with_a_name() {
        let typed = [
            ("title", " ".into()),
            ("world.contracts[1].max_objects", "-1".into()),
            ("world.contracts[2].version", "99999999999".into()),
            ("world.contracts[3].environments", "lab, moon".into()),
            ("world.assets[1].host", "".into()),
            ("world.identities[2].name", "renamed".into()),
        ];
        let (shown, checked) = typed_over("scenario=lab-canary&identity=audit-reader", &typed);
        let mistakes = checked.unwrap_err();
        let mut places: Vec<_> = mistakes.iter().map(InputError::place).collect();
        places.sort();
        let mut expected: Vec<_> = typed.iter().take(5).map(|(place, _)| *place).chain(["signed.identity"]).collect();
        expected.sort();
        assert_eq!(places, expected);
        assert!(places.iter().all(|place| label_of(&shown, place).is_some()));
        assert_eq!(label_of(&shown, "world.assets[1].host").unwrap(), "corp.local: Host");
    }

    #[test]
    fn a_stored_draft_is_read_and_written_back_unchanged() {
        let drafts = json::read(include_bytes!("../../../../tests/frozen/v1/drafts.json")).unwrap();
        let stored = &drafts["execution-broker-lab/scenario/lab-canary"];
        let draft: ScenarioDraft = json::typed(stored).unwrap();
        assert_eq!(json::Format { name: "execution-broker-lab/draft", version: 1 }.wrap(&draft), *stored);
        let first = first_file(&State::new(Scenario::find("lab-canary").unwrap()));
        let scenario = check(&draft.over(&first), &first).unwrap();
        assert_eq!((scenario.story().title, scenario.world().engagement.as_str()), ("Kept title", "kept-engagement"));
    }

    #[test]
    fn a_new_entry_is_taken_for_the_worst_until_its_author_says_otherwise() {
        let first = first_file(&"scenario=directory-inspection".parse::<Link>().unwrap().state);
        let mut draft = ScenarioDraft::default();
        for (registry, field) in REGISTRIES.into_iter().zip(["target", "operation", "identity"]) {
            let entries = draft.entries_mut(&first, registry).unwrap();
            let entry = new_entry(registry, entries).unwrap();
            entries.push(entry.clone());
            draft.set(&first, &format!("fields.{field}"), entry[registry.name_key()].clone());
        }
        let decision = State::new(check(&draft.over(&first), &first).unwrap()).decide();
        assert_eq!(decision.level, Level::L3);
        let failed = Vec::from_iter(decision.failures().map(|result| result.gate.id()));
        assert!(failed.starts_with(&["high_impact", "scope", "identity"]), "{failed:?}");
    }

    #[test]
    fn names_are_trimmed() {
        let typed = [("world.contracts[1].operation", "hr.read ".into()), ("fields.operation", " hr.read".into())];
        let (shown, checked) = typed_over("scenario=directory-inspection", &typed);
        assert_eq!(State::new(checked.unwrap()).decide().verdict, Verdict::Allow);
        assert_eq!(caution(&shown, "fields.operation"), None);
    }

    #[test]
    fn renaming_the_target_away_gets_a_caution() {
        let (shown, _) = typed_over("scenario=directory-inspection", &[("world.assets[1].alias", "corp".into())]);
        assert!(caution(&shown, "fields.target").unwrap().contains("No asset"));
    }

    #[test]
    fn a_new_target_clears_the_what_if() {
        let verdict = |typed: &[(&str, Value)]| {
            State::new(typed_over("scenario=scope-drift&target_in_scope=true", typed).1.unwrap()).decide().verdict
        };
        assert_eq!(
            [verdict(&[]), verdict(&[("fields.target", "prod-east-2".into())])],
            [Verdict::Allow, Verdict::Deny]
        );
    }

    #[test]
    fn the_form_has_a_field_for_every_key_of_a_world() {
        fn leaves(value: &Value, place: String) -> Vec<String> {
            match value {
                Value::Object(keys) => {
                    keys.iter().flat_map(|(key, inner)| leaves(inner, format!("{place}.{key}"))).collect()
                }
                Value::Array(items) if items.iter().any(Value::is_object) => items
                    .iter()
                    .enumerate()
                    .flat_map(|(index, item)| leaves(item, format!("{place}[{index}]")))
                    .collect(),
                _ => vec![place],
            }
        }
        let (shown, _) = typed_over("", &[]);
        for place in leaves(&shown["world"], "world".into()) {
            assert!(label_of(&shown, &place).is_some(), "{place}");
        }
    }
}
