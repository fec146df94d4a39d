//! Closed sets of values that people type by name.

use crate::{error::InputError, sentence::clipped};

/// Lets an enum that `strum` names be read as people type it, with the lab's own words for a wrong name.
#[macro_export]
macro_rules! impl_named {
    ($name:ident, $noun:literal) => {
        #[allow(dead_code, reason = "not every set needs every view")]
        impl $name {
            /// Every value, in order.
            pub const ALL: &'static [Self] = <Self as strum::VariantArray>::VARIANTS;

            /// The stable name, as links, files and records spell it.
            pub fn id(self) -> &'static str {
                self.into()
            }

            /// The same in plain words, which may improve between releases.
            pub fn label(self) -> &'static str {
                strum::EnumMessage::get_message(&self).unwrap_or(self.id())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::InputError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::named::find($noun, text, Self::ALL, |value| value.id()).copied()
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str(self.id())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                <String as serde::Deserialize>::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }

        $crate::impl_schema!($name);
    };
}
pub(crate) use impl_named;

/// The engine's own tests write the published schemas.
#[cfg(test)]
#[macro_export]
macro_rules! impl_schema {
    ($name:ident) => {
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "enum": Self::ALL })
            }
        }
    };
}

#[cfg(not(test))]
#[macro_export]
macro_rules! impl_schema {
    ($name:ident) => {};
}

/// Names match whole, once trimmed, ignoring ASCII case: never by prefix or by look-alike letters.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}

/// The choice that the text names. The error lists the choices.
pub fn find<'a, T>(noun: &str, text: &str, choices: &'a [T], name: fn(&T) -> &str) -> Result<&'a T, InputError> {
    const MOST_LISTED: usize = 30;
    choices.iter().find(|choice| same_name(name(choice), text)).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(name).take(MOST_LISTED).collect();
        InputError::new(format!("“{}” is not a known {noun}", clipped(text)))
            .advise(format!("Choose from: {}.", names.join(", ")))
    })
}
