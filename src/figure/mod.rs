//! A figure: the fields and panels that an author chose, and nothing else.

pub mod embedded;
mod foot;
mod ready;
pub mod small_page;
pub mod spotlight;

use leptos::{context::Provider, prelude::*};

pub use self::ready::{NEGATIVE_CONTROL, asking::Asking};
use self::{foot::Foot, ready::Ready};
use crate::{
    explore::{
        decision::{
            approval::ApprovalCard,
            controls::Control,
            fix::SmallestFix,
            found::{Catalog, SaidAndFound},
            pictures::{Ladder, Planes},
            prove::ExhaustiveCheck,
            reasons::Why,
            record::{DownloadButton, RecordText},
            scenarios::{CustomWorldNote, Picker, Story, has_own_world},
            takeaway::Takeaway,
            verdict::VerdictCard,
            weakened::Weakened,
        },
        harm::incident::{IncidentCard, OpenedIncident},
        job::Job,
        provide_stores,
        quarantine::Quarantine,
    },
    navigation::{Navigation, Panel, Shown},
    request::LiveRequest,
    stage::{
        job::{Showing, Stage},
        live::GateBoard,
    },
    ui::{Card, Form, Glossary, Snapshot},
};

/// The panels that only the full lab has.
#[derive(Clone, Copy)]
pub struct LabPanels {
    pub provide_stores: fn(&Shown),
    pub draw: fn(Panel) -> Option<AnyView>,
}

#[component]
pub fn Figure(
    shown: Shown,
    words: Glossary,
    /// Returns the lab to what the author set.
    #[prop(into)]
    on_reset: Callback<()>,
) -> impl IntoView {
    let resets = RwSignal::new(0_u32);
    let reset = move || {
        on_reset.run(());
        *resets.write() += 1;
    };
    let navigation = expect_context::<Navigation>();
    let (has_reasons, figure, shown) = (shown.has(Panel::Reasons), shown.figure, StoredValue::new(shown));
    // A ready figure is built around its incident or claim.
    let subject = move || figure.map(|_| (navigation.route().incident, navigation.route().claim));
    view! {
        <Provider value=words>
            <div class="figure" data-part="figure" data-figure=figure.map(|figure| figure.id()) class:has-reasons=has_reasons>
                <Snapshot of=move || (resets.get(), subject()) let:_start><Panels shown=shown.get_value() /></Snapshot>
                <Foot shown=shown.get_value() on_reset=reset />
            </div>
        </Provider>
    }
}

#[component]
fn Panels(shown: Shown) -> impl IntoView {
    // Each figure starts afresh, and shares nothing with the lab that previews it.
    provide_stores();
    if let Some(lab) = use_context::<LabPanels>() {
        (lab.provide_stores)(&shown);
    }
    let request = expect_context::<LiveRequest>();
    let (has_story, has_run) = (shown.has(Panel::Story), shown.has(Panel::Run));
    let showing = Showing::of_request(request, move || has_run);
    let panels = Panel::ALL.iter().filter(|panel| shown.has(**panel));
    // The verdict says so itself.
    let may_be_weakened = !shown.has(Panel::Verdict) && shown.panels.iter().any(|panel| panel.shows_the_request());
    view! {
        {shown.figure.map(|figure| view! { <Ready figure /> })}
        {may_be_weakened.then(|| view! { <Weakened /> })}
        {panels.map(|&panel| view! { <FigurePanel panel shown=shown.clone() showing /> }).collect_view()}
        <Show when=move || !has_story && has_own_world(&request.scenario.read())><CustomWorldNote /></Show>
    }
}

#[component]
fn FigurePanel(panel: Panel, shown: Shown, showing: Showing) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let (title, has_stage) = (panel.label(), shown.has(Panel::Stage));
    match panel {
        Panel::Picker => view! { <Picker /> }.into_any(),
        Panel::Story => view! { <Story /> }.into_any(),
        Panel::Stage => view! { <Stage showing can_switch=shown.has(Panel::Gates) has_incidents=true /> }.into_any(),
        Panel::Gates => view! {
            <Show when=move || !(has_stage && showing.is_roomy.get())><GateBoard showing has_stage has_incidents=true /></Show>
            {(!shown.has(Panel::Incident)).then(OpenedIncident)}
        }
        .into_any(),
        Panel::Verdict => view! { <Controls shown /> <VerdictCard /> }.into_any(),
        Panel::Reasons => view! { <Why tells_harm=!shown.has(Panel::Run) /> }.into_any(),
        Panel::Fix => view! { <SmallestFix stands_alone=true /> }.into_any(),
        Panel::Record => view! {
            <Card title>
                <DownloadButton record=move || request.record() is_ready=move || request.is_valid() />
                <RecordText record=move || request.record() />
            </Card>
        }
        .into_any(),
        Panel::Ladder => view! { <Card title><Ladder /></Card> }.into_any(),
        Panel::Planes => view! { <Planes /> }.into_any(),
        Panel::Incident => view! { <IncidentCard can_close=false /> }.into_any(),
        Panel::Takeaway => view! { <Card title><Takeaway /></Card> }.into_any(),
        Panel::Resolved => view! { <Card title><SaidAndFound /></Card> }.into_any(),
        Panel::ApprovalCard => view! { <Card title><ApprovalCard on_signed=None /></Card> }.into_any(),
        Panel::Catalog => view! { <Card title><Catalog /></Card> }.into_any(),
        Panel::Prove => view! { <Card title><ExhaustiveCheck /></Card> }.into_any(),
        Panel::Run => view! { <Job showing draws_stage=!has_stage /> }.into_any(),
        Panel::Quarantine => view! { <Quarantine /> }.into_any(),
        Panel::Steps
        | Panel::Matrix
        | Panel::Kit
        | Panel::TraceGates
        | Panel::Score
        | Panel::Trace
        | Panel::Challenge
        | Panel::Reference => use_context::<LabPanels>().and_then(|lab| (lab.draw)(panel)).into_any(),
    }
}

#[component]
fn Controls(shown: Shown) -> impl IntoView {
    let (request, has_card) = (expect_context::<LiveRequest>(), shown.has(Panel::ApprovalCard));
    (!shown.fields.is_empty()).then(|| {
        view! {
            <Form mistakes=request.mistakes>
                <div class="card fields">
                    {shown.fields.into_iter().map(|field| view! { <Control field explains=true has_card /> }).collect_view()}
                </div>
            </Form>
        }
    })
}
