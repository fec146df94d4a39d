//! What a person gets for their answers: today's verdict, the design, its tests and its sheet.

use broker_engine::{Level, Link, State, Story, Verdict, impl_named, policy_contract_for};
use broker_stage::{Icon, Scene, level_words};
use broker_store::Work;
use broker_teaching::{Case, OperationDesign, OwnAnswers};
use leptos::{context::Provider, prelude::*};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

use super::{
    begin::begin_with,
    sheet::{DesignSheet, expected_in_words},
};
use crate::{
    browser::{
        self, files,
        focus::{self, Align, Landmark},
    },
    explore::decision::{reasons::Failures, tone::tone_of},
    navigation::{ExampleLink, Navigation},
    reference::kit::download_worksheet,
    request::LiveRequest,
    saved::{Published, PublishedAtField, SavedWork},
    stage::{
        figures::Glyph,
        job::{Showing, Stage},
    },
    ui::{Badge, Button, Card, CopyBox, DialogButton, Lead, Look, Snapshot, Table, Text},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
enum DesignPart {
    #[strum(message = "Today")]
    Today,
    #[strum(message = "The design")]
    Design,
    #[strum(message = "The tests")]
    Tests,
    #[strum(message = "The sheet")]
    Sheet,
}

impl_named!(DesignPart, "part");

fn link_to(state: &State) -> String {
    Link::from(state.clone()).to_string()
}

#[component]
pub fn Design(design: OperationDesign) -> impl IntoView {
    let (navigation, saved) = (expect_context::<Navigation>(), expect_context::<SavedWork>());
    let (title, level, summary) = (design.own.title.clone(), level_words(design.level()), design.summary());
    let own = design.own.clone();
    let is_not_theirs = Memo::new(move |_| {
        let answers = saved.read(Work::own_answers);
        *answers != OwnAnswers::default() && answers.whole().as_ref() != Some(&own)
    });
    let (packed, design) = (StoredValue::new(design.own.to_link_value()), StoredValue::new(design));
    let part = Memo::new(move |_| {
        navigation.route().part.as_ref().and_then(|part| part.parse().ok()).unwrap_or(DesignPart::Today)
    });
    let open = move |part: DesignPart| {
        navigation.go_within(|route| (route.own, route.part) = (Some(packed.get_value()), Some(part.id().into())));
    };
    let next = move || DesignPart::ALL.get(part.get() as usize + 1).copied();
    let go_on = move || {
        next().into_iter().for_each(open);
        focus::lead_to(Landmark::Main, Align::Top);
    };
    let tab = move |&each: &DesignPart| view! { <Button is_pressed=move || part.get() == each on_press=move || open(each)>{each.label()}</Button> };
    let body = move |part: DesignPart| {
        let design = design.get_value();
        match part {
            DesignPart::Today => view! { <Today state=design.today /> }.into_any(),
            DesignPart::Design => view! { <Steps design /> }.into_any(),
            DesignPart::Tests => view! { <Tests design /> }.into_any(),
            DesignPart::Sheet => view! {
                <div class="bar"><Button look=Look::Main on_press=browser::print>"Print the sheet"</Button></div>
                <div class="card"><DesignSheet design /></div>
            }
            .into_any(),
        }
    };
    let answer_again = move |answers: OwnAnswers| begin_with(answers, navigation, saved);
    let download = move || {
        let own = &design.read_value().own;
        files::download_json(&format!("{}-design.json", Story::id_for(&own.title)), &own.to_json());
    };
    let link = move || {
        let published = Published::open();
        let link = move || format!("{}#part={}&own={}", published.home().page, part.get().id(), packed.get_value());
        view! { <CopyBox name="link" label="Link" action="Copy" text=link is_for_sending=true copies_at_once=true /> <PublishedAtField /> }
    };
    view! {
        <div class="reading" data-part="design">
            <h2><Text text=title /></h2>
            <Show when=move || is_not_theirs.get()>
                <p class="soft">
                    "This design is from a link or a file. Your own answers are kept. "
                    <Button look=Look::Quiet on_press=move || navigation.go_to_own(None, None)>"Go to your own operation"</Button>
                </p>
            </Show>
            <Lead words=format!("{level}.")>{summary}</Lead>
            <div class="sections" role="group" aria-label="Parts of the design">{DesignPart::ALL.iter().map(tab).collect_view()}</div>
            <Snapshot of=move || part.get() children=body />
            <div class="bar">
                <Show when=move || next().is_some()>
                    <Button look=Look::Main is_deliberate=true on_press=go_on>
                        <Text text=move || format!("Next: {}", next().map_or("", DesignPart::label).to_lowercase()) />
                    </Button>
                </Show>
                <DialogButton label="Copy link" title="Link to this design">{link()}</DialogButton>
                <Button on_press=download>"Download the design file"</Button>
                <Button on_press=move || answer_again(OwnAnswers::of(&design.read_value().own))>"Change the answers"</Button>
                <Button on_press=move || answer_again(OwnAnswers::default())>"Design another"</Button>
            </div>
        </div>
    }
}

#[component]
fn Today(state: State) -> impl IntoView {
    let (record, link, verdict) = (state.run_without_faults(), link_to(&state), state.verdict());
    view! {
        <Stage showing=Showing::new(move || Scene::of(record.clone())) is_brief=true names_all=true />
        <Card class="why" title=format!("As you run it today, a broker would say: {}", verdict.label())>
            <Provider value=LiveRequest::new(state)><Failures has_details=false /></Provider>
            <p><ExampleLink link text="Open it in Explore" /></p>
        </Card>
    }
}

#[component]
fn Steps(design: OperationDesign) -> impl IntoView {
    let step = |(label, state): (&'static str, State)| {
        let (level, verdict) = (state.resolve().level(), state.verdict());
        let icon = match level {
            Level::L0 => Icon::Agent,
            Level::L1 => Icon::Lens,
            Level::L2 => Icon::Permit,
            Level::L3 => Icon::Person,
        };
        let result = match (verdict, state.approval_card().is_signed) {
            (Verdict::Allow, true) => "Allow, once signed",
            (Verdict::Deny, _) => "Deny: not the agent's",
            (Verdict::Allow | Verdict::Hold, _) => verdict.label(),
        };
        view! {
            <li class="sheet" data-verdict=verdict.id()>
                <Glyph icon />
                <ExampleLink link=link_to(&state) text=format!("{level} {label}") />
                <Text text=state.scenario().story().story.to_owned() />
                <p class="chip">{result}</p>
            </li>
        }
    };
    let by_a_person = design.left_to_a_person.map(|case| ("Do it", case.state));
    let steps = design.steps.into_iter().map(|case| (case.label, case.state)).chain(by_a_person);
    view! {
        <div class="stage-room"><div class="stage board of-steps"><ol>{steps.map(step).collect_view()}</ol></div></div>
        <p class="soft">"Press a step to open it in Explore."</p>
    }
}

#[component]
fn Tests(design: OperationDesign) -> impl IntoView {
    let row = |test: &Case| {
        let (verdict, _) = test.expected();
        view! {
            <tr data-test=test.name>
                <th scope="row"><ExampleLink link=link_to(&test.state) text=test.label /></th>
                <td><Badge tone=tone_of(verdict) text=expected_in_words(test) /></td>
            </tr>
        }
    };
    let (rows, design) = (design.tests.iter().map(row).collect_view(), StoredValue::new(design));
    let contract = move || {
        let contract = policy_contract_for(design.read_value().today.world());
        contract.iter().for_each(|contract| files::download_json("policy-contract.json", contract));
    };
    view! {
        <Card title="Tests that your own broker must pass">
            <p>"The first must go ahead. Each of the others has one thing wrong with it, and must be stopped."</p>
            <Table class="design-tests" label="Tests" headings=["The request", "What it must get"].map(String::from).into()>{rows}</Table>
        </Card>
        <Card title="The field kit, for your world">
            <div class="bar">
                <Button on_press=contract>"Policy contract (JSON)"</Button>
                <Button on_press=move || download_worksheet(&design.read_value().worksheet())>"Worksheet of these tests (CSV)"</Button>
                <Button on_press=move || files::download_json("design-records.json", &design.read_value().to_json())>"Every record (JSON)"</Button>
            </div>
        </Card>
    }
}
