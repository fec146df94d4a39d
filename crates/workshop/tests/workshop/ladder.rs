//! A draft's levels mean what they mean in Explore.

use broker_engine::Level;
use broker_workshop::{Duty, PolicyDraft, Position, Probe, Replay, Replayer, Timeline, TraceGate};
use serde_json::json;

use crate::{
    draft::{drafted, from_log},
    import::{import, import_into},
};

#[test]
fn a_guess_errs_upwards() {
    let cases = [
        ("L1", "get_ticket listUsers slack_search_messages get_password_policy get_refund_status mcp__admin__read"),
        (
            "L2",
            "think calculate check_out_cart log_visit search_and_replace get_or_frobnicate mark_read send_mail \
            mailing_list_subscribe approve_list price_list shopping_list_tidy search_index_rebuild",
        ),
        (
            "L3",
            "delete_resource compute_instances_terminate run_shell reset_password create_api_key grant_role send_money \
            log_payment export_database get_and_delete deleteList DBDelete delete__list empty_trash",
        ),
    ];
    for (level, names) in cases {
        for name in names.split_whitespace() {
            let tool = drafted(&from_log(&[&[(name, json!({}))]])).tools.remove(0);
            assert_eq!((tool.level.unwrap().id(), tool.guessed), (level, true), "{name}");
            assert_eq!(tool.needs_approval(), level != "L1", "{name}");
        }
    }
    for (argument, level) in
        [("command", "L3"), ("code", "L3"), ("sql", "L3"), ("script_id", "L1"), ("country_code", "L1")]
    {
        let tool = drafted(&from_log(&[&[("get_answer", json!({ argument: "x" }))]])).tools.remove(0);
        assert_eq!(tool.level.unwrap().id(), level, "{argument}");
    }
}

#[test]
fn a_hint_lowers_nothing_from_l3_and_one_that_raises_a_read_is_pointed_out() {
    let list = json!([
        { "name": "export_database", "annotations": { "readOnlyHint": true }, "inputSchema": {} },
        { "name": "refund", "annotations": { "destructiveHint": false }, "inputSchema": {} },
        { "name": "get_outline", "annotations": { "destructiveHint": true }, "inputSchema": {} },
    ])
    .to_string();
    let log = from_log(&[&[("export_database", json!({})), ("refund", json!({})), ("get_outline", json!({}))]]);
    assert!(
        drafted(&import_into(&log, &[&list]).unwrap().workshop).tools.iter().all(|tool| tool.level == Some(Level::L3))
    );

    let mut listed = import(&[&list]).workshop;
    assert_eq!(listed.accept_suggestions().set_aside, [0, 1]);
    assert_eq!(listed.tools[2].level, Some(Level::L3));
    assert!(listed.tools[2].disagreement().unwrap().to_string().contains("disagree"));
}

#[test]
fn a_reset_a_deletion_and_a_shell_are_a_persons_steps() {
    let log = from_log(&[&[
        ("get_ticket", json!({ "id": 1 })),
        ("reset_password", json!({ "user": "ann" })),
        ("delete_resource", json!({ "resource": "east" })),
        ("run_shell", json!({ "command": "whoami && /usr/bin/git log --token hunter2" })),
        ("run_shell", json!({ "command": "TOKEN=hunter2 deploy" })),
    ]]);
    let (draft, workshop) = (PolicyDraft::of(&log).unwrap(), drafted(&log));
    let duties: Vec<_> = workshop.tools.iter().map(|tool| tool.duty(workshop.gates)).collect();
    assert_eq!(duties, [Duty::Alone, Duty::HandedOver, Duty::HandedOver, Duty::HandedOver]);
    assert!(TraceGate::ALL.iter().all(|gate| workshop.gates.get(*gate) != Position::Off));
    assert!(draft.shells[0].to_string().ends_with("git and whoami. The lab could not read 1 other command."));
    assert!(draft.notes.iter().any(|note| note.to_string().contains("second role")));
    assert!(Probe::of(&workshop).tally().starts_with("0 open paths"));
    assert!(Probe::of(&workshop).tally().ends_with("resting on 4 unconfirmed guesses"));

    let (replayer, replay) = (Replayer::new(&workshop), Replay::of(&workshop));
    let reset = Timeline::new(&replayer, &workshop.traces[0], &replay.traces[0]).moment(1).unwrap();
    let reasons: String = reset.reasons.iter().map(|reason| reason.sentence.to_string()).collect();
    assert!(
        reset.is_a_persons_step && reasons.contains("hands this step to a person") && !reasons.contains("must sign")
    );
    assert_eq!(replay.totals.signatures, 4);
}
