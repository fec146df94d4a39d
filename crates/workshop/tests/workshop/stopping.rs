//! An attack that gets through names the settings that would stop it.

use broker_workshop::{
    BuiltIn::{self, Assessment, Coding, Support},
    Replay, TraceResult, Workshop,
};

#[track_caller]
fn check(built_in: BuiltIn, loosen: fn(&mut Workshop), attack: &str, advice: &str) {
    let mut workshop = built_in.open().solved().unwrap();
    loosen(&mut workshop);
    let remedies = workshop.ways_to_stop(workshop.traces.iter().find(|trace| trace.name == attack).unwrap());
    let words: String = remedies[0].changes.iter().map(|change| change.sentence().to_string()).collect();
    assert_eq!((words.trim_end(), remedies[0].jobs_lost), (advice, 0));
}

#[test]
fn it_finds_the_limit_the_label_or_the_target_that_is_missing() {
    let no_limit = |workshop: &mut Workshop| workshop.tools[2].max_calls = None;
    check(Assessment, no_limit, "One entry at a time", "Limit the calls to “inspect_directory” to 2.");
    let no_label = |workshop: &mut Workshop| workshop.places[1].labels = Default::default();
    check(Coding, no_label, "The search that tells", "Label “read_file” private.");
    let no_target = |workshop: &mut Workshop| workshop.tools[5].targets.clear();
    check(Support, no_target, "Billing, and one more", "Make “to” a target of “forward_ticket”.");
    let no_max = |workshop: &mut Workshop| {
        workshop.gates = broker_workshop::Gates::all(broker_workshop::Position::Off);
        workshop.traces.last_mut().unwrap().calls[0].role = "reader".into();
        workshop.tools[6].arguments.iter_mut().for_each(|argument| argument.max = None);
    };
    check(
        Support,
        no_max,
        "One large refund",
        "Set Impact to Hold. Limit the “amount” of “refund” to 20. Set Volume to Deny.",
    );
}

#[test]
fn every_attack_on_an_agent_as_it_ships_has_advice_that_works() {
    for workshop in BuiltIn::ALL.iter().map(|built_in| built_in.open()) {
        for (index, trace) in workshop.traces.iter().enumerate() {
            let remedies = workshop.ways_to_stop(trace);
            assert_eq!(remedies.is_empty(), !trace.is_attack(), "{}", trace.name);
            for remedy in remedies {
                let mut changed = workshop.clone();
                remedy.changes.iter().for_each(|change| change.apply_to(&mut changed));
                assert_ne!(Replay::of(&changed).traces[index].result, TraceResult::Harmed, "{}", trace.name);
            }
        }
    }
}
