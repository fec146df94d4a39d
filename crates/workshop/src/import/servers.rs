//! Finds the tool that a call such as `mcp__files__read` means, whichever list or log came first.

use std::collections::{HashMap, HashSet};

use crate::{
    tool::Tool,
    trace::{Call, NamedServer},
    workshop::Workshop,
};

/// Clients turn these signs into underscores.
fn as_clients_spell(name: &str) -> String {
    name.replace(['-', '.', ' '], "_")
}

/// A list is named after its server, as in `github.json` or `github-tools.json`.
pub(super) fn server_of(list: &str) -> String {
    let file = list.rsplit('/').next().unwrap_or(list);
    let stem = [".json", ".jsonl"]
        .iter()
        .find_map(|ending| file.to_ascii_lowercase().ends_with(ending).then(|| file.rsplit_once('.'))?);
    let server = as_clients_spell(stem.map_or(file, |(stem, _)| stem));
    server.strip_suffix("_tools").map_or(server.clone(), Into::into)
}

pub(super) fn listed_name(tool: &Tool) -> &str {
    tool.listing.as_ref().map_or(&tool.name, |listing| &listing.name)
}

/// Its server in lower case, and its tool.
fn split(name: &str) -> Option<(String, String)> {
    let (server, tool) = name.strip_prefix("mcp__")?.split_once("__")?;
    Some((as_clients_spell(server).to_ascii_lowercase(), as_clients_spell(tool)))
}

/// Points the incoming calls at their tools, and those of earlier logs too. A tool that only a log had named hands
/// its choices to the listed one.
pub(super) fn find_tools<'a>(workshop: &'a mut Workshop, incoming: impl Iterator<Item = &'a mut Call>) {
    let Workshop { tools, places, traces, drafted, .. } = workshop;
    let from_logs: HashSet<_> = tools.iter().filter(|tool| tool.from_log).map(|tool| tool.name.clone()).collect();
    let earlier = traces
        .iter_mut()
        .flat_map(|trace| &mut trace.calls)
        .filter(|call| call.server.0.is_some() || from_logs.contains(&call.tool));
    let mut calls: Vec<_> = earlier.chain(incoming).collect();
    for call in calls.iter_mut().filter(|call| call.server.0.is_none() && call.tool.starts_with("mcp__")) {
        call.server = NamedServer(Some(call.tool.clone()));
    }
    let logged: HashSet<_> =
        calls.iter().filter_map(|call| call.server.0.clone()).chain(from_logs.iter().cloned()).collect();
    let meanings = meanings(tools, &logged);
    for call in calls {
        call.server.0.iter().for_each(|name| call.tool.clone_from(meanings.get(name).unwrap_or(name)));
    }

    for known in tools.extract_if(.., |tool| tool.from_log && meanings.contains_key(&tool.name)).collect::<Vec<_>>() {
        let Some(listed) = tools.iter_mut().find(|tool| meanings.get(&known.name) == Some(&tool.name)) else {
            continue;
        };
        places
            .iter_mut()
            .flat_map(|place| place.tools.iter_mut().flatten())
            .filter(|name| **name == known.name)
            .for_each(|name| name.clone_from(&listed.name));
        drafted.rename(&known.name, &listed.name);
        if listed.level.is_none() {
            listed.take_choices_of(&known);
        }
    }
}

/// For each logged name that means a listed tool, that tool's name.
fn meanings(tools: &[Tool], logged: &HashSet<String>) -> HashMap<String, String> {
    let mut listed = HashMap::<_, Vec<_>>::new();
    for tool in tools.iter().filter(|tool| !tool.from_log) {
        let server =
            tool.listing.as_ref().map(|listing| server_of(&listing.list).to_ascii_lowercase()).unwrap_or_default();
        listed.entry(as_clients_spell(listed_name(tool))).or_default().push((server, &tool.name));
    }
    let mut servers_of = HashMap::<_, HashSet<_>>::new();
    logged
        .iter()
        .filter_map(|name| split(name))
        .for_each(|(server, tool)| _ = servers_of.entry(tool).or_default().insert(server));
    let known_servers: HashSet<_> = servers_of.values().flatten().collect();

    let meaning = |name: &String| {
        if let Some((_, exact)) = listed.get(&as_clients_spell(name)).and_then(|tools| tools.first()) {
            return Some((*exact).clone());
        }
        let (server, tool) = split(name)?;
        let namesakes = listed.get(&tool)?;
        let own = namesakes.iter().find(|(of, _)| *of == server);
        // A file may be called anything, so the only such tool will do, unless it may be another server's.
        let is_only = namesakes.len() == 1 && servers_of.get(&tool).is_some_and(|servers| servers.len() == 1);
        own.or(namesakes.iter().find(|(of, _)| is_only && !known_servers.contains(of))).map(|(_, name)| (*name).clone())
    };
    logged.iter().filter_map(|name| Some((name.clone(), meaning(name)?))).collect()
}
