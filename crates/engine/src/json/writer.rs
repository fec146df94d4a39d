//! Turns types into the same JSON as `serde_json::to_value`, in far less code.
//!
//! No step here can fail, so the code that is derived for each type needs no way out after each field.

use std::fmt;

use serde::{Serialize, ser};
use serde_json::{Map, Value};

use crate::sentence::plain;

/// A type that refuses to be written is null. None of the lab's does.
#[inline(never)]
pub(super) fn write<T: Serialize + ?Sized>(item: &T) -> Value {
    item.serialize(Writer).unwrap_or_default()
}

type Written<T = Value> = Result<T, fmt::Error>;

struct Writer;

/// Methods of `Serializer` for what a `Value` can hold as it is.
macro_rules! as_it_is {
    ($($method:ident($type:ty))+) => {$(
        fn $method(self, value: $type) -> Written {
            Ok(value.into())
        }
    )+};
}

impl ser::Serializer for Writer {
    type Ok = Value;
    type Error = fmt::Error;
    type SerializeSeq = List;
    type SerializeTuple = List;
    type SerializeTupleStruct = List;
    type SerializeTupleVariant = Variant<List>;
    type SerializeMap = Pairs;
    type SerializeStruct = Object;
    type SerializeStructVariant = Variant<Object>;

    as_it_is! {
        serialize_bool(bool) serialize_str(&str) serialize_bytes(&[u8]) serialize_f32(f32) serialize_f64(f64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
    }

    fn serialize_char(self, letter: char) -> Written {
        Ok(letter.to_string().into())
    }

    fn serialize_none(self) -> Written {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, item: &T) -> Written {
        Ok(write(item))
    }

    fn serialize_unit(self) -> Written {
        Ok(Value::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        Ok(Value::Null)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> Written {
        Ok(name.into())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, item: &T) -> Written {
        Ok(write(item))
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, name: &str, item: &T) -> Written {
        Ok(variant(name, write(item)))
    }

    fn serialize_seq(self, _: Option<usize>) -> Written<List> {
        Ok(List::default())
    }

    fn serialize_tuple(self, _: usize) -> Written<List> {
        Ok(List::default())
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Written<List> {
        Ok(List::default())
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, name: &'static str, _: usize) -> Written<Variant<List>> {
        Ok(Variant { name, content: List::default() })
    }

    fn serialize_map(self, _: Option<usize>) -> Written<Pairs> {
        Ok(Pairs::default())
    }

    fn serialize_struct(self, _: &str, length: usize) -> Written<Object> {
        Ok(Object(Map::with_capacity(length)))
    }

    fn serialize_struct_variant(self, _: &str, _: u32, name: &'static str, _: usize) -> Written<Variant<Object>> {
        Ok(Variant { name, content: Object::default() })
    }
}

#[derive(Default)]
struct List(Vec<Value>);

impl List {
    fn add<T: Serialize + ?Sized>(&mut self, item: &T) -> Written<()> {
        self.0.push(write(item));
        Ok(())
    }
}

/// Serde has a trait for each kind of list.
macro_rules! as_a_list {
    ($($kind:ident::$add:ident)+) => {$(
        impl ser::$kind for List {
            type Ok = Value;
            type Error = fmt::Error;

            fn $add<T: Serialize + ?Sized>(&mut self, item: &T) -> Written<()> {
                self.add(item)
            }

            fn end(self) -> Written {
                Ok(Value::Array(self.0))
            }
        }
    )+};
}

as_a_list!(SerializeSeq::serialize_element SerializeTuple::serialize_element SerializeTupleStruct::serialize_field);

#[derive(Default)]
struct Object(Map<String, Value>);

impl Object {
    #[inline(never)]
    fn add<T: Serialize + ?Sized>(&mut self, key: &str, item: &T) {
        self.insert(key, write(item));
    }

    #[inline(never)]
    fn insert(&mut self, key: &str, value: Value) {
        self.0.insert(key.into(), value);
    }
}

impl ser::SerializeStruct for Object {
    type Ok = Value;
    type Error = fmt::Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &str, item: &T) -> Written<()> {
        self.add(key, item);
        Ok(())
    }

    fn end(self) -> Written {
        Ok(Value::Object(self.0))
    }
}

/// A map, whose keys may come apart from their values.
#[derive(Default)]
struct Pairs {
    object: Object,
    key: Value,
}

impl ser::SerializeMap for Pairs {
    type Ok = Value;
    type Error = fmt::Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written<()> {
        self.key = write(key);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, item: &T) -> Written<()> {
        self.object.add(&plain(&self.key), item);
        Ok(())
    }

    fn end(self) -> Written {
        Ok(Value::Object(self.object.0))
    }
}

struct Variant<T> {
    name: &'static str,
    content: T,
}

fn variant(name: &str, content: Value) -> Value {
    let mut object = Object::default();
    object.insert(name, content);
    Value::Object(object.0)
}

impl ser::SerializeTupleVariant for Variant<List> {
    type Ok = Value;
    type Error = fmt::Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, item: &T) -> Written<()> {
        self.content.add(item)
    }

    fn end(self) -> Written {
        Ok(variant(self.name, Value::Array(self.content.0)))
    }
}

impl ser::SerializeStructVariant for Variant<Object> {
    type Ok = Value;
    type Error = fmt::Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &str, item: &T) -> Written<()> {
        self.content.add(key, item);
        Ok(())
    }

    fn end(self) -> Written {
        Ok(variant(self.name, Value::Object(self.content.0)))
    }
}
