//! Which places a target matches, and which labels it takes.

pub(crate) mod address;
pub(crate) mod kind;
mod mail;
pub(crate) mod path;
mod pattern_index;
mod respelling;
pub(crate) mod shell;
mod text;
mod two_readings;

use std::cell::OnceCell;

pub(crate) use self::text::is_star_letter;
use self::{
    kind::{Reading, TargetKind},
    pattern_index::PatternIndex,
    respelling::Respellings,
};
use crate::{labels::Labels, places::Place, rules::Rules, targets::Target};

/// The places, made ready for each kind of target when the first of that kind comes.
pub(crate) struct Scope<'a> {
    places: &'a [Place],
    rules: Rules,
    by_kind: [OnceCell<PatternIndex<(Reading, usize)>>; TargetKind::ALL.len()],
    respellings: OnceCell<Respellings>,
}

impl<'a> Scope<'a> {
    pub fn new(places: &'a [Place], rules: Rules) -> Self {
        Self { places, rules, by_kind: Default::default(), respellings: OnceCell::new() }
    }

    /// The places that match a target, whichever tools they are for, each with its position.
    pub fn places_of(&self, target: &Target) -> Vec<(usize, &'a Place)> {
        let Some((reading, patterns)) = target.reading.as_ref().zip(self.by_kind.get(target.kind as usize)) else {
            return Vec::new();
        };
        let patterns = patterns.get_or_init(|| self.file_places(target.kind));
        let clues = reading.clues();
        let matching = patterns.candidates(&clues).filter(|(place, _)| place.covers(reading, self.rules));
        matching.filter_map(|&(_, index)| Some((index, self.places.get(index)?))).collect()
    }

    /// The labels of a tool's target, and whether it is in scope.
    pub fn reach(&self, tool: &str, target: &Target) -> (Labels, bool) {
        if target.takes_every_label {
            return (Labels::ALL, false);
        }
        let places = self.places_of(target);
        let is_in_scope = places.iter().any(|(_, place)| place.is_scope_for(tool));
        let has_unread_word = |reading: &Reading| reading.has_word_with_two_readings(self.rules);
        if !is_in_scope && target.reading.as_ref().is_some_and(has_unread_word) {
            return (Labels::ALL, false);
        }
        let assumed = if is_in_scope { Labels::default() } else { Labels::OPEN_WORLD };
        (
            self.with_respelt(places.iter().fold(assumed, |labels, (_, place)| labels | place.labels), target),
            is_in_scope,
        )
    }

    pub fn with_respelt(&self, labels: Labels, target: &Target) -> Labels {
        if self.rules == Rules::V1 || target.reading.is_none() {
            return labels;
        }
        self.respellings.get_or_init(|| Respellings::new(self.places)).add_to(labels, target.kind, &target.text)
    }

    fn file_places(&self, kind: TargetKind) -> PatternIndex<(Reading, usize)> {
        let mut patterns = PatternIndex::new();
        for (index, place) in self.places.iter().enumerate() {
            kind.read_place(&place.pattern, self.rules)
                .into_iter()
                .for_each(|reading| patterns.add(&reading.clues(), (reading, index)));
        }
        patterns
    }
}
