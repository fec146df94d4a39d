//! One job with its faults: the broker's run, step by step, beside a naive agent's.

use broker_engine::{
    Check, Decision, Event, Fault, Field, InputError, Level, LinkKey, NaiveRun, Outcome, Plane, Record, Run,
    TargetState,
};
use leptos::prelude::*;

use crate::{
    browser,
    decide::{self, controls},
    state::Page,
    ui::*,
};

type Played = Memo<Result<Record, InputError>>;

pub fn job(page: Page) -> Node {
    let lab = page.lab;
    let played: Played = Memo::new(move |_| {
        if lab.is_current() { lab.state.read().run(&page.faults()) } else { Err(InputError::new("a field is invalid")) }
    });
    let record = move || played.get().ok();
    let endings = live(move || match &*played.read() {
        Err(error) => para("notice bad", text(format!("This cannot run: {error}"))),
        Ok(record) => {
            let naive = lab.state.read().run_naively(&page.faults());
            block(
                "pair",
                [
                    record.run().map_or_else(nothing, |run| brokered_ending(record, run)),
                    naive.as_ref().map_or_else(nothing, naive_ending),
                ],
            )
        }
    });
    all([
        block("columns narrow", [fault_picker(page), announced(endings)]),
        timeline(played),
        block("", [decide::download_button(record, move || played.read().is_ok()), decide::record_text(record)]),
    ])
}

fn fault_picker(page: Page) -> Node {
    let lab = page.lab;
    let times = move |fault| page.faults().iter().filter(|given| **given == fault).count();
    let set_times = move |fault: Fault, times: usize| {
        let others = page.faults().into_iter().filter(|given| *given != fault);
        page.set_options(
            LinkKey::Fault,
            &others.chain(std::iter::repeat_n(fault, times)).map(Fault::id).collect::<Vec<_>>(),
        );
    };
    let level = move || lab.level();
    let retries = move || lab.state.read().resolve().contract().map_or(0, |contract| contract.automatic_retries);
    let tick = |&fault: &Fault| {
        let is_offered = move || times(fault) > 0 || fault.needs().is_none_or(|needed| Some(needed) == level());
        when(is_offered, move || {
            let again = when(
                move || fault.is_lost_message() && times(fault) > 0 && retries() > 0,
                move || {
                    Button::new(live_text(move || counted(times(fault), "time")), "quiet", move || {
                        set_times(fault, times(fault) % (retries() as usize + 1) + 1)
                    })
                    .draw()
                },
            );
            let set = move |is_on: String| set_times(fault, usize::from(is_on == "true"));
            Input::new(
                InputKind::Checkbox,
                &format!("fault-{fault}"),
                fault.label(),
                move || (times(fault) > 0).to_string(),
                set,
            )
            .extras(again)
            .draw("tick")
        })
    };
    let retry = when(
        move || level() == Some(Level::L1),
        move || controls::control(lab, Field::AutomaticRetry, &controls::Signing::Inline, RwSignal::new(false)),
    );
    card(
        "",
        "Make something go wrong",
        [
            soft("A worker carries out the job. It proves its permit to the target by showing a token."),
            all(Fault::ALL.iter().map(tick)),
            retry,
        ],
    )
}

fn target_words(target: &TargetState) -> Node {
    if target.reads > 0 {
        return text(format!("unchanged; served {}", counted(target.reads as usize, "read")));
    }
    all([code(&target.value), text(format!(" at revision {}", target.revision))])
}

fn tally(sends: u32, changes: u32, results: Option<u32>, target: &TargetState) -> Node {
    let mut lines = vec![("Sends", text(sends.to_string())), ("Changes", text(changes.to_string()))];
    lines.extend(results.map(|results| ("Results", text(results.to_string()))));
    lines.push(("Target at the end", target_words(target)));
    facts(lines)
}

fn brokered_ending(record: &Record, run: &Run) -> Node {
    let note = match record.decision().and_then(Decision::main_cause) {
        Some(cause) => para("", sentence(&cause.reason)),
        None if run.rollback == Check::Confirmed => {
            plain("The change was checked, then undone on purpose (rolled back).")
        }
        None => nothing(),
    };
    let class = match run.outcome {
        Outcome::Succeeded => "badge good",
        Outcome::CleanupFailed => "badge bad",
        _ => "badge wary",
    };
    let outcome = view! { <span class=class data-outcome=run.outcome.id()>{run.outcome.label()}</span> }.node();
    card(
        "",
        "With the broker",
        [
            para("", all([outcome, text(format!(" {}", run.outcome.meaning()))])),
            note,
            tally(run.sends, run.changes, run.results, &run.target),
        ],
    )
}

fn naive_ending(naive: &NaiveRun) -> Node {
    let badge = span("badge", if naive.believes_success { "Believes it worked" } else { "Gives up" });
    let story = list("numbered tight", naive.steps.iter().map(sentence));
    card(
        "",
        "A naive agent, which retries and trusts its worker",
        [para("", badge), tally(naive.sends, naive.changes, naive.results, &naive.target), story],
    )
}

fn timeline(played: Played) -> Node {
    let length = move || played.read().as_ref().map_or(0, |record| record.events().len());
    // How many events are hidden at the end, so that a new run shows whole.
    let hidden = RwSignal::new(0_usize);
    // Counts each start and stop of play: odd while it plays, and a player quits once it moves on.
    let plays = RwSignal::new(0_usize);
    let is_playing = move || plays.get() % 2 == 1;
    let go_to = move |new_hidden: usize| {
        plays.set(plays.get_untracked().next_multiple_of(2));
        hidden.set(new_hidden);
    };
    effect(move || {
        played.track();
        go_to(0);
    });
    let play = move || {
        let own = plays.get() + 1;
        plays.set(own);
        if !is_playing() {
            return;
        }
        if hidden.get() == 0 {
            hidden.set(length().saturating_sub(1));
        }
        browser::spawn(async move {
            loop {
                browser::sleep(1400).await;
                match hidden.try_get_untracked().filter(|_| plays.try_get_untracked() == Some(own)) {
                    Some(left @ 2..) => hidden.set(left - 1),
                    Some(_) => go_to(0),
                    None => break,
                }
            }
        });
    };
    let can_go_back = move || hidden.get() + 1 < length();
    let buttons = [
        Button::new(live_text(move || if is_playing() { "Pause" } else { "Play" }.into()), "main", play).draw(),
        Button::new(text("First"), "", move || go_to(length() - 1)).enabled(can_go_back).draw(),
        Button::new(text("Back"), "", move || go_to(hidden.get() + 1)).enabled(can_go_back).draw(),
        Button::new(text("Step"), "", move || go_to(hidden.get() - 1)).enabled(move || hidden.get() > 0).draw(),
    ];

    let shown = move || length().saturating_sub(hidden.get());
    let now = live(move || {
        let played = played.read();
        let Some((run, event)) =
            played.as_ref().ok().and_then(|record| record.run().zip(record.events().get(shown().checked_sub(1)?)))
        else {
            return nothing();
        };
        let step = format!("Step {} of {}, minute {}.", shown(), length(), event.minute);
        all([
            lead(&step, all([text("Target: "), target_words(&run.target_after(event.seq))])),
            para("current", sentence(&event.summary)),
        ])
    });
    let lanes = live(move || {
        let played = played.read();
        let events = played.iter().flat_map(Record::events).take(shown());
        block(
            "lanes",
            [block("lane-heads", Plane::ALL.iter().map(|plane| span("strong", plane.label()))), all(events.map(event))],
        )
    });
    card("", "The run, across the four planes", [block("player", [block("bar", buttons), announced(now)]), lanes])
}

fn event(event: &Event) -> Node {
    let heading = para(
        "",
        all([span("strong", &format!("{}. {}", event.seq + 1, event.kind.label())), span("tag", event.plane.label())]),
    );
    view! { <div class="event" data-plane=event.plane.id()>{heading}{para("", sentence(&event.summary))}</div> }.node()
}
