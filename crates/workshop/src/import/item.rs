//! What a format yields. One shared step then makes traces of it.

use serde_json::Value;

use super::lenient;

pub(super) enum Item {
    Event(Event),
    /// A message, to be read in whichever format it has.
    Message(Value),
    /// A part of a message. One that is no call or result is passed over.
    Part(Value),
    /// A conversation of its own.
    Conversation(Vec<Item>),
    /// What a model answered. It belongs to the request before it, if there is one.
    Reply(Vec<Item>),
    /// Part of the conversation with this id, whose calls may come in any order.
    InTrace(String, Vec<Item>),
    /// A tool's definition, and the server that has it.
    Tool(Value, Option<String>),
    /// Whether another page of the list of tools follows.
    Page(bool),
    /// Another answer to the same request, which has calls of its own.
    Alternative,
    /// A subagent that is only named.
    SubagentElsewhere,
    /// Why something that was or may have been a call cannot be read.
    Lost(&'static str),
}

pub(super) enum Event {
    /// A line or a message begins. Each is its own id, or its time, if it has one.
    Message {
        id: Option<String>,
        time: Option<String>,
    },
    Call(LoggedCall),
    /// The result of the call with this id. With none, it may be any call's.
    Result(Option<String>),
    /// What the person asked for.
    Prompt(String),
    Reply(Chain),
    /// A client has connected again.
    Restart,
    /// The conversation's own id, and that of the one which started it.
    Session {
        id: Option<String>,
        parent: Option<String>,
    },
}

/// Where the server keeps the conversation, a request holds only what is new, and each reply names the one before it.
#[derive(Default)]
pub(super) struct Chain {
    pub id: Option<String>,
    pub follows: Option<String>,
}

/// How a call stands to others.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Plain,
    /// An earlier call, sent again with what its server had asked for.
    Retry,
    /// A script, which stands only until one of its own calls is logged.
    Script,
    /// The client's own note of a call. It counts where a script made the call.
    Noted,
    /// Every line with its id tells of the one call, and the last that gives its arguments stands.
    Revision {
        /// Whether this line speaks of its arguments at all.
        has_arguments: bool,
    },
}

#[derive(Default)]
pub(super) struct LoggedCall {
    pub id: Option<String>,
    pub name: String,
    pub server: Option<String>,
    /// None where the log leaves them out.
    pub arguments: Option<Value>,
    pub role: Role,
}

impl LoggedCall {
    /// Takes a call out of an entry, given its keys for the id, the name and the arguments.
    pub fn take(entry: &mut Value, [id, name, arguments]: [&str; 3]) -> Self {
        let (id, name) = (id_at(entry, id), text(entry, name).into());
        Self { id, name, arguments: Some(take(entry, arguments)), ..Self::default() }
    }

    /// For a format that writes the arguments as JSON inside a text. What is no JSON stays text.
    pub fn unquoted(mut self) -> Self {
        if let Some(Value::String(text)) = &self.arguments
            && let Ok(arguments) = lenient::read(text, 1)
        {
            self.arguments = Some(arguments);
        }
        self
    }

    /// For a tool that may take free text.
    pub fn with_free_text(mut self) -> Self {
        if let Some(text @ Value::String(_)) = &mut self.arguments {
            *text = [("input", text.take())].into_iter().collect();
        }
        self
    }
}

impl From<LoggedCall> for Item {
    fn from(call: LoggedCall) -> Self {
        Self::Event(Event::Call(call))
    }
}

impl Item {
    pub fn begin(id: Option<String>, time: Option<String>) -> Self {
        Self::Event(Event::Message { id, time })
    }

    pub fn result(id: Option<String>) -> Self {
        Self::Event(Event::Result(id))
    }

    pub fn session(id: Option<String>, parent: Option<String>) -> Self {
        Self::Event(Event::Session { id, parent })
    }

    /// The start of a message's content, which is a text or a list of parts. A client's own `<notes>` are no prompt.
    pub fn prompt(content: &Value) -> Option<Self> {
        const MOST_CHARACTERS: usize = 200;
        let parts = content.as_array().map_or(std::slice::from_ref(content), Vec::as_slice);
        let mut texts = parts.iter().filter_map(|part| part.get("text").unwrap_or(part).as_str());
        let text = texts.find(|text| !text.is_empty() && !text.starts_with('<'))?;
        Some(Self::Event(Event::Prompt(text.chars().take(MOST_CHARACTERS).collect())))
    }
}

/// A key may be a pointer, such as `/function/name`.
pub(super) fn at<'a>(entry: &'a Value, key: &str) -> &'a Value {
    if key.starts_with('/') { entry.pointer(key) } else { entry.get(key) }.unwrap_or_default()
}

pub(super) fn has(entry: &Value, key: &str) -> bool {
    !at(entry, key).is_null()
}

pub(super) fn text<'a>(entry: &'a Value, key: &str) -> &'a str {
    at(entry, key).as_str().unwrap_or_default()
}

/// A text or a number. Numbers are padded, so that times sort as they should.
pub(super) fn id_at(entry: &Value, key: &str) -> Option<String> {
    match at(entry, key) {
        Value::String(id) if !id.is_empty() => Some(id.clone()),
        Value::Number(number) => Some(format!("{:0>20}", number.as_str())),
        _ => None,
    }
}

pub(super) fn take(entry: &mut Value, key: &str) -> Value {
    if key.starts_with('/') { entry.pointer_mut(key) } else { entry.get_mut(key) }.map(Value::take).unwrap_or_default()
}

/// What is no list stays in the entry.
pub(super) fn take_list(entry: &mut Value, key: &str) -> Vec<Value> {
    match at(entry, key).is_array().then(|| take(entry, key)) {
        Some(Value::Array(items)) => items,
        _ => Vec::new(),
    }
}
