//! One control for each field, drawn from the engine's table of fields.

use broker_engine::{Field, FieldKind, Gate};
use leptos::prelude::*;

use super::approval::ApprovalCard;
use crate::{
    browser::focus,
    request::LiveRequest,
    stage::pointing::belongs_to,
    ui::{Button, Layout, Look, Select, SelectOption, Snapshot, Switch, Text, TextField, TextKind, unique_id},
};

#[component]
pub fn Control(
    field: Field,
    /// Whether to say what the field means.
    #[prop(into)]
    explains: Signal<bool>,
    /// An approval card is in sight already, so the control need not open one.
    #[prop(optional)]
    has_card: bool,
) -> impl IntoView {
    let control = match field.kind() {
        _ if field == Field::Approval && !has_card => view! { <Signature explains /> }.into_any(),
        FieldKind::Switch => view! { <Safeguard field explains /> }.into_any(),
        FieldKind::Choice(_) => view! { <Menu field><Notes field explains /></Menu> }.into_any(),
        FieldKind::Identity => view! { <IdentityMenu explains /> }.into_any(),
        FieldKind::Text | FieldKind::Number(_) | FieldKind::Arguments => view! { <Typed field explains /> }.into_any(),
    };
    view! { <div class="field" {..belongs_to(field.gates().to_vec())}>{control}</div> }
}

#[component]
pub fn HelpButton(explains: RwSignal<bool>) -> impl IntoView {
    view! {
        <div class="corner">
            <Button look=Look::Quiet is_pressed=explains on_press=move || explains.set(!explains.get())>"Help"</Button>
        </div>
    }
}

#[component]
fn Safeguard(field: Field, explains: Signal<bool>) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    view! {
        <Switch name=field.id() label=field.label() is_on=move || request.is_on(field) on_change=move |on| request.switch(field, on)>
            <Notes field explains />
        </Switch>
    }
}

#[component]
fn Menu(field: Field, children: Children) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let options = match field.kind() {
        // Only the approval card signs.
        FieldKind::Choice(choices) => choices
            .iter()
            .map(|&(id, label)| SelectOption { is_disabled: id == "bound", ..SelectOption::new(id, label) })
            .collect(),
        _ => request
            .scenario
            .read_untracked()
            .world()
            .identities
            .iter()
            .map(|one| SelectOption::new(&one.name, &one.name))
            .collect(),
    };
    view! {
        <Select
            name=field.id()
            label=field.label()
            layout=Layout::Row
            options
            lists_names=field == Field::Identity
            value=move || request.text(field)
            on_change=move |id: String| request.set(field, &id)
        >
            {children()}
        </Select>
    }
}

/// Its choices belong to the scenario's world.
#[component]
fn IdentityMenu(explains: Signal<bool>) -> impl IntoView {
    let (request, field) = (expect_context::<LiveRequest>(), Field::Identity);
    view! {
        <Snapshot of=move || request.scenario.get() let:_scenario>
            <Menu field><Notes field explains /></Menu>
        </Snapshot>
    }
}

/// The approval, and a button that opens the card to sign.
#[component]
fn Signature(explains: Signal<bool>) -> impl IntoView {
    let (field, is_open) = (Field::Approval, RwSignal::new(false));
    let toggle = move || {
        is_open.set(!is_open.get());
        if is_open.get() {
            focus::lead_to(".signing", focus::Align::Top);
        }
    };
    let on_signed = Some(Callback::new(move |()| {
        is_open.set(false);
        focus::lead_to_field(field.id());
    }));
    view! {
        <Menu field>
            <Notes field explains />
            <Button on_press=toggle><Text text=move || if is_open.get() { "Hide" } else { "Sign…" } /></Button>
        </Menu>
        <Show when=move || is_open.get()>
            <div class="signing"><ApprovalCard on_signed /></div>
        </Show>
    }
}

#[component]
fn Typed(field: Field, explains: Signal<bool>) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let list = matches!(field, Field::Operation | Field::Target).then(unique_id);
    let (kind, layout) = match (field, field.kind(), list.clone()) {
        (.., Some(list)) => (TextKind::Suggested(list), Layout::Row),
        (_, FieldKind::Number(_), _) => (TextKind::Number, Layout::Row),
        (Field::Rationale | Field::EvidenceGoal, ..) => (TextKind::Paragraphs, Layout::Below),
        _ => (TextKind::Line, Layout::Row),
    };
    view! {
        <TextField
            name=field.id()
            label=field.label()
            kind
            layout
            value=move || request.text(field)
            on_input=move |text: String| request.set(field, &text)
        >
            <Notes field explains />
            {list.map(|id| view! { <Suggestions id field /> })}
        </TextField>
    }
}

/// The world's operations or targets. People may propose any operation, L3 included.
#[component]
fn Suggestions(id: String, field: Field) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let names = move || -> Vec<(String, String)> {
        let scenario = request.scenario.read();
        match field {
            Field::Operation => {
                scenario.world().contracts.iter().map(|one| (one.operation.clone(), one.about.clone())).collect()
            }
            _ => scenario.world().assets.iter().map(|one| (one.alias.clone(), one.about.clone())).collect(),
        }
    };
    view! {
        <datalist id=id>
            <Snapshot of=names let:names>
                {names.into_iter().map(|(name, about)| view! { <option value=name>{about}</option> }).collect_view()}
            </Snapshot>
        </datalist>
    }
}

/// What stands beside a field's label.
#[component]
fn Notes(field: Field, explains: Signal<bool>) -> impl IntoView {
    let request = expect_context::<LiveRequest>();
    let is_changed = Memo::new(move |_| request.is_changed(field));
    let has_note = matches!(field, Field::NamedCanary | Field::Confidence | Field::TargetInScope | Field::Approval);
    view! {
        {has_note.then(|| view! { <Text class="tag" text=move || standing_note(request, field) /> })}
        <span class="tag changed" data-changed=field.id() hidden=move || !is_changed.get()>"changed"</span>
        <span class="help" hidden=move || !explains.get()>{field.help()}</span>
    }
}

/// A few words that a field needs beside it, whether or not its help is showing.
fn standing_note(request: LiveRequest, field: Field) -> &'static str {
    match field {
        Field::NamedCanary => "harmless test object",
        Field::Confidence => "no gate reads this",
        Field::TargetInScope => {
            let state = request.state.read();
            let found = state.resolve();
            match (found.asset(), found.scope_is_supposed()) {
                (None, _) => "unknown target: no effect",
                (_, true) => "what if",
                (_, false) => "as registered",
            }
        }
        _ => match request.found(Gate::Approval, |result| result.code) {
            Some("void") => "void",
            Some("expired") => "expired",
            _ => "",
        },
    }
}
