//! `broker-lab prove`: runs the exhaustive check, and words its report.

use std::{
    io::{IsTerminal, stderr},
    path::Path,
};

use broker_engine::{Gate, InputError, Proof, ProofReport, State, plural, visible_line};

use crate::{Output, files, terminal};

pub fn run(scenario_name: &Path, without: &[Gate]) -> Result<Output, InputError> {
    let scenario = files::scenario(scenario_name)?;
    let off_in_file = State::new(scenario.clone()).without();
    let without = [without, &off_in_file].concat();
    let (size, mut proof) = (Proof::size(&scenario), Proof::new(&scenario, &without)?);
    let line_end = if stderr().is_terminal() { '\r' } else { '\n' };
    let mut shown = None;
    let report = loop {
        let percent = proof.walked() * 10 / size * 10;
        if shown.replace(percent) != Some(percent) {
            terminal::tell_as_is(&format!("checked {percent}% of {size} states{line_end}"));
        }
        if let Some(report) = proof.advance() {
            break report;
        }
    };
    terminal::tell("");
    let custom_file = scenario.has_custom_world().then(|| files::name(scenario_name));
    Ok((word(&report, custom_file.as_deref()), u8::from(!report.holds())))
}

fn word(report: &ProofReport, custom_file: Option<&str>) -> String {
    let command = |state: &State| {
        let edits = state.edits().into_iter().flat_map(|edit| ["--set".to_owned(), edit.to_string()]);
        // An example may have gates on that its scenario has off.
        let restores = !State::new(state.scenario().clone()).without().is_empty();
        let gates: Vec<_> =
            restores.then_some("none").into_iter().chain(state.without().into_iter().map(Gate::id)).collect();
        let without = (!gates.is_empty()).then(|| ["--without".to_owned(), gates.join(",")]);
        let words = ["broker-lab", "decide", custom_file.unwrap_or(state.scenario().id())]
            .map(str::to_owned)
            .into_iter()
            .chain(edits)
            .chain(without.into_iter().flatten());
        visible_line(&shell_words::join(words))
    };
    let are = plural(report.allowed as usize, "is", "are");
    let mut lines = vec![format!("Walked {} states, of which {} {are} allowed.\n", report.states, report.allowed)];
    for (property, broken) in &report.properties {
        lines.push(format!("{:<7}{}", if broken.count == 0 { "holds" } else { "BROKEN" }, property.label()));
        lines.extend(broken.example.iter().map(|state| format!("       {}", command(state))));
    }
    if let Some(state) = &report.let_through {
        let skipped: Vec<_> = state.decide().failures().map(|result| result.gate.id()).collect();
        lines.push(format!("\nAllowed only because {} did not count:\n  {}", skipped.join(" and "), command(state)));
    } else {
        lines.push("\nWhat each gate buys: how many states only it stops, and the nearest one.".into());
        for (gate, alone) in &report.gates {
            lines.push(format!(
                "{gate:<14}{:>8}  {}",
                alone.count,
                alone.example.as_ref().map(command).unwrap_or_default()
            ));
        }
    }
    lines.push("\nThis covers this model, over one value for each class that its gates can tell apart.\n".into());
    lines.join("\n")
}
