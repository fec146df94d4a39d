//! What a trainee has done so far, as it is saved.

use std::collections::BTreeMap;

use broker_engine::{Edit, Gate, InputError, Outcome, TicketResult, Verdict, json};
use broker_teaching::{Answer, Exercise, OpenExercise, OpenTask, ProgressFile, Submission};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    common_drafts::progress,
    draft::Draft,
    navigation::Navigation,
    saved::{Saved, SavedAsItIs},
    saved_kind::SavedKind,
    view::View,
};
use crate::browser::{files, random_id};

/// One task, part of the way to an answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Working {
    pub edits: Vec<Edit>,
    pub verdict: Option<Verdict>,
    pub cause: Option<Gate>,
    pub outcome: Option<Outcome>,
    pub ticket: Option<TicketResult>,
    /// Whether each card so far was signed, and the same for the queue behind "Are you sure?".
    pub signed: Vec<bool>,
    pub unseen: Vec<bool>,
    pub policy: Option<Value>,
    /// In a record that is being made, the gates that are off.
    pub without: Option<Vec<Gate>>,
    /// The record that is pointed at, from 0, and the line in it.
    pub line: Option<(usize, String)>,
    pub hints: usize,
    /// How many answers have been checked.
    pub tries: usize,
    /// The answer that the feedback on screen is about.
    pub checked: Option<Answer>,
}

impl Working {
    /// The working that leads to this answer.
    pub fn showing(answer: &Answer) -> Self {
        let mut working = Self::default();
        match answer.clone() {
            Answer::Verdict(verdict, cause) => (working.verdict, working.cause) = (Some(verdict), cause),
            Answer::Outcome(outcome) => working.outcome = Some(outcome),
            Answer::Ticket(result) => working.ticket = Some(result),
            Answer::Edits(edits) => working.edits = edits,
            Answer::Gate(gate) => working.cause = Some(gate),
            Answer::Signed(signed) => working.signed = signed,
            Answer::Policy(policy) => working.policy = Some(policy),
            Answer::Record { edits, without } => (working.edits, working.without) = (edits, Some(without)),
            Answer::Line(path) => working.line = Some((0, path)),
            Answer::Forged(record, path) => working.line = Some((record, path)),
            Answer::Impossible | Answer::UnfitRecord(_) => {}
        }
        working
    }
}

/// The built-in challenges, by id.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ChallengeAnswers {
    pub challenges: BTreeMap<String, Working>,
}

impl SavedAsItIs for ChallengeAnswers {
    const KIND: SavedKind = SavedKind::Challenges;
}

impl ChallengeAnswers {
    pub fn draft() -> Draft<Self> {
        Draft::open()
    }
}

/// The work on one sitting. It is saved as its submission, with one more key.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ExerciseAnswers {
    pub submission: Submission,
    pub working: BTreeMap<String, Working>,
}

impl Saved for ExerciseAnswers {
    const KIND: SavedKind = SavedKind::Answers;

    fn write(&self) -> Value {
        let mut saved = self.submission.to_draft();
        saved.as_object_mut().map(|keys| keys.insert("working".into(), json::value(&self.working)));
        saved
    }

    // Unchecked, so that a name which is too long to hand in costs no answer.
    fn read(saved: &Value) -> Option<Self> {
        let working = saved.get("working").map(json::typed).transpose().ok()?.unwrap_or_default();
        Some(Self { submission: Submission::FORMAT.open(saved.clone()).ok()?, working })
    }
}

impl ExerciseAnswers {
    /// The work on this sitting, or else a new draft.
    pub fn draft(exercise: &OpenExercise, blank: &Submission) -> Draft<Self> {
        let fit = |work: Draft<Self>| {
            let fit = exercise.fit(&work.read().submission)?;
            (fit.shared_tasks == exercise.open_tasks.len()).then_some((fit, work))
        };
        let closest = Self::all().into_iter().filter_map(fit).max_by_key(|(fit, _)| *fit);
        closest.map_or_else(|| Self::begin(blank), |(_, work)| work)
    }

    pub fn has_finished(test: &Exercise) -> bool {
        let is_finished = |work: &Submission| work.is_closed && work.is_of_sitting(test);
        Self::all().iter().any(|work| is_finished(&work.read().submission))
    }

    fn begin(submission: &Submission) -> Draft<Self> {
        Draft::named(submission.exercise_digest(), Self::default)
    }

    fn all() -> Vec<Draft<Self>> {
        Draft::<Self>::names().iter().map(|digest| Draft::named(digest, Self::default)).collect()
    }

    /// The same work, with the tasks in this order.
    pub fn laid_out(&self, blank: Submission, open_tasks: &[OpenTask]) -> Self {
        let mut working = BTreeMap::new();
        for (task, position) in self.submission.places_of(open_tasks).into_iter().enumerate() {
            if let Some(half_done) = position.and_then(|position| self.working.get(&position.to_string())) {
                working.insert(task.to_string(), half_done.clone());
            }
        }
        Self { submission: blank.resume(&self.submission, open_tasks), working }
    }
}

pub fn download_progress() {
    let work = ExerciseAnswers::all().into_iter().map(|work| work.get().submission);
    let begun = work.filter(|work| !work.exercise_digest().is_empty()).collect();
    files::download_json("broker-lab-progress.json", &ProgressFile::new(progress().get(), begun).to_json());
}

/// Merges a file's progress with what is here, and shows it. Returns why any exercise's answers were left out.
pub fn add_progress(navigation: Navigation, file: &ProgressFile) -> Vec<InputError> {
    progress().edit(|progress| progress.merge(&file.progress));
    let mut refused = Vec::new();
    for theirs in &file.work {
        let own = ExerciseAnswers::all().into_iter().find(|work| work.read().submission.has_same_sitting(theirs));
        own.unwrap_or_else(|| ExerciseAnswers::begin(theirs))
            .edit(|work| refused.extend(work.submission.merge(theirs).err()));
    }
    navigation.go(|route| route.view = View::Practice);
    refused
}

/// The exercises that were last open, so that the overview can lead back to one, and hand-ins can find theirs.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LastExercise {
    pub title: String,
    pub link_value: String,
    /// The link values of those before it, newest first.
    #[serde(default)]
    pub earlier: Vec<String>,
    /// Random. With a name, it gives an id that links one person's hand-ins across sittings.
    #[serde(default)]
    pub browser_secret: String,
}

impl SavedAsItIs for LastExercise {
    const KIND: SavedKind = SavedKind::LastExercise;
}

impl LastExercise {
    pub fn draft() -> Draft<Self> {
        Draft::open()
    }

    pub fn exercises(&self) -> impl Iterator<Item = Exercise> {
        [&self.link_value].into_iter().chain(&self.earlier).filter_map(|value| Exercise::from_link_value(value).ok())
    }

    pub fn note(&mut self, title: &str, link_value: String) {
        const MOST_KEPT: usize = 20;
        if self.browser_secret.is_empty() {
            self.browser_secret = random_id() + &random_id();
        }
        self.title = title.into();
        self.earlier.insert(0, std::mem::replace(&mut self.link_value, link_value));
        self.earlier.retain(|value| !value.is_empty() && *value != self.link_value);
        self.earlier.truncate(MOST_KEPT - 1);
    }
}
