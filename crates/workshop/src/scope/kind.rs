//! The ways to read a target, and what each makes of one.

use std::fmt;

use broker_engine::impl_named;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use super::{
    address::Address,
    mail,
    path::{Path, fits_in_any_case},
    shell, text, two_readings,
};
use crate::rules::Rules;

/// Who reads a target: nobody, a file system, a browser, a mail server or a shell.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum TargetKind {
    #[default]
    #[strum(message = "text")]
    Text,
    #[strum(message = "a path")]
    Path,
    #[strum(message = "a web address")]
    Url,
    #[strum(message = "mail addresses")]
    Email,
    #[strum(message = "a command")]
    Command,
}

impl_named!(TargetKind, "kind of target");

/// One target or one place, as its kind reads it.
#[derive(Clone, Debug)]
pub(crate) enum Reading {
    Text(String),
    Path(Path),
    Url(Box<Address>),
    Email(String),
    Command(Vec<String>),
}

impl TargetKind {
    /// Mail and commands can hold several targets.
    pub(crate) fn read(self, text: &str, rules: Rules) -> Option<Vec<Reading>> {
        if rules >= Rules::V3 && self.has_two_readings(text) {
            return None;
        }
        Some(match self {
            Self::Text => vec![Reading::Text(text.to_ascii_lowercase())],
            Self::Path => vec![Reading::Path(Path::exact(text).filter(|_| !text.contains('\0'))?.in_small_letters())],
            Self::Url => vec![Reading::Url(Address::read(text)?.into())],
            Self::Email => mail::addresses(text)?.into_iter().map(Reading::Email).collect(),
            Self::Command => shell::commands(text, rules)?.into_iter().map(Reading::Command).collect(),
        })
    }

    fn has_two_readings(self, text: &str) -> bool {
        match self {
            // The shell's reader looks for itself, since a script can hold another.
            Self::Text | Self::Command => false,
            Self::Path => two_readings::in_path(text),
            Self::Url => two_readings::in_address(text),
            Self::Email => two_readings::in_recipients(text),
        }
    }

    /// A place is one target.
    pub(crate) fn read_place(self, pattern: &str, rules: Rules) -> Option<Reading> {
        self.read(pattern.trim(), rules).filter(|all| all.len() == 1)?.pop()
    }
}

impl Reading {
    /// Whether this place matches the target.
    pub fn covers(&self, target: &Self, rules: Rules) -> bool {
        match (self, target) {
            (Self::Text(place), Self::Text(target)) => text::covers(place, target),
            (Self::Path(place), Self::Path(target)) => place.covers(target),
            (Self::Url(place), Self::Url(target)) => place.covers(target),
            // Each has one `@`, so no star can stand for another.
            (Self::Email(place), Self::Email(target)) => fits_in_any_case(place, target),
            (Self::Command(place), Self::Command(target)) => covers_command(place, target, rules),
            (Self::Text(_) | Self::Path(_) | Self::Url(_) | Self::Email(_) | Self::Command(_), _) => false,
        }
    }

    /// Whether it is a command with a word that no place can compare as a path.
    pub fn has_word_with_two_readings(&self, rules: Rules) -> bool {
        rules >= Rules::V3
            && matches!(self, Self::Command(words) if words.iter().any(|word| two_readings::in_path(word)))
    }

    /// Apart from its stars, a place has nothing here that a target which it covers lacks.
    pub fn clues(&self) -> String {
        match self {
            Self::Text(text) | Self::Email(text) => text.to_ascii_lowercase(),
            Self::Path(path) => path.below.clone(),
            Self::Url(address) => address.clues(),
            Self::Command(words) => words
                .iter()
                .map(|word| Path::exact(word).map_or(word.clone(), |path| path.below))
                .collect::<Vec<_>>()
                .join(" "),
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) | Self::Email(text) => out.write_str(text),
            Self::Path(path) => path.fmt(out),
            Self::Url(address) => address.fmt(out),
            Self::Command(words) => out.write_str(&shell::line_of(words)),
        }
    }
}

fn covers_command(place: &[String], words: &[String], rules: Rules) -> bool {
    let (listed, has_room) = match place {
        [listed @ .., last] if last == "**" => (listed, words.len() >= listed.len()),
        listed => (listed, words.len() == listed.len()),
    };
    has_room && listed.iter().zip(words).all(|(pattern, word)| covers_word(pattern, word, rules))
}

fn covers_word(pattern: &str, word: &str, rules: Rules) -> bool {
    // A shell can turn `.*` into `..`.
    let may_climb = || word.split('/').any(|segment| segment.starts_with('.') && segment.contains(['*', '?', '[']));
    match pattern {
        "*" => true,
        _ if pattern.contains('*') && rules >= Rules::V3 && two_readings::in_path(word) => false,
        _ if pattern.contains('*') => {
            !may_climb() && Path::exact(pattern).zip(Path::exact(word)).is_some_and(|(place, path)| place.covers(&path))
        }
        _ => pattern == word,
    }
}
