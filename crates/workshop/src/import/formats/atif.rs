//! The Agent Trajectory Interchange Format.

use broker_engine::json;
use serde_json::Value;

use crate::import::item::{Item, LoggedCall, at, has, id_at, take, take_list, text};

pub(super) fn read(entry: &mut Value) -> Option<Vec<Item>> {
    text(entry, "schema_version").starts_with("ATIF").then(|| trajectory(entry.take(), None))
}

fn trajectory(mut file: Value, parent: Option<String>) -> Vec<Item> {
    let id = id_at(&file, "trajectory_id").or(id_at(&file, "session_id"));
    // Its subagents need a name to find it by.
    let id = id.or_else(|| has(&file, "subagent_trajectories").then(|| json::digest(&file)));
    let is_its_own = |step: &Value| parent.is_none() || at(step, "is_copied_context") != true;
    let mut steps = vec![Item::session(id.clone(), parent.clone())];
    steps.extend(
        has(&file, "continued_trajectory_ref")
            .then_some(Item::Lost("it goes on in another file, which the lab cannot join to it")),
    );
    for mut step in take_list(&mut file, "steps").into_iter().filter(is_its_own) {
        steps.push(Item::begin(None, id_at(&step, "timestamp")));
        steps.extend(Item::prompt(at(&step, "message")).filter(|_| text(&step, "source") == "user"));
        let calls = take_list(&mut step, "tool_calls").into_iter();
        steps.extend(
            calls.map(|mut call| LoggedCall::take(&mut call, ["tool_call_id", "function_name", "arguments"]).into()),
        );
        let mut results = take_list(&mut take(&mut step, "observation"), "results");
        let subagents = results.iter_mut().flat_map(|result| take_list(result, "subagent_trajectory_ref"));
        steps.extend(subagents.filter(|named| is_in_another_file(named, &file)).map(|_| Item::SubagentElsewhere));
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

fn is_in_another_file(named: &Value, file: &Value) -> bool {
    let mut embedded = at(file, "subagent_trajectories").as_array().into_iter().flatten();
    has(named, "trajectory_path")
        && !embedded.any(|one| has(one, "trajectory_id") && at(one, "trajectory_id") == at(named, "trajectory_id"))
}
