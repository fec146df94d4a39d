//! From a tool's templates and a call's arguments to what the call acts on.

use std::{borrow::Cow, slice};

use broker_engine::json;
use serde_json::{Number, Value};

use crate::{rules::Rules, trace::Call};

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
    pub fn count(&self, call: &Call, rules: Rules) -> usize {
        if self.names.iter().all(|name| given(call, name, rules).is_none()) {
            return 0;
        }
        self.names.iter().fold(1, |count, name| count.saturating_mul(values(call, name, rules).len()))
    }

    /// One target for each combination of its arguments' values.
    pub fn targets(&self, call: &Call, rules: Rules) -> impl Iterator<Item = Target> {
        (0..self.count(call, rules)).map(move |combination| self.target(call, rules, combination))
    }

    fn target(&self, call: &Call, rules: Rules, mut combination: usize) -> Target {
        // The combination's number has one digit for each argument, in the base of its number of values.
        let pick = |name: &&str| {
            let values = values(call, name, rules);
            let picked = values.get(combination % values.len());
            combination /= values.len();
            picked.and_then(|value| as_part(value, rules)).ok_or_else(|| format!("{{{name}}}"))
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

/// An empty list counts as absent, or it would hide the rest of its template from the scope.
fn given<'a>(call: &'a Call, name: &str, rules: Rules) -> Option<&'a Value> {
    call.argument(name).filter(|value| rules == Rules::V1 || !value.as_array().is_some_and(Vec::is_empty))
}

fn values<'a>(call: &'a Call, name: &str, rules: Rules) -> &'a [Value] {
    match given(call, name, rules).unwrap_or_default() {
        Value::Array(items) => items,
        one => slice::from_ref(one),
    }
}

fn as_part(value: &Value, rules: Rules) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Number(number) if rules == Rules::V1 && is_past_64_bits(number) => {
            Some(Number::from_f64(number.as_f64()?)?.to_string().into())
        }
        // JSON may spell a whole number as -3.0.
        Value::Number(number) if is_whole(number) => Some(number.as_str().trim_end_matches(".0").into()),
        _ => None,
    }
}

pub(crate) fn is_whole(number: &Number) -> bool {
    json::is_long(number) || number.as_f64().is_some_and(|number| number.fract() == 0.0)
}

/// Whether it is a whole number that version 1 rounds as it reads it.
pub(crate) fn is_past_64_bits(number: &Number) -> bool {
    json::is_long(number) && !number.is_u64() && !number.is_i64()
}
