//! A plate for each gate, which shows its answer and may switch it off.

use broker_engine::{Gate, Status};
use broker_stage::{Answer, Bar, Group, Icon, Picture};
use leptos::{either::Either, prelude::*};

use super::{figures::Glyph, pointing::belongs_to};
use crate::{request::LiveRequest, ui::Text};

#[component]
pub fn Plates(
    picture: Memo<Picture>,
    gates: Vec<Gate>,
    can_switch: bool,
    /// A stage elsewhere on the page stands for the gates.
    #[prop(optional)]
    are_a_copy: bool,
) -> impl IntoView {
    let groups = Group::sort(&gates);
    let count = groups.len();
    let column = move |(group, gates): (Group, Vec<Gate>)| {
        view! {
            <div class="question" role="group" aria-label=group.question()>
                <p class="asks">{group.question()}</p>
                {gates.into_iter().map(|gate| view! { <Plate picture gate can_switch is_a_copy=are_a_copy /> }).collect_view()}
                {(group == Group::Signed).then(|| view! { <Signer picture /> })}
            </div>
        }
    };
    view! { <div class="plates" data-groups=count>{groups.into_iter().map(column).collect_view()}</div> }
}

#[component]
fn Plate(picture: Memo<Picture>, gate: Gate, can_switch: bool, is_a_copy: bool) -> impl IntoView {
    let bar = Memo::new(move |_| picture.read().bar(gate).unwrap_or(Bar { gate, status: None, is_on: true }));
    let status = move || bar.get().status.filter(|_| !is_a_copy);
    let face = view! {
        <span class="answer" data-part="gate-mark" aria-hidden="true" translate="no"><Text text=move || bar.get().answer().mark() /></span>
        <span class="gate-name">{gate.label()}</span>
    };
    let plate = match can_switch {
        true => Either::Left(view! { <label><GateSwitch gate bar /> {face}</label> }),
        false => Either::Right(view! { <div>{face}</div> }),
    };
    view! {
        <div
            class="plate"
            class:off=move || !bar.get().is_on
            data-answer=move || bar.get().answer().id()
            data-gate=move || status().map(|_| gate.id())
            data-status=move || status().map(Status::id)
            {..belongs_to(vec![gate])}
        >
            {plate}
            <Text class="unseen" text=move || bar.get().answer().words() />
        </div>
    }
}

#[component]
fn GateSwitch(gate: Gate, bar: Memo<Bar>) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    view! {
        <input
            type="checkbox"
            name=format!("gate_{gate}")
            prop:checked=move || bar.get().is_on
            on:change:target=move |event| request.switch_gate(gate, event.target().checked())
        />
    }
}

#[component]
fn Signer(picture: Memo<Picture>) -> impl IntoView {
    let signer = Memo::new(move |_| picture.read().signer);
    view! {
        <p class="signer" class:absent=move || signer.get().is_none() class:signed=move || signer.get().is_some_and(|signer| signer.has_signed)>
            <Glyph icon=Icon::Person />
            <Text text=move || signer.get().map_or("", |signer| signer.words) />
        </p>
    }
}

#[component]
pub fn AnswerKey() -> impl IntoView {
    let entry = |answer: Answer| view! { <span data-answer=answer.id()><b translate="no">{answer.mark()}</b> " " {answer.words()}</span> };
    view! { <p class="answer-key" aria-hidden="true">{Answer::TOLD.map(entry)}</p> }
}
