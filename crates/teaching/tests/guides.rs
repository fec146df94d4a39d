//! The next step, and Start here.
#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test fails by panicking")]

use std::collections::BTreeSet;

use broker_engine::{Gate, Incident, Record, Verdict};
use broker_teaching::{Link, NextStep, PlayedChapter, StartHere, Turn};

fn record(link: &str) -> Record {
    let link: Link = link.parse().unwrap();
    link.state.run(&link.faults().unwrap()).unwrap()
}

fn press(record: &Record) -> Record {
    let next = NextStep::after(record).unwrap();
    next.state.run(&next.faults).unwrap()
}

fn ending(record: &Record) -> &'static str {
    if record.run().unwrap().harm.is_empty() { record.decision().unwrap().verdict.id() } else { "harm" }
}

#[test]
fn pressing_only_the_next_step_shows_the_harm_then_tours_all_six_scenarios_and_the_eight_limits() {
    let first = record("scenario=production-delete");
    let tour: Vec<_> = std::iter::successors(Some(first.clone()), |now| Some(press(now)).filter(|next| *next != first))
        .take(50)
        .collect();
    let endings = tour.iter().map(ending).collect::<Vec<_>>().join(" ");
    let scenarios = "deny harm deny deny harm deny harm allow allow hold allow allow hold allow allow";
    assert_eq!(endings, format!("{scenarios}{}", " harm".repeat(8)));
    assert_eq!(tour.iter().map(|record| record.state().scenario().id()).collect::<BTreeSet<_>>().len(), 6 + 8);
}

#[test]
fn off_the_tour_it_mends_before_it_switches_a_gate_off() {
    let cases = [
        ("recovery_verified=false", "Make the smallest fix", "allow"),
        ("kill_switch=true", "Take it back", "allow"),
        ("scenario=scope-drift&confidence=1", "See it without that gate", "harm"),
        ("scenario=production-delete&confidence=1", "See it without them", "harm"),
        ("without=isolation", "See a case that needs it", "harm"),
    ];
    for (link, button, then) in cases {
        let record = record(link);
        assert_eq!(
            (NextStep::after(&record).unwrap().button.as_str(), ending(&press(&record))),
            (button, then),
            "{link}"
        );
    }
}

#[test]
fn from_any_incident_it_leads_back_to_the_tour() {
    let first = record("scenario=production-delete");
    for incident in Gate::ALL.iter().map(|gate| Incident::of(*gate)) {
        for start in [incident.whole, incident.weakened] {
            let mut way = std::iter::successors(Some(start), |now| Some(press(now))).take(25 + 8);
            assert!(way.any(|record| record == first), "{}", incident.gate);
        }
    }
}

fn chapters() -> Vec<PlayedChapter> {
    let start = StartHere::get();
    (0..start.chapters().len()).map(|index| start.play(index).unwrap()).collect()
}

#[test]
fn start_here_opens_on_the_harm_and_then_agrees_with_the_whole_broker() {
    let chapters = chapters();
    assert_eq!((ending(&chapters[0].before.record), chapters[0].before.gates.len()), ("harm", 0));
    let endings = chapters.iter().map(|played| ending(&played.after.record)).collect::<Vec<_>>().join(" ");
    assert_eq!(endings, "deny hold allow deny deny deny deny allow hold hold hold deny hold allow");
    for PlayedChapter { chapter, after, .. } in &chapters {
        let decision = after.record.decision().unwrap();
        assert_eq!(decision.verdict, decision.whole_verdict, "{}", chapter.title);
    }
}

#[test]
fn a_prediction_has_one_right_answer_and_never_prints_it() {
    for played in chapters() {
        let Some((_, guesses)) = played.prediction() else { continue };
        assert_eq!(guesses.iter().filter(|guess| guess.is_right).count(), 1);
        let asked = format!("{} {}", played.chapter.title, played.chapter.text).to_lowercase();
        let names_a_verdict =
            Verdict::ALL.iter().any(|verdict| asked.contains(verdict.id())) || asked.contains("denie");
        assert!(played.chapter.turn != Turn::Verdict || !names_a_verdict, "{asked}");
    }
}

#[test]
fn start_here_takes_at_most_900_words() {
    let start = StartHere::get();
    let mut texts: Vec<String> = start.planes.iter().map(|(_, words)| words).chain(&start.limits).cloned().collect();
    for played in chapters() {
        texts.extend([&played.chapter.title, &played.chapter.text, &played.chapter.lesson].map(Clone::clone));
        if let Some((question, guesses)) = played.prediction() {
            texts.extend(
                guesses.iter().map(|guess| format!("{} {}", guess.words, guess.about)).chain([question.into()]),
            );
        }
    }
    assert!(texts.join(" ").split_whitespace().count() <= 900);
}

#[test]
fn start_here_never_asks_four_like_questions_in_a_row() {
    let asks: Vec<_> = chapters().iter().map(|played| played.chapter.turn == Turn::Verdict).collect();
    assert!(!asks.windows(4).any(|run| run == [true; 4]));
}
