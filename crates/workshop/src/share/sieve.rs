//! Decides for each value whether it goes, and keeps the list that its owner reviews.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::targets::is_whole;

/// A value that a workshop holds, and whether a share has it or a placeholder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedValue {
    pub text: String,
    /// What it is, such as "place" or "given as token".
    pub what: String,
    pub goes: bool,
}

pub(super) struct Sieve<'a> {
    /// What anyone can read in the lab already.
    public: HashSet<String>,
    /// What its owner has struck or added.
    chosen: &'a BTreeMap<String, bool>,
    values: IndexMap<String, SharedValue>,
}

impl<'a> Sieve<'a> {
    pub fn new(public: HashSet<String>, chosen: &'a BTreeMap<String, bool>) -> Self {
        Self { public, chosen, values: IndexMap::new() }
    }

    /// The text, or its placeholder.
    pub fn text(&mut self, what: &str, text: &str, is_needed: bool) -> String {
        self.hold_back(what, text, is_needed).map_or_else(|| text.into(), placeholder)
    }

    /// The value, or a placeholder of the same type.
    pub fn value(&mut self, what: &str, value: &Value, is_needed: bool) -> Value {
        let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
        let Some(number) = self.hold_back(what, &text, is_needed) else { return value.clone() };
        match value {
            Value::Null => Value::Null,
            Value::Bool(_) => false.into(),
            Value::Number(original) if is_whole(original) => number.into(),
            Value::Number(_) => (number as f64 + 0.5).into(),
            Value::String(_) => placeholder(number).into(),
            Value::Array(_) => json!([placeholder(number)]),
            Value::Object(_) => json!({ "hidden": number }),
        }
    }

    /// For text that is read here and goes nowhere: the same, unless it was struck where it does go.
    pub fn follow(&self, text: &str) -> String {
        let struck = self.values.get_index_of(text).filter(|_| self.chosen.get(text) == Some(&false));
        struck.map_or_else(|| text.into(), |index| placeholder(index + 1))
    }

    /// Values of one sort stand together.
    pub fn into_values(self) -> Vec<SharedValue> {
        let mut values: Vec<_> = self.values.into_values().collect();
        values.sort_by(|one, other| one.what.cmp(&other.what));
        values
    }

    /// The number of the text's placeholder, unless it goes. Equal texts get equal numbers, so they still match.
    fn hold_back(&mut self, what: &str, text: &str, is_needed: bool) -> Option<usize> {
        if matches!(text, "" | "null" | "[]" | "{}") || self.public.contains(text) {
            return None;
        }
        let goes = self.chosen.get(text).copied().unwrap_or(is_needed);
        let entry = self.values.entry(text.into());
        let number = entry.index() + 1;
        entry.or_insert_with(|| SharedValue { text: text.into(), what: what.into(), goes }).goes |= goes;
        (!goes).then_some(number)
    }
}

fn placeholder(number: usize) -> String {
    format!("hidden-{number}")
}
