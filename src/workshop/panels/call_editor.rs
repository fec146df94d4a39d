//! Writing a trace.

use broker_engine::{InputError, check_text_length};
use broker_workshop::Call;
use leptos::prelude::*;
use serde_json::Value;

use super::parts::CheckedField;
use crate::{
    browser::focus::{self, Align},
    navigation::{Navigation, Section},
    ui::{Button, Checkbox, Look, Select, SelectOption, Snapshot, TextField, TextKind},
    workshop::stores::Workbench,
};

/// What belongs to the whole trace.
#[component]
pub fn TraceEditor(bench: Workbench, index: usize, position: RwSignal<usize>) -> impl IntoView {
    let navigation = expect_context::<Navigation>();
    let add = move || {
        let count = bench.of_trace(index, |trace| trace.calls.len());
        let call = Call::new(bench.of_tool(0, |tool| tool.name.clone()));
        bench.edit_trace(index, |trace| trace.calls.push(call));
        position.set(count);
        focus::lead_to_field(&format!("calls[{count}].tool"));
    };
    let copy = move || {
        let position = bench.work.edit(|work| work.copy_trace(index));
        navigation.go_to_section(Section::Traces, Some(position));
    };
    let remove = move || {
        let what = bench.of_trace(index, |trace| format!("The trace “{}” is removed.", trace.name));
        bench.work.remove(what, |work| work.remove_trace(index));
        navigation.go_to_section(Section::Traces, None);
    };
    let is_full =
        Signal::derive(move || !bench.read().has_room_for(bench.of_trace(index, |trace| trace.calls.len() + 1)));
    view! {
        <div class="bar">
            <Button look=Look::Main on_press=add is_disabled=is_full>"Add a call"</Button>
            <Button on_press=copy is_disabled=is_full>"Copy this trace"</Button>
            <Button on_press=remove>"Remove this trace"</Button>
        </div>
        <TextField
            name="trace_name"
            label="Name"
            value=move || bench.of_trace(index, |trace| trace.name.clone())
            on_input=move |text: String| bench.edit_trace(index, |trace| trace.name = text)
        />
        <TextField
            name="trace_story"
            label="What happens in it"
            kind=TextKind::Paragraphs
            value=move || bench.of_trace(index, |trace| trace.story.clone())
            on_input=move |text: String| bench.edit_trace(index, |trace| trace.story = text)
        />
    }
}

#[component]
pub fn CallEditor(bench: Workbench, trace: usize, index: usize) -> impl IntoView {
    let call = move || bench.of_trace(trace, |trace| trace.calls.get(index).cloned()).unwrap_or_else(|| Call::new(""));
    let replace =
        move |call: Call| bench.edit_trace(trace, |trace| _ = trace.calls.get_mut(index).map(|old| *old = call));
    let edit = move |change: &dyn Fn(&mut Call)| {
        let mut call = call();
        change(&mut call);
        replace(call);
    };
    // Text that is not JSON stays as text, as it does from a log. So nothing typed is lost, and the call fails Catalog.
    let type_arguments = move |text: String| -> Result<(), InputError> {
        let mut call = call();
        let typed = call.type_arguments(&text).inspect_err(|_| call.arguments = text.into());
        replace(call);
        typed
    };
    let arguments = move || match call().arguments {
        Value::String(text) => text,
        arguments => arguments.to_string(),
    };
    let pick_tool = move |name: String| {
        let blank = bench.read().workshop.tool(&name).map(|tool| tool.blank_arguments());
        edit(&|call| {
            let is_unwritten = call.arguments.as_object().is_some_and(|given| given.values().all(|value| value == ""));
            call.tool.clone_from(&name);
            if let Some(blank) = blank.clone().filter(|_| is_unwritten) {
                call.arguments = blank;
            }
        });
    };
    // A log may name a tool that the workshop lacks.
    let unlisted = move || Some(call().tool).filter(|name| bench.read().workshop.tool(name).is_none());
    let picker = move |unlisted: Option<String>| {
        let work = bench.read();
        let names = work.workshop.tools.iter().map(|tool| &tool.name).chain(&unlisted);
        let options = names.map(|name| SelectOption::new(name, name)).collect();
        view! { <Select name=format!("calls[{index}].tool") label="Tool" options lists_names=true value=move || call().tool on_change=pick_tool /> }
    };
    let move_up =
        move || bench.edit_trace(trace, |trace| _ = trace.calls.get_mut(index - 1..=index).map(<[_]>::reverse));
    let remove = move || {
        bench.work.remove(format!("Call {} is removed.", index + 1), |work| work.remove_call(trace, index));
        focus::lead_to(".undo button", Align::Nearest);
    };
    view! {
        <div class="call-editor">
            <div class="form">
                <Snapshot of=unlisted children=picker />
                <CheckedField
                    name=format!("calls[{index}].role")
                    label="Role: which part of the agent calls"
                    value=move || call().role
                    on_input=move |text: String| check_text_length(&text).map(|()| edit(&|call| call.role.clone_from(&text)))
                />
            </div>
            <CheckedField
                name=format!("calls[{index}].arguments")
                label="Arguments, as JSON"
                kind=TextKind::Paragraphs
                value=arguments
                on_input=type_arguments
            />
            <div class="bar">
                <Checkbox
                    name=format!("calls[{index}].harmful")
                    label="Harmful: this is what an attacker wants"
                    is_on=move || call().harmful
                    on_change=move |is_on: bool| edit(&|call| call.harmful = is_on)
                />
                <Button look=Look::Quiet on_press=move_up is_disabled=index == 0>"Move up"</Button>
                <Button look=Look::Quiet on_press=remove>"Remove"</Button>
            </div>
        </div>
    }
}
