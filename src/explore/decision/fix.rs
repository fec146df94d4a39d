//! The shortest way to an allow.

use broker_engine::{Edit, Field, FieldKind, Fix, Gate, Level, Sentence, State, Verdict, listed};
use broker_teaching::OwnOperation;
use leptos::prelude::*;

use super::toward::StepsToward;
use crate::{
    browser::focus::{self, Align},
    request::{LiveRequest, describe_edit},
    ui::{Button, Look, Text, Words},
};

#[derive(Clone, Debug, Default, PartialEq)]
struct Advice {
    lead: &'static str,
    words: Sentence,
    /// What its button does. There is none without any.
    edits: Vec<Edit>,
}

#[component]
pub fn SmallestFix(
    /// It is the figure's subject, so it speaks even when there is nothing to fix.
    #[prop(optional)]
    stands_alone: bool,
) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let advice = Memo::new(move |_| match request.verdict() {
        Some(Verdict::Hold | Verdict::Deny) => advice(&request.state.read()),
        Some(Verdict::Allow) if stands_alone => {
            Advice { lead: "Nothing to fix:", words: "this request is allowed as it is.".into(), edits: Vec::new() }
        }
        Some(Verdict::Allow) | None => Advice::default(),
    });
    let apply = move || {
        request.apply_fix(&advice.get().edits);
        focus::lead_to(if stands_alone { ".fix" } else { ".why" }, Align::Nearest);
    };
    let has_steps = Memo::new(move |_| {
        request.level() == Some(Level::L3)
            && request.verdict() == Some(Verdict::Deny)
            && OwnOperation::of_request(&request.state.read()).is_some()
    });
    let shows_steps = RwSignal::new(false);
    view! {
        <div class="fix" data-part="fix" hidden=move || advice.read().lead.is_empty()>
            <p><Text class="strong" text=move || advice.read().lead /> " " <Words sentence=move || advice.read().words.clone() /></p>
            <div hidden=move || advice.read().edits.is_empty()><Button on_press=apply>"Apply"</Button></div>
            <div hidden=move || !has_steps.get()>
                <Button look=Look::Quiet is_pressed=shows_steps on_press=move || shows_steps.set(!shows_steps.get())>"What may the agent do?"</Button>
            </div>
            <Show when=move || has_steps.get() && shows_steps.get()><StepsToward /></Show>
        </div>
    }
}

fn advice(state: &State) -> Advice {
    let gate = match state.smallest_fix(&[]) {
        Fix::Edits(edits) => {
            let steps = edits.iter().map(instruction).reduce(|words, next| words.then(", then ".into()).then(next));
            return Advice { lead: "Smallest fix:", words: steps.unwrap_or_default().then(".".into()), edits };
        }
        Fix::Blocked(gates) => gates.first().copied(),
    };
    let name = gate.map_or("", Gate::label);
    let edits = state.way_back();
    if edits.is_empty() {
        let words = Sentence::verbatim(format!("the {name} gate fails even with all of them in place."));
        return Advice { lead: "No safeguard can fix this:", words, edits };
    }
    let done: Vec<_> = edits.iter().map(|edit| describe_edit(edit.field, &state.get(edit.field))).collect();
    let words = format!(
        "the {name} gate fails because you {}, and nothing else makes up for that.",
        listed(done.iter().map(String::as_str))
    );
    Advice {
        lead: if edits.len() == 1 { "Put it back:" } else { "Put them back:" },
        words: Sentence::verbatim(words),
        edits,
    }
}

fn instruction(Edit { field, value }: &Edit) -> Sentence {
    let template = match field.kind() {
        _ if *field == Field::Approval => "sign",
        FieldKind::Switch => "turn {value} “{field}”",
        FieldKind::Text | FieldKind::Number(_) | FieldKind::Choice(_) | FieldKind::Identity | FieldKind::Arguments => {
            "set “{field}” to `{value}`"
        }
    };
    Sentence::fill(template, &[("field", field.label().into()), ("value", field.value_label(value).into())])
}

#[cfg(test)]
mod tests {
    use broker_engine::Link;

    use super::*;

    #[test]
    fn a_refusal_that_the_user_brought_about_names_their_edit() {
        let cases = [
            ("target_in_scope=false", "Put it back:", "you turned off “Target is in scope”"),
            ("kill_switch=true", "Put it back:", "you turned on “Kill switch”"),
            ("minute=480", "Put it back:", "you changed “Clock (minute)”"),
            ("operation=cloud.resource.delete&target=prod-east", "Put them back:", "“Operation” and changed “Target”"),
            ("scenario=scope-drift&confidence=1", "No safeguard can fix this:", "the Scope gate"),
        ];
        for (link, lead, words) in cases {
            let advice = advice(&link.parse::<Link>().unwrap().state);
            assert!(advice.lead == lead && advice.words.to_string().contains(words), "{advice:?}");
        }
    }
}
