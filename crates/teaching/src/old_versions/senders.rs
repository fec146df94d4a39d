//! Earlier releases stored a plain record with no person, and guessed one from its path. Their tables stay as they
//! were, so this guess is kept for their rows alone. Never improve it.

use std::collections::BTreeMap;

use broker_engine::Record;

use crate::teach::{
    hand_ins::OtherFile,
    sheet::{Handed, PersonsRecords, Sheet},
};

/// Sorts these records by sender, for an exercise with this many tasks that ask for one.
pub(crate) fn guess<'a>(records: Vec<Handed<'a>>, sheets: &[Sheet], tasks: usize) -> Vec<PersonsRecords<'a>> {
    let mut submitted = BTreeMap::<_, Vec<_>>::new();
    for (index, sheet) in
        sheets.iter().enumerate().filter(|(_, sheet)| sheet.whose.is_blank() && !sheet.row.is_duplicate)
    {
        submitted.entry(Sender::of(&sheet.row.source, "").source).or_default().push(index);
    }
    let guessed = |(sender, mut records): (Sender, Vec<(usize, &'a OtherFile)>)| {
        // Those that the instructor has named since still took part, so that no other row changes.
        records.retain(|(_, file)| file.whose.is_blank());
        let own = submitted.get(&sender.source).filter(|sheets| sheets.len() == 1 && sender.source != Source::File);
        let sheet = own.and_then(|sheets| sheets.first().copied());
        (!records.is_empty()).then_some(PersonsRecords { name: sender.name, sheet, records })
    };
    by_sender(records.into_iter(), tasks).into_iter().filter_map(guessed).collect()
}

fn by_sender<'a>(records: impl Iterator<Item = Handed<'a>>, tasks: usize) -> Vec<(Sender, Vec<Handed<'a>>)> {
    let (mut groups, mut places) = (Vec::<(Sender, Vec<_>)>::new(), BTreeMap::new());
    for record @ (_, file) in records {
        let sender = Sender::of(&file.name, &file.replay.as_ref().map(Record::file_name).unwrap_or_default());
        let place = if sender.source == Source::File {
            groups.len()
        } else {
            *places.entry(sender.source.clone()).or_insert(groups.len())
        };
        match groups.get_mut(place) {
            Some((_, earlier)) => earlier.push(record),
            None => groups.push((sender, vec![record])),
        }
    }
    let split_if_shared = |(sender, records): (Sender, Vec<Handed<'a>>)| match sender.source {
        // With more records than there are tasks for, it may be a whole class's folder. No two people may share a row.
        Source::Folder(folder) if records.len() > tasks => {
            let alone = |record: Handed<'a>| {
                let by_file = Sender::of_file(&record.1.name);
                let name =
                    if folder.contains('/') { format!("{}/{}", sender.name, by_file.name) } else { by_file.name };
                (Sender { name, ..by_file }, vec![record])
            };
            records.into_iter().map(alone).collect()
        }
        Source::Known(_) | Source::Folder(_) | Source::File => vec![(sender, records)],
    };
    groups.into_iter().flat_map(split_if_shared).collect()
}

/// The person behind a path.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Sender {
    name: String,
    source: Source,
}

/// What tells one sender from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    /// A learning system's own id for them, or their mail.
    Known(String),
    /// A folder, which is taken to be one person's.
    Folder(String),
    /// Only the file's own name, which joins it to no other.
    File,
}

impl Sender {
    /// `given_name` is what the lab calls a download of this record.
    fn of(path: &str, given_name: &str) -> Self {
        if let Some(sender) = path.split('/').find_map(in_lms_export) {
            return sender;
        }
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        let (above, last) = folder.rsplit_once('/').unwrap_or(("", folder));
        let is_nameless = stem(file).starts_with(stem(given_name)) && !given_name.is_empty() || is_generic(stem(file));
        // The folder that was dropped, or that a zip is named after, holds the whole class.
        let is_inside_the_class =
            !above.is_empty() && !above.to_lowercase().ends_with(&format!("{}.zip", last.to_lowercase()));
        match extension(last).as_str() {
            "eml" => Self { name: stem(last).into(), source: Source::Known(folder.into()) },
            "zip" if is_nameless => Self { name: stem(last).into(), source: Source::Folder(folder.into()) },
            "zip" => Self::of_file(path),
            _ if !last.is_empty() && (is_nameless || is_inside_the_class) => {
                Self { name: last.into(), source: Source::Folder(folder.into()) }
            }
            _ => Self::of_file(path),
        }
    }

    fn of_file(path: &str) -> Self {
        Self { name: stem(path.rsplit('/').next().unwrap_or(path)).into(), source: Source::File }
    }
}

fn in_lms_export(part: &str) -> Option<Sender> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    // Ann Lee_101_assignsubmission_file
    let moodle = || part.split_once("_assignsubmission_")?.0.rsplit_once('_').filter(|(_, id)| is_number(id));
    // Week 1_alee_attempt_2026-01-31-09-00-00_record.json
    let blackboard = || {
        let (before, time) = part.split_once("_attempt_")?;
        let (_, user) =
            before.rsplit_once('_').filter(|_| time.split_once('-').is_some_and(|(year, _)| is_number(year)))?;
        Some((user, user))
    };
    // 101-7 - Ann Lee - Jan 31, 2026 900 AM
    let brightspace = || match part.split(" - ").collect::<Vec<_>>()[..] {
        [ids, name, _, ..]
            if ids.split_once('-').is_some_and(|(user, folder)| is_number(user) && is_number(folder)) =>
        {
            Some((name, ids))
        }
        _ => None,
    };
    // leeann_LATE_101_5002_record.json
    let canvas = || match part.split('_').filter(|word| *word != "LATE").collect::<Vec<_>>()[..] {
        [name, user, file, _, ..] if is_number(user) && is_number(file) => Some((name, user)),
        _ => None,
    };
    let (name, id) = moodle().or_else(blackboard).or_else(brightspace).or_else(canvas)?;
    Some(Sender { name: name.into(), source: Source::Known(format!("{name} {id}")) })
}

fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

fn extension(file: &str) -> String {
    file.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}

fn is_generic(stem: &str) -> bool {
    let word = stem.trim_end_matches(|letter: char| !letter.is_alphabetic()).to_lowercase();
    ["", "record", "task", "answer", "decision", "submission"].contains(&word.as_str())
}
