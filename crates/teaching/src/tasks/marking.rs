//! Marks an answer, and explains a mistake from the engine's own reasons.

use broker_engine::{
    Decision, Edit, EventKind, Field, Fix, Gate, InputError, POLICY_VERSION, Record, Sentence, State, Verdict, counted,
};
use broker_workshop::Rules;

use super::{
    answer::Answer,
    gates_off::with_gates_off,
    limit,
    mark::{Mark, say, with_reason},
    open_task::{Key, OpenTask},
    task::Ask,
};

impl OpenTask {
    /// A right answer, computed by the engine.
    pub fn key(&self) -> Answer {
        match &self.key {
            Key::Verdict => Answer::Verdict(self.decision.verdict, self.decision.main_cause().map(|cause| cause.gate)),
            Key::Outcome(outcome, _) => Answer::Outcome(*outcome),
            Key::Ticket(result, ..) => Answer::Ticket(*result),
            Key::MissingGate(gate, _) => Answer::Gate(*gate),
            Key::Limit(limit, _) => Answer::Limit(*limit),
            Key::Approve(queue) => queue.key(),
            Key::Policy(task) => task.key(),
            Key::Record(_, Some(example)) => Answer::record_of(example),
            Key::Record(goal, None) => goal.solve(&self.state).map_or_else(
                || Answer::UnfitRecord("Any record that meets the goal".into()),
                |state| Answer::record_of(&state),
            ),
            Key::ReadRecord(reading) => Answer::Line(reading.right_lines().into_iter().next().unwrap_or_default()),
            Key::Forgery(forgery) => forgery.key(),
            Key::Repair(Fix::Edits(edits)) => Answer::Edits(edits.clone()),
            Key::Repair(Fix::Blocked(_)) => Answer::Impossible,
            Key::VoidApproval => {
                let other_value = |field| {
                    let now = self.state.get(field);
                    let other_asset = self.state.world().assets.iter().rfind(|asset| asset.alias != now);
                    match other_asset {
                        Some(asset) if field == Field::Target => asset.alias.clone(),
                        _ => (now == "false").to_string(),
                    }
                };
                let flips = self.open_fields().into_iter().map(|field| vec![Edit::new(field, other_value(field))]);
                flips.rev().map(Answer::Edits).find(|answer| self.mark(answer).is_right).unwrap_or(Answer::Impossible)
            }
        }
    }

    /// Marks an answer by replaying it.
    pub fn mark(&self, answer: &Answer) -> Mark {
        match (&self.key, answer) {
            (Key::Verdict, Answer::Verdict(verdict, cause)) => self.mark_verdict(*verdict, *cause),
            (Key::Outcome(outcome, record), Answer::Outcome(chosen)) => mark_ending(
                (outcome.label(), record.run().map_or(outcome.meaning(), |run| run.meaning())),
                (chosen.label(), chosen.meaning()),
                turning_points(record),
            ),
            (Key::Ticket(result, _, _, record), Answer::Ticket(chosen)) => {
                let parts = record.ticket_run().into_iter().flat_map(|sent| &sent.parts);
                let notes = parts.flat_map(|part| {
                    part.notes.iter().map(|note| say("{1}: ", part.role.label(), "").then(note.clone()))
                });
                let mark = mark_ending(
                    (result.label(), result.meaning()),
                    (chosen.label(), chosen.meaning()),
                    notes.collect(),
                );
                Mark::new(mark.is_right, mark.feedback, [Gate::Quarantine])
            }
            (Key::MissingGate(missing, _), Answer::Gate(chosen)) => self.mark_missing_gate(*missing, *chosen),
            (Key::Limit(wrong, record), Answer::Limit(chosen)) => limit::mark(record, *wrong, *chosen),
            (Key::Approve(queue), Answer::Signed(signed)) => queue.mark(signed),
            (Key::Policy(task), Answer::Policy(policy)) => task.mark(Rules::NEWEST, policy),
            (Key::Record(goal, _), Answer::Record { edits, without }) => match self.state.clone().with(edits) {
                Ok(state) => goal.mark(&with_gates_off(state, without)),
                Err(error) => Mark::new(false, vec![cannot_replay(&error)], []),
            },
            (Key::Record(goal, _), Answer::UnfitRecord(_)) => {
                Mark::new(false, vec![Sentence::verbatim(format!("The goal: {}", goal.in_words().join(" ")))], [])
            }
            (Key::ReadRecord(reading), Answer::Line(line)) => reading.mark(line),
            (Key::Forgery(forgery), Answer::Forged(place, line)) => forgery.mark(*place, line),
            (Key::Repair(fix), Answer::Impossible) => self.mark_impossible(fix),
            (Key::Repair(_) | Key::VoidApproval, Answer::Edits(edits)) => match (self.after(edits), &self.key) {
                (Err(why), _) => Mark::new(false, vec![why], []),
                (Ok(state), Key::Repair(fix)) => mark_repair(&state.decide(), self.count_changes(edits), fix),
                (Ok(state), _) => mark_voiding(&state, edits),
            },
            (
                Key::Verdict
                | Key::Outcome(..)
                | Key::Ticket(..)
                | Key::MissingGate(..)
                | Key::Limit(..)
                | Key::Approve(_)
                | Key::Policy(_)
                | Key::Repair(_)
                | Key::VoidApproval
                | Key::Record(..)
                | Key::ReadRecord(_)
                | Key::Forgery(_),
                _,
            ) => Mark::new(false, vec!["That is an answer to another kind of task.".into()], []),
        }
    }

    /// Marks an answer that may date from an earlier policy version, or earlier rules of the workshop. What was right
    /// then stays right.
    pub(crate) fn mark_as_of(&self, policy_version: u32, rules: Rules, answer: &Answer) -> Mark {
        if let (Key::Policy(task), Answer::Policy(policy)) = (&self.key, answer) {
            return task.mark(rules, policy);
        }
        let mark = self.mark(answer);
        if mark.is_right || policy_version >= POLICY_VERSION {
            return mark;
        }
        let then = Self::as_of(policy_version, &self.task).map(|then| then.mark(answer));
        then.ok().filter(|then| then.is_right).unwrap_or(mark)
    }

    pub(crate) fn check_answerable(self) -> Result<Self, InputError> {
        if self.task.ask == Ask::VoidApproval && !self.mark(&self.key()).is_right {
            let error = InputError::new("with these locks, no change voids the approval");
            return Err(error.advise("Unlock a fact that is signed.").at("locked"));
        }
        Ok(self)
    }

    /// Signing again is good practice, so a signature counts only where the repair needs one, and then only once.
    fn count_changes(&self, edits: &[Edit]) -> usize {
        let is_signing =
            |edit: &&Edit| edit.field == Field::Approval && edit.value.trim().eq_ignore_ascii_case(&Edit::sign().value);
        let others: Vec<_> = edits.iter().filter(|edit| !is_signing(edit)).cloned().collect();
        let is_allowed_unsigned = self.after(&others).is_ok_and(|state| state.decide().verdict == Verdict::Allow);
        others.len() + usize::from(!is_allowed_unsigned)
    }

    /// The state that an answer leaves: the task's own, unless the answer changes it.
    pub fn state_after(&self, answer: &Answer) -> State {
        let start = self.start();
        if let Answer::Edits(edits) = answer
            && self.after(edits).is_ok()
        {
            return start.clone().with(edits).unwrap_or_else(|_| start.clone());
        }
        if let Answer::Record { edits, without } = answer
            && let Ok(state) = start.clone().with(edits)
        {
            return with_gates_off(state, without);
        }
        start.clone()
    }

    fn after(&self, edits: &[Edit]) -> Result<State, Sentence> {
        let open = self.open_fields();
        if let Some(edit) = edits.iter().find(|edit| !open.contains(&edit.field)) {
            return Err(say("“{1}” is locked in this task.", edit.field.label(), ""));
        }
        self.state.clone().with(edits).map_err(|error| cannot_replay(&error))
    }

    fn mark_verdict(&self, verdict: Verdict, cause: Option<Gate>) -> Mark {
        let decision = &self.decision;
        let main_cause = decision.main_cause().map(|cause| cause.gate);
        let mut feedback = Vec::new();
        if verdict != decision.verdict {
            feedback.push(say("You chose {1}, and the broker says {2}.", verdict.label(), decision.verdict.label()));
        }
        if let Some(chosen) = cause.filter(|chosen| Some(*chosen) != main_cause) {
            let lead_in = if self.state.is_gate_on(chosen) {
                "The {1} gate is not the cause. "
            } else {
                "The {1} gate is off, so what it finds does not count. "
            };
            feedback.push(with_reason(decision, chosen, lead_in));
        }
        feedback.push(match main_cause {
            Some(gate) => with_reason(decision, gate, "The {1} gate stops it. "),
            None if decision.is_weakened() => "No gate that is on stops it.".into(),
            None => "Every gate that applies passes.".into(),
        });
        feedback.extend(decision.weakening());
        feedback.extend(match (verdict, decision.verdict) {
            (Verdict::Hold, Verdict::Deny) => Some("That gate denies: the broker does not give this authority.".into()),
            (Verdict::Deny, Verdict::Hold) => {
                Some("That gate only holds: the broker could allow this once a safeguard is in place.".into())
            }
            _ => None,
        });
        Mark::new((verdict, cause) == (decision.verdict, main_cause), feedback, main_cause.or(cause))
    }

    fn mark_impossible(&self, fix: &Fix) -> Mark {
        match fix {
            Fix::Blocked(gates) => {
                let reasons = gates
                    .iter()
                    .map(|gate| with_reason(&self.decision, *gate, "No safeguard here gets past the {1} gate. "));
                Mark::new(true, reasons.take(1).collect(), [])
            }
            Fix::Edits(edits) => {
                let cause = self.decision.main_cause().map(|cause| cause.gate);
                let count = say("It can be allowed. Changes needed: {1}.", &edits.len().to_string(), "");
                Mark::new(
                    false,
                    [count]
                        .into_iter()
                        .chain(cause.map(|gate| with_reason(&self.decision, gate, "Start with the {1} gate. ")))
                        .collect(),
                    cause,
                )
            }
        }
    }
}

fn cannot_replay(error: &InputError) -> Sentence {
    Sentence::verbatim(format!("The changes cannot be replayed: {}", error.message()))
}

fn mark_repair(decision: &Decision, changes: usize, fix: &Fix) -> Mark {
    match (decision.main_cause(), fix) {
        (Some(cause), _) => {
            let lead_in = if cause.gate.fails_to() == Verdict::Deny {
                "It is still denied, by the {1} gate. "
            } else {
                "It is still held, by the {1} gate. "
            };
            Mark::new(false, vec![with_reason(decision, cause.gate, lead_in)], [cause.gate])
        }
        (None, Fix::Edits(fewest)) if changes > fewest.len() => {
            let template =
                "It is allowed, but you made {1}, and it can be done in {2}. Which of yours does no gate ask for?";
            Mark::new(false, vec![say(template, &counted(changes, "change"), &fewest.len().to_string())], [])
        }
        (None, _) => Mark::new(true, vec!["It is allowed, with no change to spare.".into()], []),
    }
}

fn mark_voiding(state: &State, edits: &[Edit]) -> Mark {
    let decision = &state.decide();
    let is_void = state.approval_card().facts.iter().any(|fact| fact.changed_to.is_some());
    let feedback = match (is_void, edits) {
        (true, [_]) => with_reason(decision, Gate::Approval, ""),
        (true, _) => with_reason(decision, Gate::Approval, "One change is enough, and you made more. "),
        (false, []) => "Nothing has changed yet.".into(),
        (false, [edit, ..]) => say(
            "That did not void the signature: your change to “{1}” alters no signed fact. A person signs what is done, where, as whom, and how it is undone.",
            edit.field.label(),
            "",
        ),
    };
    let other_cause = decision.main_cause().map(|cause| cause.gate).filter(|gate| gate.fails_to() == Verdict::Deny);
    let denial = other_cause.map(|gate| with_reason(decision, gate, "The broker now says Deny, at the {1} gate. "));
    Mark::new(is_void && edits.len() == 1, [feedback].into_iter().chain(denial).collect(), [Gate::Approval])
}

/// Each ending is a label and its meaning.
fn mark_ending(actual: (&str, &str), chosen: (&str, &str), story: Vec<Sentence>) -> Mark {
    let mistake = (chosen != actual).then(|| say("“{1}” would mean: ", chosen.0, "").then(chosen.1.into()));
    let ending = say("The end is “{1}”. ", actual.0, "").then(actual.1.into());
    Mark::new(chosen == actual, mistake.into_iter().chain(story).chain([ending]).collect(), [])
}

fn turning_points(record: &Record) -> Vec<Sentence> {
    use EventKind::*;
    let is_turning_point = |kind| {
        matches!(
            kind,
            Revocation
                | SendFailed
                | TokenRefused
                | TargetRejected
                | NoReply
                | Retry
                | Pause
                | Observation
                | Incident
                | PreStateDiffers
                | NeighbourTouched
        )
    };
    let events = record.events().iter().filter(|event| is_turning_point(event.kind)).map(|event| &event.summary);
    let harm = record.run().into_iter().flat_map(|run| &run.harm).map(|harm| &harm.summary);
    record.decision().and_then(|decision| decision.weakening()).into_iter().chain(events.chain(harm).cloned()).collect()
}
