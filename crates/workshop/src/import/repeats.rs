//! Knows a trace by its calls. A second copy would count twice, and would lack the marks that a person gave the first.

use std::collections::HashMap;

use super::conversation::{content_of, hash};
use crate::trace::Trace;

/// What became of the traces that came in.
#[derive(Default)]
pub(super) struct Arrivals {
    pub repeated: usize,
    pub grown: usize,
    /// The calls that the grown traces gained.
    pub new_calls: usize,
    /// For each file, how many of its traces are new.
    pub new_by_file: Vec<usize>,
}

/// A fingerprint of a trace's first call, of its first two, and so on.
fn prints(trace: &Trace) -> Vec<u64> {
    let next = |before: &mut u64, call| {
        *before = hash(&(*before, content_of(call)));
        Some(*before)
    };
    trace.calls.iter().scan(0, next).collect()
}

/// Adds each file's traces in turn. Within one file, no two are taken for the same earlier trace.
pub(super) fn add_traces(known: &mut Vec<Trace>, files: Vec<Vec<Trace>>) -> Arrivals {
    let mut arrivals = Arrivals::default();
    if files.iter().all(Vec::is_empty) {
        return arrivals;
    }
    let mut by_print = HashMap::<_, Vec<_>>::new();
    known.iter().enumerate().for_each(|(index, trace)| by_print.entry(prints(trace).pop()).or_default().push(index));
    for file in files {
        let (before, mut tried) = (known.len(), HashMap::new());
        let mut take = |print: Option<u64>| {
            let next: &mut usize = tried.entry(print).or_default();
            let index = *by_print.get(&print)?.get(*next)?;
            *next += 1;
            Some(index)
        };
        // Equal traces are matched first, so that none is taken for the start of a longer one.
        let starts: Vec<_> = file.iter().map(prints).collect();
        let equals: Vec<_> = starts.iter().map(|starts| take(starts.last().copied())).collect();
        let matches: Vec<_> = equals
            .into_iter()
            .zip(&starts)
            .map(|(equal, starts)| equal.or_else(|| starts.iter().rev().find_map(|start| take(Some(*start)))))
            .collect();
        for ((mut trace, starts), matched) in file.into_iter().zip(starts).zip(matches) {
            let index = matched.unwrap_or(known.len());
            match known.get_mut(index) {
                Some(earlier) if earlier.calls.len() == trace.calls.len() => {
                    arrivals.repeated += 1;
                    earlier.incomplete |= trace.incomplete;
                    if earlier.story.is_empty() {
                        earlier.story = trace.story;
                    }
                    continue;
                }
                Some(earlier) => {
                    arrivals.grown += 1;
                    arrivals.new_calls += trace.calls.len() - earlier.calls.len();
                    let print = earlier.calls.len().checked_sub(1).and_then(|last| starts.get(last)).copied();
                    by_print.entry(print).or_default().retain(|other| *other != index);
                    earlier.calls.extend(trace.calls.drain(earlier.calls.len()..));
                    earlier.incomplete |= trace.incomplete;
                }
                None => known.push(trace),
            }
            by_print.entry(starts.last().copied()).or_default().push(index);
        }
        arrivals.new_by_file.push(known.len() - before);
    }
    arrivals
}
