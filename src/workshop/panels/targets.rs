//! Which of a tool's arguments name what a call acts on, and how each is read.

use broker_engine::{Sentence, check_text_length};
use broker_workshop::{TargetKind, TargetRule, Tool};
use leptos::prelude::*;

use super::parts::{MOST_CHOICES, Revealed};
use crate::{
    browser::focus,
    ui::{Button, Checkbox, Fold, Layout, Look, Select, SelectOption, Snapshot, TextField, Words},
    workshop::stores::Workbench,
};

fn template_of(argument: &str) -> String {
    TargetRule::of_argument(argument, TargetKind::Text).template
}

fn choices(tool: &Tool) -> Vec<String> {
    tool.target_choices().take(MOST_CHOICES).map(Into::into).collect()
}

/// The templates that no checkbox stands for.
fn other_templates(tool: &Tool) -> Vec<String> {
    let ticked: Vec<_> = choices(tool).iter().map(|name| template_of(name)).collect();
    tool.targets.iter().map(|rule| rule.template.clone()).filter(|template| !ticked.contains(template)).collect()
}

fn add(tool: &mut Tool, template: String) {
    let mut rule = TargetRule { template, kind: TargetKind::Text };
    if let [argument] = rule.arguments()[..] {
        rule.kind = tool.likely_kind(argument).unwrap_or_default();
    }
    if !tool.targets.iter().any(|known| known.template == rule.template) {
        tool.targets.push(rule);
    }
}

fn remove(tool: &mut Tool, template: &str) {
    tool.targets.retain(|rule| rule.template != template);
}

#[component]
pub fn Targets(bench: Workbench, index: usize) -> impl IntoView {
    let ticks = move |names: Vec<String>| {
        let help = match names.is_empty() {
            true => "It has no argument that could name one.",
            false => "Tick the arguments that name what a call acts on.",
        };
        view! {
            <span class="help">{help}</span>
            {names.into_iter().map(|argument| view! { <TargetTick bench index argument /> }).collect_view()}
        }
    };
    let other = move |template: String| {
        let removed = template.clone();
        let remove = move || {
            bench
                .work
                .remove(format!("The target “{removed}” is removed."), |work| work.remove_target(index, &removed));
            focus::lead_to_field(&format!("tools[{index}].level"));
        };
        view! {
            <div class="target-rule">
                <Revealed text=template.clone() is_name=true />
                <KindChoice bench index template />
                <Button look=Look::Quiet on_press=remove>"Remove"</Button>
            </div>
        }
    };
    let reads_commands =
        move || bench.of_tool(index, |tool| tool.targets.iter().any(|rule| rule.kind == TargetKind::Command));
    let warning = |sentence: Sentence| view! { <Words class="caution" sentence /> };
    view! {
        <h3>"Targets"</h3>
        <Snapshot of=move || bench.of_tool(index, choices) children=ticks />
        <Snapshot of=move || bench.of_tool(index, other_templates) let:templates>
            {templates.into_iter().map(other).collect_view()}
        </Snapshot>
        <Show when=reads_commands>
            <span class="help">"A place can allow a command, but cannot know what that program will do. A shell is still a shell."</span>
        </Show>
        <Snapshot of=move || bench.of_tool(index, Tool::target_warnings) let:warnings>
            {warnings.into_iter().map(warning).collect_view()}
        </Snapshot>
        <Show when=move || bench.of_tool(index, |tool| tool.any_arguments || tool.target_choices().nth(1).is_some())>
            <JoinedTarget bench index />
        </Show>
    }
}

#[component]
fn TargetTick(bench: Workbench, index: usize, argument: String) -> impl IntoView {
    let template = StoredValue::new(template_of(&argument));
    let is_on =
        move || bench.of_tool(index, |tool| tool.targets.iter().any(|rule| rule.template == *template.read_value()));
    let set = move |is_on: bool| {
        let template = template.get_value();
        bench.edit_tool(index, |tool| if is_on { add(tool, template) } else { remove(tool, &template) });
    };
    view! {
        <div class="target-rule">
            <div translate="no"><Checkbox name=format!("tools[{index}].targets.{argument}") label=argument is_on on_change=set /></div>
            <Show when=is_on><KindChoice bench index template=template.get_value() /></Show>
        </div>
    }
}

#[component]
fn KindChoice(bench: Workbench, index: usize, template: String) -> impl IntoView {
    let name = format!("tools[{index}].kinds.{}", template.replace(['{', '}'], ""));
    let template = StoredValue::new(template);
    let is_this = move |rule: &TargetRule| rule.template == *template.read_value();
    let kind = move || bench.of_tool(index, |tool| Some(tool.targets.iter().find(|rule| is_this(rule))?.kind));
    let set = move |id: String| {
        let kind = id.parse().unwrap_or_default();
        bench.edit_tool(index, |tool| {
            tool.targets.iter_mut().filter(|rule| is_this(rule)).for_each(|rule| rule.kind = kind)
        });
    };
    let options = TargetKind::ALL.iter().map(|kind| SelectOption::new(kind.id(), kind.label())).collect();
    view! { <Select name label="read as" layout=Layout::Beside options value=move || kind().unwrap_or_default().id() on_change=set /> }
}

/// It is added by a press, because typing `{owner}/{repo}` passes through `{owner}`.
#[component]
fn JoinedTarget(bench: Workbench, index: usize) -> impl IntoView {
    let typed = RwSignal::new(String::new());
    let is_unfit = move || typed.read().trim().is_empty() || check_text_length(&typed.read()).is_err();
    let add = move || {
        bench.edit_tool(index, |tool| add(tool, typed.read().trim().into()));
        typed.set(String::new());
        focus::lead_to_field(&format!("tools[{index}].targets"));
    };
    view! {
        <Fold summary="Join arguments into one target">
            <div class="bar bulk">
                <TextField name=format!("tools[{index}].targets") label="Such as {owner}/{repo}" value=typed on_input=move |text: String| typed.set(text) />
                <Button on_press=add is_disabled=is_unfit>"Add the target"</Button>
            </div>
        </Fold>
    }
}
