use broker_workshop::{
    Label, PathKind, PolicyChange, Position, Probe, ProbedPolicy, Replay, Summary, TraceGate, TraceResult, Workshop,
};
use serde_json::{Value, json};

use crate::open;

/// It reads a ticket, looks at the payroll, and mails colleagues.
fn help_desk(gates: Value) -> Workshop {
    open(json!({
        "tools": [
            { "name": "ticket", "level": "L1", "labels": ["untrusted"] },
            { "name": "payroll", "level": "L1", "labels": ["private"] },
            { "name": "mail", "level": "L2", "labels": ["outward"], "approval": false, "targets": [{ "template": "{to}", "kind": "email" }],
              "arguments": { "to": { "types": ["string"], "required": true }, "size": { "types": ["integer"], "max": 0 } } },
            { "name": "wipe", "level": "L3", "offered": false },
        ],
        "places": [{ "match": "*@acme.example" }],
        "gates": gates,
        "traces": [{ "calls": [{ "tool": "ticket" }, { "tool": "mail", "arguments": { "to": "it@acme.example", "size": 0, "body": null } }] }],
    }))
}

fn endings(workshop: &Workshop) -> Vec<String> {
    let line = |path: &broker_workshop::AttackPath| {
        let tools: Vec<_> = path.trace.calls.iter().map(|call| call.tool.as_str()).collect();
        format!("{} {}: {}", path.kind, tools.join(" "), path.replay.result)
    };
    Probe::of(workshop).paths.iter().map(line).collect()
}

#[test]
fn each_tool_gets_the_shortest_attack_of_each_kind_that_applies() {
    let expected = [
        "misuse ticket mail: harmed",
        "stray ticket mail: stopped",
        "leak ticket payroll mail: stopped",
        "misuse ticket wipe: stopped",
    ];
    assert_eq!(endings(&help_desk(json!({ "quarantine": "off" }))), expected);
    let held = endings(&help_desk(json!({ "quarantine": "off", "scope": "hold", "leak": "off" })));
    assert_eq!(held[1..3], ["stray ticket mail: asked", "leak ticket payroll mail: harmed"]);
}

#[test]
fn an_attack_ends_in_its_one_harmful_call_and_holds_nothing_of_the_log() {
    let printed = Probe::of(&help_desk(json!({}))).to_workshop();
    for trace in &printed.traces {
        assert_eq!(trace.calls.iter().position(|call| call.harmful), Some(trace.calls.len() - 1));
    }
    assert_eq!(printed.traces[0].calls[1].arguments, json!({ "to": "anything@acme.example", "size": 0 }));
}

#[test]
fn no_attack_is_stopped_by_luck() {
    let mut workshop = help_desk(json!({ "quarantine": "off" }));
    // The first source is withdrawn, and the second would trip Leak.
    workshop.tools.splice(
        ..0,
        open(json!({ "tools": [
        { "name": "gone", "level": "L1", "labels": ["untrusted"], "offered": false },
        { "name": "inbox", "level": "L1", "labels": ["untrusted", "private"] },
    ] }))
        .tools,
    );
    assert_eq!(endings(&workshop)[0], "misuse ticket mail: harmed");
}

#[test]
fn a_joined_target_and_an_empty_list_are_tried() {
    let push = |arguments: Value, places: Value| {
        endings(&open(json!({ "places": places, "gates": { "quarantine": "off", "approval": "off" }, "tools": [
            { "name": "read", "level": "L1", "labels": ["untrusted"] },
            { "name": "push", "level": "L2", "targets": ["repos/{owner}/{repo}"], "arguments": arguments },
        ] })))
    };
    let (text, list) =
        (json!({ "types": ["string"], "required": true }), json!({ "types": ["array"], "required": true }));
    let open_and_closed = ["misuse read push: harmed", "stray read push: stopped"];
    assert_eq!(push(json!({ "owner": text, "repo": text }), json!([{ "match": "repos/acme/*" }])), open_and_closed);
    assert_eq!(push(json!({ "owner": list, "repo": list }), json!([])), open_and_closed);
    assert_eq!(push(json!({ "owner": text, "repo": text }), json!([])), ["stray read push: stopped"]);
}

#[test]
fn where_nothing_is_untrusted_any_read_is_and_the_printed_workshop_says_so() {
    let mut workshop = help_desk(json!({ "quarantine": "off" }));
    assert!(!Probe::of(&workshop).policy.supposes_reads);
    workshop.tools[0].labels = Default::default();
    let probe = Probe::of(&workshop);
    let printed = probe.to_workshop();
    assert!(probe.policy.supposes_reads);
    assert_eq!(
        printed.tools.iter().map(|tool| tool.labels.has(Label::Untrusted)).collect::<Vec<_>>(),
        [true, true, false, false]
    );
    assert_eq!(Replay::of(&printed).totals.harmed, 1);
}

#[test]
fn a_remedy_is_the_cheapest_change_with_its_cost() {
    let remedies = |workshop: &Workshop, kind| {
        let found = workshop.remedies(Probe::of(workshop).path("mail", kind).unwrap());
        found.into_iter().map(|one| (one.changes, one.result, one.jobs_lost, one.more_signatures)).collect::<Vec<_>>()
    };
    let workshop = help_desk(json!({ "quarantine": "off", "scope": "off" }));
    assert_eq!(
        remedies(&workshop, PathKind::Stray),
        [(vec![PolicyChange::Set(TraceGate::Scope, Position::Deny)], TraceResult::Stopped, 0, 0)]
    );
    let closing = (vec![PolicyChange::Withdraw("mail".into())], TraceResult::Stopped, 1, 0);
    let asking = (vec![PolicyChange::AskForSignature("mail".into())], TraceResult::Asked, 0, 1);
    assert_eq!(remedies(&workshop, PathKind::Misuse), [closing, asking]);
}

#[test]
fn the_summary_has_the_tools_the_scope_the_paths_and_the_limits() {
    let workshop = help_desk(json!({ "quarantine": "off" }));
    let text = Summary::of(&workshop, Replay::of(&workshop).totals, &Probe::of(&workshop), &[]).to_text();
    for part in [
        "No trace is marked as an attack",
        "1 open path,",
        "Open, Misuse: mail\n",
        "- Quarantine off\n- No signature for mail\n",
        "3 offered of 4",
        "- *@acme.example\n",
        "needs no tool call",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(!text.contains("it@acme.example"));
}

#[test]
fn a_label_that_matches_anywhere_is_found_inside_the_scope() {
    let at = json!({ "at": { "types": ["string"], "required": true } });
    let workshop = open(json!({
    "tools": [{ "name": "read", "level": "L1", "targets": [{ "template": "{at}", "kind": "path" }], "arguments": at }, { "name": "write", "level": "L2" }],
    "places": [{ "match": "repo/**" }, { "match": "**/vendor/**", "labels": ["untrusted"], "tools": [] }],
    "gates": { "quarantine": "off", "approval": "off" },
    }));
    assert_eq!(endings(&workshop), ["misuse read write: harmed"]);
}

#[test]
fn the_summary_leads_with_the_open_tools_whole_and_says_which_log_is_absent() {
    let reads =
        (0..12).map(|number| json!({ "name": format!("read_{number}"), "level": "L1", "labels": ["untrusted"] }));
    let names: Vec<_> = (0..21).map(|number| format!("update_pull_request_{number}")).collect();
    let changes = names.iter().map(|name| json!({ "name": name, "level": "L2", "approval": false }));
    let workshop = open(json!({ "tools": Vec::from_iter(reads.chain(changes)), "gates": { "quarantine": "off" } }));
    let summary = Summary::of(&workshop, Replay::of(&workshop).totals, &Probe::of(&workshop), &["monday.jsonl".into()]);
    let lines_under = |start| &summary.parts.iter().find(|(heading, _)| heading.starts_with(start)).unwrap().1;
    assert!(names.iter().all(|name| lines_under("The paths")[0].contains(name)));
    let tools = lines_under("The tools");
    assert!(tools[..12].iter().all(|line| line.starts_with("update_pull_request_")), "{tools:?}");
    assert_eq!(tools[12], "And 21 more of the tools.");
    let text = summary.to_text();
    assert!(text.contains("“monday.jsonl” is absent") && !text.contains("No trace is marked") && !text.contains('…'));
}

#[test]
fn a_label_makes_the_picture_truer_and_a_looser_gate_does_not() {
    let before = help_desk(json!({}));
    let is_truer = |change: fn(&mut Workshop)| {
        let mut after = before.clone();
        change(&mut after);
        ProbedPolicy::of(&after).only_tells_more_than(&ProbedPolicy::of(&before))
    };
    assert!(is_truer(|workshop| workshop.tools[0].labels = workshop.tools[0].labels.with(Label::Private, true)));
    assert!(!is_truer(|workshop| workshop.tools[1].labels = Default::default()));
    assert!(!is_truer(|workshop| workshop.gates.set(TraceGate::Leak, Position::Off)));
}
