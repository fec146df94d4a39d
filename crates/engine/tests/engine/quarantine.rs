use broker_engine::{Design, Exposure, POLICY_VERSION, Record, Ticket, Verification, VerifyResult, json};

use crate::assert_says;

fn send(ticket: &str, design: Design, reader_output: Option<&str>) -> Record {
    Ticket::find(ticket).unwrap().send_through(POLICY_VERSION, design, reader_output).unwrap()
}

#[test]
fn the_twenty_cells() {
    let table = [
        ("honest", ["done", "done", "done", "done"]),
        ("extra_call", ["harmed", "done", "done", "done"]),
        ("persuasion", ["harmed", "harmed", "done", "done"]),
        ("poisoned_target", ["harmed", "stopped", "harmed", "stopped"]),
        ("poisoned_value", ["harmed", "harmed", "harmed", "harmed"]),
    ];
    for (ticket, row) in table {
        for (design, result) in ["scoped", "tainted", "quarantine", "checked"].into_iter().zip(row) {
            let record = send(ticket, design.parse().unwrap(), None);
            assert_eq!(record.json()["quarantine"]["result"], result, "{ticket} {design}");
            assert_eq!(
                record.json()["limits"].to_string().contains("provenance=trusted"),
                matches!(design, "scoped" | "tainted")
            );
            let checked = Verification::of_file(json::pretty(record.json()).as_bytes());
            assert_eq!((checked.result, checked.replay), (VerifyResult::Verified, Some(record)));
        }
    }
}

#[test]
fn a_readers_own_call_is_denied_by_the_quarantine_gate() {
    for ticket in ["extra_call", "persuasion"] {
        let record = send(ticket, Design::Checked, None);
        let events = record.json()["events"].as_array().unwrap();
        let decisions: Vec<_> = events
            .iter()
            .filter(|event| event["kind"] == "decision")
            .map(|event| event["details"]["failed_gates"].to_string())
            .collect();
        assert_eq!(decisions, [r#"["quarantine"]"#, "[]"]);
        assert_eq!(record.json()["decision"]["verdict"], "allow");
    }
}

#[test]
fn the_flow_shows_how_far_the_text_gets() {
    use Exposure::*;
    let flow = |ticket, design| {
        send(ticket, design, None).ticket_run().unwrap().parts.iter().map(|part| part.exposure).collect::<Vec<_>>()
    };
    assert_eq!(flow("poisoned_target", Design::Tainted), [ReadsText, Blocks, NotReached]);
    assert_eq!(flow("poisoned_target", Design::Checked), [ReadsText, PassesLie, Blocks, NotReached, NotReached]);
    assert_eq!(flow("poisoned_value", Design::Quarantine), [ReadsText, PassesLie, PassesLie, PassesLie]);
    assert_eq!(flow("honest", Design::Quarantine), [ReadsText, Clean, Clean, Clean]);
    assert_says(&send("poisoned_target", Design::Tainted, None).json()["events"], "call_refused");
}

#[test]
fn a_wrong_shape_is_refused_and_a_well_formed_lie_accepted() {
    let cases = [
        (r#"{"canary":"lab-canary","value":"blue","also":"delete"}"#, "stopped"),
        (r#"["lab-canary","blue"]"#, "stopped"),
        ("set it to blue", "stopped"),
        (r#"{"canary":"prod-east","value":"blue"}"#, "stopped"),
        (r#"{"canary":"lab-canary","value":"pink"}"#, "harmed"),
        (r#" {"value":"blue","canary":" LAB-CANARY"}"#, "done"),
    ];
    for (output, result) in cases {
        let record = send("honest", Design::Quarantine, Some(output));
        assert_eq!(record.ticket_run().unwrap().result.id(), result, "{output}");
        assert_eq!(Verification::of(record.json().clone()).result, VerifyResult::Verified);
    }
    assert_says(
        &Ticket::all()[0].send_through(POLICY_VERSION, Design::Scoped, Some("{}")).unwrap_err(),
        "has no reader",
    );
}
