//! The approval card, beside an exhibit of the prompt that it replaces.

use broker_engine::{CardFact, Edit, Gate, Sentence, State, Status};
use leptos::prelude::*;

use crate::{
    navigation::MendFirst,
    request::LiveRequest,
    ui::{Button, Code, Fact, Look, Text, Words},
};

/// What a signature made now would cover. That is what the card shows.
fn facts_to_sign(state: &State) -> broker_engine::ApprovalCard {
    state.clone().with(&[Edit::sign()]).as_ref().unwrap_or(state).approval_card()
}

#[component]
pub fn ApprovalCard(on_signed: Option<Callback<()>>) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let to_sign = Memo::new(move |_| facts_to_sign(&request.state.read()));
    let signed = Memo::new(move |_| request.state.read().approval_card());

    let line = move |&(index, fact): &(usize, &CardFact)| {
        let value_in = move |card: Memo<broker_engine::ApprovalCard>| {
            move || card.read().facts.get(index).map(|fact| fact.value.clone()).unwrap_or_default()
        };
        view! { <SignedFact label=fact.label was=value_in(signed) now=value_in(to_sign) /> }
    };
    let facts = to_sign.get_untracked().facts;
    let numbered: Vec<_> = facts.iter().enumerate().collect();
    let groups = numbered.chunk_by(|(_, one), (_, other)| one.question == other.question).map(|group| {
        let (question, lines) = (group.first().map(|(_, fact)| fact.question), group.iter().map(line).collect_view());
        view! { <div class="group"><h3>{question}</h3> {lines}</div> }
    });
    let groups = groups.collect_view();

    let standing = move || {
        let words = request.found(Gate::Approval, |result| match result.status {
            Status::NotApplicable => Sentence::from("This request needs no approval."),
            _ => result.reason.clone(),
        });
        words.unwrap_or_default()
    };
    let sign = move || {
        request.sign();
        on_signed.inspect(|on_signed| on_signed.run(()));
    };
    view! {
        <div class="approval" data-part="approval-card">
            <div class="beside">
                <div>
                    <div class="groups" hidden=move || !request.is_valid()>{groups}</div>
                    <p class="soft" hidden=move || !request.is_valid()>
                        "Fingerprint (digest) of these facts: " <Code text=move || to_sign.read().digest.clone() />
                    </p>
                    <p><Words sentence=standing /></p>
                    <div class="bar">
                        <Button look=Look::Main on_press=sign is_disabled=move || !request.is_valid()>"Sign these facts"</Button>
                        <MendFirst />
                    </div>
                    <p class="soft">
                        "Put a fact back, and the old signature matches again. That is so you can explore: a real \
                        broker would ask anew."
                    </p>
                </div>
                <UsualPrompt />
            </div>
        </div>
    }
}

/// One fact to sign, after what the last signature had there if that differs.
#[component]
fn SignedFact(
    label: &'static str,
    #[prop(into)] was: Signal<String>,
    #[prop(into)] now: Signal<String>,
) -> impl IntoView {
    view! {
        <Fact term=label>
            <Show when=move || was.get() != now.get()>
                <del translate="no"><Text text=was /></del>
                <span class="tag changed">"now"</span>
            </Show>
            <Code text=now />
        </Fact>
    }
}

#[component]
fn UsualPrompt() -> impl IntoView {
    view! {
        <figure class="exhibit">
            <figcaption><span class="strong">"For comparison: the usual prompt"</span> <span class="tag">"exhibit"</span></figcaption>
            <p class="prompt">"“Are you sure?” Yes / No"</p>
            <p class="soft">
                "It does not say what will happen, where, as whom, how it is undone or for how long. The request can \
                change after the click."
            </p>
        </figure>
    }
}
