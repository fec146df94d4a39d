//! The names that learning management systems give to the files and folders in their downloads.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    layout::{is_zip, shared_start, split},
    person::Person,
};

/// What a name says of its sender.
struct Named<'a> {
    /// The system's id for them.
    user: &'a str,
    name: &'a str,
    /// The system's id for the file, and the name that it stands in.
    file: Option<(&'a str, &'a str)>,
}

impl<'a> Named<'a> {
    fn new(user: &'a str, name: &'a str) -> Self {
        Self { user, name, file: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lms {
    Moodle,
    Blackboard,
    Brightspace,
    Canvas,
}

/// For each path its sender, if one system's naming fits all the records. A path says whether it is a record's.
pub(crate) fn senders(files: &[(&str, bool)]) -> Option<Vec<Option<Person>>> {
    let tops: BTreeSet<_> = files.iter().map(|(path, _)| path.split_once('/').map(|(top, _)| top)).collect();
    let has_own_name = tops.len() == 1 && !tops.contains(&None);
    let inside = |path| if has_own_name { str::split_once(path, '/').map_or(path, |(_, rest)| rest) } else { path };

    [Lms::Moodle, Lms::Blackboard, Lms::Brightspace, Lms::Canvas].into_iter().find_map(|lms| {
        let found: Vec<_> = files.iter().map(|(path, _)| lms.read(inside(*path))).collect();
        let of_records = found.iter().zip(files).filter(|(_, (_, is_record))| *is_record);
        let of_records: Vec<_> = of_records.map(|(named, _)| named.as_ref()).collect::<Option<_>>()?;
        // `lab_1_20451_ann.json` and `lab_1_20452_bo.json` would be one user's, and nothing shows that 1 is an id.
        let users = BTreeSet::from_iter(of_records.iter().map(|named| named.user));
        let is_unproven = lms == Lms::Canvas && of_records.len() > 1 && users.len() == 1;
        let fits = found.iter().any(Option::is_some) && behave_as_ids(&of_records) && !is_unproven;
        fits.then(|| lms.people(&found))
    })
}

/// A user has one name, and a file's id stands in one file's name.
fn behave_as_ids(found: &[&Named<'_>]) -> bool {
    let (mut users, mut files) = (BTreeMap::new(), BTreeMap::new());
    found.iter().all(|named| {
        *users.entry(named.user).or_insert(named.name) == named.name
            && named.file.is_none_or(|(id, file)| *files.entry(id).or_insert(file) == file)
    })
}

impl Lms {
    fn read(self, path: &str) -> Option<Named<'_>> {
        let mut parts = path.split('/').filter(|part| !is_zip(part));
        match self {
            Self::Moodle => parts.find_map(moodle),
            Self::Brightspace => parts.find_map(brightspace),
            // These two make no folders.
            Self::Blackboard => blackboard(split(path).1),
            Self::Canvas => canvas(split(path).1),
        }
    }

    fn people(self, found: &[Option<Named<'_>>]) -> Vec<Option<Person>> {
        let names: BTreeSet<_> = found.iter().flatten().map(|named| named.name).collect();
        let title = shared_start(names.iter().copied(), '_');
        let is_alone = found.iter().flatten().count() == 1;
        let person = |named: &Named<'_>| {
            let name = match self {
                // A title and a user may both hold underscores. The title is what all the names start with.
                Self::Blackboard if names.len() > 1 && !title.is_empty() => named.name.strip_prefix(title),
                Self::Blackboard => named.name.split_once('_').map(|(_, user)| user),
                Self::Moodle | Self::Brightspace | Self::Canvas => None,
            };
            // One file cannot show that its numbers are ids, so it joins no file of another download.
            let file = named.file.filter(|_| is_alone).map_or("", |(_, file)| file);
            let id = format!("{self:?} {} {} {file}", named.user, named.name);
            Person::new(id.trim_end().into(), name.unwrap_or(named.name))
        };
        found.iter().map(|named| named.as_ref().map(person)).collect()
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// In any language, a date with a time has three numbers or more.
fn is_time(text: &str) -> bool {
    text.split(|letter: char| !letter.is_ascii_digit()).filter(|number| !number.is_empty()).count() >= 3
}

/// `Ann Lee_101_assignsubmission_file`
fn moodle(part: &str) -> Option<Named<'_>> {
    let (name, user) = part.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    is_number(user).then(|| Named::new(user, name))
}

/// `Week 1_ann_lee_attempt_2026-01-31-09-00-00_record.json`
fn blackboard(file: &str) -> Option<Named<'_>> {
    let has_time = |rest: &str| {
        let time = rest.split(['_', '.']).next().unwrap_or_default();
        time.split('-').count() == 6 && time.split('-').all(is_number)
    };
    let mut splits =
        file.match_indices("_attempt_").filter_map(|(at, word)| file.get(..at).zip(file.get(at + word.len()..)));
    let (title_and_user, _) = splits.find(|(before, rest)| before.contains('_') && has_time(rest))?;
    Some(Named::new(title_and_user, title_and_user))
}

/// `101-7 - Ann Lee - Jan 31, 2026 900 AM`
fn brightspace(part: &str) -> Option<Named<'_>> {
    let [ids, name, time, ..] = part.split(" - ").collect::<Vec<_>>()[..] else { return None };
    let (user, folder) = ids.split_once('-')?;
    (is_number(user) && is_number(folder) && is_time(time)).then(|| Named::new(ids, name))
}

fn canvas(file: &str) -> Option<Named<'_>> {
    canvas_quiz(file).or_else(|| canvas_assignment(file))
}

/// `lee_ann101_question_77_5002_record.json`
fn canvas_quiz(file: &str) -> Option<Named<'_>> {
    let (user, rest) = file.split_once("_question_")?;
    let [question, id, _, ..] = rest.split('_').collect::<Vec<_>>()[..] else { return None };
    let name = user.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (name != user && is_number(question) && is_number(id)).then_some(Named { user, name, file: Some((id, file)) })
}

/// `leeann_LATE_101_5002_record.json`, `LATE_anon_k3XbQ_5002_record.json` or `leeann_101_text.html`
fn canvas_assignment(file: &str) -> Option<Named<'_>> {
    let words: Vec<_> = file.split('_').filter(|word| *word != "LATE").collect();
    let (name, user, id) = match words[..] {
        [name, user, id, _, ..] if is_number(id) => (name, user, Some(id)),
        [name, user, "text.html"] => (name, user, None),
        _ => return None,
    };
    let is_anonymous = name == "anon" && user.len() == 5;
    let name = if is_anonymous { file.trim_start_matches("LATE_").get(.."anon_".len() + user.len())? } else { name };
    (is_anonymous || is_number(user)).then(|| Named { user, name, file: id.map(|id| (id, file)) })
}
