//! From a tool's templates and a call's arguments to what the call acts on.

use std::{borrow::Cow, slice};

use broker_engine::{InputError, check_text_length, json};
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value, json};

use crate::{
    rules::Rules,
    scope::{
        address::Address,
        kind::{Reading, TargetKind},
        path::Path,
        shell,
    },
    trace::Call,
};

/// Says which arguments name what a call acts on, and how that is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub struct TargetRule {
    /// Such as `{owner}/{repo}`.
    pub template: String,
    /// How the result is read.
    pub kind: TargetKind,
}

impl TargetRule {
    /// The rule that this one argument is a target.
    pub fn of_argument(name: &str, kind: TargetKind) -> Self {
        Self { template: format!("{{{name}}}"), kind }
    }

    /// The arguments that it names.
    pub fn arguments(&self) -> Vec<&str> {
        Template::new(self).names
    }
}

/// In a file, a bare template is read as text.
impl TryFrom<Value> for TargetRule {
    type Error = InputError;

    fn try_from(entry: Value) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct WithKind {
            template: String,
            kind: Option<TargetKind>,
        }
        let WithKind { template, kind } = if entry.is_object() {
            json::typed(entry)?
        } else {
            WithKind { template: json::typed(entry)?, kind: None }
        };
        check_text_length(&template).map(|()| Self { template, kind: kind.unwrap_or_default() })
    }
}

impl From<TargetRule> for Value {
    fn from(TargetRule { template, kind }: TargetRule) -> Self {
        if kind == TargetKind::Text { template.into() } else { json!({ "template": template, "kind": kind }) }
    }
}

/// A template, taken apart once for all its calls.
pub(crate) struct Template<'a> {
    /// Each argument that it names, once.
    pub names: Vec<&'a str>,
    /// The text before each gap, and which of the names fills the gap.
    gaps: Vec<(&'a str, usize)>,
    end: &'a str,
    kind: TargetKind,
}

/// One thing that a call acts on.
#[derive(Clone)]
pub(crate) struct Target {
    /// As the call has it, but trimmed. A part that cannot be used stays as the template has it.
    pub text: String,
    pub kind: TargetKind,
    /// Without one, no place matches it.
    pub reading: Option<Reading>,
    /// False if a part is missing, or is neither text nor a whole number.
    pub is_complete: bool,
    pub takes_every_label: bool,
}

impl Target {
    /// The place for this target alone, if there can be one. With a star it would cover far more.
    pub fn as_place(&self) -> Option<String> {
        let pattern = self.as_read();
        (!pattern.contains('*') && self.is_covered_by(&pattern)).then_some(pattern)
    }

    /// The place for the whole site that it is on, if there can be one.
    pub fn as_site(&self) -> Option<String> {
        let pattern = format!("{}/**", Address::read(&self.text)?.site().filter(|site| !site.contains('*'))?);
        self.is_covered_by(&pattern).then_some(pattern)
    }

    fn is_covered_by(&self, pattern: &str) -> bool {
        let place = self.kind.read_place(pattern, Rules::NEWEST);
        place.zip(self.reading.as_ref()).is_some_and(|(place, reading)| place.covers(reading, Rules::NEWEST))
    }

    /// Whether it is a web address, however it is read.
    pub fn is_address(&self) -> bool {
        self.kind == TargetKind::Url || self.text.contains("://")
    }

    /// As it was read, with its letters as they were spelt.
    pub fn as_read(&self) -> String {
        match &self.reading {
            None | Some(Reading::Text(_)) => self.text.clone(),
            Some(Reading::Path(_)) => Path::exact(&self.text).map(|path| path.to_string()).unwrap_or_default(),
            Some(reading @ (Reading::Url(_) | Reading::Email(_) | Reading::Command(_))) => reading.to_string(),
        }
    }
}

impl<'a> Template<'a> {
    pub fn new(rule: &'a TargetRule) -> Self {
        let mut template = Self { names: Vec::new(), gaps: Vec::new(), end: &rule.template, kind: rule.kind };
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

    /// All of it but the arguments' names.
    pub fn shape(&self) -> Value {
        json!([self.gaps, self.end])
    }

    /// For each name, the part of this target that would fill its gap. `spare` fills a gap that the target lacks.
    pub fn parts_of<'t>(&self, target: &'t str, spare: &'t str) -> Vec<&'t str> {
        let mut parts = vec![spare; self.names.len()];
        let start = self.gaps.first().map_or("", |(before, _)| before);
        let rest = strip_start(target, start).unwrap_or(target);
        let mut rest = Some(rest.strip_suffix(self.end).unwrap_or(rest));
        for (position, (_, name)) in self.gaps.iter().enumerate() {
            let Some((text, part)) = rest.zip(parts.get_mut(*name)) else { break };
            let split = self.gaps.get(position + 1).and_then(|(between, _)| text.split_once(between));
            (*part, rest) = split.map_or((text, None), |(own, after)| (own, Some(after)));
        }
        parts
    }

    /// How many combinations of its arguments' values there are, found without making them.
    pub fn count(&self, call: &Call, rules: Rules) -> usize {
        if self.names.iter().all(|name| given(call, name, rules).is_none()) {
            return usize::from(call.unknown_arguments && !self.names.is_empty());
        }
        self.names.iter().fold(1, |count, name| count.saturating_mul(self.values(call, name, rules).len()))
    }

    /// Adds the targets of each combination.
    pub fn add_targets(&self, call: &Call, rules: Rules, targets: &mut Vec<Target>) {
        for combination in 0..self.count(call, rules) {
            let (text, is_complete) = self.fill(call, rules, combination);
            let takes_every_label = self.kind != TargetKind::Text || call.unknown_arguments;
            let target = |text, reading: Option<_>| Target {
                text,
                kind: self.kind,
                takes_every_label: takes_every_label && reading.is_none(),
                reading,
                is_complete,
            };
            match is_complete.then(|| self.kind.read(&text, rules)).flatten() {
                Some(mut one) if one.len() == 1 => targets.push(target(text, one.pop())),
                Some(several) => {
                    targets.extend(several.into_iter().map(|reading| target(reading.to_string(), Some(reading))))
                }
                None => targets.push(target(text, None)),
            }
        }
    }

    fn fill(&self, call: &Call, rules: Rules, mut combination: usize) -> (String, bool) {
        // The combination's number has one digit for each argument, in the base of its number of values.
        let pick = |name: &&str| {
            let values = self.values(call, name, rules);
            let picked = values.get(combination % values.len());
            combination /= values.len();
            picked.and_then(|value| self.as_part(value, rules)).ok_or_else(|| format!("{{{name}}}"))
        };
        let parts: Vec<_> = self.names.iter().map(pick).collect();
        let mut text = String::new();
        for (before, index) in &self.gaps {
            text += before;
            text += parts.get(*index).map_or("", |part| part.as_deref().unwrap_or_else(|gap| gap));
        }
        text += self.end;
        (text.trim().into(), parts.iter().all(Result::is_ok))
    }

    fn values<'c>(&self, call: &'c Call, name: &str, rules: Rules) -> &'c [Value] {
        match given(call, name, rules).unwrap_or_default() {
            Value::Array(items) if self.kind != TargetKind::Command => items,
            one => slice::from_ref(one),
        }
    }

    /// For a command, a list is its words.
    fn as_part<'c>(&self, value: &'c Value, rules: Rules) -> Option<Cow<'c, str>> {
        let Some(words) = value.as_array().filter(|_| self.kind == TargetKind::Command) else {
            return as_text(value, rules);
        };
        Some(shell::line_of(&words.iter().map(|word| as_text(word, rules)).collect::<Option<Vec<_>>>()?).into())
    }
}

fn strip_start<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    text.split_at_checked(start.len()).filter(|(found, _)| found.eq_ignore_ascii_case(start)).map(|(_, rest)| rest)
}

/// An empty list counts as absent, or it would hide the rest of its template from the scope.
fn given<'a>(call: &'a Call, name: &str, rules: Rules) -> Option<&'a Value> {
    call.argument(name).filter(|value| rules == Rules::V1 || !value.as_array().is_some_and(Vec::is_empty))
}

pub(crate) fn as_text(value: &Value, rules: Rules) -> Option<Cow<'_, str>> {
    match value {
        Value::String(text) => Some(text.into()),
        Value::Number(number) if rules == Rules::V1 && is_past_64_bits(number) => {
            Some(Number::from_f64(number.as_f64()?)?.to_string().into())
        }
        Value::Number(number) if is_whole(number) => Some(whole_as_text(number).into()),
        _ => None,
    }
}

/// JSON may spell a whole number as -3.0.
pub(crate) fn whole_as_text(number: &Number) -> &str {
    number.as_str().trim_end_matches(".0")
}

pub(crate) fn is_whole(number: &Number) -> bool {
    json::is_long(number) || number.as_f64().is_some_and(|number| number.fract() == 0.0)
}

/// Whether it is a whole number that version 1 rounds as it reads it.
pub(crate) fn is_past_64_bits(number: &Number) -> bool {
    json::is_long(number) && !number.is_u64() && !number.is_i64()
}
