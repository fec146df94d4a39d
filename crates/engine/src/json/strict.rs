//! Reads JSON within the limit on nesting, and refuses a key that is given twice.

use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::numbers;
use crate::{input_limits::MAX_NESTING, sentence::clipped};

/// The library hands over a number that is no 64-bit integer as a map with this one key.
const NUMBER_KEY: &str = "$serde_json::private::Number";

/// `serde_json::Value` keeps the last of two equal keys, so two readers could see two different files.
#[derive(Clone, Copy, Default)]
pub(super) struct Strict {
    depth: usize,
}

impl Strict {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_NESTING {
            return Err(E::custom(format_args!("it is nested deeper than the limit of {MAX_NESTING} levels")));
        }
        Ok(Self { depth: self.depth + 1 })
    }
}

impl<'de> DeserializeSeed<'de> for Strict {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<Value, D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Strict {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, value: &str) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let (inner, mut items) = (self.deeper()?, Vec::new());
        while let Some(item) = input.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut input: A) -> Result<Value, A::Error> {
        let mut next = input.next_key::<String>()?;
        if next.as_deref() == Some(NUMBER_KEY) {
            return input.next_value_seed(NumberText);
        }
        let (inner, mut entries) = (self.deeper()?, Map::new());
        while let Some(key) = next {
            if key == NUMBER_KEY {
                return Err(reserved_key());
            }
            if entries.contains_key(&key) {
                return Err(de::Error::custom(format_args!("the key “{}” is given twice", clipped(&key))));
            }
            entries.insert(key, input.next_value_seed(inner)?);
            next = input.next_key()?;
        }
        Ok(Value::Object(entries))
    }
}

/// Only the library's own numbers come as owned text, so an object in the file cannot pass for a number.
struct NumberText;

impl<'de> DeserializeSeed<'de> for NumberText {
    type Value = Value;

    fn deserialize<D: de::Deserializer<'de>>(self, input: D) -> Result<Value, D::Error> {
        let number = input.deserialize_any(self).map_err(|_| reserved_key())?;
        if number.is_null() { Err(de::Error::custom("it has a number that is too large")) } else { Ok(number) }
    }
}

impl Visitor<'_> for NumberText {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a number")
    }

    fn visit_str<E: de::Error>(self, _: &str) -> Result<Value, E> {
        Err(reserved_key())
    }

    fn visit_string<E>(self, text: String) -> Result<Value, E> {
        Ok(numbers::normal(&text).into())
    }
}

fn reserved_key<E: de::Error>() -> E {
    E::custom(format_args!("the key “{NUMBER_KEY}” is reserved"))
}
