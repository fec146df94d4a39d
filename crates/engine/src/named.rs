//! Closed sets of values that people type by name.

use serde::{Deserialize, Deserializer, de};

use crate::{InputError, sentence::clipped};

/// Declares an enum whose values each have a stable id and a label in plain words.
#[doc(hidden)]
#[macro_export]
macro_rules! named_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident as $noun:literal { $($variant:ident = $id:literal, $label:literal;)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name {
            $(#[doc = $label] $variant,)+
        }

        #[allow(dead_code, reason = "not every set needs every view")]
        #[allow(clippy::indexing_slicing, reason = "each value has its row")]
        impl $name {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub(crate) const NAMES: &'static [(&'static str, &'static str)] = &[$(($id, $label)),+];

            /// The stable name, as links, files and records spell it.
            pub const fn id(self) -> &'static str {
                Self::NAMES[self as usize].0
            }

            /// The same in plain words, which may improve between releases.
            pub const fn label(self) -> &'static str {
                Self::NAMES[self as usize].1
            }
        }

        #[allow(clippy::indexing_slicing, reason = "each row has its value")]
        impl std::str::FromStr for $name {
            type Err = $crate::InputError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::named::position($noun, Self::NAMES, text).map(|position| Self::ALL[position])
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(self.id())
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str(self.id())
            }
        }

        #[allow(clippy::indexing_slicing, reason = "each row has its value")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::named::read(input, $noun, Self::NAMES).map(|position| Self::ALL[position])
            }
        }

        #[cfg(test)]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "enum": [$($id),+] })
            }
        }
    };
}
pub(crate) use named_enum;

/// Names match whole, once trimmed, ignoring ASCII case: never by prefix or by look-alike letters.
pub fn same_name(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}

/// Which of these ids, each with its label, the text names.
pub fn position(noun: &str, names: &[(&str, &str)], text: &str) -> Result<usize, InputError> {
    let found = names.iter().position(|(id, _)| same_name(id, text));
    found.ok_or_else(|| unknown(noun, text, &mut names.iter().map(|(id, _)| *id)))
}

/// The same for text in a file.
pub fn read<'de, D: Deserializer<'de>>(input: D, noun: &str, names: &[(&str, &str)]) -> Result<usize, D::Error> {
    position(noun, names, &String::deserialize(input)?).map_err(de::Error::custom)
}

/// The error for a name that is none of the choices.
pub fn unknown(noun: &str, text: &str, choices: &mut dyn Iterator<Item = &str>) -> InputError {
    const MOST_LISTED: usize = 30;
    let choices: Vec<_> = choices.take(MOST_LISTED).collect();
    InputError::new(format!("“{}” is not a known {noun}", clipped(text)))
        .advise(format!("Choose from: {}.", choices.join(", ")))
}
