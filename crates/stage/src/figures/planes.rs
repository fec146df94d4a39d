//! One request across the four planes, as far as one of them.

use broker_engine::{Check, Plane, Verdict, counted};

use crate::{objects::Objects, picture::Picture, scene::Scene};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanesPicture {
    /// The stage once that plane has done its part.
    pub picture: Picture,
    /// None until the gates have been asked.
    pub verdict: Option<Verdict>,
    /// What they said.
    pub gates: String,
    /// What the worker does to the target, once it has.
    pub deed: Option<&'static str>,
    pub target: Objects,
    /// What the verifier found on its own wire, once it has looked.
    pub finding: Option<&'static str>,
    /// What the record holds, once it is whole.
    pub record: Option<String>,
}

impl PlanesPicture {
    pub fn of(scene: &Scene, plane: Plane) -> Self {
        let picture = scene.picture(scene.end_of(plane));
        let decision = scene.record.decision().filter(|_| plane >= Plane::Policy);
        let run = scene.record.run().filter(|_| plane >= Plane::Execution);
        let gates = match decision.map(|decision| (decision.verdict, decision.main_cause())) {
            None => counted(picture.bars.len(), "gate"),
            Some((verdict, None)) => format!("✓ {}", verdict.label()),
            Some((verdict, Some(cause))) => format!("{}: {}", verdict.label(), cause.gate.label()),
        };
        let deed = run.and_then(|run| match (run.changes, run.target.reads) {
            (0, 0) => None,
            (0, _) => Some("reads it"),
            _ => Some("changes it"),
        });
        let is_whole = plane == Plane::Evidence;
        let finding = run.filter(|_| is_whole).and_then(|run| match run.verification {
            Check::NotRun => None,
            Check::Confirmed if run.changes > 0 => Some("“it did change”"),
            Check::Confirmed => Some("“as permitted”"),
            Check::NothingFound => Some("“nothing happened”"),
            Check::Differs => Some("“not as expected”"),
        });
        Self {
            verdict: decision.map(|decision| decision.verdict),
            gates,
            deed,
            target: picture.target.clone(),
            finding,
            record: is_whole.then(|| counted(scene.record.events().len(), "event")),
            picture,
        }
    }
}
