//! One tool: what its server claims, beside what a person decides.

use broker_engine::{InputError, Level, Sentence, check_text_length, counted, listed};
use broker_workshop::{Labels, Tool, level_meaning};
use leptos::prelude::*;

use super::parts::{CheckedField, LabelMeanings, LabelTicks, Revealed};
use crate::{
    browser::focus,
    state::Workbench,
    ui::{Badge, Button, Checkbox, Fold, Layout, Look, Select, SelectOption, Snapshot, TextKind, Words},
};

#[component]
pub fn ToolRow(bench: Workbench, index: usize, is_unused: bool) -> impl IntoView {
    let name = move || bench.of_tool(index, |tool| tool.name.clone());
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
                <Fold summary=move || bench.of_tool(index, summary)>
                    <Snapshot of=move || bench.of_tool(index, Tool::target_choices) let:choices>
                        <Details bench index choices />
                    </Snapshot>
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
    doubts: Vec<Sentence>,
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
        if let Some(suggested) = tool.suggested.filter(|_| tool.level.is_none()) {
            let words: Vec<_> =
                [suggested.level.id()].into_iter().chain(suggested.labels.iter().map(|label| label.id())).collect();
            hints += &format!(" Suggested: {}.", words.join(", "));
        }
        let changes = if tool.level.is_none() { tool.changes.clone() } else { Vec::new() };
        Self { name: tool.name.clone(), description: tool.description.clone(), hints, doubts: tool.doubts(), changes }
    }

    fn draw(self) -> impl IntoView {
        // A long description scrolls, by keyboard too.
        let is_long = self.description.len() > 200 || self.description.lines().count() > 4;
        view! {
            <Revealed text=self.name is_name=true />
            <div class="description" class:long=is_long tabindex=is_long.then_some("0")><Revealed text=self.description /></div>
            <span class="help">{self.hints}</span>
            {self.doubts.into_iter().map(|sentence| view! { <Words class="caution" sentence /> }).collect_view()}
            {self.changes.into_iter().map(|text| view! { <span class="caution"><Revealed text /></span> }).collect_view()}
        }
    }
}

fn summary(tool: &Tool) -> String {
    let mut words: Vec<String> = tool.labels.iter().map(|label| label.id().into()).collect();
    words.extend((!tool.targets.is_empty()).then(|| counted(tool.targets.len(), "target")));
    words.extend(tool.needs_approval().then(|| "needs a signature".into()));
    words.extend(tool.max_calls.map(|most| format!("at most {}", counted(most as usize, "call"))));
    if words.is_empty() { "More".into() } else { format!("More: {}", words.join(", ")) }
}

#[component]
fn Details(bench: Workbench, index: usize, choices: Vec<String>) -> impl IntoView {
    let has_own_approval = move || bench.of_tool(index, |tool| tool.approval.is_some());
    let follow_level = move || {
        bench.edit_tool(index, |tool| tool.approval = None);
        focus::lead_to_field(&format!("tools[{index}].approval"));
    };
    let set_limit = move |text: String| {
        let refusal = |_| InputError::new("type a whole number, or nothing for no limit");
        let most = Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose().map_err(refusal)?;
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
        <Targets bench index choices />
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
        <CheckedField
            name=format!("tools[{index}].max_calls")
            label="Most calls in one trace"
            kind=TextKind::Number
            value=move || bench.of_tool(index, |tool| tool.max_calls.map(|most| most.to_string()).unwrap_or_default())
            on_input=set_limit
        />
    }
}

#[component]
fn Targets(bench: Workbench, index: usize, choices: Vec<String>) -> impl IntoView {
    let tick = |template: &String| {
        let label = template.trim_matches(['{', '}']).to_owned();
        let (read, written) = (template.clone(), template.clone());
        let set = move |is_on: bool| {
            bench.edit_tool(index, |tool| {
                tool.targets.retain(|target| *target != written);
                tool.targets.extend(is_on.then(|| written.clone()));
            });
        };
        let is_on = move || bench.of_tool(index, |tool| tool.targets.contains(&read));
        view! { <Checkbox name=format!("tools[{index}].targets.{label}") label is_on on_change=set /> }
    };
    let joined = move || {
        bench.of_tool(index, |tool| {
            let choices = tool.target_choices();
            tool.targets.iter().filter(|target| !choices.contains(target)).cloned().collect::<Vec<_>>().join(", ")
        })
    };
    // Typing `{owner}/{repo}` passes through `{owner}`, so whatever this field added last time goes first.
    let typed_before = StoredValue::new(String::new());
    let set_joined = move |text: String| {
        check_text_length(&text)?;
        let templates = |text: &str| -> Vec<String> {
            text.split(',').map(str::trim).filter(|template| !template.is_empty()).map(Into::into).collect()
        };
        let earlier = templates(&typed_before.read_value());
        bench.edit_tool(index, |tool| {
            let choices = tool.target_choices();
            tool.targets.retain(|target| choices.contains(target) && !earlier.contains(target));
            tool.targets.extend(templates(&text));
        });
        typed_before.set_value(text);
        Ok(())
    };
    let warning = |sentence: Sentence| view! { <Words class="caution" sentence /> };
    let has_choices = !choices.is_empty();
    view! {
        <h3>"Targets"</h3>
        <span class="help">
            {if has_choices { "Tick the arguments that name what a call acts on." } else { "It has no argument that could name one." }}
        </span>
        <div class="labels" translate="no">{choices.iter().map(tick).collect_view()}</div>
        {(choices.len() > 1 || !untrack(joined).is_empty())
            .then(|| {
                view! {
                    <CheckedField
                        name=format!("tools[{index}].targets")
                        label="Or join several, as in {owner}/{repo}"
                        value=joined
                        on_input=set_joined
                    />
                }
            })}
        <Snapshot of=move || bench.of_tool(index, Tool::target_warnings) let:warnings>
            {warnings.into_iter().map(warning).collect_view()}
        </Snapshot>
    }
}
