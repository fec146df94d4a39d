//! States as the fragment of an address: `scenario=lab-canary&recovery_verified=false`.

use std::{fmt, str::FromStr};

use percent_encoding::percent_decode_str;

use crate::{
    Edit, Fault, InputError, MAX_FILE_BYTES, Scenario, State, json, limits::file_too_large, named::named_enum,
};

named_enum! {
    /// A key in a link that is no field: it says what to show, or what to do with the state.
    #[non_exhaustive]
    pub enum LinkKey as "link key" {
        View = "view", "which view opens";
        Show = "show", "the fields and panels of an embed";
        Theme = "theme", "light, dark or auto";
        Fault = "fault", "a fault in a run; may repeat";
        Ticket = "ticket", "a quarantine ticket";
        Design = "design", "a quarantine design";
        ReaderOutput = "reader_output", "what the quarantine's reader emits";
        Challenge = "challenge", "a practice challenge";
        Topic = "topic", "an entry in the reference";
        Exercise = "exercise", "a packed exercise";
    }
}

const DEFAULT_SCENARIO: &str = "lab-canary";
/// Stands for a packed scenario, so that a link which lost its end never opens a built-in one.
const CUSTOM: &str = "custom";

/// A state, and the other keys that came with it. It parses from, and displays as, a fragment without the `#`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// The scenario with the link's edits.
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
            return Err(file_too_large());
        }
        // The form decoder would put U+FFFD in the user's text, and say nothing.
        if percent_decode_str(fragment).decode_utf8().is_err() {
            return Err(InputError::new("the link is cut short or damaged: its text is not UTF-8"));
        }

        let (mut id, mut packed, mut edits, mut options) = (None, None, Vec::new(), Vec::new());
        for (key, value) in form_urlencoded::parse(fragment.as_bytes()) {
            let (key, value) = (key.trim().to_ascii_lowercase(), value.into_owned());
            let is_repeat = match key.as_str() {
                "v" if value.trim() == "1" => false,
                "v" => return Err(InputError::about(&value, "is a newer link version than this lab reads").at("v")),
                "scenario" => id.replace(value).is_some(),
                "world" => packed.replace(value).is_some(),
                _ => {
                    match key.parse() {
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
        Ok(Self { state: State::new(scenario).with(&edits)?, options })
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
        for (key, value) in &self.options {
            form.append_pair(key.id(), value);
        }
        // Last, so that its checksum notices a link that lost its end.
        if let Some(packed) = scenario.packed() {
            form.append_pair("world", packed);
        }
        // Commas are safe in a fragment, and lists read better with them.
        out.write_str(&form.finish().replace("%2C", ","))
    }
}

impl Link {
    /// The last value given for a key.
    pub fn option(&self, key: LinkKey) -> Option<&str> {
        self.options.iter().rfind(|(given, _)| *given == key).map(|(_, value)| value.as_str())
    }

    /// The faults that it names.
    pub fn faults(&self) -> Result<Vec<Fault>, InputError> {
        self.options.iter().filter(|(key, _)| *key == LinkKey::Fault).map(|(_, name)| name.parse()).collect()
    }
}
