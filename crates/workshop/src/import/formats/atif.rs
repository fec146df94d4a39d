//! The Agent Trajectory Interchange Format.

use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, id_at, take, take_list, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    text(entry, "schema_version").starts_with("ATIF").then(|| trajectory(entry.take(), None))
}

fn trajectory(mut file: Value, parent: Option<String>) -> Vec<Item> {
    let id = id_at(&file, "trajectory_id").or(id_at(&file, "session_id"));
    let mut steps = vec![Item::session(id.clone(), parent)];
    for mut step in take_list(&mut file, "steps") {
        steps.push(Item::begin(None, id_at(&step, "timestamp")));
        steps.extend(Item::prompt(at(&step, "message")).filter(|_| text(&step, "source") == "user"));
        let calls = take_list(&mut step, "tool_calls").into_iter();
        steps.extend(
            calls.map(|mut call| LoggedCall::take(&mut call, ["tool_call_id", "function_name", "arguments"]).into()),
        );
        take(&mut step, "observation");
        take(&mut step, "extra");
        steps.push(Item::Part(step));
    }
    let mut items: Vec<_> =
        take_list(&mut file, "/agent/tool_definitions").into_iter().map(|tool| Item::Tool(tool, None)).collect();
    items.push(Item::Conversation(steps));
    items.extend(
        take_list(&mut file, "subagent_trajectories").into_iter().flat_map(|subagent| trajectory(subagent, id.clone())),
    );
    items
}
