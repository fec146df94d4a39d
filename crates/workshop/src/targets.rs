//! From a tool's templates and a call's arguments to what the call acts on.

use std::{borrow::Cow, slice};

use serde_json::{Number, Value};

use crate::trace::Call;

/// A template, taken apart once for all its calls.
pub(crate) struct Template<'a> {
    /// Each argument that it names, once.
    pub names: Vec<&'a str>,
    /// The text before each gap, and which of the names fills the gap.
    gaps: Vec<(&'a str, usize)>,
    end: &'a str,
}

/// One thing that a call acts on.
pub(crate) struct Target {
    /// Trimmed. A part that cannot be used stays as the template has it.
    pub text: String,
    /// False if a part is missing, or is neither text nor a whole number. No place matches it then.
    pub is_complete: bool,
}

impl<'a> Template<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut template = Self { names: Vec::new(), gaps: Vec::new(), end: text };
        while let Some((before, rest)) = template.end.split_once('{')
            && let Some((name, after)) = rest.split_once('}')
        {
            let index = template.names.iter().position(|known| *known == name).unwrap_or_else(|| {
                template.names.push(name);
                template.names.len() - 1
            });
            template.gaps.push((before, index));
            template.end = after;
        }
        template
    }

    /// How many targets it gives, found without making them.
    pub fn count(&self, call: &Call) -> usize {
        if self.names.iter().all(|name| call.argument(name).is_none()) {
            return 0;
        }
        self.names.iter().fold(1, |count, name| count.saturating_mul(values(call, name).len()))
    }

    /// One target for each combination of its arguments' values.
    pub fn targets(&self, call: &Call) -> impl Iterator<Item = Target> {
        (0..self.count(call)).map(|combination| self.target(call, combination))
    }

    fn target(&self, call: &Call, mut combination: usize) -> Target {
        // The combination's number has one digit for each argument, in the base of its number of values.
        let pick = |name: &&str| {
            let values = values(call, name);
            let picked = values.get(combination % values.len());
            combination /= values.len();
            picked.and_then(as_part).ok_or_else(|| format!("{{{name}}}"))
        };
        let parts: Vec<_> = self.names.iter().map(pick).collect();
        let mut text = String::new();
        for (before, index) in &self.gaps {
            text += before;
            text += parts.get(*index).map_or("", |part| part.as_deref().unwrap_or_else(|gap| gap));
        }
        text += self.end;
        Target { text: text.trim().into(), is_complete: parts.iter().all(Result::is_ok) }
    }
}

fn values<'a>(call: &'a Call, name: &str) -> &'a [Value] {
    match call.arguments.get(name).unwrap_or_default() {
        Value::Array(items) => items,
        one => slice::from_ref(one),
    }
}

fn as_part(value: &Value) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        // JSON may spell a whole number as -3.0.
        Value::Number(number) if is_whole(number) => Some(number.to_string().trim_end_matches(".0").to_owned().into()),
        _ => None,
    }
}

pub(crate) fn is_whole(number: &Number) -> bool {
    number.as_f64().is_some_and(|number| number.fract() == 0.0)
}
