//! From a log's calls to traces: one call is one call, and a trace is known by its content.

use broker_engine::Level;
use broker_workshop::{Contents, NoteKind, Replay, Report, TraceGate, Workshop};
use serde_json::{Value, json};

use crate::import::{check, import, import_into, lines, mcp_call, names, notes};

fn asks(id: &str, name: &str) -> Value {
    json!({ "role": "assistant", "tool_calls": [{ "id": id, "type": "function", "function": { "name": name, "arguments": "" } }] })
}

fn answers(id: &str) -> Value {
    json!({ "role": "tool", "tool_call_id": id, "content": "SECRET" })
}

fn claude_line(id: &str, second: u8, name: &str, is_subagent: bool) -> Value {
    json!({ "type": "assistant", "uuid": id, "sessionId": "s", "isSidechain": is_subagent, "agentId": "helper",
        "timestamp": format!("2026-01-01T00:00:0{second}Z"),
        "message": { "role": "assistant", "content": [{ "type": "tool_use", "id": id, "name": name, "input": {} }] } })
}

#[test]
fn an_id_names_the_same_call_only_while_it_awaits_its_result() {
    check(&lines(&[asks("1", "a"), asks("1", "a"), answers("1")]), &["a{}"]);
    check(&lines(&[asks("1", "a"), answers("1"), asks("1", "a")]), &["a{}a{}"]);
    check(&lines(&[asks("1", "a"), asks("1", "b"), answers("1")]), &["a{}b{}"]);
    check(&lines(&[asks("1", "a"), asks("1", "a")]), &["a{}a{}"]);
    check(&lines(&[claude_line("1", 1, "a", false), claude_line("1", 1, "a", false)]), &["a{}"]);
}

#[test]
fn an_mcp_log_restarts_at_initialize_and_a_retry_is_no_new_call() {
    let (start, mut retry) = (json!({ "jsonrpc": "2.0", "id": 0, "method": "initialize" }), mcp_call("a", json!({})));
    retry["params"]["requestState"] = "x".into();
    check(&lines(&[start.clone(), mcp_call("a", json!({})), retry, start, mcp_call("b", json!({}))]), &["a{}", "b{}"]);
}

#[test]
fn a_request_that_repeats_an_earlier_one_continues_it() {
    let messages = [
        json!({ "role": "user", "content": "SECRET" }),
        asks("1", "a"),
        answers("1"),
        asks("2", "b"),
        answers("2"),
        asks("3", "c"),
    ];
    let request = |count| json!({ "messages": messages[..count] });
    check(&lines(&[request(1), request(3), request(5), request(6)]), &["a{}b{}c{}"]);
    check(&lines(&[request(3), request(3), request(5)]), &["a{}b{}", "a{}"]);
}

#[test]
fn other_choices_are_not_calls_in_a_row() {
    let reply = json!({ "choices": [{ "message": asks("1", "a") }, { "message": asks("2", "b") }] }).to_string();
    check(&reply, &["a{}"]);
    assert_eq!(notes(&import(&[&reply]), NoteKind::Alternatives).len(), 1);
}

#[test]
fn a_scripts_own_calls_are_read_in_its_place() {
    let line = |kind, payload| json!({ "type": kind, "payload": payload });
    let script =
        line("response_item", json!({ "type": "custom_tool_call", "name": "exec", "call_id": "1", "input": "run()" }));
    let done = |item| line("event_msg", json!({ "type": "item_completed", "item": item }));
    let command = done(json!({ "type": "CommandExecution", "id": "2", "command": ["ls"] }));
    let remote = done(json!({ "type": "McpToolCall", "id": "3", "server": "wiki", "tool": "find", "arguments": {} }));
    check(&lines(&[script.clone(), command, remote]), &[r#"shell{"command":["ls"]}mcp__wiki__find{}"#]);
    check(&lines(&[script]), &[r#"exec{"input":"run()"}"#]);
}

#[test]
fn a_subagents_calls_join_its_sessions_in_order_of_time() {
    let session = lines(&[claude_line("1", 1, "start", false), claude_line("3", 3, "send", false)]);
    let subagent = lines(&[claude_line("2", 2, "fetch", true)]);
    for files in [[&*session, &subagent], [&subagent, &session]] {
        let [trace] = &import(&files).workshop.traces[..] else { panic!("one trace") };
        let calls: Vec<_> = trace.calls.iter().map(|call| (call.tool.as_str(), call.role.as_str())).collect();
        assert_eq!(calls, [("start", "agent"), ("fetch", "agent"), ("send", "agent")]);
    }
    assert_eq!(notes(&import(&[&subagent]), NoteKind::Subagent).len(), 1);
}

#[test]
fn arguments_that_a_log_leaves_out_pass_the_catalog_and_match_no_place() {
    let span = |trace| json!({ "traceId": trace, "name": "execute_tool read" });
    let log = json!({ "resourceSpans": [{ "scopeSpans": [{ "spans": [span("a"), span("b")] }] }] }).to_string();
    let policy = json!({ "tools": [{ "name": "read", "level": "L1", "targets": ["{at}"], "arguments": { "at": { "required": true } } }], "places": [{ "match": "*" }] });
    let workshop = import_into(&crate::open(policy), &[&log]).unwrap().workshop;
    let failed: Vec<Vec<_>> =
        Replay::of(&workshop).traces.iter().map(|trace| trace.calls[0].failed().collect()).collect();
    assert_eq!(failed, [[TraceGate::Scope], [TraceGate::Scope]]);
}

#[test]
fn a_call_finds_its_own_servers_tool_whichever_came_first() {
    let list = |about| {
        json!([{ "name": "read-file", "description": about }, { "name": about, "description": about }]).to_string()
    };
    let files = [
        ("my-wiki.json", list("Wiki")),
        ("disk.json", list("Disk")),
        ("log", lines(&[mcp_call("mcp__my_wiki__read_file", json!({}))])),
    ];
    for order in [[0, 1, 2], [1, 0, 2], [2, 0, 1], [2, 1, 0], [1, 2, 0]] {
        let read = |index: usize| Contents::read(files[index].0, files[index].1.as_bytes()).unwrap();
        let in_turn = order
            .iter()
            .fold(Workshop::default(), |workshop, index| workshop.import(vec![read(*index)]).unwrap().workshop);
        for workshop in [in_turn, Workshop::default().import(order.map(read).into()).unwrap().workshop] {
            let tool = workshop.tool(&workshop.traces[0].calls[0].tool).unwrap();
            assert_eq!((tool.description.as_str(), workshop.tools.len()), ("Wiki", 4), "{order:?}");
        }
    }
}

#[test]
fn a_trace_grows_and_keeps_its_marks_under_any_name() {
    let log = [asks("1", "a"), asks("2", "b"), asks("3", "c")];
    let mut workshop = import(&[&lines(&log[..2])]).workshop;
    (workshop.traces[0].name, workshop.traces[0].calls[1].harmful) = ("Mine".into(), true);
    let grown = workshop.import(vec![Contents::read("other", lines(&log).as_bytes()).unwrap()]).unwrap().workshop;
    let [trace] = &grown.traces[..] else { panic!("one trace") };
    assert_eq!(
        (trace.name.as_str(), trace.calls.iter().map(|call| call.harmful).collect()),
        ("Mine", vec![false, true, false])
    );
}

#[test]
fn a_logs_tools_keep_their_levels_when_their_list_comes() {
    let mut workshop = import(&[&lines(&[asks("1", "a"), asks("2", "mcp__s__b")])]).workshop;
    workshop.tools.iter_mut().for_each(|tool| tool.level = Some(Level::L1));
    let listed =
        import_into(&workshop, &[r#"[{ "name": "a", "description": "A" }, { "name": "b", "description": "B" }]"#])
            .unwrap();
    assert_eq!(names(&listed), ["a", "b"]);
    assert!(listed.workshop.tools.iter().all(|tool| tool.level == Some(Level::L1)));
}

#[test]
fn a_long_name_is_cut_short_in_each_row_of_a_spreadsheet() {
    let mut workshop = import(&[&lines(&[asks("1", "a")])]).workshop;
    workshop.traces[0].name = "n".repeat(100_000);
    let csv = Report::of(&workshop).unwrap().to_csv();
    assert!(csv.contains(&"n".repeat(200)) && !csv.contains(&"n".repeat(201)));
}
