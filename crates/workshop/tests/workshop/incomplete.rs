//! What could not be read never passes for a job that gets done.

use broker_workshop::{Report, Workshop};

use crate::import::import;

const CALL: &str = r#"{"type": "tool_use", "name": "t"}"#;
const LOST: &str = r#"{"type": "tool_use"}"#;

fn marks(workshop: &Workshop) -> Vec<bool> {
    workshop.traces.iter().map(|trace| trace.incomplete).collect()
}

#[test]
fn the_trace_that_lost_a_call_is_marked() {
    let talk = |messages: &str| format!("{{\"messages\": [{messages}]}}\n");
    let cases: [(String, &[bool]); 10] = [
        (format!("{CALL}\n{CALL}"), &[false]),
        (format!("{CALL}\n{LOST}"), &[true]),
        (format!("{CALL}\n{{\"cut\": \n{CALL}"), &[true]),
        (format!("[{CALL}, NaN]"), &[true]),
        (talk(&format!("{LOST}, {CALL}")) + &talk(CALL), &[true, false]),
        (talk(LOST) + &talk(CALL), &[true, false]),
        (talk(CALL) + &talk(CALL).replace("]}", "], \"p\": -Infinity}"), &[true]),
        (format!("[{CALL}]\n[{LOST}]"), &[true]),
        (r#"{"tools": [{"name": "t"}], "input": [{"type": "function_call"}]}"#.into(), &[true]),
        (format!("{{\"tools\": [7], \"messages\": [{CALL}]}}"), &[false]),
    ];
    for (log, expected) in cases {
        let saved = Workshop::read(import(&[&log]).workshop.to_file().as_bytes()).unwrap();
        assert_eq!(marks(&saved), expected, "{log}");
    }
    assert!(import(&[r#"[{"name": "t"}, oops]"#]).workshop.traces.is_empty());
}

#[test]
fn the_mark_outlives_a_second_import_and_reaches_the_report() {
    let mut first = import(&[CALL]).workshop;
    first.tools[0].level = Some(broker_engine::Level::L1);
    assert!(Report::of(&first).unwrap().passes() && !Report::of(&first.without_traces()).unwrap().passes());

    let again = import(&[&format!("{CALL}\n{LOST}"), &first.to_file()]).workshop;
    let report = Report::of(&again).unwrap();
    assert_eq!((marks(&again), report.totals().done, report.passes()), (vec![true], 1, false));
    assert_eq!(report.to_json()["traces"][0]["incomplete"], true);
    assert!(report.to_csv().contains(",\"incomplete\"\r\n") && report.to_csv().ends_with(",\"true\"\r\n"));
}

#[test]
fn half_an_emoji_spoils_no_line() {
    let line = r#"{"role": "assistant", "content": [{"type": "text", "text": "\ude00 \é cut \ud83d"},
        {"type": "tool_use", "name": "t", "input": {"a": "\ud83d\ude00 \\ud83d \ud83d\n"}}]}"#;
    let imported = import(&[&line.replace("\\é", "\\\\é")]);
    assert_eq!((imported.unreadable, marks(&imported.workshop)), (0, vec![false]));
    assert_eq!(imported.workshop.traces[0].calls[0].arguments["a"], "😀 \\ud83d \u{fffd}\n");
    assert_eq!(import(&[&format!("{CALL}\n{}", line.replace('\n', ""))]).unreadable, 1);
}
