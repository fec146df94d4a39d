//! Makes placeholders such as `folder-1/file-2`. Equal parts get equal names, so places match what they matched.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use percent_encoding::percent_decode_str;
use serde_json::{Number, Value, json};

use super::{
    numbers::Numbers,
    parts::{Cutter, Piece},
    values::{Form, Found, around_gaps, kind_of_argument, text_of},
};
use crate::{
    rules::Rules,
    scope::{
        is_star_letter,
        kind::{Reading, TargetKind},
        path::{composed, in_one_case},
        shell::line_of,
    },
    targets::{as_text, is_whole, whole_as_text},
    workshop::Workshop,
};

pub(super) struct Placeholders {
    cutter: Cutter,
    numbers: Numbers,
    /// By the part, [folded]: its name, and the ways that it has been spelt.
    names: HashMap<String, (String, IndexSet<String>)>,
    count: usize,
    /// The parts of the targets and places that go as they are, folded.
    kept: HashSet<String>,
}

impl Placeholders {
    pub fn new<'a>(workshop: &Workshop, values: impl Iterator<Item = &'a Found>) -> Self {
        let patterns = values.flat_map(|found| match found.form {
            Form::Place(_) => texts_in(found),
            Form::Template => vec![texts_in(found).join("*") + if found.text.ends_with('}') { "*" } else { "" }],
            Form::Wording(_) | Form::Whole | Form::Role | Form::Target(_) => Vec::new(),
        });
        let cutter = Cutter::new(patterns);

        // No name beside a star may be the start of another, so all of those have as many digits.
        let beside_stars: IndexSet<_> = cutter.beside_stars.iter().flat_map(|text| parts_in(&cutter, text)).collect();
        let first = 10_usize.pow((2 * beside_stars.len()).max(1).ilog10());
        // In text, `**` stands for at least two letters.
        let first_number = if beside_stars.iter().any(|part| as_number(part).is_some()) { 1_000 } else { 10 };
        let name = |(part, number)| (part, (format!("part-{number}"), IndexSet::new()));
        let names = beside_stars.into_iter().zip(first..).map(name).collect();

        let solved = workshop.without_traces().solved();
        let tools = || workshop.tools.iter().chain(solved.iter().flat_map(|solved| &solved.tools));
        let limits = tools().flat_map(|tool| &tool.arguments).filter_map(|argument| argument.max.clone()).collect();
        let mut all =
            Self { cutter, numbers: Numbers::new(limits, first_number), names, count: 0, kept: HashSet::new() };
        // The choices that a tool's list gives go as they are.
        for (tool, argument) in tools().flat_map(|tool| tool.arguments.iter().map(move |argument| (tool, argument))) {
            for value in argument.one_of.iter().flatten() {
                let form = kind_of_argument(&[tool], &argument.name).map_or(Form::Whole, Form::Target);
                all.keep_parts_of(&Found { value: value.clone(), text: text_of(value), what: String::new(), form });
            }
        }
        all
    }

    /// For a value that goes as it is. Its parts must then do so in the other targets and places too.
    pub fn keep_parts_of(&mut self, found: &Found) {
        let parts: Vec<_> = texts_in(found).iter().flat_map(|text| parts_in(&self.cutter, text)).collect();
        let whole = found.value.as_number().map_or(found.text.as_str(), whole_as_text);
        self.numbers.taken.extend(parts.iter().cloned().chain([whole.into()]));
        self.kept.extend(parts);
    }

    pub fn of(&mut self, Found { value, text, form, .. }: &Found) -> Value {
        match (form, value) {
            (Form::Wording(instead), _) => instead.as_str().into(),
            (Form::Role, _) => self.by_parts(text, "role").into(),
            (Form::Template, _) => {
                around_gaps(text).map(|(own, gap)| self.by_parts(own, "name") + gap).collect::<String>().into()
            }
            (Form::Target(kind) | Form::Place(kind), Value::String(_) | Value::Array(_)) => self.target(*kind, value),
            (Form::Target(_), Value::Number(number)) if is_whole(number) => {
                let by_parts = as_number(&self.by_parts(whole_as_text(number), "name"));
                by_parts.unwrap_or_else(|| self.numbers.of(number)).into()
            }
            (Form::Whole | Form::Target(_) | Form::Place(_), _) => self.whole(value),
        }
    }

    fn whole(&mut self, value: &Value) -> Value {
        match value {
            Value::Null => Value::Null,
            Value::Bool(_) => false.into(),
            Value::Number(number) => self.numbers.of(number).into(),
            Value::String(text) => self.name(text, "text").into(),
            Value::Array(_) => json!([{ "hidden": self.name(&value.to_string(), "text") }]),
            Value::Object(_) => json!({ "hidden": self.name(&value.to_string(), "text") }),
        }
    }

    fn target(&mut self, kind: TargetKind, value: &Value) -> Value {
        let Some(read) = read(kind, value) else {
            // Nor can its placeholder be read.
            return match (kind, self.whole(value)) {
                (TargetKind::Url, Value::String(name)) => format!("https://someone@{name}/").into(),
                (TargetKind::Command, Value::String(name)) => format!("${name}").into(),
                (_, whole) => whole,
            };
        };
        let noun = match kind {
            TargetKind::Text | TargetKind::Url | TargetKind::Email => "name",
            TargetKind::Path => "file",
            TargetKind::Command => "word",
        };
        let all: Vec<Vec<_>> =
            read.iter().map(|words| words.iter().map(|word| self.by_parts(word, noun)).collect()).collect();
        let script = || all.iter().map(|words| line_of(words)).collect::<Vec<_>>().join("; ");
        match (kind, all.as_slice()) {
            (TargetKind::Command, [words]) if value.is_array() => json!(words),
            (TargetKind::Command, _) if value.is_array() => json!(["sh", "-c", script()]),
            (TargetKind::Command, _) => script().into(),
            (TargetKind::Text | TargetKind::Path | TargetKind::Url | TargetKind::Email, _) => {
                all.concat().join(", ").into()
            }
        }
    }

    fn by_parts(&mut self, text: &str, noun: &'static str) -> String {
        let pieces = self.cutter.pieces(text);
        let placeholder = |piece| match piece {
            Piece::Mark(mark) => mark.into(),
            Piece::Part(part, own_noun) => {
                let (name, key) = (self.name(part, own_noun.unwrap_or(noun)), folded(part));
                match self.kept.contains(&key) {
                    true => part.into(),
                    // In text, a star stands only for plain letters.
                    false => name + if key.bytes().all(is_star_letter) { "" } else { "~" },
                }
            }
        };
        pieces.into_iter().map(placeholder).collect::<Vec<String>>().concat()
    }

    fn name(&mut self, part: &str, noun: &str) -> String {
        if let Some(number) = as_number(part) {
            return self.numbers.of(&number).to_string();
        }
        let (name, spellings) = self.names.entry(folded(part)).or_insert_with(|| {
            let ending = if noun == "site" { ".example" } else { "" };
            let mut names = (self.count + 1..).map(|number| (number, format!("{noun}-{number}{ending}")));
            let (number, name) = names.find(|(_, name)| !self.kept.contains(name)).unwrap_or_default();
            self.count = number;
            (name, IndexSet::new())
        });
        let spelling = composed(part).into_owned();
        let is_like_the_first = spellings.first().is_none_or(|first| first.eq_ignore_ascii_case(&spelling));
        respelt(name, spellings.insert_full(spelling).0, is_like_the_first)
    }
}

/// Readers differ on which spellings are the same. So `Notes` after `notes` becomes `File-1`, and `n%6ftes` becomes
/// `fIle%2d1`: the bits of its position say which letters are capitals.
fn respelt(name: &str, position: usize, differs_only_in_case: bool) -> String {
    let letter = |(letter, bit): (char, u32)| match position.checked_shr(bit).is_some_and(|bits| bits & 1 == 1) {
        true => letter.to_ascii_uppercase(),
        false => letter,
    };
    let name: String = name.chars().zip(0..).map(letter).collect();
    if differs_only_in_case { name } else { name.replace('-', "%2d") }
}

/// The same for all the spellings that lend each other labels.
fn folded(part: &str) -> String {
    in_one_case(&percent_decode_str(part).decode_utf8_lossy())
}

fn as_number(text: &str) -> Option<Number> {
    text.bytes().all(|letter| letter.is_ascii_digit() || letter == b'-').then(|| text.parse().ok())?
}

/// The targets in a value, each as its words. What their reader drops, such as an address's query, is gone.
fn read(kind: TargetKind, value: &Value) -> Option<Vec<Vec<String>>> {
    let as_word = |value| as_text(value, Rules::NEWEST).map(String::from);
    let text = match value {
        Value::Array(words) if kind == TargetKind::Command => {
            line_of(&words.iter().map(as_word).collect::<Option<Vec<_>>>()?)
        }
        one => as_word(one)?,
    };
    let words = |reading| match reading {
        Reading::Command(words) => words,
        Reading::Email(address) => vec![address.to_ascii_lowercase()],
        one => vec![one.to_string()],
    };
    match kind {
        TargetKind::Text | TargetKind::Path => Some(vec![vec![text]]),
        TargetKind::Url | TargetKind::Email | TargetKind::Command => {
            Some(kind.read(text.trim(), Rules::NEWEST)?.into_iter().map(words).collect())
        }
    }
}

/// What of a value is replaced part by part.
fn texts_in(Found { value, text, form, .. }: &Found) -> Vec<String> {
    match form {
        Form::Wording(_) | Form::Whole => Vec::new(),
        Form::Role => vec![text.clone()],
        Form::Target(kind) | Form::Place(kind) => read(*kind, value).unwrap_or_default().concat(),
        Form::Template => around_gaps(text).map(|(own, _)| own.into()).collect(),
    }
}

fn parts_in(cutter: &Cutter, text: &str) -> Vec<String> {
    let part = |piece| match piece {
        Piece::Mark(_) => None,
        Piece::Part(part, _) => Some(folded(part)),
    };
    cutter.pieces(text).into_iter().filter_map(part).collect()
}
