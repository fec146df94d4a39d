//! A target or a place, read as a file system would read it.

use std::{borrow::Cow, fmt};

use icu_normalizer::ComposingNormalizerBorrowed;

/// A path with one spelling for all the ways to write it.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    /// Where it starts, such as `/`, `~` or `c:`. It is empty for a relative path.
    pub root: String,
    /// Its segments, with a slash between each two.
    pub below: String,
    /// How often it climbs above its start.
    climbs: usize,
    /// Whether it was written with `**/` first.
    starts_anywhere: bool,
}

impl Path {
    /// As it is compared for scope. One that climbs above its start cannot be read.
    pub fn exact(text: &str) -> Option<Self> {
        Some(Self::read(&composed(text), |name| name)).filter(|path| path.climbs == 0)
    }

    /// As it is compared for labels. Letter case and a segment's trailing dots go too, since some file systems ignore them.
    pub fn folded(text: &str) -> Self {
        let text = in_one_case(text);
        let mut path =
            Self::read(&text, |name| Some(name.trim_end_matches('.')).filter(|rest| !rest.is_empty()).unwrap_or(name));
        // The root is its own parent.
        if path.root.is_empty() || path.root.starts_with('~') {
            path.root += &"../".repeat(path.climbs);
        }
        path
    }

    /// Only ASCII letters change.
    pub fn in_small_letters(mut self) -> Self {
        self.root.make_ascii_lowercase();
        self.below.make_ascii_lowercase();
        self
    }

    fn read(text: &str, tidy: fn(&str) -> &str) -> Self {
        let (root, rest) = text.split_at(root_length(text));
        let (mut segments, mut climbs) = (Vec::new(), 0);
        for segment in rest.split(['/', '\\']) {
            match segment {
                "" | "." => {}
                ".." => climbs += usize::from(segments.pop().is_none()),
                name => segments.push(tidy(name)),
            }
        }
        let starts_anywhere = text.starts_with("**/") || text.starts_with("**\\");
        Self { root: root.replace('\\', "/"), below: segments.join("/"), climbs, starts_anywhere }
    }

    /// Whether this pattern matches the path. `*` is any characters within a segment, and `**` any segments.
    pub fn covers(&self, path: &Self) -> bool {
        (self.starts_anywhere || self.root == path.root)
            && fits(&self.segments(), &path.segments(), &"**", |pattern, name| fits_text(pattern, name))
    }

    /// Each folder that holds all that this pattern matches, from its start down to its first star.
    pub fn folders_above(&self) -> impl Iterator<Item = String> {
        let starless: Vec<_> = self.segments().into_iter().take_while(|segment| !segment.contains('*')).collect();
        (0..=starless.len())
            .map(move |depth| format!("{}\0{}", self.root, starless.get(..depth).unwrap_or_default().join("/")))
    }

    /// Its name among those folders.
    pub fn as_folder(&self) -> String {
        format!("{}\0{}", self.root, self.below)
    }

    fn segments(&self) -> Vec<&str> {
        self.below.split_terminator('/').collect()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Without its `./`, a file called `~` would read as the home folder.
        let start = match self.root.as_str() {
            "" if self.below.is_empty() => ".",
            "" if root_length(&self.below) > 0 || self.below.starts_with(char::is_whitespace) => "./",
            root => root,
        };
        let slash = if self.root.is_empty() || self.root == "/" || self.below.is_empty() { "" } else { "/" };
        // A place is trimmed, so a space that belongs to a name must not stand at either end.
        let last = if self.below.is_empty() { &self.root } else { &self.below };
        let end = if last.ends_with(char::is_whitespace) { "/" } else { "" };
        write!(out, "{start}{slash}{}{end}", self.below)
    }
}

/// `*` is any characters, or none.
pub(super) fn fits_text(pattern: &str, text: &str) -> bool {
    fits(pattern.as_bytes(), text.as_bytes(), &b'*', u8::eq)
}

/// The same, whatever the case of ASCII letters.
pub(super) fn fits_in_any_case(pattern: &str, text: &str) -> bool {
    fits(pattern.as_bytes(), text.as_bytes(), &b'*', u8::eq_ignore_ascii_case)
}

/// With each accent joined to its letter.
pub(crate) fn composed(text: &str) -> Cow<'_, str> {
    ComposingNormalizerBorrowed::new_nfc().normalize(text)
}

pub(crate) fn in_one_case(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let nfc = ComposingNormalizerBorrowed::new_nfc();
    nfc.normalize_iter(nfc.normalize_iter(text.chars()).flat_map(fold_case)).collect()
}

/// By way of capitals, so that letters with two small forms, such as σ and ς, meet.
fn fold_case(letter: char) -> impl Iterator<Item = char> {
    letter.to_uppercase().flat_map(char::to_lowercase)
}

fn root_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'/' | b'\\', ..] => 1,
        [b'~', ..] => text.find(['/', '\\']).unwrap_or(text.len()),
        [b'a'..=b'z' | b'A'..=b'Z', b':', ..] => 2,
        _ => 0,
    }
}

/// Whether the items fit a pattern in which a star stands for any number of them. It never goes back over a star.
fn fits<T: PartialEq>(pattern: &[T], items: &[T], star: &T, is_same: impl Fn(&T, &T) -> bool) -> bool {
    let is_run = |run: &[T], part: &[T]| run.len() == part.len() && run.iter().zip(part).all(|(a, b)| is_same(a, b));
    let mut runs = pattern.split(|part| part == star);
    let first = runs.next().unwrap_or_default();
    let Some(last) = runs.next_back() else { return is_run(first, items) };
    let Some((start, rest)) = items.split_at_checked(first.len()) else { return false };
    let (middle, end) = rest.split_at(rest.len().saturating_sub(last.len()));
    // The earliest fit leaves the most room for the runs that follow.
    let after = |from: usize, run: &[T]| {
        Some(from + middle.get(from..)?.windows(run.len()).position(|part| is_run(run, part))? + run.len())
    };
    is_run(first, start) && is_run(last, end) && runs.filter(|run| !run.is_empty()).try_fold(0, after).is_some()
}
