//! The scope: which places a target matches.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::{labels::Labels, reading};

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

/// The places, filed so that a target is compared with only a few.
pub(crate) struct Scope {
    /// Each pattern is filed under one of its words, which any target that it matches must have too.
    shelf_of_word: HashMap<String, usize>,
    /// The first shelf is for patterns without a whole word.
    shelves: Vec<Vec<Place>>,
}

impl Scope {
    pub fn new(places: &[Place]) -> Self {
        let mut scope = Self { shelf_of_word: HashMap::new(), shelves: vec![Vec::new()] };
        for place in places {
            let pattern = place.pattern.trim().to_ascii_lowercase();
            let rarest = words(&pattern).min_by_key(|word| scope.filed_under(word));
            let shelf = rarest.map_or(0, |word| {
                *scope.shelf_of_word.entry(word.into()).or_insert_with(|| {
                    scope.shelves.push(Vec::new());
                    scope.shelves.len() - 1
                })
            });
            if let Some(shelf) = scope.shelves.get_mut(shelf) {
                shelf.push(Place::new(pattern, place.labels));
            }
        }
        scope
    }

    fn filed_under(&self, word: &str) -> usize {
        self.shelf_of_word.get(word).and_then(|shelf| self.shelves.get(*shelf)).map_or(0, Vec::len)
    }

    /// The labels of every place that a trimmed target matches, or none if it matches no place.
    pub fn labels_of(&self, target: &str) -> Option<Labels> {
        let target = target.to_ascii_lowercase();
        let mut shelves = vec![0];
        for shelf in words(&target).filter_map(|word| self.shelf_of_word.get(word)) {
            if !shelves.contains(shelf) {
                shelves.push(*shelf);
            }
        }
        let climbs = has_parent_segment(&target);
        let is_match = |place: &&Place| {
            if place.pattern.contains('*') {
                !climbs && matches(&place.pattern, &target)
            } else {
                place.pattern == target
            }
        };
        let candidates = shelves.iter().filter_map(|shelf| self.shelves.get(*shelf)).flatten();
        candidates.filter(is_match).map(|place| place.labels).reduce(|all, labels| all | labels)
    }
}

/// The runs between punctuation that no star touches.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_ascii_punctuation() && letter != '*')
        .filter(|word| !word.is_empty() && !word.contains('*'))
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
