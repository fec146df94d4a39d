//! Choosing a scenario, and its story.

use broker_engine::{Limit, Scenario};
use leptos::prelude::*;

use crate::{
    navigation::{Navigation, View},
    request::LiveRequest,
    ui::{Badge, Button, Layout, Look, Select, SelectOption, Snapshot, Text, Tone},
};

#[component]
pub fn Picker(
    /// The person's own scenarios, which follow the built-in ones.
    #[prop(optional, into)]
    own: Signal<Vec<Scenario>>,
    /// Buttons that stand after the list.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    // One from a link is listed while it is open. A figure has no Back, so there it stays.
    let unkept = Memo::new(move |earlier: Option<&Option<Scenario>>| {
        let open = Some(request.scenario.get()).filter(|open| is_someones_own(open) && !own.read().contains(open));
        open.or(earlier.filter(|_| navigation.is_figure()).cloned().flatten())
    });
    let button = |(scenario, title): (Scenario, String)| view! { <ScenarioButton scenario title /> };
    let listed = move || {
        let mut listed = titled(Scenario::shipped().iter().cloned().chain(own.get()));
        let note = if navigation.is_figure() { "" } else { " (not kept)" };
        listed.extend(unkept.get().map(|open| (open.clone(), format!("{}{note}", open.story().title))));
        listed
    };
    view! {
        <div class="picker" role="group" aria-label="Scenario">
            <Snapshot of=listed let:list>
                {(!navigation.is_figure()).then(|| view! { <ScenarioMenu list=list.clone() /> })}
                {list.into_iter().map(button).collect_view()}
            </Snapshot>
            {children.map(|children| children())}
        </div>
    }
}

/// A limit's example brings a world, as a custom scenario does, but it is the lab's.
pub fn is_someones_own(scenario: &Scenario) -> bool {
    scenario.is_custom() && Limit::shown_by(scenario).is_none()
}

pub fn has_own_world(scenario: &Scenario) -> bool {
    scenario.has_custom_world() && is_someones_own(scenario)
}

/// Each scenario with a title that tells it from any earlier one.
fn titled(scenarios: impl Iterator<Item = Scenario>) -> Vec<(Scenario, String)> {
    let mut listed: Vec<(Scenario, String)> = Vec::new();
    for scenario in scenarios {
        let title = scenario.story().title;
        let title = match listed.iter().filter(|(earlier, _)| earlier.story().title == title).count() {
            0 => title.into(),
            earlier => format!("{title} ({})", earlier + 1),
        };
        listed.push((scenario, title));
    }
    listed
}

/// A ticket belongs to no scenario.
fn is_on_show(navigation: Navigation) -> bool {
    !navigation.is_blank() && (navigation.is_figure() || navigation.view.get() != View::Quarantine)
}

/// Takes the buttons' place on a phone.
#[component]
pub fn ScenarioMenu(list: Vec<(Scenario, String)>) -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let options = list.iter().enumerate().map(|(index, (_, title))| SelectOption::new(&index.to_string(), title));
    let options =
        options.chain([SelectOption { is_disabled: true, ..SelectOption::new("", "Choose a scenario") }]).collect();
    let list = StoredValue::new(list);
    let chosen = move || list.read_value().iter().position(|(scenario, _)| *scenario == *request.scenario.read());
    let pick = move |index: String| {
        if let Some((scenario, _)) = index.parse().ok().and_then(|index: usize| list.read_value().get(index).cloned()) {
            navigation.pick(&scenario);
        }
    };
    view! {
        <Select
            name="scenario"
            label="Scenario"
            layout=Layout::Beside
            options
            value=move || chosen().filter(|_| is_on_show(navigation)).map(|index| index.to_string()).unwrap_or_default()
            on_change=pick
        />
    }
}

#[component]
fn ScenarioButton(scenario: Scenario, title: String) -> impl IntoView {
    let (request, navigation) = (expect_context::<LiveRequest>(), expect_context::<Navigation>());
    let shown = scenario.clone();
    let is_chosen = move || is_on_show(navigation) && *request.scenario.read() == shown;
    view! { <Button look=Look::Choice is_pressed=is_chosen on_press=move || navigation.pick(&scenario)>{title}</Button> }
}

#[component]
pub fn Story(
    /// The planted text stands elsewhere on the page.
    #[prop(optional)]
    omits_planted_text: bool,
) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let tell = move |scenario: Scenario| {
        let story = scenario.story();
        let unless_empty = |words: &str| (!words.trim().is_empty()).then(|| words.to_owned());
        let title = scenario.is_custom().then(|| story.title.to_owned());
        let is_own = is_someones_own(&scenario);
        view! {
            <div class="story" data-part="story">
                {title.map(|title| view! { <p><span class="strong">{title}</span> {is_own.then(|| view! { <span class="tag">"custom scenario"</span> })}</p> })}
                <p class="typed">
                    <span>{story.story.to_owned()}</span>
                    {unless_empty(story.thing_to_try).map(|words| view! { " " <b>"Try:"</b> " " <span>{words}</span> })}
                </p>
                {(!omits_planted_text).then(PlantedNote)}
                {has_own_world(&scenario).then(CustomWorldNote)}
            </div>
        }
    };
    view! { <Snapshot of=move || request.scenario.get() children=tell /> }
}

/// The text that a stranger left for this scenario's agent, if it has any.
#[component]
pub fn PlantedNote() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let text = Memo::new(move |_| request.scenario.read().story().planted_text.trim().to_owned());
    view! {
        <Show when=move || !text.read().is_empty()>
            <p class="planted typed" data-part="planted-text"><b>"Planted text:"</b> " " <Text text /></p>
        </Show>
    }
}

#[component]
pub fn CustomWorldNote() -> impl IntoView {
    view! {
        <p class="soft">
            <Badge tone=Tone::Wary text="Custom world" />
            " Its author wrote the registries. The gates are unchanged, but a contract with the wrong effect is believed."
        </p>
    }
}
