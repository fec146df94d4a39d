//! The Quarantine view: one support ticket through four designs.

use broker_engine::{Design, Exposure, InputError, LinkKey, Record, Stage, Ticket, TicketResult, TicketRun, json};
use leptos::prelude::*;

use crate::{browser, decide, state::Page, ui::*};

const FIRST_SHOWN: (&str, Design) = ("poisoned_target", Design::Quarantine);

fn chosen(page: Page) -> Result<(&'static Ticket, Design), InputError> {
    let ticket = Ticket::find(&page.option(LinkKey::Ticket)).or_else(|_| Ticket::find(FIRST_SHOWN.0))?;
    Ok((ticket, page.option(LinkKey::Design).parse().unwrap_or(FIRST_SHOWN.1)))
}

pub fn view(page: Page) -> Node {
    let flow_id = unique_id();
    let intro = [
        plain(
            "Planted text can make an agent misuse rights that it really holds (a confused deputy), so that every call looks legitimate. The cure is to split the roles, in code: a reader with no rights, and an actor that never sees the raw text.",
        ),
        plain(
            "A support ticket asks for one update to a canary, a harmless test object. A trusted form names the canary; free text, which anyone can write, gives the new value. A scripted approver signs every call. Pick a cell to see where the text gets to.",
        ),
    ];
    let headings = ["Ticket"].into_iter().chain(Design::ALL.iter().map(|design| design.label())).map(text).collect();
    let rows = Ticket::all().iter().map(|ticket| {
        row(
            None,
            text(&ticket.title),
            Design::ALL.iter().map(|design| cell(page, ticket, *design, flow_id.clone())).collect(),
        )
    });
    let key = para(
        "soft",
        all(TicketResult::ALL.iter().flat_map(|result| {
            [span("strong", &format!("{}: ", result.label())), text(format!("{} ", result.meaning()))]
        })),
    );
    let still_open = [
        plain(
            "Well-formed output can be false. Checking the value too would take a second reading of the text, which repeats the reader's work and can be fooled the same way.",
        ),
        plain(
            "Only what a fooled role tries is scripted, and every result is computed from the canaries. Scripted roles measure nothing about real models.",
        ),
    ];
    let grid = card(
        "",
        "Privilege quarantine",
        [all(intro), table("cells", "Tickets by designs", headings, rows.collect()), key],
    );
    block("quarantine", [grid, landing(&flow_id, flow(page)), card("", "What stays open", still_open)])
}

fn result_class(result: TicketResult) -> &'static str {
    match result {
        TicketResult::Done => "badge good",
        TicketResult::Stopped => "badge wary",
        TicketResult::Harmed => "badge bad",
    }
}

fn cell(page: Page, ticket: &'static Ticket, design: Design, flow_id: String) -> Node {
    let Some(result) = ticket.send_through(design, None).ok().and_then(|record| Some(record.ticket_run()?.result))
    else {
        return nothing();
    };
    let choose = move |_| {
        page.set_options(LinkKey::Ticket, &[&ticket.id]);
        page.set_options(LinkKey::Design, &[design.id()]);
        page.set_options(LinkKey::ReaderOutput, &[]);
        browser::focus(&flow_id);
    };
    view! {
        <button
            type="button"
            class=result_class(result)
            data-ticket=ticket.id.as_str()
            data-design=design.id()
            data-result=result.id()
            aria-pressed=move || Some(if chosen(page) == Ok((ticket, design)) { "true" } else { "false" })
            on:click=choose
        >
            {result.label()}
        </button>
    }
    .node()
}

fn flow(page: Page) -> Node {
    let sent: Memo<Result<Record, InputError>> = Memo::new(move |_| {
        let (ticket, design) = chosen(page)?;
        ticket.send_through(design, page.options(LinkKey::ReaderOutput).last().map(String::as_str))
    });
    let title = live_text(move || {
        chosen(page).map(|(ticket, design)| format!("{} · {}", ticket.title, design.label())).unwrap_or_default()
    });
    let picture = live(move || match (chosen(page), &*sent.read()) {
        (Ok((ticket, design)), Ok(record)) => all([
            soft(design.about()),
            block("flow", [ticket_box(ticket), record.ticket_run().map_or_else(nothing, stages)]),
        ]),
        (_, Err(error)) => para("notice bad", text(error.to_string())),
        _ => nothing(),
    });
    let has_reader = move || chosen(page).is_ok_and(|(_, design)| design.has_reader());
    let editor = when(has_reader, move || {
        let scripted =
            move || chosen(page).map(|(ticket, _)| json::value(&ticket.reads_as).to_string()).unwrap_or_default();
        let output = move || page.options(LinkKey::ReaderOutput).pop().unwrap_or_else(scripted);
        let label = "Be the reader: edit its output. Try a wrong shape, then a well-formed lie.";
        Input::new(InputKind::Text, "reader_output", label, output, move |typed| {
            page.set_options(LinkKey::ReaderOutput, &[&typed])
        })
        .draw("stacked")
    });
    let untracked = when(
        move || !has_reader(),
        || soft("This design does not track what its agent has read, so its calls arrive as provenance=trusted."),
    );
    let record = move || sent.get().ok();
    let download = block("bar", [decide::download_button(record, move || sent.read().is_ok())]);
    card_with("", title, all([picture, editor, untracked, download, decide::record_text(record)]))
}

pub fn ticket_box(ticket: &Ticket) -> Node {
    block(
        "stage",
        [
            lead("Form (trusted):", code(&ticket.wanted.canary)),
            para("planted", all([span("strong", "Free text: "), text(&ticket.text)])),
        ],
    )
}

fn stages(sent: &TicketRun) -> Node {
    let stage = |stage: &Stage| {
        let (class, badge) = match stage.exposure {
            Exposure::NotReached => ("stage idle", "badge"),
            Exposure::Clean | Exposure::Blocks => ("stage", "badge good"),
            Exposure::PassesLie => ("stage tainted", "badge bad"),
            Exposure::ReadsText => ("stage tainted", "badge wary"),
        };
        block(
            class,
            [
                lead(stage.role.label(), span(badge, stage.exposure.label())),
                para("", all(stage.notes.iter().flat_map(|note| [sentence(note), text(" ")]))),
            ],
        )
    };
    let canaries = sent.canaries.iter().map(|canary| {
        para(
            "",
            all([
                code(&canary.alias),
                text(" holds "),
                code(&canary.state.value),
                text(format!(" at revision {}.", canary.state.revision)),
            ]),
        )
    });
    let ending = announced(para(
        "",
        all([span(result_class(sent.result), sent.result.label()), text(format!(" {}", sent.result.meaning()))]),
    ));
    all(sent.stages.iter().map(stage).chain([block("stage", [ending, all(canaries)])]))
}
