//! The Explore view: one picture of a request, and everything that changes it.

pub mod author_tools;
pub mod decision;
mod facts;
pub mod folds;
pub mod harm;
pub mod job;
pub mod limits;
mod more;
mod next_step;
pub mod quarantine;

use broker_engine::Limit;
use leptos::prelude::*;

use self::{
    author_tools::AuthorTools,
    decision::{
        fix::SmallestFix,
        prove::LatestCheck,
        reasons::Why,
        record::DownloadButton,
        scenarios::{PlantedNote, Story},
        verdict::VerdictCard,
    },
    facts::{OtherFacts, Safeguards},
    folds::OpenFolds,
    harm::incident::OpenedIncident,
    job::{endings::Endings, faults::Faults, log::Log},
    limits::{OpenLimit, WayToLimits},
    more::{Actions, LookCloser},
    next_step::NextStepBar,
    quarantine::{
        Caveats, TicketTable,
        cell::ChosenTicket,
        flow::{Flow, TicketVerdict},
    },
};
use crate::{
    navigation::{Navigation, View},
    request::LiveRequest,
    stage::{
        job::{Showing, Stage},
        live::GateBoard,
        pointing::PointedAt,
        ticket::TicketStage,
    },
    ui::{Button, Form, Snapshot, Steady},
};

pub fn provide_stores() {
    provide_context(PointedAt::default());
    provide_context(OpenFolds::default());
    provide_context(LatestCheck::default());
}

#[component]
pub fn Explore(tools: AuthorTools) -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let side = navigation.view;
    let (showing, ticket) = (Showing::of_request(request, move || side.get() == View::Run), ChosenTicket::new());
    let shows_request = move || side.get() != View::Quarantine;
    let ticket_above = move || {
        view! {
            <div class="pinned"><TicketStage showing=ticket.showing /> <TicketVerdict ticket /></div>
        }
    };
    let ticket_below =
        move || view! { <Flow ticket>{(tools.copy_link)()}</Flow> <Actions showing ticket tools /> <Caveats /> };
    view! {
        <Steady class="explore">
            {(tools.picker)()}
            <div class="intro">
                <h2>"An AI agent can only propose."</h2>
                <p>
                    " On this agreed security test, a " <b>"broker"</b> " checks each proposal, and gives a worker a brief "
                    <b>"permit"</b> " only if every gate passes."
                </p>
            </div>
            <Form mistakes=request.mistakes>
                <Show when=shows_request fallback=ticket_above><RequestAbove showing tools /></Show>
                <Sides />
                <Show when=shows_request fallback=ticket_below><RequestBelow showing ticket tools /></Show>
            </Form>
        </Steady>
    }
}

/// Whether the run is the subject, and not only the decision.
fn is_about_the_run() -> Memo<bool> {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    Memo::new(move |_| {
        navigation.view.get() == View::Run
            || !request.faults.read().is_empty()
            || !request.scenario.read().world().is_honest()
    })
}

#[component]
fn RequestAbove(showing: Showing, tools: AuthorTools) -> impl IntoView {
    let (request, is_run) = (expect_context::<LiveRequest>(), is_about_the_run());
    let record = move || if is_run.get() { request.run_record() } else { request.record() };
    let is_ready = move || request.is_valid();
    let actions = move || view! { <DownloadButton record is_ready /> {(tools.copy_link)()} };
    view! {
        <PlantedNote />
        <div class="pinned"><Stage showing can_switch=true has_incidents=true /> <VerdictCard /></div>
        <NextStepBar />
        <div class="column findings">
            <OpenLimit />
            <Why actions tells_harm=move || !is_run.get()><SmallestFix /> {(tools.offer_own_operation)()}</Why>
            <Show when=move || Limit::shown_by(&request.scenario.read()).is_none()><Story omits_planted_text=true /></Show>
            <Show when=move || is_run.get()><Endings /></Show>
        </div>
    }
}

/// The three things that can be changed: the facts, the faults and the planted text.
#[component]
fn Sides() -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let tab = move |side: View| {
        let open = move || navigation.go_within(|route| (route.view, route.incident) = (side, None));
        view! { <Button is_pressed=move || navigation.view.get() == side on_press=open>{side.label()}</Button> }
    };
    let content = |side: View| match side {
        View::Run => view! { <Faults /> <WayToLimits /> }.into_any(),
        View::Quarantine => view! { <TicketTable /> }.into_any(),
        View::Decide | View::Own | View::Workshop | View::Practice | View::Teach | View::Reference => {
            view! { <Safeguards /> }.into_any()
        }
    };
    view! {
        <section class="card changes" aria-label="What to change">
            <div class="side-tabs" role="group" aria-label="What to change">{View::SIDES_OF_EXPLORE.map(tab)}</div>
            <Snapshot of=move || navigation.view.get() children=content />
        </section>
    }
}

#[component]
fn RequestBelow(showing: Showing, ticket: ChosenTicket, tools: AuthorTools) -> impl IntoView {
    let is_run = is_about_the_run();
    view! {
        <Show when=move || !showing.is_roomy.get()><GateBoard showing has_stage=true has_incidents=true /></Show>
        <OpenedIncident />

        <OtherFacts tools />
        <Actions showing ticket tools />
        <Show when=move || is_run.get()><Log playhead=showing.playhead /></Show>
        <LookCloser is_run />
    }
}
