use broker_engine::{
    Decision, Edit, Fault, Field, Gate, GateResult, InputError, Level, Record, Scenario, State, Verdict,
};
use leptos::prelude::*;

use super::edit_session::{EditSession, RunInput};

/// The last valid state, carried out as a job.
#[derive(Clone, PartialEq)]
pub struct Played {
    pub record: Record,
    /// The faults that cannot happen to a job at this level. It has run without them.
    pub left_out: Vec<Fault>,
}

impl Played {
    fn of(state: &State, faults: &[Fault]) -> Self {
        state.run(faults).map(|record| Self { record, left_out: Vec::new() }).unwrap_or_else(|_| {
            let level = state.resolve().level();
            let (fitting, left_out): (Vec<_>, _) =
                faults.iter().partition(|fault| fault.needs().is_none_or(|needed| needed == level));
            Self { record: state.run(&fitting).unwrap_or_else(|_| state.run_without_faults()), left_out }
        })
    }
}

/// What one field's control shows.
#[derive(Clone, PartialEq)]
struct FieldEntry {
    text: String,
    is_changed: bool,
}

impl FieldEntry {
    fn of(session: &EditSession, field: Field) -> Self {
        Self { text: session.text(field), is_changed: session.is_changed(field) }
    }
}

/// One editable state, and the decision that follows from it.
#[derive(Clone, Copy)]
pub struct LiveRequest {
    session: RwSignal<EditSession>,
    /// The last valid state.
    pub state: Memo<State>,
    /// `None` while a field is invalid, so that no stale verdict passes for current.
    pub decision: Memo<Option<Decision>>,
    pub played: Memo<Played>,
    // These seldom change. As memos, they would still wake all their readers to check on every edit.
    entries: StoredValue<Vec<(Field, RwSignal<FieldEntry>)>>,
    pub scenario: RwSignal<Scenario>,
    /// The gates that are off.
    pub without: RwSignal<Vec<Gate>>,
    pub faults: RwSignal<Vec<Fault>>,
    /// What is wrong with the text in the fields.
    pub mistakes: RwSignal<Vec<InputError>>,
    /// Hears of each edit that a person makes.
    pub on_edit: StoredValue<Option<Callback<()>>>,
}

fn set_if_changed<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if *signal.read_untracked() != value {
        signal.set(value);
    }
}

impl LiveRequest {
    pub fn new(start: State) -> Self {
        let (scenario, without) = (RwSignal::new(start.scenario().clone()), RwSignal::new(start.without()));
        let (session, mistakes) = (RwSignal::new(EditSession::new(start.into())), RwSignal::<Vec<_>>::default());
        let state = Memo::new(move |_| session.read().state().clone());
        let entry = |&field: &Field| (field, RwSignal::new(FieldEntry::of(&session.read_untracked(), field)));
        let entries = StoredValue::new(Field::ALL.iter().map(entry).collect());

        let faults = RwSignal::<Vec<Fault>>::default();
        let played = Memo::new(move |_| Played::of(&state.read(), &faults.read()));
        let decision =
            Memo::new(move |_| played.read().record.decision().filter(|_| mistakes.read().is_empty()).cloned());
        Self {
            session,
            state,
            decision,
            played,
            entries,
            scenario,
            without,
            faults,
            mistakes,
            on_edit: StoredValue::default(),
        }
    }

    fn edit(self, change: impl FnOnce(&mut EditSession)) {
        self.change(change);
        self.on_edit.get_value().into_iter().for_each(|on_edit| on_edit.run(()));
    }

    fn change(self, change: impl FnOnce(&mut EditSession)) {
        change(&mut self.session.write());
        self.follow_session();
    }

    fn follow_session(self) {
        let session = self.session.read_untracked();
        for (field, entry) in self.entries.read_value().iter() {
            set_if_changed(*entry, FieldEntry::of(&session, *field));
        }
        set_if_changed(self.scenario, session.state().scenario().clone());
        set_if_changed(self.without, session.state().without());
        set_if_changed(self.faults, session.faults().to_vec());
        set_if_changed(self.mistakes, session.mistakes());
    }

    pub fn is_gate_on(self, gate: Gate) -> bool {
        !self.without.read().contains(&gate)
    }

    fn entry(self, field: Field) -> Option<FieldEntry> {
        self.entries.read_value().iter().find(|(own, _)| *own == field).map(|(_, entry)| entry.get())
    }

    pub fn text(self, field: Field) -> String {
        self.entry(field).map(|entry| entry.text).unwrap_or_default()
    }

    pub fn is_on(self, field: Field) -> bool {
        self.text(field).parse().unwrap_or_default()
    }

    /// Whether a field differs from what Reset returns to.
    pub fn is_changed(self, field: Field) -> bool {
        self.entry(field).is_some_and(|entry| entry.is_changed)
    }

    /// The first field whose text is invalid.
    pub fn invalid_field(self) -> Option<Field> {
        self.mistakes.read().first().and_then(|mistake| mistake.place().parse().ok())
    }

    /// The text that no field could take.
    pub fn invalid_text(self) -> Vec<Edit> {
        self.session.read().invalid_text()
    }

    pub fn is_valid(self) -> bool {
        self.mistakes.read().is_empty()
    }

    pub fn verdict(self) -> Option<Verdict> {
        self.decision.read().as_ref().map(|decision| decision.verdict)
    }

    pub fn level(self) -> Option<Level> {
        self.decision.read().as_ref().map(|decision| decision.level)
    }

    /// One part of what a gate found.
    pub fn found<T>(self, gate: Gate, part: impl FnOnce(&GateResult) -> T) -> Option<T> {
        self.decision.read().as_ref()?.gate(gate).map(part)
    }

    /// What the last change did to the verdict.
    pub fn effect_of_change(self) -> Option<String> {
        self.verdict().and_then(|verdict| self.session.read().effect_of_change(verdict))
    }

    /// Made on demand, since hashing costs far more than deciding.
    pub fn record(self) -> Option<Record> {
        self.is_valid().then(|| self.state.read().record())
    }

    /// The record of the run, unless a field is invalid.
    pub fn run_record(self) -> Option<Record> {
        self.is_valid().then(|| self.played.read().record.clone())
    }

    pub fn set_faults(self, faults: Vec<Fault>) {
        self.edit(|session| session.set_faults(faults));
    }

    /// Makes, as one step, all the changes that this button stands for.
    pub fn press(self, button: &str, next: RunInput) {
        self.edit(|session| session.press(button, next));
    }

    pub fn set(self, field: Field, text: &str) {
        self.edit(|session| session.set(field, text));
    }

    pub fn switch(self, field: Field, is_on: bool) {
        self.set(field, &is_on.to_string());
    }

    pub fn switch_gate(self, gate: Gate, is_on: bool) {
        self.edit(|session| session.switch_gate(gate, is_on));
    }

    pub fn restore_gates(self) {
        self.edit(|session| session.restore_gates());
    }

    pub fn sign(self) {
        self.set(Field::Approval, &Edit::sign().value);
    }

    pub fn apply_fix(self, edits: &[Edit]) {
        self.edit(|session| session.apply_fix(edits));
    }

    /// Moves to a state that is no edit of this one. Undo leads back, and Reset to `start`.
    pub fn open(self, next: RunInput, start: RunInput) {
        self.change(|session| session.open(next, start));
    }

    /// Moves to another example, and keeps what Reset returns to.
    pub fn jump_to(self, next: RunInput) {
        self.change(|session| session.jump_to(next));
    }

    pub fn is_at(self, input: &RunInput) -> bool {
        *self.state.read() == input.state && *self.faults.read() == input.faults
    }

    /// The same as [`open`](Self::open), with nothing to undo.
    pub fn open_first(self, next: RunInput, start: RunInput) {
        self.session.set(EditSession::new(next.clone()));
        self.open(next, start);
    }

    /// The state with all that can be undone, to [`resume`](Self::resume) later.
    pub fn session(self) -> EditSession {
        self.session.get_untracked()
    }

    pub fn resume(self, earlier: EditSession) {
        self.change(|session| *session = earlier);
    }

    pub fn can_undo(self) -> bool {
        self.session.read().can_undo()
    }

    pub fn undo(self) {
        self.edit(|session| session.undo());
    }

    pub fn can_reset(self) -> bool {
        self.session.read().can_reset()
    }

    pub fn reset(self) {
        self.edit(|session| session.reset());
    }
}
