//! Tools, as MCP, the model APIs or Docker's registry define them.

use broker_engine::{InputError, Level};
use serde_json::{Map, Value, json};

use super::{
    item::{at, has, take, take_list, text},
    schema::Shape,
};
use crate::{
    labels::Labels,
    limits::check_depth,
    tool::{Listing, Suggestion, Tool},
};

const SCHEMA_KEYS: [&str; 6] = [
    "/inputSchema/json",
    "inputSchema",
    "input_schema",
    "parameters",
    "parametersJsonSchema",
    "parameters_json_schema",
];

/// An entry is one tool, or a group of them.
pub(super) fn read(mut entry: Value, list: &str) -> Vec<Result<Tool, InputError>> {
    let group = ["functionDeclarations", "function_declarations"].into_iter().find(|key| has(&entry, key));
    match (text(&entry, "type"), group) {
        ("namespace", _) => {
            let server = text(&entry, "name").trim_start_matches("mcp__").trim_end_matches("__").to_owned();
            take_list(&mut entry, "tools").into_iter().map(|tool| read_one(tool, &server)).collect()
        }
        (_, Some(key)) => take_list(&mut entry, key).into_iter().map(|tool| read_one(tool, list)).collect(),
        // A remote server's own tools come in the reply. The other is Bedrock's mark for its cache.
        ("mcp" | "mcp_toolset", None) => Vec::new(),
        (_, None) if has(&entry, "cachePoint") => Vec::new(),
        (_, None) => vec![read_one(entry, list)],
    }
}

fn read_one(mut entry: Value, list: &str) -> Result<Tool, InputError> {
    let kind = text(&entry, "type").to_owned();
    if let Some(key) =
        ["function", "custom", "toolSpec", "systemTool"].into_iter().find(|key| at(&entry, key).is_object())
    {
        entry = take(&mut entry, key);
    }
    let mut tool = Tool::new(name_of(&entry, &kind).ok_or_else(|| InputError::new("it holds a tool without a name"))?);
    let schema = match SCHEMA_KEYS.into_iter().find(|key| has(&entry, key)) {
        Some(key) => take(&mut entry, key),
        None if at(&entry, "arguments").is_array() => schema_of_list(take_list(&mut entry, "arguments")),
        None if kind == "custom" => json!({ "properties": { "input": { "type": "string" } }, "required": ["input"] }),
        None => Value::Null,
    };
    if !schema.is_null() && !schema.is_object() {
        return Err(InputError::about(&tool.name, "has a schema that is not names with values, in { }"));
    }
    check_depth(&schema).map_err(|error| error.at(&tool.name))?;

    tool.description = text(&entry, "description").into();
    if let Value::Object(hints) = take(&mut entry, "annotations") {
        tool.hints = hints.into_iter().filter(|(_, hint)| hint.is_boolean()).collect();
    }
    let shape = Shape::of(&schema);
    (tool.arguments, tool.any_arguments) = (shape.arguments.into_values().collect(), shape.is_open || schema.is_null());
    tool.listing = Some(Listing { list: list.into(), name: tool.name.clone(), schema });
    tool.suggested = Some(suggestion(&tool));
    Ok(tool)
}

/// A built-in tool has only a type, such as `web_search_preview`, or in Gemini only a key. It goes by the name that its calls have.
fn name_of(entry: &Value, kind: &str) -> Option<String> {
    let only_key = entry
        .as_object()
        .filter(|keys| keys.len() == 1 && keys.values().all(Value::is_object))
        .and_then(|keys| keys.keys().next());
    let name = match (text(entry, "name"), kind) {
        ("", "function" | "custom") => "",
        ("", "") => only_key.map_or("", |key| if key == "codeExecution" { "code_execution" } else { key }),
        ("", _) => kind.split("_preview").next()?.split("_20").next()?.trim_end_matches("_use"),
        (name, _) => name,
    };
    (!name.is_empty()).then(|| name.into())
}

/// Docker's registry does not mark every argument that is optional, so none is taken to be required.
fn schema_of_list(arguments: Vec<Value>) -> Value {
    let property = |argument: Value| {
        (
            text(&argument, "name").to_owned(),
            json!({ "type": at(&argument, "type"), "description": text(&argument, "desc") }),
        )
    };
    json!({ "properties": arguments.into_iter().map(property).collect::<Map<_, _>>() })
}

pub(super) fn suggestion(tool: &Tool) -> Suggestion {
    let level = match (tool.hint("readOnlyHint"), tool.hint("destructiveHint")) {
        (Some(true), _) => Level::L1,
        (_, Some(false)) => Level::L2,
        _ => Level::L3,
    };
    let labels = if tool.hint("openWorldHint") == Some(false) { Labels::default() } else { Labels::OPEN_WORLD };
    Suggestion { level, labels, targets: tool.likely_targets() }
}
