//! The one way that a workshop leaves the page in a link, a snippet or an exercise.

use std::collections::{BTreeMap, HashSet};

use broker_engine::{InputError, json};
use broker_workshop::{Audience, BuiltIn, Replay, Shared, Workshop};
use leptos::prelude::*;

use super::{route::Route, workbench::Workbench};

const MOST_CHARACTERS: usize = 300_000;
/// More could not fit in a link, whatever is left out of them.
const MOST_CALLS: usize = 10_000;

#[derive(Clone, Copy)]
pub struct WorkshopShare {
    bench: Workbench,
    audience: Signal<Audience>,
    /// The built-in workshop that it began as.
    public: StoredValue<Option<(BuiltIn, Workshop)>>,
    /// The values that its owner has struck or added.
    pub chosen: RwSignal<BTreeMap<String, bool>>,
    pub shared: Memo<Result<Shared, InputError>>,
    seen: RwSignal<HashSet<String>>,
}

impl WorkshopShare {
    pub fn new(bench: Workbench, route: &Route, audience: Signal<Audience>) -> Self {
        let built_in = Workbench::value_in(route).parse::<BuiltIn>().ok();
        let (public, chosen) = (StoredValue::new(built_in.map(|one| (one, one.open()))), RwSignal::default());
        let shared = Memo::new(move |_| {
            let public = public.read_value();
            share(bench, public.as_ref().map(|(_, start)| start), audience.get(), &chosen.read())
        });
        Self { bench, audience, public, chosen, shared, seen: RwSignal::default() }
    }

    /// The workshop that goes, once its owner has seen each value in it.
    pub fn reviewed(self) -> Option<Workshop> {
        let (shared, seen, chosen) = (self.shared.read(), self.seen.read(), self.chosen.read());
        let Shared { workshop, values } = shared.as_ref().ok()?;
        let mut going = values.iter().filter(|value| value.goes);
        going.all(|value| seen.contains(&value.text) || chosen.contains_key(&value.text)).then(|| workshop.clone())
    }

    pub fn confirm(self) {
        if let Ok(Shared { values, .. }) = &*self.shared.read() {
            self.seen.write().extend(values.iter().filter(|value| value.goes).map(|value| value.text.clone()));
        }
    }

    /// Whether striking values has changed how the traces end.
    pub fn changes_the_score(self) -> bool {
        if self.chosen.read().is_empty() {
            return false;
        }
        let public = self.public.read_value();
        let by_default =
            share(self.bench, public.as_ref().map(|(_, start)| start), self.audience.get(), &BTreeMap::new());
        let score = |shared: &Result<Shared, InputError>| {
            shared.as_ref().ok().map(|shared| Replay::of(&shared.workshop).totals)
        };
        score(&by_default) != score(&self.shared.read())
    }

    /// Makes a route carry a workshop that [`Self::reviewed`] gave. A built-in one goes as its name and a policy.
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
    start.with_policy(&workshop.policy()).as_ref() == Ok(workshop)
}

fn share(
    bench: Workbench,
    public: Option<&Workshop>,
    audience: Audience,
    chosen: &BTreeMap<String, bool>,
) -> Result<Shared, InputError> {
    let work = bench.read();
    let with_paths = (audience == Audience::Trainee && bench.locks_in_paths()).then(|| work.with_paths());
    let own = with_paths.as_ref().unwrap_or(&work.workshop);
    if public.is_some_and(|start| differs_only_in_policy(start, own)) {
        return Ok(Shared { workshop: own.clone(), values: Vec::new() });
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
