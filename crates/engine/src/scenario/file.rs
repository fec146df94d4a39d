//! A scenario as a file holds it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{
    error::{InputError, Mistakes},
    fields::{
        edit::Edit,
        setup::ApprovalKind,
        table::{Field, Values},
    },
    input_limits::{MAX_NAME_CHARS, MAX_TEXT_CHARS, check_length},
    json::Format,
    policy::{approval::is_signed, gate_set::GateSet, gates::Gate},
    sentence::plain,
    world::World,
};

pub(super) const FORMAT: Format = Format { name: "execution-broker-lab/scenario", version: 3 };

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
    #[cfg_attr(test, schemars(extend("const" = FORMAT.name)))]
    format: String,
    /// `without` and `needs_approval` came with version 2, and a world's `truth` with 3. The lab writes the earliest that fits.
    #[cfg_attr(test, schemars(range(min = 1, max = FORMAT.version)))]
    pub version: u32,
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
    /// The gates that are switched off.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<Gate>,
    /// Registries to use in place of the built-in ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub world: Option<World>,
}

const MAX_ID_CHARS: usize = 64;

impl ScenarioFile {
    /// A file whose values are still to be written.
    pub fn new(story: Story<'_>, without: Vec<Gate>, world: World) -> Self {
        Self {
            schema: None,
            format: FORMAT.name.into(),
            version: FORMAT.version,
            id: Story::id_for(story.title),
            title: story.title.trim().into(),
            story: story.story.into(),
            planted_text: story.planted_text.into(),
            thing_to_try: story.thing_to_try.into(),
            takeaway: story.takeaway.into(),
            fields: Map::new(),
            signed: Map::new(),
            without,
            world: Some(world),
        }
    }

    pub fn story(&self) -> Story<'_> {
        let Self { title, story, planted_text, thing_to_try, takeaway, .. } = self;
        Story { title, story, planted_text, thing_to_try, takeaway }
    }

    /// The first values of the fields, and the facts that were signed.
    pub fn values(&self, world: &World, found: &mut Mistakes) -> (Values, Option<Values>) {
        let values = found.inside("fields", |found| read_fields(&self.fields, world, Values::default(), found));
        let names_identity = self.fields.keys().any(|key| key.parse() == Ok(Field::Identity));
        found.refuse_if(
            !names_identity && world.identity(&values.setup.identity).is_none(),
            "fields.identity",
            "this world has no identity called “none”, which is the default. Name one of its identities",
        );
        let when_signed = found.inside("signed", |found| read_fields(&self.signed, world, values.clone(), found));
        let is_signed = values.setup.approval == ApprovalKind::Bound;
        found.refuse_if(
            !is_signed && !self.signed.is_empty(),
            "signed",
            "there are signed facts, but the approval is not a signature (“bound”)",
        );
        let signed = is_signed.then(|| when_signed.signed_part(world, &values));
        (values, signed)
    }

    /// Writes it in its one normal form, so that key order and spelling never show in a record.
    pub fn write_values(&mut self, world: &World, values: &Values, signed: Option<&Values>) {
        let typed = |edits: Vec<Edit>, from: &Values| {
            edits.iter().map(|edit| (edit.field.id().to_owned(), from.json(edit.field))).collect()
        };
        self.fields = typed(Values::default().move_to(world, values, |_| true), values);
        self.signed =
            signed.map(|signed| typed(values.clone().move_to(world, signed, is_signed), signed)).unwrap_or_default();
        self.schema = None;
        self.without = GateSet::of(&self.without).gates();
        // The oldest version that holds it all, so that older copies of the lab open whatever they can.
        let is_plain = self.without.is_empty() && !world.contracts.iter().any(|contract| contract.needs_approval);
        self.version = match (world.is_honest(), is_plain) {
            (true, true) => 1,
            (true, false) => 2,
            (false, _) => 3,
        };
    }

    pub fn check_words(&self, found: &mut Mistakes) {
        found.check("id", check_id(&self.id));
        found.refuse_if(self.title.trim().is_empty(), "title", "a scenario needs a title");
        found.check("title", check_length(&self.title, MAX_NAME_CHARS));
        for (key, text) in [
            ("story", &self.story),
            ("planted_text", &self.planted_text),
            ("try", &self.thing_to_try),
            ("takeaway", &self.takeaway),
        ] {
            found.check(key, check_length(text, MAX_TEXT_CHARS));
        }
    }
}

fn check_id(id: &str) -> Result<(), InputError> {
    let is_slug = id.starts_with(|first: char| first.is_ascii_alphabetic())
        && id.len() <= MAX_ID_CHARS
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if is_slug {
        return Ok(());
    }
    Err(InputError::about(id, "cannot be an id")
        .advise("Start with a letter, and use up to 64 ASCII letters, digits and hyphens."))
}

/// Applies the fields in the table's order, since the keys of a JSON object have none.
fn read_fields(fields: &Map<String, Value>, world: &World, mut values: Values, found: &mut Mistakes) -> Values {
    let mut given = [None; Field::ALL.len()];
    for (key, value) in fields {
        let keep = |field: Field| match given.get_mut(field as usize).and_then(|slot| slot.replace(value)) {
            Some(_) => Err(InputError::about(field.id(), "is given twice")),
            None => Ok(()),
        };
        found.check(key, key.parse().and_then(keep));
    }
    for (&field, value) in Field::ALL.iter().zip(given) {
        let Some(value) = value else { continue };
        if value.is_null() || value.is_array() {
            found.refuse_if(true, field.id(), "it needs one value");
        } else {
            found.check("", values.set(world, field, &plain(value)));
        }
    }
    values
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
