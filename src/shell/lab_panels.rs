//! The panels that a figure can show only in the full lab.

use leptos::prelude::*;

use crate::{
    figure::LabPanels,
    navigation::{Navigation, Panel, Shown, View},
    practice::task::challenge::ChallengeFigure,
    reference::{self, Reference, kit::FieldKit, matrix::EvidenceMatrix, steps::SteppingUp},
    saved::SavedWork,
    ui::Card,
    workshop::panels::{
        gates::GatePositions,
        in_a_figure::{provide_figures_workbench, with_figures_workbench},
        score::{Score, TradeOff},
        timeline::OpenTrace,
    },
};

pub const LAB_PANELS: LabPanels = LabPanels { provide_stores, draw };

fn provide_stores(shown: &Shown) {
    provide_context(SavedWork::in_memory());
    reference::provide_stores();
    if shown.panels.iter().any(|panel| panel.view() == View::Workshop) {
        provide_figures_workbench();
    }
}

fn draw(panel: Panel) -> Option<AnyView> {
    let title = panel.label();
    Some(match panel {
        Panel::Steps => view! { <Card title><SteppingUp /></Card> }.into_any(),
        Panel::Matrix => view! { <Card title><EvidenceMatrix /></Card> }.into_any(),
        Panel::Kit => view! { <Card title><FieldKit /></Card> }.into_any(),
        Panel::TraceGates => with_figures_workbench(|bench| view! { <GatePositions bench /> }.into_any()),
        Panel::Score => with_figures_workbench(|bench| {
            view! { <div class="pair"><Score bench /> <TradeOff bench /></div> }.into_any()
        }),
        Panel::Trace => {
            let index = expect_context::<Navigation>().route().trace.unwrap_or(1).wrapping_sub(1);
            with_figures_workbench(|bench| view! { <OpenTrace bench index /> }.into_any())
        }
        Panel::Challenge => view! { <ChallengeFigure /> }.into_any(),
        Panel::Reference => view! { <Reference /> }.into_any(),
        _ => return None,
    })
}
