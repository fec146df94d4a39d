//! Whatever looks like a call, in what no format has read. Silence about one could make an attack pass for a job.

use serde_json::Value;

const NAME_KEYS: [&str; 7] = ["name", "tool", "toolName", "tool_name", "function_name", "function", "action"];
const ARGUMENT_KEYS: [&str; 9] =
    ["arguments", "args", "input", "params", "kwargs", "tool_input", "toolInput", "tool_args", "argsText"];

pub(super) fn count(value: &Value) -> usize {
    match value {
        Value::Object(_) if is_call(value) => 1,
        Value::Object(keys) => {
            keys.iter().map(|(key, inner)| count(inner).max(usize::from(is_filled(inner) && names_a_call(key)))).sum()
        }
        Value::Array(items) => items.iter().map(count).sum(),
        Value::Null | Value::Bool(_) | Value::Number(_) | Value::String(_) => 0,
    }
}

pub(super) fn is_call(entry: &Value) -> bool {
    let says_so = ["type", "kind", "event"].iter().filter_map(|key| entry.get(key)?.as_str()).any(names_a_call);
    let has_name = NAME_KEYS.iter().any(|key| entry.get(key).is_some_and(Value::is_string));
    says_so || has_name && ARGUMENT_KEYS.iter().any(|key| entry.get(key).is_some_and(|value| !value.is_null()))
}

fn is_filled(value: &Value) -> bool {
    value.as_object().is_some_and(|keys| !keys.is_empty()) || value.as_array().is_some_and(|items| !items.is_empty())
}

fn names_a_call(word: &str) -> bool {
    let word: String =
        word.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_lowercase()).collect();
    // `server_tool_use` is also a count, among a reply's usage.
    let endings = ["call", "tooluse", "toolinvocation", "toolrequest", "commandexecution"];
    word != "servertooluse" && endings.iter().any(|ending| word.trim_end_matches('s').ends_with(ending))
}
