//! OpenTelemetry's `execute_tool` spans, in OTLP JSON.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, has, id_at, take, take_list, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    if !has(entry, "resourceSpans") {
        return None;
    }
    let scopes =
        take_list(entry, "resourceSpans").into_iter().flat_map(|mut resource| take_list(&mut resource, "scopeSpans"));
    Some(scopes.flat_map(|mut scope| take_list(&mut scope, "spans")).filter_map(read_span).collect())
}

fn read_span(mut span: Value) -> Option<Item> {
    let mut attributes = pairs(take_list(&mut span, "attributes"));
    let (operation, name_in_title) =
        (text(&attributes, "gen_ai.operation.name"), text(&span, "name").strip_prefix("execute_tool "));
    let item = if operation == "execute_tool" || operation.is_empty() && name_in_title.is_some() {
        let mut call = LoggedCall::take(
            &mut attributes,
            ["gen_ai.tool.call.id", "gen_ai.tool.name", "gen_ai.tool.call.arguments"],
        )
        .unquoted();
        call.arguments.take_if(|arguments| arguments.is_null());
        if call.name.is_empty() {
            call.name = name_in_title.unwrap_or_default().into();
        }
        call.into()
    } else if has(&attributes, "ai.toolCall.name") || text(&attributes, "openinference.span.kind") == "TOOL" {
        Item::Lost("it holds a tool's span in a convention that the lab does not read")
    } else {
        return None;
    };
    let time = id_at(&span, "startTimeUnixNano").map(|time| format!("{time:0>20}"));
    Some(Item::InTrace(text(&span, "traceId").into(), vec![Item::begin(id_at(&span, "spanId"), time), item]))
}

fn pairs(list: Vec<Value>) -> Value {
    list.into_iter().map(|mut pair| (text(&pair, "key").to_owned(), plain(take(&mut pair, "value")))).collect()
}

/// OTLP wraps each value in its type, and writes a whole number as text.
fn plain(mut value: Value) -> Value {
    if has(&value, "kvlistValue") {
        pairs(take_list(&mut value, "/kvlistValue/values"))
    } else if has(&value, "arrayValue") {
        take_list(&mut value, "/arrayValue/values").into_iter().map(plain).collect()
    } else if let Some(number) = at(&value, "intValue").as_str().and_then(|digits| digits.parse::<i64>().ok()) {
        number.into()
    } else {
        value.as_object_mut().and_then(|keys| keys.values_mut().next()).map(Value::take).unwrap_or_default()
    }
}
