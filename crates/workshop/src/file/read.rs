//! From JSON to a workshop, or to a policy for one.

use broker_engine::{InputError, check_text_length, json};
use serde_json::Value;

use super::{
    check_depth,
    keys::{Keys, Read, choice, count, flag, map, text},
};
use crate::{
    Argument, BuiltIn, Call, Gates, Labels, Listing, MAX_INPUT_BYTES, Place, Suggestion, Tool, Trace, Workshop,
    limits::check_size,
};

impl Workshop {
    /// Reads a workshop's file.
    pub fn read(bytes: &[u8]) -> Result<Self, InputError> {
        check_size(bytes, MAX_INPUT_BYTES)?;
        Self::from_json(json::read_part(json::text(bytes)?, 1)?)
    }

    /// Reads the value of a link's `workshop` key: the name of a built-in workshop, or a whole one, packed.
    pub fn from_link_value(value: &str) -> Result<Self, InputError> {
        const LONGEST_NAME: usize = 40;
        if value.len() <= LONGEST_NAME {
            return value.parse().map(BuiltIn::open);
        }
        json::unpack(value).and_then(Self::from_json).map_err(|error| error.at("workshop"))
    }

    /// The reverse of [`to_json`](Self::to_json).
    pub fn from_json(document: Value) -> Result<Self, InputError> {
        Self::FORMAT.check(&document)?;
        let mut keys = Keys::of(document, "format, version, title, story, tools, places, gates, traces, solution")?;
        let mut workshop = Self {
            title: keys.or_default("title", text)?,
            story: keys.or_default("story", text)?,
            tools: keys.list("tools", tool)?,
            places: keys.list("places", place)?,
            gates: keys.or_default("gates", gates)?,
            traces: Vec::new(),
            solution: keys.optional("solution", Ok)?,
        };
        // Tried before the traces are there, which it would only copy.
        if let Some(solution) = &workshop.solution {
            workshop.with_policy(solution).map_err(|error| error.at("solution"))?;
        }
        workshop.traces = keys.list("traces", trace)?;
        workshop.check()?;
        Ok(workshop)
    }

    /// This workshop under another [policy](Self::policy). The traces stay, and so do the tools' names and arguments.
    /// A tool that the policy leaves out is offered and unclassified.
    pub fn with_policy(&self, policy: &Value) -> Result<Self, InputError> {
        let mut keys = Keys::of(policy.clone(), "tools, places, gates")?;
        let mut workshop =
            Self { places: keys.list("places", place)?, gates: keys.or_default("gates", gates)?, ..self.clone() };
        let mut chosen = keys.or_default("tools", map)?;
        for tool in &mut workshop.tools {
            let choices = chosen.swap_remove(&tool.name).unwrap_or_else(|| serde_json::Map::new().into());
            Keys::of(choices, "level, offered, targets, labels, approval, max_calls")
                .and_then(|mut keys| choose(tool, &mut keys))
                .map_err(|error| error.at(&tool.name).at("tools"))?;
        }
        match chosen.keys().next() {
            Some(name) => Err(InputError::about(name, "is not one of this workshop's tools").at("tools")),
            None => workshop.check().map(|()| workshop),
        }
    }
}

fn tool(value: Value) -> Read<Tool> {
    let known = "name, description, hints, arguments, level, offered, targets, labels, approval, max_calls, \
        suggested, listing, from_log, changes";
    let mut keys = Keys::of(value, known)?;
    let mut tool = Tool {
        description: keys.or_default("description", text)?,
        hints: keys.or_default("hints", |hints| map(shallow(hints)?))?,
        arguments: keys.or_default("arguments", arguments)?,
        suggested: keys.optional("suggested", suggestion)?,
        listing: keys.optional("listing", listing)?,
        from_log: keys.or_default("from_log", flag)?,
        changes: keys.list("changes", text)?,
        ..Tool::new(keys.required("name", text)?)
    };
    choose(&mut tool, &mut keys)?;
    Ok(tool)
}

/// Reads what a person decides about a tool.
fn choose(tool: &mut Tool, keys: &mut Keys) -> Read<()> {
    tool.level = keys.optional("level", choice)?;
    tool.offered = keys.optional("offered", flag)?.unwrap_or(true);
    tool.targets = keys.list("targets", short_text)?;
    tool.labels = labels(keys)?;
    tool.approval = keys.optional("approval", flag)?;
    tool.max_calls = keys.optional("max_calls", count)?;
    Ok(())
}

fn arguments(value: Value) -> Read<Vec<Argument>> {
    let argument = |name: &str, value| -> Read<Argument> {
        let mut keys = Keys::of(value, "types, required")?;
        Ok(Argument {
            name: name.into(),
            types: keys.list("types", choice)?,
            required: keys.or_default("required", flag)?,
        })
    };
    map(value)?.into_iter().map(|(name, value)| argument(&name, value).map_err(|error| error.at(&name))).collect()
}

fn suggestion(value: Value) -> Read<Suggestion> {
    let mut keys = Keys::of(value, "level, labels")?;
    Ok(Suggestion { level: keys.required("level", choice)?, labels: labels(&mut keys)? })
}

fn listing(value: Value) -> Read<Listing> {
    let mut keys = Keys::of(value, "list, name, schema")?;
    Ok(Listing {
        list: keys.required("list", text)?,
        name: keys.required("name", text)?,
        schema: keys.or_default("schema", shallow)?,
    })
}

fn labels(keys: &mut Keys) -> Read<Labels> {
    keys.list("labels", choice).map(Labels::from_iter)
}

fn place(value: Value) -> Read<Place> {
    let mut keys = Keys::of(value, "match, labels")?;
    Ok(Place::new(keys.required("match", short_text)?, labels(&mut keys)?))
}

fn gates(value: Value) -> Read<Gates> {
    let (mut gates, mut seen) = (Gates::default(), Vec::new());
    for (name, position) in map(value)? {
        let gate = name.parse()?;
        if seen.contains(&gate) {
            return Err(InputError::about(&name, "is given twice"));
        }
        seen.push(gate);
        gates.set(gate, choice(position).map_err(|error| error.at(&name))?);
    }
    Ok(gates)
}

fn trace(value: Value) -> Read<Trace> {
    let mut keys = Keys::of(value, "name, story, calls")?;
    Ok(Trace {
        name: keys.or_default("name", text)?,
        story: keys.or_default("story", text)?,
        calls: keys.list("calls", call)?,
    })
}

fn call(value: Value) -> Read<Call> {
    let mut keys = Keys::of(value, "tool, arguments, role, harmful")?;
    let plain = Call::new(keys.required("tool", text)?);
    Ok(Call {
        arguments: shallow(keys.take("arguments").unwrap_or(plain.arguments)).map_err(|error| error.at("arguments"))?,
        role: keys.optional("role", text)?.unwrap_or(plain.role),
        harmful: keys.or_default("harmful", flag)?,
        tool: plain.tool,
    })
}

fn short_text(value: Value) -> Read<String> {
    text(value).and_then(|text| check_text_length(&text).map(|()| text))
}

fn shallow(value: Value) -> Read<Value> {
    check_depth(&value).map(|()| value)
}
