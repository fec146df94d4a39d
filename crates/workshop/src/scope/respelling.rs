//! The labels that a target takes from places which it matches under another spelling. None of this gives scope.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use super::{address::Address, kind::TargetKind, path::Path, pattern_index::PatternIndex};
use crate::{labels::Labels, places::Place};

/// How far a spelling is from what was written. A kind of target looks only so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    AsPath,
    WithoutScheme,
    AsAddress,
}

pub(super) struct Respellings {
    places: PatternIndex<(Path, Reach, Labels)>,
    /// For each folder, the labels of the places beneath it.
    beneath: HashMap<String, Labels>,
    /// All the labels that any place has.
    labels: Labels,
}

impl Respellings {
    pub fn new(places: &[Place]) -> Self {
        let mut all = Self { places: PatternIndex::new(), beneath: HashMap::new(), labels: Labels::default() };
        for place in places.iter().filter(|place| place.labels != Labels::default()) {
            all.labels |= place.labels;
            for (path, reach) in spellings(place.pattern.trim(), Reach::AsAddress) {
                if reach < Reach::AsAddress {
                    path.folders_above().for_each(|folder| *all.beneath.entry(folder).or_default() |= place.labels);
                }
                all.places.add(&path.below.clone(), (path, reach, place.labels));
            }
        }
        all
    }

    /// These labels, and those that the target takes.
    pub fn add_to(&self, mut labels: Labels, kind: TargetKind, target: &str) -> Labels {
        let furthest = match kind {
            _ if labels | self.labels == labels => return labels,
            TargetKind::Email | TargetKind::Command => return labels,
            TargetKind::Text => Reach::AsPath,
            TargetKind::Path => Reach::WithoutScheme,
            TargetKind::Url => Reach::AsAddress,
        };
        for (path, _) in spellings(target, furthest) {
            if kind == TargetKind::Path {
                labels |= self.beneath.get(&path.as_folder()).copied().unwrap_or_default();
            }
            for (place, reach, more) in self.places.candidates(&path.below) {
                if *reach <= furthest && labels | *more != labels && place.covers(&path) {
                    labels |= *more;
                }
            }
        }
        labels
    }
}

/// The text as a path, with and without its percent escapes decoded, and then without its scheme.
fn spellings(text: &str, furthest: Reach) -> Vec<(Path, Reach)> {
    let decoded = percent_decode_str(text).decode_utf8_lossy();
    let mut all = vec![(Path::folded(text), Reach::AsPath)];
    all.extend((decoded != text).then(|| (Path::folded(decoded.trim()), Reach::AsPath)));
    let reach = if text.contains(":/") { Reach::WithoutScheme } else { Reach::AsAddress };
    if reach <= furthest {
        all.extend(Address::read(text).map(|address| (Path::folded(&address.without_scheme()), reach)));
    }
    all
}
