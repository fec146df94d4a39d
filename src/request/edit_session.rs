//! A state with its history, and with whatever is half typed. No browser or signal is involved.

use broker_engine::{Edit, Fault, Field, FieldKind, Gate, InputError, State, Verdict};

const UNDO_STEPS: usize = 100;

/// All that a run depends on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunInput {
    pub state: State,
    pub faults: Vec<Fault>,
}

impl From<State> for RunInput {
    fn from(state: State) -> Self {
        Self { state, faults: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub struct EditSession {
    now: RunInput,
    /// What Reset returns to.
    start: RunInput,
    past: Vec<RunInput>,
    /// Text as it was typed, which may be invalid or merely spelt differently from the state's.
    typed: Vec<Typed>,
    change: Option<Change>,
}

#[derive(Clone, Debug)]
struct Typed {
    field: Field,
    text: String,
    error: Option<InputError>,
}

#[derive(Clone, Debug)]
struct Change {
    verdict_before: Verdict,
    /// Finishes "before you…".
    action: String,
    field: Option<Field>,
}

impl EditSession {
    pub fn new(start: RunInput) -> Self {
        Self { now: start.clone(), start, past: Vec::new(), typed: Vec::new(), change: None }
    }

    /// The last valid state.
    pub fn state(&self) -> &State {
        &self.now.state
    }

    pub fn faults(&self) -> &[Fault] {
        &self.now.faults
    }

    pub fn text(&self, field: Field) -> String {
        self.typed
            .iter()
            .find(|typed| typed.field == field)
            .map_or_else(|| self.state().get(field), |typed| typed.text.clone())
    }

    pub fn mistakes(&self) -> Vec<InputError> {
        self.typed.iter().filter_map(|typed| typed.error.clone()).collect()
    }

    pub fn invalid_text(&self) -> Vec<Edit> {
        let invalid = self.typed.iter().filter(|typed| typed.error.is_some());
        invalid.map(|typed| Edit::new(typed.field, &typed.text)).collect()
    }

    /// While a field is invalid, the state is stale and has no verdict.
    fn invalid_field(&self) -> Option<Field> {
        self.typed.iter().find(|typed| typed.error.is_some()).map(|typed| typed.field)
    }

    pub fn set(&mut self, field: Field, text: &str) {
        let mut next = self.state().clone();
        let error = next.set(field, text).err();
        let is_typed = matches!(field.kind(), FieldKind::Text | FieldKind::Number(_) | FieldKind::Arguments);
        self.typed.retain(|typed| typed.field != field);
        if is_typed {
            self.typed.push(Typed { field, text: text.into(), error });
        }
        // A run of keystrokes in one field is one step.
        if is_typed && self.change.as_ref().is_some_and(|change| change.field == Some(field)) {
            self.now.state = next;
            // Typing that ends where it began leaves nothing to undo.
            if self.past.pop_if(|before| *before == self.now).is_some() {
                self.change = None;
            }
        } else {
            self.edit(next, describe_edit(field, text), Some(field));
        }
    }

    pub fn switch_gate(&mut self, gate: Gate, is_on: bool) {
        let mut next = self.state().clone();
        next.switch_gate(gate, is_on);
        self.edit(next, format!("turned {} the {} gate", if is_on { "on" } else { "off" }, gate.label()), None);
    }

    pub fn restore_gates(&mut self) {
        let mut next = self.state().clone();
        next.restore_gates();
        self.edit(next, "restored every gate".into(), None);
    }

    pub fn apply_fix(&mut self, edits: &[Edit]) {
        if let Ok(next) = self.state().clone().with(edits) {
            self.typed.clear();
            self.edit(next, "applied the fix".into(), None);
        }
    }

    pub fn set_faults(&mut self, faults: Vec<Fault>) {
        self.step(RunInput { faults, ..self.now.clone() }, "changed the faults".into(), None);
    }

    /// Makes, as one step, all the changes that this button stands for.
    pub fn press(&mut self, button: &str, next: RunInput) {
        self.typed.clear();
        self.step(next, format!("pressed “{button}”"), None);
    }

    /// Moves to a state that is no edit of this one. Undo still leads back.
    pub fn open(&mut self, next: RunInput, start: RunInput) {
        self.typed.clear();
        self.step(next, String::new(), None);
        (self.start, self.change) = (start, None);
    }

    pub fn jump_to(&mut self, next: RunInput) {
        self.open(next, self.start.clone());
    }

    /// Whether a field differs from what Reset returns to.
    pub fn is_changed(&self, field: Field) -> bool {
        let (now, start) = (self.state(), &self.start.state);
        if start.is_changed(field) { now.get(field) != start.get(field) } else { now.is_changed(field) }
    }

    pub fn can_reset(&self) -> bool {
        self.now != self.start || self.invalid_field().is_some()
    }

    pub fn reset(&mut self) {
        self.typed.clear();
        self.step(self.start.clone(), "reset it".into(), None);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.invalid_field().is_some()
    }

    pub fn undo(&mut self) {
        // Invalid text that never changed the state is a step of its own.
        let has_no_step = self
            .invalid_field()
            .is_some_and(|field| self.change.as_ref().is_none_or(|change| change.field != Some(field)));
        self.typed.clear();
        if !has_no_step && let Some(earlier) = self.past.pop() {
            let is_same_scenario = earlier.state.scenario() == self.state().scenario();
            if !is_same_scenario {
                self.start = State::new(earlier.state.scenario().clone()).into();
            }
            self.change = is_same_scenario.then(|| Change {
                verdict_before: self.state().verdict(),
                action: "went back a step".into(),
                field: None,
            });
            self.now = earlier;
        }
    }

    fn edit(&mut self, state: State, action: String, field: Option<Field>) {
        self.step(RunInput { state, faults: self.now.faults.clone() }, action, field);
    }

    fn step(&mut self, next: RunInput, action: String, field: Option<Field>) {
        if next == self.now {
            return;
        }
        self.change = Some(Change { verdict_before: self.state().verdict(), action, field });
        if self.past.len() == UNDO_STEPS {
            self.past.remove(0);
        }
        self.past.push(std::mem::replace(&mut self.now, next));
    }

    /// What the last change did to the verdict.
    pub fn effect_of_change(&self, now: Verdict) -> Option<String> {
        let Change { verdict_before, action, field } = self.change.as_ref()?;
        let aside = if field.is_some_and(Field::is_prose) { " No gate reads it." } else { "" };
        Some(if *verdict_before == now {
            format!("Still {} after you {action}.{aside}", now.label())
        } else {
            format!("Was {} before you {action}.", verdict_before.label())
        })
    }
}

/// Finishes "before you…".
pub fn describe_edit(field: Field, value: &str) -> String {
    match (field, field.kind(), value) {
        (Field::Approval, _, "bound") => "signed".into(),
        (Field::Approval, _, "none") => "removed the approval".into(),
        (_, FieldKind::Switch, _) => format!("turned {} “{}”", field.value_label(value), field.label()),
        _ => format!("changed “{}”", field.label()),
    }
}

#[cfg(test)]
mod tests {
    use broker_engine::Scenario;

    use super::*;

    fn canary() -> EditSession {
        EditSession::new(State::new(Scenario::find("lab-canary").unwrap()).into())
    }

    #[test]
    fn undo_goes_back_a_hundred_steps() {
        let mut session = canary();
        for step in 1..=130 {
            session.set([Field::Minute, Field::RefusedUpgrades][step % 2], &step.to_string());
        }
        let steps = std::iter::from_fn(|| session.can_undo().then(|| session.undo())).count();
        assert_eq!((steps, session.text(Field::Minute)), (100, "30".into()));
    }

    #[test]
    fn typing_in_one_field_is_one_step_even_if_it_ends_invalid() {
        let mut session = canary();
        session.set(Field::WorkerIsolated, "false");
        for text in ["", "2", "25", "25x"] {
            session.set(Field::ObjectCount, text);
        }
        assert_eq!(
            (session.invalid_field(), session.text(Field::ObjectCount)),
            (Some(Field::ObjectCount), "25x".into())
        );
        session.undo();
        assert_eq!([Field::ObjectCount, Field::WorkerIsolated].map(|field| session.text(field)), ["1", "false"]);

        session.set(Field::Minute, "x");
        session.undo();
        assert_eq!([Field::Minute, Field::WorkerIsolated].map(|field| session.text(field)), ["0", "false"]);
    }

    #[test]
    fn a_letter_typed_and_deleted_is_no_step() {
        let mut session = canary();
        session.set(Field::WorkerIsolated, "false");
        session.set(Field::Target, "lab-canaryx");
        session.set(Field::Target, "lab-canary");
        session.undo();
        assert_eq!((session.text(Field::WorkerIsolated), session.can_undo()), ("true".into(), false));
    }

    #[test]
    fn it_says_what_a_change_did_to_the_verdict() {
        let mut session = canary();
        session.set(Field::RecoveryVerified, "false");
        assert_eq!(
            session.effect_of_change(Verdict::Hold).unwrap(),
            "Was Allow before you turned off “Recovery is verified”."
        );
        session.set(Field::Confidence, "100");
        assert_eq!(
            session.effect_of_change(Verdict::Hold).unwrap(),
            "Still Hold after you changed “Confidence”. No gate reads it."
        );
    }
}
