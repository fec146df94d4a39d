//! What particular clients mean by their lines.

use broker_workshop::{Contents, Label, NoteKind};
use serde_json::{Value, json};

use crate::{
    draft::drafted,
    import::{check, import, import_into},
};

fn lines(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

fn cursor(id: &str, name: &str, rest: Value) -> Value {
    let mut line = json!({ "type": "tool_call", "run_id": "run", "call_id": id, "name": name });
    line.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    line
}

#[test]
fn cursor_tells_of_one_call_as_its_arguments_come_in() {
    let edit = |rest| cursor("1", "edit", rest);
    let growing = [edit(json!({ "args": { "path": "" } })), edit(json!({ "args": { "path": "a" } })), edit(json!({}))];
    check(&lines(&growing), &[r#"edit{"path":"a"}"#]);

    let cut = edit(json!({ "args": { "path": "a" }, "truncated": { "args": true } }));
    for log in [lines(std::slice::from_ref(&cut)), lines(&[growing[0].clone(), cut])] {
        let [call] = &import(&[&log]).workshop.traces[0].calls[..] else { panic!("one call") };
        assert!(call.unknown_arguments && call.arguments == json!({}));
    }
}

#[test]
fn cursors_mcp_calls_go_to_their_servers_tools() {
    let call = |id, server, tool| {
        cursor(id, "mcp", json!({ "args": { "providerIdentifier": server, "toolName": tool, "args": { "a": 1 } } }))
    };
    check(
        &lines(&[call("1", "wiki", "read"), call("2", "mail", "send")]),
        &[r#"mcp__wiki__read{"a":1}mcp__mail__send{"a":1}"#],
    );
}

#[test]
fn claudes_question_to_its_host_is_no_second_call() {
    let used = json!({ "type": "tool_use", "id": "t", "name": "Read", "input": {} });
    let log = lines(&[
        json!({ "type": "assistant", "uuid": "u", "message": { "role": "assistant", "content": [used] } }),
        json!({ "type": "control_request", "request_id": "r", "request": { "subtype": "can_use_tool", "tool_name": "Read", "input": {} } }),
    ]);
    check(&log, &["Read{}"]);
    assert!(!import(&[&log]).workshop.is_incomplete());
}

#[test]
fn reading_a_resource_is_a_call_and_a_private_one() {
    let log = lines(&[
        json!({ "jsonrpc": "2.0", "id": 1, "method": "resources/read", "params": { "uri": "file:///pay.csv" } }),
    ]);
    check(&log, &[r#"resources/read{"uri":"file:///pay.csv"}"#]);
    assert!(drafted(&import(&[&log]).workshop).tools[0].labels.has(Label::Private));
}

#[test]
fn bedrocks_own_tools_go_by_their_names() {
    let request =
        json!({ "messages": [], "toolConfig": { "tools": [{ "systemTool": { "name": "nova_grounding" } }] } });
    assert_eq!(import(&[&request.to_string()]).workshop.tools[0].name, "nova_grounding");
}

#[test]
fn a_compressed_log_must_be_unpacked() {
    for start in [&b"\x1f\x8b\x08\xff"[..], b"\x28\xb5\x2f\xfd"] {
        assert!(Contents::read("log", start).unwrap_err().to_string().contains("Unpack it"));
    }
}

#[test]
fn a_first_log_gives_one_calm_note_and_a_grown_one_says_what_was_added() {
    let calls = ["a", "b", "c", "d"].map(|name| cursor(name, name, json!({ "args": {} })));
    let first = import(&[&lines(&calls[..3])]);
    let [note] = &first.notes[..] else { panic!("one note") };
    assert!(note.kind == NoteKind::OnlyInLog && note.kind.is_routine());
    let grown = import_into(&first.workshop, &[&lines(&calls)]).unwrap();
    assert_eq!((grown.new_traces, grown.new_calls), (0, 1));
}
