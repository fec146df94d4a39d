//! One tool, as MCP, OpenAI or Anthropic defines it.

use broker_engine::{InputError, Level};
use serde_json::Value;

use crate::{
    labels::Labels,
    limits::check_depth,
    tool::{Argument, JsonType, Listing, Suggestion, Tool},
};

pub(super) fn read(mut entry: Value, list: &str) -> Result<Tool, InputError> {
    if entry.get("function").is_some_and(Value::is_object) {
        entry = take(&mut entry, "function");
    }
    let mut tool = Tool::new(text(&entry, "name"));
    if tool.name.is_empty() {
        return Err(InputError::new("it holds a tool without a name"));
    }
    let schemas = ["inputSchema", "input_schema", "parameters"].map(|key| take(&mut entry, key));
    let schema = schemas.into_iter().find(|schema| !schema.is_null()).unwrap_or_default();
    if !schema.is_null() && !schema.is_object() {
        return Err(InputError::about(&tool.name, "has a schema that is not names with values, in { }"));
    }
    check_depth(&schema).map_err(|error| error.at(&tool.name))?;

    tool.description = text(&entry, "description").into();
    if let Value::Object(hints) = take(&mut entry, "annotations") {
        tool.hints = hints.into_iter().filter(|(_, hint)| hint.is_boolean()).collect();
    }
    tool.arguments = arguments(&schema);
    tool.suggested = Some(suggestion(&tool));
    tool.listing = Some(Listing { list: list.into(), name: tool.name.clone(), schema });
    Ok(tool)
}

fn suggestion(tool: &Tool) -> Suggestion {
    let level = match (tool.hint("readOnlyHint"), tool.hint("destructiveHint")) {
        (Some(true), _) => Level::L1,
        (_, Some(false)) => Level::L2,
        _ => Level::L3,
    };
    let labels = if tool.hint("openWorldHint") == Some(false) { Labels::default() } else { Labels::OPEN_WORLD };
    Suggestion { level, labels }
}

fn arguments(schema: &Value) -> Vec<Argument> {
    let properties = schema.get("properties").and_then(Value::as_object).into_iter().flatten();
    let mut arguments: Vec<_> = properties
        .map(|(name, property)| Argument {
            name: name.clone(),
            types: types(property).unwrap_or_default(),
            required: false,
        })
        .collect();
    // Null counts as absent, so beside another type it says nothing.
    for argument in arguments.iter_mut().filter(|argument| argument.types.len() > 1) {
        argument.types.retain(|kind| *kind != JsonType::Null);
    }
    for name in schema.get("required").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str) {
        match arguments.iter_mut().find(|argument| argument.name == name) {
            Some(argument) => argument.required = true,
            None => arguments.push(Argument { name: name.into(), types: Vec::new(), required: true }),
        }
    }
    arguments
}

/// None where they cannot be told, even for one member of a union.
fn types(property: &Value) -> Option<Vec<JsonType>> {
    let mut found = Vec::new();
    match property.get("type") {
        Some(Value::Array(names)) => {
            for name in names {
                found.push(name.as_str()?.parse().ok()?);
            }
        }
        Some(name) => found.push(name.as_str()?.parse().ok()?),
        None => {
            for member in property.get("anyOf").or(property.get("oneOf"))?.as_array()? {
                found.extend(types(member)?);
            }
        }
    }
    Some(JsonType::ALL.iter().copied().filter(|kind| found.contains(kind)).collect())
}

pub(super) fn text<'a>(entry: &'a Value, key: &str) -> &'a str {
    entry.get(key).and_then(Value::as_str).unwrap_or_default()
}

pub(super) fn take(entry: &mut Value, key: &str) -> Value {
    entry.get_mut(key).map(Value::take).unwrap_or_default()
}
