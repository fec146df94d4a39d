//! A tool's arguments, from its JSON Schema.

use indexmap::IndexMap;
use serde_json::Value;

use super::item::at;
use crate::tool::{Argument, JsonType};

/// A schema can refer to itself, or to one part many times over.
const MOST_STEPS: usize = 200;

/// What a schema says of an object's keys.
#[derive(Default)]
pub(super) struct Shape {
    pub arguments: IndexMap<String, Argument>,
    /// Whether it may have keys that cannot be told.
    pub is_open: bool,
}

/// What a schema says of one value. None means that anything goes.
#[derive(Clone, Default)]
struct Values {
    types: Option<Vec<JsonType>>,
    one_of: Option<Vec<Value>>,
}

struct Walk<'a> {
    root: &'a Value,
    steps: usize,
}

impl Shape {
    pub fn of(schema: &Value) -> Self {
        let mut shape = Walk { root: schema, steps: 0 }.shape(schema);
        for argument in shape.arguments.values_mut() {
            // Null counts as absent.
            let may_be_null = argument.types.contains(&JsonType::Null)
                || argument.one_of.as_ref().is_some_and(|values| values.contains(&Value::Null));
            argument.required &= !may_be_null;
            if argument.types.len() > 1 {
                argument.types.retain(|kind| *kind != JsonType::Null);
            }
            argument.one_of.iter_mut().for_each(|values| values.retain(|value| !value.is_null()));
        }
        shape
    }

    /// A call must fit both.
    fn and(mut self, other: Self) -> Self {
        for (name, theirs) in other.arguments {
            let own = self.arguments.entry(name).or_insert_with(|| theirs.clone());
            own.required |= theirs.required;
            set(own, values_of(own).and(values_of(&theirs)));
        }
        Self { is_open: self.is_open || other.is_open, ..self }
    }

    /// A call must fit either.
    fn or(mut self, other: Self) -> Self {
        self.arguments
            .iter_mut()
            .for_each(|(name, own)| own.required &= other.arguments.get(name).is_some_and(|theirs| theirs.required));
        for (name, theirs) in other.arguments {
            let own = self.arguments.entry(name).or_insert_with(|| Argument { required: false, ..theirs.clone() });
            set(own, values_of(own).or(values_of(&theirs)));
        }
        Self { is_open: self.is_open || other.is_open, ..self }
    }
}

fn values_of(argument: &Argument) -> Values {
    Values { types: Some(argument.types.clone()).filter(|types| !types.is_empty()), one_of: argument.one_of.clone() }
}

fn set(argument: &mut Argument, Values { types, one_of }: Values) {
    let types = types.unwrap_or_default();
    (argument.types, argument.one_of) =
        (JsonType::ALL.iter().copied().filter(|kind| types.contains(kind)).collect(), one_of);
}

impl Values {
    fn and(self, other: Self) -> Self {
        let one_of = match (self.one_of, other.one_of) {
            (Some(own), Some(theirs)) => Some(own.into_iter().filter(|value| theirs.contains(value)).collect()),
            (own, theirs) => own.or(theirs),
        };
        Self { types: self.types.or(other.types), one_of }
    }

    fn or(self, other: Self) -> Self {
        // "Or null" adds no value that a call can give.
        let listed = |values: &Self| {
            values.one_of.clone().or((values.types.as_deref() == Some(&[JsonType::Null])).then(|| vec![Value::Null]))
        };
        let one_of = listed(&self).zip(listed(&other)).filter(|_| self.one_of.is_some() || other.one_of.is_some());
        let one_of = one_of.map(|(own, theirs)| {
            own.iter().chain(theirs.iter().filter(|value| !own.contains(value))).cloned().collect()
        });
        Self { types: self.types.zip(other.types).map(|(own, theirs)| [own, theirs].concat()), one_of }
    }
}

impl<'a> Walk<'a> {
    /// The parts that must all hold, and the lists of which one member must. None if a reference leads nowhere.
    fn parts(&mut self, schema: &'a Value) -> Option<(Vec<&'a Value>, Vec<&'a Vec<Value>>)> {
        self.steps += 1;
        let mut all = Vec::from_iter(at(schema, "allOf").as_array().into_iter().flatten());
        if let Some(reference) = at(schema, "$ref").as_str() {
            all.push(self.root.pointer(reference.strip_prefix('#')?)?);
        }
        let either = ["anyOf", "oneOf"].into_iter().filter_map(|key| at(schema, key).as_array()).collect();
        (self.steps <= MOST_STEPS).then_some((all, either))
    }

    fn shape(&mut self, schema: &'a Value) -> Shape {
        let Some((all, either)) = self.parts(schema) else { return Shape { is_open: true, ..Shape::default() } };
        let more = at(schema, "additionalProperties");
        let mut shape = Shape {
            is_open: more.is_object() || more == true || schema.get("patternProperties").is_some(),
            ..Shape::default()
        };
        for (name, property) in at(schema, "properties").as_object().into_iter().flatten() {
            let mut argument = Argument { name: name.clone(), ..Argument::default() };
            set(&mut argument, Walk { root: self.root, steps: 0 }.values(property));
            shape.arguments.insert(name.clone(), argument);
        }
        for name in at(schema, "required").as_array().into_iter().flatten().filter_map(Value::as_str) {
            shape
                .arguments
                .entry(name.into())
                .or_insert_with(|| Argument { name: name.into(), ..Argument::default() })
                .required = true;
        }
        shape = all.into_iter().fold(shape, |shape, part| shape.and(self.shape(part)));
        either.into_iter().fold(shape, |shape, members| {
            shape.and(members.iter().map(|member| self.shape(member)).reduce(Shape::or).unwrap_or_default())
        })
    }

    fn values(&mut self, schema: &'a Value) -> Values {
        let Some((all, either)) = self.parts(schema) else { return Values::default() };
        let names = Some(at(schema, "type"))
            .filter(|names| !names.is_null())
            .map(|names| names.as_array().map_or(std::slice::from_ref(names), Vec::as_slice));
        let mut types: Option<Vec<_>> =
            names.and_then(|names| names.iter().map(|name| name.as_str()?.parse().ok()).collect());
        types.iter_mut().filter(|_| at(schema, "nullable") == true).for_each(|types| types.push(JsonType::Null));
        let one_of = at(schema, "enum").as_array().cloned().or(schema.get("const").map(|only| vec![only.clone()]));
        let values = all.into_iter().fold(Values { types, one_of }, |values, part| values.and(self.values(part)));
        either.into_iter().fold(values, |values, members| {
            values.and(members.iter().map(|member| self.values(member)).reduce(Values::or).unwrap_or_default())
        })
    }
}
