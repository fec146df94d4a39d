//! `broker-lab`: a thin shell on the engine, for scripts.
// Those macros panic once a pipe is closed.
#![deny(clippy::print_stdout, clippy::print_stderr)]

mod class_files;
mod files;
mod grade;
mod prove;
mod terminal;
mod verify;
mod workshop;

use std::{path::PathBuf, process::ExitCode};

use broker_engine::{Edit, Fault, Fix, Gate, Incident, InputError, Limit, Scenario, State, json, policy_contract};
use broker_teaching::{GroupBy, OwnOperation};
use clap::{Args, Parser, Subcommand};

const BAD_INPUT: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  broker-lab decide lab-canary --set recovery_verified=false
  broker-lab run scope-drift --without scope,identity
  broker-lab decide lab-canary | broker-lab verify -
  broker-lab grade basics hand-ins.zip
  broker-lab replay coding --gate quarantine=hold

In place of a file, - reads standard input.";

/// Execution Broker Lab: see how an AI agent's proposal becomes authority, and what stops it.
///
/// A teaching model with synthetic data. It has no target, credential, shell or network access.
#[derive(Parser)]
#[command(name = "broker-lab", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in scenarios
    Scenarios,
    /// Print the record of a decision. Exits 0 whatever the verdict
    Decide(Setup),
    /// Check records and replay reports. Exits 0 if verified, 1 mismatch, 2 unreadable, 3 other policy
    Verify {
        /// Record files, or - for standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Decide, run the job if it is allowed, and print the record
    Run {
        #[command(flatten)]
        setup: Setup,
        /// Something that goes wrong, such as lost_reply. Repeat it, or use commas. Given n times, it hits the first n attempts
        #[arg(long = "fault", value_name = "NAME", value_delimiter = ',')]
        faults: Vec<String>,
    },
    /// Print the fewest edits that reach allow: [] if it is allowed already, null if none do
    Fix(Setup),
    /// Send every class of request through the gates, and check the policy's promises
    Prove {
        /// The scenario whose world to check: a built-in id, or a file
        #[arg(default_value = "lab-canary")]
        scenario: PathBuf,
        /// Switch a gate off, say which promises then break, and exit 1. Repeat it, or list gates with commas
        #[arg(long, value_name = "GATE", value_delimiter = ',', value_parser = Gate::find)]
        without: Vec<Gate>,
    },
    /// Print one gate's incident: a request that only it stops, run with and without it
    Incident {
        /// A gate, such as scope
        #[arg(value_parser = Gate::find)]
        gate: Gate,
    },
    /// Print one of a broker's limits: a run in which every gate passes, and harm is done
    Limit {
        /// registry, contract, login, sandbox, target, log, tool_server or signer
        #[arg(value_name = "NAME")]
        limit: Limit,
    },
    /// Print the design for your own operation: its level, how it runs today, the agent's steps, and their tests
    Design {
        /// A design file, as “Your operation” in the page saves it
        file: PathBuf,
    },
    /// Print the policy contract as JSON
    Contract,
    /// Print the evidence worksheet as CSV: blank, or with a row for each record
    Worksheet {
        /// Record files
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Score submissions against an exercise, and print the table as CSV
    Grade {
        /// An exercise file, or a ready lesson's name, such as basics
        exercise: PathBuf,
        /// Submission files, plain records, text with codes, a form's CSV export, saved mail, zips or folders
        #[arg(required = true, value_name = "SUBMISSION")]
        submissions: Vec<PathBuf>,
        /// What stands for one person among plain records that no LMS or mail names: a folder, a file name, or each file
        #[arg(long, value_name = "WHAT", value_parser = grade::group_by())]
        by: Option<GroupBy>,
    },
    /// Replay a workshop's traces through its policy, and print the report
    Replay(workshop::Replay),
    /// Make a workshop from tool lists and logs, and print it
    Import(workshop::Import),
    /// Print a workshop with a least-privilege policy that its honest jobs pass
    Draft(workshop::Draft),
    /// Print a workshop whose traces are the attacks that its policy lets furthest
    Probe(workshop::ProbeCommand),
}

#[derive(Args)]
struct Setup {
    /// A built-in scenario's id, or a scenario file
    scenario: PathBuf,
    /// Change a field, such as recovery_verified=false. Edits are read in order
    #[arg(long = "set", value_name = "FIELD=VALUE")]
    edits: Vec<String>,
    /// Switch a gate off, such as scope. Repeat it, or list gates with commas. "none" switches all back on
    #[arg(long, value_name = "GATE")]
    without: Vec<String>,
}

impl Setup {
    fn state(&self) -> Result<State, InputError> {
        let edits: Vec<Edit> = self.edits.iter().map(|edit| edit.parse()).collect::<Result<_, _>>()?;
        let mut state = State::new(files::scenario(&self.scenario)?).with(&edits)?;
        self.without.iter().try_for_each(|list| state.switch_off(list))?;
        Ok(state)
    }
}

/// What a command prints, and its exit code.
type Output = (String, u8);

fn execute(command: Command) -> Result<Output, InputError> {
    let printed = match command {
        Command::Scenarios => Scenario::shipped().iter().map(scenario_line).collect(),
        Command::Decide(setup) => json::pretty(setup.state()?.record().json()),
        Command::Run { setup, faults } => {
            let faults: Vec<Fault> = faults.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
            json::pretty(setup.state()?.run(&faults)?.json())
        }
        Command::Fix(setup) => match setup.state()?.smallest_fix(&[]) {
            Fix::Edits(edits) => json::compact(&edits),
            Fix::Blocked(_) => "null\n".into(),
        },
        Command::Incident { gate } => json::pretty(&Incident::of(gate).to_json()),
        Command::Limit { limit } => json::pretty(&limit.to_json()?),
        Command::Design { file } => {
            let design = files::open(&file, |bytes| OwnOperation::from_json(&json::read(bytes)?)?.design())?;
            json::pretty(&design.to_json())
        }
        Command::Contract => json::pretty(&policy_contract()?),
        Command::Grade { exercise, submissions, by } => grade::run(&exercise, &submissions, by)?,
        Command::Prove { scenario, without } => return prove::run(&scenario, &without),
        Command::Replay(replay) => return replay.run(),
        Command::Import(import) => import.run()?,
        Command::Draft(draft) => draft.run()?,
        Command::Probe(probe) => probe.run()?,
        Command::Verify { files } => return Ok(verify::run(&files)),
        Command::Worksheet { files } => return Ok(verify::worksheet(&files)),
    };
    Ok((printed, 0))
}

fn scenario_line(scenario: &Scenario) -> String {
    let decision = State::new(scenario.clone()).decide();
    format!("{:<22} {:<5} {}  {}\n", scenario.id(), decision.verdict, decision.level, scenario.story().title)
}

fn main() -> ExitCode {
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        // The message quotes what was typed.
        Err(mistake) if mistake.use_stderr() => {
            terminal::tell_as_is(&mistake.to_string());
            return BAD_INPUT.into();
        }
        Err(help) => help.exit(),
    };
    let printed = execute(command).and_then(|(text, code)| terminal::print(&text).map(|()| code));
    ExitCode::from(printed.unwrap_or_else(|error| {
        terminal::tell(&format!("error: {error}"));
        BAD_INPUT
    }))
}
