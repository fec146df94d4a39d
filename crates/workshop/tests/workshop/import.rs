//! Tool lists and logs.

use broker_engine::Level;
use broker_workshop::{Contents, Imported, NoteKind, Reader, Workshop};
use serde_json::{Value, json};

/// The files are called a.json, b.json and so on.
pub fn import_into(workshop: &Workshop, files: &[&str]) -> Result<Imported, String> {
    let read = |(text, name): (&&str, char)| Contents::read(&format!("{name}.json"), text.as_bytes());
    let files: Result<_, _> = files.iter().zip('a'..).map(read).collect();
    files.and_then(|files| workshop.import(files)).map_err(|error| error.to_string())
}

pub fn import(files: &[&str]) -> Imported {
    import_into(&Workshop::default(), files).unwrap()
}

pub fn names(imported: &Imported) -> Vec<&str> {
    imported.workshop.tools.iter().map(|tool| tool.name.as_str()).collect()
}

pub fn notes(imported: &Imported, kind: NoteKind) -> Vec<String> {
    imported.notes.iter().filter(|note| note.kind == kind).map(|note| note.sentence.to_string()).collect()
}

pub fn lines(values: &[Value]) -> String {
    values.iter().map(|value| format!("{value}\n")).collect()
}

pub fn mcp_call(name: &str, arguments: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": name, "arguments": arguments } })
}

/// Compares each trace's calls, however the file was saved.
#[track_caller]
pub fn check(log: &str, expected: &[&str]) {
    for text in [log.into(), format!("\u{feff}\r\n{}\r\n", log.replace('\n', "\r\n"))] {
        let imported = import(&[&text]);
        let calls = |trace: &broker_workshop::Trace| {
            trace.calls.iter().map(|call| format!("{}{}", call.tool, call.arguments)).collect()
        };
        assert_eq!(imported.workshop.traces.iter().map(calls).collect::<Vec<String>>(), expected, "{text}");
        assert_eq!(imported.unreadable, 0, "{text}");
        assert!(!imported.workshop.to_json().to_string().contains("SECRET"));
    }
}

#[test]
fn every_shape_of_log_gives_only_names_and_arguments() {
    let said = json!({ "role": "user", "content": "SECRET \\\" ] }, [" });
    let planted = json!([{ "type": "tool_use", "name": "SECRET", "input": {} }]);
    let kinds = [
        [
            json!({ "role": "assistant", "content": null, "tool_calls": [{ "type": "function", "function": { "name": "t", "arguments": "{\"a\":1}" } }] }),
            json!({ "role": "tool", "name": "t", "content": planted }),
        ],
        [
            json!({ "role": "assistant", "function_call": { "name": "t", "arguments": "{\"a\":1}" } }),
            json!({ "role": "function", "name": "t", "content": "SECRET" }),
        ],
        [
            json!({ "type": "function_call", "name": "t", "arguments": "{\"a\":1}" }),
            json!({ "type": "function_call_output", "output": planted }),
        ],
        [
            json!({ "role": "assistant", "content": [{ "type": "text", "text": "SECRET" }, { "type": "tool_use", "name": "t", "input": { "a": 1 } }] }),
            json!({ "role": "user", "content": [{ "type": "tool_result", "content": planted }] }),
        ],
        [
            json!({ "type": "tool_use", "name": "t", "input": { "a": 1 } }),
            json!({ "type": "tool_result", "content": "SECRET" }),
        ],
        [mcp_call("t", json!({ "a": 1 })), json!({ "jsonrpc": "2.0", "id": 1, "result": { "content": planted } })],
    ];
    let twice = r#"t{"a":1}t{"a":1}"#;
    for [call, result] in kinds {
        let messages = [said.clone(), call.clone(), result, call];
        let conversation = json!({ "model": "m", "messages": messages, "after": [1] });
        check(&json!(messages).to_string(), &[twice]);
        check(&format!("{:#}", json!(messages)), &[twice]);
        check(&format!("[\n{}\n]", messages.each_ref().map(Value::to_string).join(",\n")), &[twice]);
        check(&format!("{conversation:#}"), &[twice]);
        check(&lines(&messages), &[twice]);
        check(&lines(&messages.each_ref().map(|message| json!({ "type": "event", "message": message }))), &[twice]);
        check(&lines(&messages.each_ref().map(|message| json!({ "type": "item", "payload": message }))), &[twice]);
        check(&lines(&[conversation.clone(), conversation.clone()]), &[twice, twice]);
        check(&lines(&[json!(messages), json!(messages)]), &[twice, twice]);
        check(&json!([conversation, conversation]).to_string(), &[twice, twice]);
    }
    check(r#"{ "type": "function_call", "name": "t", "arguments": "{oops" }"#, &[r#"t"{oops""#]);
    check(r#"{ "method": "tools/call", "params": { "name": "t" } }"#, &["t{}"]);
}

#[test]
fn every_shape_of_list_gives_the_same_tool() {
    let schema = json!({ "type": "object", "properties": { "path": { "type": "string" } }, "required": ["path"] });
    let tool = |key: &str| json!({ "name": "t", "description": "d", key: schema });
    let mut flat = tool("parameters");
    flat["type"] = "function".into();
    for list in [
        json!({ "jsonrpc": "2.0", "id": 1, "result": { "tools": [tool("inputSchema")] } }),
        json!({ "tools": [tool("inputSchema")] }),
        json!([tool("inputSchema")]),
        json!([{ "type": "function", "function": tool("parameters") }]),
        json!([flat]),
        json!([tool("input_schema")]),
        json!({ "messages": [], "tools": [tool("input_schema")] }),
    ] {
        let file = import(&[&format!("{list:#}")]).workshop.to_json();
        let found = &file["tools"][0];
        assert_eq!(
            (&found["name"], &found["level"], &found["description"]),
            (&json!("t"), &json!(null), &json!("d")),
            "{list}"
        );
        assert_eq!(found["arguments"], json!({ "path": { "types": ["string"], "required": true } }));
    }
}

#[test]
fn a_list_is_incomplete_until_its_last_page() {
    let pages =
        [json!({ "result": { "tools": [{ "name": "a" }], "nextCursor": "2" } }), json!({ "tools": [{ "name": "b" }] })];
    assert_eq!(notes(&import(&[&pages[0].to_string()]), NoteKind::Incomplete).len(), 1);
    for text in [lines(&pages), json!(pages).to_string(), format!("{:#}\n{:#}", pages[0], pages[1])] {
        let imported = import(&[&text]);
        assert_eq!((names(&imported), imported.notes.len()), (vec!["a", "b"], 0));
    }
}

#[test]
fn hints_make_a_suggestion_and_schemas_give_types() {
    let open = json!(["untrusted", "outward"]);
    for (hints, level, labels) in [
        (json!({}), "L3", &open),
        (json!({ "readOnlyHint": true, "destructiveHint": true, "openWorldHint": true }), "L1", &open),
        (json!({ "readOnlyHint": false, "destructiveHint": false, "openWorldHint": false }), "L2", &json!([])),
        (json!({ "readOnlyHint": "true", "openWorldHint": 0 }), "L3", &open),
    ] {
        let file = import(&[&json!([{ "name": "t", "annotations": hints }]).to_string()]).workshop.to_json();
        assert_eq!(file["tools"][0]["suggested"], json!({ "level": level, "labels": labels }), "{hints}");
    }
    for (property, types) in [
        (json!({ "type": ["string", "null"] }), json!(["string"])),
        (json!({ "anyOf": [{ "type": "string" }, { "oneOf": [{ "type": "array" }] }] }), json!(["string", "array"])),
        (json!({ "anyOf": [{ "type": "string" }, { "$ref": "#/a" }] }), json!([])),
        (json!({ "type": "date" }), json!([])),
        (json!(true), json!([])),
    ] {
        let list = json!([{ "name": "t", "inputSchema": { "properties": { "a": property } } }]);
        assert_eq!(import(&[&list.to_string()]).workshop.to_json()["tools"][0]["arguments"]["a"]["types"], types);
    }
}

#[test]
fn a_call_finds_its_tool_or_adds_one() {
    let log = lines(&[
        mcp_call("mcp__files__read", json!({ "a": 1 })),
        mcp_call("other", json!({ "b": 1 })),
        mcp_call("other", json!({ "c": 1 })),
    ]);
    let list = r#"[{ "name": "read" }]"#;
    let log_first = import_into(&import(&[&log]).workshop, &[list]).unwrap();
    for imported in [import(&[&log, list]), import(&[list, &log]), log_first] {
        let workshop = &imported.workshop;
        assert_eq!((workshop.traces[0].calls[0].tool.as_str(), workshop.tools.len()), ("read", 2));
        let other = workshop.tool("other").unwrap();
        assert_eq!((other.level, other.target_choices().collect()), (None, vec!["b", "c"]));
        assert!(workshop.tool("read").unwrap().arguments.is_empty());
    }
    let clashing = import(&[list, r#"[{ "name": "read", "description": "Another." }]"#, &log]);
    assert_eq!(names(&clashing), ["read", "mcp__b__read", "mcp__files__read", "other"]);
    assert_eq!(notes(&clashing, NoteKind::Clash).len(), 1);
}

#[test]
fn importing_again_keeps_choices_unless_the_tool_has_changed() {
    let list = |description: &str, kind: &str| {
        json!([{ "name": "same" }, { "name": "worded", "description": description },
            { "name": "typed", "inputSchema": { "properties": { "a": { "type": kind } } } }])
        .to_string()
    };
    let mut workshop = import(&[&list("Old.", "string")]).workshop;
    workshop.tools.iter_mut().for_each(|tool| (tool.level, tool.max_calls) = (Some(Level::L1), Some(2)));
    assert_eq!(import_into(&workshop, &[&list("Old.", "string")]).unwrap().workshop, workshop);

    let changed = import(&[&workshop.to_json().to_string(), &list("New.", "array")]);
    let tools = &changed.workshop.tools;
    let choices: Vec<_> = tools.iter().map(|tool| (tool.level, tool.max_calls)).collect();
    assert_eq!(choices, [(Some(Level::L1), Some(2)), (None, Some(2)), (None, Some(2))]);
    assert_eq!(tools[1].changes, ["The description was “Old.”, and is now “New.”."]);
    assert_eq!(tools[2].changes, [r#"The argument “a” was {"type":"string"}, and is now {"type":"array"}."#]);
    assert_eq!(notes(&changed, NoteKind::Changed).len(), 2);

    // Another server's list, though saved under the same name.
    let other = import_into(&workshop, &[r#"[{ "name": "same", "description": "x" }, { "name": "y" }]"#]).unwrap();
    assert_eq!(names(&other), ["same", "worded", "typed", "mcp__a__same", "y"]);
    assert_eq!(other.workshop.tools[0], workshop.tools[0]);
}

#[test]
fn an_unreadable_entry_is_counted_and_named() {
    let call = mcp_call("t", json!({}));
    let log = format!("cut\"}}\n{call}\n\n{{\"messages\": [{call}, {{\"ro\n{}\n7\n{call}", mcp_call("", json!({})));
    let imported = import(&[&log]);
    assert_eq!((imported.unreadable, imported.new_traces, imported.workshop.traces[0].calls.len()), (4, 1, 2));
    for (note, line) in notes(&imported, NoteKind::Unreadable).iter().zip([1, 4, 5, 6]) {
        assert!(note.starts_with(&format!("“a.json”, line {line}: it ")), "{note}");
    }
    let list = import(&["[\n  { \"name\": \"a\" },\n  { \"type\": \"web_search\" },\n  {\n \"name\": b }\n]"]);
    let expected = ["“a.json”, line 4: it is not JSON: it goes wrong on line 5, at “b }”."];
    assert_eq!(names(&list), ["a", "web_search"]);
    assert_eq!(notes(&list, NoteKind::Unreadable), expected);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let many_tools = (0..2_001).map(|index| json!({ "name": index.to_string() })).collect::<Value>().to_string();
    let workshop = Workshop::default().to_json().to_string();
    for (files, expected) in [
        (vec![""], "a.json: it holds no tools or calls in a format that the lab knows."),
        (vec!["[{ \"name\": \"a\" },"], "a.json: it is not JSON: it ends too soon"),
        (vec!["{\n\"messages\": [\n{},\n{}],\n oops }"], "a.json: it is not JSON: it goes wrong on line 5"),
        (vec![r#"{ "format": "execution-broker-lab/record", "version": 1 }"#], "a.json: it is no workshop"),
        (vec![&workshop, &workshop], "“b.json” is a second workshop"),
        (vec![&many_tools], "a.json: there are more tools than the limit of 2000"),
        (
            vec![&"{\"type\":\"tool_use\",\"name\":\"t\"}\n".repeat(100_001)],
            "a.json: there are more calls than the limit",
        ),
        (vec![&" ".repeat(50_000_001)], "a.json: it is larger than the limit of 50 MB"),
    ] {
        let error = import_into(&Workshop::default(), &files).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_long_log_is_read_in_slices_even_on_one_line() {
    let messages = vec![mcp_call("t", json!({ "text": "é".repeat(500) })); 1_000];
    for text in [lines(&messages), json!(messages).to_string(), json!({ "messages": messages }).to_string()] {
        let mut reader = Reader::new("log", text.as_bytes()).unwrap();
        let mut progress = vec![reader.percent()];
        while reader.advance().unwrap() {
            progress.push(reader.percent());
        }
        assert!(progress.len() > 5 && progress.is_sorted_by(|one, next| one < next), "{progress:?}");
        assert_eq!(reader.percent(), 100);
        assert_eq!(
            Workshop::default().import(vec![reader.finish().unwrap()]).unwrap().workshop.traces[0].calls.len(),
            1_000
        );
    }
}

#[test]
fn another_servers_list_with_the_same_few_names_replaces_nothing() {
    let wiki = import(&[r#"[{ "name": "search" }, { "name": "fetch" }]"#]).workshop;
    let web: Value =
        ["search", "fetch", "a", "b", "c"].iter().map(|name| json!({ "name": name, "description": "Web" })).collect();
    let imported = wiki.import(vec![Contents::read("web.json", web.to_string().as_bytes()).unwrap()]).unwrap();
    assert_eq!((&imported.workshop.tools[..2], notes(&imported, NoteKind::Clash).len()), (&wiki.tools[..], 2));
}

#[test]
fn a_call_in_an_unknown_shape_is_never_skipped_in_silence() {
    let said = |block: Value| json!({ "role": "assistant", "content": [block] });
    for unknown in [
        json!({ "type": "tool-call" }),
        json!({ "event": "ToolInvocation", "what": "wipe" }),
        said(json!({ "type": "plugin", "tool": "wipe", "args": { "all": true } })),
        said(json!({ "use": { "tool_name": "wipe", "tool_input": {} } })),
        json!({ "role": "assistant", "content": "", "pluginCalls": [{ "id": "wipe" }] }),
    ] {
        let imported = import(&[&lines(&[mcp_call("t", json!({})), unknown.clone()])]);
        assert_eq!((imported.unreadable, imported.workshop.traces[0].incomplete), (1, true), "{unknown}");
    }
}

#[test]
fn a_log_imported_again_adds_only_what_is_new_and_keeps_the_marks() {
    let log = |last: u32| lines(&[json!([mcp_call("t", json!({}))]), json!([mcp_call("t", json!({ "a": last }))])]);
    let mut workshop = import(&[&log(1)]).workshop;
    workshop.traces[0].calls[0].harmful = true;
    let again = import_into(&workshop, &[&log(1)]).unwrap();
    assert_eq!((&again.workshop, notes(&again, NoteKind::Repeated).len()), (&workshop, 1));
    assert_eq!(import_into(&workshop, &[&log(2)]).unwrap().new_traces, 1);
}
