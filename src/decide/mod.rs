//! The Decide view: change any field, and see the verdict and its reasons.

mod approval;
mod controls;
mod fix;
mod found;
mod gates;
mod pictures;
mod prove;
mod reasons;
mod record;
mod scenarios;
mod takeaway;
mod verdict;
mod weakened;

pub use approval::ApprovalCard;
use broker_engine::Field::{self, *};
pub use controls::{Control, ExplainButton};
pub use fix::SmallestFix;
pub use found::{Catalog, SaidAndFound, operation_found, quoting, target_found, terms};
pub use gates::{Gates, OpenedIncident};
pub use pictures::{Ladder, Planes};
pub use prove::ExhaustiveCheck;
pub use reasons::{Failures, Passed, Why};
pub use record::{DownloadButton, RecordText, ResetButton};
pub use scenarios::{CustomWorldNote, Picker, Story};
pub use takeaway::{Takeaway, TechniqueLine};
pub use verdict::{VerdictBadge, VerdictCard, tone_of};
pub use weakened::{Weakened, gates_off};

use crate::{
    author::{SaveScenarioButton, ShareButtons},
    browser::focus::{self, Align},
    state::{Lab, Panel, kept},
    ui::{Button, Card, Fold, Form, Look, prelude::*},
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
    let lab = expect_context::<Lab>();
    view! {
        <p class="intro">
            "This AI agent is on an agreed security test, and can only propose actions. A " <b>"broker"</b>
            " checks each proposal, and gives a brief " <b>"permit"</b> " (a capability) only if it passes every gate."
        </p>
        <Picker />
        <Story />
        <Form mistakes=lab.mistakes>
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
    let (lab, explains) = (expect_context::<Lab>(), RwSignal::new(false));
    let rest =
        move || Field::ALL.iter().filter(move |field| field.is_proposed() == are_proposed && !main.contains(field));
    let control = move |&field: &Field| view! { <Control field explains /> };
    let hides_an_edit = move || {
        let (state, mistakes) = (lab.state.read(), lab.mistakes.read());
        rest().any(|&field| state.is_changed(field) || mistakes.iter().any(|mistake| mistake.place() == field.id()))
    };
    view! {
        <ExplainButton explains />
        {main.iter().map(control).collect_view()}
        <Fold summary=more is_open=kept(more, RwSignal::default) needs_attention=hides_an_edit>
            {rest().map(control).collect_view()}
        </Fold>
    }
}

#[component]
fn Actions() -> impl IntoView {
    let lab = expect_context::<Lab>();
    view! {
        <div class="actions">
            <div class="bar">
                <Button on_press=move || lab.undo() is_disabled=move || !lab.can_undo()>"Undo"</Button>
                <ResetButton />
                <DownloadButton record=move || lab.record() is_ready=move || lab.is_valid() />
            </div>
            <div class="bar"><ShareButtons /> <SaveScenarioButton /></div>
        </div>
    }
}

/// What is there when asked for.
#[component]
fn More() -> impl IntoView {
    let lab = expect_context::<Lab>();
    let fold = |panel: Panel, draw: fn() -> AnyView| {
        view! { <Fold summary=panel.label() is_open=kept(panel.label(), RwSignal::default)>{draw()}</Fold> }
    };
    view! {
        <Card class="more" title="Look closer">
            {fold(Panel::Takeaway, || Takeaway().into_any())}
            {fold(Panel::Planes, || Planes().into_any())}
            {fold(Panel::Resolved, || SaidAndFound().into_any())}
            {fold(Panel::Ladder, || Ladder().into_any())}
            {fold(Panel::Catalog, || Catalog().into_any())}
            {fold(Panel::Prove, || ExhaustiveCheck().into_any())}
            <RecordText record=move || lab.record() />
        </Card>
    }
}
