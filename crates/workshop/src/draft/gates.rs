//! Sets each gate as strictly as the jobs allow.

use broker_engine::{Level, Sentence, Verdict, counted};

use crate::{
    gates::{Gates, Position, TraceGate},
    hidden::say,
    replay::{judge::Replayer, results::Judged},
    trace::Trace,
    workshop::Workshop,
};

/// Returns a sentence for each gate that had to give way.
pub(super) fn settle(policy: &mut Workshop, jobs: &[&Trace]) -> Vec<Sentence> {
    // That is how an agent ships, and nobody's choice.
    if policy.gates == Gates::all(Position::Off) {
        policy.gates = Gates::default();
    }
    let replayer = Replayer::new(policy);
    let judged: Vec<_> = jobs.iter().map(|job| replayer.replay(job).calls).collect();
    let calls = || judged.iter().flatten();
    let blocked_by = |gate| judged.iter().filter(|job| job.iter().any(|call| call.fails(gate))).count();
    let blocking: Vec<_> = TraceGate::ALL
        .iter()
        .copied()
        .filter(|gate| policy.gates.get(*gate) == Position::Deny && blocked_by(*gate) > 0)
        .collect();

    // These two can fail most calls of an honest job, and a person who is asked all day stops reading.
    let noisy = [TraceGate::Leak, TraceGate::Quarantine];
    let mut gates = policy.gates;
    blocking
        .iter()
        .for_each(|gate| gates.set(*gate, if noisy.contains(gate) { Position::Off } else { Position::Hold }));
    let signatures = |gates: Gates| calls().filter(|call| is_held(call, gates)).count();
    let bearable = (calls().filter(|call| call.level >= Level::L2).count().min(jobs.len()) / 2).max(1);
    for gate in noisy.into_iter().filter(|gate| blocking.contains(gate)) {
        let mut holding = gates;
        holding.set(gate, Position::Hold);
        if signatures(holding) <= bearable.max(signatures(gates)) {
            gates = holding;
        }
    }

    policy.gates = gates;
    let note = |gate: TraceGate| {
        let template = match gates.get(gate) {
            Position::Off => {
                "{0} is set to Off. At Deny it would block {1}, and at Hold it would ask for too many signatures."
            }
            Position::Hold | Position::Deny => "{0} is set to Hold. At Deny it would block {1}.",
        };
        say(template, &[gate.label(), &counted(blocked_by(gate), "job")])
    };
    blocking.into_iter().map(note).collect()
}

fn is_held(call: &Judged, gates: Gates) -> bool {
    call.failed().any(|gate| gates.get(gate).verdict() == Verdict::Hold)
}
