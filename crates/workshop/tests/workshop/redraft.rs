//! A later draft undoes no choice, and takes nothing away for a log that is absent.

use broker_engine::Level;
use broker_workshop::{BuiltIn, PathKind, PolicyDraft, Position, Probe, Replay, TraceGate, Waiver, Workshop};
use serde_json::json;

use crate::{
    draft::{drafted, from_log, office},
    open,
};

fn again(workshop: &Workshop) -> Workshop {
    let reopened = Workshop::read(workshop.to_file().as_bytes()).unwrap();
    PolicyDraft::of(&reopened).unwrap().with_traces(reopened.traces)
}

#[test]
fn each_choice_is_kept_even_where_it_blocks_a_job() {
    let choices: [fn(&mut Workshop); 7] = [
        |workshop| workshop.gates.set(TraceGate::Leak, Position::Deny),
        |workshop| workshop.gates.set(TraceGate::Quarantine, Position::Off),
        |workshop| workshop.tools[3].offered = false,
        |workshop| workshop.tools[1].approval = Some(false),
        |workshop| workshop.tools[1].max_calls = None,
        |workshop| workshop.tools[1].targets.clear(),
        |workshop| workshop.tools[4].level = Some(Level::L0),
    ];
    for (number, choose) in choices.iter().enumerate() {
        let mut workshop = drafted(&office());
        let before = workshop.policy();
        choose(&mut workshop);
        assert_ne!(workshop.policy(), before, "{number}");
        assert_eq!(again(&again(&workshop)).policy(), workshop.policy(), "{number}");
    }
}

#[test]
fn a_path_that_was_closed_stays_closed() {
    let mut workshop = drafted(&office());
    let path = Probe::of(&workshop).path("cancel_order", PathKind::Misuse).unwrap().clone();
    workshop.remedies(&path)[0].changes.iter().for_each(|change| change.apply_to(&mut workshop));
    let notes = PolicyDraft::of(&workshop).unwrap().notes;
    assert!(notes.iter().any(|note| note.to_string().contains("as you have it")), "{notes:?}");
    assert_eq!(again(&workshop).policy(), workshop.policy());
}

#[test]
fn a_tool_that_is_offered_again_is_not_withdrawn_again() {
    let mut workshop = office();
    workshop.traces[1].calls[1].harmful = true;
    let mut workshop = drafted(&workshop);
    workshop.tools[2].offered = true;
    assert!(again(&workshop).tools[2].offered);
}

#[test]
fn a_gate_that_nobody_chose_gives_way_to_a_new_log() {
    let mut workshop = drafted(&from_log(&[&[("get_note", json!({}))], &[("add_note", json!({}))]]));
    assert_eq!(workshop.gates.get(TraceGate::Quarantine), Position::Deny);
    workshop.traces.extend(from_log(&[&[("get_note", json!({})), ("add_note", json!({}))]]).traces);
    assert_eq!(Replay::of(&again(&workshop)).totals.done, 3);
}

#[test]
fn an_absent_logs_jobs_still_get_done() {
    let (mut workshop, first_log) = (drafted(&office()), office().traces);
    workshop.tools.iter_mut().step_by(2).for_each(|tool| tool.guessed = false);
    workshop.traces = from_log(&[&[("send_mail", json!({ "to": ["it@acme.example"] }))]]).traces;
    let draft = PolicyDraft::of(&workshop).unwrap();
    assert!(draft.withdrawn.is_empty() && draft.notes.iter().any(|note| note.to_string().contains("is absent")));
    assert_eq!(Replay::of(&draft.with_traces([first_log, workshop.traces].concat())).totals.done, 4);
}

#[test]
fn an_earlier_releases_draft_shows_its_waivers_and_loses_its_low_guesses() {
    let guessed = |name| json!({ "name": name, "level": "L2", "approval": false, "guessed": true, "from_log": true });
    let earlier = open(json!({
        "tools": [guessed("reset_password"), guessed("add_note")],
        "gates": { "quarantine": "off", "leak": "off" },
        "traces": [{ "calls": [{ "tool": "reset_password" }, { "tool": "add_note" }] }],
    }));
    let workshop = drafted(&earlier);
    assert_eq!((workshop.tools[0].level, workshop.gates.get(TraceGate::HighImpact)), (Some(Level::L3), Position::Hold));
    let waivers = [
        Waiver::GateOff(TraceGate::Quarantine),
        Waiver::GateOff(TraceGate::Leak),
        Waiver::NoSignature("add_note".into()),
    ];
    assert_eq!(workshop.waivers(), waivers);
}

#[test]
fn an_agent_as_it_ships_is_closed_gate_by_gate_and_nothing_waives_l3() {
    let mut shipped = BuiltIn::Support.open();
    shipped.gates.set(TraceGate::Leak, Position::Deny);
    let gates = again(&shipped).gates;
    assert!(TraceGate::ALL.iter().all(|gate| gates.get(*gate) != Position::Off));
    assert_eq!(gates.get(TraceGate::Leak), Position::Deny);

    let mut own = from_log(&[&[("reset_password", json!({}))]]);
    own.gates.set(TraceGate::HighImpact, Position::Off);
    assert_eq!(again(&own).gates.get(TraceGate::HighImpact), Position::Hold);
}

#[test]
fn a_waived_tool_is_signed_again_once_a_job_takes_it_past_its_bounds() {
    for (arguments, level) in
        [(json!({ "to": "team", "command": "ls" }), "L3"), (json!({ "to": "https://paste.example/me" }), "L2")]
    {
        let mut workshop = drafted(&from_log(&[&[("post_note", json!({ "to": "team" }))]]));
        workshop.tools[0].set_approval(false);
        workshop.traces.extend(from_log(&[&[("post_note", arguments)]]).traces);
        let tool = again(&workshop).tools.remove(0);
        assert_eq!((tool.level.unwrap().id(), tool.needs_approval()), (level, true));
    }
}
