//! A task that has been opened: its state, and the engine's answer to it.

use std::sync::{Arc, OnceLock};

use broker_engine::{
    Decision, Design, Fault, Field, Fix, Gate, Limit, Outcome, Record, Scenario, State, Story, Ticket, TicketResult,
};

use super::{
    forgery::Forgery,
    policy::PolicyTask,
    queue::Queue,
    record_goal::RecordGoal,
    record_reading::{RecordQuestion, RecordReading},
    task::Task,
};

/// A task that has been opened, with its key computed by the engine.
#[derive(Clone, Debug)]
pub struct OpenTask {
    pub(crate) task: Task,
    /// Names what it means.
    pub(crate) id: String,
    /// What the first version of a submission may call it.
    pub(crate) first_ids: Vec<String>,
    pub(crate) state: State,
    /// Made when it is first shown: in a large world that is slow, and marking does without it.
    pub(crate) start: Arc<OnceLock<State>>,
    pub(crate) decision: Decision,
    pub(crate) faults: Vec<Fault>,
    pub(crate) reader_output: Option<String>,
    pub(crate) key: Key,
}

/// All the rest follows from the task.
impl PartialEq for OpenTask {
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
    Limit(Limit, Arc<Record>),
    Approve(Queue),
    Policy(Arc<PolicyTask>),
    /// With the instructor's example, unless that was taken out.
    Record(RecordGoal, Option<Arc<State>>),
    ReadRecord(RecordReading),
    Forgery(Arc<Forgery>),
}

/// Two signed facts, beside two things that only look as if they mattered.
const FIELDS_TO_VOID_WITH: &[Field] =
    &[Field::Target, Field::Confidence, Field::WorkerIsolated, Field::RecoveryVerified];

impl OpenTask {
    /// The task that was opened.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// The state that the trainee is shown.
    pub fn start(&self) -> &State {
        // A record names the scenario that it starts from.
        if matches!(self.key, Key::Record(..)) {
            return &self.state;
        }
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

    /// The faults in the run that it asks about.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The ticket and the design that it asks about.
    pub fn ticket(&self) -> Option<(&'static Ticket, Design)> {
        if let Key::Ticket(_, ticket, design, _) = self.key { Some((ticket, design)) } else { None }
    }

    /// The record of the run or the ticket that it asks about.
    pub fn record(&self) -> Option<Record> {
        match &self.key {
            Key::Outcome(_, record) | Key::Ticket(.., record) | Key::MissingGate(_, record) | Key::Limit(_, record) => {
                Some(Record::clone(record))
            }
            Key::Verdict => self.state.run(&[]).ok(),
            Key::Repair(_)
            | Key::VoidApproval
            | Key::Approve(_)
            | Key::Policy(_)
            | Key::Record(..)
            | Key::ReadRecord(_)
            | Key::Forgery(_) => None,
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

    /// What the record that it asks for must show.
    pub fn record_goal(&self) -> Option<&RecordGoal> {
        if let Key::Record(goal, _) = &self.key { Some(goal) } else { None }
    }

    /// The record to read, and the question.
    pub fn reading(&self) -> Option<&RecordReading> {
        if let Key::ReadRecord(reading) = &self.key { Some(reading) } else { None }
    }

    /// The three records, of which one is forged.
    pub fn forgery(&self) -> Option<&Forgery> {
        if let Key::Forgery(forgery) = &self.key { Some(forgery) } else { None }
    }

    /// The question that a line of a record answers, if it asks one.
    pub fn line_question(&self) -> Option<&'static str> {
        let forged = self.forgery().map(|_| "Which line of which record was edited?");
        self.reading().map(RecordReading::question).or(forged)
    }

    /// The gate that a right answer shows someone to understand, if there is one.
    pub fn gate(&self) -> Option<Gate> {
        match &self.key {
            Key::Verdict | Key::Repair(_) => self.decision.main_cause().map(|cause| cause.gate),
            Key::MissingGate(gate, _) => Some(*gate),
            Key::VoidApproval | Key::Approve(_) => Some(Gate::Approval),
            Key::Ticket(..) => Some(Gate::Quarantine),
            Key::Record(goal, _) => goal.first_gate(),
            Key::ReadRecord(reading) => (reading.question == RecordQuestion::ChangedFact).then_some(Gate::Approval),
            Key::Outcome(..) | Key::Limit(..) | Key::Policy(_) | Key::Forgery(_) => None,
        }
    }

    /// Whether leaving everything as it is would be right.
    pub fn needs_no_change(&self) -> bool {
        matches!(&self.key, Key::Repair(Fix::Edits(edits)) if edits.is_empty())
            || self.record_goal().is_some_and(|goal| goal.mark(&self.state).is_right)
    }

    /// The fields that the trainee may change.
    pub fn open_fields(&self) -> Vec<Field> {
        let fields = match self.key {
            Key::Repair(_) => Fix::FIELDS,
            Key::VoidApproval => FIELDS_TO_VOID_WITH,
            Key::Verdict
            | Key::Outcome(..)
            | Key::Ticket(..)
            | Key::MissingGate(..)
            | Key::Limit(..)
            | Key::Approve(_)
            | Key::Policy(_)
            | Key::Record(..)
            | Key::ReadRecord(_)
            | Key::Forgery(_) => &[],
        };
        fields.iter().copied().filter(|field| !self.task.locked.contains(field)).collect()
    }
}
