//! The names, and then one question at a time. The picture follows each answer.

use broker_engine::Sentence;
use broker_stage::Scene;
use broker_store::{Kind, Listed, Work};
use broker_teaching::{NAMES, OwnAnswers, OwnQuestion, UNKNOWN};
use leptos::prelude::*;

use crate::{
    navigation::Navigation,
    saved::{SaveStatus, SavedWork},
    stage::job::{Showing, Stage},
    ui::{Button, Callout, Code, Fold, Form, Look, OpenFilesButton, Snapshot, Text, TextField, TextKind, Tone, Words},
};

/// In a link, the part that comes before the questions.
pub const NAMES_PART: &str = "names";

fn answers() -> Memo<OwnAnswers> {
    let saved = expect_context::<SavedWork>();
    Memo::new(move |_| OwnAnswers::clone(&saved.read(Work::own_answers)))
}

#[component]
pub fn Names() -> impl IntoView {
    let (navigation, saved, answers) = (expect_context::<Navigation>(), expect_context::<SavedWork>(), answers());
    let field = move |(key, label, example): (&'static str, &'static str, &'static str)| {
        let set = move |text: String| saved.act(|work| work.answer_about_own_operation(key, &text));
        view! {
            <TextField name=key label value=move || answers.read().get(key).to_owned() on_input=set>
                <span class="help">{format!("For example: {example}")}</span>
            </TextField>
        }
    };
    let go_on = move || {
        // The address may not name this page yet, and Back must return to it.
        navigation.edit(|route| route.part = Some(NAMES_PART.into()));
        navigation.go_to_own(None, Some(OwnQuestion::Environment.id()));
    };
    view! {
        <div class="start reading" data-part="own">
            <h2>"Your operation"</h2>
            <p class="tale">"How would you let an agent do something from your own work? Answer up to ten short questions, and take home a design with its tests."</p>
            <p><b>"Make the names up."</b> " They stay in this browser, but they go along in any link or file that you share."</p>
            <Form mistakes=move || answers.read().mistakes()><div class="card">{NAMES.map(field)}</div></Form>
            <p class="soft" hidden=move || answers.read().has_names()>"Give all three names to go on."</p>
            <SaveStatus place=Kind::Operation />
            <EarlierOperations />
            <div class="turn">
                <OpenFilesButton label="Open a design file" name="design_file" />
                <Button look=Look::Main is_disabled=move || !answers.read().has_names() on_press=go_on>"Next"</Button>
            </div>
        </div>
    }
}

#[component]
fn EarlierOperations() -> impl IntoView {
    let saved = expect_context::<SavedWork>();
    let earlier = Memo::new(move |_| {
        Vec::from_iter(saved.read(|work| work.listed(Kind::Operation)).into_iter().filter(|row| row.is_other_version))
    });
    let line = move |Listed { id, name, .. }| {
        view! { <p><Button look=Look::Quiet on_press=move || saved.act(|work| work.use_version(&id))><Text text=name /></Button></p> }
    };
    view! {
        <Show when=move || !earlier.read().is_empty()>
            <Fold summary="Go back to an earlier operation">
                <Snapshot of=move || earlier.get() let:rows>{rows.into_iter().rev().map(line).collect_view()}</Snapshot>
            </Fold>
        </Show>
    }
}

#[component]
pub fn Question(question: OwnQuestion) -> impl IntoView {
    let (navigation, saved, answers) = (expect_context::<Navigation>(), expect_context::<SavedWork>(), answers());
    let key = question.id();
    let set = move |answer: &str| saved.act(|work| work.answer_about_own_operation(key, answer));
    let choice = move |&(value, words): &(&'static str, &'static str)| {
        view! { <Button look=Look::Choice is_pressed=move || answers.read().get(key) == value on_press=move || set(value)>{words}</Button> }
    };
    let position = move || {
        let questions = answers.read().questions();
        let number = questions.iter().filter(|other| **other <= question).count();
        format!("Your operation · question {number} of {}", questions.len().max(number))
    };
    let go_back = move || {
        let earlier = answers.read().questions().into_iter().rfind(|other| *other < question);
        navigation.go_to_own(None, Some(earlier.map_or(NAMES_PART, OwnQuestion::id)));
    };
    let go_on = move || {
        let answers = answers.get();
        navigation.edit(|route| route.part = Some(key.into()));
        let next = answers.questions().into_iter().find(|other| *other > question).or(answers.first_open_question());
        match (next, answers.whole()) {
            (Some(next), _) => navigation.go_to_own(None, Some(next.id())),
            (None, Some(own)) => navigation.go_to_own(Some(&own), None),
            (None, None) => navigation.go_to_own(None, Some(NAMES_PART)),
        }
    };
    let typed_count =
        move || Some(answers.read().get(key).to_owned()).filter(|typed| typed != UNKNOWN).unwrap_or_default();
    let mistake = move || answers.read().mistakes().into_iter().find(|mistake| mistake.place() == key);
    let is_typed = question == OwnQuestion::ObjectCount;
    view! {
        <div class="start reading" data-part="own">
            <h2><Text text=position /></h2>
            <p><Text class="strong" text=move || answers.read().get("title").to_owned() /> ", on " <Code text=move || answers.read().get("target").to_owned() /></p>
            <div role="group" aria-label=question.label()>
                <p class="tale strong">{question.label()}</p>
                <Form mistakes=move || answers.read().mistakes()>
                    {is_typed.then(|| view! { <TextField name=key label="At most" kind=TextKind::Number value=typed_count on_input=move |text: String| set(&text) /> })}
                </Form>
                <div class="chips answers">{question.choices().iter().chain(&[(UNKNOWN, "I don't know")]).map(choice).collect_view()}</div>
            </div>
            <div aria-live="polite">
                <Snapshot of=move || mistake().filter(|_| !is_typed) let:mistake>
                    {mistake.map(|mistake| view! { <Callout tone=Tone::Wary>{format!("That cannot be: {}", mistake.message())}</Callout> })}
                </Snapshot>
            </div>
            <PictureSoFar answers question />
            <SaveStatus place=Kind::Operation />
            <div class="turn back-and-next">
                <Button on_press=go_back>"Back"</Button>
                <Button look=Look::Main is_disabled=move || !answers.read().is_settled(key) on_press=go_on>"Next"</Button>
            </div>
        </div>
    }
}

#[component]
fn PictureSoFar(answers: Memo<OwnAnswers>, question: OwnQuestion) -> impl IntoView {
    let state = Memo::new(move |_| answers.read().so_far()?.as_run_today().ok());
    let first = state.get_untracked()?;
    let showing = Showing::new(move || Scene::of(state.get().unwrap_or_else(|| first.clone()).run_without_faults()));
    let finding = move || {
        if !answers.read().is_settled(question.id()) {
            return "Until you answer, the picture assumes the worst.".into();
        }
        let lead = if answers.read().get(question.id()) == UNKNOWN { "That counts as the worst answer. " } else { "" };
        Sentence::from(lead).then(state.get().and_then(|state| question.finding(&state)).unwrap_or_default())
    };
    Some(view! {
        <p aria-live="polite" data-part="finding"><Words sentence=finding /></p>
        <Stage showing is_brief=true names_all=true />
        <p class="soft">"This is what a broker would say about it today."</p>
    })
}
