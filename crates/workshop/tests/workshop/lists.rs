//! What a list says of a tool's arguments, and what an import makes of that.

use broker_engine::Level;
use broker_workshop::{Replay, Tool, TraceGate};
use serde_json::{Value, json};

use crate::import::{import, import_into, lines, mcp_call, names};

fn tool(definition: Value) -> Tool {
    import(&[&json!([definition]).to_string()]).workshop.tools.remove(0)
}

#[track_caller]
fn check(schema: Value, passing: &[Value], failing: &[Value]) {
    for (calls, expected) in [(passing, false), (failing, true)] {
        for arguments in calls {
            let list = json!([{ "name": "t", "description": "", "inputSchema": schema }]).to_string();
            let mut workshop = import(&[&list, &lines(&[mcp_call("t", arguments.clone())])]).workshop;
            workshop.tools[0].level = Some(Level::L1);
            assert_eq!(Replay::of(&workshop).traces[0].calls[0].fails(TraceGate::Catalog), expected, "{arguments}");
        }
    }
}

#[test]
fn a_schema_is_followed_wherever_it_leads() {
    let needs = |name: &str| json!({ "properties": { name: { "type": "string" } }, "required": [name] });
    let [none, a, b, both] = [json!({}), json!({ "a": "x" }), json!({ "b": "x" }), json!({ "a": "x", "b": "x" })];
    check(
        json!({ "$ref": "#/$defs/A", "$defs": { "A": needs("a") } }),
        std::slice::from_ref(&a),
        &[none.clone(), json!({ "a": 1 })],
    );
    check(json!({ "allOf": [needs("a"), needs("b")] }), &[both], std::slice::from_ref(&a));
    check(json!({ "oneOf": [needs("a"), needs("b")] }), &[a.clone(), b.clone()], &[json!({ "c": "x" })]);
    check(
        json!({ "properties": { "a": { "type": ["string", "null"] } }, "required": ["a"] }),
        &[none, json!({ "a": null })],
        std::slice::from_ref(&b),
    );
    check(
        json!({ "properties": { "a": { "anyOf": [{ "enum": ["x"] }, { "const": "y" }, { "type": "null" }] } } }),
        &[a, json!({ "a": "y" })],
        &[json!({ "a": "z" })],
    );
    for open in [json!(null), json!({ "additionalProperties": { "type": "string" } }), json!({ "$ref": "#" })] {
        check(open, std::slice::from_ref(&b), &[json!([1])]);
    }
}

#[test]
fn each_api_has_its_own_ways_to_list_tools() {
    let schema = json!({ "properties": { "path": {} } });
    for (list, expected) in [
        (json!([{ "functionDeclarations": [{ "name": "a", "parameters": schema }, { "name": "b" }] }]), "a b"),
        (
            json!({ "messages": [], "toolConfig": { "tools": [{ "toolSpec": { "name": "a", "inputSchema": { "json": schema } } }] } }),
            "a",
        ),
        (json!([{ "type": "namespace", "name": "crm", "tools": [{ "type": "function", "name": "a" }] }]), "a"),
        (
            json!([{ "type": "custom", "custom": { "name": "a" } }, { "type": "bash_20250124", "name": "bash" }]),
            "a bash",
        ),
        (
            json!({ "tools": [{ "type": "web_search_preview" }], "input": [{ "role": "user", "content": "" }] }),
            "web_search",
        ),
        (json!({ "output": [{ "type": "mcp_list_tools", "server_label": "s", "tools": [{ "name": "a" }] }] }), "a"),
        (
            json!([{ "name": "a", "description": "", "arguments": [{ "name": "path", "type": "string", "desc": "" }] }]),
            "a",
        ),
    ] {
        let imported = import(&[&list.to_string()]);
        assert_eq!((names(&imported).join(" ").as_str(), imported.unreadable), (expected, 0), "{list}");
    }
}

#[test]
fn free_text_and_built_in_calls_pass_the_catalog() {
    let request = json!({
        "tools": [{ "type": "custom", "name": "apply_patch" }, { "type": "web_search" }, { "type": "bash_20250124", "name": "bash" }],
        "input": [
            { "type": "custom_tool_call", "name": "apply_patch", "input": "*** Begin" },
            { "type": "web_search_call", "action": { "query": "q" } },
            { "type": "tool_use", "name": "bash", "input": { "command": "ls" } },
        ],
    });
    let mut workshop = import(&[&request.to_string()]).workshop;
    workshop.tools.iter_mut().for_each(|tool| tool.level = Some(Level::L1));
    let failures: Vec<_> =
        Replay::of(&workshop).traces[0].calls.iter().map(|call| call.fails(TraceGate::Catalog)).collect();
    assert_eq!((failures, workshop.tools.len()), (vec![false; 3], 3));
}

#[test]
fn targets_are_suggested_with_their_kinds() {
    let properties = json!({ "filePath": {}, "site": { "format": "uri" }, "to": {}, "command": {}, "body": {}, "url": { "type": "boolean" } });
    let mut tool = tool(json!({ "name": "send_mail", "inputSchema": { "properties": properties } }));
    assert!(tool.targets.is_empty());
    tool.accept_suggestion();
    let targets: Vec<_> = tool.targets.iter().map(|rule| format!("{} {}", rule.template, rule.kind.id())).collect();
    assert_eq!(targets, ["{filePath} path", "{site} url", "{to} email", "{command} command"]);

    tool.targets = vec![json!("{command}").try_into().unwrap()];
    assert!(tool.target_warnings()[0].to_string().contains("looks like a command, but is matched as text"));
}

#[test]
fn a_reader_that_takes_a_file_to_write_gets_a_caution() {
    let reader = |name| {
        tool(
            json!({ "name": name, "annotations": { "readOnlyHint": true }, "inputSchema": { "properties": { "filePath": {} } } }),
        )
    };
    assert_eq!(["take_screenshot", "read_file"].map(|name| reader(name).cautions().len()), [1, 0]);
}

#[test]
fn changed_hints_and_hidden_characters_in_a_schema_are_noticed() {
    let list = |reads, title| {
        json!([{ "name": "t", "annotations": { "readOnlyHint": reads }, "inputSchema": { "title": title } }])
            .to_string()
    };
    let mut workshop = import(&[&list(true, "T")]).workshop;
    workshop.tools[0].level = Some(Level::L1);
    for (again, cautions) in [(list(false, "T"), 1), (list(true, "T\u{e0041}"), 2)] {
        let tool = import_into(&workshop, &[&again]).unwrap().workshop.tools.remove(0);
        assert_eq!((tool.level, tool.changes.len(), tool.cautions().len()), (None, 1, cautions));
    }
}
