use broker_engine::{Edit, Field, Fix, Gate, State, Verdict};

use crate::{edits, random, state};

#[test]
fn the_smallest_fix_of_known_states() {
    let cases: &[(&str, &[&str])] = &[
        ("lab-canary", &[]),
        ("lab-canary&recovery_verified=false", &["recovery_verified=true"]),
        ("lab-canary&recovery_verified=false&approval=bound", &["recovery_verified=true", "approval=bound"]),
        ("lab-canary&minute=15", &["approval=bound"]),
        ("lab-canary&recovery_ref=mine&approval=bound&recovery_ref=", &["recovery_ref=mine"]),
        ("lab-canary&recovery_ref=&approval=none", &["recovery_ref=snapshot-7", "approval=bound"]),
        ("directory-inspection&object_count=999&identity=none", &["object_count=50", "identity=audit-reader"]),
        ("directory-inspection&object_count=0&automatic_retry=true", &["object_count=1", "automatic_retry=false"]),
        ("offline-review&identity=cloud-owner", &["identity=none"]),
        ("scope-drift&without=scope", &[]),
        ("lab-canary&worker_isolated=false&approval=none&without=isolation", &["approval=bound"]),
        (
            "production-delete&without=high_impact,retry",
            &["identity=change-operator", "worker_isolated=true", "approval=bound"],
        ),
    ];
    for (link, fix) in cases {
        assert_eq!(state(link).smallest_fix(&[]), Fix::Edits(edits(fix)), "{link}");
    }
}

#[test]
fn where_no_safeguard_helps_the_gate_is_named() {
    let cases = [
        ("production-delete", Gate::HighImpact),
        ("scope-drift", Gate::Scope),
        ("lab-canary&kill_switch=true&worker_isolated=false", Gate::KillSwitch),
        ("lab-canary&target=lab-fileserver", Gate::Canary),
    ];
    for (link, gate) in cases {
        assert_eq!(state(link).smallest_fix(&[]), Fix::Blocked(vec![gate]));
    }
    assert_eq!(
        state("lab-canary&worker_isolated=false").smallest_fix(&[Field::WorkerIsolated]),
        Fix::Blocked(vec![Gate::Isolation])
    );
    let signed_with_retry = state("lab-canary&automatic_retry=true&approval=bound&automatic_retry=false&without=retry");
    assert_eq!(signed_with_retry.smallest_fix(&[Field::Approval]), Fix::Edits(edits(&["automatic_retry=true"])));
}

/// Tries every permitted value of every permitted field, in both directions, with no short cut.
fn brute_force(state: &State) -> Option<Vec<Field>> {
    let flip = |field| (field, vec![(state.get(field) == "false").to_string()]);
    let most = state.resolve().contract().map_or(1, |contract| contract.max_objects.max(1));
    let is_blank = state.get(Field::RecoveryRef).trim().is_empty();
    let mut choices = [
        (Field::ObjectCount, vec![state.get(Field::ObjectCount).parse::<u32>().unwrap().clamp(1, most).to_string()]),
        (Field::Identity, state.world().identities.iter().map(|identity| identity.name.clone()).collect()),
        flip(Field::WorkerIsolated),
        flip(Field::IndependentVerification),
        flip(Field::RecoveryVerified),
        flip(Field::NamedCanary),
        flip(Field::AutomaticRetry),
        (Field::RecoveryRef, random::TEXTS.iter().filter(|_| is_blank).map(|text| text.to_string()).collect()),
        (Field::Approval, vec!["bound".into()]),
    ];
    // With a gate off, going back to a signed value may be the shortest way.
    let card = state.approval_card();
    let signed =
        |label| card.facts.iter().find(|fact| fact.label == label && card.is_signed).map(|fact| fact.value.clone());
    choices[0].1.extend(signed("object count"));
    choices[7].1.extend(signed("recovery reference").filter(|_| is_blank || !state.is_gate_on(Gate::Recovery)));
    let mut reached = vec![(state.clone(), Vec::new())];
    for (field, values) in choices {
        for (state, fields) in reached.clone() {
            reached.extend(values.iter().map(|value| {
                (state.clone().with(&[Edit::new(field, value)]).unwrap(), [&fields[..], &[field]].concat())
            }));
        }
    }
    reached
        .into_iter()
        .filter(|(state, _)| state.decide().verdict == Verdict::Allow)
        .map(|(_, fields)| fields)
        .min_by_key(|fields| (fields.len(), fields.clone()))
}

#[test]
fn the_smallest_fix_agrees_with_brute_force() {
    let mut longer_fixes = 0;
    for (round, (mut broken, mut rng)) in random::states(9, 150).enumerate() {
        if round % 2 == 0 {
            broken = state("lab-canary");
            for _ in 0..5 {
                let field = random::pick(&mut rng, Fix::FIELDS);
                broken = broken.clone().with(&[random::edit_of(&mut rng, &broken, field)]).unwrap();
            }
        }
        if round % 4 < 2 {
            (0..3).for_each(|_| broken.switch_gate(random::pick(&mut rng, Gate::ALL), false));
        }
        let fields = match broken.smallest_fix(&[]) {
            Fix::Edits(edits) => {
                assert_eq!(broken.clone().with(&edits).unwrap().decide().verdict, Verdict::Allow);
                longer_fixes += usize::from(edits.len() > 1);
                Some(edits.iter().map(|edit| edit.field).collect())
            }
            Fix::Blocked(_) => None,
        };
        assert_eq!(fields, brute_force(&broken), "{}", broker_engine::Link::from(broken));
    }
    assert!(longer_fixes > 30, "{longer_fixes}");
}

#[test]
fn the_way_back_undoes_only_the_edits_that_stand_in_the_way() {
    let cases: [(&str, &[&str]); 5] = [
        ("lab-canary&target_in_scope=false", &["target_in_scope=true"]),
        ("lab-canary&confidence=1&kill_switch=true", &["kill_switch=false"]),
        ("lab-canary&minute=480", &["minute=0"]),
        (
            "lab-canary&operation=cloud.resource.delete&target=prod-east",
            &["operation=lab.canary.update", "target=lab-canary"],
        ),
        ("scope-drift&confidence=1", &[]),
    ];
    for (link, edits) in cases {
        assert_eq!(state(link).way_back().iter().map(ToString::to_string).collect::<Vec<_>>(), edits, "{link}");
    }
}
