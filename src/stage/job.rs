//! One request and its job, across the four planes.

use broker_engine::{EventKind, Gate, Level};
use broker_stage::{Icon, NamedGates, Picture, Scene, Withheld, level_words};
use leptos::{html, prelude::*};

use super::{
    bars::Bars,
    beliefs::BeliefsAndTruth,
    execution::{Execution, NaiveAgent},
    explain::ExplainGates,
    figures::Glyph,
    flags::Flags,
    plates::{AnswerKey, Plates},
    player::{Evidence, Playhead},
};
use crate::{
    browser,
    ui::{Snapshot, Text, Words},
};

/// Until the stage has been measured, a window of this many pixels is taken to have room for all sixteen plates.
const ROOMY: f64 = 680.0;

/// A scene, and how it is being shown.
#[derive(Clone, Copy)]
pub struct Showing {
    pub scene: Memo<Scene>,
    pub playhead: Playhead,
    pub picture: Memo<Picture>,
    pub is_roomy: RwSignal<bool>,
}

impl Showing {
    pub fn new(scene: impl Fn() -> Scene + Send + Sync + 'static) -> Self {
        let (scene, playhead) = (Memo::new(move |_| scene()), Playhead::default());
        let picture = Memo::new(move |_| scene.read().picture(playhead.step.get()));
        // A fault is worth watching when it is new. Any other change shows its end at once.
        let faults_shown = move || {
            let scene = scene.read();
            if scene.withheld == Withheld::Answer { Vec::new() } else { scene.record.faults().to_vec() }
        };
        let follow_scene = move |faults: &Vec<_>, before: Option<&Vec<_>>, _| {
            let start =
                scene.read_untracked().record.events().iter().position(|event| event.kind == EventKind::WorkerStarted);
            playhead.start_again(start.filter(|_| !faults.is_empty() && Some(faults) != before));
        };
        Effect::watch(faults_shown, follow_scene, false);
        Self { scene, playhead, picture, is_roomy: RwSignal::new(browser::window_width() > ROOMY) }
    }
}

#[component]
pub fn Stage(
    showing: Showing,
    #[prop(optional)] can_switch: bool,
    /// Explain can open a gate's incident in this view.
    #[prop(optional)]
    has_incidents: bool,
    /// It leaves out the plates and the evidence.
    #[prop(optional)]
    is_brief: bool,
    /// Even a narrow stage names every gate that fails.
    #[prop(optional)]
    names_all: bool,
) -> impl IntoView {
    let Showing { scene, playhead, picture, is_roomy } = showing;
    let room = if names_all { Gate::ALL.len() } else { NamedGates::USUAL_ROOM };
    let ruler = NodeRef::<html::Div>::new();
    Effect::new(move || {
        let Some(ruler) = ruler.get() else { return };
        // The styles know the reader's size of text, and widen the ruler only where there is room.
        browser::watch_size(&ruler, move |ruler| _ = is_roomy.try_set(ruler.client_width() > 1));
    });
    let gates = Memo::new(move |_| scene.read().gates.clone());
    let has_plates = Memo::new(move |_| !is_brief && (is_roomy.get() || gates.read().len() < Gate::ALL.len()));
    let is_narrow = Memo::new(move |_| is_brief || !is_roomy.get());
    let naive = Memo::new(move |_| picture.read().naive.clone().unwrap_or_default());
    let harm = move || {
        let scene = scene.read();
        let first = scene
            .record
            .run()?
            .harm
            .first()
            .filter(|_| !matches!(scene.withheld, Withheld::Answer | Withheld::Ending))?;
        Some(first.kind.id())
    };
    let milestone = |words: &'static str| view! { <span>{words}</span> };
    view! {
        <div class="stage-room">
            <div class="ruler" node_ref=ruler></div>
            <section class="stage of-job" class:brief=is_brief class:narrow=is_narrow class:no-broker=move || gates.read().is_empty() aria-label="The stage" data-stage="job" data-harm=harm>
                <p class="unseen" data-part="stage-words"><Text text=move || picture.read().in_words().to_string() /></p>
                <Agent picture />
                <Broker picture can_switch has_plates has_incidents />
                <Snapshot of=move || (gates.get(), has_plates.get(), is_narrow.get()) children=move |(gates, has_plates, is_narrow)| view! {
                    {has_plates.then(|| view! { <Plates picture gates=gates.clone() can_switch /> })}
                    {is_narrow.then(|| view! { <Flags picture stand_for_gates=!has_plates room /> })}
                    {(!is_narrow).then(|| view! {
                        <Bars picture gates />
                        <p class="caption flag"><Text class="news" text=move || picture.read().flag.clone() /></p>
                    })}
                } />
                <p class="plane-name of-execution"><span class="number">"3 "</span> "Execution"</p>
                <Execution picture />
                <Snapshot of=move || picture.read().false_beliefs.clone() let:wrong>{wrong.map(|wrong| view! { <BeliefsAndTruth wrong /> })}</Snapshot>
                <Show when=move || picture.read().naive.is_some()><NaiveAgent lane=naive /></Show>
                <Evidence playhead steps=move || scene.read().steps() event=move || picture.read().event.clone()>
                    <Snapshot of=move || picture.read().milestones.clone() let:milestones>
                        {milestones.into_iter().map(milestone).collect_view()}
                    </Snapshot>
                </Evidence>
            </section>
        </div>
    }
}

#[component]
fn Agent(picture: Memo<Picture>) -> impl IntoView {
    let wish = Memo::new(move |_| picture.read().wish.clone());
    view! {
        <p class="plane-name of-proposal"><span class="number">"1 "</span> "Proposal"</p>
        <p class="wish"><Words sentence=wish /></p>
        <div class="agent" class:misled=move || picture.read().has_planted_text>
            <Glyph icon=Icon::Agent />
            <Glyph icon=Icon::PlantedText class="note" />
        </div>
        <p class="caption of-agent">
            <span>"AI agent"</span>
            <span class="news" hidden=move || !picture.read().has_planted_text>"read a stranger's text"</span>
        </p>
    }
}

/// All of the broker but its gates.
#[component]
fn Broker(picture: Memo<Picture>, can_switch: bool, has_plates: Memo<bool>, has_incidents: bool) -> impl IntoView {
    let (look_up, level) =
        (Memo::new(move |_| picture.read().look_up.clone()), Memo::new(move |_| picture.read().level));
    let rung = move |&rung: &Level| view! { <span aria-current=move || (level.get() == Some(rung)).then_some("true")>{level_words(rung)}</span> };
    view! {
        <div class="broker"></div>
        <div class="of-policy">
            <p class="plane-name"><span class="number">"2 "</span> "Policy:"</p>
            <Text class="who" text=move || if picture.read().has_broker() { "the broker" } else { "no broker" } />
            <Show when=move || can_switch && has_plates.get()>
                <p class="hint">"Press a gate to switch it off."</p>
                <ExplainGates has_incidents />
            </Show>
            <AnswerKey />
        </div>
        <div class="look-up">
            <Words sentence=look_up />
            <p class="rungs">{Level::ALL.iter().map(rung).collect_view()}</p>
        </div>
    }
}
