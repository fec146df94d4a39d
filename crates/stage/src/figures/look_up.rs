//! A name goes to the registry, and a real target comes back.

use broker_engine::{Asset, Field, State};

const MOST_IN_A_ZONE: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LookUp {
    /// As the model said it.
    pub name: String,
    pub found: Option<Asset>,
    pub is_in_scope: bool,
    /// A few names of what was agreed. The one that was found is among them, if it is in scope.
    pub inside: Vec<String>,
    pub outside: Vec<String>,
}

impl LookUp {
    pub fn of(state: &State) -> Self {
        let resolved = state.resolve();
        let (found, is_in_scope) = (resolved.asset(), resolved.in_scope());
        let zone = |is_inside: bool| {
            let is_found = |asset: &Asset| Some(asset) == found;
            let stands_here = |asset: &&Asset| is_inside == if is_found(asset) { is_in_scope } else { asset.in_scope };
            let mut assets: Vec<_> = state.world().assets.iter().filter(stands_here).collect();
            if let Some(position) = assets.iter().position(|asset| is_found(asset)).filter(|at| *at >= MOST_IN_A_ZONE) {
                assets.swap(position, MOST_IN_A_ZONE - 1);
            }
            assets.iter().take(MOST_IN_A_ZONE).map(|asset| asset.alias.clone()).collect()
        };
        Self {
            name: state.get(Field::Target),
            found: found.cloned(),
            is_in_scope,
            inside: zone(true),
            outside: zone(false),
        }
    }
}
