//! The scope: which places a target matches.

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use crate::{labels::Labels, path::Path, reading, shelves::Shelves};

/// Somewhere that the agent may act.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    /// A target, or a pattern with `*` or a last `/**`.
    #[serde(rename = "match", deserialize_with = "reading::short_text")]
    pub pattern: String,
    /// What is true of everything there.
    #[serde(default, deserialize_with = "reading::or_default")]
    pub labels: Labels,
}

impl Place {
    /// A place with these labels.
    pub fn new(pattern: impl Into<String>, labels: Labels) -> Self {
        Self { pattern: pattern.into(), labels }
    }
}

/// The places, made ready to compare targets with.
pub(crate) struct Scope {
    as_text: Shelves<Place>,
    /// Only the places that have labels.
    as_paths: Shelves<(Path, Labels)>,
    /// All the labels that those have.
    labels: Labels,
}

impl Scope {
    pub fn new(places: &[Place]) -> Self {
        let mut scope = Self { as_text: Shelves::new(), as_paths: Shelves::new(), labels: Labels::default() };
        for place in places {
            let pattern = place.pattern.trim().to_ascii_lowercase();
            scope.as_text.add(&pattern, Place::new(&pattern, place.labels));
            if place.labels != Labels::default() {
                scope.labels |= place.labels;
                paths(&pattern).for_each(|path| scope.as_paths.add(&path.below.clone(), (path, place.labels)));
            }
        }
        scope
    }

    /// The labels of every place that a trimmed target matches, or none if it matches no place.
    pub fn labels_of(&self, target: &str) -> Option<Labels> {
        let target = target.to_ascii_lowercase();
        let climbs = has_parent_segment(&target);
        let is_match = |place: &&Place| {
            if place.pattern.contains('*') {
                !climbs && matches(&place.pattern, &target)
            } else {
                place.pattern == target
            }
        };
        let matched = self.as_text.candidates(&target).filter(is_match);
        matched.map(|place| place.labels).reduce(|all, labels| all | labels)
    }

    /// These labels, and those of every place that the target would match as a path, or with its escapes decoded.
    pub fn with_respelt(&self, mut labels: Labels, target: &str) -> Labels {
        if labels | self.labels == labels {
            return labels;
        }
        for path in paths(target) {
            for (place, more) in self.as_paths.candidates(&path.below) {
                if labels | *more != labels && place.covers(&path) {
                    labels |= *more;
                }
            }
        }
        labels
    }
}

/// The text as a path, and again with its percent escapes decoded if it has any.
fn paths(text: &str) -> impl Iterator<Item = Path> {
    let decoded = percent_decode_str(text).decode_utf8_lossy();
    [Path::read(text)].into_iter().chain((decoded != text).then(|| Path::read(decoded.trim())))
}

fn has_parent_segment(target: &str) -> bool {
    let climbs = |path: &str| path.split(['/', '\\']).any(|segment| segment == "..");
    if target.contains('%') {
        climbs(&target.replace("%2e", ".").replace("%2f", "/").replace("%5c", "/"))
    } else {
        climbs(target)
    }
}

/// It never goes back over the target, so no pattern can make it slow.
fn matches(pattern: &str, target: &str) -> bool {
    let above = pattern.strip_suffix("/**");
    rest_after(above.unwrap_or(pattern), target)
        .is_some_and(|rest| rest.is_empty() || (above.is_some() && rest.starts_with('/')))
}

/// What is left of the target once the pattern has taken its start, up to the end of a run of star letters.
fn rest_after<'a>(pattern: &str, target: &'a str) -> Option<&'a str> {
    let mut pieces = pattern.split('*');
    let mut rest = target.strip_prefix(pieces.next()?)?;
    let Some(last) = pieces.next_back() else { return Some(rest) };
    for piece in pieces {
        // The earliest fit leaves the most room for the stars that follow.
        let (starred, after) = rest.split_at_checked(1 + rest.get(1..)?.find(piece)?)?;
        if star_letters(starred) < starred.len() {
            return None;
        }
        rest = after.strip_prefix(piece)?;
    }
    // The last star takes all that it can, but for the letters that the pattern spells out after it.
    let starred = star_letters(rest).checked_sub(star_letters(last)).filter(|length| *length > 0)?;
    rest.get(starred..)?.strip_prefix(last)
}

/// How many letters at the start of the text a star can stand for.
fn star_letters(text: &str) -> usize {
    text.bytes().take_while(|letter| letter.is_ascii_alphanumeric() || b"._+-".contains(letter)).count()
}
