//! Adds the traces of logs to a workshop.

use std::collections::{HashMap, HashSet};

use broker_engine::{InputError, Sentence, first_few, listed};

use super::{
    contents::{Contents, Imported},
    conversation::LoggedTrace,
    definition,
    notes::{Note, NoteKind},
    repeats, servers,
};
use crate::{
    hidden::say,
    limits::{MAX_TOOLS, check_count},
    tool::{Argument, Tool},
    trace::Trace,
    workshop::Workshop,
};

impl Imported {
    pub(super) fn add_logs(&mut self, mut files: Vec<Contents>) -> Result<(), InputError> {
        self.join_subagents(&mut files);
        let names: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
        let mut files: Vec<Vec<Trace>> = files.into_iter().map(named_traces).collect();
        servers::find_tools(&mut self.workshop, files.iter_mut().flatten().flat_map(|trace| &mut trace.calls));
        self.add_unlisted_tools(&files)?;

        let before = self.workshop.traces.len();
        let arrivals = repeats::add_traces(&mut self.workshop.traces, files);
        self.new_traces = self.workshop.traces.len() - before;
        self.logs = names.into_iter().zip(arrivals.new_by_file).filter(|(_, count)| *count > 0).collect();
        self.new_calls = arrivals.new_calls;
        let notes = [
            ("Traces that were here already are not added again: {0} of them.", arrivals.repeated),
            ("Traces that were here already have grown, and keep their marks: {0} of them.", arrivals.grown),
        ];
        self.notes.extend(
            notes
                .into_iter()
                .filter(|(_, count)| *count > 0)
                .map(|(words, count)| Note::new(NoteKind::Repeated, words, &[&count.to_string()])),
        );
        Ok(())
    }

    /// Free text passes both ways between an agent and its subagent, so their calls are one trace.
    fn join_subagents(&mut self, files: &mut [Contents]) {
        let all = || {
            files.iter().enumerate().flat_map(|(file, contents)| {
                contents.traces.iter().enumerate().map(move |(index, logged)| ((file, index), logged))
            })
        };
        let mut by_id = HashMap::new();
        all()
            .filter_map(|(place, logged)| Some((logged.id.as_ref()?, (place, logged))))
            .for_each(|(id, found)| _ = by_id.entry(id).or_insert(found));
        // A chain of parents that leads back to itself ends at the limit.
        const DEEPEST: usize = 16;
        let root_of = |start| {
            std::iter::successors(Some(start), |(_, logged): &(_, &LoggedTrace)| {
                by_id.get(logged.parent.as_ref()?).copied()
            })
            .take(DEEPEST)
            .last()
        };
        let mut moves = Vec::new();
        for (place, logged) in all().filter(|(_, logged)| logged.parent.is_some()) {
            match root_of((place, logged)).filter(|(root, found)| {
                *root != place && found.parent.as_ref().is_none_or(|parent| !by_id.contains_key(parent))
            }) {
                Some((root, _)) => moves.push((place, root)),
                None => {
                    let alone = "`{0}` is a subagent's log. Import it together with its session's, or no flow between them is seen.";
                    self.notes
                        .extend(files.get(place.0).map(|file| Note::new(NoteKind::Subagent, alone, &[&file.name])));
                }
            }
        }
        for &((file, index), (root_file, root_index)) in &moves {
            let Some(mut subagent) =
                files.get_mut(file).and_then(|file| file.traces.get_mut(index)).map(std::mem::take)
            else {
                continue;
            };
            let Some(root) = files.get_mut(root_file).and_then(|file| file.traces.get_mut(root_index)) else {
                continue;
            };
            root.take_in(&mut subagent);
        }
        files
            .iter_mut()
            .for_each(|file| file.traces.retain(|logged| !logged.trace.calls.is_empty() || logged.trace.incomplete));
    }

    fn add_unlisted_tools(&mut self, files: &[Vec<Trace>]) -> Result<(), InputError> {
        let Workshop { tools, traces, .. } = &mut self.workshop;
        let mut positions: HashMap<String, usize> =
            tools.iter().enumerate().map(|(index, tool)| (tool.name.clone(), index)).collect();
        let (mut names, mut unlisted) = (HashMap::<usize, HashSet<String>>::new(), Vec::new());
        let earlier = traces.iter().flat_map(|trace| &trace.calls).filter(|call| call.server.0.is_some());
        for call in earlier.chain(files.iter().flatten().flat_map(|trace| &trace.calls)) {
            let position = *positions.entry(call.tool.clone()).or_insert_with(|| {
                unlisted.push(call.tool.as_str());
                self.new_tools += 1;
                tools.push(Tool { from_log: true, ..Tool::new(&call.tool) });
                tools.len() - 1
            });
            check_count(tools.len(), MAX_TOOLS, "tools")?;
            // Once a person has classified a tool, a log no longer widens what it accepts.
            let Some(tool) = tools.get_mut(position).filter(|tool| tool.from_log && tool.level.is_none()) else {
                continue;
            };
            let known = names
                .entry(position)
                .or_insert_with(|| tool.arguments.iter().map(|argument| argument.name.clone()).collect());
            let new = call.given().filter(|(name, _)| !known.contains(*name) && known.insert((*name).clone()));
            tool.arguments.extend(new.map(|(name, _)| Argument { name: name.clone(), ..Argument::default() }));
        }
        for (_, tool) in tools.iter_mut().enumerate().filter(|(position, _)| names.contains_key(position)) {
            tool.suggested = Some(definition::suggestion(tool)).filter(|suggested| !suggested.targets.is_empty());
        }
        self.notes.extend((!unlisted.is_empty()).then(|| only_in_log(&unlisted)));
        Ok(())
    }
}

fn only_in_log(tools: &[&str]) -> Note {
    const MOST_NAMED: usize = 8;
    let (first, more) = first_few(tools, MOST_NAMED);
    let names: Vec<_> = first.iter().map(|name| say("`{0}`", &[name]).to_string()).chain(more).collect();
    let names = listed(names.iter().map(String::as_str));
    let sentence =
        Sentence::verbatim(format!("Tools that no list has are added with the arguments that were seen: {names}."));
    Note { kind: NoteKind::OnlyInLog, sentence }
}

fn named_traces(file: Contents) -> Vec<Trace> {
    let is_one = file.traces.len() == 1;
    let name = |number: usize| if is_one { file.name.clone() } else { format!("{} #{number}", file.name) };
    let story = |story| if file.keeps_prompts { story } else { String::new() };
    file.traces
        .into_iter()
        .zip(1..)
        .map(|(logged, number)| Trace { name: name(number), story: story(logged.trace.story), ..logged.trace })
        .collect()
}
