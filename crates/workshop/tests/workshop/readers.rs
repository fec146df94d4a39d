//! The workshop's readers, with what must hold of whatever they accept. The fuzzer and the seeded test share this.

use broker_engine::{VerifyResult, json};
use broker_workshop::{Contents, Replay, Report, ReportCheck, Workshop};

/// Returns whether the reader accepted the input, or none if it is not one of the workshop's.
pub fn read(reader: &str, bytes: &[u8]) -> Option<bool> {
    Some(match reader {
        "workshop" => Workshop::read(bytes).map(check).is_ok(),
        "import" => Contents::read("file", bytes)
            .and_then(|file| Workshop::default().import(vec![file.clone()])?.workshop.import(vec![file]))
            .map(|imported| check(imported.workshop))
            .is_ok(),
        // Sealed again, or nearly every input would stop at the digest.
        "replay" => json::read(bytes).is_ok_and(|mut report| {
            json::unseal(&mut report);
            ReportCheck::of(json::seal(report)).is_some_and(|checked| checked.result == VerifyResult::Verified)
        }),
        _ => return None,
    })
}

fn check(mut workshop: Workshop) {
    workshop.accept_suggestions();
    let again = Workshop::read(workshop.to_file().as_bytes());
    assert_eq!(again.as_ref().map(Replay::of), Ok(Replay::of(&workshop)));
    if let Ok(report) = Report::of(&workshop) {
        let checked = ReportCheck::of(json::read_part(&report.to_file(), 1).unwrap());
        assert_eq!(checked.map(|checked| checked.result), Some(VerifyResult::Verified));
    }
}
