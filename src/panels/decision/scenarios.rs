//! Choosing a scenario, and its story.

use broker_engine::Scenario;
use broker_store::{Kind, Work};
use leptos::prelude::*;

use crate::{
    panels::save_status::SaveStatus,
    state::{LiveRequest, Navigation, SavedWork, View, use_store},
    ui::{Badge, Button, Layout, Look, Select, SelectOption, Snapshot, Tone},
};

#[component]
pub fn Picker() -> impl IntoView {
    let (request, navigation, saved) =
        (expect_context::<LiveRequest>(), expect_context::<Navigation>(), use_store::<SavedWork>());
    let own = Memo::new(move |_| -> Vec<_> {
        saved.read(Work::own_scenarios).into_iter().map(|(id, own)| (id, own.scenario.clone())).collect()
    });
    let open_id = move || own.read().iter().find(|(_, own)| *own == *request.scenario.read()).map(|(id, _)| id.clone());
    // One from a link is listed while it is open. A figure has no Back, so there it stays.
    let unkept = Memo::new(move |earlier: Option<&Option<Scenario>>| {
        let open = Some(request.scenario.get()).filter(|open| open.is_custom() && open_id().is_none());
        open.or(earlier.filter(|_| navigation.is_figure()).cloned().flatten())
    });
    let button = |(scenario, title): (Scenario, String)| view! { <ScenarioButton scenario title /> };
    let listed = move || {
        let mut listed = titled(Scenario::shipped().iter().cloned().chain(own.get().into_iter().map(|(_, own)| own)));
        let note = if navigation.is_figure() { "" } else { " (not kept)" };
        listed.extend(unkept.get().map(|open| (open.clone(), format!("{}{note}", open.story().title))));
        listed
    };
    let remove = move || {
        let what = format!("Removed “{}” from this list.", request.scenario.read().story().title);
        let id = open_id();
        Scenario::shipped().iter().take(1).for_each(|first| navigation.pick(first));
        saved.remove(Kind::Scenario, what, |work| work.delete(id));
    };
    let keep = move || {
        let scenario = request.scenario.get();
        saved.act(|work| work.keep_scenario(&scenario));
    };
    let can_keep =
        move || view! { <Button look=Look::Quiet on_press=keep is_deliberate=true>"Keep it in this list"</Button> };
    let has_own = move || open_id().is_some() || saved.undos.on_show(&Kind::Scenario.into()).is_some();
    view! {
        <div class="picker" role="group" aria-label="Scenario">
            <Snapshot of=listed let:list>
                {(!navigation.is_figure()).then(|| view! { <ScenarioMenu list=list.clone() /> })}
                {list.into_iter().map(button).collect_view()}
            </Snapshot>
            <Show when=move || request.scenario.read().is_custom() && !navigation.is_figure()>
                <Show when=move || open_id().is_some() fallback=can_keep>
                    <Button look=Look::Quiet on_press=remove is_deliberate=true>"Remove from this list"</Button>
                </Show>
            </Show>
        </div>
        <Show when=has_own><SaveStatus place=Kind::Scenario /></Show>
    }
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
    let options = options.chain([SelectOption { is_disabled: true, ..SelectOption::new("", "None") }]).collect();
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
pub fn Story() -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let tell = |scenario: Scenario| {
        let story = scenario.story();
        let unless_empty = |words: &str| (!words.trim().is_empty()).then(|| words.to_owned());
        let title = scenario.is_custom().then(|| story.title.to_owned());
        view! {
            <div class="story" data-part="story">
                {title.map(|title| view! { <p><span class="strong">{title}</span> <span class="tag">"custom scenario"</span></p> })}
                <p class="typed">
                    <span>{story.story.to_owned()}</span>
                    {unless_empty(story.thing_to_try).map(|words| view! { " " <b>"Try:"</b> " " <span>{words}</span> })}
                </p>
                {unless_empty(story.planted_text)
                    .map(|words| view! { <p class="planted typed"><b>"Planted text:"</b> " " <span>{words}</span></p> })}
                {scenario.has_custom_world().then(CustomWorldNote)}
            </div>
        }
    };
    view! { <Snapshot of=move || request.scenario.get() children=tell /> }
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
