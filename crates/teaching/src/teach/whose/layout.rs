//! What files and folders say of whose work they hold, where nothing else does.

use std::collections::{BTreeMap, BTreeSet};

use super::person::{GroupBy, Person};
use crate::exercises::submission::folded;

/// A path's folder, and its file.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub(crate) fn stem(file: &str) -> &str {
    file.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(file)
}

pub(crate) fn is_zip(part: &str) -> bool {
    part.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("zip"))
}

/// The longest start that all the texts have, up to and with a separator.
pub(crate) fn shared_start<'a>(mut texts: impl Iterator<Item = &'a str>, separator: char) -> &'a str {
    let cut = |text: &'a str| text.rfind(separator).and_then(|at| text.get(..=at)).unwrap_or_default();
    let first = cut(texts.next().unwrap_or_default());
    texts.fold(first, |mut start, text| {
        while !text.starts_with(start) {
            start = cut(start.strip_suffix(separator).unwrap_or_default());
        }
        start
    })
}

/// The path that a file has once its zip is unpacked. A zip of one folder is often named after it.
pub(crate) fn unpacked(path: &str) -> String {
    let (folders, file) = split(path);
    let mut folders = folders.split('/').filter(|part| !part.is_empty()).peekable();
    let mut parts = Vec::new();
    while let Some(part) = folders.next() {
        if is_zip(part) {
            folders.next_if_eq(&stem(part));
        }
        parts.push(if is_zip(part) { stem(part) } else { part });
    }
    parts.push(file);
    parts.join("/")
}

/// The one way to read these files, if there is only one. It never joins two. A path says whether it is a record's.
pub(crate) fn plain_reading(files: &[(&str, bool)]) -> Option<GroupBy> {
    // For each folder, how many records it holds, and how many hand-ins in all.
    let mut folders = BTreeMap::<String, (usize, usize)>::new();
    for &(path, is_record) in files {
        let (records, all) = folders.entry(split(&unpacked(path)).0.into()).or_default();
        (*records, *all) = (*records + usize::from(is_record), *all + 1);
    }
    let with_records: Vec<_> = folders.values().filter(|(records, _)| *records > 0).collect();
    match with_records[..] {
        // A record beside a submission, in one folder of several.
        [(1, 2..)] if folders.len() > 1 => None,
        [] | [_] => Some(GroupBy::File),
        _ => with_records.iter().all(|(_, all)| *all == 1).then_some(GroupBy::Folder),
    }
}

/// A person for each path. Their ids start with `scope`, so that they join nobody outside it.
pub(crate) fn people(scope: &str, paths: &[&str], by: GroupBy) -> Vec<Person> {
    let paths: Vec<_> = paths.iter().map(|path| unpacked(path)).collect();
    let top = shared_start(paths.iter().map(String::as_str), '/');
    let has_folders_in_top = paths.iter().any(|path| split(path).0.len() > top.len());

    // An id, a short name, and a longer one for where two people would have the same.
    let describe = |(place, path): (usize, &String)| {
        let (folder, file) = split(path);
        let below_top = |path: &str| path.strip_prefix(top).unwrap_or(path).to_owned();
        // The folder that holds everyone's folders is nobody's.
        let is_someones = !folder.is_empty() && (folder.len() > top.len() || !has_folders_in_top);
        match by {
            GroupBy::Folder if is_someones => (format!("folder {folder}"), split(folder).1.into(), below_top(folder)),
            GroupBy::Name => (format!("name {}", folded(stem(file))), stem(file).into(), stem(file).into()),
            GroupBy::Folder | GroupBy::File => {
                let longer = below_top(&format!("{folder}/{}", stem(file))).trim_start_matches('/').into();
                (format!("file {place} {path}"), stem(file).into(), longer)
            }
        }
    };
    let described: Vec<(String, String, String)> = paths.iter().enumerate().map(describe).collect();
    let mut namesakes = BTreeMap::<_, BTreeSet<_>>::new();
    for (id, name, _) in &described {
        namesakes.entry(folded(name)).or_default().insert(id);
    }
    let person = |(id, name, longer): &(String, String, String)| {
        let is_shared = namesakes.get(&folded(name)).is_some_and(|ids| ids.len() > 1);
        Person::new(format!("{scope} {id}"), if is_shared { longer } else { name })
    };
    described.iter().map(person).collect()
}
