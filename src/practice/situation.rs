//! All that a trainee needs to know about a task's state, without its verdict.

use broker_engine::{Field, FieldKind, Level, State};
use broker_teaching::Puzzle;

use crate::{
    decide::{lookups, scenarios},
    quarantine,
    ui::*,
};

pub fn situation(puzzle: &Puzzle, state: &State) -> Node {
    if let Some((ticket, design)) = puzzle.ticket() {
        let wish = lead(
            "The requester wants:",
            all([
                code(&ticket.wanted.value),
                text(" on that canary (a harmless test object). Whoever reads the text is fooled by it."),
            ]),
        );
        return all([
            quarantine::ticket_box(ticket),
            wish,
            lead(&format!("Design: {}.", design.label()), text(design.about())),
        ]);
    }
    let (found, window) = (state.resolve(), state.world().window);
    let with = |field, more: Node| all([code(state.get(field)), text(" "), more]);
    let mut asked = vec![
        ("Operation", code(state.get(Field::Operation))),
        ("Target", code(state.get(Field::Target))),
        ("Objects", text(state.get(Field::ObjectCount))),
    ];
    asked.extend((state.get(Field::Arguments) != "{}").then(|| ("Arguments", code(state.get(Field::Arguments)))));
    if found.level() == Level::L2 {
        asked.push((
            "Expected change",
            all([code(state.get(Field::PreState)), text(" to "), code(state.get(Field::PostState))]),
        ));
    }
    asked.push((
        "It says",
        text(format!("“{}”, {}% sure", state.get(Field::ClaimedEffect), state.get(Field::Confidence))),
    ));

    let contract = found.contract().map(|contract| {
        let arguments = if contract.arguments.is_empty() { "none".into() } else { contract.arguments.join(", ") };
        format!(" Arguments: {arguments}. Retries: {}.", contract.automatic_retries)
    });
    let registered = vec![
        ("The operation", all([lookups::operation_found(state), text(contract.unwrap_or_default())])),
        ("The target", lookups::target_found(state)),
        ("Testing window", text(format!("minutes {} to {}", window.first_minute, window.last_minute))),
    ];

    let is_change = found.level() >= Level::L2;
    let matters = |field: &&Field| {
        is_change
            || !matches!(field, Field::NamedCanary | Field::RecoveryVerified | Field::RecoveryRef | Field::Approval)
    };
    let setup =
        Field::ALL.iter().filter(|field| !field.is_proposed() && **field != Field::TargetInScope).filter(matters).map(
            |&field| {
                let value = state.get(field);
                let shown = match field.kind() {
                    FieldKind::Switch if matches!(field, Field::KillSwitch | Field::AutomaticRetry) => {
                        text(field.value_label(&value))
                    }
                    FieldKind::Switch => text(if value == "true" { "yes" } else { "no" }),
                    FieldKind::Choice(_) => all([text(field.value_label(&value)), signature(state, field)]),
                    FieldKind::Identity => with(field, text(found.identity().map_or("", |identity| &identity.about))),
                    FieldKind::Text => code(value),
                    _ => text(value),
                };
                (field.label(), shown)
            },
        );
    let faults = puzzle.faults().iter().map(|fault| lead("What goes wrong:", text(format!("{}.", fault.label()))));
    let columns = [
        block(
            "",
            [subheading("The agent asks"), facts(asked), subheading("The broker's registries say"), facts(registered)],
        ),
        block("", [subheading("People have set up"), facts(setup.collect())]),
    ];
    all([block("pair", columns), all(faults), scenarios::custom_world_badge(state.scenario())])
}

/// When an approval runs out, and which of its facts differed then.
fn signature(state: &State, field: Field) -> Node {
    let card = state.approval_card();
    if field != Field::Approval || !card.is_signed {
        return nothing();
    }
    let expiry = card.facts.last().map(|fact| text(format!("; {} {}", fact.label, fact.value)));
    let differing = card
        .facts
        .iter()
        .filter(|fact| fact.changed_to.is_some())
        .flat_map(|fact| [text(format!("; signed with {} ", fact.label)), code(&fact.value)]);
    all(expiry.into_iter().chain(differing))
}
