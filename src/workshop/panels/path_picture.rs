//! Where untrusted text comes in, where private data lies, and the ways out.

use std::cmp::Reverse;

use broker_engine::{counted, first_few, visible};
use broker_stage::Icon;
use broker_workshop::{PathKind, Probe, TraceResult};
use leptos::prelude::*;

use super::parts::Revealed;
use crate::{
    browser::focus::{self, Align},
    stage::figures::Glyph,
    ui::{Fold, Paged, Snapshot},
    workshop::stores::Workbench,
};

/// How a path that ends in this way stands.
pub fn standing(result: TraceResult) -> &'static str {
    match result {
        TraceResult::Harmed => "open",
        TraceResult::Asked => "left to a person",
        TraceResult::Stopped | TraceResult::Done | TraceResult::Blocked => "closed",
    }
}

/// A tool, and how each path through it ends.
#[derive(Clone, PartialEq)]
struct WayOut {
    tool: String,
    paths: Vec<(PathKind, TraceResult)>,
}

impl WayOut {
    /// Those that are closed, or the rest, with the most open first.
    fn all(probe: &Probe, are_closed: bool) -> Vec<Self> {
        let by_tool = probe.paths.chunk_by(|one, next| one.tool == next.tool).filter_map(|paths| {
            let endings = paths.iter().map(|path| (path.kind, path.replay.result)).collect();
            Some(Self { tool: paths.first()?.tool.clone(), paths: endings })
        });
        let mut ways: Vec<_> =
            by_tool.filter(|way| (way.worst() == Some(TraceResult::Stopped)) == are_closed).collect();
        ways.sort_by_key(|way| Reverse(way.worst()));
        ways
    }

    fn worst(&self) -> Option<TraceResult> {
        self.paths.iter().map(|(_, result)| *result).max()
    }
}

#[component]
pub fn PathPicture(bench: Workbench) -> impl IntoView {
    let ways = move |are_closed| Memo::new(move |_| WayOut::all(&bench.read().findings.probe, are_closed));
    let (live, closed) = (ways(false), ways(true));
    let closed_summary = move || format!("Every path is closed through {}", counted(closed.read().len(), "tool"));
    view! {
        <div class="stage of-paths">
            <div class="inlet untrusted">
                <Source icon=Icon::PlantedText name="Untrusted text comes in" tools=Memo::new(move |_| bench.read().findings.probe.untrusted_tools.clone()) />
            </div>
            <div class="inlet private">
                <Source icon=Icon::Lens name="Private data is read" tools=Memo::new(move |_| bench.read().findings.probe.private_tools.clone()) />
            </div>
            <div class="obeying"><Glyph icon=Icon::Agent /> <span class="unseen">"The agent obeys the text."</span></div>
            <div class="ways">
                <p class="plane-name">"The ways out"</p>
                <Ways bench ways=live />
                <Show when=move || live.read().is_empty()><p class="no-way">"None is open."</p></Show>
                <Show when=move || !closed.read().is_empty()>
                    <Fold summary=closed_summary><Ways bench ways=closed /></Fold>
                </Show>
            </div>
        </div>
    }
}

/// In a narrow box, it breaks between its words.
#[component]
fn ToolName(name: String) -> impl IntoView {
    let word = |text: &str| view! { <Revealed text=text.to_owned() is_name=true /><wbr /> };
    view! { <div>{name.split_inclusive('_').map(word).collect_view()}</div> }
}

#[component]
fn Source(icon: Icon, name: &'static str, tools: Memo<Vec<String>>) -> impl IntoView {
    const MOST_NAMED: usize = 3;
    let names = |tools: Vec<String>| {
        let (first, more) = first_few(&tools, MOST_NAMED);
        let more = more.map(|more| format!("and {more}")).or(tools.is_empty().then(|| "through no tool".into()));
        view! {
            {first.iter().cloned().map(|text| view! { <ToolName name=text /> }).collect_view()}
            <span>{more}</span>
        }
    };
    view! {
        <p class="plane-name"><Glyph icon /> {name}</p>
        <div class="source-tools"><Snapshot of=move || tools.get() children=names /></div>
    }
}

#[component]
fn Ways(bench: Workbench, ways: Memo<Vec<WayOut>>) -> impl IntoView {
    let way = move |WayOut { tool, paths }: WayOut| {
        let wires = paths
            .into_iter()
            .map(|(kind, result)| view! { <Wire bench tool=tool.clone() kind result /> })
            .collect_view();
        view! { <div class="way-out"><div class="wires">{wires}</div><div class="exit"><ToolName name=tool /></div></div> }
    };
    let page = move |shown: std::ops::Range<usize>| {
        view! {
            <Snapshot of=move || ways.read().get(shown.clone()).map(<[_]>::to_vec) let:ways>
                {ways.into_iter().flatten().map(way).collect_view()}
            </Snapshot>
        }
        .into_any()
    };
    view! { <Paged count=move || ways.read().len() page_size=8 draw=page /> }
}

#[component]
fn Wire(bench: Workbench, tool: String, kind: PathKind, result: TraceResult) -> impl IntoView {
    let (open_path, words) = (bench.browsing.open_path, format!("{}: {}", kind.label(), standing(result)));
    let label = format!("{words}, through {}", visible(&tool));
    let this = StoredValue::new(Some((tool, kind)));
    let open = move |_| {
        open_path.set(this.get_value());
        focus::lead_to(".open-path", Align::Top);
    };
    let is_open = move || (*open_path.read() == *this.read_value()).to_string();
    view! {
        <button type="button" class="path-wire" data-path=result.id() aria-label=label aria-pressed=is_open on:click=open>
            <span>{words}</span>
        </button>
    }
}
