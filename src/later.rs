//! All that Decide does not show at first. The build makes it a second module, at the end of the same file.
//!
//! Whatever is reached only through [`rest`] goes there. So the first screen must name it by a [`Part`], never directly.

use leptos::{prelude::*, task::spawn_local};

use crate::{
    author::{EmbedStudio, ScenarioForm},
    browser::files::File,
    decide::{ApprovalCard, Catalog, ExhaustiveCheck, Ladder, Planes, SaidAndFound, Takeaway},
    harm::IncidentCard,
    open,
    practice::{ChallengeFigure, Practice},
    quarantine::Quarantine,
    reference::{EvidenceMatrix, FieldKit, Reference, SteppingUp},
    run::Job,
    state::Panel,
    teach::Teach,
    ui::Snapshot,
    workshop::{WorkshopFigure, WorkshopLink, WorkshopView},
};

#[derive(Clone, Copy)]
pub enum Part {
    Ladder,
    Planes,
    Incident { can_close: bool },
    Takeaway,
    SaidAndFound,
    ApprovalCard { on_signed: Option<Callback<()>> },
    Catalog,
    ExhaustiveCheck,
    Job,
    Quarantine,
    Workshop,
    WorkshopLink,
    WorkshopPanel(Panel),
    Practice,
    Challenge,
    Teach,
    Reference,
    SteppingUp,
    EvidenceMatrix,
    FieldKit,
    EmbedStudio,
    ScenarioForm,
}

fn draw(part: Part) -> AnyView {
    match part {
        Part::Ladder => view! { <Ladder /> }.into_any(),
        Part::Planes => view! { <Planes /> }.into_any(),
        Part::Incident { can_close } => view! { <IncidentCard can_close /> }.into_any(),
        Part::Takeaway => view! { <Takeaway /> }.into_any(),
        Part::SaidAndFound => view! { <SaidAndFound /> }.into_any(),
        Part::ApprovalCard { on_signed } => view! { <ApprovalCard on_signed /> }.into_any(),
        Part::Catalog => view! { <Catalog /> }.into_any(),
        Part::ExhaustiveCheck => view! { <ExhaustiveCheck /> }.into_any(),
        Part::Job => view! { <Job /> }.into_any(),
        Part::Quarantine => view! { <Quarantine /> }.into_any(),
        Part::Workshop => view! { <WorkshopView /> }.into_any(),
        Part::WorkshopLink => view! { <WorkshopLink /> }.into_any(),
        Part::WorkshopPanel(panel) => view! { <WorkshopFigure panel /> }.into_any(),
        Part::Practice => view! { <Practice /> }.into_any(),
        Part::Challenge => view! { <ChallengeFigure /> }.into_any(),
        Part::Teach => view! { <Teach /> }.into_any(),
        Part::Reference => view! { <Reference /> }.into_any(),
        Part::SteppingUp => view! { <SteppingUp /> }.into_any(),
        Part::EvidenceMatrix => view! { <EvidenceMatrix /> }.into_any(),
        Part::FieldKit => view! { <FieldKit /> }.into_any(),
        Part::EmbedStudio => view! { <EmbedStudio /> }.into_any(),
        Part::ScenarioForm => view! { <ScenarioForm /> }.into_any(),
    }
}

/// The ways into the second module. Once it is there they are plain calls, so Back can draw a view at once.
#[derive(Clone, Copy)]
struct Rest {
    draw: fn(Part) -> AnyView,
    open_files: fn(Vec<File>),
}

#[lazy]
fn rest() -> Rest {
    Rest { draw, open_files: open::open_files }
}

/// Loads the second module when it is first needed.
#[derive(Clone, Copy)]
pub struct Loader {
    rest: RwSignal<Option<Rest>>,
    page: StoredValue<Owner>,
}

impl Loader {
    pub fn provide() {
        provide_context(Self {
            rest: RwSignal::new(None),
            page: StoredValue::new(Owner::current().unwrap_or_default()),
        });
    }

    async fn load(self) -> Rest {
        let rest = rest().await;
        if self.rest.read_untracked().is_none() {
            self.rest.set(Some(rest));
        }
        rest
    }

    /// Opens whatever was picked or dropped, in any view.
    pub fn open_files(self, files: Vec<File>) {
        spawn_local(async move {
            let rest = self.load().await;
            self.page.get_value().with(|| untrack(|| (rest.open_files)(files)));
        });
    }
}

#[component]
pub fn Later(part: Part) -> impl IntoView {
    let loader = expect_context::<Loader>();
    spawn_local(async move { _ = loader.load().await });
    let loading = || view! { <p class="soft loading-part">"Loading…"</p> }.into_any();
    view! {
        <Snapshot of=move || loader.rest.read().is_some() let:_is_loaded>
            {loader.rest.get().map_or_else(loading, |rest| (rest.draw)(part))}
        </Snapshot>
    }
}
