//! The Decide view: change any field, and see the verdict and its reasons.

use broker_engine::Field::{self, *};
use leptos::prelude::*;

use crate::{
    browser::focus::{self, Align},
    panels::{
        author::{SaveScenarioButton, ShareButtons},
        decision::{
            controls::{Control, ExplainButton},
            fix::SmallestFix,
            found::{Catalog, SaidAndFound},
            gates::{Gates, OpenedIncident},
            pictures::{Ladder, Planes},
            prove::ExhaustiveCheck,
            reasons::Why,
            record::{DownloadButton, RecordText, ResetButton},
            scenarios::{Picker, Story},
            takeaway::Takeaway,
            verdict::VerdictCard,
        },
    },
    state::{LastingFold, LiveRequest, Panel},
    ui::{Button, Card, Fold, Form, Look},
};

const MAIN_SAFEGUARDS: &[Field] = &[
    WorkerIsolated,
    IndependentVerification,
    NamedCanary,
    RecoveryVerified,
    AutomaticRetry,
    Approval,
    Identity,
    TargetInScope,
];
const MAIN_PROPOSAL: &[Field] = &[Operation, Target, ObjectCount, Confidence];

#[component]
pub fn Decide() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    view! {
        <p class="intro">
            "This AI agent is on an agreed security test, and can only propose actions. A " <b>"broker"</b>
            " checks each proposal, and gives a brief " <b>"permit"</b> " (a capability) only if it passes every gate."
        </p>
        <Picker />
        <Story />
        <Form mistakes=request.mistakes>
            <div class="board">
                <div class="column facts-column">
                    <Card class="safeguards" title="Safeguards" tag="facts about the job">
                        <div class="to-gates">
                            <Button look=Look::Quiet on_press=|| focus::lead_to(".gates", Align::Top)>"Or switch a gate off ↓"</Button>
                        </div>
                        <Fields main=MAIN_SAFEGUARDS are_proposed=false more="Clock, kill switch, provenance" />
                    </Card>
                    <Card class="proposal" title="The model's proposal" tag="untrusted">
                        <Fields main=MAIN_PROPOSAL are_proposed=true more="Rationale, arguments, expected change" />
                    </Card>
                </div>
                <div class="column gates-column"><Gates /> <Actions /></div>
                <div class="column result-column">
                    <VerdictCard is_pinned=true />
                    <Why><SmallestFix /></Why>
                </div>
            </div>
        </Form>
        <OpenedIncident />
        <More />
    }
}

/// The main controls of one side, and a fold with the rest.
#[component]
fn Fields(main: &'static [Field], are_proposed: bool, more: &'static str) -> impl IntoView {
    let (request, explains) = (expect_context::<LiveRequest>(), RwSignal::new(false));
    let rest =
        move || Field::ALL.iter().filter(move |field| field.is_proposed() == are_proposed && !main.contains(field));
    let fold = if are_proposed { LastingFold::MoreProposal } else { LastingFold::MoreSafeguards };
    let control = move |&field: &Field| view! { <Control field explains /> };
    let hides_an_edit = move || {
        let (state, mistakes) = (request.state.read(), request.mistakes.read());
        rest().any(|&field| state.is_changed(field) || mistakes.iter().any(|mistake| mistake.place() == field.id()))
    };
    view! {
        <ExplainButton explains />
        {main.iter().map(control).collect_view()}
        <Fold summary=more is_open=fold.is_open() needs_attention=hides_an_edit>
            {rest().map(control).collect_view()}
        </Fold>
    }
}

#[component]
fn Actions() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    view! {
        <div class="actions">
            <div class="bar">
                <Button on_press=move || request.undo() is_disabled=move || !request.can_undo()>"Undo"</Button>
                <ResetButton />
                <DownloadButton record=move || request.record() is_ready=move || request.is_valid() />
            </div>
            <div class="bar"><ShareButtons /> <SaveScenarioButton /></div>
        </div>
    }
}

/// What is there when asked for.
#[component]
fn More() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let fold = |panel: Panel, draw: fn() -> AnyView| {
        view! { <Fold summary=panel.label() is_open=LastingFold::Closer(panel).is_open()>{draw()}</Fold> }
    };
    view! {
        <Card class="more" title="Look closer">
            {fold(Panel::Takeaway, || Takeaway().into_any())}
            {fold(Panel::Planes, || Planes().into_any())}
            {fold(Panel::Resolved, || SaidAndFound().into_any())}
            {fold(Panel::Ladder, || Ladder().into_any())}
            {fold(Panel::Catalog, || Catalog().into_any())}
            {fold(Panel::Prove, || ExhaustiveCheck().into_any())}
            <RecordText record=move || request.record() />
        </Card>
    }
}
