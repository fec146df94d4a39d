//! Puts each entry of a file through the formats, and gathers what they yield.

use std::mem;

use broker_engine::{InputError, Sentence, plural};
use indexmap::IndexMap;
use serde_json::Value;

use super::{
    contents::Contents,
    conversation::{Conversation, LoggedTrace},
    definition,
    file_traces::FileTraces,
    formats,
    item::{Event, Item, has, text},
    notes::{Note, NoteKind},
    unread,
};
use crate::{
    hidden::say,
    limits::{MAX_CALLS, MAX_TOOLS, check_count, check_depth},
};

/// Past this many, unreadable entries are only counted.
const MOST_NAMED: usize = 1_000;

#[derive(Default)]
pub(super) struct Entries {
    contents: Contents,
    /// The line of the entry in hand.
    line: usize,
    traces: FileTraces,
    /// The items of the document in hand, which come before the rest of it.
    listed: Option<Conversation>,
    /// Messages that stand alone make one conversation for the whole file.
    loose: Conversation,
    /// The last request, until it is clear that no reply follows.
    unanswered: Option<Conversation>,
    by_trace_id: IndexMap<String, Conversation>,
    calls_by_trace_id: usize,
    has_messages: bool,
    /// Whether a JSON-RPC message has stood alone. A list is then a batch of such messages.
    is_in_rpc_session: bool,
    has_next_page: bool,
    alternatives: usize,
    subagents_elsewhere: usize,
    /// Entries with a type and nothing that is known. A log is full of them, but in a list they are built-in tools.
    only_typed: Vec<(usize, String)>,
}

impl Entries {
    pub fn new(name: &str) -> Self {
        Self { contents: Contents { name: name.into(), ..Contents::default() }, ..Self::default() }
    }

    pub fn item(&mut self, item: Result<Value, InputError>, line: usize) {
        let mut listed = self.listed.take().unwrap_or_default();
        self.line = line;
        match item {
            Ok(item) => self.message(item, &mut listed),
            Err(error) => self.lost(&error, &mut listed),
        }
        self.listed = Some(listed);
    }

    pub fn document(&mut self, document: Result<Value, InputError>, line: usize) {
        let mut loose = mem::take(&mut self.loose);
        self.line = line;
        match document {
            Ok(document) if text(&document, "format").starts_with("execution-broker-lab/") => {
                if self.contents.document.replace(document).is_some() {
                    self.unreadable(&InputError::new("it is a second file of the lab's"));
                }
            }
            Ok(document) => {
                self.is_in_rpc_session |= has(&document, "jsonrpc");
                self.entry(document, false, &mut loose);
                loose.end_message();
                self.listed.take().into_iter().for_each(|listed| self.end_list(listed, &mut loose));
            }
            // Half a conversation could pass for a job that gets done, so a broken one gives no calls.
            Err(error) => {
                self.listed = None;
                self.lost(&error, &mut loose);
            }
        }
        self.loose = loose;
    }

    pub fn check_limits(&self) -> Result<(), InputError> {
        let open = self.listed.iter().chain([&self.loose]).map(|conversation| conversation.call_count);
        check_count(open.sum::<usize>().max(self.traces.call_count + self.calls_by_trace_id), MAX_CALLS, "calls")
    }

    fn message(&mut self, message: Value, into: &mut Conversation) {
        into.add_print(&message);
        self.entry(message, false, into);
        into.end_message();
    }

    fn entry(&mut self, mut entry: Value, is_part: bool, into: &mut Conversation) {
        if let Value::Array(items) = entry {
            let mut list = if is_part { None } else { self.listed.take() }.unwrap_or_default();
            items
                .into_iter()
                .for_each(|item| if is_part { self.entry(item, true, into) } else { self.message(item, &mut list) });
            return self.end_list(list, into);
        }
        let items = formats::read(&mut entry, is_part);
        let (is_known, unread_calls) = (items.is_some(), unread::count(&entry));
        self.apply(items.unwrap_or_default(), into);
        for _ in 0..unread_calls {
            self.has_messages = true;
            self.lost(&InputError::new("it holds a call in a format that the lab does not know"), into);
        }
        if !is_known && !is_part && unread_calls == 0 {
            match ["type", "kind", "record_type", "timestamp"].iter().any(|key| has(&entry, key)) {
                true => self.only_typed.push((self.line, text(&entry, "type").into())),
                false => self.lost(&InputError::new("it is not a tool, a message or a call"), into),
            }
        }
    }

    fn apply(&mut self, items: Vec<Item>, into: &mut Conversation) {
        for item in items {
            match item {
                Item::Event(event) => self.event(event, into),
                Item::Message(message) => self.message(message, into),
                Item::Part(part) => self.entry(part, true, into),
                Item::Conversation(items) => {
                    let mut conversation = self.listed.take().unwrap_or_default();
                    self.has_messages = true;
                    self.apply(items, &mut conversation);
                    self.unanswered.replace(conversation).into_iter().for_each(|earlier| self.traces.add(earlier));
                }
                Item::Reply(items) => match self.unanswered.take() {
                    Some(mut request) => {
                        self.apply(items, &mut request);
                        self.traces.add(request);
                    }
                    None => self.apply(items, into),
                },
                Item::InTrace(id, items) => {
                    let mut conversation = mem::take(self.by_trace_id.entry(id.clone()).or_default());
                    self.calls_by_trace_id += 1;
                    self.apply(items, &mut conversation);
                    conversation.end_message();
                    self.by_trace_id.insert(id, conversation);
                }
                Item::Tool(entry, server) => self.tools(entry, server.as_deref()),
                Item::Page(has_next) => self.has_next_page = has_next,
                Item::SubagentElsewhere => self.subagents_elsewhere += 1,
                Item::Alternative => self.alternatives += 1,
                Item::Lost(cause) => self.lost(&InputError::new(cause), into),
            }
        }
    }

    fn event(&mut self, event: Event, into: &mut Conversation) {
        self.has_messages |= !matches!(event, Event::Restart);
        match &event {
            Event::Call(call) if call.name.is_empty() => {
                self.lost(&InputError::new("it holds a call that names no tool"), into)
            }
            Event::Call(call) if let Some(Err(error)) = call.arguments.as_ref().map(check_depth) => {
                self.lost(&error, into)
            }
            _ => into.add(event),
        }
    }

    /// A list may be of tools, or of whole conversations, and is then no conversation itself.
    fn end_list(&mut self, list: Conversation, around: &mut Conversation) {
        if self.is_in_rpc_session {
            around.append(list);
        } else if list.call_count > 0 {
            self.end_request();
            self.traces.add(list);
        } else if list.finish().iter().any(|logged| logged.trace.incomplete) {
            around.mark_incomplete();
        }
    }

    fn end_request(&mut self) {
        self.unanswered.take().into_iter().for_each(|request| self.traces.add(request));
    }

    fn tools(&mut self, entry: Value, server: Option<&str>) {
        for tool in definition::read(entry, server.unwrap_or(&self.contents.name)) {
            match tool {
                // A log of whole requests lists the same tools with each.
                Ok(tool) if self.contents.tools.iter().any(|known| known.name == tool.name && *known == tool) => {}
                // One past the limit is enough to refuse the file.
                Ok(_) if self.contents.tools.len() > MAX_TOOLS => {}
                Ok(tool) => self.contents.tools.push(tool),
                Err(error) => self.unreadable(&error),
            }
        }
    }

    /// For what was or may have been a call. Unmarked, its trace could pass for a job that gets done.
    fn lost(&mut self, error: &InputError, conversation: &mut Conversation) {
        conversation.mark_incomplete();
        self.unreadable(error);
    }

    fn unreadable(&mut self, error: &InputError) {
        self.contents.unreadable += 1;
        if self.contents.unreadable <= MOST_NAMED {
            let place = say("`{0}`, line {1}: ", &[&self.contents.name, &self.line.to_string()]);
            self.contents
                .notes
                .push(Note { kind: NoteKind::Unreadable, sentence: place.then(Sentence::verbatim(error.to_string())) });
        }
    }

    pub fn finish(mut self) -> Result<Contents, InputError> {
        if !self.has_messages && !self.contents.tools.is_empty() {
            for (line, kind) in mem::take(&mut self.only_typed) {
                self.line = line;
                self.tools([("type", kind)].into_iter().collect(), None);
            }
        }
        self.end_request();
        let (mut traces, without_calls) = mem::take(&mut self.traces).finish();
        let mut spans: Vec<_> = mem::take(&mut self.by_trace_id).into_values().flat_map(Conversation::finish).collect();
        spans.iter_mut().for_each(LoggedTrace::put_in_order_of_time);
        traces.append(&mut spans);
        for loose in mem::take(&mut self.loose).finish() {
            // A lost line may have been a conversation of its own. The last trace then carries the mark, so that the
            // loss outlives the import and adds no job to the score.
            match traces.last_mut() {
                Some(last) if loose.trace.calls.is_empty() => last.trace.incomplete |= loose.trace.incomplete,
                _ if !loose.trace.calls.is_empty() || loose.trace.incomplete && self.has_messages => traces.push(loose),
                _ => {}
            }
        }
        self.contents.traces = traces;
        self.check_that_it_holds_something()?;
        self.add_notes(without_calls);
        Ok(self.contents)
    }

    fn check_that_it_holds_something(&self) -> Result<(), InputError> {
        let Contents { document, tools, traces, notes, .. } = &self.contents;
        check_count(tools.len(), MAX_TOOLS, "tools")?;
        if document.is_none() && tools.is_empty() && traces.iter().all(|logged| logged.trace.calls.is_empty()) {
            let advice =
                notes.first().map_or("Give a tool list, a log or a workshop.".into(), |note| note.sentence.to_string());
            return Err(InputError::new("it holds no tools or calls in a format that the lab knows").advise(advice));
        }
        Ok(())
    }

    fn add_notes(&mut self, without_calls: usize) {
        let Contents { name, notes, unreadable, .. } = &mut self.contents;
        let mut note = |kind, template: &str, count: usize| {
            notes.extend((count > 0).then(|| Note::new(kind, template, &[name, &count.to_string()])))
        };
        let unnamed = unreadable.saturating_sub(MOST_NAMED);
        note(
            NoteKind::Unreadable,
            &format!("`{{0}}` has {{1}} more {} that cannot be read.", plural(unnamed, "entry", "entries")),
            unnamed,
        );
        note(NoteKind::NoCalls, "In `{0}`, conversations that call no tool give no trace: {1} of them.", without_calls);
        note(
            NoteKind::Alternatives,
            "In `{0}`, only a reply's first choice is read. Other choices with calls: {1}.",
            self.alternatives,
        );
        note(
            NoteKind::Subagent,
            "`{0}` names subagents whose calls are in other files, so no flow through them is seen: {1}.",
            self.subagents_elsewhere,
        );
        let incomplete = "`{0}` is incomplete: its nextCursor says that another page of tools follows. Check that you have imported every page.";
        note(NoteKind::Incomplete, incomplete, self.has_next_page.into());
    }
}
