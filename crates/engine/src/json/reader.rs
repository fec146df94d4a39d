//! Turns JSON into types, and says in plain words what does not fit, and where.
//!
//! `serde_json` can read a type from a `Value` too, but names no place, and compiles each struct twice over.

use std::{fmt, iter, slice};

use serde::{
    de::{self, DeserializeSeed, Expected, Unexpected, Visitor, value::BorrowedStrDeserializer},
    forward_to_deserialize_any,
};
use serde_json::{Value, map};

use crate::InputError;

/// JSON that does not have the shape of its type.
#[derive(Debug)]
pub(super) struct Misfit(pub InputError);

impl Misfit {
    fn new(cause: &str) -> Self {
        Self(InputError::new(cause))
    }

    fn not_an_object() -> Self {
        Self::new("it must be names with values, in { }")
    }

    fn wrong_kind() -> Self {
        Self::new("it is not the kind of value that belongs here")
    }

    fn wrong_length() -> Self {
        Self::new("it has too many or too few entries")
    }

    fn at(self, key: &str) -> Self {
        Self(self.0.at(key))
    }

    fn at_index(self, index: usize) -> Self {
        self.at(&format!("[{index}]"))
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Misfit {}

impl de::Error for Misfit {
    /// The lab's own words, from one of its types.
    fn custom<T: fmt::Display>(words: T) -> Self {
        Self::new(&words.to_string())
    }

    fn invalid_type(_: Unexpected, _: &dyn Expected) -> Self {
        Self::wrong_kind()
    }

    fn invalid_value(found: Unexpected, _: &dyn Expected) -> Self {
        if let Unexpected::Unsigned(_) = found { Self::new("the number is too large") } else { Self::wrong_kind() }
    }

    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        Self::wrong_length()
    }

    fn unknown_variant(name: &str, choices: &[&str]) -> Self {
        Self(
            InputError::about(name, "is not one of the choices")
                .advise(format!("Choose from: {}.", choices.join(", "))),
        )
    }

    fn unknown_field(key: &str, known: &[&str]) -> Self {
        Self(InputError::about(key, "does not belong here").advise(format!("Use only: {}.", known.join(", "))))
    }

    fn missing_field(key: &str) -> Self {
        Self(InputError::about(key, "is missing"))
    }

    /// No `Value` holds a key twice, so this need not cost each field a message of its own.
    fn duplicate_field(_: &str) -> Self {
        Self::wrong_length()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a>(pub &'a Value);

impl<'a> Reader<'a> {
    fn text(self) -> Result<&'a str, Misfit> {
        self.0.as_str().ok_or_else(|| Misfit::new("it must be text, in double quotes"))
    }

    fn items(self) -> Result<Items<'a>, Misfit> {
        let items = self.0.as_array().ok_or_else(|| Misfit::new("it must be a list, in [ ]"))?;
        Ok(Items(items.iter().enumerate()))
    }

    fn entries(self) -> Result<Entries<'a>, Misfit> {
        let entries = self.0.as_object().ok_or_else(Misfit::not_an_object)?;
        Ok(Entries::new(Rest::Object(entries.iter())))
    }

    /// Files have always been able to give a struct as a list of its values, in order.
    fn fields(self, names: &'static [&'static str]) -> Result<Entries<'a>, Misfit> {
        match self.0 {
            Value::Array(values) if values.len() > names.len() => Err(Misfit::wrong_length()),
            Value::Array(values) => Ok(Entries::new(Rest::List { names: names.iter(), values: values.iter() })),
            _ => self.entries(),
        }
    }

    /// A list that lacks a field of its struct is too short.
    fn in_struct(self, misfit: Misfit) -> Misfit {
        if self.0.is_array() && misfit.0.place().is_empty() { Misfit::wrong_length() } else { misfit }
    }

    /// A variant is its name alone, or an object whose one key is its name.
    fn variant(self) -> Result<Entry<'a>, Misfit> {
        if let Value::String(key) = self.0 {
            return Ok(Entry { key, value: &Value::Null });
        }
        let only = self.0.as_object().filter(|entries| entries.len() == 1).and_then(|entries| entries.iter().next());
        only.map(|(key, value)| Entry { key, value }).ok_or_else(Misfit::wrong_kind)
    }
}

/// Methods of `Deserializer` that do the same as another.
macro_rules! same_as {
    ($model:ident: $($method:ident)+) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
            self.$model(visitor)
        }
    )+};
}

impl<'a> de::Deserializer<'a> for Reader<'a> {
    type Error = Misfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(_) => self.deserialize_bool(visitor),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(negative)) => visitor.visit_i64(negative),
                _ => visitor.visit_f64(number.as_f64().unwrap_or_default()),
            },
            Value::String(_) => self.deserialize_str(visitor),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_bool(self.0.as_bool().ok_or_else(|| Misfit::new("it must be true or false"))?)
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_u64(self.0.as_u64().ok_or_else(|| Misfit::new("it must be a whole number, 0 or more"))?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_borrowed_str(self.text()?)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_seq(self.items()?)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        let items = self.items()?;
        if items.0.len() == length { visitor.visit_seq(items) } else { Err(Misfit::wrong_length()) }
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_map(&mut self.entries()?)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        visitor.visit_map(&mut self.fields(names)?).map_err(|misfit| self.in_struct(misfit))
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_enum(self.variant()?)
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_unit()
    }

    same_as!(deserialize_u64: deserialize_u8 deserialize_u16 deserialize_u32);
    same_as!(deserialize_str: deserialize_string deserialize_char deserialize_identifier);
    forward_to_deserialize_any!(<V: Visitor<'a>> i8 i16 i32 i64 f32 f64 bytes byte_buf unit unit_struct);
}

struct Items<'a>(iter::Enumerate<slice::Iter<'a, Value>>);

impl<'a> de::SeqAccess<'a> for Items<'a> {
    type Error = Misfit;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Misfit> {
        let Some((index, item)) = self.0.next() else { return Ok(None) };
        seed.deserialize(Reader(item)).map(Some).map_err(|misfit| misfit.at_index(index))
    }
}

/// A key with its value, or a variant with its content.
#[derive(Clone, Copy)]
struct Entry<'a> {
    key: &'a str,
    value: &'a Value,
}

impl<'a> Entry<'a> {
    fn read_key<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Misfit> {
        seed.deserialize(BorrowedStrDeserializer::new(self.key))
    }

    fn read_value<T>(self, read: impl FnOnce(Reader<'a>) -> Result<T, Misfit>) -> Result<T, Misfit> {
        read(Reader(self.value)).map_err(|misfit| misfit.at(self.key))
    }
}

struct Entries<'a> {
    current: Entry<'a>,
    rest: Rest<'a>,
}

enum Rest<'a> {
    Object(map::Iter<'a>),
    List { names: slice::Iter<'static, &'static str>, values: slice::Iter<'a, Value> },
}

impl<'a> Entries<'a> {
    fn new(rest: Rest<'a>) -> Self {
        Self { current: Entry { key: "", value: &Value::Null }, rest }
    }

    #[inline(never)]
    fn advance(&mut self) -> bool {
        let next = match &mut self.rest {
            Rest::Object(entries) => entries.next().map(|(key, value)| (key.as_str(), value)),
            Rest::List { names, values } => names.next().copied().zip(values.next()),
        };
        next.map(|(key, value)| self.current = Entry { key, value }).is_some()
    }
}

impl<'a> de::MapAccess<'a> for Entries<'a> {
    type Error = Misfit;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>, Misfit> {
        if !self.advance() {
            return Ok(None);
        }
        self.current.read_key(seed).map(Some).map_err(|misfit| misfit.at(self.current.key))
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Misfit> {
        self.current.read_value(|value| seed.deserialize(value))
    }
}

impl<'a> de::EnumAccess<'a> for Entry<'a> {
    type Error = Misfit;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self), Misfit> {
        Ok((self.read_key(seed)?, self))
    }
}

impl<'a> de::VariantAccess<'a> for Entry<'a> {
    type Error = Misfit;

    fn unit_variant(self) -> Result<(), Misfit> {
        if self.value.is_null() { Ok(()) } else { Err(Misfit::wrong_kind().at(self.key)) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Misfit> {
        self.read_value(|value| seed.deserialize(value))
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        self.read_value(|value| de::Deserializer::deserialize_tuple(value, length, visitor))
    }

    fn struct_variant<V: Visitor<'a>>(self, names: &'static [&'static str], visitor: V) -> Result<V::Value, Misfit> {
        self.read_value(|value| de::Deserializer::deserialize_struct(value, "", names, visitor))
    }
}
