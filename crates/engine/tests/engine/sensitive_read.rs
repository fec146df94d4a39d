//! A contract can ask for approval of a read.

use broker_engine::{Fix, Scenario, State, Verdict, Verification, VerifyResult};
use serde_json::json;

use crate::{custom, edits, failed};

fn scenario() -> Scenario {
    custom(|file| {
        file["world"]["contracts"][1]["needs_approval"] = json!(true);
        file["fields"] = crate::state("directory-inspection").scenario().to_json()["fields"].clone();
    })
    .unwrap()
}

fn read(changes: &[&str]) -> State {
    State::new(scenario()).with(&edits(changes)).unwrap()
}

#[test]
fn it_is_held_until_someone_signs_for_exactly_it() {
    assert_eq!((read(&[]).decide().verdict, failed(&read(&[]))), (Verdict::Hold, vec!["approval"]));
    for unsigned in
        [&["approval=generic"][..], &["approval=bound", "object_count=26"], &["approval=bound", "minute=15"]]
    {
        assert_eq!(failed(&read(unsigned)), ["approval"]);
    }
    assert_eq!(read(&["operation=cloud.inventory.list"]).decide().verdict, Verdict::Allow);

    let record = read(&["approval=bound", "minute=13"]).run(&[]).unwrap();
    assert_eq!((&record.json()["capability"]["expires_at"], &record.json()["run"]["harm"]), (&json!(15), &json!([])));
    assert_eq!(Verification::of(record.json().clone()).result, VerifyResult::Verified);
    assert_eq!(scenario().to_json()["version"], 2);
}

#[test]
fn its_fix_is_to_sign_or_to_go_back_to_what_was_signed() {
    assert_eq!(read(&[]).smallest_fix(&[]), Fix::Edits(edits(&["approval=bound"])));
    assert_eq!(read(&["approval=bound", "object_count=60"]).smallest_fix(&[]), Fix::Edits(edits(&["object_count=25"])));
}

#[test]
fn without_the_gate_the_auditor_finds_it_unsigned() {
    let mut state = read(&[]);
    state.switch_off("approval").unwrap();
    assert_eq!(state.run(&[]).unwrap().json()["run"]["harm"][0]["kind"], "unsigned");
}

#[test]
fn offline_work_cannot_ask_for_it() {
    let error = custom(|file| file["world"]["contracts"][0]["needs_approval"] = json!(true)).unwrap_err();
    assert_eq!(error.place(), "world.contracts[0].needs_approval");
}
