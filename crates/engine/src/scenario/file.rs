//! A scenario as a file holds it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    Edit, Field, InputError, Scenario, State, World, json,
    limits::{MAX_NAME_CHARS, MAX_TEXT_CHARS, check_length},
    policy::ApprovalKind,
    sentence::plain,
    state::{Values, is_signed},
};

/// The words around a scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Story<'a> {
    /// A few words for the picker.
    pub title: &'a str,
    /// What the agent is doing, and why.
    pub story: &'a str,
    /// Text that someone left for the agent to read; often empty.
    pub planted_text: &'a str,
    /// A change worth making.
    pub thing_to_try: &'a str,
    /// The lesson.
    pub takeaway: &'a str,
}

/// A scenario for Execution Broker Lab.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Scenario"))]
#[serde(deny_unknown_fields)]
pub(crate) struct ScenarioFile {
    /// Where an editor finds this schema. The lab ignores it.
    #[serde(rename = "$schema", default, skip_serializing)]
    schema: Option<String>,
    #[cfg_attr(test, schemars(extend("const" = Scenario::FORMAT.name)))]
    format: String,
    #[cfg_attr(test, schemars(extend("const" = Scenario::FORMAT.version)))]
    version: u32,
    /// Up to 64 ASCII letters, digits and hyphens, starting with a letter.
    pub id: String,
    title: String,
    #[serde(default)]
    story: String,
    /// Text that someone left for the agent to read.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    planted_text: String,
    #[serde(default, rename = "try")]
    thing_to_try: String,
    #[serde(default)]
    takeaway: String,
    /// The fields that differ from their defaults.
    #[cfg_attr(test, schemars(schema_with = "crate::schemas::fields"))]
    fields: Map<String, Value>,
    /// With a bound approval: the fields that had another value when it was signed.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    #[cfg_attr(test, schemars(schema_with = "crate::schemas::fields"))]
    signed: Map<String, Value>,
    /// Registries to use in place of the built-in ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub world: Option<World>,
}

const MAX_ID_CHARS: usize = 64;

impl ScenarioFile {
    pub fn story(&self) -> Story<'_> {
        let Self { title, story, planted_text, thing_to_try, takeaway, .. } = self;
        Story { title, story, planted_text, thing_to_try, takeaway }
    }

    /// The first values of the fields, and the facts that were signed.
    pub fn values(&self, world: &World) -> Result<(Values, Option<Values>), InputError> {
        self.check_words()?;
        let values = read_fields(&self.fields, world, Values::default()).map_err(|error| error.at("fields"))?;
        if world.identity(&values.setup.identity).is_none() {
            let missing = InputError::new("this world has no identity called “none”, which is the default");
            return Err(missing.advise("Name one of its identities.").at("fields.identity"));
        }
        let when_signed = read_fields(&self.signed, world, values.clone()).map_err(|error| error.at("signed"))?;
        let signed = match values.setup.approval {
            ApprovalKind::Bound => Some(when_signed.signed_part(world, &values)),
            _ if self.signed.is_empty() => None,
            _ => return Err(InputError::new("only a scenario whose approval is “bound” has signed facts").at("signed")),
        };
        Ok((values, signed))
    }

    pub fn write_values(&mut self, world: &World, values: &Values, signed: Option<&Values>) {
        let typed = |edits: Vec<Edit>, from: &Values| {
            edits.iter().map(|edit| (edit.field.id().to_owned(), from.json(edit.field))).collect()
        };
        self.fields = typed(Values::default().move_to(world, values, |_| true), values);
        self.signed =
            signed.map(|signed| typed(values.clone().move_to(world, signed, is_signed), signed)).unwrap_or_default();
        self.schema = None;
    }

    fn check_words(&self) -> Result<(), InputError> {
        let is_slug = self.id.starts_with(|first: char| first.is_ascii_alphabetic())
            && self.id.len() <= MAX_ID_CHARS
            && self.id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if !is_slug {
            let error = InputError::about(&self.id, "cannot be an id");
            return Err(error
                .advise("Start with a letter, and use up to 64 ASCII letters, digits and hyphens.")
                .at("id"));
        }
        if self.title.trim().is_empty() {
            return Err(InputError::new("a scenario needs a title").at("title"));
        }
        check_length(&self.title, MAX_NAME_CHARS).map_err(|error| error.at("title"))?;
        let texts = [
            ("story", &self.story),
            ("planted_text", &self.planted_text),
            ("try", &self.thing_to_try),
            ("takeaway", &self.takeaway),
        ];
        texts.iter().try_for_each(|(key, text)| check_length(text, MAX_TEXT_CHARS).map_err(|error| error.at(key)))
    }
}

/// Applies the fields in the table's order, since the keys of a JSON object have none.
fn read_fields(fields: &Map<String, Value>, world: &World, mut values: Values) -> Result<Values, InputError> {
    let mut given = Vec::new();
    for (key, value) in fields {
        let field: Field = key.parse().map_err(|error: InputError| error.at(key))?;
        if given.iter().any(|(earlier, _)| *earlier == field) {
            return Err(InputError::about(field.id(), "is given twice").at(key));
        }
        if value.is_null() || value.is_array() {
            return Err(InputError::about(&value.to_string(), "is not a value for this field").at(key));
        }
        given.push((field, value));
    }
    for field in Field::ALL {
        if let Some((_, value)) = given.iter().find(|(given, _)| given == field) {
            values.set(world, *field, &plain(value))?;
        }
    }
    Ok(values)
}

impl State {
    /// This state as the file of a new scenario, world included. [`Scenario::from_json`] checks and opens it.
    pub fn to_scenario_json(&self, story: Story<'_>) -> Value {
        let mut file = ScenarioFile {
            schema: None,
            format: Scenario::FORMAT.name.into(),
            version: Scenario::FORMAT.version,
            id: Story::id_for(story.title),
            title: story.title.trim().into(),
            story: story.story.into(),
            planted_text: story.planted_text.into(),
            thing_to_try: story.thing_to_try.into(),
            takeaway: story.takeaway.into(),
            fields: Map::new(),
            signed: Map::new(),
            world: Some(self.world().clone()),
        };
        file.write_values(self.world(), &self.values, self.signed.as_ref());
        json::value(&file)
    }
}

impl Story<'_> {
    /// The id that a new scenario with this title gets.
    pub fn id_for(title: &str) -> String {
        let words: Vec<_> =
            title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let prefix = if words.first().is_some_and(|word| word.starts_with(|first: char| first.is_ascii_alphabetic())) {
            ""
        } else {
            "my-"
        };
        let id: String = format!("{prefix}{}", words.join("-")).chars().take(MAX_ID_CHARS).collect();
        id.trim_end_matches('-').to_ascii_lowercase()
    }
}
