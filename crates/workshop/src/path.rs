//! A target or a place, read as a file system would read it.

use icu_normalizer::ComposingNormalizerBorrowed;

/// A path with one spelling for all the ways to write it.
pub(crate) struct Path {
    /// Where it starts, such as `/`, `~`, `c:` or `../`. It is empty for a relative path.
    root: String,
    /// Its segments, with a slash between each two.
    pub below: String,
}

impl Path {
    /// Letter case and a segment's trailing dots go too, since some file systems ignore them.
    pub fn read(text: &str) -> Self {
        let nfc = ComposingNormalizerBorrowed::new_nfc();
        let text: String = if text.is_ascii() {
            text.to_ascii_lowercase()
        } else {
            nfc.normalize_iter(nfc.normalize_iter(text.chars()).flat_map(fold_case)).collect()
        };
        let (root, rest) = text.split_at(root_length(&text));
        let (mut root, mut segments) = (root.replace('\\', "/"), Vec::new());
        let has_parent = root.is_empty() || root.starts_with('~');
        for segment in rest.split(['/', '\\']) {
            match (segment, segment.trim_end_matches('.')) {
                ("" | ".", _) => {}
                ("..", _) => {
                    if segments.pop().is_none() && has_parent {
                        root += "../";
                    }
                }
                (name, "") | (_, name) => segments.push(name),
            }
        }
        Self { root, below: segments.join("/") }
    }

    /// Whether this pattern matches the path. `*` is any characters within a segment, and `**` any segments.
    pub fn covers(&self, path: &Self) -> bool {
        let (pattern, segments) = (self.segments(), path.segments());
        let starts_anywhere = self.root.is_empty() && pattern.first() == Some(&"**");
        let fits_segment = |pattern: &&str, name: &&str| fits(pattern.as_bytes(), name.as_bytes(), &b'*', u8::eq);
        (starts_anywhere || self.root == path.root) && fits(&pattern, &segments, &"**", fits_segment)
    }

    fn segments(&self) -> Vec<&str> {
        self.below.split_terminator('/').collect()
    }
}

/// By way of capitals, so that letters with two small forms, such as σ and ς, meet.
fn fold_case(letter: char) -> impl Iterator<Item = char> {
    letter.to_uppercase().flat_map(char::to_lowercase)
}

fn root_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'/' | b'\\', ..] => 1,
        [b'~', ..] => text.find(['/', '\\']).unwrap_or(text.len()),
        [b'a'..=b'z', b':', ..] => 2,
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
