use std::fmt;

use crate::sentence::clipped;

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
    pub fn advise(self, advice: impl Into<String>) -> Self {
        Self { advice: advice.into(), ..self }
    }

    /// Puts the error inside a field or key. Repeated calls build a path, from the inside out.
    pub fn at(self, outer: &str) -> Self {
        let dot = if self.place.is_empty() || outer.is_empty() { "" } else { "." };
        Self { place: format!("{outer}{dot}{}", self.place), ..self }
    }

    /// The field or path at fault, such as `world.assets[2].alias`; empty if it is the whole input.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// The cause and the advice, to show beside the place itself.
    pub fn message(&self) -> String {
        let stop = if self.cause.ends_with('.') { "" } else { "." };
        format!("{}{stop} {}", self.cause, self.advice).trim_end().to_owned()
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.place.is_empty() {
            write!(out, "{}: ", clipped(&self.place))?;
        }
        out.write_str(&self.message())
    }
}

impl std::error::Error for InputError {}
