//! One control for each field, drawn from the engine's table of fields.

use broker_engine::{Field, FieldKind, Gate};

use super::ApprovalCard;
use crate::{
    browser::focus,
    state::Lab,
    ui::{
        Button, Layout, Look, Select, SelectOption, Snapshot, Switch, Text, TextField, TextKind, prelude::*, unique_id,
    },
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
    match field.kind() {
        _ if field == Field::Approval && !has_card => view! { <Signature explains /> }.into_any(),
        FieldKind::Switch => view! { <Safeguard field explains /> }.into_any(),
        FieldKind::Choice(_) => view! { <Menu field><Notes field explains /></Menu> }.into_any(),
        FieldKind::Identity => view! { <IdentityMenu explains /> }.into_any(),
        FieldKind::Text | FieldKind::Number(_) | FieldKind::Arguments => view! { <Typed field explains /> }.into_any(),
    }
}

#[component]
pub fn ExplainButton(explains: RwSignal<bool>) -> impl IntoView {
    view! {
        <div class="corner">
            <Button look=Look::Quiet is_pressed=explains on_press=move || explains.set(!explains.get())>"Explain"</Button>
        </div>
    }
}

#[component]
fn Safeguard(field: Field, explains: Signal<bool>) -> impl IntoView {
    let lab = expect_context::<Lab>();
    view! {
        <Switch name=field.id() label=field.label() is_on=move || lab.is_on(field) on_change=move |on| lab.switch(field, on)>
            <Notes field explains />
        </Switch>
    }
}

#[component]
fn Menu(field: Field, children: Children) -> impl IntoView {
    let lab = expect_context::<Lab>();
    let options = match field.kind() {
        // Only the approval card signs.
        FieldKind::Choice(choices) => choices
            .iter()
            .map(|&(id, label)| SelectOption { is_disabled: id == "bound", ..SelectOption::new(id, label) })
            .collect(),
        _ => lab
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
            value=move || lab.text(field)
            on_change=move |id: String| lab.set(field, &id)
        >
            {children()}
        </Select>
    }
}

/// Its choices belong to the scenario's world.
#[component]
fn IdentityMenu(explains: Signal<bool>) -> impl IntoView {
    let (lab, field) = (expect_context::<Lab>(), Field::Identity);
    view! {
        <Snapshot of=move || lab.scenario.get() let:_scenario>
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
    let lab = expect_context::<Lab>();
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
            value=move || lab.text(field)
            on_input=move |text: String| lab.set(field, &text)
        >
            <Notes field explains />
            {list.map(|id| view! { <Suggestions id field /> })}
        </TextField>
    }
}

/// The world's operations or targets. People may propose any operation, L3 included.
#[component]
fn Suggestions(id: String, field: Field) -> impl IntoView {
    let lab = expect_context::<Lab>();
    let names = move || -> Vec<(String, String)> {
        let scenario = lab.scenario.read();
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
    let lab = expect_context::<Lab>();
    let is_changed = Memo::new(move |_| lab.is_changed(field));
    let has_note = matches!(field, Field::NamedCanary | Field::Confidence | Field::TargetInScope | Field::Approval);
    view! {
        {has_note.then(|| view! { <Text class="tag" text=move || standing_note(lab, field) /> })}
        <span class="tag changed" hidden=move || !is_changed.get()>"changed"</span>
        <span class="help" hidden=move || !explains.get()>{field.help()}</span>
    }
}

/// A few words that a field needs beside it, whether or not its help is showing.
fn standing_note(lab: Lab, field: Field) -> &'static str {
    match field {
        Field::NamedCanary => "test object",
        Field::Confidence => "no gate reads this",
        Field::TargetInScope => {
            let state = lab.state.read();
            let found = state.resolve();
            match (found.asset(), found.scope_is_supposed()) {
                (None, _) => "unknown target: no effect",
                (_, true) => "what if",
                (_, false) => "as registered",
            }
        }
        _ => match lab.found(Gate::Approval, |result| result.code) {
            Some("void") => "void",
            Some("expired") => "expired",
            _ => "",
        },
    }
}
