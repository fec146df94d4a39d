//! A file's conversations as traces. In a log of requests, each repeats the one before it and goes on.

use std::{collections::HashMap, mem};

use super::{
    conversation::{Conversation, LoggedTrace, content_of},
    item::Chain,
};

#[derive(Default)]
pub(super) struct FileTraces {
    /// Each conversation's, in order.
    conversations: Vec<Vec<LoggedTrace>>,
    /// The positions of those that nothing has continued yet, by the fingerprint of their messages.
    ends: HashMap<u64, Vec<usize>>,
    /// The position of the conversation that each reply is in.
    replies: HashMap<String, usize>,
    pub call_count: usize,
}

fn calls_in(traces: &[LoggedTrace]) -> impl Iterator<Item = u64> {
    traces.iter().flat_map(|logged| &logged.trace.calls).map(content_of)
}

impl FileTraces {
    pub fn add(&mut self, mut conversation: Conversation) {
        let (mut prints, Chain { id, follows }) =
            (mem::take(&mut conversation.prints), mem::take(&mut conversation.chain));
        let (whole, mut traces) = (prints.pop(), conversation.finish());
        self.call_count += traces.iter().map(|logged| logged.trace.calls.len()).sum::<usize>();
        let followed = follows.and_then(|reply| self.replies.get(&reply).copied());
        let position = followed.or_else(|| self.take_continued(&prints, &traces)).unwrap_or(self.conversations.len());
        self.replies.extend(id.map(|reply| (reply, position)));
        match self.conversations.get_mut(position) {
            Some(earlier) if followed.is_some() => {
                earlier.last_mut().into_iter().zip(traces).for_each(|(so_far, more)| so_far.append(more))
            }
            Some(earlier) => {
                self.call_count -= earlier.iter().map(|logged| logged.trace.calls.len()).sum::<usize>();
                traces.iter_mut().for_each(|logged| {
                    logged.trace.incomplete |= earlier.iter().any(|earlier| earlier.trace.incomplete)
                });
                *earlier = traces;
            }
            None => self.conversations.push(traces),
        }
        whole.into_iter().for_each(|whole| self.ends.entry(whole).or_default().push(position));
    }

    /// A reply's calls are no part of its request's messages, so they must have been repeated too.
    fn take_continued(&mut self, starts: &[u64], traces: &[LoggedTrace]) -> Option<usize> {
        let is_continued = |position: &usize| {
            let mut later = calls_in(traces);
            self.conversations
                .get(*position)
                .is_some_and(|earlier| calls_in(earlier).all(|call| later.next() == Some(call)))
        };
        starts.iter().rev().find_map(|start| {
            let positions = self.ends.get_mut(start)?;
            Some(positions.remove(positions.iter().position(is_continued)?))
        })
    }

    /// The traces, and how many conversations gave none.
    pub fn finish(self) -> (Vec<LoggedTrace>, usize) {
        let counts = |logged: &LoggedTrace| !logged.trace.calls.is_empty() || logged.trace.incomplete;
        let without_calls = self.conversations.iter().filter(|traces| !traces.iter().any(counts)).count();
        (self.conversations.into_iter().flatten().filter(counts).collect(), without_calls)
    }
}
