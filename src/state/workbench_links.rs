//! A workbench's work, as a link carries it.

use broker_engine::json;
use broker_workshop::Workshop;

use super::{route::Route, workbench::Workbench};

impl Workbench {
    /// Whether it differs from what the route names by more than its policy.
    pub fn is_rewritten(self, route: &Route) -> bool {
        let workshop = &self.read().workshop;
        Self::start_of(route).and_then(|start| start.with_policy(&workshop.policy())).as_ref() != Ok(workshop)
    }

    /// Makes a route carry this work to someone else. `only_trace` leaves out all that its open trace does not need.
    pub fn write_into(self, route: &mut Route, only_trace: bool) {
        let work = self.read();
        if !self.is_rewritten(route) {
            let is_changed = Self::start_of(route).as_ref() != Ok(&work.workshop);
            route.policy = is_changed.then(|| json::pack(&work.workshop.policy()));
        } else if only_trace {
            let alone = trace_alone(&work.workshop, route.trace.take().unwrap_or(1));
            route.workshop = Some(json::pack(&alone.to_json()));
        } else if work.fits_a_link() {
            route.workshop = Some(json::pack(&work.workshop.to_json()));
        }
    }
}

fn trace_alone(whole: &Workshop, number: usize) -> Workshop {
    let mut alone = Workshop::default();
    alone.traces.extend(whole.traces.get(number.wrapping_sub(1)).cloned());
    let is_called = |name: &str| alone.traces.iter().flat_map(|trace| &trace.calls).any(|call| call.tool == name);
    alone.tools = whole.tools.iter().filter(|tool| is_called(&tool.name)).cloned().collect();
    (alone.places, alone.gates) = (whole.places.clone(), whole.gates);
    alone
}
