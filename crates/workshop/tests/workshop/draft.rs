use std::collections::BTreeSet;

use broker_engine::Level;
use broker_workshop::{
    Contents, PolicyDraft, Position, Replay, TargetKind, TargetRule, Trace, TraceGate, TraceResult, Workshop,
};
use serde_json::{Value, json};

use crate::{frozen, open};

type Calls<'a> = &'a [(&'a str, Value)];

pub fn from_log(jobs: &[Calls<'_>]) -> Workshop {
    let message = |(name, input): &(&str, Value)| json!({ "role": "assistant", "content": [{ "type": "tool_use", "name": name, "input": input }] });
    let log: String = jobs
        .iter()
        .enumerate()
        .map(|(index, calls)| {
            let prompt = json!({ "role": "user", "content": index.to_string() });
            let messages: Vec<_> = [prompt].into_iter().chain(calls.iter().map(message)).collect();
            format!("{}\n", json!({ "messages": messages }))
        })
        .collect();
    Workshop::default().import(vec![Contents::read("log", log.as_bytes()).unwrap()]).unwrap().workshop
}

pub fn drafted(workshop: &Workshop) -> Workshop {
    let drafted = PolicyDraft::of(workshop).unwrap().with_traces(workshop.traces.clone());
    assert_eq!(Replay::of(&drafted).totals.blocked, 0);
    drafted
}

pub fn attack(workshop: &Workshop, tool: &str, arguments: Value) -> TraceResult {
    let traces =
        open(json!({ "traces": [{ "calls": [{ "tool": tool, "arguments": arguments, "harmful": true }] }] })).traces;
    Replay::of(&Workshop { traces, ..workshop.clone() }).traces[0].result
}

pub fn patterns(workshop: &Workshop) -> Vec<&str> {
    workshop.places.iter().map(|place| place.pattern.as_str()).collect()
}

pub fn office() -> Workshop {
    from_log(&[
        &[
            ("read_file", json!({ "path": "./notes/a.txt" })),
            ("send_mail", json!({ "to": "Help <help@acme.example>", "body": "x@else.example" })),
        ],
        &[("get_order", json!({ "order_id": 7 })), ("cancel_order", json!({ "order_id": 7 })), ("think", json!({}))],
        &[
            ("send_mail", json!({ "to": "help@acme.example" })),
            ("fetch", json!({ "where": "https://docs.acme.example/a?token=1" })),
        ],
    ])
}

#[test]
fn a_draft_allows_what_the_jobs_did_and_little_more() {
    let workshop = drafted(&office());
    let levels: Vec<_> = workshop.tools.iter().map(|tool| tool.level.unwrap().id()).collect();
    assert_eq!(levels, ["L1", "L2", "L1", "L2", "L2", "L1"]);
    assert!(workshop.tools.iter().all(|tool| tool.guessed));
    assert_eq!(patterns(&workshop), ["notes/a.txt", "help@acme.example", "https://docs.acme.example/**"]);
    for (tool, arguments, result) in [
        ("send_mail", json!({ "to": "other@acme.example" }), TraceResult::Stopped),
        ("send_mail", json!({ "body": "" }), TraceResult::Stopped),
        ("send_mail", json!({ "to": [] }), TraceResult::Stopped),
        ("read_file", json!({ "path": "help@acme.example" }), TraceResult::Stopped),
        ("fetch", json!({ "where": "https://else.example" }), TraceResult::Stopped),
        ("cancel_order", json!({ "order_id": 8 }), TraceResult::Asked),
        ("get_order", json!({ "order_id": 8 }), TraceResult::Harmed),
    ] {
        assert_eq!(attack(&workshop, tool, arguments), result, "{tool}");
    }
    assert_eq!(workshop.tool("send_mail").unwrap().max_calls, Some(10));
    assert_eq!(drafted(&workshop), workshop);
}

#[test]
fn each_place_names_its_jobs() {
    let workshop = office();
    let names = [0, 2].map(|job| workshop.traces[job].name.clone());
    assert_eq!(PolicyDraft::of(&workshop).unwrap().places[1].jobs, names);
}

#[test]
fn it_reads_no_attack_and_withdraws_what_no_job_uses() {
    let mut workshop = office();
    workshop.traces[1].calls[1].harmful = true;
    let draft = PolicyDraft::of(&workshop).unwrap();
    assert_eq!(draft.withdrawn, ["get_order", "cancel_order", "think"]);
    workshop.traces.remove(1);
    assert_eq!(PolicyDraft::of(&workshop).unwrap(), draft);
    workshop.traces = vec![Trace::new("empty", Vec::new())];
    assert!(PolicyDraft::of(&workshop).unwrap_err().to_string().contains("no honest job"));
}

#[test]
fn it_keeps_what_a_person_has_chosen_and_says_which_gate_gave_way() {
    let mut workshop = office();
    let mail = &mut workshop.tools[1];
    (mail.level, mail.max_calls, mail.approval) = (Some(Level::L3), Some(9), Some(false));
    workshop.places = open(json!({ "places": [{ "match": "notes/**", "labels": ["private"] }] })).places;
    workshop.gates.set(TraceGate::Volume, Position::Off);
    let PolicyDraft { policy, notes, .. } = PolicyDraft::of(&workshop).unwrap();
    let mail = &policy.tools[1];
    assert_eq!((mail.level, mail.max_calls, mail.approval), (Some(Level::L3), Some(9), Some(false)));
    assert_eq!(patterns(&policy)[..2], ["notes/**", "help@acme.example"]);
    assert_eq!(
        [TraceGate::Volume, TraceGate::HighImpact].map(|gate| policy.gates.get(gate)),
        [Position::Off, Position::Hold]
    );
    assert!(notes[0].to_string().ends_with("is set to Hold. At Deny it would block 2 jobs."), "{notes:?}");
}

#[test]
fn a_command_gives_no_place_so_its_tool_is_signed() {
    for command in ["git status && ls", "ls $(pwd)", "rm *", "redis-cli -a hunter2 ping"] {
        let log = from_log(&[&[("shell", json!({ "command": command, "cwd": "/work" }))]]);
        let workshop = drafted(&log);
        assert_eq!(patterns(&workshop), ["/work"]);
        let result = attack(&workshop, "shell", json!({ "command": command, "cwd": "/work" }));
        assert_eq!(result, TraceResult::Asked, "{command}");

        for kind in [TargetKind::Command, TargetKind::Text] {
            let mut chosen = log.clone();
            chosen.tools[0].targets = vec![TargetRule::of_argument("command", kind)];
            assert_eq!(drafted(&chosen).places, [], "{command} as {kind}");
        }
    }
}

#[test]
fn a_web_address_gives_only_its_site_however_it_is_read() {
    for (address, site) in [
        ("https://hooks.chat.example/services/T01/hunter2", Some("https://hooks.chat.example/**")),
        ("http://Acme.example:8080/hunter2?key=hunter2#hunter2", Some("http://acme.example:8080/**")),
        ("https://me:hunter2@acme.example/", None),
        ("https://*.acme.example/hunter2", None),
        ("file:///keys/hunter2", None),
    ] {
        for kind in [TargetKind::Url, TargetKind::Text, TargetKind::Path] {
            let mut workshop = from_log(&[&[("post", json!({ "to": address }))]]);
            workshop.tools[0].targets = vec![TargetRule::of_argument("to", kind)];
            assert_eq!(patterns(&drafted(&workshop)), Vec::from_iter(site), "{address} as {kind}");
        }
    }
}

#[test]
fn a_site_bounds_a_read_but_no_change() {
    let arguments = json!({ "url": "https://chat.example/ours", "path": "a.txt" });
    let workshop = drafted(&from_log(&[&[("upload", arguments.clone())], &[("fetch", arguments)]]));
    let at = |url: &str| json!({ "url": url, "path": "a.txt" });
    assert_eq!(attack(&workshop, "upload", at("https://chat.example/theirs")), TraceResult::Asked);
    assert_eq!(attack(&workshop, "upload", at("https://else.example/ours")), TraceResult::Stopped);
    assert!(!workshop.tool("fetch").unwrap().needs_approval());
}

#[test]
fn a_place_that_is_left_out_is_in_no_policy_and_names_the_jobs_that_it_blocks() {
    let workshop = office();
    let (draft, left_out) = (PolicyDraft::of(&workshop).unwrap(), BTreeSet::from(["help@acme.example".to_owned()]));
    assert_eq!(patterns(&draft.without(&left_out)), ["notes/a.txt", "https://docs.acme.example/**"]);
    assert_eq!(draft.jobs_blocked_without(&left_out, &workshop.traces).unwrap(), "log #1 and log #3");
    assert_eq!(draft.jobs_blocked_without(&BTreeSet::new(), &workshop.traces), None);
}

#[test]
fn many_files_become_their_folder_but_never_the_top_of_a_home() {
    let reads = |folder: &str| {
        let calls: Vec<_> = (0..5).map(|file| ("read_file", json!({ "path": format!("{folder}{file}.rs") }))).collect();
        drafted(&from_log(&[&calls]))
    };
    assert_eq!(patterns(&reads("src/")), ["src/*"]);
    assert_eq!(
        ["", "/", "~/", "/home/me/", ".ssh/", "/mnt/c/users/me/code/shop/"].map(|folder| reads(folder).places.len()),
        [5; 6]
    );
}

#[test]
fn hints_come_before_names_but_lower_nothing_from_l3() {
    let list = json!([
        { "name": "frobnicate", "annotations": { "readOnlyHint": true }, "inputSchema": {} },
        { "name": "get_rid", "annotations": { "destructiveHint": true }, "inputSchema": {} },
        { "name": "delete_all", "annotations": { "readOnlyHint": true }, "inputSchema": {} },
    ]);
    let workshop = from_log(&[&[("frobnicate", json!({})), ("get_rid", json!({})), ("delete_all", json!({}))]]);
    let listed = workshop.import(vec![Contents::read("list", list.to_string().as_bytes()).unwrap()]).unwrap().workshop;
    let found: Vec<_> = drafted(&listed).tools.iter().map(|tool| (tool.level.unwrap().id(), tool.guessed)).collect();
    assert_eq!(found, [("L1", false), ("L3", false), ("L3", true)]);
}

#[test]
fn a_drafts_file_opens_with_its_guesses() {
    let workshop = Workshop::read(&frozen("v2/workshop-drafted.json")).unwrap();
    assert!(workshop.tools.iter().any(|tool| tool.guessed));
    assert_eq!(workshop.with_policy(&workshop.policy()).unwrap(), workshop);
}

#[test]
fn a_job_that_could_leak_is_held_however_often() {
    let leak = |jobs| {
        let job = [("read_file", json!({ "path": "key" })), ("fetch", json!({ "url": "https://else.example" }))];
        drafted(&from_log(&vec![&job[..]; jobs])).gates.get(TraceGate::Leak)
    };
    assert_eq!([leak(1), leak(4)], [Position::Hold; 2]);
}

#[test]
fn a_second_draft_widens_its_own_guesses_and_loosens_no_gate() {
    let mut first =
        from_log(&[&[("edit", json!({ "path": "a" })), ("shell", json!({ "command": "ls" }))], &[("tidy", json!({}))]]);
    first.traces.pop();
    let edit = ("edit", json!({ "path": "b", "force": true }));
    let later = from_log(&[&vec![edit; 11], &[("shell", json!({ "command": "ls $(pwd)" })), ("tidy", json!({}))]]);
    let mut both = drafted(&first);
    both.traces.extend(later.traces);
    let again = drafted(&both);
    assert_eq!(
        [TraceGate::Catalog, TraceGate::Scope, TraceGate::Volume].map(|gate| again.gates.get(gate)),
        [Position::Deny; 3]
    );
    assert_eq!(attack(&again, "shell", json!({ "command": "id" })), TraceResult::Asked);

    both.tools.iter_mut().for_each(|tool| tool.guessed = false);
    assert_eq!(drafted(&both).tool("edit").unwrap().max_calls, Some(10));
}

#[test]
fn a_place_is_spelt_as_the_job_first_spelt_it() {
    let read = |path| ("read_file", json!({ "path": path }));
    let log =
        from_log(&[&[read("./README.md"), read("readme.md"), ("send_mail", json!({ "to": "Help@Acme.example" }))]]);
    assert_eq!(patterns(&drafted(&log)), ["README.md", "Help@Acme.example"]);
}

#[test]
fn a_piece_of_a_web_address_gives_no_place() {
    for (argument, value) in [
        ("to", "hooks.chat.example/services/hunter2"),
        ("path", "/v1/a?key=hunter2"),
        ("file", "www.a.example/hunter2"),
        ("path", "//a.example/hunter2"),
        ("url", "/reset?token=hunter2"),
    ] {
        assert_eq!(drafted(&from_log(&[&[("post", json!({ argument: value }))]])).places, [], "{value}");
    }
}
