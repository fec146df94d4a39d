//! The catalog's tools, on a shelf for each level.

use std::collections::HashSet;

use broker_engine::{Level, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolShelf {
    /// The lowest level at which an agent is offered these. At none, it never is.
    pub level: Option<Level>,
    pub operations: Vec<String>,
}

impl ToolShelf {
    /// The nearest first, without those that are empty.
    pub fn all_of(world: &World) -> Vec<Self> {
        let mut seen = HashSet::new();
        let offered = Level::ALL.iter().map(|&level| (Some(level), world.tools_offered_at(level)));
        let shelves = offered.chain([(None, world.contracts.iter().collect())]).map(|(level, tools)| {
            let new = tools.into_iter().map(|tool| tool.operation.clone()).filter(|name| seen.insert(name.clone()));
            Self { level, operations: new.collect() }
        });
        shelves.filter(|shelf| !shelf.operations.is_empty()).collect()
    }

    pub fn is_in_reach_at(&self, agent: Level) -> bool {
        self.level.is_some_and(|level| level <= agent)
    }
}
