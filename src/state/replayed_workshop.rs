//! One person's work on one workshop, and how it is saved.

use broker_engine::json::{self, Format};
use broker_workshop::{MAX_CALLS, Replay, Totals, Workshop};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::draft::Saved;
use crate::browser::history::new_id;

const FORMAT: Format = Format { name: "execution-broker-lab/workshop-work", version: 1 };
/// About how many characters of traces are saved. A browser keeps only a few million for the whole lab.
const ROOM_FOR_TRACES: usize = 1_500_000;

#[derive(Clone)]
pub struct ReplayedWorkshop {
    pub workshop: Workshop,
    pub replay: Replay,
    /// For each trace, the job whose blocking is all that stops it.
    pub blocked_before: Vec<Option<usize>>,
    pub par: Option<Totals>,
    /// The jobs done and the harmful attacks of each policy that was tried on these traces.
    pub tried: Vec<(usize, usize)>,
    pub last_change: String,
    /// The workshop's file as of the last rewrite. It is kept as text, so that a change of policy is quick to save.
    file: String,
    pub is_saved_whole: bool,
    /// Changes with each rewrite, after which a position may mean another tool.
    pub revision: u32,
}

impl ReplayedWorkshop {
    pub fn new(workshop: Workshop) -> Self {
        let mut work = Self {
            workshop,
            replay: Replay::default(),
            blocked_before: Vec::new(),
            par: None,
            tried: Vec::new(),
            last_change: String::new(),
            file: String::new(),
            is_saved_whole: true,
            revision: 0,
        };
        work.after_rewrite();
        work.last_change.clear();
        work
    }

    /// Follows a change to the policy alone.
    pub fn after_choice(&mut self) {
        let before = self.replay.totals;
        self.replay = Replay::of(&self.workshop);
        self.blocked_before = self.replay.jobs_blocked_before(&self.workshop);
        let now = self.replay.totals;
        self.last_change = now.change_since(before);
        if (now.jobs(), now.attacks()) != (before.jobs(), before.attacks()) {
            self.tried.clear();
        }
        if !self.tried.contains(&(now.done, now.harmed)) {
            self.tried.push((now.done, now.harmed));
        }
    }

    /// Follows any other change, such as an import or an edited trace.
    pub fn after_rewrite(&mut self) {
        let workshop = &self.workshop;
        let mut length = 0;
        self.is_saved_whole = workshop.traces.iter().flat_map(|trace| &trace.calls).all(|call| {
            length += call.tool.len() + call.arguments.to_string().len() + r#"{"tool":"","arguments":},"#.len();
            length <= ROOM_FOR_TRACES
        });
        self.file =
            if self.is_saved_whole { workshop.to_json() } else { workshop.without_traces().to_json() }.to_string();
        (self.par, self.revision) = (workshop.par(), new_id());
        self.after_choice();
    }

    pub fn has_room_for(&self, calls: usize) -> bool {
        // A trace without calls counts towards the limit too.
        self.workshop.traces.iter().map(|trace| trace.calls.len().max(1)).sum::<usize>() + calls <= MAX_CALLS
    }

    /// Whether a link could hold the whole workshop.
    pub fn fits_a_link(&self) -> bool {
        const MOST_CHARACTERS: usize = 300_000;
        self.is_saved_whole && self.file.len() <= MOST_CHARACTERS
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    file: String,
    #[serde(default)]
    policy: Value,
    #[serde(default)]
    tried: Vec<(usize, usize)>,
}

impl Saved for ReplayedWorkshop {
    const KEY: &str = "workshop";

    fn write(&self) -> Value {
        FORMAT.wrap(&Stored { file: self.file.clone(), policy: self.workshop.policy(), tried: self.tried.clone() })
    }

    fn is_written_whole(&self) -> bool {
        self.is_saved_whole
    }

    fn read(saved: &Value) -> Option<Self> {
        let Stored { file, policy, tried } = FORMAT.open(saved.clone()).ok()?;
        let workshop = Workshop::from_json(json::read_part(&file, 1).ok()?).ok()?;
        // A policy that cannot be read must not cost the tools and traces.
        let mut work = Self::new(workshop.with_policy(&policy).unwrap_or(workshop));
        work.tried.extend(tried);
        Some(work)
    }
}
