//! An exercise as it leaves the instructor: with no answer in it, and short enough for a QR code.

use broker_engine::{InputError, Scenario, State, Story, json};
use serde_json::Value;

use super::{
    exercise::Exercise,
    lesson::{Lesson, LessonPart},
};
use crate::{
    link::{Link, LinkKey},
    tasks::{
        gates_off::with_gates_off,
        record_goal::RecordGoal,
        task::{Ask, PACKED, Task},
    },
};

/// Stands between a ready exercise's name and its sitting. No packed text holds it.
const SITTING: char = '.';

impl Task {
    /// The same task, with nothing in it from which the answer can be read.
    pub fn for_trainees(&self) -> Self {
        let Ok(given) = self.read_link() else { return self.clone() };
        let mut link = Link { state: without_words(&given.state), ..given.clone() };
        let text = match self.ask {
            Ask::Record => {
                RecordGoal::of(&link, self.any_gate).map_or(link.clone(), |goal| goal.to_link(&link.state)).to_string()
            }
            Ask::MissingGate | Ask::Limit | Ask::Approve => format!("{PACKED}{}", json::pack(&link.to_string().into())),
            Ask::Verdict
            | Ask::Outcome
            | Ask::Ticket
            | Ask::Repair
            | Ask::VoidApproval
            | Ask::Policy
            | Ask::ReadRecord
            | Ask::Forgery => {
                link.options.retain(|(key, _)| !matches!(key, LinkKey::Policy | LinkKey::Incident));
                if link == given { self.link.clone() } else { link.to_string() }
            }
        };
        Self { link: text, ..self.clone() }
    }

    /// The id of the challenge that it is, word for word. In a test, reading that id gives the plain words back.
    fn built_in_id(&self, is_in_test: bool) -> Option<&'static str> {
        let challenge = self.challenge()?;
        let built_in = Self { link: self.link.clone(), ..challenge.task.clone() };
        (*self == built_in || is_in_test && self.is_plain_form_of(&built_in)).then_some(&challenge.id)
    }
}

/// The same state, without the story and the takeaway of a custom scenario. Its edits stay edits.
pub fn without_words(state: &State) -> State {
    let (scenario, blank) = (state.scenario(), Story { title: "Custom", ..Story::default() });
    if !scenario.is_custom() || scenario.story() == blank {
        return state.clone();
    }
    let bare = Scenario::from_json(&State::new(scenario.clone()).to_scenario_json(blank));
    let edited = bare.and_then(|bare| State::new(bare).with(&state.edits()));
    edited.map_or_else(|_| state.clone(), |edited| with_gates_off(edited, &state.without()))
}

impl Exercise {
    /// What trainees are given: no example, solution or lesson plan and, in a test, no telling title or prompt.
    pub fn for_trainees(&self) -> Self {
        Self { tasks: self.tasks.iter().map(Task::for_trainees).collect(), plan: None, ..self.clone() }
            .worded_for_trainees()
    }

    /// Reads the value of a link's `exercise` key.
    pub fn from_link_value(value: &str) -> Result<Self, InputError> {
        let (name, sitting) = value
            .split_once(SITTING)
            .map_or((value, None), |(name, sitting)| (name, Some(sitting.trim().to_ascii_lowercase())));
        if let Some(part) = LessonPart::find(name) {
            return Ok(Self { sitting, ..part.exercise().clone() });
        }
        let with_format = |mut document: Value| {
            document.as_object_mut().map(|keys| keys.entry("format").or_insert(Self::FORMAT.name.into()));
            Self::from_json(&document)
        };
        json::unpack(value).and_then(with_format).map(Self::worded_for_trainees).map_err(|error| error.at("exercise"))
    }

    /// The value of a link's `exercise` key. Whatever is built in goes by its id.
    pub fn to_link_value(&self) -> String {
        if let Some(part) = self.lesson_part() {
            return self.sitting.as_ref().map_or(part.id.clone(), |sitting| format!("{}{SITTING}{sitting}", part.id));
        }
        let in_short = |task: &Task| task.built_in_id(self.test).map_or_else(|| json::value(task), Value::from);
        let mut document = self.to_json();
        if let Some(keys) = document.as_object_mut() {
            keys.shift_remove("format");
            keys.insert("version".into(), Self::FORMAT.version.into());
            keys.insert("tasks".into(), self.tasks.iter().map(in_short).collect());
        }
        json::pack(&document)
    }

    /// The part of a ready lesson that it is, word for word.
    pub fn lesson_part(&self) -> Option<&'static LessonPart> {
        let bare = Self { sitting: None, ..self.clone() };
        let mut namesakes =
            Lesson::all().iter().flat_map(|lesson| &lesson.parts).filter(|part| part.title == self.title);
        namesakes.find(|part| *part.exercise() == bare || part.exercise().for_trainees() == bare)
    }
}
