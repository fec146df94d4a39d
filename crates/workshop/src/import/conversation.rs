//! From one conversation's events to its calls. One call is one call, however often its log repeats it.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    mem,
};

use serde_json::{Map, Value};

use super::item::{Chain, Event, LoggedCall, Role};
use crate::trace::{Call, Trace};

/// A trace, with what it takes to join it to others.
#[derive(Clone, Debug, Default)]
pub(super) struct LoggedTrace {
    pub trace: Trace,
    /// For each call.
    pub times: Vec<String>,
    pub id: Option<String>,
    /// The id of the conversation that started it.
    pub parent: Option<String>,
}

impl LoggedTrace {
    /// A session's own file may repeat its subagent's lines, with their times.
    pub fn take_in(&mut self, subagent: &mut Self) {
        let own: HashSet<_> = self
            .times
            .iter()
            .cloned()
            .zip(self.trace.calls.iter().map(content_of))
            .filter(|(time, _)| !time.is_empty())
            .collect();
        for (time, call) in subagent.times.drain(..).zip(subagent.trace.calls.drain(..)) {
            if !own.contains(&(time.clone(), content_of(&call))) {
                // With no time to go by, it comes last.
                self.times.push(if time.is_empty() { self.times.last().cloned().unwrap_or_default() } else { time });
                self.trace.calls.push(call);
            }
        }
        self.trace.incomplete |= subagent.trace.incomplete;
        self.put_in_order_of_time();
    }

    pub fn append(&mut self, more: Self) {
        self.trace.calls.extend(more.trace.calls);
        self.times.extend(more.times);
        self.trace.incomplete |= more.trace.incomplete;
    }

    pub fn put_in_order_of_time(&mut self) {
        let mut timed: Vec<_> = mem::take(&mut self.times).into_iter().zip(mem::take(&mut self.trace.calls)).collect();
        timed.sort_by(|(one, _), (other, _)| one.cmp(other));
        (self.times, self.trace.calls) = timed.into_iter().unzip();
    }
}

#[derive(Default)]
pub(super) struct Conversation {
    /// The sessions before the last restart.
    earlier: Vec<LoggedTrace>,
    session: Session,
    /// For each message, a fingerprint of it and of all before it.
    pub prints: Vec<u64>,
    pub call_count: usize,
    pub chain: Chain,
}

#[derive(Default)]
struct Session {
    logged: LoggedTrace,
    /// Its own lines have been seen, so it is no subagent's file.
    is_main: bool,
    time: String,
    message: Option<String>,
    /// How often each call has come in this message, this time and at most.
    in_message: HashMap<u64, usize>,
    in_earlier_copies: HashMap<(String, u64), usize>,
    /// By id, the calls that have no result yet.
    waiting: HashMap<String, Vec<u64>>,
    has_results: bool,
    /// The positions of calls that repeated one which was waiting, and of scripts whose own calls were logged.
    repeats: HashSet<usize>,
    replaced: HashSet<usize>,
    sent: HashSet<u64>,
    ids: HashSet<String>,
    /// By id, the positions of the calls that a later line may revise.
    revisable: HashMap<String, usize>,
    /// The position of the script that is running.
    script: Option<usize>,
    has_plain_calls: bool,
}

impl Conversation {
    pub fn add(&mut self, event: Event) {
        let session = &mut self.session;
        match event {
            Event::Message { id, time } => {
                session.time = time.unwrap_or(mem::take(&mut session.time));
                if id.is_some() {
                    (session.message, session.in_message) = (id, HashMap::new());
                }
            }
            Event::Call(call) => self.call_count += usize::from(session.add_call(call)),
            Event::Result(id) => {
                session.has_results = true;
                match id {
                    Some(id) => drop(session.waiting.remove(&id)),
                    None => session.waiting.clear(),
                }
            }
            Event::Prompt(text) if session.logged.trace.story.is_empty() => session.logged.trace.story = text,
            Event::Prompt(_) => {}
            Event::Reply(chain) => self.chain = chain,
            Event::Restart => self.earlier.push(mem::take(session).finish()),
            Event::Session { id, parent } if !session.is_main && (id.is_some() || parent.is_some()) => {
                session.is_main = parent.is_none();
                (session.logged.id, session.logged.parent) = (id, parent);
            }
            Event::Session { .. } => {}
        }
    }

    pub fn append(&mut self, more: Self) {
        self.call_count += more.call_count;
        more.finish().into_iter().for_each(|logged| self.session.logged.append(logged));
    }

    /// A message's id is none of the next one's.
    pub fn end_message(&mut self) {
        self.session.message = None;
    }

    pub fn add_print(&mut self, message: &Value) {
        self.prints.push(hash(&(self.prints.last(), fingerprint(message))));
    }

    /// Something in it was or may have been a call.
    pub fn mark_incomplete(&mut self) {
        self.session.logged.trace.incomplete = true;
    }

    pub fn finish(mut self) -> Vec<LoggedTrace> {
        self.earlier.push(self.session.finish());
        self.earlier
    }
}

impl Session {
    /// Returns whether it may be a new call.
    fn add_call(&mut self, logged: LoggedCall) -> bool {
        let (id, role) = (logged.id.clone(), logged.role);
        let call = call_of(logged);
        if let (Role::Revision { has_arguments }, Some(id)) = (role, &id) {
            return self.revise(id, call, has_arguments);
        }
        let content = content_of(&call);
        if self.came_in_this_message_before(hash(&(&id, content)))
            || role == Role::Retry && self.sent.contains(&content)
        {
            return false;
        }
        let position = self.logged.trace.calls.len();
        match role {
            Role::Noted
                if id.as_ref().is_some_and(|id| self.ids.contains(id))
                    || self.script.is_none() && self.has_plain_calls =>
            {
                return false;
            }
            Role::Noted => self.replaced.extend(self.script),
            Role::Script => self.script = Some(position),
            // The agent only waits for its script.
            Role::Plain | Role::Retry | Role::Revision { .. } if call.tool == "wait" => {}
            Role::Plain | Role::Retry | Role::Revision { .. } => (self.script, self.has_plain_calls) = (None, true),
        }
        if let Some(id) = id.filter(|_| role != Role::Noted) {
            let waiting = self.waiting.entry(id.clone()).or_default();
            if waiting.contains(&content) {
                _ = self.repeats.insert(position)
            } else {
                waiting.push(content)
            }
            self.ids.extend((role != Role::Script).then_some(id));
        }
        self.sent.insert(content);
        self.logged.trace.calls.push(call);
        self.logged.times.push(self.time.clone());
        true
    }

    /// Returns whether it is a new call.
    fn revise(&mut self, id: &str, call: Call, has_arguments: bool) -> bool {
        let calls = &mut self.logged.trace.calls;
        let position = *self.revisable.entry(id.into()).or_insert(calls.len());
        match calls.get_mut(position) {
            // A line that was cut may have lost the tool's own name with the arguments.
            Some(earlier) if has_arguments && call.unknown_arguments => {
                *earlier = Call { tool: mem::take(&mut earlier.tool), ..call }
            }
            Some(earlier) if has_arguments => *earlier = call,
            Some(_) => {}
            None => {
                calls.push(call);
                self.logged.times.push(self.time.clone());
                return true;
            }
        }
        false
    }

    fn came_in_this_message_before(&mut self, call: u64) -> bool {
        let Some(message) = &self.message else { return false };
        let (now, before) = (
            self.in_message.entry(call).or_default(),
            self.in_earlier_copies.entry((message.clone(), call)).or_default(),
        );
        *now += 1;
        let is_repeat = *now <= *before;
        *before = (*before).max(*now);
        is_repeat
    }

    /// A log with no results cannot show that a call was still waiting.
    fn finish(self) -> LoggedTrace {
        let counts = |position: &usize| {
            !(self.replaced.contains(position) || self.has_results && self.repeats.contains(position))
        };
        let mut logged = self.logged;
        let (mut calls, mut times) = ((0..).map(|position| counts(&position)), (0..).map(|position| counts(&position)));
        logged.trace.calls.retain(|_| calls.next() == Some(true));
        logged.times.retain(|_| times.next() == Some(true));
        logged
    }
}

/// A call that names its server is spelt as clients spell it.
fn call_of(LoggedCall { name, server, arguments, .. }: LoggedCall) -> Call {
    let tool = match server {
        Some(server) => format!("mcp__{}__{name}", server.trim_start_matches("mcp__").trim_end_matches("__")),
        None => name,
    };
    let unknown_arguments = arguments.is_none();
    let is_given =
        |arguments: &Value| !arguments.is_null() && arguments.as_str().is_none_or(|text| !text.trim().is_empty());
    Call { arguments: arguments.filter(is_given).unwrap_or(Map::new().into()), unknown_arguments, ..Call::new(tool) }
}

/// Stands for a call's tool and arguments.
pub(super) fn content_of(call: &Call) -> u64 {
    hash(&(&call.tool, call.unknown_arguments, fingerprint_without(&call.arguments, None)))
}

pub(super) fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Clients move their cache marks from one request to the next.
fn fingerprint(message: &Value) -> u64 {
    fingerprint_without(message, Some("cache_control"))
}

/// The order of keys makes no difference.
fn fingerprint_without(value: &Value, ignored: Option<&str>) -> u64 {
    match value {
        Value::Object(keys) => {
            let counted = keys.iter().filter(|(key, _)| Some(key.as_str()) != ignored);
            counted.map(|(key, inner)| hash(&(key, fingerprint_without(inner, ignored)))).fold(1, u64::wrapping_add)
        }
        Value::Array(items) => items.iter().fold(2, |before, item| hash(&(before, fingerprint_without(item, ignored)))),
        Value::String(text) => hash(text),
        Value::Null | Value::Bool(_) | Value::Number(_) => hash(&(3, value.to_string())),
    }
}
