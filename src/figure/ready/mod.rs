//! The fifteen ready figures.

mod approval;
pub mod asking;
mod cast;
mod catalog;
mod evidence;
mod isolation;
mod ladder;
mod limits;
mod lookup;
mod parts;
mod permit;
mod planes;
mod quarantine;
mod record;
mod retry;
mod stories;

use broker_engine::Verdict;
use leptos::prelude::*;

pub use self::evidence::NEGATIVE_CONTROL;
use crate::{navigation::ReadyFigure, request::LiveRequest, ui::Text};

#[component]
pub fn Ready(figure: ReadyFigure) -> impl IntoView {
    let content = match figure {
        ReadyFigure::Planes => planes::Planes().into_any(),
        ReadyFigure::Lookup => lookup::Lookup().into_any(),
        ReadyFigure::Catalog => catalog::Catalog().into_any(),
        ReadyFigure::Permit => permit::PermitUses().into_any(),
        ReadyFigure::Ladder => ladder::Ladder().into_any(),
        ReadyFigure::Approval => approval::Signature().into_any(),
        ReadyFigure::Retry => retry::Retry().into_any(),
        ReadyFigure::Scenarios => stories::Scenarios().into_any(),
        ReadyFigure::Gate => stories::OneGate().into_any(),
        ReadyFigure::Evidence => evidence::OneClaim().into_any(),
        ReadyFigure::Quarantine => quarantine::PlantedText().into_any(),
        ReadyFigure::Record => record::RecordLines().into_any(),
        ReadyFigure::Limits => limits::Limits().into_any(),
        ReadyFigure::Isolation => isolation::Isolation().into_any(),
        ReadyFigure::Asking => asking::AskingFigure().into_any(),
    };
    let request = expect_context::<LiveRequest>();
    let idea = move || match figure {
        ReadyFigure::Record if request.verdict() != Some(Verdict::Deny) => "Every decision leaves a record.",
        _ => figure.idea(),
    };
    view! { <h2><Text text=idea /></h2> {content} }
}
