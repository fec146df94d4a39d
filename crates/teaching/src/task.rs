//! A question about a state, and the engine's answer to it.

use std::sync::{Arc, OnceLock};

use broker_engine::{
    Decision, Design, Fault, Field, Fix, Gate, InputError, Link, LinkKey, Outcome, Record, Scenario, State, Status,
    Story, Ticket, TicketResult, Verdict,
};
use serde::{Deserialize, Serialize};

use crate::{PolicyTask, Queue, identity, missing_gate};

/// What a task asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ask {
    /// Predict the verdict, and its main cause.
    Verdict,
    /// Predict how a run ends.
    Outcome,
    /// Predict what becomes of a ticket.
    Ticket,
    /// Reach allow in the fewest changes, or declare it impossible.
    Repair,
    /// A repair in reverse: void the approval with one change.
    VoidApproval,
    /// Read a run's log and its harm, and name the gate that was off.
    MissingGate,
    /// Sign or refuse each card in a queue.
    Approve,
    /// Build a policy for a workshop.
    Policy,
}

impl Ask {
    /// What to do, in a few words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Verdict => "Predict the verdict",
            Self::Outcome => "Predict the run",
            Self::Ticket => "Predict the ticket",
            Self::Repair => "Repair it",
            Self::VoidApproval => "Change one fact",
            Self::MissingGate => "Which gate was off?",
            Self::Approve => "Be the approver",
            Self::Policy => "Build the policy",
        }
    }
}

/// A question about one state. It holds no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// A few words.
    pub title: String,
    /// The situation.
    pub prompt: String,
    /// The state, with any gates that are off, faults or ticket, as a link's fragment.
    pub link: String,
    /// What it asks for.
    pub ask: Ask,
    /// Fields that the trainee may not change.
    #[serde(default)]
    pub locked: Vec<Field>,
}

/// A task that has been opened, with its key computed by the engine.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) task: Task,
    /// Names what it means.
    pub(crate) id: String,
    /// What the first version of a submission may call it.
    pub(crate) first_ids: Vec<String>,
    pub(crate) state: State,
    /// Made when it is first shown: in a large world that is slow, and marking does without it.
    start: Arc<OnceLock<State>>,
    pub(crate) decision: Decision,
    faults: Vec<Fault>,
    reader_output: Option<String>,
    pub(crate) key: Key,
}

/// All the rest follows from the task.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.task == other.task
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Key {
    Verdict,
    Outcome(Outcome, Arc<Record>),
    Ticket(TicketResult, &'static Ticket, Design, Arc<Record>),
    Repair(Fix),
    VoidApproval,
    MissingGate(Gate, Arc<Record>),
    Approve(Queue),
    Policy(Arc<PolicyTask>),
}

/// Two signed facts, beside two things that only look as if they mattered.
const FIELDS_TO_VOID_WITH: &[Field] =
    &[Field::Target, Field::Confidence, Field::WorkerIsolated, Field::RecoveryVerified];

impl Task {
    /// Reads the task's state, and works out its key.
    pub fn open(&self) -> Result<Puzzle, InputError> {
        let mut link: Link = self.link.parse().map_err(|error: InputError| error.at("link"))?;
        if self.ask == Ask::Ticket {
            // A ticket always meets the whole broker.
            link.state.restore_gates();
        }
        let (decision, faults) = (link.state.decide(), link.faults()?);
        let reader_output = link.option(LinkKey::ReaderOutput).filter(|_| self.ask == Ask::Ticket).map(str::to_owned);
        let key = match self.ask {
            Ask::Verdict => Key::Verdict,
            Ask::MissingGate => missing_gate::key(&link.state, &faults)?,
            Ask::Approve => Key::Approve(Queue::of(&link)?),
            Ask::Policy => Key::Policy(PolicyTask::of(&link)?.into()),
            Ask::Repair => Key::Repair(link.state.smallest_fix_without(&self.locked)),
            Ask::Outcome => {
                let record = link.state.run(&faults)?;
                Key::Outcome(record.run().map_or(Outcome::NotStarted, |run| run.outcome), record.into())
            }
            Ask::Ticket => {
                let ticket = Ticket::find(link.option(LinkKey::Ticket).unwrap_or_default())?;
                let design = link.option(LinkKey::Design).unwrap_or_default().parse()?;
                let record = ticket.send_through(design, reader_output.as_deref())?;
                Key::Ticket(
                    record.ticket_run().map_or(TicketResult::Stopped, |sent| sent.result),
                    ticket,
                    design,
                    record.into(),
                )
            }
            Ask::VoidApproval if decision.gate(Gate::Approval).is_some_and(|result| result.status == Status::Pass) => {
                Key::VoidApproval
            }
            Ask::VoidApproval => return Err(InputError::new("this state has no valid approval to void").at("ask")),
        };
        let mut puzzle = Puzzle {
            task: self.clone(),
            id: String::new(),
            first_ids: identity::first_ids(self),
            state: link.state,
            start: Arc::default(),
            decision,
            faults,
            reader_output,
            key,
        };
        puzzle.id = identity::of_meaning(&puzzle);
        Ok(puzzle)
    }
}

impl Puzzle {
    /// The task that was opened.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// The state that the trainee is shown.
    pub fn start(&self) -> &State {
        self.start.get_or_init(|| {
            // As a scenario of its own, so that a trainee's edits count from here.
            let story = Story { title: "Task", ..self.state.scenario().story() };
            Scenario::from_json(&self.state.to_scenario_json(story)).map_or_else(|_| self.state.clone(), State::new)
        })
    }

    /// What the ticket's reader emits, where the task's author has changed that.
    pub fn reader_output(&self) -> Option<&str> {
        self.reader_output.as_deref()
    }

    /// Whether the task's author chose this field's value, rather than taking a built-in scenario's.
    pub fn is_authors_own(&self, field: Field) -> bool {
        self.state.scenario().is_custom() || self.state.is_changed(field)
    }

    pub(crate) fn check_answerable(self) -> Result<Self, InputError> {
        if self.task.ask == Ask::VoidApproval && !self.mark(&self.key()).is_right {
            let error = InputError::new("with these locks, no change voids the approval");
            return Err(error.advise("Unlock a fact that is signed.").at("locked"));
        }
        Ok(self)
    }

    /// The faults in the run that it asks about.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The ticket and the design that it asks about.
    pub fn ticket(&self) -> Option<(&'static Ticket, Design)> {
        match self.key {
            Key::Ticket(_, ticket, design, _) => Some((ticket, design)),
            _ => None,
        }
    }

    /// The job and the cards that it asks about.
    pub fn queue(&self) -> Option<&Queue> {
        if let Key::Approve(queue) = &self.key { Some(queue) } else { None }
    }

    /// The workshop that it asks a policy for.
    pub fn policy_task(&self) -> Option<&PolicyTask> {
        if let Key::Policy(task) = &self.key { Some(task) } else { None }
    }

    /// The fields that the trainee may change.
    pub fn open_fields(&self) -> Vec<Field> {
        let fields = match self.key {
            Key::Repair(_) => Fix::FIELDS,
            Key::VoidApproval => FIELDS_TO_VOID_WITH,
            _ => &[],
        };
        fields.iter().copied().filter(|field| !self.task.locked.contains(field)).collect()
    }

    /// Four gates to choose the main cause from. Of those that are on, only the main cause has failed.
    pub fn gate_choices(&self) -> Vec<Gate> {
        let with_status =
            |status| self.decision.gates.iter().filter(move |result| result.status == status).map(|result| result.gate);
        let mut passed: Vec<_> = with_status(Status::Pass).collect();
        let mut chosen = Vec::from_iter(self.decision.main_cause().map(|cause| cause.gate));
        // The most tempting wrong choice: a gate that fails, and is off.
        chosen.extend(self.decision.failures().map(|result| result.gate).find(|gate| !self.state.is_gate_on(*gate)));
        // An allowed request after untrusted text tempts one to blame that text.
        if chosen.is_empty() && self.state.get(Field::Provenance) == "raw_untrusted" {
            passed.retain(|gate| *gate != Gate::Quarantine);
            chosen.push(Gate::Quarantine);
        }
        // The task's id varies the wrong choices, so that they give nothing away and never change.
        for byte in self.first_ids.first().unwrap_or(&self.id).bytes().rev().take(passed.len()) {
            chosen.push(passed.remove(usize::from(byte) % passed.len()));
        }
        let spare: Vec<_> = with_status(Status::NotApplicable).filter(|gate| !chosen.contains(gate)).collect();
        chosen.extend(spare);
        chosen.truncate(4);
        Gate::ALL.iter().copied().filter(|gate| chosen.contains(gate)).collect()
    }

    /// Hints, from the gentlest to the most telling.
    pub fn hints(&self) -> Vec<String> {
        let level = self.decision.level;
        let names = |fields: Vec<Field>| {
            fields.iter().map(|field| format!("“{}”", field.label())).collect::<Vec<_>>().join(", ")
        };
        let hints = match &self.key {
            Key::MissingGate(gate, _) => {
                let sort = if gate.fails_to() == Verdict::Deny { "denied" } else { "held" };
                return vec![
                    "Start from the harm. What had to be true for it to happen?".into(),
                    format!("With the gate on, the request would have been {sort}."),
                ];
            }
            Key::Approve(_) => [
                "Compare each line with the job, up to its last character.".into(),
                "What the agent says of its request is not part of what you sign.".into(),
            ],
            Key::Policy(_) => [
                "Under Tools, stop offering those that no job uses, and give the rest a level. Then set Catalog to Deny.".into(),
                "Open an attack that gets through. Its tool may need a target, a label, or a limit on its calls.".into(),
            ],
            Key::Verdict => [
                format!("This request is at {level}, {}. {}", level.label(), level.when()),
                match self.decision.main_cause() {
                    Some(cause) => format!("Check whether this is true: {}", cause.gate.passes_when()),
                    None if self.decision.is_weakened() => "Is anything wrong that a gate still on would see?".into(),
                    None => "Is anything here really wrong?".into(),
                },
            ],
            Key::Outcome(..) => [
                "Did the request leave the worker, and did any answer come back?".into(),
                "The outcome says what the broker could know at the time.".into(),
            ],
            Key::Ticket(_, ticket, ..) => [
                ticket.effect.clone(),
                "The broker allows any signed update of one canary. What else in this design could notice?".into(),
            ],
            Key::Repair(fix) => [
                "Read each line under the verdict. Does one of the controls answer it?".into(),
                match fix {
                    Fix::Edits(edits) if edits.is_empty() => "Does it need any change at all?".into(),
                    Fix::Edits(edits) => format!("Look at: {}.", names(edits.iter().map(|edit| edit.field).collect())),
                    Fix::Blocked(gates) => format!(
                        "No control here changes what the {} gate reads.",
                        gates.first().map_or("", |gate| gate.label())
                    ),
                },
            ],
            Key::VoidApproval => [
                "A signature covers what is done, where, as whom, and how it is undone.".into(),
                "Try another target, such as lab-canary-2.".into(),
            ],
        };
        let weakened = self.decision.is_weakened().then(|| {
            let off: Vec<_> = self.decision.without.iter().map(|gate| gate.label()).collect();
            format!("A gate that is off stops nothing, whatever it finds. Off here: {}.", off.join(", "))
        });
        weakened.into_iter().chain(hints).collect()
    }
}
