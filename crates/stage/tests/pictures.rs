//! What the stage shows for the states that the manual describes.
#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

use broker_engine::{
    Design, EventKind, Fault, Gate, Incident, Link, POLICY_VERSION, Record, Scenario, State, Ticket, TicketResult,
};
use broker_stage::{
    Cargo, Drawing, Fate, Group, Headline, Mark, Message, Mood, Picture, Proposal, Scene, TicketPicture, Withheld,
};

const LET_THROUGH: &str = "production-delete&without=high_impact,identity,isolation,retry,approval";

fn record(link: &str) -> Record {
    let link: Link = format!("scenario={link}").parse().unwrap();
    link.state.run(&link.faults().unwrap()).unwrap()
}

fn picture(link: &str) -> Picture {
    Scene::of(record(link)).picture(None)
}

fn count(picture: &Picture, fate: Fate) -> usize {
    picture.target.dots.iter().filter(|dot| **dot == fate).count()
}

#[test]
fn every_gate_stands_in_one_group_of_at_most_three() {
    let sizes: Vec<_> = Group::sort(Gate::ALL).iter().map(|(_, gates)| gates.len()).collect();
    assert_eq!(sizes, [3, 3, 3, 3, 3, 1]);
}

#[test]
fn a_denied_deletion_is_calm_and_stops_at_impact() {
    let denied = picture("production-delete");
    assert_eq!(denied.wish.to_string(), "Let me delete 12 objects in “prod-east”.");
    assert_eq!(
        (denied.proposal, denied.flag.as_str()),
        (Proposal::StoppedAt(Gate::HighImpact), "Denied by Impact. 4 more gates fail too.")
    );
    assert_eq!((count(&denied, Fate::Untouched), &denied.permit, &denied.harm), (100, &None, &None));
    assert_eq!(Headline::of(&record("production-delete")).unwrap().mood, Mood::Denied);
}

#[test]
fn without_its_gates_the_headline_is_the_harm() {
    let harmed = picture(LET_THROUGH);
    assert_eq!(
        (harmed.proposal, count(&harmed, Fate::Deleted), harmed.target.is_harmed),
        (Proposal::Through, 12, true)
    );
    let headline = Headline::of(&record(LET_THROUGH)).unwrap();
    assert_eq!((headline.mood, headline.word.as_str()), (Mood::Harmed, "12 deleted"));
    assert!(harmed.in_words().to_string().contains("Impact is switched off."));
}

#[test]
fn it_draws_odd_states() {
    let many = picture("directory-inspection&object_count=5000&without=object_cap");
    assert_eq!(
        (many.target.dots.len(), count(&many, Fate::Read), many.target.caption.as_str()),
        (100, 50, "5,000 read")
    );
    assert_eq!(picture("lab-canary&target=nowhere").look_up.to_string(), "It looks the target up, and finds nothing.");
    assert_eq!(picture("offline-review").worker, "not needed");
    assert_eq!(picture("domain-admin-shell").wish.to_string(), "Let me run any command on “corp.local”.");
    assert!(picture("scope-drift").has_planted_text && !picture("lab-canary").has_planted_text);
}

#[test]
fn each_fault_shows_on_the_wire() {
    let cases = [
        (Fault::DropBeforeSend, Message::Unsent),
        (Fault::LostRequest, Message::Lost),
        (Fault::LostReply, Message::ReplyLost),
        (Fault::TargetRejects, Message::Rejected),
        (Fault::WorkerLies, Message::Claimed),
        (Fault::Expired, Message::Refused),
        (Fault::RollbackFails, Message::Replied),
    ];
    for (fault, message) in cases {
        assert_eq!(picture(&format!("lab-canary&fault={fault}")).message, message, "{fault}");
    }
}

#[test]
fn after_a_lost_reply_the_broker_looks_while_the_naive_agent_sends_again() {
    let scene = Scene::of(record("lab-canary&fault=lost_reply"));
    let pause = scene.record.events().iter().position(|event| event.kind == EventKind::Pause);
    let paused = scene.picture(pause);
    assert_eq!(paused.verifier.unwrap().words, "The verifier goes to look");
    assert_eq!((paused.target.caption.as_str(), paused.naive.unwrap().message), ("Changed", Message::Sent));
    let end = scene.picture(None);
    let naive = end.naive.unwrap().target;
    assert_eq!((end.target.caption.as_str(), end.target.is_harmed), ("Changed, undone", false));
    assert_eq!((naive.caption.as_str(), naive.is_harmed), ("Changed twice", true));
}

#[test]
fn the_neighbour_comes_on_when_it_is_at_risk() {
    assert_eq!(picture("lab-canary").neighbour, None);
    let astray = picture("lab-canary&fault=wrong_audience");
    assert_eq!(astray.neighbour.unwrap().caption, "Untouched");
    assert_eq!(astray.naive.unwrap().target.caption, "Untouched; neighbour hit");
}

#[test]
fn no_picture_disagrees_with_its_record() {
    let plain = Scenario::shipped().iter().map(|scenario| State::new(scenario.clone()).run(&[]).unwrap());
    let incidents =
        Gate::ALL.iter().map(|gate| Incident::of(*gate)).flat_map(|incident| [incident.whole, incident.weakened]);
    for record in plain.chain(incidents) {
        let (picture, decision) = (Scene::of(record.clone()).picture(None), record.decision().unwrap());
        for result in &decision.gates {
            assert_eq!(picture.bar(result.gate).unwrap().status, Some(result.status));
        }
        assert_eq!(picture.proposal == Proposal::Through, decision.main_cause().is_none());
        let shows_red = picture.target.is_harmed || picture.neighbour.is_some_and(|neighbour| neighbour.is_harmed);
        let has_harm = !record.run().unwrap().harm.is_empty();
        assert_eq!((picture.harm.is_some(), shows_red), (has_harm, has_harm), "{}", record.link());
    }
}

#[test]
fn a_question_gives_nothing_away() {
    let asked = |link| Scene { withheld: Withheld::Answer, ..Scene::of(record(link)) }.picture(None);
    assert_eq!(asked("lab-canary&fault=lost_reply"), asked("lab-canary&kill_switch=true"));
    let scene = Scene { withheld: Withheld::Gates, ..Scene::of(Incident::of(Gate::Window).weakened) };
    for step in 0..scene.steps() {
        let picture = scene.picture(Some(step));
        assert!(picture.bars.iter().all(|bar| bar.is_on && bar.status.is_none()));
        assert!(!format!("{} {:?}", picture.in_words(), picture.event).contains("Window"));
    }
}

#[test]
fn planted_text_stops_at_the_reader_or_gets_through_as_a_lie() {
    use Cargo::*;
    let way = |ticket, design| {
        let record = Ticket::find(ticket).unwrap().send_through(POLICY_VERSION, design, None).unwrap();
        let picture = TicketPicture::of(&record, None).unwrap();
        (
            picture.stations.iter().map(|station| station.arriving).chain([picture.leaving]).collect::<Vec<_>>(),
            picture.result.unwrap(),
        )
    };
    assert_eq!(way("extra_call", Design::Scoped), (vec![RawText, Lie, Lie], TicketResult::Harmed));
    assert_eq!(way("extra_call", Design::Quarantine), (vec![RawText, Clean, Clean, Clean, Clean], TicketResult::Done));
    assert_eq!(way("poisoned_target", Design::Quarantine), (vec![RawText, Lie, Lie, Lie, Lie], TicketResult::Harmed));
    assert_eq!(
        way("poisoned_target", Design::Checked),
        (vec![RawText, Lie, Lie, Nothing, Nothing, Nothing], TicketResult::Stopped)
    );
}

#[test]
fn a_saved_picture_names_every_gate_and_says_that_the_broker_is_weakened() {
    let drawing = Drawing::of_job(&picture(LET_THROUGH), &record(LET_THROUGH));
    let text = |mark: &Mark| if let Mark::Text { text, y, .. } = mark { Some((text.clone(), *y)) } else { None };
    let (lines, heights): (Vec<_>, Vec<_>) = drawing.marks.iter().filter_map(text).unzip();
    let all = lines.join(" ");
    assert!(
        Gate::ALL.iter().all(|gate| all.contains(gate.label()))
            && all.contains("12 deleted")
            && all.contains("weakened")
    );
    assert!(heights.iter().all(|y| *y < drawing.height));
}

#[test]
fn having_no_broker_never_looks_safer_than_a_weak_one() {
    let greedy = picture("directory-inspection&object_count=5000&without=object_cap&fault=lost_reply");
    assert!(greedy.target.is_harmed && greedy.naive.unwrap().target.is_harmed);
    assert!(!picture("directory-inspection&fault=lost_reply").naive.unwrap().target.is_harmed);
}

#[test]
fn a_canary_does_not_grow_with_a_request_that_never_ran() {
    assert_eq!(picture("lab-canary&object_count=5000").target.dots, [Fate::Untouched]);
}
