//! The files that were added together, on their way to rows that say whose they are.

use std::collections::{BTreeMap, BTreeSet};

use broker_engine::InputError;

use super::{
    copies::{copies_of, has_the_name_that_the_lab_gave, originals},
    layout, lms_names,
    person::{GroupBy, KnownBy, Person, Whose},
};
use crate::teach::{files::unpacking::LooseFile, hand_ins::HandIns, rows::Received};

/// One drop on the page, or the arguments of one command.
#[derive(Debug, Default)]
pub struct Download {
    rows: Vec<Received>,
}

/// What a download adds to the rows that were there.
#[derive(Debug)]
pub struct Addition {
    /// The new rows.
    pub rows: Vec<Received>,
    /// How many of its records got no row, since they are copies of files that have one.
    pub copies: usize,
    /// The positions of the earlier rows that it holds copies of.
    pub copied: Vec<usize>,
}

impl Download {
    /// Adds a file, or all that a zip or a mail holds. It stops once there are too many.
    pub fn add_file(&mut self, path: &str, bytes: Result<&[u8], InputError>) -> Result<(), InputError> {
        LooseFile::all_in(path, bytes).try_for_each(|LooseFile { path, sender, bytes }| {
            self.add(&path, sender, bytes.and_then(|bytes| HandIns::text_of(&bytes)));
            HandIns::check_count(self.rows.len())
        })
    }

    /// Adds a [`LooseFile`] whose text has been read.
    pub fn add(&mut self, path: &str, sender: Option<Person>, text: Result<String, InputError>) {
        let whose = sender.map(|sender| Whose::new("", KnownBy::Mail(sender.id.clone()), Some(sender)));
        for mut row in Received::from_new_file(path, text) {
            row.whose = whose.clone().filter(|_| row.text().is_some()).unwrap_or_default();
            self.rows.push(row);
        }
    }

    /// Whether nothing has been added.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Decides whose each file is. `id` is new, and `earlier` are the rows that its records may be copies of.
    ///
    /// A download that holds copies of earlier records is that download again, perhaps with more in it. So it takes the
    /// earlier one's id, and whatever the instructor said of it.
    pub fn finish(self, id: &str, answer: Option<GroupBy>, earlier: &[&Received]) -> Addition {
        let mut rows = self.rows;
        let count = rows.len();
        // A folder beside its own zip is one folder, which has a bearing on how it is read.
        let mut own_copies = originals(&Vec::from_iter(&rows)).into_iter();
        rows.retain(|_| own_copies.next().flatten().is_none());
        decide(&mut rows, id, id, answer);

        let found = copies_of(earlier, &Vec::from_iter(&rows));
        let copied: Vec<_> = found.iter().flatten().copied().filter(|at| *at < earlier.len()).collect();
        let before = |at: &usize| earlier.get(*at).map(|row| &row.whose);
        if let Some(origin) = copied.iter().filter_map(before).find_map(|whose| whose.origin.as_ref()) {
            let said = if let KnownBy::Answer(by) = origin.known_by { Some(by) } else { None };
            decide(&mut rows, id, &origin.download, answer.or(said));
        }
        take_up_people(&mut rows, found.iter().map(|at| before(at.as_ref()?)?.person.as_ref()).collect());

        let mut found = found.into_iter();
        rows.retain(|_| found.next().flatten().is_none());
        Addition { copies: count - rows.len(), rows, copied }
    }
}

/// `scope` keeps the ids of its people apart from those of every other download.
fn decide(rows: &mut [Received], scope: &str, download: &str, answer: Option<GroupBy>) {
    fn files<'a>(rows: &'a [&mut Received]) -> Vec<(&'a str, bool)> {
        rows.iter().map(|row| (row.source.as_str(), row.is_record())).collect()
    }
    rows.iter_mut().filter_map(|row| row.whose.origin.as_mut()).for_each(|origin| origin.download = download.into());
    let open = Vec::from_iter(rows.iter_mut().filter(|row| row.text().is_some() && !row.whose.is_from_mail()));

    let mut senders = lms_names::senders(&files(&open)).unwrap_or_default().into_iter();
    let mut unnamed = Vec::new();
    for row in open {
        match senders.next().flatten() {
            Some(sender) => row.whose = Whose::new(download, KnownBy::Lms(sender.id.clone()), Some(sender)),
            None => unnamed.push(row),
        }
    }
    let plain = || match &unnamed[..] {
        // One record in one folder is one person either way. This only tells which of the two names to show.
        [only] if has_the_name_that_the_lab_gave(only) => Some(GroupBy::Folder),
        _ => layout::plain_reading(&files(&unnamed)),
    };
    let known_by = answer.map(KnownBy::Answer).or_else(|| plain().map(KnownBy::Layout)).unwrap_or(KnownBy::Nothing);
    let paths = Vec::from_iter(unnamed.iter().map(|row| row.source.as_str()));
    let mut people = known_by.group_by().map(|by| layout::people(scope, &paths, by)).unwrap_or_default().into_iter();
    unnamed.into_iter().for_each(|row| row.whose = Whose::new(download, known_by.clone(), people.next()));
}

/// Whoever has copies of one earlier person's records is that person. `originals` has an entry for each row.
fn take_up_people(rows: &mut [Received], originals: Vec<Option<&Person>>) {
    let mut known = BTreeMap::<String, (BTreeSet<&str>, &Person)>::new();
    for (new, old) in rows.iter().zip(originals).filter_map(|(row, old)| row.whose.person.as_ref().zip(old)) {
        known.entry(new.id.clone()).or_insert((BTreeSet::new(), old)).0.insert(&old.id);
    }
    for row in rows {
        let old = row.whose.person.as_ref().and_then(|new| known.get(&new.id)).filter(|(ids, _)| ids.len() == 1);
        if let Some(&(_, old)) = old {
            // The instructor has not seen a new submission, which may be anyone's.
            row.whose.person = Some(Person { is_set_by_hand: old.is_set_by_hand && row.is_record(), ..old.clone() });
        }
    }
}
