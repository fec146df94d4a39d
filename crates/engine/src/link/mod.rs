//! States as the fragment of an address: `scenario=lab-canary&recovery_verified=false`.

mod mangling;

use std::{fmt, str::FromStr};

use percent_encoding::percent_decode_str;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use self::mangling::without_punctuation;
use crate::{
    error::InputError,
    execution::fault::Fault,
    fields::{edit::Edit, kind::FieldKind, table::Field},
    json,
    limits::{MAX_FILE_BYTES, too_large},
    named::impl_named,
    scenario::Scenario,
    state::State,
    world::World,
};

/// A key in a link that is no field: it says what to show, or what to do with the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum LinkKey {
    #[strum(message = "which view opens")]
    View,
    #[strum(message = "the fields and panels of an embed")]
    Show,
    #[strum(message = "light, dark or auto")]
    Theme,
    #[strum(message = "a fault in a run, or several with commas; may repeat")]
    Fault,
    #[strum(message = "a quarantine ticket")]
    Ticket,
    #[strum(message = "a quarantine design")]
    Design,
    #[strum(message = "what the quarantine's reader emits")]
    ReaderOutput,
    #[strum(message = "a practice challenge")]
    Challenge,
    #[strum(message = "an entry in the reference")]
    Topic,
    #[strum(message = "a packed exercise")]
    Exercise,
    #[strum(message = "the open task of an exercise, from 1")]
    Task,
    #[strum(message = "one change made so far in a repair challenge, as FIELD=VALUE; may repeat")]
    Attempt,
    #[strum(message = "the gate whose incident is shown")]
    Incident,
    #[strum(message = "a workshop, by name or packed")]
    Workshop,
    #[strum(message = "a packed policy for that workshop")]
    Policy,
    #[strum(message = "the open part of the workshop")]
    Section,
    #[strum(message = "the open trace of the workshop, from 1")]
    Trace,
    #[strum(message = "in a task, one card of an approver's queue, as FIELD=VALUE; may repeat")]
    Card,
    #[strum(message = "in a task, what the answer must reach or show")]
    Goal,
    #[strum(message = "the learner's name and work, from a SCORM package's launch page")]
    Lms,
    #[strum(message = "the open step of Start here, from 1")]
    Start,
    #[strum(message = "a ready figure")]
    Figure,
    #[strum(message = "one claim of the evidence matrix, from 1")]
    Claim,
    #[strum(message = "a figure's word for a permit: permit or capability")]
    Words,
    #[strum(message = "true shows the state or the exercise for a projector")]
    Present,
}

impl_named!(LinkKey, "link key");

const DEFAULT_SCENARIO: &str = "lab-canary";
/// Stands for a packed scenario, so that a link which lost its end never opens a built-in one.
const CUSTOM: &str = "custom";

/// A state, and the other keys that came with it. It parses from, and displays as, a fragment without the `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The scenario with the link's edits, and its gates switched off.
    pub state: State,
    /// The other keys, in order.
    pub options: Vec<(LinkKey, String)>,
}

impl From<State> for Link {
    fn from(state: State) -> Self {
        Self { state, options: Vec::new() }
    }
}

impl FromStr for Link {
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
        let mut gate_lists = Vec::new();
        for (key, value) in mangling::pairs(fragment) {
            let bare = without_punctuation(&value);
            let is_repeat = match key.as_str() {
                "v" if bare.trim() == "1" => false,
                "v" => return Err(InputError::about(&value, "is a newer link version than this lab reads").at("v")),
                "scenario" => id.replace(bare.to_owned()).is_some(),
                "world" => packed.replace(bare.to_owned()).is_some(),
                "without" => {
                    gate_lists.push(bare.to_owned());
                    false
                }
                _ => {
                    match key.parse() {
                        Ok(LinkKey::Fault) => {
                            options.extend(bare.split(',').map(|name| (LinkKey::Fault, name.trim().to_owned())));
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

        let scenario = match (packed, id.as_deref().unwrap_or(DEFAULT_SCENARIO)) {
            (Some(packed), _) => {
                json::unpack(&packed).and_then(|file| Scenario::from_json(&file)).map_err(|error| error.at("world"))?
            }
            (None, CUSTOM) => return Err(InputError::new("the link is cut short: its custom scenario is missing")),
            (None, id) => Scenario::find(id)?,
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

fn option_value<'a>(world: &World, key: LinkKey, value: &'a str) -> &'a str {
    match key {
        LinkKey::ReaderOutput | LinkKey::Lms => value,
        LinkKey::Attempt | LinkKey::Card => match value.parse::<Edit>() {
            Ok(edit) if field_value(world, edit.field, &edit.value) != edit.value => without_punctuation(value),
            _ => value,
        },
        LinkKey::View
        | LinkKey::Show
        | LinkKey::Theme
        | LinkKey::Fault
        | LinkKey::Ticket
        | LinkKey::Design
        | LinkKey::Challenge
        | LinkKey::Topic
        | LinkKey::Exercise
        | LinkKey::Task
        | LinkKey::Incident
        | LinkKey::Workshop
        | LinkKey::Policy
        | LinkKey::Section
        | LinkKey::Trace
        | LinkKey::Goal
        | LinkKey::Start
        | LinkKey::Figure
        | LinkKey::Claim
        | LinkKey::Words
        | LinkKey::Present => without_punctuation(value),
    }
}

impl fmt::Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scenario = self.state.scenario();
        let mut form = form_urlencoded::Serializer::new(String::new());
        form.append_pair("scenario", if scenario.is_custom() { CUSTOM } else { scenario.id() });
        for edit in self.state.edits() {
            form.append_pair(edit.field.id(), &edit.value);
        }
        if let Some(list) = self.state.gate_list() {
            form.append_pair("without", &list);
        }
        for (key, value) in &self.options {
            form.append_pair(key.id(), value);
        }
        // Last, so that its checksum notices a link that lost its end.
        if let Some(packed) = scenario.packed() {
            form.append_pair("world", packed);
        }
        // Commas are safe in a fragment, and lists read better with them. Chats take stars for bold type.
        let link = form.finish().replace("%2C", ",").replace('*', "%2A");
        // Naming the version changes nothing, and gives the link an end that nothing trims.
        write!(out, "{link}{}", if json::ends_safely(&link) { "" } else { "&v=1" })
    }
}

impl Link {
    /// Whether a fragment has any of these keys, whatever else may be wrong with it.
    pub fn has_key(fragment: &str, keys: &[&str]) -> bool {
        mangling::pairs(fragment.trim().trim_start_matches('#')).any(|(key, _)| keys.contains(&key.as_str()))
    }

    /// The last value given for a key.
    pub fn option(&self, key: LinkKey) -> Option<&str> {
        self.options.iter().rfind(|(given, _)| *given == key).map(|(_, value)| value.as_str())
    }

    /// The faults that it names.
    pub fn faults(&self) -> Result<Vec<Fault>, InputError> {
        self.options.iter().filter(|(key, _)| *key == LinkKey::Fault).map(|(_, name)| name.parse()).collect()
    }
}
