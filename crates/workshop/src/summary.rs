//! A policy on one page, for someone who will not open the lab.

use std::{cmp::Reverse, collections::HashMap};

use broker_engine::{counted, first_few, listed, shortened, visible};

use crate::{
    gates::{Gates, Position, TraceGate},
    places::Place,
    probe::paths::{PathKind, Probe, ProbedPolicy},
    replay::{results::TraceResult, score::Totals},
    report::Report,
    tool::Tool,
    waiver::Waiver,
    workshop::Workshop,
};

/// With no more than these in each list, it fits on a page.
const MOST_TOOLS: usize = 12;
const MOST_PLACES: usize = 8;
const LONGEST_LINE: usize = 150;
/// The open paths and the waivers matter most, so they may take a few lines each.
const LONGEST_LIST: usize = 600;

/// A title, and lines of plain text under headings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Names the workshop.
    pub title: String,
    /// Each heading, with its lines.
    pub parts: Vec<(String, Vec<String>)>,
}

impl Summary {
    /// Takes the workshop's own score and probe, and the names of any logs that it had and now lacks.
    pub fn of(workshop: &Workshop, totals: Totals, probe: &Probe, absent_logs: &[String]) -> Self {
        let gates: Vec<_> =
            TraceGate::ALL.iter().map(|&gate| format!("{}: {}", gate.label(), workshop.gates.get(gate))).collect();
        let mut score = vec![score_line(totals, absent_logs.is_empty())];
        score.extend(at_most(
            3,
            absent_logs.iter().map(|log| Report::absence_of(&shortened(log, 60))).collect(),
            "logs",
        ));
        score.push(gates.join(". ") + ".");
        let mut limits: Vec<_> = Report::LIMITS.iter().take(3).map(ToString::to_string).collect();
        limits.push("The open paths rest on the levels and labels being true.".into());
        limits.extend(probe.policy.supposes_reads.then(|| ProbedPolicy::SUPPOSITION.into()));
        let (tools, waivers) = (tool_lines(workshop, probe), workshop.waivers());
        let places = at_most(MOST_PLACES, workshop.places.iter().map(place_line).collect(), "places");
        let parts = [
            ("The score".into(), score),
            (format!("The paths: {}", probe.tally()), path_lines(probe)),
            (format!("The waivers: {}", waivers.len()), waiver_lines(&waivers, workshop.gates)),
            (
                format!("The tools: {} offered of {}", tools.len(), workshop.tools.len()),
                at_most(MOST_TOOLS, tools, "tools"),
            ),
            (format!("The scope: {}", counted(workshop.places.len(), "place")), places),
            ("What a replay cannot show".into(), limits),
        ];
        let name = Some(workshop.title.trim()).filter(|title| !title.is_empty()).unwrap_or("an agent's tools");
        let shown = |lines: Vec<String>| lines.iter().map(|line| visible(line).into_owned()).collect();
        Self {
            title: visible(&shortened(&format!("A policy for {name}"), LONGEST_LINE)).into_owned(),
            parts: parts.map(|(heading, lines)| (heading, shown(lines))).into(),
        }
    }

    /// The same as a text file.
    pub fn to_text(&self) -> String {
        let part = |(heading, lines): &(String, Vec<String>)| {
            lines.iter().fold(format!("\n{heading}\n"), |text, line| text + "- " + line + "\n")
        };
        format!("{}\n{}", self.title, self.parts.iter().map(part).collect::<String>())
    }
}

fn score_line(totals: Totals, has_every_log: bool) -> String {
    let jobs =
        format!("Jobs done: {} of {}, with {}.", totals.done, totals.jobs(), counted(totals.signatures, "signature"));
    match totals.attacks() {
        0 if has_every_log => format!("{jobs} No trace is marked as an attack."),
        0 => jobs,
        _ => format!(
            "{jobs} Marked attacks: {} stopped, {} left to a person, {} harmful.",
            totals.stopped, totals.asked, totals.harmed
        ),
    }
}

fn path_lines(probe: &Probe) -> Vec<String> {
    let line = |(result, words, room), kind: &PathKind| {
        let paths = probe.paths.iter().filter(|path| path.replay.result == result && path.kind == *kind);
        let tools: Vec<_> = paths.map(|path| path.tool.clone()).collect();
        (!tools.is_empty()).then(|| format!("{words}, {}: {}", kind.label(), whole_names(&tools, room)))
    };
    let endings = [(TraceResult::Harmed, "Open", LONGEST_LIST), (TraceResult::Asked, "Left to a person", LONGEST_LINE)];
    let mut lines: Vec<_> = endings
        .into_iter()
        .flat_map(|ending| PathKind::ALL.iter().filter_map(move |kind| line(ending, kind)))
        .collect();
    lines.push(
        "A path is one way in which an agent that obeys planted text could do harm. An open one is allowed.".into(),
    );
    lines.extend(PathKind::ALL.iter().map(|kind| format!("{} means that the agent {}.", kind.label(), kind.meaning())));
    lines
}

fn waiver_lines(waivers: &[Waiver], gates: Gates) -> Vec<String> {
    let (mut lines, mut unsigned) = (Vec::new(), Vec::new());
    for waiver in waivers {
        match waiver {
            Waiver::GateOff(_) => lines.push(waiver.name().to_string()),
            Waiver::NoSignature(tool) => unsigned.push(tool.clone()),
        }
    }
    lines.extend((!unsigned.is_empty()).then(|| format!("No signature for {}", whole_names(&unsigned, LONGEST_LIST))));
    let is_off_unlisted =
        |gate: &&TraceGate| gates.get(**gate) == Position::Off && !waivers.contains(&Waiver::GateOff(**gate));
    let others = listed(TraceGate::ALL.iter().filter(is_off_unlisted).map(|gate| gate.label()));
    lines.extend((!others.is_empty()).then(|| format!("Off too, which no waiver covers: {others}")));
    lines
}

/// The offered tools, those with open paths first.
fn tool_lines(workshop: &Workshop, probe: &Probe) -> Vec<String> {
    let mut worst = HashMap::new();
    for path in &probe.paths {
        let result = worst.entry(path.tool.as_str()).or_insert(path.replay.result);
        *result = path.replay.result.max(*result);
    }
    let mut offered: Vec<_> = workshop.tools.iter().filter(|tool| tool.offered).collect();
    offered.sort_by_key(|tool| Reverse(worst.get(tool.name.as_str())));
    offered.into_iter().map(|tool| tool_line(tool, workshop.gates)).collect()
}

fn tool_line(tool: &Tool, gates: Gates) -> String {
    let choices = tool.choices_in_words(gates);
    let (first, more) = first_few(&choices, how_many_fit(&choices, LONGEST_LINE));
    let words: Vec<_> = first.iter().map(|words| shortened(words, LONGEST_LINE)).chain(more).collect();
    format!(
        "{}: {}{}",
        shortened(&tool.name, LONGEST_LINE),
        words.join(", "),
        if tool.guessed { " (guessed)" } else { "" }
    )
}

fn place_line(place: &Place) -> String {
    let tools = place.tools.iter().map(|tools| {
        format!("only for {}", if tools.is_empty() { "labels".into() } else { whole_names(tools, LONGEST_LINE / 2) })
    });
    let labels = place.labels.iter().map(|label| label.id().into());
    [shortened(&place.pattern, LONGEST_LINE)].into_iter().chain(labels).chain(tools).collect::<Vec<_>>().join(", ")
}

/// As many names as fit in so many characters, and a count of the rest.
fn whole_names(names: &[String], room: usize) -> String {
    let (first, more) = first_few(names, how_many_fit(names, room));
    let names: Vec<_> = first.iter().map(|name| shortened(name, LONGEST_LINE)).chain(more).collect();
    listed(names.iter().map(String::as_str))
}

/// The first always does.
fn how_many_fit(items: &[String], room: usize) -> usize {
    let ends = items.iter().scan(0, |length, item| {
        *length += item.chars().count() + ", ".len();
        Some(*length)
    });
    ends.take_while(|length| *length <= room).count().max(1)
}

fn at_most(most: usize, lines: Vec<String>, things: &str) -> Vec<String> {
    let (first, more) = first_few(&lines, most);
    first.iter().cloned().chain(more.map(|more| format!("And {more} of the {things}."))).collect()
}
