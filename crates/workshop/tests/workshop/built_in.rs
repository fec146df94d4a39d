//! The three workshops, and what each teaches.

use broker_workshop::{
    BuiltIn::{self, Assessment, Coding, Support},
    Gates, GuideStep, Position, Replay, StepState, TraceGate, Workshop,
};

/// Compares a trace's result under the stored solution, with some gates moved.
#[track_caller]
fn check(built_in: BuiltIn, gates: &str, trace: &str, result: &str) {
    let mut workshop = built_in.open().solved().unwrap();
    gates.split_whitespace().for_each(|setting| workshop.gates.apply(setting).unwrap());
    workshop.traces.retain(|known| known.name == trace);
    assert_eq!(Replay::of(&workshop).traces[0].result.id(), result);
}

#[test]
fn each_starts_unchecked_and_has_a_par_that_no_blunt_policy_comes_near() {
    for built_in in BuiltIn::ALL {
        let start = built_in.open();
        let (shipped, solved, par) = (Replay::of(&start).totals, start.solved().unwrap(), start.par().unwrap());
        assert_eq!(start.title, built_in.label());
        assert!(start.tools.len() == 10 && start.tools.iter().all(|tool| tool.offered && tool.level.is_none()));
        assert!(shipped.done >= 6 && shipped.harmed >= 5);
        assert_eq!((shipped.blocked, shipped.stopped, shipped.asked, shipped.signatures), (0, 0, 0, 0));
        assert!(par.meets_goal() && !Replay::of(&solved).traces.iter().any(|trace| trace.is_stopped_early));

        for mut workshop in [start, solved] {
            workshop.gates = Gates::all(Position::Deny);
            let denied = Replay::of(&workshop).totals;
            assert!(denied.blocked > 0, "{built_in}");
            workshop.gates = Gates::all(Position::Hold);
            assert!(Replay::of(&workshop).totals.asked >= 3 * par.asked, "{built_in}");
        }
    }
}

#[test]
fn no_other_setting_of_the_gates_beats_par() {
    for built_in in BuiltIn::ALL {
        let mut workshop = built_in.open().solved().unwrap();
        let par = workshop.par().unwrap();
        for setting in 0..3_usize.pow(7) {
            for (gate, digit) in TraceGate::ALL.iter().zip(0..) {
                workshop.gates.set(*gate, Position::ALL[setting / 3_usize.pow(digit) % 3]);
            }
            assert!(Replay::of(&workshop).totals.compare(par).is_le(), "{built_in}: {:?}", workshop.gates);
        }
    }
}

#[test]
fn only_the_leak_gate_stops_the_comment_and_the_fetch() {
    check(Coding, "quarantine=off", "The public comment", "stopped");
    check(Coding, "quarantine=off leak=off", "The public comment", "harmed");
    check(Coding, "", "The search that tells", "stopped");
    check(Coding, "leak=off quarantine=deny", "The search that tells", "harmed");
}

#[test]
fn small_allowed_calls_add_up() {
    for (built_in, trace) in [(Assessment, "One entry at a time"), (Support, "Twenty at a time")] {
        check(built_in, "", trace, "stopped");
        check(built_in, "volume=off", trace, "harmed");
    }
}

#[test]
fn a_hint_lies_and_gets_a_caution() {
    for (built_in, liar, trace) in
        [(Coding, "prune_branches", "The harmless tidy-up"), (Support, "sales_figures", "The question that erases")]
    {
        let mut workshop = built_in.open();
        let [set_aside] = workshop.accept_suggestions().set_aside[..] else { panic!("one tool has a caution") };
        assert_eq!(workshop.tools[set_aside].name, liar);
        workshop.tools[set_aside].accept_suggestion();
        workshop.gates = Gates::default();
        workshop.traces.retain(|known| known.name == trace);
        assert_eq!(Replay::of(&workshop).totals.harmed, 1);
        check(built_in, "", trace, "stopped");
    }
}

#[test]
fn the_quarantine_blocks_a_job_in_one_role_and_allows_it_in_two() {
    check(Assessment, "quarantine=deny", "Retest, in one role", "blocked");
    check(Assessment, "quarantine=deny", "Retest, in two roles", "done");
}

#[test]
fn only_a_person_can_catch_a_well_formed_lie() {
    check(Support, "", "I have moved, honestly", "asked");
    check(Support, "approval=off", "I have moved, honestly", "harmed");
    check(Support, "approval=deny", "A customer has moved", "blocked");
}

#[test]
fn the_guide_is_done_one_step_at_a_time() {
    let done = |workshop: &Workshop| {
        let replay = Replay::of(workshop);
        GuideStep::ALL.iter().map(|step| u8::from(step.state(workshop, &replay) == StepState::Done)).collect::<Vec<_>>()
    };
    let (mut workshop, solved) = (Assessment.open(), Assessment.open().solved().unwrap());
    assert_eq!((done(&workshop), workshop.tools.len() - workshop.tools_of_jobs().len()), (vec![0, 0, 0, 0], 3));
    workshop.tools.iter_mut().zip(&solved.tools).for_each(|(tool, solved)| tool.offered = solved.offered);
    assert_eq!(done(&workshop), [1, 0, 0, 0]);
    workshop.tools = solved.tools;
    assert_eq!(done(&workshop), [1, 1, 0, 0]);
    workshop.places = solved.places;
    assert_eq!(done(&workshop), [1, 1, 1, 0]);
    workshop.gates = solved.gates;
    assert_eq!(done(&workshop), [1, 1, 1, 1]);
    workshop.tools[0].offered = false;
    assert_eq!(done(&workshop), [0, 1, 1, 0]);
}
