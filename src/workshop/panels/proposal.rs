//! A drafted policy. It holds values from the log, so nothing of it is stored until the person has seen it.

use std::collections::BTreeSet;

use broker_engine::{Sentence, counted, listed, visible};
use broker_workshop::{DraftedPlace, PolicyDraft, Tool, Workshop};
use leptos::prelude::*;

use super::parts::Revealed;
use crate::{
    navigation::{Navigation, Section},
    ui::{Badge, Button, Callout, Card, Checkbox, Fold, Look, Paged, Snapshot, Text, Tone, Words},
    workshop::stores::Workbench,
};

/// Offers a draft for as long as a job uses a tool that has no level.
#[component]
pub fn DraftOffer(bench: Workbench) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let is_wanted = Memo::new(move |_| bench.read().has_unclassified_job());
    view! {
        <Show when=move || is_wanted.get() && navigation.route().section != Some(Section::Draft)>
            <div class="callout draft-offer">
                <span>"Your log shows what this agent needs. The lab can draft a policy from it, and then attack that."</span>
                <Button look=Look::Main on_press=move || navigation.go_to_section(Section::Draft, None)>"Draft a policy"</Button>
            </div>
        </Show>
    }
}

#[component]
pub fn Proposal(bench: Workbench) -> impl IntoView {
    let draft = move || PolicyDraft::of(&bench.read().workshop).map_err(|error| error.message());
    let page = move |draft| match draft {
        Ok(PolicyDraft { policy, .. }) if policy == bench.read().workshop.without_traces() => {
            view! { <p>"A draft would change nothing in your policy."</p> }.into_any()
        }
        Ok(draft) => view! { <Drafted bench draft /> }.into_any(),
        Err(why) => view! { <Callout tone=Tone::Wary>{format!("So far, {why}")}</Callout> }.into_any(),
    };
    view! { <Card title="A draft"><Snapshot of=draft children=page /></Card> }
}

#[component]
fn Drafted(bench: Workbench, draft: PolicyDraft) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let left_out = bench.browsing.left_out_places;
    let PolicyDraft { policy, withdrawn, reasons, places, notes } = draft.clone();
    let tools: Vec<_> =
        reasons.into_iter().filter_map(|(index, why)| Some((policy.tools.get(index)?.clone(), why))).collect();
    let (count, guesses) = (tools.len(), tools.iter().filter(|(tool, _)| tool.guessed).count());
    let draft = StoredValue::new(draft);
    let blocked =
        Memo::new(move |_| draft.read_value().jobs_blocked_without(&left_out.read(), &bench.read().workshop.traces));
    let cost = move || format!("Leaving out the unticked places blocks {}.", blocked.get().unwrap_or_default());
    let take = move || {
        let what = match guesses {
            0 => "The draft is now your policy.".into(),
            _ => format!(
                "The draft is now your policy. Under Tools, confirm what it guessed for {}.",
                counted(guesses, "tool")
            ),
        };
        let Workshop { tools, places, gates, .. } = draft.read_value().without(&left_out.read());
        bench.overwrite(&what, |workshop| (workshop.tools, workshop.places, workshop.gates) = (tools, places, gates));
        navigation.go_to_section(Section::Paths, None);
    };
    let page = move |shown| {
        let lines = tools.get(shown).into_iter().flat_map(<[_]>::to_vec).map(tool_line);
        view! { <ul class="lines">{lines.collect_view()}</ul> }.into_any()
    };
    let unused = (!withdrawn.is_empty()).then(|| {
        let summary = format!("Withdrawn, since no job uses them: {}", counted(withdrawn.len(), "tool"));
        view! { <Fold summary><Revealed text=withdrawn.join(", ") is_name=true /></Fold> }
    });
    view! {
        <p class="soft">"It allows what the honest jobs did, and little more. It keeps what you have chosen."</p>
        <h3>{format!("Places: {}", places.len())}</h3>
        {(!places.is_empty()).then(|| view! {
            <span class="help">"These are where the jobs acted. The ticked ones become part of your policy, which this browser keeps."</span>
            <ul class="lines drafted-places" >
                {places.into_iter().map(|drafted| view! { <PlaceLine drafted left_out /> }).collect_view()}
            </ul>
        })}
        <div role="status">
            <Show when=move || blocked.read().is_some()><Callout tone=Tone::Wary><Text text=cost /></Callout></Show>
        </div>
        {notes.into_iter().map(|sentence| view! { <Words class="caution" sentence /> }).collect_view()}
        <div class="bar">
            <Button look=Look::Main on_press=take>"Use this draft"</Button>
            <Button look=Look::Quiet on_press=move || navigation.go_to_section(Section::Tools, None)>"Leave my policy as it is"</Button>
        </div>
        <h3>{format!("Tools that the jobs use: {count}")}</h3>
        <Paged count draw=page />
        {unused}
    }
}

#[component]
fn PlaceLine(drafted: DraftedPlace, left_out: RwSignal<BTreeSet<String>>) -> impl IntoView {
    let pattern = StoredValue::new(drafted.place.pattern.clone());
    let is_on = move || !left_out.read().contains(&*pattern.read_value());
    let keep = move |is_on: bool| {
        left_out
            .update(|all| _ = if is_on { all.remove(&*pattern.read_value()) } else { all.insert(pattern.get_value()) });
    };
    let tools = listed(drafted.place.tools.iter().flatten().map(String::as_str));
    view! {
        <li>
            <div class="literal" translate="no">
                <Checkbox name="drafted_place" label=visible(&drafted.place.pattern).into_owned() is_on on_change=keep />
            </div>
            <span class="help"><Revealed text=format!("For {tools}. From {}.", drafted.jobs_in_words()) /></span>
        </li>
    }
}

fn tool_line((tool, why): (Tool, Sentence)) -> impl IntoView {
    view! {
        <li>
            <Revealed text=tool.name.clone() is_name=true /> " "
            {tool.guessed.then(|| view! { <Badge tone=Tone::Wary text="a guess" /> })}
            <div>{tool.choices_in_words().join(", ")}</div>
            <Words class="help" sentence=why />
        </li>
    }
}
