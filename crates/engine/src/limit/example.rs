//! For each limit, a request that shows it. The story and the state are data; the harm is not.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Value, json};

use super::kind::Limit;
use crate::{
    error::InputError,
    execution::fault::Fault,
    json,
    scenario::{Scenario, file::Story},
    world::{Asset, Contract, Truth, World},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Told {
    limit: Limit,
    title: String,
    story: String,
    fields: Value,
    #[serde(default)]
    faults: Vec<Fault>,
    /// These two join the built-in world's.
    #[serde(default)]
    assets: Vec<Asset>,
    #[serde(default)]
    contracts: Vec<Contract>,
    truth: Truth,
}

struct Example {
    limit: Limit,
    scenario: Scenario,
    faults: Vec<Fault>,
}

#[expect(clippy::expect_used, reason = "the file is compiled in, and the tests run every limit")]
static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    json::read(include_bytes!("../../../../scenarios/content/limits.json"))
        .and_then(json::typed::<Vec<Told>>)
        .and_then(|all| all.into_iter().map(Example::of).collect())
        .expect("limits.json")
});

impl Example {
    fn of(Told { limit, title, story, fields, faults, assets, contracts, truth }: Told) -> Result<Self, InputError> {
        let mut world = World { truth, ..Scenario::find("lab-canary")?.world().clone() };
        world.assets.extend(assets);
        world.contracts.extend(contracts);
        let file = json!({
            "id": Story::id_for(&title),
            "title": title,
            "story": story,
            "takeaway": format!("The broker believes its sources, so each needs a test of its own. {}", limit.what_would_catch_it()),
            "fields": fields,
            "world": world,
        });
        Ok(Self { limit, scenario: Scenario::from_json(&Scenario::FORMAT.wrap(&file))?, faults })
    }
}

impl Limit {
    #[expect(clippy::expect_used, reason = "the tests run every limit")]
    fn example(self) -> &'static Example {
        EXAMPLES.iter().find(|example| example.limit == self).expect("an example of every limit")
    }

    /// A request that the whole broker allows, in a world of which it believes one false thing.
    pub fn scenario(self) -> Scenario {
        self.example().scenario.clone()
    }

    /// What has to go wrong in its run for that to matter.
    pub fn faults(self) -> &'static [Fault] {
        &self.example().faults
    }

    /// The limit whose example this is, if it is one.
    pub fn shown_by(scenario: &Scenario) -> Option<Self> {
        // Asking first spares most pages the reading of the examples.
        if scenario.world().is_honest() {
            return None;
        }
        EXAMPLES.iter().find(|example| example.scenario == *scenario).map(|example| example.limit)
    }
}
