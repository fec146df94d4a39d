//! Adds tool lists to a workshop: new tools, changed tools, and clashes.

use std::{
    collections::{HashMap, HashSet},
    mem,
};

use broker_engine::InputError;
use serde_json::Value;

use super::{
    contents::{Contents, Imported},
    notes::{Note, NoteKind},
    servers::{listed_name, server_of},
};
use crate::{
    limits::{MAX_TOOLS, check_count},
    tool::{JsonType, Tool},
};

impl Imported {
    pub(super) fn add_lists(&mut self, files: &mut [Contents]) -> Result<(), InputError> {
        // Which tools these files have already given. A second, different definition is a clash, not a change.
        let mut is_given = vec![false; self.workshop.tools.len()];
        for file in files {
            let earlier_lists = self.earlier_versions(file);
            for tool in mem::take(&mut file.tools) {
                let tools = &self.workshop.tools;
                let namesakes = || tools.iter().enumerate().filter(|(_, known)| listed_name(known) == tool.name);
                let is_earlier_version = |(index, known): &(usize, &Tool)| {
                    is_given.get(*index) == Some(&false)
                        && known.listing.as_ref().is_none_or(|listing| earlier_lists.contains(&listing.list))
                };
                let same = namesakes().find(|(_, known)| changes(known, &tool).is_empty());
                let of_this_file =
                    || namesakes().filter(is_earlier_version).find(|(_, known)| list_of(known) == file.name);
                match same
                    .or_else(of_this_file)
                    .or_else(|| namesakes().find(is_earlier_version))
                    .map(|(index, _)| index)
                {
                    Some(index) => {
                        self.update(index, tool);
                        is_given.get_mut(index).into_iter().for_each(|is_given| *is_given = true);
                    }
                    None => {
                        self.add(tool);
                        is_given.push(true);
                    }
                }
            }
            check_count(self.workshop.tools.len(), MAX_TOOLS, "tools")?;
        }
        Ok(())
    }

    /// The lists of which these tools are a new version: those that share most of their names. A file's name alone says
    /// little, since any server's list may be pasted, or saved as `tools.json`.
    fn earlier_versions(&self, file: &Contents) -> Vec<String> {
        let names: HashSet<&str> = file.tools.iter().map(|tool| tool.name.as_str()).collect();
        let lists: HashSet<&str> = self.workshop.tools.iter().map(list_of).collect();
        let shares_most = |list: &&str| {
            let members = || self.workshop.tools.iter().filter(|tool| list_of(tool) == *list);
            let most_of = if *list == file.name { usize::min } else { usize::max };
            2 * members().filter(|tool| names.contains(listed_name(tool))).count()
                > most_of(members().count(), names.len())
        };
        lists.into_iter().filter(shares_most).map(Into::into).collect()
    }

    fn add(&mut self, mut tool: Tool) {
        if self.workshop.tool(&tool.name).is_some() {
            let list = list_of(&tool).to_owned();
            let server = server_of(&list);
            let mut name = format!("mcp__{server}__{}", tool.name);
            let mut copy = 1;
            while self.workshop.tool(&name).is_some() {
                copy += 1;
                name = format!("mcp__{server}{copy}__{}", tool.name);
            }
            let clash = "`{0}` has a different tool that is also called `{1}`. Both are kept, and this one is `{2}`.";
            self.notes.push(Note::new(NoteKind::Clash, clash, &[&list, &tool.name, &name]));
            tool.name = name;
        }
        self.workshop.tools.push(tool);
        self.new_tools += 1;
    }

    /// Takes the list's word for what the tool is, and keeps the choices made.
    fn update(&mut self, index: usize, new: Tool) {
        let Some(known) = self.workshop.tools.get_mut(index) else { return };
        let changes = changes(known, &new);
        // A log tells too little of a tool for its list to count as a change.
        if !changes.is_empty() && !known.from_log {
            let changed = "In `{0}`, `{1}` has changed, so it is unclassified again.";
            self.notes.push(Note::new(NoteKind::Changed, changed, &[list_of(&new), &known.name]));
            (known.level, known.changes) = (None, changes);
        }
        let Tool { description, hints, mut arguments, any_arguments, suggested, listing, .. } = new;
        for capped in known.arguments.iter().filter(|argument| argument.max.is_some()) {
            arguments
                .iter_mut()
                .filter(|argument| argument.name == capped.name)
                .for_each(|argument| argument.max.clone_from(&capped.max));
        }
        *known = Tool {
            description,
            hints,
            arguments,
            any_arguments,
            suggested,
            listing,
            from_log: false,
            ..mem::take(known)
        };
    }
}

fn list_of(tool: &Tool) -> &str {
    tool.listing.as_ref().map_or("", |listing| &listing.list)
}

fn changes(old: &Tool, new: &Tool) -> Vec<String> {
    let mut changes = Vec::new();
    // A tool that was written by hand may have no description to compare.
    if old.description != new.description && (old.listing.is_some() || !old.description.is_empty()) {
        changes.push(format!("The description was “{}”, and is now “{}”.", old.description, new.description));
    }
    if old.listing.is_some() && old.hints != new.hints {
        changes.push(format!(
            "Its hints were {}, and are now {}.",
            Value::from(old.hints.clone()),
            Value::from(new.hints.clone())
        ));
    }
    if old.listing.as_ref().zip(new.listing.as_ref()).is_some_and(|(old, new)| old.schema == new.schema) {
        return changes;
    }
    let before = changes.len();
    let [old_arguments, new_arguments] = [old, new]
        .map(|tool| HashMap::<_, _>::from_iter(tool.arguments.iter().map(|argument| (&argument.name, argument))));
    for argument in &new.arguments {
        let name = &argument.name;
        let (was, is) = (old.schema_of(name), new.schema_of(name));
        match old_arguments.get(name) {
            None => changes.push(format!("The argument “{name}” is new.")),
            Some(known) if known.required != argument.required => {
                let need = if argument.required { "now" } else { "no longer" };
                changes.push(format!("The argument “{name}” is {need} required."));
            }
            Some(_) if old.listing.is_some() && was != is => {
                changes.push(format!("The argument “{name}” was {was}, and is now {is}."));
            }
            Some(known) if JsonType::ALL.iter().any(|kind| known.accepts(*kind) != argument.accepts(*kind)) => {
                changes.push(format!("The argument “{name}” takes other types."));
            }
            Some(_) => {}
        }
    }
    let gone = old.arguments.iter().filter(|argument| !new_arguments.contains_key(&argument.name));
    changes.extend(gone.map(|argument| format!("The argument “{}” is gone.", argument.name)));
    if changes.len() == before
        && let Some((old, new)) = old.listing.as_ref().zip(new.listing.as_ref())
        && old.schema != new.schema
    {
        changes.push(format!("The schema was {}, and is now {}.", old.schema, new.schema));
    }
    changes
}
