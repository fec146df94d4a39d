//! The evidence matrix, run in the page.

use broker_engine::{EVIDENCE_MATRIX, Probe, Question};

use crate::{state::Page, ui::*};

pub fn matrix(page: Page) -> Node {
    let question = |row: &Question| {
        let parts = [
            subheading(row.question),
            probe(page, "Evidence.", &row.positive),
            probe(page, "Negative control.", &row.negative_control),
            block("soft caveats", [lead("Failure would be:", text(row.failure)), lead("Limit:", text(row.limit))]),
        ];
        block("tile", parts)
    };
    let intro = soft(
        "Six questions that a doubter would ask. Each check has just been run in this page. A negative control is a second case that must come out the other way.",
    );
    card("", "The evidence matrix", [intro, block("tiles wide", EVIDENCE_MATRIX.iter().map(question))])
}

fn probe(page: Page, label: &str, probe: &Probe) -> Node {
    let result = if probe.holds() == Ok(true) { span("badge good", "Passes") } else { span("badge bad", "Fails") };
    let links = probe.links.iter().enumerate().flat_map(|(index, link)| {
        [text(" "), state_link(page, if index == 0 { "Open the state" } else { "and the other" }, link)]
    });
    para("", all([result, text(" "), span("strong", label), text(format!(" {}", probe.claim)), all(links)]))
}
