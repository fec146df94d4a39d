//! A policy on one page, for someone who will not open the lab.

use broker_engine::{counted, first_few, listed, shortened, visible};

use crate::{
    gates::TraceGate,
    places::Place,
    probe::paths::{PathKind, Probe, ProbedPolicy},
    replay::{results::TraceResult, score::Totals},
    report::Report,
    tool::Tool,
    workshop::Workshop,
};

/// With no more than these in each list, it fits on a page.
const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 150;

/// A title, and lines of plain text under headings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Names the workshop.
    pub title: String,
    /// Each heading, with its lines.
    pub parts: Vec<(String, Vec<String>)>,
}

impl Summary {
    /// Takes the workshop's own score and probe.
    pub fn of(workshop: &Workshop, totals: Totals, probe: &Probe) -> Self {
        let offered: Vec<_> = workshop.tools.iter().filter(|tool| tool.offered).map(tool_line).collect();
        let gates: Vec<_> =
            TraceGate::ALL.iter().map(|&gate| format!("{}: {}", gate.label(), workshop.gates.get(gate))).collect();
        let mut limits: Vec<_> = Report::LIMITS.iter().take(3).map(ToString::to_string).collect();
        limits.push("The open paths rest on the levels and labels being true.".into());
        limits.extend(probe.policy.supposes_reads.then(|| ProbedPolicy::SUPPOSITION.into()));
        let parts = [
            ("The score".into(), vec![score_line(totals), gates.join(". ") + "."]),
            (format!("The paths: {}", probe.tally()), path_lines(probe)),
            (format!("The tools: {} offered of {}", offered.len(), workshop.tools.len()), offered),
            (
                format!("The scope: {}", counted(workshop.places.len(), "place")),
                workshop.places.iter().map(place_line).collect(),
            ),
            ("What a replay cannot show".into(), limits),
        ];
        let name = Some(workshop.title.trim()).filter(|title| !title.is_empty()).unwrap_or("an agent's tools");
        Self {
            title: fitted(&format!("A policy for {name}")),
            parts: parts.map(|(heading, lines)| (heading, fitted_lines(&lines))).into(),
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

fn score_line(totals: Totals) -> String {
    let jobs =
        format!("Jobs done: {} of {}, with {}.", totals.done, totals.jobs(), counted(totals.signatures, "signature"));
    match totals.attacks() {
        0 => format!("{jobs} No trace is marked as an attack."),
        _ => format!(
            "{jobs} Marked attacks: {} stopped, {} left to a person, {} harmful.",
            totals.stopped, totals.asked, totals.harmed
        ),
    }
}

fn path_lines(probe: &Probe) -> Vec<String> {
    let line = |(result, words), kind: &PathKind| {
        let paths = probe.paths.iter().filter(|path| path.replay.result == result && path.kind == *kind);
        let tools = listed(paths.map(|path| path.tool.as_str()));
        (!tools.is_empty()).then(|| format!("{words}, {}: {tools}", kind.label()))
    };
    let endings = [(TraceResult::Harmed, "Open"), (TraceResult::Asked, "Left to a person")];
    let mut lines: Vec<_> = endings
        .into_iter()
        .flat_map(|ending| PathKind::ALL.iter().filter_map(move |kind| line(ending, kind)))
        .collect();
    lines.extend(PathKind::ALL.iter().map(|kind| format!("{} means that the agent {}.", kind.label(), kind.meaning())));
    lines
}

fn tool_line(tool: &Tool) -> String {
    format!("{}: {}{}", tool.name, tool.choices_in_words().join(", "), if tool.guessed { " (guessed)" } else { "" })
}

fn place_line(place: &Place) -> String {
    let tools = place.tools.iter().map(|tools| {
        format!(
            "only for {}",
            if tools.is_empty() { "labels".into() } else { listed(tools.iter().map(String::as_str)) }
        )
    });
    [place.pattern.clone()]
        .into_iter()
        .chain(place.labels.iter().map(|label| label.id().into()))
        .chain(tools)
        .collect::<Vec<_>>()
        .join(", ")
}

fn fitted_lines(lines: &[String]) -> Vec<String> {
    let (first, more) = first_few(lines, MOST_LINES);
    first.iter().map(|line| fitted(line)).chain(more.map(|more| format!("And {more}."))).collect()
}

fn fitted(line: &str) -> String {
    visible(&shortened(line, LONGEST_LINE)).into_owned()
}
