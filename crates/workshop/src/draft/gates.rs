//! Sets each gate as strictly as the jobs allow. It never sets one to Off.

use broker_engine::{Sentence, counted};

use crate::{
    gates::{Gates, Position, TraceGate},
    hidden::say,
    replay::{judge::Replayer, results::Judged},
    trace::Trace,
    workshop::Workshop,
};

/// Returns a sentence for each gate that had to give way, and for each that a person's choice kept from it.
pub(super) fn settle(policy: &mut Workshop, jobs: &[&Trace]) -> Vec<Sentence> {
    let replayer = Replayer::new(policy);
    let judged: Vec<_> = jobs.iter().map(|job| replayer.replay(job).calls).collect();
    let fails = |job: &[Judged], gate| job.iter().any(|call| call.fails(gate));
    let denying = TraceGate::ALL.iter().copied().filter(|gate| policy.gates.get(*gate) == Position::Deny);
    let (chosen, unchosen): (Vec<_>, Vec<_>) =
        denying.partition(|gate| policy.drafted.moved.contains(gate) || Gates::default().get(*gate) != Position::Deny);

    // No gate gives way for a job that a person's choice blocks anyway.
    let is_out_of_reach =
        |call: &Judged| call.position_of(TraceGate::Catalog, Gates::all(Position::Off)) == Position::Deny;
    let (lost, possible): (Vec<_>, Vec<_>) =
        judged.iter().partition(|job| job.iter().any(is_out_of_reach) || chosen.iter().any(|gate| fails(job, *gate)));

    let mut notes = Vec::new();
    let mut tell = |template, gate: TraceGate, jobs: &[&Vec<Judged>]| {
        let count = jobs.iter().filter(|job| fails(job, gate)).count();
        notes.extend((count > 0).then(|| say(template, &[gate.label(), &counted(count, "job")])));
        count > 0
    };
    for gate in unchosen {
        if tell("{0} is set to Hold. At Deny it would block {1}.", gate, &possible) {
            policy.gates.set(gate, Position::Hold);
        }
    }
    for gate in chosen {
        tell("{0} stays at Deny, as you have it. That blocks {1}.", gate, &lost);
    }
    let has_high_impact = judged.iter().any(|job| fails(job, TraceGate::HighImpact));
    if has_high_impact && policy.gates.get(TraceGate::HighImpact) == Position::Off {
        policy.gates.set(TraceGate::HighImpact, Position::Hold);
        notes.push("Impact was off, and is set to Hold: a job uses an L3 tool, and nothing waives L3.".into());
    }
    let moved = TraceGate::ALL.iter().filter(|gate| policy.gates.get(**gate) != Gates::default().get(**gate));
    policy.drafted.moved.extend(moved);

    let is_in_quarantine = possible.iter().any(|job| fails(job, TraceGate::Quarantine));
    if is_in_quarantine && policy.gates.get(TraceGate::Quarantine) == Position::Hold {
        notes.push(
            "Quarantine holds a change that follows untrusted text. A second role, which never reads that text, would \
            need no such signature."
                .into(),
        );
    }
    notes
}
