//! The lab opens whatever it writes.

use broker_engine::VerifyResult;
use broker_workshop::{Call, Contents, MAX_INPUT_BYTES, Report, ReportCheck, Trace, Workshop};
use serde_json::json;

fn with_text(text: String) -> Workshop {
    let call = Call { arguments: json!({ "text": text }), ..Call::new("t") };
    Workshop { traces: vec![Trace::new("t", vec![call])], ..Workshop::default() }
}

#[test]
fn a_workshop_and_a_report_that_are_larger_than_any_log_open() {
    let workshop = with_text("a".repeat(MAX_INPUT_BYTES));
    let file = workshop.to_file();
    assert_eq!(file.lines().count(), 1);
    assert!(Workshop::read(file.as_bytes()).is_ok_and(|read| read == workshop));

    let report = Contents::read("r.json", Report::of(&workshop).unwrap().to_file().as_bytes()).unwrap();
    assert_eq!(ReportCheck::of(report.document().unwrap().clone()).unwrap().result, VerifyResult::Verified);
}

#[test]
fn an_import_that_could_not_be_saved_is_refused() {
    // The file spends six bytes on each of these.
    let error = with_text("\u{7f}".repeat(17_000_000)).import(Vec::new()).err().unwrap();
    assert_eq!(error.to_string(), "the workshop would be larger than the limit of 100 MB.");
}
