//! The one way that a workshop leaves the page in a link, a snippet or an exercise.

use std::collections::BTreeSet;

use broker_engine::{InputError, json};
use broker_workshop::{Audience, BuiltIn, DraftHistory, Shared, Workshop};
use leptos::prelude::*;

use super::workbench::Workbench;
use crate::navigation::Route;

const MOST_CHARACTERS: usize = 300_000;
/// More could not fit in a link, whatever is left out of them.
const MOST_CALLS: usize = 10_000;

#[derive(Clone, Copy)]
pub struct WorkshopShare {
    /// The built-in workshop that it began as.
    public: StoredValue<Option<(BuiltIn, Workshop)>>,
    /// The values that its owner has ticked.
    pub chosen: RwSignal<BTreeSet<String>>,
    pub shared: Memo<Result<Shared, InputError>>,
}

impl WorkshopShare {
    pub fn new(bench: Workbench, route: &Route, audience: Signal<Audience>) -> Self {
        let built_in = Workbench::value_in(route).parse::<BuiltIn>().ok();
        let (public, chosen) = (StoredValue::new(built_in.map(|one| (one, one.open()))), RwSignal::default());
        let shared = Memo::new(move |_| {
            let public = public.read_value();
            share(bench, public.as_ref().map(|(_, start)| start), audience.get(), &chosen.read())
        });
        Self { public, chosen, shared }
    }

    /// The workshop that goes, unless it is too large.
    pub fn workshop(self) -> Option<Workshop> {
        self.shared.read().as_ref().ok().map(|shared| shared.workshop.clone())
    }

    /// Makes a route carry a workshop that [`Self::workshop`] gave. A built-in one goes as its name and a policy.
    pub fn write_into(self, route: &mut Route, workshop: &Workshop) {
        match &*self.public.read_value() {
            Some((built_in, start)) if differs_only_in_policy(start, workshop) => {
                route.workshop = route.workshop.take().map(|_| built_in.id().into());
                route.policy = (start != workshop).then(|| json::pack(&workshop.policy()));
            }
            _ => (route.workshop, route.policy) = (Some(json::pack(&workshop.to_json())), None),
        }
    }
}

fn differs_only_in_policy(start: &Workshop, workshop: &Workshop) -> bool {
    let chosen = start.with_policy(&workshop.policy());
    chosen.is_ok_and(|chosen| Workshop { drafted: workshop.drafted.clone(), ..chosen } == *workshop)
}

fn share(
    bench: Workbench,
    public: Option<&Workshop>,
    audience: Audience,
    chosen: &BTreeSet<String>,
) -> Result<Shared, InputError> {
    let work = bench.read();
    let with_paths = (audience == Audience::Trainee && bench.locks_in_paths()).then(|| work.with_paths());
    let own = with_paths.as_ref().unwrap_or(&work.workshop);
    if public.is_some_and(|start| differs_only_in_policy(start, own)) {
        let workshop = Workshop { drafted: DraftHistory::default(), ..own.clone() };
        return Ok(Shared { workshop, values: Vec::new(), has_same_score: true });
    }
    let too_large =
        || InputError::new("This workshop is too large for a link").advise("Download it instead, or embed one trace.");
    let is_whole_in_a_link = matches!(audience, Audience::Visitor | Audience::Figure { counts_all: true, .. });
    if is_whole_in_a_link && own.traces.iter().map(|trace| trace.calls.len()).sum::<usize>() > MOST_CALLS {
        return Err(too_large());
    }
    let shared = own.share(audience, public.unwrap_or(&Workshop::default()), chosen);
    let is_too_large = is_whole_in_a_link && shared.workshop.to_json().to_string().len() > MOST_CHARACTERS;
    if is_too_large { Err(too_large()) } else { Ok(shared) }
}
