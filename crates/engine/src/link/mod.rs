//! States as the fragment of an address: `scenario=lab-canary&recovery_verified=false`.

mod keys;
mod mangling;

use std::{fmt, str::FromStr};

use percent_encoding::percent_decode_str;

pub use self::keys::{OptionKey, OptionValue, RecordKey};
use self::mangling::without_punctuation;
use crate::{
    error::InputError,
    execution::fault::Fault,
    fields::{edit::Edit, kind::FieldKind, table::Field},
    input_limits::{MAX_FILE_BYTES, too_large},
    json,
    limit::kind::Limit,
    scenario::Scenario,
    state::State,
    world::World,
};

const DEFAULT_SCENARIO: &str = "lab-canary";
/// Stands for a packed scenario, so that a link which lost its end never opens a built-in one.
const CUSTOM: &str = "custom";
/// As a fault, it keeps a limit from bringing its own.
const NO_FAULT: &str = "none";

/// The link to a state, or to the run or ticket that a record tells of.
pub type Link = LinkWith<RecordKey>;

/// A state, and the other keys that came with it. It parses from, and displays as, a fragment without the `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkWith<Key> {
    /// The scenario with the link's edits, and its gates switched off.
    pub state: State,
    /// The other keys, in order.
    pub options: Vec<(Key, String)>,
}

impl<Key> From<State> for LinkWith<Key> {
    fn from(state: State) -> Self {
        Self { state, options: Vec::new() }
    }
}

impl<Key: OptionKey> FromStr for LinkWith<Key> {
    type Err = InputError;

    fn from_str(fragment: &str) -> Result<Self, InputError> {
        let fragment = fragment.trim().trim_start_matches('#');
        if fragment.len() > 2 * MAX_FILE_BYTES {
            return Err(too_large(MAX_FILE_BYTES));
        }
        // The form decoder would put U+FFFD in the user's text, and say nothing.
        if percent_decode_str(fragment).decode_utf8().is_err() {
            return Err(InputError::new("the link is cut short or damaged: its text is not UTF-8"));
        }

        let (mut id, mut packed, mut edits, mut options) = (None, None, Vec::new(), Vec::new());
        let (mut limit, mut gate_lists) = (None, Vec::new());
        for (key, value) in mangling::pairs(fragment) {
            let bare = without_punctuation(&value);
            let is_repeat = match key.as_str() {
                "v" if bare.trim() == "1" => false,
                "v" => return Err(InputError::about(&value, "is a newer link version than this lab reads").at("v")),
                "scenario" => id.replace(bare.to_owned()).is_some(),
                "world" => packed.replace(bare.to_owned()).is_some(),
                "limit" => limit.replace(bare.parse::<Limit>()?).is_some(),
                "without" => {
                    gate_lists.push(bare.to_owned());
                    false
                }
                _ => {
                    match key.parse::<Key>() {
                        Ok(key) if key == Key::FAULT => {
                            options.extend(bare.split(',').map(|name| (key, name.trim().to_owned())));
                        }
                        Ok(option) => options.push((option, value)),
                        Err(_) => edits.push(Edit { field: key.parse()?, value }),
                    }
                    false
                }
            };
            if is_repeat {
                return Err(InputError::about(&key, "is given twice"));
            }
        }

        if let Some(limit) = limit.filter(|_| options.iter().all(|(key, _)| *key != Key::FAULT)) {
            options.extend(limit.faults().iter().map(|fault| (Key::FAULT, fault.id().to_owned())));
        }
        options.retain(|(key, value)| *key != Key::FAULT || !value.eq_ignore_ascii_case(NO_FAULT));

        let scenario = match (packed, limit, id.as_deref().unwrap_or(DEFAULT_SCENARIO)) {
            (None, Some(limit), _) => limit.scenario(),
            (Some(packed), ..) => {
                json::unpack(&packed).and_then(|file| Scenario::from_json(&file)).map_err(|error| error.at("world"))?
            }
            (None, None, CUSTOM) => {
                return Err(InputError::new("the link is cut short: its custom scenario is missing"));
            }
            (None, None, id) => Scenario::find(id)?,
        };
        let mut state = State::new(scenario.clone());
        for Edit { field, value } in &edits {
            state.set(*field, field_value(scenario.world(), *field, value))?;
        }
        gate_lists.iter().try_for_each(|list| state.switch_off(list))?;
        let options = options.into_iter().map(|(key, value)| (key, option_value(scenario.world(), key, &value).into()));
        Ok(Self { state, options: options.collect() })
    }
}

/// Drops the punctuation that a sentence left on a value. Free text keeps every character.
fn field_value<'a>(world: &World, field: Field, value: &'a str) -> &'a str {
    match field.kind() {
        FieldKind::Text => value,
        FieldKind::Identity if world.identity(value).is_some() => value,
        FieldKind::Identity
        | FieldKind::Number(_)
        | FieldKind::Switch
        | FieldKind::Choice(_)
        | FieldKind::Arguments => without_punctuation(value),
    }
}

fn option_value<'a>(world: &World, key: impl OptionKey, value: &'a str) -> &'a str {
    match key.value_kind() {
        OptionValue::FreeText => value,
        OptionValue::Edit => match value.parse::<Edit>() {
            Ok(edit) if field_value(world, edit.field, &edit.value) != edit.value => without_punctuation(value),
            _ => value,
        },
        OptionValue::Name => without_punctuation(value),
    }
}

impl<Key: OptionKey> fmt::Display for LinkWith<Key> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scenario = self.state.scenario();
        let mut form = form_urlencoded::Serializer::new(String::new());
        let limit = Limit::shown_by(scenario);
        match limit {
            Some(limit) => form.append_pair("limit", limit.id()),
            None => form.append_pair("scenario", if scenario.is_custom() { CUSTOM } else { scenario.id() }),
        };
        if limit.is_some_and(|limit| !limit.faults().is_empty()) && self.option(Key::FAULT).is_none() {
            form.append_pair(Key::FAULT.into(), NO_FAULT);
        }
        for edit in self.state.edits() {
            form.append_pair(edit.field.id(), &edit.value);
        }
        if let Some(list) = self.state.gate_list() {
            form.append_pair("without", &list);
        }
        for (key, value) in &self.options {
            form.append_pair((*key).into(), value);
        }
        // Last, so that its checksum notices a link that lost its end.
        if let Some(packed) = scenario.packed().filter(|_| limit.is_none()) {
            form.append_pair("world", packed);
        }
        // Commas are safe in a fragment, and lists read better with them. Chats take stars for bold type.
        let link = form.finish().replace("%2C", ",").replace('*', "%2A");
        // Naming the version changes nothing, and gives the link an end that nothing trims.
        write!(out, "{link}{}", if json::ends_safely(&link) { "" } else { "&v=1" })
    }
}

impl<Key: OptionKey> LinkWith<Key> {
    /// Whether a fragment has any of these keys, whatever else may be wrong with it.
    pub fn has_key(fragment: &str, keys: &[&str]) -> bool {
        mangling::pairs(fragment.trim().trim_start_matches('#')).any(|(key, _)| keys.contains(&key.as_str()))
    }

    /// The same link, among a larger set of keys.
    pub fn widened<Wider: From<Key>>(self) -> LinkWith<Wider> {
        let options = self.options.into_iter().map(|(key, value)| (Wider::from(key), value)).collect();
        LinkWith { state: self.state, options }
    }

    /// The last value given for a key.
    pub fn option(&self, key: Key) -> Option<&str> {
        self.options.iter().rfind(|(given, _)| *given == key).map(|(_, value)| value.as_str())
    }

    /// The faults that it names.
    pub fn faults(&self) -> Result<Vec<Fault>, InputError> {
        self.options.iter().filter(|(key, _)| *key == Key::FAULT).map(|(_, name)| name.parse()).collect()
    }
}
