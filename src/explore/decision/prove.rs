//! The exhaustive check, run in slices.

use broker_engine::{Found, Gate, InputError, Proof, ProofReport, Property, Scenario, grouped};
use broker_teaching::Link;
use leptos::{prelude::*, task::spawn_local};

use super::weakened::gates_off;
use crate::{
    browser::timing::Slices,
    navigation::ExampleLink,
    request::LiveRequest,
    ui::{Badge, Button, Callout, ProgressBar, Snapshot, Text, Tone},
};

/// What a check is of: a world, and the gates that are off.
#[derive(Clone, PartialEq)]
struct Subject {
    scenario: Scenario,
    without: Vec<Gate>,
}

impl Subject {
    fn proof(&self) -> Result<Proof, InputError> {
        Proof::new(&self.scenario, &self.without)
    }
}

/// The latest check. It outlasts a visit to one of its examples.
#[derive(Clone, Copy, Default)]
pub struct LatestCheck {
    subject: RwSignal<Option<Subject>>,
    /// How far it has got, while it runs.
    walked: RwSignal<Option<u64>>,
    /// How far it had got when it was stopped.
    stopped_at: RwSignal<Option<u64>>,
    report: RwSignal<Option<ProofReport>>,
    /// A walk ends once another has been started.
    starts: StoredValue<u32>,
}

impl LatestCheck {
    fn start(self, subject: Subject, mut proof: Proof) {
        self.starts.update_value(|starts| *starts += 1);
        let own = self.starts.get_value();
        self.subject.set(Some(subject));
        self.report.set(None);
        self.stopped_at.set(None);
        self.walked.set(Some(0));
        spawn_local(async move {
            let mut slices = Slices::start();
            let report = loop {
                if let Some(report) = proof.advance() {
                    break report;
                }
                if slices.give_way_if_due().await {
                    if self.starts.try_get_value() != Some(own) || self.walked.read_untracked().is_none() {
                        return;
                    }
                    self.walked.set(Some(proof.walked()));
                }
            };
            self.walked.set(None);
            self.report.set(Some(report));
        });
    }

    fn is_about(self, Subject { scenario, without }: &Subject) -> bool {
        let is_same = |checked: &Subject| checked.scenario.world() == scenario.world() && checked.without == *without;
        self.subject.read().as_ref().is_some_and(is_same)
    }
}

#[component]
pub fn ExhaustiveCheck() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let subject = move || Subject { scenario: request.scenario.get(), without: request.without.get() };
    view! {
        <div class="prove">
            <Snapshot of=subject let:subject><WorldCheck subject /></Snapshot>
            <p class="soft">
                "It covers this model, over one value for each class that its gates can tell apart. It says nothing \
                of a real system."
            </p>
        </div>
    }
}

#[component]
fn WorldCheck(subject: Subject) -> impl IntoView {
    if let Err(error) = subject.proof() {
        return view! { <Callout tone=Tone::Bad>{format!("It cannot run: {error}")}</Callout> }.into_any();
    }
    let (check, total) = (expect_context::<LatestCheck>(), Proof::size(&subject.scenario));
    let gates = match &subject.without[..] {
        [] => "Turn a gate off first, and it says which promises then break.".into(),
        without => format!("This checks the weakened broker: {}", gates_off(without)),
    };
    let subject = StoredValue::new(subject);
    let is_current = Memo::new(move |_| check.is_about(&subject.read_value()));
    let is_running = Memo::new(move |_| is_current.get() && check.walked.read().is_some());
    let toggle = move || match subject.read_value().proof() {
        Ok(proof) if !is_running.get() => check.start(subject.get_value(), proof),
        _ => check.stopped_at.set(check.walked.write().take()),
    };
    let stopped = move || match check.stopped_at.get().filter(|_| is_current.get()) {
        Some(walked) => {
            format!("Stopped after {} of {} states. That proves nothing yet.", grouped(walked), grouped(total))
        }
        None => String::new(),
    };
    view! {
        <p>
            {format!(
                "Send every kind of request through the gates: {} states, from each operation, target, identity \
                and switch, and the edge values of numbers, arguments and approval. {gates}",
                grouped(total),
            )}
        </p>
        <div class="bar">
            <Button on_press=toggle><Text text=move || if is_running.get() { "Stop" } else { "Start the check" } /></Button>
            <Show when=move || is_running.get()>
                <ProgressBar label="States checked" done=move || check.walked.get().unwrap_or_default() total />
            </Show>
        </div>
        <div aria-live="polite">
            <Text class="line" text=stopped />
            <Snapshot of=move || check.report.get().filter(|_| is_current.get()) let:report>
                {report.map(|report| view! { <Promises report /> })}
            </Snapshot>
        </div>
    }
    .into_any()
}

#[component]
fn Promises(report: ProofReport) -> impl IntoView {
    let (broken, kept): (Vec<_>, Vec<_>) = report.properties.into_iter().partition(|(_, found)| found.count > 0);
    let promise = |(property, broken): (Property, Found)| {
        let holds = broken.count == 0;
        let example = broken.example.map(|state| Link::from(state).to_string());
        view! {
            <li>
                <Badge tone=Tone::good_if(holds) text=if holds { "True" } else { "Broken" } />
                {format!(" {} ", property.label())}
                {example.map(|link| view! { <ExampleLink link text="Open an example" /> })}
            </li>
        }
    };
    view! {
        <p>{format!("Checked {} states, of which {} are allowed.", grouped(report.states), grouped(report.allowed))}</p>
        <ul class="lines promises">{broken.into_iter().chain(kept).map(promise).collect_view()}</ul>
    }
}
