//! Telling when a record is a file that is here already. Two people's records can be the same to the byte, so its text
//! alone never tells: it must also have come from the same place.

use std::collections::{BTreeMap, BTreeSet};

use broker_engine::Verification;

use super::{
    layout::{is_zip, split, stem, unpacked},
    person::{GroupBy, KnownBy},
};
use crate::teach::rows::Received;

/// One way to say where a file came from.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Place<'a> {
    Path(&'a str),
    /// A sender's id, and the file's name.
    Sent(&'a str, &'a str),
    /// Where unpacking puts it.
    Unpacked {
        is_zipped: bool,
        path: String,
    },
    /// Its path in a zip or folder that is known by all that it holds.
    Inside {
        is_zipped: bool,
        contents: usize,
        path: &'a str,
    },
}

impl Place<'_> {
    /// A folder is only the copy of a zip, and a zip of a folder: two zips that are alike may be two people's.
    fn of_a_copy(mut self) -> Self {
        match &mut self {
            Self::Path(_) | Self::Sent(..) => {}
            Self::Unpacked { is_zipped, .. } | Self::Inside { is_zipped, .. } => *is_zipped = !*is_zipped,
        }
        self
    }
}

/// For each row, the position of an earlier one that it is a copy of. Only records are copies.
pub(crate) fn originals<'a>(rows: &[&'a Received]) -> Vec<Option<usize>> {
    let (contents, mut seen) = (contents_of_classes(rows), BTreeMap::new());
    let original = |(position, &row): (usize, &&'a Received)| {
        let (text, places) = (row.text()?, places_of(row, &contents));
        let found = places.iter().find_map(|place| seen.get(&(place.clone().of_a_copy(), text)).copied());
        let is_another_file = |other: &&'a Received| {
            let download = |row: &'a Received| row.whose.origin.as_ref().map(|origin| &origin.download);
            let is_loose = !row.source.contains('/') && other.source == row.source;
            // Loose files that are dropped together may be from different folders. The lab's own name is everyone's.
            is_loose && (download(other) == download(row) || has_the_name_that_the_lab_gave(row))
        };
        let found = found.filter(|at: &usize| row.is_record() && !rows.get(*at).is_some_and(is_another_file));
        for place in places {
            seen.entry((place, text)).or_insert(found.unwrap_or(position));
        }
        found
    };
    rows.iter().enumerate().map(original).collect()
}

/// For each new row, the position of the one that it is a copy of, among `earlier` and then `new`.
///
/// Two people's folders can have one name and a right answer in common. So a file is only a copy if all of that earlier
/// person's records have come again with it.
pub fn copies_of(earlier: &[&Received], new: &[&Received]) -> Vec<Option<usize>> {
    fn owner(row: &Received) -> Option<(&str, &str)> {
        let person = row.whose.person.as_ref().map_or(split(&row.source).0, |person| &person.id);
        Some((row.whose.download_to_ask_about().filter(|_| row.is_record())?, person))
    }
    let found = originals(&[earlier, new].concat()).split_off(earlier.len());
    let came_again: BTreeSet<_> = found.iter().flatten().collect();
    let missing = earlier.iter().enumerate().filter(|(at, _)| !came_again.contains(at));
    let incomplete: BTreeSet<_> = missing.filter_map(|(_, row)| owner(row)).collect();
    let is_whole =
        |at: &usize| earlier.get(*at).and_then(|row| owner(row)).is_none_or(|one| !incomplete.contains(&one));
    found.iter().map(|at| at.filter(is_whole)).collect()
}

pub(super) fn has_the_name_that_the_lab_gave(row: &Received) -> bool {
    let record = row.text().filter(|_| row.is_record()).and_then(|text| Verification::of_file(text.as_bytes()).replay);
    record.is_some_and(|record| split(&row.source).1.starts_with(stem(&record.file_name())))
}

/// A download's id, and the name of one zip or folder in it.
type Holder<'a> = (Option<&'a str>, &'a str);

fn holder_of(row: &Received) -> Option<(Holder<'_>, &str)> {
    let (top, inside) = row.source.split_once('/')?;
    Some(((row.whose.download_to_ask_about(), top), inside))
}

fn places_of<'a>(row: &'a Received, contents: &BTreeMap<Holder<'a>, usize>) -> Vec<Place<'a>> {
    let (folder, file) = split(&row.source);
    let mut places = Vec::from_iter(row.whose.sender().map(|sender| Place::Sent(sender, file)));
    if row.whose.is_from_mail() {
        // Many people's mail is saved under one name.
        return places;
    }
    let is_zipped = folder.split('/').any(is_zip);
    places.extend([Place::Path(&row.source), Place::Unpacked { is_zipped, path: unpacked(&row.source) }]);
    if let Some((holder @ (_, top), path)) = holder_of(row) {
        if is_zip(top) && path.contains('/') {
            places.push(Place::Unpacked { is_zipped, path: path.into() });
        }
        places.extend(contents.get(&holder).map(|&contents| Place::Inside { is_zipped, contents, path }));
    }
    places
}

/// A number for each zip or folder that holds several people's records. It is the same where their contents are.
fn contents_of_classes<'a>(rows: &[&'a Received]) -> BTreeMap<Holder<'a>, usize> {
    let mut held = BTreeMap::<_, Vec<_>>::new();
    for (row, (holder, path)) in
        rows.iter().filter(|row| row.is_record()).filter_map(|row| Some((row, holder_of(row)?)))
    {
        held.entry(holder).or_default().push((path, *row));
    }
    let mut numbers = BTreeMap::new();
    let number = |(holder, files): (_, Vec<(&'a str, &'a Received)>)| {
        let is_apart = |row: &Received| row.whose.known_by().and_then(KnownBy::group_by) == Some(GroupBy::File);
        let people: BTreeSet<_> =
            files.iter().map(|(path, row)| if is_apart(row) { path } else { split(path).0 }).collect();
        let contents: BTreeSet<_> = files.iter().map(|(path, row)| (*path, row.text())).collect();
        let next = numbers.len();
        (people.len() > 1).then(|| (holder, *numbers.entry(contents).or_insert(next)))
    };
    held.into_iter().filter_map(number).collect()
}
