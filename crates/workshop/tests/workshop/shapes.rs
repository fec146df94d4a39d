//! The less usual shapes that each format's owner defines. Each log calls `read`, and then `send`.

use serde_json::{Value, json};

use crate::import::{check, import};

fn lines(entries: &[Value]) -> String {
    entries.iter().map(|entry| format!("{entry}\n")).collect()
}

fn both(entries: impl Fn(&str) -> Vec<Value>) -> Vec<Value> {
    [entries("read"), entries("send")].concat()
}

fn is_one_trace(entries: &[Value]) {
    check(&lines(entries), &["read{}send{}"]);
}

fn asks(name: &str) -> Value {
    json!({ "role": "assistant", "content": [{ "type": "tool_use", "id": name, "name": name, "input": {} }] })
}

#[test]
fn streams_give_each_call_once() {
    is_one_trace(&both(|name| {
        let chunk = |kind| json!({ "type": kind, "toolCallId": name, "toolName": name, "input": {} });
        ["tool-input-start", "tool-input-delta", "tool-input-available", "tool-output-available"].map(chunk).into()
    }));
    is_one_trace(&both(|name| {
        let event = |status| json!({ "type": "tool_call", "run_id": "r", "call_id": name, "name": name, "args": {}, "status": status });
        ["running", "completed"].map(event).into()
    }));
    is_one_trace(&both(|name| {
        let event = |step| json!({ "type": "tool_call", "subtype": step, "call_id": name, "tool_call": { format!("{name}ToolCall"): { "args": {} } } });
        ["started", "completed"].map(event).into()
    }));
    is_one_trace(&both(|name| {
        let event = |status: &str| json!({ "kind": "ACPToolCallEvent", "id": status, "tool_call_id": name, "tool_kind": name, "raw_input": {} });
        vec![
            event("pending"),
            event("completed"),
            json!({ "kind": "HookExecutionEvent", "hook_input": { "tool_name": name, "tool_input": {} } }),
        ]
    }));
    is_one_trace(&both(|name| {
        let start =
            json!({ "type": "stream_event", "uuid": "s", "event": { "content_block": asks(name)["content"][0] } });
        let end =
            json!({ "type": "result", "uuid": "e", "permission_denials": [{ "tool_name": name, "tool_input": {} }] });
        vec![start, json!({ "type": "assistant", "uuid": name, "message": asks(name) }), end]
    }));
    is_one_trace(&both(|name| {
        let event = |kind| json!({ "type": kind, "data": { "toolCallId": name, "toolName": name, "arguments": {} } });
        ["tool.user_requested", "tool.execution_start", "external_tool.requested"].map(event).into()
    }));
    is_one_trace(&both(|name| {
        vec![json!({ "type": "tool_use", "tool_id": name, "tool_name": name, "parameters": {} })]
    }));
    is_one_trace(&both(|name| {
        let part = json!({ "type": "tool", "id": name, "name": name, "state": { "status": "completed", "input": {} } });
        vec![json!({ "type": "tool_use", "sessionID": "s", "part": part })]
    }));
}

#[test]
fn a_tool_may_be_named_like_a_result() {
    let part =
        |name| json!({ "type": format!("tool-{name}"), "toolCallId": name, "state": "output-available", "input": {} });
    let parts = ["send_result", "write_output", "make_call"].map(part);
    check(&json!([{ "role": "assistant", "parts": parts }]).to_string(), &["send_result{}write_output{}make_call{}"]);
}

#[test]
fn a_reply_beside_its_request_is_read_or_named() {
    for key in ["response", "result", "response_body"] {
        is_one_trace(&[json!({ "messages": [asks("read")], key: { "choices": [{ "message": asks("send") }] } })]);
        is_one_trace(&[json!({ "messages": [asks("read")], key: [asks("send")] })]);
    }
    let call = |name| json!({ "type": "function_call", "name": name, "arguments": {} });
    is_one_trace(&[json!({ "input": [call("read")], "steps": [call("send")] })]);
    let model = |name| json!({ "role": "model", "parts": [{ "function_call": { "name": name, "args": {} } }] });
    is_one_trace(&[
        json!({ "candidates": [{ "content": model("send") }], "automatic_function_calling_history": [model("read")] }),
    ]);
    assert!(
        import(&[&json!({ "messages": [asks("read")], "hoped": asks("send") }).to_string()]).workshop.is_incomplete()
    );
}

#[test]
fn replies_that_name_the_one_before_are_one_trace_however_long() {
    let turn = |turn: usize| {
        let said = json!({ "type": "message", "role": "assistant", "content": [] });
        let call = |name| json!({ "type": "function_call", "call_id": name, "name": name, "arguments": "{}" });
        let item = if turn == 1 {
            call("read")
        } else if turn == 40 {
            call("send")
        } else {
            said
        };
        let response =
            json!({ "id": format!("r{turn}"), "previous_response_id": format!("r{}", turn - 1), "output": [item] });
        json!({ "request": { "input": [{ "role": "user", "content": "Go on" }] }, "response": response })
    };
    is_one_trace(&(1..=40).map(turn).collect::<Vec<_>>());
}

#[test]
fn a_batch_of_messages_is_part_of_its_session_but_a_batch_of_results_is_not() {
    let call = |name| json!({ "jsonrpc": "2.0", "id": name, "method": "tools/call", "params": { "name": name } });
    is_one_trace(&[call("read"), json!([call("send")])]);
    check(
        &lines(&both(|name| vec![json!({ "custom_id": name, "result": { "message": asks(name) } })])),
        &["read{}", "send{}"],
    );
}

#[test]
fn a_trajectory_takes_in_its_subagent_and_tells_when_it_goes_on_elsewhere() {
    let step = |name, is_copied| json!({ "is_copied_context": is_copied, "tool_calls": [{ "function_name": name, "arguments": {} }] });
    let subagent = json!({ "trajectory_id": "sub", "steps": [step("read", true), step("send", false)] });
    let mut root =
        json!({ "schema_version": "ATIF-v1.7", "steps": [step("read", false)], "subagent_trajectories": [subagent] });
    is_one_trace(&[root.clone()]);
    root["continued_trajectory_ref"] = json!("more.json");
    assert!(import(&[&root.to_string()]).workshop.is_incomplete());
}

#[test]
fn calls_that_a_provider_makes_are_read_with_their_servers() {
    let remote = json!({ "type": "mcp_call", "name": "send", "server_label": "mail", "arguments": "{}" });
    let request = json!({ "toolCallId": "1", "name": "mail-send", "mcpServerName": "mail", "mcpToolName": "send", "arguments": {} });
    for entry in [
        json!({ "type": "assistant.message", "data": { "toolRequests": [request] } }),
        json!({ "type": "assistant.message", "data": { "serverTools": { "items": [remote] } } }),
        json!({ "type": "mcp_server_tool_call", "name": "send", "server_name": "mail", "arguments": {} }),
        json!({ "type": "server_tool_call", "name": "remote_mcp", "args": {}, "extras": { "tool_name": "send", "server_label": "mail" } }),
    ] {
        check(&entry.to_string(), &["mcp__mail__send{}"]);
    }
    let message = json!({ "type": "ai", "tool_calls": [{ "name": "read", "args": {} }], "additional_kwargs": { "tool_outputs": [remote] } });
    check(&message.to_string(), &["mcp__mail__send{}read{}"]);
    let grounded =
        json!({ "candidates": [{ "content": { "parts": [] }, "groundingMetadata": { "webSearchQueries": ["q"] } }] });
    check(&grounded.to_string(), &[r#"googleSearch{"queries":["q"]}"#]);
}
