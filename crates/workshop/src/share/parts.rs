//! Cuts a target or a place into the marks that give it structure, and the parts between them.

use std::{
    collections::{BTreeSet, HashSet},
    net::Ipv4Addr,
};

use percent_encoding::percent_decode_str;

/// What some reader of targets takes as the end of a name. White space is one too.
const SEPARATORS: &str = "/\\@:?#=,*[]\0";
/// At either end of a name, as in `.env`, `--force` and `~ann`.
const EDGES: [char; 5] = ['.', '-', '_', '+', '~'];
/// An address is read differently if it starts with one of these.
const SCHEMES: [&str; 6] = ["http", "https", "file", "ftp", "ws", "wss"];

/// A stretch of text.
pub(super) enum Piece<'a> {
    Mark(&'a str),
    /// With what to call it, unless its surroundings do not tell.
    Part(&'a str, Option<&'static str>),
}

/// Text that touches a star in a pattern is a part of its own wherever it occurs. So `*.py` still matches what
/// `a.py` becomes.
pub(super) struct Cutter {
    /// In lower case.
    pub beside_stars: BTreeSet<String>,
    lengths: HashSet<usize>,
}

impl Cutter {
    pub fn new(patterns: impl Iterator<Item = String>) -> Self {
        let mut beside_stars = BTreeSet::new();
        for pattern in patterns.map(|pattern| pattern.to_ascii_lowercase()) {
            let mut at = 0;
            for (name, separator) in names_in(&pattern) {
                let follows_star = pattern.split_at(at).0.ends_with('*');
                beside_stars.extend((!name.is_empty() && (follows_star || separator == "*")).then(|| name.to_owned()));
                at += name.len() + separator.len();
            }
        }
        Self { lengths: beside_stars.iter().map(String::len).collect(), beside_stars }
    }

    pub fn pieces<'a>(&self, text: &'a str) -> Vec<Piece<'a>> {
        let (mut pieces, mut at) = (Vec::new(), 0);
        for (name, separator) in names_in(text) {
            let (before, after) = (text.split_at(at).0, text.split_at(at + name.len()).1);
            let ends_root = after == ":" || after.starts_with(":/") || after.starts_with(":\\");
            let is_drive = matches!(name.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z']);
            if ends_root && (is_drive || SCHEMES.contains(&name.to_ascii_lowercase().as_str())) {
                pieces.push(Piece::Mark(name));
            } else {
                self.add_name(name, noun_between(before, after), &mut pieces);
            }
            pieces.push(Piece::Mark(separator));
            at += name.len() + separator.len();
        }
        pieces
    }

    fn add_name<'a>(&self, name: &'a str, noun: Option<&'static str>, pieces: &mut Vec<Piece<'a>>) {
        let (small, mut cuts) = (name.to_ascii_lowercase(), BTreeSet::from([0, name.len()]));
        for (at, length) in (0..name.len()).flat_map(|at| self.lengths.iter().map(move |length| (at, length))) {
            if let Some(found) = small.get(at..at + length).filter(|found| self.beside_stars.contains(*found)) {
                let (start, middle, _) = without_edges(found);
                let [from, to] =
                    if middle.is_empty() { [0, *length] } else { [start.len(), start.len() + middle.len()] };
                cuts.extend([at + from, at + to]);
            }
        }
        // The minus sign belongs to its number.
        if cuts.len() == 2 && name.parse::<i128>().is_ok_and(|number| number < 0) {
            return pieces.push(Piece::Part(name, noun));
        }
        for stretch in cuts.iter().zip(cuts.iter().skip(1)).filter_map(|(from, to)| name.get(*from..*to)) {
            let (start, middle, end) = without_edges(stretch);
            let middle = if middle.is_empty() { Piece::Mark("") } else { Piece::Part(middle, noun) };
            pieces.extend([Piece::Mark(start), middle, Piece::Mark(end)]);
        }
        // Only a whole IP address may end in a number.
        pieces.extend((cuts.len() > 2 && name.parse::<Ipv4Addr>().is_ok()).then_some(Piece::Mark(".example")));
    }
}

/// Each name, which may be empty, with the separator that ends it.
fn names_in(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let found = text.char_indices().find_map(|(at, _)| Some((at, separator_length(text.split_at(at).1)?)));
        let (at, length) = found.or((!text.is_empty()).then_some((text.len(), 0)))?;
        let (both, rest) = text.split_at(at + length);
        text = rest;
        Some(both.split_at(at))
    })
}

/// A server may decode `%2f` and `%2e`, so those count too.
fn separator_length(text: &str) -> Option<usize> {
    let separates = |letter: char| letter.is_whitespace() || SEPARATORS.contains(letter);
    let escape = text.get(..3).filter(|start| start.starts_with('%'));
    match escape.and_then(|escape| percent_decode_str(escape).next()).filter(u8::is_ascii).map(char::from) {
        Some(letter) if separates(letter) || letter == '.' => Some(3),
        _ => text.chars().next().filter(|letter| separates(*letter)).map(char::len_utf8),
    }
}

fn without_edges(name: &str) -> (&str, &str, &str) {
    let (start, rest) = name.split_at(name.len() - name.trim_start_matches(EDGES).len());
    let (middle, end) = rest.split_at(rest.trim_end_matches(EDGES).len());
    (start, middle, end)
}

fn noun_between(before: &str, after: &str) -> Option<&'static str> {
    if after.starts_with("://") {
        Some("scheme")
    } else if after.starts_with('@') {
        Some("person")
    } else if before.ends_with('@') || before.ends_with("://") {
        Some("site")
    } else if after.starts_with(['/', '\\']) {
        Some("folder")
    } else {
        before.ends_with(['/', '\\']).then_some("file")
    }
}
