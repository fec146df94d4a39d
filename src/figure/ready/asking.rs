use broker_engine::Gate;
use broker_stage::{Answer, Icon, Round, RoundEnding};
use leptos::prelude::*;

use super::{
    cast::{Board, Lane, Leg, Traffic},
    parts::ReadersChoice,
};
use crate::{
    explore::decision::weakened::Weakened,
    request::LiveRequest,
    stage::figures::Glyph,
    ui::{Button, Look, Snapshot, Text},
};

/// In an article, the answers are the figure's choice, such as `sign-refuse`, and the last request is its state.
#[component]
pub fn AskingFigure() -> impl IntoView {
    let (request, choice) = (expect_context::<LiveRequest>(), ReadersChoice::here());
    let signed = Memo::new(move |_| Round::answers_in(&choice.get::<String>().unwrap_or_default()));
    let show_last_request = move || {
        let last = Round::all_after(&signed.get(), &request.without.get()).unwrap_or_default().pop();
        last.into_iter().for_each(|round| request.jump_to(round.state.into()));
    };
    untrack(show_last_request);
    let answer = move |signed: Vec<bool>| {
        let words =
            Vec::from_iter(signed.iter().map(|&has_signed| if has_signed { "sign" } else { "refuse" })).join("-");
        choice.set(Some(words.as_str()).filter(|words| !words.is_empty()));
        show_last_request();
    };
    view! { <Asking signed without=request.without on_change=answer /> <Weakened is_fixed=true /> }
}

#[component]
pub fn Asking(
    /// Whether the reader signed, each time that they were asked.
    #[prop(into)]
    signed: Signal<Vec<bool>>,
    #[prop(into)] without: Signal<Vec<Gate>>,
    #[prop(into)] on_change: Callback<Vec<bool>>,
) -> impl IntoView {
    let rounds = Memo::new(move |_| Round::all_after(&signed.read(), &without.read()).unwrap_or_default());
    let last = Memo::new(move |_| rounds.read().last().map(|round| round.ending.clone()));
    let is_over = Signal::derive(move || last.get() != Some(RoundEnding::Waiting));
    let answer = move |has_signed| on_change.run([signed.get(), vec![has_signed]].concat());
    let moral = move || match last.get() {
        None | Some(RoundEnding::Waiting) => "The agent needs a signature for each change. It is waiting for you.",
        Some(RoundEnding::NotAsked(Gate::UpgradeLimit)) => {
            "After three refusals the broker asks nobody. Otherwise the agent could ask until someone was tired enough."
        }
        Some(RoundEnding::NotAsked(_)) => "Each permit ended with its job. However many it had, L3 stays shut.",
        Some(RoundEnding::Refused | RoundEnding::Ran { .. }) => "With a gate off, nothing ended the asking.",
    };
    view! {
        <div class="chips" role="group" aria-label="You are the approver">
            <span class="asked">"You are the approver:"</span>
            <Button look=Look::Choice is_disabled=is_over on_press=move || answer(true)>"Sign"</Button>
            <Button look=Look::Choice is_disabled=is_over on_press=move || answer(false)>"Refuse"</Button>
            <Button look=Look::Quiet on_press=move || on_change.run(Vec::new())>"Start again"</Button>
        </div>
        <div class="column" aria-live="polite">
            <Board class="of-asking">
                <div class="parties"><p class="held"><Glyph icon=Icon::Agent /> "AI agent"</p> <p class="held">"You" <Glyph icon=Icon::Person /></p></div>
                <Snapshot of=move || rounds.get() let:rounds>{rounds.into_iter().map(draw).collect_view()}</Snapshot>
            </Board>
            <p class="result"><Text text=moral /></p>
        </div>
    }
}

fn draw(Round { plea, ending, .. }: Round) -> impl IntoView {
    let (traffic, end) = match ending {
        RoundEnding::Waiting => (Traffic::Request, view! { <p class="chip">"Sign or refuse?"</p> }.into_any()),
        RoundEnding::Refused => (Traffic::Request, view! { <p class="chip troubled">"refused"</p> }.into_any()),
        RoundEnding::Ran { permit, words, is_harmful } => (
            if is_harmful { Traffic::Harm } else { Traffic::Permitted },
            view! { <p class="held" class:harmed=is_harmful><Glyph icon=permit /> <Text class="news" text=words /></p> }.into_any(),
        ),
        RoundEnding::NotAsked(gate) => {
            let answer = Answer::of_failed(gate);
            let flag = format!("{} {}", answer.mark(), gate.label());
            (Traffic::Stopped, view! { <p><span class="gate-flag line" data-answer=answer.id()>{flag}</span> "You are not asked"</p> }.into_any())
        }
    };
    view! { <Lane><p class="chip said">{plea}</p> <Leg traffic /> <div class="round-end">{end}</div></Lane> }
}
