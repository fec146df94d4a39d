//! `replay` and `import`.

use std::path::{Path, PathBuf};

use broker_engine::{InputError, json};
use broker_workshop::{BuiltIn, Contents, MAX_INPUT_BYTES, Report, Workshop};
use clap::Args;

use crate::{Output, files};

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
    /// Exit 1 if a job is blocked, or an attack does harm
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
}

impl Replay {
    pub fn run(&self) -> Result<Output, InputError> {
        let mut workshop = open(&self.workshop)?;
        self.gates.iter().try_for_each(|setting| workshop.gates.apply(setting))?;
        let logs = read_all(&self.logs)?;
        if let Some((path, _)) = self.logs.iter().zip(&logs).find(|(_, log)| log.document().is_some()) {
            return Err(InputError::about(&files::name(path), "is one of the lab's own files, not a log"));
        }
        let workshop = add(&workshop, logs)?;
        let report = Report::of(&workshop)?;
        let text = if self.csv { report.to_csv() } else { json::pretty(&report.to_json()) };
        Ok((text, (self.check && !report.totals().meets_goal()).into()))
    }
}

impl Import {
    pub fn run(&self) -> Result<String, InputError> {
        Ok(json::pretty(&add(&Workshop::default(), read_all(&self.files)?)?.to_json()))
    }
}

fn open(path: &Path) -> Result<Workshop, InputError> {
    if !files::is_stdin(path) && !path.exists() && path.extension().is_none() {
        return path.to_string_lossy().parse().map(BuiltIn::open);
    }
    files::read(path, MAX_INPUT_BYTES)
        .and_then(|bytes| Workshop::read(&bytes))
        .map_err(|error| files::name_in(path, &error))
}

fn read_all(paths: &[PathBuf]) -> Result<Vec<Contents>, InputError> {
    let read = |path: &PathBuf| {
        let bytes = files::read(path, MAX_INPUT_BYTES).map_err(|error| files::name_in(path, &error))?;
        Contents::read(&files::bare_name(path), &bytes)
    };
    paths.iter().map(read).collect()
}

/// Notes go to standard error, so that standard output stays one file.
fn add(workshop: &Workshop, files: Vec<Contents>) -> Result<Workshop, InputError> {
    let imported = workshop.import(files)?;
    for note in &imported.notes {
        eprintln!("note: {}", files::printable(&note.sentence.to_string()));
    }
    if imported.unreadable > 0 {
        eprintln!("note: entries that could not be read: {}.", imported.unreadable);
    }
    Ok(imported.workshop)
}
