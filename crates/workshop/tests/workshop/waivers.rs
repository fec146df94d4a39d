//! What a draft offers to do without, and what that costs.

use std::collections::BTreeSet;

use broker_workshop::{PathKind, Probe, Replay, TraceGate, TraceResult, Waiver, WaiverCost, WaiverOffers, Workshop};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::draft::{drafted, from_log};

const QUARANTINE: Waiver = Waiver::GateOff(TraceGate::Quarantine);

fn unsigned(tool: &str) -> Waiver {
    Waiver::NoSignature(tool.into())
}

fn desk() -> Workshop {
    let read = ("get_ticket", json!({ "id": 1 }));
    drafted(&from_log(&[
        &[read.clone(), ("add_member", json!({ "team": "help" }))],
        &[read.clone(), ("close_ticket", json!({ "id": 1 }))],
        &[read, ("reset_password", json!({ "user": "ann" }))],
    ]))
}

#[test]
fn only_a_bounded_l2_tool_and_a_noisy_gate_are_offered_and_none_is_taken() {
    let workshop = desk();
    let offers = WaiverOffers::of(&workshop, &workshop.traces);
    assert_eq!((offers.all, offers.taken.len()), (vec![QUARANTINE, unsigned("add_member")], 0));

    let post = [("post", json!({ "url": "https://chat.example/ours" }))];
    let after_a_read = [("get_note", json!({})), post[0].clone()];
    let quiet = drafted(&from_log(&[&post, &post, &after_a_read]));
    assert_eq!(WaiverOffers::of(&quiet, &quiet.traces).all, []);
}

#[test]
fn one_that_matters_only_with_another_shows_the_pairs_cost() {
    let workshop = desk();
    let offers = WaiverOffers::of(&workshop, &workshop.traces);
    let pair = WaiverCost { saved: 1, opened: vec![(PathKind::Misuse, "add_member".into())] };
    for (one, other) in [(QUARANTINE, unsigned("add_member")), (unsigned("add_member"), QUARANTINE)] {
        let alone = offers.price(&one, &BTreeSet::new());
        assert_eq!((alone.alone, alone.together), (WaiverCost::default(), Some((vec![other.clone()], pair.clone()))));
        let beside = offers.price(&one, &[other].into());
        assert_eq!((beside.alone, beside.together), (pair.clone(), None));
    }
}

#[test]
fn taking_one_narrows_its_limit_and_taking_it_back_restores_the_draft() {
    let workshop = desk();
    let offers = WaiverOffers::of(&workshop, &workshop.traces);
    let waived = offers.applied_to(&workshop, &offers.all.iter().cloned().collect());
    assert_eq!((waived.waivers(), waived.tool("add_member").unwrap().max_calls), (offers.all.clone(), Some(2)));
    let later = WaiverOffers::of(&waived, &workshop.traces);
    assert_eq!(later.applied_to(&waived, &BTreeSet::new()), workshop.without_traces());
}

fn random_log(rng: &mut Rng) -> Workshop {
    let mut call = |_| -> (&str, Value) {
        let name = format!("name{}", rng.u8(..3));
        let calls = [
            ("read_file", json!({ "path": format!("src/{name}") })),
            ("write_file", json!({ "path": format!("src/{name}") })),
            ("fetch", json!({ "url": format!("https://{name}.example/a") })),
            ("web_search", json!({ "query": name })),
            ("http_post", json!({ "url": format!("https://{name}.example/a") })),
            ("send_mail", json!({ "to": format!("{name}@acme.example") })),
            ("add_comment", json!({ "owner": "acme", "repo": name })),
            ("frobnicate", json!({})),
            ("send_money", json!({ "iban": name })),
            ("shell", json!({ "command": name })),
        ];
        rng.choice(calls).unwrap()
    };
    let jobs: Vec<Vec<_>> = (1..5).map(|length| (0..length).map(&mut call).collect()).collect();
    from_log(&Vec::from_iter(jobs.iter().map(Vec::as_slice)))
}

fn open_paths(workshop: &Workshop) -> BTreeSet<(String, &'static str)> {
    let paths = Probe::of(workshop).paths.into_iter().filter(|path| path.replay.result == TraceResult::Harmed);
    paths.map(|path| (path.tool, path.kind.id())).collect()
}

/// A seeded property.
#[test]
fn a_fresh_draft_has_no_open_path_through_a_change_and_no_open_leak() {
    for seed in 0..300 {
        let workshop = drafted(&random_log(&mut Rng::with_seed(seed)));
        assert_eq!(workshop.waivers(), [], "seed {seed}");
        for (tool, kind) in open_paths(&workshop) {
            assert!(workshop.tool(&tool).unwrap().level.unwrap().id() == "L1" && kind != "leak", "seed {seed}: {tool}");
        }
    }
}

/// A seeded property: the price is what a whole replay and a whole probe would show, and no waiver reaches L3.
#[test]
fn a_waiver_does_what_its_price_says() {
    let mut with_paths = 0;
    for seed in 0..150 {
        let mut rng = Rng::with_seed(seed);
        let workshop = drafted(&random_log(&mut rng));
        let offers = WaiverOffers::of(&workshop, &workshop.traces);
        let Some(waiver) = rng.choice(&offers.all) else { continue };
        let others: BTreeSet<_> = offers.all.iter().filter(|other| *other != waiver && rng.bool()).cloned().collect();
        let with = |taken| Workshop { traces: workshop.traces.clone(), ..offers.applied_to(&workshop, &taken) };
        let (before, after) = (with(others.clone()), with(&others | &[waiver.clone()].into()));
        let (cost, [then, now]) =
            (offers.price(waiver, &others).alone, [&before, &after].map(|one| Replay::of(one).totals));
        assert_eq!((now.done, then.signatures - now.signatures), (4, cost.saved), "seed {seed}");
        let opened: BTreeSet<_> = cost.opened.into_iter().map(|(kind, tool)| (tool, kind.id())).collect();
        assert_eq!(&open_paths(&after) - &open_paths(&before), opened, "seed {seed}");
        assert!(open_paths(&after).iter().all(|(tool, _)| tool != "shell" && tool != "send_money"), "seed {seed}");
        with_paths += usize::from(!opened.is_empty());
    }
    assert!(with_paths > 20, "{with_paths}");
}
