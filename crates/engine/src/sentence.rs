//! Sentences that keep the lab's words apart from the values they quote.

use std::{borrow::Cow, fmt};

use serde_json::Value;

use crate::wording::{acts, shortened, visible, visible_line};

/// A piece of a [`Sentence`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// The lab's own words.
    Words(String),
    /// A name or value, which may be anyone's text.
    Quoted(String),
}

/// One or more sentences for people. Displayed, the quoted values stand in “quotation marks”.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence(Vec<Part>);

impl Sentence {
    /// Fills each `{name}` in a template, and quotes what stands in backticks. Values are never read as a template.
    pub fn fill(template: &str, values: &[(&str, Value)]) -> Self {
        let parts = template.split('`').enumerate().filter(|(_, piece)| !piece.is_empty()).map(|(index, piece)| {
            let text = substitute(piece, values);
            if index % 2 == 1 { Part::Quoted(text) } else { Part::Words(text) }
        });
        Self(parts.collect())
    }

    /// Text that is no template, at its full length.
    pub fn verbatim(text: impl Into<String>) -> Self {
        Self(vec![Part::Words(visible(&text.into()).into())])
    }

    /// The pieces, in order.
    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    /// This sentence with another straight after it.
    pub fn then(mut self, next: Self) -> Self {
        self.0.extend(next.0);
        self
    }
}

impl From<&str> for Sentence {
    fn from(template: &str) -> Self {
        Self::fill(template, &[])
    }
}

fn substitute(mut rest: &str, values: &[(&str, Value)]) -> String {
    let mut text = String::with_capacity(rest.len() + 24);
    while let Some((before, after)) = rest.split_once('{')
        && let Some((name, after)) = after.split_once('}')
        && let Some((_, value)) = values.iter().find(|(known, _)| *known == name)
    {
        text.push_str(before);
        text.push_str(&clipped(&plain(value)));
        rest = after;
    }
    text + rest
}

/// A JSON value as people would write it.
pub(crate) fn plain(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", ").into(),
        other => other.to_string().into(),
    }
}

/// Someone's text, cut to fit in one line of a message.
pub(crate) fn clipped(text: &str) -> Cow<'_, str> {
    const LONGEST: usize = 100;
    if text.len() <= LONGEST && !text.contains(|letter: char| letter.is_control() || acts(letter)) {
        return text.into();
    }
    visible_line(&shortened(text, LONGEST)).into()
}

impl fmt::Display for Sentence {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|part| match part {
            Part::Words(text) => out.write_str(text),
            Part::Quoted(text) => write!(out, "“{text}”"),
        })
    }
}

impl serde::Serialize for Sentence {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}
