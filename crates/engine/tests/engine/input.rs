use broker_engine::{Edit, Field, Link, MAX_FILE_BYTES, json};
use serde_json::json;

use crate::{assert_says, custom, state};

#[test]
fn a_bad_value_names_its_field_and_changes_nothing() {
    let arguments = |count| {
        json::value(&(0..count).map(|n| (n.to_string(), "x")).collect::<std::collections::BTreeMap<_, _>>()).to_string()
    };
    let cases = [
        (Field::ObjectCount, "12x".into(), "not a whole number"),
        (Field::ObjectCount, "".into(), "a number is needed"),
        (Field::ObjectCount, "+1".into(), "not a whole number"),
        (Field::ObjectCount, "1000000001".into(), "out of range"),
        (Field::Minute, "99999999999999999999".into(), "out of range"),
        (Field::Confidence, "101".into(), "0 to 100"),
        (Field::KillSwitch, "yes".into(), "neither true nor false"),
        (Field::Identity, "root".into(), "“root” is not a known identity"),
        (Field::Approval, "signed".into(), "none, generic, bound"),
        (Field::Arguments, r#"{"a":"1","a":"2"}"#.into(), "“a” is given twice"),
        (Field::Arguments, r#"{"a":1}"#.into(), "not text"),
        (Field::Arguments, "[]".into(), "not a JSON object"),
        (Field::Arguments, arguments(33), "limit of 32"),
        (Field::Rationale, "é".repeat(2001), "2000 characters"),
    ];
    for (field, value, words) in cases {
        let mut edited = state("lab-canary");
        let error = edited.set(field, &value).unwrap_err();
        assert_eq!((error.place(), &edited), (field.id(), &state("lab-canary")));
        assert_says(&error, words);
    }
    for (field, value) in [
        (Field::ObjectCount, "1000000000".into()),
        (Field::Arguments, arguments(32)),
        (Field::Rationale, "🙂".repeat(2000)),
    ] {
        assert_eq!(state("lab-canary").set(field, &value), Ok(()));
    }
    assert_says(&"minute".parse::<Edit>().unwrap_err(), "FIELD=VALUE");
}

#[test]
fn a_bad_link_names_its_cause() {
    let cases = [
        ("scenario=lab-canary&recovry_verified=false", "“recovry_verified” is not a known field"),
        ("scenario=lab-canary&minute=soon", "minute: “soon”"),
        ("scenario=lab", "“lab” is not a known scenario"),
        ("scenario=lab-canary&scenario=scope-drift", "given twice"),
        ("scenario=lab-canary&rationale=%E4%BD", "not UTF-8"),
        ("v=2&scenario=lab-canary", "newer link version"),
        ("scenario=custom", "cut short"),
    ];
    for (link, words) in cases {
        assert_says(&link.parse::<Link>().unwrap_err(), words);
    }
    assert_eq!("#v=1& Scenario = Lab-Canary &MINUTE=3&".parse::<Link>().unwrap().state, state("lab-canary&minute=3"));
}

#[test]
fn a_link_with_a_custom_scenario_notices_any_lost_end() {
    let link =
        Link::from(broker_engine::State::new(custom(|file| file["world"]["engagement"] = json!("mine")).unwrap()))
            .to_string();
    assert!(link.parse::<Link>().unwrap().state.scenario().has_custom_world());
    for cut in 1..link.len() - "scenario=".len() {
        assert!(link[..link.len() - cut].parse::<Link>().is_err(), "{cut} characters cut");
    }
    assert_says(&link[..link.len() - 10].parse::<Link>().unwrap_err(), "cut short");
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(json::read(nested(32).as_bytes()).is_ok());
    assert_says(&json::read(nested(33).as_bytes()).unwrap_err(), "32 levels");
    assert!(json::read(format!("0{}", " ".repeat(MAX_FILE_BYTES - 1)).as_bytes()).is_ok());
    assert_says(&json::read(&vec![b' '; MAX_FILE_BYTES + 1]).unwrap_err(), "5 MB");

    let bomb = json::pack(&json!(" ".repeat(2 * MAX_FILE_BYTES)));
    assert!(bomb.len() < 20_000);
    assert_says(&format!("world={bomb}").parse::<Link>().unwrap_err(), "5 MB");
}

#[test]
fn a_number_may_be_grouped_as_the_lab_writes_it_and_in_no_other_way() {
    let typed = |text: &str| {
        let mut state = crate::state("directory-inspection");
        state.set(broker_engine::Field::ObjectCount, text).ok().map(|_| state.resolve().object_count())
    };
    assert_eq!(
        ["5,000", " 1,000,000 ", "1,5", "50,00", ",500"].map(typed),
        [Some(5000), Some(1_000_000), None, None, None]
    );
}
