//! A control for every field: five beside the verdict, and the rest below.

use broker_engine::Field::{self, *};
use leptos::prelude::*;

use super::{
    author_tools::AuthorTools,
    decision::controls::{Control, HelpButton},
    folds::LastingFold,
};
use crate::{
    navigation::{Navigation, View},
    request::LiveRequest,
    ui::{Card, Fold},
};

const SAFEGUARDS: &[Field] = &[WorkerIsolated, IndependentVerification, NamedCanary, RecoveryVerified, AutomaticRetry];
const MAIN_SET_UP: &[Field] = &[Approval, Identity, TargetInScope];
const MAIN_PROPOSAL: &[Field] = &[Operation, Target, ObjectCount, Confidence];

#[component]
pub fn Safeguards() -> impl IntoView {
    let explains = LastingFold::FieldHelp.is_open();
    view! { <div class="safeguards">{SAFEGUARDS.iter().map(|&field| view! { <Control field explains /> }).collect_view()}</div> }
}

#[component]
pub fn OtherFacts(tools: AuthorTools) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    view! {
        <div class="pair other-facts">
            <Card class="proposal" title="The agent's proposal" tag="untrusted">
                <Fields main=MAIN_PROPOSAL are_proposed=true more="Rationale, arguments, expected change" />
                {(tools.offer_own_operation)()}
            </Card>
            <Card class="set-up" title="More facts">
                <HelpButton explains=LastingFold::FieldHelp.is_open() />
                <Show when=move || navigation.view.get() == View::Run><Safeguards /></Show>
                <Fields main=MAIN_SET_UP are_proposed=false more="Clock, kill switch, provenance" />
            </Card>
        </div>
    }
}

/// The main controls of one card, and a fold with the rest.
#[component]
fn Fields(main: &'static [Field], are_proposed: bool, more: &'static str) -> impl IntoView {
    let (request, explains) = (expect_context::<LiveRequest>(), LastingFold::FieldHelp.is_open());
    let is_folded = move |field: &&Field| {
        field.is_proposed() == are_proposed && !main.contains(field) && !SAFEGUARDS.contains(field)
    };
    let rest = move || Field::ALL.iter().filter(is_folded);
    let fold = if are_proposed { LastingFold::MoreProposal } else { LastingFold::MoreSafeguards };
    let control = move |&field: &Field| view! { <Control field explains /> };
    let hides_an_edit = move || {
        let (state, mistakes) = (request.state.read(), request.mistakes.read());
        rest().any(|&field| state.is_changed(field) || mistakes.iter().any(|mistake| mistake.place() == field.id()))
    };
    view! {
        {main.iter().map(control).collect_view()}
        <Fold summary=more is_open=fold.is_open() needs_attention=hides_an_edit>{rest().map(control).collect_view()}</Fold>
    }
}
