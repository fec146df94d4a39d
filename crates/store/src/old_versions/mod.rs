//! What earlier releases stored: a text for each whole collection, by key.
//!
//! Each row's id follows from its old key and its own content. So a text that is found again adds only what is new.

mod hand_ins;

use std::collections::BTreeMap;

use broker_engine::{InputError, Scenario, json};
use broker_teaching::{Exercise, Progress, Submission, scenario_draft::ScenarioDraft};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    answers::{ExerciseAnswers, TakenExercise, Trainee},
    challenges,
    exercises::{DRAFT, Sitting, TeachChoices},
    hand_ins::PastedCodes,
    joining::Source,
    kind::Kind,
    row::{Row, RowId},
    scenarios::OwnScenario,
    settings::PublishedAt,
    thing::{PLAIN_FORMAT, Thing},
    work::Work,
    working::Working,
    workshops::{self, KeptLog, StoredWorkshop},
};

const SITTINGS: json::Format = json::Format { name: "execution-broker-lab/sittings", version: 1 };

impl Work {
    /// Takes in texts that an earlier release left in this browser. They may be removed once all is written.
    pub fn take_old_texts(&mut self, texts: &[(String, String)]) {
        if !texts.is_empty() {
            self.join(rows_in(texts), Source::LeftHere);
        }
    }
}

/// The first version of the file of saved work holds the same texts.
pub(crate) fn rows_in_backup(file: Value) -> Result<Vec<Row>, InputError> {
    #[derive(Deserialize)]
    struct Backup {
        texts: BTreeMap<String, String>,
    }
    json::typed(file).map(|Backup { texts }| rows_in(&Vec::from_iter(texts)))
}

fn rows_in(texts: &[(String, String)]) -> Vec<Row> {
    let mut texts = Vec::from_iter(texts);
    // The one in use comes before its copies, such as `draft~2`, and before the drafts that were set aside.
    texts.sort_by_key(|(key, _)| (original(key), key));
    let mut rows: Vec<_> = texts.into_iter().flat_map(|(key, text)| rows_of_text(original(key), text)).collect();

    // A log's key is `log/WORKSHOP/ID`.
    let workshops = rows.iter().rev().filter(|row| row.id.kind() == Kind::Workshop);
    let workshops: BTreeMap<_, _> = workshops.filter_map(|row| Some((row.subject.clone()?, row.id.clone()))).collect();
    for log in rows.iter_mut().filter(|row| row.id.kind() == Kind::Log) {
        let Some((workshop, id)) = log.subject.as_deref().and_then(|name| name.rsplit_once('/')) else { continue };
        (log.part_of, log.subject) = (workshops.get(workshop).cloned(), Some(id.into()));
        log.id = RowId::derived(Kind::Log, &json!([log.id, log.part_of]));
    }
    rows
}

fn original(key: &str) -> &str {
    key.split_once('~').map_or(key, |(original, _)| original)
}

type Split = fn(&str, &Value) -> Option<Vec<Row>>;

/// A text that cannot be read stays whole, in a row of its kind.
fn rows_of_text(key: &str, text: &str) -> Vec<Row> {
    let (start, name) = key.split_once('/').unwrap_or((key, ""));
    let (kind, split): (_, Split) = match start {
        "hand-ins" => (Kind::HandIn, |_, old| hand_ins::rows(old)),
        "draft" => (Kind::Exercise, |_, old| Some(vec![exercise(old)])),
        "drafts-set-aside" => (Kind::Exercise, |_, old| Some(old.as_array()?.iter().map(exercise).collect())),
        "sittings" => (Kind::Sitting, |_, old| sittings(old)),
        "workshop" => (Kind::Workshop, workshop),
        "log" => (Kind::Log, log),
        "own-scenarios" => (Kind::Scenario, |_, old| scenarios(old)),
        "scenario" => (Kind::ScenarioDraft, scenario_draft),
        "progress" => (Kind::Progress, |_, old| progress(old)),
        "challenges" => (Kind::Challenge, |_, old| working(old)),
        "work" => (Kind::Attempt, answers),
        "last-exercise" => (Kind::TakenExercise, |_, old| taken_exercises(old)),
        "teach" => (Kind::Teach, |_, old| teach_choices(old)),
        "published-at" => (Kind::PublishedAt, |_, old| {
            Some(vec![row("", PublishedAt { typed: old.as_str()?.into(), has_figure_page: false }, Some(""))])
        }),
        // These are stored today as they were then.
        "embed" => (Kind::Embed, |_, _| None),
        "stepping-up" => (Kind::SteppingUp, |_, _| None),
        "theme" => (Kind::Theme, |_, _| None),
        _ => (Kind::Unknown, |_, _| None),
    };
    let rows = json::read_part(text, 1).ok().and_then(|old| split(name, &old));
    rows.unwrap_or_else(|| vec![as_it_is(kind, key, text).about(name)])
}

fn as_it_is(kind: Kind, key: &str, text: &str) -> Row {
    let name = if kind == Kind::Unknown { key } else { key.split_once('/').map_or("", |(_, name)| name) };
    Row::of_text(RowId::derived(kind, &json!([key, text])), name, text)
}

/// The old key is a kind and a subject.
fn row<T: Thing>(name: &str, thing: T, subject: Option<&str>) -> Row {
    let mut row = Row::holding(name, thing);
    (row.id, row.subject) = (RowId::derived(T::KIND, &json!([subject, row.content])), subject.map(Into::into));
    row
}

fn exercise(old: &Value) -> Row {
    match Exercise::read(old) {
        Some(exercise) => row(&exercise.title.clone(), exercise, Some(DRAFT)),
        None => as_it_is(Kind::Exercise, "draft", &old.to_string()),
    }
}

fn sittings(old: &Value) -> Option<Vec<Row>> {
    SITTINGS.check(old).ok()?;
    let sitting = |file| Sitting::read(file).map(|sitting| row(&sitting.name(), sitting, None));
    old.get("exercises")?.as_array()?.iter().map(sitting).collect()
}

fn workshop(name: &str, old: &Value) -> Option<Vec<Row>> {
    let mut workshop = StoredWorkshop::read(old)?;
    workshop.title = workshop.open()?.title;
    let title = workshops::title_of(name, &workshop).to_owned();
    Some(vec![row(&title, workshop, Some(name))])
}

fn log(name: &str, old: &Value) -> Option<Vec<Row>> {
    KeptLog::read(old).map(|log| vec![row(&log.title.clone(), log, Some(name))])
}

fn scenarios(old: &Value) -> Option<Vec<Row>> {
    PLAIN_FORMAT.check(old).ok()?;
    let scenario = |file: &Value| match Scenario::from_json(file) {
        Ok(scenario) => row(scenario.clone().story().title, OwnScenario::new(scenario), None),
        Err(_) => as_it_is(Kind::Scenario, "own-scenarios", &file.to_string()),
    };
    Some(old.get("files")?.as_array()?.iter().map(scenario).collect())
}

fn scenario_draft(start: &str, old: &Value) -> Option<Vec<Row>> {
    let draft = ScenarioDraft::read(old)?;
    let built_in = || Some(Scenario::find(start).ok()?.story().title.to_owned());
    Some(vec![row(&draft.typed.get("title").cloned().or_else(built_in).unwrap_or_default(), draft, Some(start))])
}

fn progress(old: &Value) -> Option<Vec<Row>> {
    let whole = Progress::read(old)?;
    Some(whole.by_challenge().into_iter().map(|(id, part)| row(challenges::title_of(id), part, Some(id))).collect())
}

fn working(old: &Value) -> Option<Vec<Row>> {
    #[derive(Deserialize)]
    struct Challenges {
        challenges: BTreeMap<String, Working>,
    }
    let all = PLAIN_FORMAT.open::<Challenges>(old.clone()).ok()?.challenges.into_iter();
    Some(all.map(|(id, working)| row(challenges::title_of(&id), working, Some(&id))).collect())
}

/// It was a submission, with one more key.
fn answers(exercise: &str, old: &Value) -> Option<Vec<Row>> {
    let by_task: BTreeMap<String, Working> = old.get("working").map(json::typed).transpose().ok()?.unwrap_or_default();
    let working = by_task.into_iter().filter_map(|(task, working)| Some((task.parse().ok()?, working))).collect();
    let (title, attempt, answers) = ExerciseAnswers { submission: Submission::read(old)?, working }.into_parts();
    let mut whole = Row::holding(&title, attempt).about(exercise);
    whole.id = RowId::derived(Kind::Attempt, &json!([exercise, old]));
    let mut rows = vec![whole.clone()];
    for (subject, name, answer) in answers {
        let mut part = Row::holding(&name, answer).about(&subject).within(&whole.id);
        part.id = RowId::derived(Kind::Answer, &json!([whole.id, subject]));
        rows.push(part);
    }
    Some(rows)
}

fn taken_exercises(old: &Value) -> Option<Vec<Row>> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct LastExercise {
        link_value: String,
        earlier: Vec<String>,
        browser_secret: String,
    }
    let LastExercise { link_value, earlier, browser_secret } = PLAIN_FORMAT.open(old.clone()).ok()?;
    let taken = [link_value].into_iter().chain(earlier).filter_map(|link_value| {
        let taken = TakenExercise { title: Exercise::from_link_value(&link_value).ok()?.title, link_value };
        Some(row(&taken.title, taken.clone(), Some(&taken.subject())))
    });
    let trainee = Some(Trainee { name: String::new(), browser_secret }).filter(|one| !one.browser_secret.is_empty());
    Some(taken.chain(trainee.map(|trainee| row("", trainee, Some("")))).collect())
}

/// The pasted codes were one of the choices.
fn teach_choices(old: &Value) -> Option<Vec<Row>> {
    let codes =
        PastedCodes::read(old).filter(|pasted| !pasted.codes.is_empty()).map(|pasted| row("", pasted, Some("")));
    Some([row("", TeachChoices::read(old)?, Some(""))].into_iter().chain(codes).collect())
}
