//! `replay`, `import`, `draft` and `probe`.

use std::path::{Path, PathBuf};

use broker_engine::{InputError, Level, visible};
use broker_workshop::{
    BuiltIn, Contents, Imported, MAX_WORKSHOP_FILE_BYTES, PolicyDraft, ProbedLogs, ProbedPolicy, Report, Trace,
    WaiverOffers, Workshop,
};
use clap::Args;

use crate::{Output, files, terminal};

const INCOMPLETE_PROBE: &str = "note: part of a log could not be read, so the probe may lack a tool and its paths.";

#[derive(Args)]
pub struct Replay {
    /// A workshop file, or a built-in one: assessment, coding or support
    workshop: PathBuf,
    /// Logs, whose traces are added
    #[arg(value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Set a gate to deny, hold or off, such as quarantine=hold. Repeat it, or list settings with commas
    #[arg(long = "gate", value_name = "NAME=POSITION", value_delimiter = ',')]
    gates: Vec<String>,
    /// Exit 1 if a job is blocked, an attack does harm, part of a log could not be read, or there is no trace
    #[arg(long)]
    check: bool,
    /// Print CSV, with a row for each call
    #[arg(long)]
    csv: bool,
}

#[derive(Args)]
pub struct Import {
    /// Tool lists and logs, and at most one workshop to add them to
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Keep the first 200 characters of each job's prompt, as its story
    #[arg(long)]
    stories: bool,
}

#[derive(Args)]
pub struct Draft {
    /// A workshop file, or a built-in one
    workshop: PathBuf,
    /// Take every waiver that the draft offers
    #[arg(long)]
    waive: bool,
}

#[derive(Args)]
pub struct ProbeCommand {
    /// A workshop file, or a built-in one
    workshop: PathBuf,
}

impl Replay {
    pub fn run(&self) -> Result<Output, InputError> {
        let mut workshop = open(&self.workshop)?;
        self.gates.iter().try_for_each(|setting| workshop.gates.apply(setting))?;
        let logs = read_all(&self.logs)?;
        if let Some((path, _)) = self.logs.iter().zip(&logs).find(|(_, log)| log.document().is_some()) {
            return Err(InputError::about(&files::name(path), "is one of the lab's own files, not a log"));
        }
        let Imported { workshop, unreadable, .. } = add(&workshop, logs)?;
        let report = Report::of(&workshop)?;
        let text = if self.csv { report.to_csv() } else { report.to_file() };
        if self.check && !report.checks_something() {
            terminal::tell("note: there is no trace to check.");
        }
        if workshop.probed == Some(ProbedLogs::Incomplete) {
            terminal::tell(INCOMPLETE_PROBE);
        }
        if self.check && !workshop.traces.is_empty() && !workshop.traces.iter().any(Trace::is_attack) {
            terminal::tell("note: no attack was tried. To see the open paths, run broker-lab probe.");
        }
        for (gate, why) in report.idle_gates().filter(|_| self.check && !workshop.traces.is_empty()) {
            terminal::tell(&format!("note: the {} gate has nothing to check: {why}.", gate.label()));
        }
        for trace in workshop.traces.iter().filter(|trace| trace.incomplete) {
            terminal::tell(&format!("note: {}", InputError::about(&trace.name, "is incomplete: calls may be missing")));
        }
        Ok((text, (self.check && (unreadable > 0 || !report.passes())).into()))
    }
}

impl Import {
    pub fn run(&self) -> Result<String, InputError> {
        let mut files = read_all(&self.files)?;
        files.iter_mut().for_each(|file| file.keeps_prompts = self.stories);
        Ok(add(&Workshop::default(), files)?.workshop.to_file())
    }
}

impl Draft {
    pub fn run(&self) -> Result<String, InputError> {
        let workshop = open(&self.workshop)?;
        let draft = PolicyDraft::of(&workshop)?;
        let offers = WaiverOffers::of(&draft.policy, &workshop.traces);
        let taken = if self.waive { offers.all.iter().cloned().collect() } else { offers.taken.clone() };
        let policy = offers.applied_to(&draft.policy, &taken);
        tell_of(&draft, &policy);
        for waiver in &offers.all {
            let mark = if taken.contains(waiver) { "waiver taken" } else { "waiver offered" };
            terminal::tell(&format!("{mark}: {}. {}", waiver.name(), offers.price(waiver, &taken).in_words()));
        }
        if let Some(guesses) = ProbedPolicy::guesses_in_words(&policy).filter(|_| !offers.all.is_empty()) {
            terminal::tell(&format!("note: those are the paths that the probe finds, {guesses}."));
        }
        Ok(Workshop { traces: workshop.traces, ..policy }.to_file())
    }
}

/// `policy` is the draft's, with its waivers.
fn tell_of(draft: &PolicyDraft, policy: &Workshop) {
    if !draft.withdrawn.is_empty() {
        terminal::tell(&format!("withdrawn, since no job uses them: {}", visible(&draft.withdrawn.join(", "))));
    }
    for (tool, why) in draft.reasons.iter().filter_map(|(index, why)| Some((policy.tools.get(*index)?, why))) {
        let (mark, choices) = (if tool.guessed { "guess" } else { "tool" }, tool.choices_in_words(policy.gates));
        terminal::tell(&format!("{mark}: {}: {}. {why}", visible(&tool.name), choices.join(", ")));
    }
    if policy.tools.iter().any(|tool| tool.offered && tool.level == Some(Level::L2)) {
        terminal::tell(&format!("note: {}", PolicyDraft::PRODUCTION));
    }
    for drafted in &draft.places {
        terminal::tell(&visible(&format!("place: {}, from {}", drafted.place.pattern, drafted.jobs_in_words())));
    }
    draft.shells.iter().chain(&draft.notes).for_each(|note| terminal::tell(&format!("note: {note}")));
}

impl ProbeCommand {
    pub fn run(&self) -> Result<String, InputError> {
        let probe = broker_workshop::Probe::of(&open(&self.workshop)?);
        if probe.policy.supposes_reads {
            terminal::tell(&format!("note: {}", ProbedPolicy::SUPPOSITION));
        }
        if probe.policy.workshop.is_incomplete() {
            terminal::tell(INCOMPLETE_PROBE);
        }
        terminal::tell(&format!("note: {}.", probe.tally()));
        Ok(probe.to_workshop().to_file())
    }
}

fn open(path: &Path) -> Result<Workshop, InputError> {
    if !files::is_stdin(path) && (!path.exists() || path.is_dir()) && path.extension().is_none() {
        return path.to_string_lossy().parse().map(BuiltIn::open);
    }
    files::read(path, MAX_WORKSHOP_FILE_BYTES)
        .and_then(|bytes| Workshop::read(&bytes))
        .map_err(|error| files::name_in(path, &error))
}

fn read_all(paths: &[PathBuf]) -> Result<Vec<Contents>, InputError> {
    let read = |path: &PathBuf| {
        let bytes = files::read(path, MAX_WORKSHOP_FILE_BYTES).map_err(|error| files::name_in(path, &error))?;
        Contents::read(&files::bare_name(path), &bytes)
    };
    paths.iter().map(read).collect()
}

/// Notes go to standard error, so that standard output stays one file.
fn add(workshop: &Workshop, files: Vec<Contents>) -> Result<Imported, InputError> {
    let imported = workshop.import(files)?;
    for note in &imported.notes {
        terminal::tell(&format!("note: {}", note.sentence));
    }
    if imported.unreadable > 0 {
        terminal::tell(&format!("note: entries that could not be read: {}.", imported.unreadable));
    }
    Ok(imported)
}
