use std::fmt;

use crate::{sentence::clipped, wording::visible};

/// Input that could not be read. It is never a verdict: a refused request is a [`Decision`](crate::Decision).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    place: String,
    cause: String,
    advice: String,
}

impl InputError {
    /// An error with this cause: one clause, without a full stop.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { place: String::new(), cause: cause.into(), advice: String::new() }
    }

    /// An error that quotes the user's value, then says what is wrong with it.
    pub fn about(value: &str, cause: &str) -> Self {
        Self::new(format!("“{}” {cause}", clipped(value)))
    }

    /// Adds a sentence on what to do.
    pub fn advise(mut self, advice: impl Into<String>) -> Self {
        self.advice = advice.into();
        self
    }

    /// Puts the error inside a field or key. Repeated calls build a path, from the inside out.
    pub fn at(mut self, outer: &str) -> Self {
        let dot = if self.place().is_empty() || self.place().starts_with('[') || outer.is_empty() { "" } else { "." };
        self.place = format!("{outer}{dot}{}", self.place());
        self
    }

    /// The field or path at fault, such as `world.assets[2].alias`; empty if it is the whole input.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// The cause and the advice, to show beside the place itself.
    pub fn message(&self) -> String {
        let Self { cause, advice, .. } = self;
        visible(format!("{}. {advice}", cause.trim_end_matches('.')).trim_end()).into()
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.place().is_empty() {
            write!(out, "{}: ", clipped(self.place()))?;
        }
        out.write_str(&self.message())
    }
}

impl std::error::Error for InputError {}

/// Every mistake in one input, so that a form can mark them all at once.
#[derive(Debug, Default)]
pub struct Mistakes(Vec<InputError>);

impl Mistakes {
    /// Keeps the error of a check, if it has one, at this place. Returns the value of a check that passed.
    pub fn check<T>(&mut self, place: &str, result: Result<T, InputError>) -> Option<T> {
        result.map_err(|error| self.add(place, error)).ok()
    }

    /// Keeps a mistake with this cause, if there is one.
    pub fn refuse_if(&mut self, is_wrong: bool, place: &str, cause: &str) {
        if is_wrong {
            self.add(place, InputError::new(cause));
        }
    }

    /// Runs checks whose places all lie inside this one.
    pub fn inside<T>(&mut self, place: &str, checks: impl FnOnce(&mut Self) -> T) -> T {
        let mut inner = Self::default();
        let value = checks(&mut inner);
        inner.0.into_iter().for_each(|error| self.add(place, error));
        value
    }

    fn add(&mut self, place: &str, error: InputError) {
        self.0.push(error.at(place));
    }

    /// The value, unless there were mistakes.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }

    /// The mistakes, in the order that they were found.
    pub fn all(self) -> Vec<InputError> {
        self.0
    }

    /// The one to report where there is room for only one.
    pub fn first(self) -> InputError {
        self.0.into_iter().next().unwrap_or_else(|| InputError::new("it cannot be read"))
    }
}

impl From<InputError> for Mistakes {
    fn from(error: InputError) -> Self {
        Self(vec![error])
    }
}
