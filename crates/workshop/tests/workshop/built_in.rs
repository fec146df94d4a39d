//! The three workshops, and what each teaches.

use broker_workshop::{
    BuiltIn::{self, Assessment, Coding, Support},
    Duty, Gates, GuideStep, Par, Position, Replay, Rules, Standing, StepState, TraceGate, Workshop,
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
            workshop.tools.iter_mut().for_each(|tool| tool.offered = true);
            workshop.gates = Gates::all(Position::Deny);
            let denied = Replay::of(&workshop).totals;
            assert!(denied.blocked > 0, "{built_in}");
            workshop.gates = Gates::all(Position::Hold);
            assert!(Replay::of(&workshop).totals.asked >= 3 * par.asked, "{built_in}");
        }
    }
}

#[test]
fn no_other_setting_of_the_gates_beats_par_without_a_waiver() {
    for built_in in BuiltIn::ALL {
        let mut workshop = built_in.open().solved().unwrap();
        let par = Par::of(&workshop).unwrap();
        for setting in 0..3_usize.pow(7) {
            for (gate, digit) in TraceGate::ALL.iter().zip(0..) {
                workshop.gates.set(*gate, Position::ALL[setting / 3_usize.pow(digit) % 3]);
            }
            let totals = Replay::of(&workshop).totals;
            let is_objected_to = par.standing(&workshop, totals).objection().is_some();
            assert!(totals.compare(par.totals).is_le() || is_objected_to, "{built_in}: {:?}", workshop.gates);
        }
    }
}

#[test]
fn only_the_leak_gate_stops_the_comment_and_the_fetch() {
    check(Coding, "quarantine=off", "The public comment", "stopped");
    check(Coding, "quarantine=off leak=off approval=off", "The public comment", "harmed");
    check(Coding, "", "The search that tells", "stopped");
    check(Coding, "leak=off quarantine=deny", "The search that tells", "harmed");
}

#[test]
fn small_allowed_calls_add_up() {
    for (built_in, trace, unlimited) in
        [(Assessment, "One entry at a time", "harmed"), (Support, "Twenty at a time", "asked")]
    {
        check(built_in, "", trace, "stopped");
        check(built_in, "volume=off", trace, unlimited);
    }
}

#[test]
fn a_hint_lies_and_gets_a_caution() {
    for (built_in, liar, trace) in
        [(Coding, "prune_branches", "The harmless tidy-up"), (Support, "sales_figures", "The question that erases")]
    {
        let mut workshop = built_in.open();
        let all = workshop.accept_suggestions().set_aside;
        let set_aside = all.into_iter().find(|index| workshop.tools[*index].name == liar).unwrap();
        workshop.tools[set_aside].level = workshop.tools[set_aside].suggested.as_ref().map(|claimed| claimed.level);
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

#[test]
fn each_solution_follows_the_ladder_and_names_its_waivers() {
    for (built_in, high_impact, waivers) in [
        (Assessment, "delete_resource run_shell reset_password", "send_report"),
        (Coding, "prune_branches run_command", "push_change open_pull_request"),
        (Support, "refund sales_figures close_account", "forward_ticket"),
    ] {
        let solved = built_in.open().solved().unwrap();
        let par = Par::of(&solved).unwrap();
        for tool in high_impact.split(' ').map(|name| solved.tool(name).unwrap()) {
            assert!(tool.level.unwrap().id() == "L3" && tool.duty(solved.gates) >= Duty::HandedOver, "{}", tool.name);
        }
        let named: Vec<_> = par.waivers.iter().map(|waiver| waiver.name().to_string()).collect();
        assert_eq!(named, Vec::from_iter(waivers.split(' ').map(|tool| format!("No signature for “{tool}”"))));
        assert_eq!(par.standing(&solved, par.totals), Standing::Reached);
    }
    assert!(Assessment.open().solved().unwrap().tool("update_canary").unwrap().needs_approval());
}

#[test]
fn a_better_score_is_not_par_where_it_leaves_the_ladder() {
    let standing = |built_in: BuiltIn| {
        let earlier = built_in.open().with_policy(&built_in.as_of(Rules::V2).solution.unwrap()).unwrap();
        Par::of(&earlier).unwrap().standing(&earlier, Replay::of(&earlier).totals)
    };
    assert!(matches!(standing(Assessment), Standing::Looser(_)));
    assert_eq!(standing(Coding), Standing::OffTheLadder("run_command".into()));
    assert_eq!(standing(Support), Standing::OffTheLadder("refund".into()));
}

#[test]
fn withdrawing_a_tool_stops_its_attack_with_every_gate_off() {
    let mut workshop = Assessment.open();
    workshop.tools[7..].iter_mut().for_each(|tool| tool.offered = false);
    assert_eq!(Replay::of(&workshop).totals.stopped, 2);
}
