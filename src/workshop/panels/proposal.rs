//! A drafted policy. It holds values from the log, so nothing of it is stored until the person has seen it.

use std::{collections::BTreeSet, ops::Range};

use broker_engine::{Sentence, counted, listed, visible};
use broker_workshop::{DraftedPlace, Gates, PolicyDraft, ProbedPolicy, Tool, Waiver, WaiverOffers, Workshop};
use leptos::prelude::*;

use super::{duties::Duties, parts::Revealed, waivers::Waivers};
use crate::{
    navigation::{Navigation, Section},
    ui::{Badge, Button, Callout, Card, Checkbox, Fold, Look, Paged, Snapshot, Steady, Text, Tone, Words},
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
    let draft = move || {
        let work = bench.read();
        PolicyDraft::knowing(&work.workshop, !work.absent_logs().is_empty()).map_err(|error| error.message())
    };
    let page = move |draft| match draft {
        Ok(draft) => view! { <Steady class="draft"><Drafted bench draft /></Steady> }.into_any(),
        Err(why) => view! { <Callout tone=Tone::Wary>{format!("So far, {why}")}</Callout> }.into_any(),
    };
    view! { <Card title="A draft"><Snapshot of=draft children=page /></Card> }
}

#[component]
fn Drafted(bench: Workbench, draft: PolicyDraft) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let (left_out, chosen) = (bench.browsing.left_out_places, bench.browsing.waivers);
    let offers = StoredValue::new(WaiverOffers::of(&draft.policy, &bench.read().workshop.traces));
    let (guesses, notes) = (ProbedPolicy::guesses_in_words(&draft.policy), draft.notes.clone());
    let draft = StoredValue::new(draft);
    let taken = Memo::new(move |_| {
        let (offers, chosen) = (offers.read_value(), chosen.read());
        let is_taken = |waiver: &&Waiver| chosen.get(waiver).copied().unwrap_or_else(|| offers.taken.contains(waiver));
        offers.all.iter().filter(is_taken).cloned().collect()
    });
    let policy = Memo::new(move |_| {
        offers.read_value().applied_to(&draft.read_value().without(&left_out.read()), &taken.read())
    });
    let is_in_use = move || *policy.read() == bench.read().workshop.without_traces();
    let take = move || {
        let policy = policy.get();
        let what = match policy.tools.iter().filter(|tool| tool.guessed && tool.offered).count() {
            0 => "The draft is now your policy.".into(),
            guessed => format!(
                "The draft is now your policy. Under Tools, confirm what it guessed for {}.",
                counted(guessed, "tool")
            ),
        };
        bench.overwrite(&what, |workshop| {
            *workshop = Workshop { traces: std::mem::take(&mut workshop.traces), ..policy }
        });
        chosen.write().clear();
        navigation.go_to_section(Section::Paths, None);
    };
    view! {
        <p class="soft">"It allows what the honest jobs did, and starts closed. It keeps what you have chosen."</p>
        <Snapshot of=move || policy.get() let:policy><Duties policy shells=draft.read_value().shells.clone() /></Snapshot>
        {notes.into_iter().map(|sentence| view! { <Words class="help note" sentence /> }).collect_view()}
        <Waivers offers taken guesses on_change=move |(waiver, is_on)| _ = chosen.write().insert(waiver, is_on) />
        <NewPlaces bench draft />
        <div class="bar">
            <Button look=Look::Main on_press=take is_disabled=is_in_use>"Use this draft"</Button>
            <Show when=move || !is_in_use() fallback=|| view! { <span class="soft">"This is your policy already."</span> }>
                <Button look=Look::Quiet on_press=move || navigation.go_to_section(Section::Tools, None)>"Leave my policy as it is"</Button>
            </Show>
        </div>
        <Fold summary="Why, tool by tool"><Reasons draft policy /></Fold>
    }
}

#[component]
fn NewPlaces(bench: Workbench, draft: StoredValue<PolicyDraft>) -> impl IntoView {
    let (left_out, places) = (bench.browsing.left_out_places, draft.read_value().places.clone());
    let blocked =
        Memo::new(move |_| draft.read_value().jobs_blocked_without(&left_out.read(), &bench.read().workshop.traces));
    let cost = move || format!("Leaving out the unticked places blocks {}.", blocked.get().unwrap_or_default());
    (!places.is_empty()).then(|| view! {
        <h3>{format!("New places: {}", places.len())}</h3>
        <span class="help">"These are where the jobs acted. The ticked ones become part of your policy, which this browser keeps."</span>
        <ul class="lines drafted-places">
            {places.into_iter().map(|drafted| view! { <PlaceLine drafted left_out /> }).collect_view()}
        </ul>
        <div role="status">
            <Show when=move || blocked.read().is_some()><Callout tone=Tone::Wary><Text text=cost /></Callout></Show>
        </div>
    })
}

#[component]
fn Reasons(draft: StoredValue<PolicyDraft>, policy: Memo<Workshop>) -> impl IntoView {
    let page = move |shown: Range<usize>| {
        let lines = move |policy: Workshop| {
            let line = |(index, why): &(usize, Sentence)| {
                Some(tool_line(policy.tools.get(*index)?, policy.gates, why.clone()))
            };
            draft.read_value().reasons.get(shown.clone()).unwrap_or_default().iter().map(line).collect_view()
        };
        view! { <ul class="lines"><Snapshot of=move || policy.get() children=lines /></ul> }.into_any()
    };
    view! { <Paged count=draft.read_value().reasons.len() draw=page /> }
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

fn tool_line(tool: &Tool, gates: Gates, why: Sentence) -> impl IntoView + use<> {
    let (name, is_guessed, choices) = (tool.name.clone(), tool.guessed, tool.choices_in_words(gates).join(", "));
    view! {
        <li>
            <Revealed text=name is_name=true /> " "
            {is_guessed.then(|| view! { <Badge tone=Tone::Wary text="a guess" /> })}
            <div>{choices}</div>
            <Words class="help" sentence=why />
        </li>
    }
}
