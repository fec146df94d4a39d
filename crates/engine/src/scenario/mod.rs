//! Scenarios: a story, the fields' first values, and the world they happen in.

pub(crate) mod file;

use std::sync::{Arc, LazyLock};

use serde_json::Value;

use self::file::{ScenarioFile, Story};
use crate::{
    error::{InputError, Mistakes},
    fields::table::Values,
    input_limits::MAX_FILE_BYTES,
    json::{self, Format},
    named,
    policy::gate_set::GateSet,
    short_contract::FilledContract,
    world::World,
};

/// Room for the rest of a record, with every field at its limit, around the scenario that it holds.
const RECORD_ALLOWANCE: usize = 3_000_000;

#[expect(clippy::expect_used, reason = "the files are compiled in, and every test reads them")]
static BUILT_IN_WORLD: LazyLock<World> = LazyLock::new(|| {
    json::read(include_bytes!("../../../../scenarios/world.json"))
        .and_then(|world| json::typed(&world))
        .expect("world.json")
});
static BUILT_IN_DIGEST: LazyLock<String> = LazyLock::new(|| BUILT_IN_WORLD.digest());

#[expect(clippy::expect_used, reason = "the files are compiled in, and every test reads them")]
static SHIPPED: LazyLock<Vec<Scenario>> = LazyLock::new(|| {
    let files: &[&str] = include!(concat!(env!("OUT_DIR"), "/scenarios.rs"));
    let load = |text: &str| Loaded::read(&json::read(text.as_bytes())?);
    files.iter().map(|text| Scenario(Arc::new(load(text).expect("a file in scenarios/")))).collect()
});

/// A starting point for the lab. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario(Arc<Loaded>);

#[derive(Debug, PartialEq, Eq)]
struct Loaded {
    file: ScenarioFile,
    values: Values,
    signed: Option<Values>,
    custom_world_digest: Option<String>,
    /// A custom scenario as links hold it, packed once rather than on every edit.
    packed: Option<String>,
}

impl Loaded {
    fn read(document: &Value) -> Result<Self, Mistakes> {
        Scenario::FORMAT.check(document)?;
        let mut file: ScenarioFile = json::typed(document)?;
        let mut found = Mistakes::default();
        file.check_words(&mut found);
        let custom_world = file.world.take().filter(|world| *world != *BUILT_IN_WORLD);
        if let Some(world) = &custom_world {
            found.inside("world", |found| world.check(found));
        }
        let world = custom_world.as_ref().unwrap_or(&BUILT_IN_WORLD);
        let read = file.values(world, &mut found);
        let (values, signed) = found.or(read)?;

        file.write_values(world, &values, signed.as_ref());
        let custom_world_digest = custom_world.as_ref().map(World::digest);
        file.world = custom_world;
        Ok(Self { file, values, signed, custom_world_digest, packed: None })
    }

    fn read_custom(document: &Value) -> Result<Self, Mistakes> {
        let loaded = Self::read(FilledContract::fill_in(document)?.as_ref().unwrap_or(document))?;
        let as_in_a_record = Value::from_iter([[json::value(&loaded.file)]]);
        if json::pretty(&as_in_a_record).len() + RECORD_ALLOWANCE > MAX_FILE_BYTES {
            let cause = "the scenario takes more than 2 MB, so its records could pass the limit of 5 MB on files";
            return Err(InputError::new(cause).into());
        }
        Ok(loaded)
    }
}

impl Scenario {
    /// The format of a scenario file.
    pub const FORMAT: Format = file::FORMAT;

    /// The built-in scenarios.
    pub fn shipped() -> &'static [Self] {
        &SHIPPED
    }

    /// The built-in scenario with this id.
    pub fn find(id: &str) -> Result<Self, InputError> {
        named::find("scenario", id, Self::shipped(), Self::id).cloned()
    }

    /// Opens a scenario file that [`json::read`] has read. A copy of a built-in scenario is that scenario.
    pub fn from_json(document: &Value) -> Result<Self, InputError> {
        let mut loaded = Loaded::read_custom(document).map_err(Mistakes::first)?;
        if let Some(shipped) = SHIPPED.iter().find(|shipped| shipped.0.file == loaded.file) {
            return Ok(shipped.clone());
        }
        loaded.packed = Some(json::pack(&json::value(&loaded.file)));
        Ok(Self(Arc::new(loaded)))
    }

    /// Every mistake in a scenario file, each with its place. It is empty exactly when [`from_json`](Self::from_json)
    /// succeeds. A file of the wrong shape gives only its first.
    pub fn mistakes(document: &Value) -> Vec<InputError> {
        Loaded::read_custom(document).err().unwrap_or_default().all()
    }

    /// The scenario as a file holds it.
    pub fn to_json(&self) -> Value {
        json::value(&self.0.file)
    }

    /// Its short, stable name.
    pub fn id(&self) -> &str {
        &self.0.file.id
    }

    /// Its title, story, thing to try and takeaway.
    pub fn story(&self) -> Story<'_> {
        self.0.file.story()
    }

    /// Whether it is someone's own rather than built in.
    pub fn is_custom(&self) -> bool {
        self.0.packed.is_some()
    }

    /// Whether it brings its own registries.
    pub fn has_custom_world(&self) -> bool {
        self.0.file.world.is_some()
    }

    pub(crate) fn packed(&self) -> Option<&str> {
        self.0.packed.as_deref()
    }

    /// The registries that its requests are looked up in.
    pub fn world(&self) -> &World {
        self.0.file.world.as_ref().unwrap_or_else(|| &BUILT_IN_WORLD)
    }

    /// Names its registries, apart from their descriptions.
    pub fn world_digest(&self) -> &str {
        self.0.custom_world_digest.as_ref().unwrap_or_else(|| &BUILT_IN_DIGEST)
    }

    pub(crate) fn format_version(&self) -> u32 {
        self.0.file.version
    }

    pub(crate) fn gates_off(&self) -> GateSet {
        GateSet::of(&self.0.file.without)
    }

    pub(crate) fn values(&self) -> &Values {
        &self.0.values
    }

    pub(crate) fn signed(&self) -> Option<&Values> {
        self.0.signed.as_ref()
    }
}
