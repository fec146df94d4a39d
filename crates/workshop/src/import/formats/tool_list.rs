//! A page of tools, or one tool's definition.

use serde_json::Value;

use crate::import::{
    item::{Item, at, has, take, take_list, text},
    unread,
};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    if has(entry, "tools") && text(entry, "type").is_empty() {
        let tools = if at(entry, "tools").is_array() { take_list(entry, "tools") } else { vec![take(entry, "tools")] };
        let page = Item::Page(has(entry, "nextCursor"));
        return Some(tools.into_iter().map(|tool| Item::Tool(tool, None)).chain([page]).collect());
    }
    let says_so = ["function", "custom", "toolSpec", "systemTool", "functionDeclarations", "function_declarations"]
        .iter()
        .any(|key| has(entry, key));
    let describes =
        ["description", "inputSchema", "input_schema", "parameters", "annotations"].iter().any(|key| has(entry, key));
    let is_bare = entry.as_object()?.keys().all(|key| ["name", "type", "title"].contains(&key.as_str()));
    // Docker's registry lists a tool's arguments. A call has them by name.
    let is_a_call = unread::is_call(entry) && !(describes && at(entry, "arguments").is_array());
    let is_built_in =
        text(entry, "type").rsplit('_').next().is_some_and(|date| date.len() == 8 && date.parse::<u32>().is_ok());
    let is_a_tool = says_so
        || text(entry, "type") == "namespace"
        || has(entry, "name") && (describes || is_bare || is_built_in) && !is_a_call;
    is_a_tool.then(|| vec![Item::Tool(entry.take(), None)])
}
