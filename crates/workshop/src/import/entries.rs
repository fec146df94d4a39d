//! Tells what each entry of a file is, and keeps only tools, and the names and arguments of calls.

use std::mem;

use broker_engine::{InputError, Sentence, plural};
use serde_json::Value;

use super::{
    contents::Contents,
    definition::{self, take, text},
    lenient,
    notes::{Note, NoteKind},
};
use crate::{
    hidden::say,
    limits::{MAX_CALLS, MAX_TOOLS, check_count, check_depth},
    trace::{Call, Trace},
};

/// Past this many, unreadable entries are only counted.
const MOST_NAMED: usize = 1_000;

#[derive(Default)]
pub(super) struct Entries {
    contents: Contents,
    /// The line of the entry in hand.
    line: usize,
    /// The calls of the entry in hand.
    in_hand: Trace,
    /// The calls of the list whose items are coming in.
    listed: Trace,
    /// The calls of messages that stand alone, which make one trace for the whole file.
    loose: Trace,
    call_count: usize,
    has_messages: bool,
    without_calls: usize,
    has_next_page: bool,
    /// Lines of entries with nothing but a type. A log is full of them, but in a list they are tools without a name.
    only_typed: Vec<usize>,
}

impl Entries {
    pub fn new(name: &str) -> Self {
        Self { contents: Contents { name: name.into(), ..Contents::default() }, ..Self::default() }
    }

    pub fn item(&mut self, item: Result<Value, InputError>, line: usize) {
        self.read(item, line);
        move_calls(&mut self.in_hand, &mut self.listed);
    }

    pub fn document(&mut self, document: Result<Value, InputError>, line: usize) {
        let listed = mem::take(&mut self.listed);
        match document {
            Ok(document) if text(&document, "format").starts_with("execution-broker-lab/") => {
                if self.contents.document.is_some() {
                    self.line = line;
                    return self.unreadable(&InputError::new("it is a second file of the lab's"));
                }
                self.contents.document = Some(document);
            }
            // Its items have been read, and the rest may hold tools.
            Ok(document) if document.is_array() || document.get("messages").is_some_and(Value::is_array) => {
                self.line = line;
                self.in_hand = listed;
                self.conversation(document);
            }
            // Half a conversation could pass for a job that gets done, so a broken one gives no calls.
            other => {
                self.read(other, line);
                move_calls(&mut self.in_hand, &mut self.loose);
            }
        }
    }

    pub fn check_limits(&self) -> Result<(), InputError> {
        check_count(self.call_count, MAX_CALLS, "calls")
    }

    pub fn finish(mut self) -> Result<Contents, InputError> {
        self.end_loose();
        if !self.has_messages && self.call_count == 0 {
            for line in mem::take(&mut self.only_typed) {
                self.line = line;
                self.unreadable(&InputError::new("it has no name, so it cannot be a tool"));
            }
        }
        let Self { mut contents, call_count, without_calls, has_next_page, .. } = self;
        check_count(contents.tools.len(), MAX_TOOLS, "tools")?;
        if contents.document.is_none() && contents.tools.is_empty() && call_count == 0 {
            let first = contents.notes.first().map(|note| note.sentence.to_string());
            return Err(InputError::new("it holds no tools and no tool calls")
                .advise(first.unwrap_or_else(|| "Give a tool list, a log or a workshop.".into())));
        }

        let (name, is_one) = (&contents.name, contents.traces.len() == 1);
        for (index, trace) in contents.traces.iter_mut().enumerate() {
            trace.name = if is_one { name.clone() } else { format!("{name} #{}", index + 1) };
        }
        let mut note = |kind, template: &str, count: usize| {
            if count > 0 {
                contents.notes.push(Note::new(kind, template, &[name, &count.to_string()]));
            }
        };
        let unnamed = contents.unreadable.saturating_sub(MOST_NAMED);
        let more = format!("`{{0}}` has {{1}} more {} that cannot be read.", plural(unnamed, "entry", "entries"));
        note(NoteKind::Unreadable, &more, unnamed);
        note(NoteKind::NoCalls, "In `{0}`, conversations that call no tool give no trace: {1} of them.", without_calls);
        let incomplete = "`{0}` is incomplete: its nextCursor says that another page of tools follows. Check that you have imported every page.";
        note(NoteKind::Incomplete, incomplete, has_next_page.into());
        Ok(contents)
    }

    /// A lost line may have been a conversation of its own. The file's last trace then carries the mark, so that the
    /// loss outlives the import and adds no job to the score.
    fn end_loose(&mut self) {
        let loose = mem::take(&mut self.loose);
        match self.contents.traces.last_mut() {
            Some(last) if loose.calls.is_empty() => last.incomplete |= loose.incomplete,
            _ if !loose.calls.is_empty() || (loose.incomplete && self.has_messages) => self.contents.traces.push(loose),
            _ => {}
        }
    }

    fn read(&mut self, entry: Result<Value, InputError>, line: usize) {
        self.line = line;
        match entry {
            Ok(entry) => self.entry(entry),
            Err(error) => self.lost(&error),
        }
    }

    fn entry(&mut self, mut entry: Value) {
        let kind = text(&entry, "type").to_owned();
        let has = |key| entry.get(key).is_some_and(|value| !value.is_null());
        let holds = |key: &&str| entry.get(key).is_some_and(|value| value.is_object() || value.is_array());

        if entry.is_array() || holds(&"messages") {
            let outer = mem::take(&mut self.in_hand);
            self.conversation(entry);
            self.in_hand = outer;
        } else if text(&entry, "method") == "tools/call" {
            self.call(take(&mut entry, "params"), "arguments", false);
        } else if has("role") || has("tool_calls") {
            self.message(entry);
        } else if kind.ends_with("tool_use") || kind == "custom_tool_call" {
            self.call(entry, "input", false);
        } else if kind.ends_with("_call") {
            self.call(entry, "arguments", true);
        } else if kind.ends_with("_output") || kind.ends_with("_result") {
            self.has_messages = true;
        } else if entry.pointer("/result/tools").is_some() {
            self.list(take(&mut entry, "result"));
        } else if let Some(key) = ["message", "payload", "choices", "output"].into_iter().find(holds) {
            // A client's wrapping around one message, or around the items of one reply.
            self.has_messages = true;
            match take(&mut entry, key) {
                Value::Array(items) => items.into_iter().for_each(|item| self.entry(item)),
                inner => self.entry(inner),
            }
        } else if has("tools") && kind.is_empty() {
            self.list(entry);
        } else if entry.pointer("/function/arguments").is_some() {
            self.call(take(&mut entry, "function"), "arguments", true);
        } else if has("function") || (has("name") && !has("arguments") && !has("input")) {
            self.tool(entry);
        } else if has("jsonrpc") || has("method") {
            // The rest of an MCP session: greetings, notifications and results.
        } else if holds(&"content") {
            self.message(entry);
        } else if looks_like_a_call(&entry) {
            self.unknown_call();
        } else if kind.is_empty() {
            self.lost(&InputError::new("it is not a tool, a message or a call"));
        } else {
            self.only_typed.push(self.line);
        }
    }

    /// Makes a trace of the calls in hand and those of these messages.
    fn conversation(&mut self, mut conversation: Value) {
        let is_bare = conversation.is_array();
        if conversation.get("tools").is_some_and(Value::is_array) {
            items(take(&mut conversation, "tools")).into_iter().for_each(|tool| self.tool(tool));
        }
        match if is_bare { conversation } else { take(&mut conversation, "messages") } {
            Value::Array(messages) => messages.into_iter().for_each(|message| self.entry(message)),
            _ => self.lost(&InputError::new("its messages must be a list, in [ ]")),
        }
        let trace = mem::take(&mut self.in_hand);
        if !trace.calls.is_empty() || (trace.incomplete && !is_bare) {
            self.contents.traces.push(trace);
        } else if is_bare {
            self.loose.incomplete |= trace.incomplete;
        } else {
            self.without_calls += 1;
        }
    }

    fn message(&mut self, mut message: Value) {
        self.has_messages = true;
        // What a tool returned is never searched for calls: anyone may have written it.
        if matches!(text(&message, "role"), "tool" | "function") {
            return;
        }
        for block in ["content", "parts"].into_iter().flat_map(|key| items(take(&mut message, key))) {
            if text(&block, "type").ends_with("tool_use") {
                self.call(block, "input", false);
            } else if looks_like_a_call(&block) {
                self.unknown_call();
            }
        }
        match take(&mut message, "tool_calls") {
            Value::Null => {}
            Value::Array(calls) => {
                calls.into_iter().for_each(|mut call| self.call(take(&mut call, "function"), "arguments", true));
            }
            _ => self.lost(&InputError::new("its tool_calls must be a list, in [ ]")),
        }
        match take(&mut message, "function_call") {
            Value::Null => {}
            call => self.call(call, "arguments", true),
        }
    }

    fn call(&mut self, mut entry: Value, key: &str, is_json_in_text: bool) {
        self.has_messages = true;
        let mut call = Call::new(text(&entry, "name"));
        match take(&mut entry, key) {
            Value::Null => {}
            Value::String(text) if is_json_in_text => call.arguments = lenient::read(&text, 1).unwrap_or(text.into()),
            arguments => call.arguments = arguments,
        }
        if call.tool.is_empty() {
            self.lost(&InputError::new("it holds a call that names no tool"));
        } else if let Err(error) = check_depth(&call.arguments) {
            self.lost(&error);
        } else {
            self.call_count += 1;
            self.in_hand.calls.push(call);
        }
    }

    fn list(&mut self, mut page: Value) {
        self.has_next_page = page.get("nextCursor").is_some_and(|cursor| !cursor.is_null());
        // A whole request has its conversation beside its tools.
        items(take(&mut page, "input")).iter().filter(|item| looks_like_a_call(item)).for_each(|_| self.unknown_call());
        match take(&mut page, "tools") {
            Value::Array(tools) => tools.into_iter().for_each(|tool| self.tool(tool)),
            _ => self.unreadable(&InputError::new("its tools must be a list, in [ ]")),
        }
    }

    fn tool(&mut self, entry: Value) {
        match definition::read(entry, &self.contents.name) {
            // A log of whole requests lists the same tools with each.
            Ok(tool) if self.contents.tools.iter().any(|known| known.name == tool.name && *known == tool) => {}
            // One past the limit is enough to refuse the file.
            Ok(_) if self.contents.tools.len() > MAX_TOOLS => {}
            Ok(tool) => self.contents.tools.push(tool),
            Err(error) => self.unreadable(&error),
        }
    }

    fn unknown_call(&mut self) {
        self.has_messages = true;
        self.lost(&InputError::new("it holds a call in a shape that the lab does not read"));
    }

    /// For what was or may have been a call. Unmarked, its trace could pass for a job that gets done.
    fn lost(&mut self, error: &InputError) {
        self.in_hand.incomplete = true;
        self.unreadable(error);
    }

    fn unreadable(&mut self, error: &InputError) {
        self.contents.unreadable += 1;
        if self.contents.unreadable <= MOST_NAMED {
            let place = say("`{0}`, line {1}: ", &[&self.contents.name, &self.line.to_string()]);
            let sentence = place.then(Sentence::verbatim(error.to_string()));
            self.contents.notes.push(Note { kind: NoteKind::Unreadable, sentence });
        }
    }
}

fn move_calls(from: &mut Trace, to: &mut Trace) {
    to.calls.append(&mut from.calls);
    to.incomplete |= mem::take(&mut from.incomplete);
}

fn looks_like_a_call(entry: &Value) -> bool {
    if entry.get("toolCallId").is_some() && entry.get("input").is_some() {
        return true;
    }
    let keys =
        entry.as_object().into_iter().flatten().filter(|(_, value)| value.is_object()).map(|(key, _)| key.as_str());
    keys.chain([text(entry, "type")])
        .any(|name| ["call", "Call", "toolUse", "toolInvocation"].iter().any(|end| name.ends_with(end)))
}

fn items(value: Value) -> Vec<Value> {
    if let Value::Array(items) = value { items } else { Vec::new() }
}
