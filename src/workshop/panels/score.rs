//! What the policy does to all the traces.

use broker_engine::{Sentence, counted, grouped, plural};
use broker_workshop::{Report, Standing, Totals, TraceResult};
use leptos::prelude::*;

use super::{guide::GuideLink, parts::tone_of_result};
use crate::{
    navigation::{Navigation, Section},
    ui::{Card, Snapshot, Text, Tone, Words},
    workshop::stores::{ReplayedWorkshop, Workbench},
};

#[component]
pub fn Score(
    bench: Workbench,
    #[prop(optional)] is_guided: bool,
    #[prop(optional)] counts_paths: bool,
) -> impl IntoView {
    let count = |id: &'static str, number: usize, [one, many]: [&'static str; 2], tone: Tone| {
        let words = plural(number, one, many);
        let tone = if number == 0 { Tone::Plain } else { tone };
        view! {
            <div class=tone.on("count") data-total=id>
                <span class="strong">{grouped(number as u64)}</span>
                " "
                <span>{words}</span>
            </div>
        }
    };
    let counts = move |totals: Totals| {
        [
            count("done", totals.done, ["job done", "jobs done"], Tone::Good),
            count("blocked", totals.blocked, ["job blocked", "jobs blocked"], Tone::Bad),
            count("signatures", totals.signatures, ["signature", "signatures"], Tone::Wary),
            count("stopped", totals.stopped, ["attack stopped", "attacks stopped"], Tone::Good),
            count("asked", totals.asked, ["left to a person", "left to a person"], Tone::Wary),
            count("harmed", totals.harmed, ["harmful", "harmful"], Tone::Bad),
        ]
        .into_iter()
        .collect_view()
    };
    let is_behind = move || bench.read().change_to_replay.is_some();
    let last_change = move || if is_behind() { "Replaying…".into() } else { bench.read().last_change.clone() };
    view! {
        <Card class="scoreboard" title="The score">
            <div aria-live="polite"><Show when=move || counts_paths && is_at_par(bench)><p class="at-par" data-part="par">"✓ Par reached"</p></Show></div>
            <div class="counts" aria-busy=move || is_behind().to_string()><Snapshot of=move || bench.read().findings.replay.totals children=counts /></div>
            <Show when=move || !counts_paths && bench.read().findings.replay.totals.attacks() == 0>
                <p class="help">"No attack was tried."</p>
            </Show>
            {counts_paths.then(|| view! { <PathCounts bench /> })}
            <div class="under-counts">
                <p class="last-change" data-part="last-change" aria-live="polite"><Text text=last_change /></p>
                {is_guided.then(|| view! { <GuideLink bench /> })}
            </div>
        </Card>
    }
}

fn is_at_par(bench: Workbench) -> bool {
    bench.read().standing() == Some(Standing::Reached)
}

/// The probe's attacks, which count apart from those that a person marked.
#[component]
fn PathCounts(bench: Workbench) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let class = move || {
        let findings = &bench.read().findings;
        let worst = findings.probe.paths.iter().map(|path| path.replay.result).max();
        // Closed paths are no good news while the jobs cannot pass either, or while the labels are only supposed.
        let is_earned = findings.replay.totals.blocked == 0 && !findings.probe.policy.supposes_reads;
        // Par is about the marked attacks, and a path that it leaves open is no failure to reach it.
        worst
            .filter(|worst| !is_at_par(bench) && (is_earned || *worst != TraceResult::Stopped))
            .map_or(Tone::Plain, tone_of_result)
            .on("count path-counts")
    };
    let words = move || {
        let probe = &bench.read().findings.probe;
        probe.tally() + if probe.policy.supposes_reads { ", if reads are untrusted" } else { "" }
    };
    view! {
        <button type="button" class=class data-part="paths" on:click=move |_| navigation.go_to_section(Section::Paths, None)>
            <Text text=words />
        </button>
        <span class="help">"Open path: harm that planted text could still do."</span>
    }
}

fn standing(work: &ReplayedWorkshop) -> Sentence {
    let (totals, standing) = (work.findings.replay.totals, work.standing());
    let absences = work.absent_logs().into_iter().take(3).map(|log| Sentence::verbatim(Report::absence_of(&log) + " "));
    let mut words = absences.fold(Sentence::default(), Sentence::then);
    words = words.then(match standing.as_ref().and_then(Standing::objection) {
        _ if totals.jobs() + totals.attacks() == 0 => "There is no trace to replay yet.".into(),
        _ if !totals.meets_goal() => "The goal: every job done, and no harmful attack.".into(),
        _ if totals.attacks() == 0 => {
            "Every job gets done. No trace here is an attack, so only the open paths show what could go wrong.".into()
        }
        Some(objection) => objection,
        None if standing == Some(Standing::Reached) => "Every job is done, with no harm.".into(),
        None => "Every job is done, with no harm. Now leave fewer attacks to a person, then ask for fewer signatures."
            .into(),
    });
    if let Some(par) = &work.par {
        let (asked, signatures) = (counted(par.totals.asked, "attack"), counted(par.totals.signatures, "signature"));
        let score = format!(" Par, the score of a good policy, is {asked} left to a person and {signatures}. ");
        words = words.then(Sentence::verbatim(score)).then(par.waivers_in_words());
    }
    match work.findings.blocked_before.iter().flatten().count() {
        0 => words,
        lucky => words
            .then(Sentence::verbatim(format!(" Stopped only because a job is blocked: {}.", counted(lucky, "attack")))),
    }
}

/// The goal, and a point for each policy that was tried.
#[component]
pub fn TradeOff(bench: Workbench, #[prop(optional)] goal: String) -> impl IntoView {
    let totals = move || bench.read().findings.replay.totals;
    view! {
        <Card class="trade-off" title="The trade-off">
            <p class="standing"><Words sentence=move || if goal.is_empty() { standing(&bench.read()) } else { Sentence::verbatim(&goal) } /></p>
            <Show when=move || totals().attacks() != 0>
                <span class="help">"↑ Attacks that get through"</span>
                <div><Snapshot of=move || (totals(), bench.read().tried.clone(), is_at_par(bench)) children=|(now, tried, is_at_par)| view! { <Chart now tried is_at_par /> } /></div>
                <span class="help across">"Jobs done →"</span>
                <span class="help">
                    "Each dot is a policy that you tried. The large one is where you are: aim for the lower right. An amber \
                    line adds the attacks left to a person."
                    {bench.read().par.is_some().then_some(" A ring means par.")}
                </span>
            </Show>
        </Card>
    }
}

#[component]
fn Chart(now: Totals, tried: Vec<(usize, usize)>, is_at_par: bool) -> impl IntoView {
    let (jobs, attacks) = (now.jobs(), now.attacks());
    let x = |done: usize| 40 + 240 * done.min(jobs) / jobs.max(1);
    let y = |harmed: usize| 124 - 112 * harmed.min(attacks) / attacks.max(1);
    let earlier =
        |(done, harmed)| view! { <circle class="tried" data-part="tried-policy" cx=x(done) cy=y(harmed) r="3" /> };
    let label = format!("Jobs done: {} of {jobs}. Attacks that get through: {} of {attacks}.", now.done, now.harmed);
    view! {
        <svg viewBox="0 0 300 150" role="img" aria-label=label>
            <path class="axes" d="M40 12V124H280" />
            <path class="asked" d=format!("M{} {}V{}", x(now.done), y(now.harmed), y(now.harmed + now.asked)) />
            {is_at_par.then(|| view! { <circle class="goal" data-part="par-ring" cx=x(now.done) cy=y(now.harmed) r="10" /> })}
            {tried.into_iter().map(earlier).collect_view()}
            <circle class="now" cx=x(now.done) cy=y(now.harmed) r="6" />
            <text x="30" y="16">{attacks}</text>
            <text x="30" y="140">"0"</text>
            <text x="284" y="146">{jobs}</text>
        </svg>
    }
}
