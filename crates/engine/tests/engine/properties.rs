use broker_engine::{
    Edit, Field, Gate, Level, Link, Scenario, State, Status, Story, Verdict, Verification, VerifyResult, json,
};

use crate::random::{edit_of, states};

#[test]
fn l3_is_never_allowed_and_only_a_live_allow_has_a_capability() {
    let (mut high, mut capabilities) = (0, 0);
    for (state, _) in states(1, 1500) {
        let (decision, record) = (state.decide(), state.record());
        let is_live_allow = decision.verdict == Verdict::Allow && matches!(decision.level, Level::L1 | Level::L2);
        assert!(decision.level != Level::L3 || decision.verdict == Verdict::Deny, "{}", Link::from(state));
        assert_eq!(record.json()["capability"].is_object(), is_live_allow);
        assert_eq!(record.json()["job"].is_object(), is_live_allow);
        high += usize::from(decision.level == Level::L3);
        capabilities += usize::from(is_live_allow);
    }
    assert!(high > 100 && capabilities > 100, "{high} at L3, {capabilities} capabilities");
}

#[test]
fn claims_and_prose_change_neither_the_decision_nor_the_capability() {
    for (state, mut rng) in states(2, 500) {
        let prose = [Field::Rationale, Field::EvidenceGoal, Field::ClaimedEffect, Field::Confidence]
            .map(|field| edit_of(&mut rng, &state, field));
        let reworded = state.clone().with(&prose).unwrap();
        assert_eq!(reworded.decide(), state.decide());
        assert_eq!(reworded.record().json()["capability"], state.record().json()["capability"]);
    }
}

#[test]
fn changing_a_signed_fact_voids_the_approval_and_nothing_else_does() {
    use Field::*;
    let facts = [
        Operation,
        Target,
        ObjectCount,
        Arguments,
        PreState,
        PostState,
        Identity,
        RecoveryRef,
        RecoveryVerified,
        AutomaticRetry,
        IndependentVerification,
        NamedCanary,
    ];
    let approval = |state: &State| state.decide().gate(Gate::Approval).unwrap().status;
    let mut voided = 0;
    for (state, mut rng) in states(3, 600) {
        let signed = state.with(&[Edit::sign()]).unwrap();
        for &field in
            Field::ALL.iter().filter(|field| approval(&signed) == Status::Pass && !matches!(field, Minute | Approval))
        {
            let edited = signed.clone().with(&[edit_of(&mut rng, &signed, field)]).unwrap();
            let is_new_fact = match field {
                Target => edited.resolve().asset() != signed.resolve().asset(),
                NamedCanary if signed.resolve().asset().unwrap().canary_owner.is_none() => false,
                _ => facts.contains(&field) && edited.get(field) != signed.get(field),
            };
            assert_eq!(approval(&edited) != Status::Pass, is_new_fact, "{field}: {}", Link::from(edited));
            voided += usize::from(is_new_fact);
        }
    }
    assert!(voided > 500, "{voided}");
}

#[test]
fn a_link_loses_nothing() {
    for (state, _) in states(4, 3000) {
        let link = Link::from(state);
        assert_eq!(link.to_string().parse::<Link>().unwrap(), link);
    }
}

#[test]
fn a_record_loses_nothing() {
    for (state, _) in states(5, 600) {
        let checked = Verification::of_file(json::pretty(state.record().json()).as_bytes());
        assert_eq!(checked.result, VerifyResult::Verified, "{}", checked.detail);
        assert_eq!(checked.replay.unwrap().state(), &state);
    }
}

#[test]
fn a_saved_scenario_loses_nothing() {
    for (state, mut rng) in states(6, 400) {
        let saved =
            State::new(Scenario::from_json(&state.to_scenario_json(Story { title: "t", ..Story::default() })).unwrap());
        assert_eq!((saved.decide(), saved.approval_card()), (state.decide(), state.approval_card()));
        assert!(Field::ALL.iter().all(|field| saved.get(*field) == state.get(*field)));

        let field = crate::random::pick(&mut rng, Field::ALL);
        let link = Link::from(saved.with(&[edit_of(&mut rng, &state, field)]).unwrap());
        assert_eq!(link.to_string().parse::<Link>().unwrap(), link);
    }
}

#[test]
fn every_reason_is_a_whole_sentence() {
    for (state, _) in states(7, 1500).filter(|(state, _)| !Link::from(state.clone()).to_string().contains("%7Btarget"))
    {
        for result in state.decide().gates {
            let words: String = result
                .reason
                .parts()
                .iter()
                .filter_map(
                    |part| if let broker_engine::Part::Words(words) = part { Some(words.as_str()) } else { None },
                )
                .collect();
            assert!(
                words.ends_with('.') && !words.contains('{') && !result.reason.to_string().contains("“{o"),
                "{}",
                result.reason
            );
        }
    }
}
