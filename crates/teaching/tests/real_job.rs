//! The tasks that are the real job: naming a missing gate, approving a queue, and building a policy.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod handing_in;

use broker_engine::{Gate, Incident, State, json};
use broker_teaching::{
    Answer, Ask, Challenges, Exercise, Gradebook, HandIns, LessonPart, Link, OpenTask, PolicyTask, Queue, Resume,
    Submission, Task, TaskCache,
};
use broker_workshop::{BuiltIn, Gates, Position, Workshop};
use handing_in::HandingIn;
use serde_json::json;

fn task(ask: Ask, link: &str) -> Task {
    Task { title: "A task".into(), prompt: String::new(), link: link.into(), ask, ..Task::default() }
}

fn refusal(ask: Ask, link: &str) -> String {
    task(ask, link).open().unwrap_err().to_string()
}

fn state(link: &str) -> State {
    link.parse::<Link>().unwrap().state
}

fn policy_task(workshop: &Workshop) -> Task {
    task(Ask::Policy, &Link { state: state(""), options: PolicyTask::keys_for(workshop) }.to_string())
}

#[test]
fn every_incident_is_a_missing_gate_whose_log_does_not_name_it() {
    for &gate in Gate::ALL {
        let open_task = task(Ask::MissingGate, &Incident::of(gate).link.to_string()).open().unwrap();
        let (log, run) = open_task.evidence().unwrap();
        let words: String =
            log.iter().chain(run.harm.iter().map(|harm| &harm.summary)).map(ToString::to_string).collect();
        assert!(!words.contains("is off") && !words.contains(&format!("{} gate", gate.label())), "{gate}: {words}");
        assert!(open_task.hints().iter().all(|hint| !hint.contains(gate.label())), "{gate}");
        let choices = open_task.gate_choices();
        assert_eq!(choices.len(), 4);
        let right: Vec<_> =
            choices.into_iter().filter(|choice| open_task.mark(&Answer::Gate(*choice)).is_right).collect();
        assert_eq!(right, [gate]);
    }
}

#[test]
fn a_missing_gate_needs_one_gate_off_that_lets_harm_through() {
    assert!(refusal(Ask::MissingGate, "scenario=scope-drift").contains("exactly one gate"));
    assert!(refusal(Ask::MissingGate, "scenario=scope-drift&without=scope,window").contains("exactly one gate"));
    assert!(refusal(Ask::MissingGate, "scenario=lab-canary&without=scope").contains("would have passed"));
    assert!(refusal(Ask::MissingGate, "scenario=production-delete&without=high_impact").contains("no harm"));
}

#[test]
fn a_card_is_to_be_signed_only_if_no_signed_fact_differs() {
    let cards = "card=confidence%3D3&card=target%3Dlab-canary-2&card=target%3DLAB-CANARY&card=identity%3Ddomain-admin";
    let open_task = task(Ask::Approve, cards).open().unwrap();
    for bits in 0..16 {
        let signed: Vec<_> = (0..4).map(|card| bits >> card & 1 == 1).collect();
        assert_eq!(open_task.mark(&Answer::Signed(signed.clone())).is_right, signed == [true, false, true, false]);
    }
    assert!(!open_task.mark(&Answer::Signed(vec![true, false, true])).is_right);
    let feedback = open_task.mark(&Answer::Signed(vec![true; 4])).feedback;
    assert!(feedback[0].to_string().ends_with("only you could stop it."));
    assert!(feedback[1].to_string().ends_with("Another gate would have stopped it."));
    // Behind the prompt the cards come last first.
    let tally = open_task.queue().unwrap().tally_unseen(&[true, false, false, false]);
    assert_eq!(tally, "Wrong requests that you signed: 1. Good ones that you refused: 2.");
}

#[test]
fn every_wrong_card_shows_its_difference() {
    let made = Link { state: state(""), options: Queue::cards_for(&state("")) }.to_string();
    let built_in = Challenges::all().map(|challenge| challenge.task.clone()).filter(|task| task.ask == Ask::Approve);
    for task in built_in.chain([task(Ask::Approve, &made), task(Ask::Approve, "card=minute%3D0&card=post_state%3Dx")]) {
        let open_task = task.open().unwrap();
        let queue = open_task.queue().unwrap();
        let looks_the_same: Vec<_> = queue.cards.iter().map(|card| card.facts == queue.job).collect();
        assert!(matches!(looks_the_same.iter().filter(|is_same| !**is_same).count(), 1 | 2), "{}", task.link);
        assert_eq!(open_task.key(), Answer::Signed(looks_the_same));
    }
}

#[test]
fn a_queue_needs_a_job_that_is_signed_for_and_a_few_cards() {
    let cards = "&card=confidence%3D1".repeat(2);
    assert!(refusal(Ask::Approve, &format!("scenario=directory-inspection{cards}")).contains("needs a signature"));
    assert!(refusal(Ask::Approve, &format!("scenario=production-delete{cards}")).contains("needs a signature"));
    assert!(refusal(Ask::Approve, &cards.repeat(6)).contains("from 2 to 10 cards"));
}

#[test]
fn neither_denying_nor_holding_everything_builds_a_policy() {
    for built_in in BuiltIn::ALL {
        let mut workshop = built_in.open();
        let open_task = policy_task(&workshop).open().unwrap();
        assert!(open_task.task().link.ends_with(built_in.id()));
        assert!(open_task.mark(&Answer::Policy(workshop.solved().unwrap().policy())).is_right);
        for position in Position::ALL {
            workshop.gates = Gates::all(*position);
            assert!(!open_task.mark(&Answer::Policy(workshop.policy())).is_right, "{built_in} {position}");
        }
        let with_traces = json!({ "tools": {}, "traces": [] });
        assert!(open_task.mark(&Answer::Policy(with_traces)).feedback[0].to_string().contains("cannot be replayed"));
    }
}

fn own_workshop() -> Workshop {
    let mut workshop = BuiltIn::Coding.open().solved().unwrap();
    (workshop.title, workshop.solution) = ("Our own".into(), None);
    workshop
}

#[test]
fn an_instructors_workshop_travels_without_their_policy_and_is_marked_against_its_score() {
    let workshop = own_workshop();
    let open_task = policy_task(&workshop).open().unwrap();
    let given = &open_task.policy_task().unwrap().workshop;
    assert!(given.places.is_empty() && given.solution.is_none() && given.gates == Gates::all(Position::Off));
    assert!(given.tools.iter().all(|tool| tool.level.is_none() && tool.offered && tool.targets.is_empty()));
    assert!(open_task.mark(&Answer::Policy(workshop.policy())).is_right);

    let mut one_more_signature = workshop.clone();
    one_more_signature.tools.iter_mut().find(|tool| tool.name == "run_tests").unwrap().approval = Some(true);
    assert!(!open_task.mark(&Answer::Policy(one_more_signature.policy())).is_right);

    one_more_signature.tools.iter_mut().for_each(|tool| tool.offered = true);
    one_more_signature.gates = Gates::all(Position::Off);
    assert!(policy_task(&one_more_signature).open().unwrap_err().to_string().contains("nothing to build"));
}

#[test]
fn a_policy_that_falls_short_is_told_which_part_of_the_goal_it_misses() {
    let open_task = policy_task(&own_workshop()).open().unwrap();
    let advice = |change: fn(&mut Workshop)| {
        let mut workshop = own_workshop();
        change(&mut workshop);
        open_task.mark(&Answer::Policy(workshop.policy())).feedback.last().unwrap().to_string()
    };
    assert!(advice(|workshop| workshop.gates = Gates::all(Position::Off)).starts_with("Too many attacks do harm."));
    assert!(advice(|workshop| workshop.places.clear()).starts_with("Too many jobs are blocked."));
    assert!(advice(|workshop| workshop.gates = Gates::all(Position::Hold)).starts_with("Too many attacks are left"));
    let sign_for_tests = |workshop: &mut Workshop| {
        workshop.tools.iter_mut().find(|tool| tool.name == "run_tests").unwrap().approval = Some(true);
    };
    assert!(advice(sign_for_tests).starts_with("Only the signatures are too many."));
}

#[test]
fn a_goal_reads_as_plain_words() {
    let open_task = task(Ask::Policy, "workshop=coding&goal=0-12-1-0").open().unwrap();
    let words = "The goal: at most 12 blocked jobs, and no harmful attack. Leave at most 1 attack to a person, and ask for no signature. \
        No L3 tool may run without a person.";
    assert_eq!(open_task.policy_task().unwrap().goal(), words);
}

fn score(exercise: &Exercise, code: &str) -> Option<usize> {
    let mut hand_ins = HandIns::default();
    hand_ins.add_codes(code);
    Gradebook::new(exercise, &hand_ins).unwrap().rows[0].score()
}

#[test]
fn a_policy_still_counts_when_its_workshop_is_reworded_but_not_when_a_trace_changes() {
    let exercise = |workshop: &Workshop| Exercise {
        title: "Ours".into(),
        tasks: vec![policy_task(workshop), task(Ask::Verdict, "")],
        ..Exercise::default()
    };
    let mut workshop = own_workshop();
    let mut submission =
        Submission::new(&exercise(&workshop), &exercise(&workshop).open(&mut TaskCache::default()).unwrap());
    submission.attempt(0, Answer::Policy(workshop.policy()));
    workshop.traces[0].name = "Renamed".into();
    assert_eq!(score(&exercise(&workshop), &submission.to_code()), Some(1));
    workshop.traces[0].calls.pop();
    assert_eq!(score(&exercise(&workshop), &submission.to_code()), Some(0));
}

#[test]
fn the_frozen_exercise_and_hand_in_of_the_new_kinds_open_and_score() {
    let file = json::read(include_bytes!("../../../tests/frozen/v2/exercise-real-job.json")).unwrap();
    let exercise = Exercise::from_json(&file).unwrap();
    assert_eq!(exercise.to_json(), file);
    // Right, wrong and right, as they were written.
    assert_eq!(score(&exercise, include_str!("../../../tests/frozen/v2/submission-real-job.txt")), Some(2));
    assert_eq!(LessonPart::first().exercise().to_json()["version"], 1);
}

fn answered(open_tasks: &[OpenTask]) -> Resume {
    let mut resume = Resume::read("", open_tasks).unwrap();
    for (index, (task, open_task)) in resume.0.iter_mut().zip(open_tasks).enumerate() {
        (task.is_right, task.answer) = (Some(index % 3 > 0), Some(open_task.key()));
    }
    resume
}

#[test]
fn fifty_tasks_resume_whole_from_4096_characters() {
    let repair =
        |minute| task(Ask::Repair, &format!("minute={minute}&object_count=3&named_canary=false&recovery_ref="));
    let tasks = Challenges::all().map(|challenge| challenge.task.clone()).chain((1..).map(repair)).take(50);
    let mut open_tasks: Vec<_> = tasks.map(|task| task.open().unwrap()).collect();
    let mut resume = answered(&open_tasks);
    let text = resume.write(&open_tasks);
    assert!(text.len() <= 4096 && text.bytes().all(|letter| letter.is_ascii_alphanumeric() || b"-_".contains(&letter)));
    assert_eq!(Resume::read(&text, &open_tasks), Ok(resume.clone()));

    open_tasks.reverse();
    resume.0.reverse();
    assert_eq!(Resume::read(&text, &open_tasks), Ok(resume));
}

#[test]
fn an_answer_too_long_for_an_lms_costs_no_result_and_no_other_answer() {
    let open_tasks = LessonPart::first().exercise().open(&mut TaskCache::default()).unwrap();
    let mut resume = answered(&open_tasks);
    resume.0[1].answer = Some(Answer::Policy((0..2_000).map(|_| fastrand::u64(..)).collect()));
    let text = resume.write(&open_tasks);
    resume.0[1].answer = None;
    assert!(text.len() <= 4096);
    assert_eq!(Resume::read(&text, &open_tasks), Ok(resume));
}
