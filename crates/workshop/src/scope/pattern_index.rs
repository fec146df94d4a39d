//! Patterns, filed so that a target is compared with only a few.

use std::collections::HashMap;

/// Long enough to be rare, and short enough to fit between two stars.
const CLUE_BYTES: usize = 4;
/// With so few, looking them up costs more than trying each.
const FEW: usize = 12;

/// Each item is filed under a clue: a few bytes of its pattern, which any target that it matches must have too.
pub(super) struct PatternIndex<T> {
    items: Vec<T>,
    by_clue: HashMap<Vec<u8>, Vec<usize>>,
    /// Which lengths of clue are in use. Patterns with no clue at all are filed under the empty one.
    has_length: [bool; CLUE_BYTES + 1],
}

impl<T> PatternIndex<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), by_clue: HashMap::new(), has_length: Default::default() }
    }

    /// A slash or a space beside a star may stand for nothing, so neither is part of a clue.
    pub fn add(&mut self, pattern: &str, item: T) {
        let runs = pattern.split(['*', ' ']).map(|run| run.trim_matches('/').as_bytes()).filter(|run| !run.is_empty());
        let clues = runs.flat_map(|run| run.windows(run.len().min(CLUE_BYTES)));
        let rarest = clues
            .rev()
            .min_by_key(|clue| (self.by_clue.get(*clue).map_or(0, Vec::len), CLUE_BYTES - clue.len()))
            .unwrap_or_default();
        self.by_clue.entry(rarest.into()).or_default().push(self.items.len());
        self.has_length.get_mut(rarest.len()).into_iter().for_each(|is_used| *is_used = true);
        self.items.push(item);
    }

    /// The items whose patterns could match this target.
    pub fn candidates(&self, target: &str) -> impl Iterator<Item = &T> {
        let (all, mut some) = (if self.items.len() <= FEW { self.items.as_slice() } else { &[] }, Vec::<usize>::new());
        if all.is_empty() && !self.items.is_empty() {
            let lengths = (1..=CLUE_BYTES).filter(|length| self.has_length.get(*length) == Some(&true));
            let clues = lengths.flat_map(|length| target.as_bytes().windows(length)).chain([&[][..]]);
            let mut lists: Vec<_> = clues.filter_map(|clue| self.by_clue.get(clue)).collect();
            lists.sort_unstable_by_key(|list| list.first());
            lists.dedup_by_key(|list| list.first());
            some.extend(lists.into_iter().flatten());
        }
        all.iter().chain(some.into_iter().filter_map(|index| self.items.get(index)))
    }
}
