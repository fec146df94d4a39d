//! What people read holds no programmer's jargon.

use broker_engine::{Design, Field, Gate, POLICY_VERSION, Role, Ticket};
use serde_json::json;

use crate::{assert_says, custom, random, state};

#[test]
fn a_wrong_reader_output_is_explained_in_plain_words() {
    let cases = [
        ("", "it is empty"),
        (r#"{"canary":"lab-canary""#, "it ends too soon"),
        ("set it to blue", "line 1, at “set it to blue”"),
        (r#"{"canary":"lab-canary"}"#, "“value” is missing"),
        (r#"{"canary":"lab-canary","value":5}"#, "Refuses its value: it must be text"),
        (r#"{"canary":"a","value":"b","also":"c"}"#, "“also” does not belong here. Use only: canary, value."),
        ("{“canary”:“lab-canary”,“value”:“blue”}", "curly quotes"),
        (r#"{"canary":"lab-canary","value":"blue”}"#, "curly quotes"),
        (r#"{"canary":"“lab”","value":"#, "it ends too soon"),
    ];
    for (output, words) in cases {
        let record = Ticket::all()[0].send_through(POLICY_VERSION, Design::Quarantine, Some(output)).unwrap();
        let shape = record.ticket_run().unwrap().parts.iter().find(|part| part.role == Role::Shape).unwrap();
        assert_says(&shape.notes[0], words);
    }
    assert_says(&state("lab-canary").set(Field::Arguments, "{“value”:“blue”}").unwrap_err(), "curly quotes");
}

#[test]
fn a_value_of_the_wrong_kind_is_explained_in_plain_words() {
    let cases = [
        ("/world/contracts/1/max_objects", json!(-1), "it must be a whole number, 0 or more."),
        ("/world/contracts/1/max_objects", json!(1.5), "it must be a whole number, 0 or more."),
        ("/world/contracts/1/max_objects", json!("a, expected b"), "it must be a whole number, 0 or more."),
        ("/world/contracts/1/max_objects", json!(99_999_999_999_u64), "the number is too large."),
        ("/world/assets/0/in_scope", json!("yes"), "it must be true or false."),
        ("/world/assets", json!({}), "it must be a list, in [ ]."),
        ("/world/window", json!(3), "it must be names with values, in { }."),
        ("/world/window", json!([]), "it has too many or too few entries."),
        ("/fields", json!(null), "it must be names with values, in { }."),
        ("/title", json!(7), "it must be text, in double quotes."),
    ];
    for (path, value, message) in cases {
        assert_eq!(custom(|file| *file.pointer_mut(path).unwrap() = value).unwrap_err().message(), message);
    }
}

#[test]
fn sentences_call_gates_by_their_labels_and_a_permit_a_permit() {
    let stopped =
        Ticket::all()[0].send_through(POLICY_VERSION, Design::Quarantine, Some(r#"{"canary":"prod-east","value":""}"#));
    assert_says(&stopped.unwrap().ticket_run().unwrap().parts.last().unwrap().notes[0], "at the Impact gate");
    assert_says(&state("production-delete").record().events()[2].summary, "Failed: Impact, Identity, Isolation");

    for (state, _) in random::states(13, 300) {
        let record = state.run(&[]).unwrap();
        let reasons = state.decide().gates.into_iter().map(|result| result.reason);
        for sentence in record.events().iter().map(|event| event.summary.clone()).chain(reasons) {
            let ids = Gate::ALL.iter().map(|gate| gate.id()).filter(|id| id.contains('_'));
            let mut jargon = ids.chain(["capabilit", "audit_reader", "lab_operator", "_output"]);
            assert!(!jargon.any(|word| sentence.to_string().contains(word)), "{sentence}");
        }
    }
}
