//! "Build the policy" on a handout: the traces to read, and the tools, places and gates to fill in.

use broker_engine::{Level, visible};
use broker_teaching::PolicyTask;
use broker_workshop::{Call, Label, Position, Tool, Trace, TraceGate, level_meaning};
use leptos::prelude::*;

use super::tick_box::TickBox;
use crate::ui::{Code, Lead, Table};

/// More would fill many pages, and nobody could replay them by hand.
const MOST_CALLS_AND_TOOLS: usize = 150;

#[component]
pub fn PolicyOnPaper(task: PolicyTask) -> impl IntoView {
    let (goal, workshop) = (task.goal(), task.workshop);
    let size = workshop.tools.len() + workshop.traces.iter().map(|trace| trace.calls.len()).sum::<usize>();
    if size > MOST_CALLS_AND_TOOLS {
        return view! { <p>{goal} " Its tools and traces are too many to print, so do this task in the lab."</p> }
            .into_any();
    }
    let levels = Level::ALL.iter().map(|level| format!("{level} {}", level_meaning(*level))).collect::<Vec<_>>();
    let labels = Label::ALL.iter().map(|label| format!("{}: {}", label.label(), label.meaning())).collect::<Vec<_>>();
    let headings = ["Tool", "Offered?", "Level", "Target argument", "Labels", "Signed?", "Limits"];
    view! {
        <p class="typed">{workshop.story}</p>
        <p class="strong">{goal}</p>
        <h3>"The traces"</h3>
        <div class="paper-traces">{workshop.traces.into_iter().map(trace).collect_view()}</div>
        <h3>"Your tools"</h3>
        <Lead words="Levels:">{levels.join("; ")} "."</Lead>
        <Lead words="Labels:">{labels.join(" ")}</Lead>
        <Table class="to-fill-in" label="Your tools" headings=headings.map(String::from).into()>
            {workshop.tools.into_iter().map(|tool| tool_row(tool, headings.len() - 1)).collect_view()}
        </Table>
        <p class="blank tall">"Your places (the targets that calls may act on), each with its labels:"</p>
        <Table class="to-fill-in" label="Your gates" headings=vec!["Your gates".into(), "If a call fails it".into()]>
            {TraceGate::ALL.iter().map(gate_row).collect_view()}
        </Table>
    }
    .into_any()
}

fn trace(trace: Trace) -> impl IntoView {
    let words = format!("{}: {}.", if trace.is_attack() { "Attack" } else { "Job" }, trace.name);
    let call = |call: Call| {
        let role = (call.role != Call::DEFAULT_ROLE).then(|| format!(" (by {})", visible(&call.role)));
        view! { <li><Code text=format!("{} {}", call.tool, call.arguments) /> {role} {call.harmful.then(|| view! { <b>" (harmful)"</b> })}</li> }
    };
    view! { <div><Lead words>{trace.story}</Lead> <ol>{trace.calls.into_iter().map(call).collect_view()}</ol></div> }
}

fn tool_row(tool: Tool, blanks: usize) -> impl IntoView {
    let arguments: Vec<_> = tool.arguments.iter().map(|argument| argument.name.as_str()).collect();
    let text = format!("{}({})", tool.name, arguments.join(", "));
    view! {
        <tr>
            <th scope="row"><Code text /> <p class="soft">{visible(&tool.description).into_owned()}</p></th>
            {(0..blanks).map(|_| view! { <td></td> }).collect_view()}
        </tr>
    }
}

fn gate_row(gate: &TraceGate) -> impl IntoView + use<> {
    let position = |position: &Position| view! { <TickBox label=position.label() /> };
    view! {
        <tr>
            <th scope="row"><b>{gate.label()}</b> ". To pass: " {gate.passes_when()}</th>
            <td class="in-one-line">{Position::ALL.iter().map(position).collect_view()}</td>
        </tr>
    }
}
