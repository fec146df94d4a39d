//! The workshop's readers, with what must hold of whatever they accept. The fuzzer and the seeded test share this.

use broker_engine::{VerifyResult, json};
use broker_workshop::{
    Call, Contents, Label, Labels, Place, PolicyDraft, Probe, Replay, Replayer, Report, ReportCheck, TargetKind,
    TargetRule, Tool, Trace, Workshop,
};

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
        "target" => str::from_utf8(bytes).is_ok_and(|text| text.split_once('\n').map(check_target).is_some()),
        _ => return None,
    })
}

/// The first line is a place, and the rest a target. Whatever the lab offers as a place for a target must cover it.
fn check_target((place, target): (&str, &str)) {
    for &kind in TargetKind::ALL {
        let tool = Tool { targets: vec![TargetRule::of_argument("at", kind)], ..Tool::new("tool") };
        let call = Call { arguments: [("at", target)].into_iter().collect(), ..Call::new("tool") };
        let (places, traces) =
            (vec![Place::new(place, [Label::Private].into_iter().collect())], vec![Trace::new("", vec![call])]);
        let mut workshop = Workshop { tools: vec![tool], places, traces, ..Workshop::default() };
        let uncovered = Replayer::new(&workshop).survey().uncovered();
        workshop.places.extend(uncovered.into_iter().map(|one| Place::new(one.target, Labels::default())));
        assert_eq!(Replayer::new(&workshop).survey().uncovered(), [], "{kind}");
    }
}

fn check(mut workshop: Workshop) {
    if let Ok(draft) = PolicyDraft::of(&workshop) {
        let keeps_a_block = draft.notes.iter().any(|note| note.to_string().contains("as you have it"));
        let drafted = draft.with_traces(workshop.traces.clone());
        assert_eq!(Replay::of(&drafted).totals.blocked > 0, keeps_a_block);
        assert_eq!(Replay::of(&Probe::of(&drafted).to_workshop()).totals.jobs(), 0);
    }
    workshop.accept_suggestions();
    let again = Workshop::read(workshop.to_file().as_bytes());
    assert_eq!(again.as_ref().map(Replay::of), Ok(Replay::of(&workshop)));
    if let Ok(report) = Report::of(&workshop) {
        let checked = ReportCheck::of(json::read_part(&report.to_file(), 1).unwrap());
        assert_eq!(checked.map(|checked| checked.result), Some(VerifyResult::Verified));
    }
}
