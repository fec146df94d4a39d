//! Patterns, filed so that a target is compared with only a few.

use std::collections::HashMap;

/// Each item is filed under one word of its pattern, which any target that it matches must have too.
pub(crate) struct Shelves<T> {
    shelf_of_word: HashMap<String, usize>,
    /// The first shelf is for patterns without a whole word.
    shelves: Vec<Vec<T>>,
}

impl<T> Shelves<T> {
    pub fn new() -> Self {
        Self { shelf_of_word: HashMap::new(), shelves: vec![Vec::new()] }
    }

    pub fn add(&mut self, pattern: &str, item: T) {
        let rarest = words(pattern).min_by_key(|word| self.filed_under(word));
        let shelf = rarest.map_or(0, |word| {
            *self.shelf_of_word.entry(word.into()).or_insert_with(|| {
                self.shelves.push(Vec::new());
                self.shelves.len() - 1
            })
        });
        if let Some(shelf) = self.shelves.get_mut(shelf) {
            shelf.push(item);
        }
    }

    fn filed_under(&self, word: &str) -> usize {
        self.shelf_of_word.get(word).and_then(|shelf| self.shelves.get(*shelf)).map_or(0, Vec::len)
    }

    /// The items whose patterns could match this target.
    pub fn candidates(&self, target: &str) -> impl Iterator<Item = &T> {
        let mut shelves = vec![0];
        for shelf in words(target).filter_map(|word| self.shelf_of_word.get(word)) {
            if !shelves.contains(shelf) {
                shelves.push(*shelf);
            }
        }
        shelves.into_iter().filter_map(|shelf| self.shelves.get(shelf)).flatten()
    }
}

/// The runs between punctuation that no star touches.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_ascii_punctuation() && letter != '*')
        .filter(|word| !word.is_empty() && !word.contains('*'))
}
