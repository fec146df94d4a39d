//! Generates the published JSON Schemas from the types, and checks that the committed ones are current.

use std::{env, fs, path::Path};

use schemars::{Schema, SchemaGenerator, generate::SchemaSettings, json_schema};
use serde_json::{Map, Value, json};

use crate::{
    evidence::file::{KEYS_SINCE_VERSION_2, RecordFile},
    fields::{kind::FieldKind, table::Field},
    json,
    scenario::file::ScenarioFile,
};

pub(crate) fn fields(_: &mut SchemaGenerator) -> Schema {
    let schema = |field: &Field| {
        let mut schema = match field.kind() {
            FieldKind::Text | FieldKind::Identity => {
                json!({ "type": "string", "maxLength": crate::input_limits::MAX_TEXT_CHARS })
            }
            FieldKind::Number(largest) => json!({ "type": "integer", "minimum": 0, "maximum": largest }),
            FieldKind::Switch => json!({ "type": "boolean" }),
            FieldKind::Choice(choices) => json!({ "enum": choices.iter().map(|(id, _)| id).collect::<Vec<_>>() }),
            FieldKind::Arguments => {
                json!({ "type": "object", "additionalProperties": { "type": "string" }, "maxProperties": crate::input_limits::MAX_ARGUMENTS })
            }
        };
        schema["description"] = field.help().into();
        (field.id().to_owned(), schema)
    };
    let properties: Map<String, Value> = Field::ALL.iter().map(schema).collect();
    json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// It describes stored records too, so it requires only the keys that every version has.
fn record_schema() -> Schema {
    let mut schema =
        SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<RecordFile<'_>>();
    for (part, key) in KEYS_SINCE_VERSION_2 {
        let (_, definition) = schema
            .get_mut("$defs")
            .unwrap()
            .as_object_mut()
            .unwrap()
            .iter_mut()
            .find(|(name, _)| name.eq_ignore_ascii_case(part))
            .unwrap();
        definition["required"].as_array_mut().unwrap().retain(|required| required != key);
    }
    schema
}

#[test]
fn the_published_schemas_match_the_types() {
    let schemas = [
        ("scenario", SchemaSettings::draft2020_12().into_generator().into_root_schema_for::<ScenarioFile>()),
        ("record", record_schema()),
    ];
    for (name, schema) in schemas {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../docs/schemas/{name}.schema.json"));
        let generated = json::pretty(schema.as_value());
        if env::var_os("UPDATE_SCHEMAS").is_some() {
            fs::write(&path, &generated).unwrap();
        }
        assert!(
            fs::read_to_string(&path).unwrap() == generated,
            "the {name} schema is stale: run this test with UPDATE_SCHEMAS=1"
        );
    }
}
