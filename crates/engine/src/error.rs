use std::fmt;

use crate::sentence::clipped;

/// Input that could not be read. It is never a verdict: a refused request is a [`Decision`](crate::Decision).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Words>);

/// Boxed, so that every `Result` in the lab stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Words {
    place: String,
    cause: String,
    advice: String,
}

impl InputError {
    /// An error with this cause: one clause, without a full stop.
    pub fn new(cause: impl AsRef<str>) -> Self {
        Self::with_cause(cause.as_ref())
    }

    fn with_cause(cause: &str) -> Self {
        Self(Box::new(Words { place: String::new(), cause: cause.into(), advice: String::new() }))
    }

    /// An error that quotes the user's value, then says what is wrong with it.
    pub fn about(value: &str, cause: &str) -> Self {
        Self::new(format!("“{}” {cause}", clipped(value)))
    }

    /// Adds a sentence on what to do.
    pub fn advise(mut self, advice: impl Into<String>) -> Self {
        self.0.advice = advice.into();
        self
    }

    /// Puts the error inside a field or key. Repeated calls build a path, from the inside out.
    pub fn at(mut self, outer: &str) -> Self {
        let dot = if self.place().is_empty() || outer.is_empty() { "" } else { "." };
        self.0.place = format!("{outer}{dot}{}", self.place());
        self
    }

    /// The field or path at fault, such as `world.assets[2].alias`; empty if it is the whole input.
    pub fn place(&self) -> &str {
        &self.0.place
    }

    /// The cause and the advice, to show beside the place itself.
    pub fn message(&self) -> String {
        let Words { cause, advice, .. } = &*self.0;
        format!("{}. {advice}", cause.trim_end_matches('.')).trim_end().to_owned()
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
