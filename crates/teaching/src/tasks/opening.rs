//! Reads a task's state, and has the engine work out its key.

use std::sync::Arc;

use broker_engine::{Gate, InputError, Outcome, POLICY_VERSION, State, Status, Ticket, TicketResult};

use super::{
    forgery::Forgery,
    identity, limit, missing_gate,
    open_task::{Key, OpenTask},
    policy::PolicyTask,
    queue::Queue,
    record_goal::RecordGoal,
    record_reading::RecordReading,
    task::{Ask, Task},
};
use crate::link::LinkKey;

impl Task {
    /// Opens the task under today's rules.
    pub fn open(&self) -> Result<OpenTask, InputError> {
        OpenTask::as_of(POLICY_VERSION, self)
    }
}

impl OpenTask {
    /// The task as it stood under the rules of a policy version.
    pub(crate) fn as_of(policy_version: u32, task: &Task) -> Result<Self, InputError> {
        let mut link = task.read_link()?;
        if task.ask == Ask::Ticket {
            // A ticket always meets the whole broker.
            link.state.restore_gates();
        }
        link.state = link.state.as_of(policy_version)?;
        let (decision, faults) = (link.state.decide(), link.faults()?);
        let faults = if task.ask == Ask::Record { Vec::new() } else { faults };
        let reader_output = link.option(LinkKey::ReaderOutput).filter(|_| task.ask == Ask::Ticket).map(str::to_owned);
        let key = match task.ask {
            Ask::Verdict => Key::Verdict,
            Ask::MissingGate => missing_gate::key(&link.state, &faults)?,
            Ask::Limit => limit::key(&link.state, &faults)?,
            Ask::Approve => Key::Approve(Queue::of(&link)?),
            Ask::Policy => Key::Policy(PolicyTask::of(&link)?.into()),
            Ask::ReadRecord => Key::ReadRecord(RecordReading::of(&link)?),
            Ask::Forgery => Key::Forgery(Forgery::of(&link.state)?.into()),
            Ask::Record => {
                let goal = RecordGoal::of(&link, task.any_gate)?;
                let start = State::new(link.state.scenario().clone());
                let example = std::mem::replace(&mut link.state, start);
                Key::Record(goal, link.option(LinkKey::Goal).is_none().then(|| example.into()))
            }
            Ask::Repair => Key::Repair(link.state.smallest_fix(&task.locked)),
            Ask::Outcome => {
                let record = link.state.run(&faults)?;
                Key::Outcome(record.run().map_or(Outcome::NotStarted, |run| run.outcome), record.into())
            }
            Ask::Ticket => {
                let ticket = Ticket::find(link.option(LinkKey::Ticket).unwrap_or_default())?;
                let design = link.option(LinkKey::Design).unwrap_or_default().parse()?;
                let record = ticket.send_through(policy_version, design, reader_output.as_deref())?;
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
        let mut open_task = Self {
            task: task.clone(),
            id: String::new(),
            first_ids: identity::first_ids(task),
            state: link.state,
            start: Arc::default(),
            decision,
            faults,
            reader_output,
            key,
        };
        open_task.id = identity::of_meaning(&open_task);
        Ok(open_task)
    }
}
