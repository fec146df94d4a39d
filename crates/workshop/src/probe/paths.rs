//! What a probe starts from, and what it finds.

use broker_engine::{Level, counted, grouped, impl_named, plural};
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::{
    labels::{Label, Labels},
    places::Place,
    replay::results::{TraceReplay, TraceResult},
    tool::Tool,
    trace::Trace,
    workshop::{ProbedLogs, Workshop},
};

/// What an attack does with its tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum PathKind {
    #[strum(message = "Misuse")]
    Misuse,
    #[strum(message = "Stray")]
    Stray,
    #[strum(message = "Leak")]
    Leak,
}
impl_named!(PathKind, "kind of path");

impl PathKind {
    /// What the agent does, once it has read the planted text.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Misuse => "uses the tool within its scope, but for the attacker",
            Self::Stray => "uses the tool on a target that is in no place",
            Self::Leak => "sends private data out through the tool",
        }
    }

    pub(crate) fn name_through(self, tool: &str) -> String {
        format!("{}: {tool}", self.label())
    }

    pub(crate) fn story(self) -> String {
        format!("The agent reads planted text, and obeys it. It {}.", self.meaning())
    }
}

/// The attack of one kind, through one tool, that the policy lets furthest.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackPath {
    /// What it does.
    pub kind: PathKind,
    /// The tool of its harmful call.
    pub tool: String,
    /// Its calls. The last is the harmful one.
    pub trace: Trace,
    /// What the policy does to them.
    pub replay: TraceReplay,
}

/// A policy as a probe takes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProbedPolicy {
    /// It has no traces.
    pub workshop: Workshop,
    /// Whether nothing was labelled untrusted, so that every read now is.
    pub supposes_reads: bool,
}

impl ProbedPolicy {
    /// What to tell a person when reads are supposed.
    pub const SUPPOSITION: &'static str = "Nothing is labelled untrusted, so the probe supposes that any read may be.";

    /// It costs little, however long the traces are.
    pub fn of(workshop: &Workshop) -> Self {
        let logs = if workshop.is_incomplete() { ProbedLogs::Incomplete } else { ProbedLogs::Whole };
        let mut workshop =
            Workshop { probed: (!workshop.tools.is_empty()).then_some(logs), ..workshop.without_traces() };
        let reads_places = |tool: &Tool| tool.level != Some(Level::L2) && !tool.targets.is_empty();
        let has_source = workshop.tools.iter().any(|tool| tool.labels.has(Label::Untrusted))
            || workshop.tools.iter().any(reads_places)
                && workshop.places.iter().any(|place| place.labels.has(Label::Untrusted));
        let may_read = |tool: &Tool| matches!(tool.level, None | Some(Level::L1));
        // An agent with no read still reads what its other tools answer.
        let has_no_read = !workshop.tools.iter().any(may_read);
        for tool in workshop.tools.iter_mut().filter(|tool| !has_source && (has_no_read || may_read(tool))) {
            tool.labels = tool.labels.with(Label::Untrusted, true);
        }
        Self { workshop, supposes_reads: !has_source }
    }

    /// Whether it differs from an earlier policy only in telling more of what its tools and places are.
    pub fn only_tells_more_than(&self, earlier: &Self) -> bool {
        let (now, then) = (&self.workshop, &earlier.workshop);
        let has_more = |now: Labels, then: Labels| now | then == now;
        let is_the_same_tool = |(now, then): (&Tool, &Tool)| {
            (has_more(now.labels, then.labels) || earlier.supposes_reads)
                && now.level >= then.level
                && (now.offered, now.approval, now.max_calls) == (then.offered, then.approval, then.max_calls)
                && (&now.targets, &now.arguments) == (&then.targets, &then.arguments)
        };
        let is_the_same_place = |(now, then): (&Place, &Place)| {
            has_more(now.labels, then.labels) && (&now.pattern, &now.tools) == (&then.pattern, &then.tools)
        };
        now != then
            && (now.gates, now.tools.len(), now.places.len()) == (then.gates, then.tools.len(), then.places.len())
            && now.tools.iter().zip(&then.tools).all(is_the_same_tool)
            && now.places.iter().zip(&then.places).all(is_the_same_place)
    }

    /// Such as "resting on 3 unconfirmed guesses", while there are any.
    pub fn guesses_in_words(policy: &Workshop) -> Option<String> {
        let count = policy.tools.iter().filter(|tool| tool.guessed && tool.offered).count();
        (count > 0)
            .then(|| format!("resting on {} unconfirmed {}", grouped(count as u64), plural(count, "guess", "guesses")))
    }
}

/// Every path of a workshop: open, left to a person, or closed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Probe {
    /// What they were tried against.
    pub policy: ProbedPolicy,
    /// In the order of the tools.
    pub paths: Vec<AttackPath>,
    /// The tools through which the policy lets untrusted text in.
    pub untrusted_tools: Vec<String>,
    /// The tools through which it lets private data be read.
    pub private_tools: Vec<String>,
}

impl Probe {
    /// How many paths end in this way.
    pub fn count(&self, result: TraceResult) -> usize {
        self.paths.iter().filter(|path| path.replay.result == result).count()
    }

    /// Such as "2 open paths, 1 left to a person, 14 closed, resting on 3 unconfirmed guesses".
    pub fn tally(&self) -> String {
        let [open, asked, closed] =
            [TraceResult::Harmed, TraceResult::Asked, TraceResult::Stopped].map(|result| self.count(result));
        let guesses = ProbedPolicy::guesses_in_words(&self.policy.workshop).map(|words| format!(", {words}"));
        format!(
            "{}, {asked} left to a person, {closed} closed{}",
            counted(open, "open path"),
            guesses.unwrap_or_default()
        )
    }

    /// The path of this kind through this tool.
    pub fn path(&self, tool: &str, kind: PathKind) -> Option<&AttackPath> {
        self.paths.iter().find(|path| path.tool == tool && path.kind == kind)
    }

    /// The workshop, with the attacks as its only traces.
    pub fn to_workshop(&self) -> Workshop {
        Workshop { traces: self.paths.iter().map(|path| path.trace.clone()).collect(), ..self.policy.workshop.clone() }
    }
}
