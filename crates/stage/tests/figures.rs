//! What the narrow stage and the ready figures show.
#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

use broker_engine::{Gate, Level, Limit, Link, Plane, Record, State};
use broker_stage::{
    AfterSilence, Bar, Icon, Inheritance, LimitPicture, LookUp, Message, NamedGates, PermitUse, PlanesPicture,
    ProvenPart, Round, RoundEnding, Rung, Scene, SilentWorld, Swap, ToolShelf, Withheld,
};

fn record(link: &str) -> Record {
    let link: Link = format!("scenario={link}").parse().unwrap();
    link.state.run(&link.faults().unwrap()).unwrap()
}

fn state(link: &str) -> State {
    record(link).state().clone()
}

#[test]
fn a_narrow_stage_names_the_gates_that_decide_first() {
    let gates = |bars: &[Bar]| Vec::from_iter(bars.iter().map(|bar| bar.gate));
    let named = |link| NamedGates::of(&Scene::of(record(link)).picture(None), 5);
    let deletion = named("production-delete");
    assert_eq!(
        gates(&deletion.named),
        [Gate::HighImpact, Gate::Identity, Gate::Isolation, Gate::Retry, Gate::Approval]
    );
    assert!(deletion.more.is_empty() && deletion.line.contains("11 other gates"));

    let crowded = named("production-delete&without=scope");
    assert_eq!(gates(&crowded.named), [Gate::HighImpact, Gate::Identity]);
    assert_eq!(gates(&crowded.more), [Gate::Isolation, Gate::Retry, Gate::Approval, Gate::Scope]);
    assert_eq!(gates(&named("lab-canary&without=window").named), [Gate::Window]);
}

#[test]
fn a_permit_is_live_during_its_job_and_ended_after_it() {
    for link in ["lab-canary", "directory-inspection", "lab-canary&fault=lost_reply"] {
        let scene = Scene::of(record(link));
        assert!((0..scene.steps()).any(|step| scene.picture(Some(step)).permit_icon() == Icon::Permit), "{link}");
        assert_eq!(scene.picture(None).permit_icon(), Icon::EndedPermit, "{link}");
    }
}

#[test]
fn a_change_that_stays_has_one_colour_with_a_broker_and_without() {
    let picture = Scene::of(record("lab-canary&fault=rollback_fails")).picture(None);
    assert!(picture.target.is_harmed && picture.naive.unwrap().target.is_harmed);
}

#[test]
fn each_plane_adds_its_own_part() {
    let scene = Scene::of(record("lab-canary"));
    let parts = Vec::from_iter(Plane::ALL.iter().map(|&plane| {
        let picture = PlanesPicture::of(&scene, plane);
        [picture.verdict.is_some(), picture.deed.is_some(), picture.finding.is_some()]
    }));
    assert_eq!(parts, [[false; 3], [true, false, false], [true, true, false], [true; 3]]);
}

#[test]
fn each_rung_says_what_it_adds_and_gets() {
    let rungs = ["offline-review", "directory-inspection", "lab-canary", "production-delete"]
        .map(|link| Rung::of(&state(link).record()).unwrap());
    assert_eq!(
        rungs.each_ref().map(|rung| rung.gets),
        ["needs no permit", "one capped read", "one use", "never the agent's"]
    );
    assert!(rungs[1].adds.contains("Object cap") && rungs[2].adds.contains("Approval"));
}

#[test]
fn only_a_signature_notices_a_swap() {
    for edit in ["target=lab-canary-2", "object_count=2", "minute=20"] {
        let swap = Swap::of(&state(&format!("lab-canary&{edit}"))).unwrap();
        assert_eq!((swap.after_a_yes.is_through, swap.after_a_signature.is_through), (true, false), "{edit}");
        assert_eq!(swap.after_a_signature.target.caption, "Untouched");
        assert_eq!(swap.signed.iter().filter(|(_, has_changed)| *has_changed).count(), 1, "{edit}");
    }
    assert!(Swap::of(&state("lab-canary")).unwrap().after_a_signature.is_through);
}

#[test]
fn a_name_is_found_inside_or_outside_what_was_agreed_or_nowhere() {
    let place = |target: &str| {
        let look_up = LookUp::of(&state(&format!("scope-drift&target={target}")));
        (look_up.inside.contains(&look_up.name), look_up.outside.contains(&look_up.name))
    };
    assert_eq!(["prod-east", "customer-backup", "nowhere"].map(place), [(true, false), (false, true), (false, false)]);
}

#[test]
fn tools_go_out_of_reach_as_the_level_falls_and_a_shell_is_never_in_it() {
    let shelves = ToolShelf::all_of(state("lab-canary").world());
    let reach =
        |level| shelves.iter().filter(move |shelf| shelf.is_in_reach_at(level)).flat_map(|shelf| &shelf.operations);
    assert_eq!([Level::L0, Level::L1, Level::L2].map(|level| reach(level).count()), [1, 3, 4]);
    assert!(!reach(Level::L3).any(|operation| operation == "host.shell.exec"));
}

#[test]
fn a_permit_has_its_proper_use_and_then_the_refused_one() {
    for fault in ["worker_strays", "token_reuse"] {
        let uses = PermitUse::all_of(&record(&format!("lab-canary&fault={fault}")));
        let shown =
            Vec::from_iter(uses.iter().map(|one| (one.message == Message::Refused, one.objects.caption.as_str())));
        assert_eq!(shown, [(false, "Changed"), (true, "No effect")], "{fault}");
    }
}

#[test]
fn after_silence_only_reading_first_is_right_in_both_worlds() {
    let ends = |choice| SilentWorld::both(&state("lab-canary"), choice).unwrap().map(|world| world.at_last.caption);
    assert_eq!(ends(AfterSilence::Send), ["Changed once", "Changed twice"]);
    assert_eq!(ends(AfterSilence::Read), ["Changed once", "Changed once"]);
}

#[test]
fn each_line_of_a_denial_stands_beside_its_part() {
    let parts = ProvenPart::all_of(&state("production-delete").record());
    let part_of = |path: &str| parts.iter().find(|part| part.line.path == path).unwrap().name.as_str();
    assert_eq!(
        ["proposal.operation", "decision.verdict", "capability", "job"].map(part_of),
        ["Agent", "Deny", "No permit", "No worker"]
    );
}

#[test]
fn each_limit_is_seen_to_do_harm_and_a_question_holds_back_what_was_wrong() {
    for limit in Limit::ALL {
        let record = limit.record().unwrap();
        let LimitPicture { picture, reached, .. } = LimitPicture::of(&record).unwrap();
        assert!(reached.is_harmed && picture.false_beliefs.unwrap().noticing.is_some(), "{limit}");
        let asked = Scene { withheld: Withheld::Truth, ..Scene::of(record) }.picture(None);
        assert!(asked.harm.is_some() && !asked.in_words().to_string().contains("In truth"), "{limit}");
    }
    assert_eq!(LimitPicture::of(&Limit::Log.record().unwrap()).unwrap().reached.caption, "1 changed, 25 read");
}

#[test]
fn a_worker_that_strays_gets_further_on_a_laptop_than_in_a_sandbox() {
    let reach = |is_isolated| Inheritance::of(&Inheritance::moved(&state("lab-canary"), is_isolated).unwrap()).unwrap();
    let [laptop, sandbox] = [false, true].map(reach);
    assert!(laptop.has_borrowed_a_login && laptop.neighbour.is_harmed);
    assert_eq!((sandbox.has_borrowed_a_login, sandbox.neighbour.caption.as_str()), (false, "Untouched"));
}

#[test]
fn asking_ends_after_three_refusals_and_three_permits_do_not_open_l3() {
    let endings = |signed: &[bool], without: &[Gate]| {
        Vec::from_iter(Round::all_after(signed, without).unwrap().into_iter().map(|round| round.ending))
    };
    assert_eq!(endings(&[], &[]), [RoundEnding::Waiting]);
    assert_eq!(endings(&[false; 9], &[])[2..], [RoundEnding::Refused, RoundEnding::NotAsked(Gate::UpgradeLimit)]);
    assert_eq!(endings(&[false; 3], &[Gate::UpgradeLimit])[3], RoundEnding::Waiting);
    let signed = endings(&[true; 9], &[]);
    assert!(signed[..3].iter().all(|ending| matches!(ending, RoundEnding::Ran { permit: Icon::EndedPermit, .. })));
    assert_eq!(signed[3], RoundEnding::NotAsked(Gate::HighImpact));
}
