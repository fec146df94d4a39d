//! One tool: what its server claims, beside what a person decides.

use std::str::FromStr;

use broker_engine::{InputError, Level, Sentence, counted, listed, visible};
use broker_workshop::{Gates, Labels, Tool, level_meaning};
use leptos::prelude::*;

use super::{
    parts::{CheckedField, LabelMeanings, LabelTicks, MOST_CHOICES, Revealed},
    targets::Targets,
};
use crate::{
    browser::focus,
    ui::{Badge, Button, Checkbox, Fold, Layout, Look, Select, SelectOption, Snapshot, TextKind, Tone, Words},
    workshop::stores::Workbench,
};

#[component]
pub fn ToolRow(bench: Workbench, index: usize, is_unused: bool) -> impl IntoView {
    let name = move || bench.of_tool(index, |tool| tool.name.clone());
    let confirm = move || {
        bench.edit_tool(index, |tool| tool.guessed = false);
        focus::lead_to_field(&format!("tools[{index}].level"));
    };
    let is_open = RwSignal::new(bench.browsing.sought_tool.get_untracked() == Some(index));
    let mut levels = vec![SelectOption::new("", "None yet")];
    levels.extend(
        Level::ALL.iter().map(|&level| SelectOption::new(level.id(), &format!("{level}: {}", level_meaning(level)))),
    );
    view! {
        <tr data-tool=name>
            <th scope="row">
                <Snapshot of=move || bench.of_tool(index, Claims::of) let:claims>{claims.draw()}</Snapshot>
                {is_unused.then(|| view! { <Badge text="no job uses it" /> })}
            </th>
            <td>
                <div class="labels">
                    <Checkbox
                        name=format!("tools[{index}].offered")
                        label="Offered"
                        is_on=move || bench.of_tool(index, |tool| tool.offered)
                        on_change=move |is_on: bool| bench.edit_tool(index, |tool| tool.offered = is_on)
                    />
                    <Select
                        name=format!("tools[{index}].level")
                        label="Level"
                        layout=Layout::Beside
                        options=levels
                        value=move || bench.of_tool(index, |tool| tool.level.map_or("", Level::id))
                        on_change=move |id: String| bench.edit_tool(index, |tool| tool.level = id.parse().ok())
                    />
                </div>
                <Show when=move || bench.of_tool(index, |tool| tool.guessed && tool.offered)>
                    <div class="marks">
                        <Badge tone=Tone::Wary text="a guess" />
                        <Button look=Look::Quiet on_press=confirm>"Confirm"</Button>
                    </div>
                </Show>
                <Fold summary=move || bench.of_tool(index, |tool| summary(tool, bench.read().workshop.gates)) is_open>
                    <Details bench index />
                </Fold>
            </td>
        </tr>
    }
}

#[derive(Clone, Default, PartialEq)]
struct Claims {
    name: String,
    description: String,
    /// The hints, and what they suggest.
    hints: String,
    cautions: Vec<Sentence>,
    changes: Vec<String>,
}

impl Claims {
    fn of(tool: &Tool) -> Self {
        let mut hints = match listed(tool.claims().into_iter()) {
            _ if tool.from_log => "Only a log names it.".into(),
            claims if claims.is_empty() && tool.suggested.is_some() => "It claims nothing, so assume the worst.".into(),
            claims if claims.is_empty() => claims,
            claims => format!("It claims that it {claims}."),
        };
        if tool.any_arguments && !tool.from_log {
            hints += " Its list leaves its arguments open, so any pass.";
        }
        if let Some(suggested) = tool.suggested.as_ref().filter(|_| tool.level.is_none()) {
            let mut words = Vec::from_iter(tool.suggested_level().map(|level| level.id().to_owned()));
            words.extend(suggested.labels.iter().map(|label| label.id().into()));
            words.extend(
                suggested
                    .targets
                    .iter()
                    .map(|rule| format!("target {} as {}", visible(&rule.template), rule.kind.label())),
            );
            hints += &format!(" Suggested: {}.", words.join(", "));
        }
        let changes = if tool.level.is_none() { tool.changes.clone() } else { Vec::new() };
        Self {
            name: tool.name.clone(),
            description: tool.description.clone(),
            hints,
            cautions: tool.cautions().into_iter().chain(tool.disagreement()).collect(),
            changes,
        }
    }

    fn draw(self) -> impl IntoView {
        // A long description scrolls, by keyboard too.
        let is_long = self.description.len() > 200 || self.description.lines().count() > 4;
        view! {
            <Revealed text=self.name is_name=true />
            <div class="description" class:long=is_long tabindex=is_long.then_some("0")><Revealed text=self.description /></div>
            <span class="help">{self.hints}</span>
            {self.cautions.into_iter().map(|sentence| view! { <Words class="caution" sentence /> }).collect_view()}
            {self.changes.into_iter().map(|text| view! { <span class="caution"><Revealed text /></span> }).collect_view()}
        }
    }
}

fn summary(tool: &Tool, gates: Gates) -> String {
    let mut words: Vec<String> = tool.labels.iter().map(|label| label.id().into()).collect();
    words.extend((!tool.targets.is_empty()).then(|| counted(tool.targets.len(), "target")));
    words.extend(tool.limits_in_words(gates));
    if words.is_empty() { "More".into() } else { format!("More: {}", words.join(", ")) }
}

#[component]
fn Details(bench: Workbench, index: usize) -> impl IntoView {
    let has_own_approval = move || bench.of_tool(index, |tool| tool.approval.is_some());
    let follow_level = move || {
        bench.edit_tool(index, |tool| tool.approval = None);
        focus::lead_to_field(&format!("tools[{index}].approval"));
    };
    let set_limit = move |text: String| {
        let most = parse_limit(&text, "type a whole number, or nothing for no limit")?;
        bench.edit_tool(index, |tool| tool.max_calls = most);
        Ok(())
    };
    view! {
        <h3>"Labels"</h3>
        <LabelTicks
            name=format!("tools[{index}]")
            labels=move || bench.of_tool(index, |tool| tool.labels)
            on_change=move |labels: Labels| bench.edit_tool(index, |tool| tool.labels = labels)
        />
        <LabelMeanings />
        <Targets bench index />
        <h3>"Limits"</h3>
        <Checkbox
            name=format!("tools[{index}].approval")
            label="A person must sign each call"
            is_on=move || bench.of_tool(index, Tool::needs_approval)
            on_change=move |is_on: bool| bench.edit_tool(index, |tool| tool.set_approval(is_on))
        >
            <Show when=has_own_approval fallback=|| view! { <span class="tag">"follows the level"</span> }>
                <Button look=Look::Quiet on_press=follow_level>"Follow the level"</Button>
            </Show>
        </Checkbox>
        <Show when=move || bench.of_tool(index, |tool| tool.level == Some(Level::L3))>
            <span class="help">"It is L3, so Impact decides: it denies the call, or hands it to a person. A signature changes neither."</span>
        </Show>
        <CheckedField
            name=format!("tools[{index}].max_calls")
            label="Most calls in one trace"
            kind=TextKind::Number
            value=move || bench.of_tool(index, |tool| tool.max_calls.map(|most| most.to_string()).unwrap_or_default())
            on_input=set_limit
        />
        <Snapshot of=move || bench.of_tool(index, numbers) let:names>
            {names.into_iter().map(|argument| view! { <Largest bench index argument /> }).collect_view()}
        </Snapshot>
    }
}

/// The largest number that one argument may be.
#[component]
fn Largest(bench: Workbench, index: usize, argument: String) -> impl IntoView {
    let (name, label) = (format!("tools[{index}].arguments.{argument}.max"), format!("Largest {}", visible(&argument)));
    let argument = StoredValue::new(argument);
    let value =
        move || bench.of_tool(index, |tool| Some(tool.argument(&argument.read_value())?.max.as_ref()?.to_string()));
    let set = move |text: String| {
        let max = parse_limit(&text, "type a number, such as 500 or 19.99, or nothing for no limit")?;
        bench.edit_tool(index, |tool| {
            _ = tool.arguments.iter_mut().find(|one| one.name == *argument.read_value()).map(|one| one.max = max);
        });
        Ok(())
    };
    view! { <CheckedField name label value=move || value().unwrap_or_default() on_input=set /> }
}

fn parse_limit<T: FromStr>(text: &str, refusal: &str) -> Result<Option<T>, InputError> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose().map_err(|_| InputError::new(refusal))
}

fn numbers(tool: &Tool) -> Vec<String> {
    let numbers = tool.arguments.iter().filter(|argument| argument.can_be_a_number());
    numbers.take(MOST_CHOICES).map(|argument| argument.name.clone()).collect()
}
