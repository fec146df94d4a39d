//! A scene in four steps, one for each plane.

use broker_engine::{Check, EventKind, Plane, Verdict};

use crate::scene::Scene;

impl Scene {
    /// The step at which this plane has done its part. The evidence is whole only at the end.
    pub fn end_of(&self, plane: Plane) -> Option<usize> {
        let events = self.record.events();
        let before = |kinds: &[EventKind]| events.iter().position(|event| kinds.contains(&event.kind))?.checked_sub(1);
        match plane {
            Plane::Proposal => Some(0),
            Plane::Policy => before(&[EventKind::Baseline, EventKind::WorkerStarted]),
            Plane::Execution => before(&[EventKind::Observation, EventKind::Rollback]),
            Plane::Evidence => None,
        }
    }

    /// What this plane does here.
    pub fn part_of(&self, plane: Plane) -> String {
        let Some((decision, run)) = self.record.decision().zip(self.record.run()) else { return String::new() };
        let has_job = self.record.permit().is_some();
        match (plane, decision.main_cause()) {
            (Plane::Proposal, _) => "The model only asks. It holds no key, and nothing that it says is trusted.".into(),
            (Plane::Policy, Some(cause)) => {
                format!("It stops here, with a {}. {}", decision.verdict.label(), cause.gist())
            }
            (Plane::Policy, None) => {
                format!("The broker looks up the facts, asks its gates, and says {}.", Verdict::Allow.label())
            }
            (Plane::Execution, _) if has_job => {
                "A worker gets one brief permit, and acts. The model never holds it.".into()
            }
            (Plane::Execution, _) => "There is no permit, so no worker starts.".into(),
            (Plane::Evidence, _) if run.verification != Check::NotRun => {
                format!("The verifier never asks the worker: it has its own wire. {}", run.meaning())
            }
            (Plane::Evidence, _) if has_job => format!("{} Every step is in the log.", run.meaning()),
            (Plane::Evidence, _) => "Nothing ran, and the log has the decision all the same.".into(),
        }
    }
}
