//! Links as articles, mail and chat pass them on.

use broker_engine::{Field, Link, RecordKey, State};
use serde_json::json;

use crate::{assert_says, custom, random, state};

fn link(text: &str) -> Link {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn escaped_ampersands_and_tracking_keys_change_nothing() {
    let clean = link("scenario=lab-canary&minute=3&fault=lost_reply");
    for worn in [
        "scenario=lab-canary&amp;minute=3&amp;fault=lost_reply",
        "scenario=lab-canary&amp;amp;minute=3&#038;fault=lost_reply&amp;",
        "scenario=lab-canary&minute=3&fault=lost_reply&utm_source=x&UTM_Medium=y&amp;fbclid=z",
        "scenario=lab-canary&minute=3&fault=lost_reply?utm_source=x&gclid=1",
        "scenario=lab-canary&minute=3&fault=lost_reply&).",
    ] {
        assert_eq!(link(worn), clean, "{worn}");
    }
    for misspelt in ["amp;minut=3", "utm=x", "amp=1"] {
        assert_says(&format!("scenario=lab-canary&{misspelt}").parse::<Link>().unwrap_err(), "not a known field");
    }
}

#[test]
fn a_sentences_punctuation_is_dropped_from_all_but_free_text() {
    let packed = Link::from(State::new(custom(|_| {}).unwrap())).to_string();
    let links = [
        "scenario=scope-drift",
        "kill_switch=true",
        "minute=3",
        "approval=generic",
        "identity=audit-reader",
        "arguments=%7B%7D",
        "fault=lost_reply",
        "v=1",
        &packed,
    ];
    for end in [".", ")", ").", ",", "!", "?", "”", ">", "%29"] {
        for clean in links {
            assert_eq!(link(&format!("{clean}{end}")), link(clean), "{clean}{end}");
        }
    }
    assert_eq!(link("rationale=Why+(not?).").state.get(Field::Rationale), "Why (not?).");
    assert_eq!(link("reader_output=No.").option(RecordKey::ReaderOutput), Some("No."));

    let dotted = custom(|file| file["world"]["identities"][1]["name"] = json!("J. R.")).unwrap();
    let dotted = Link::from(State::new(dotted).with(&crate::edits(&["identity=J. R."])).unwrap());
    assert_eq!(link(&dotted.to_string()), dotted);
}

/// GitHub's Markdown trims `?!.,:*_~` and more from the end of an address, and chats take `*` for bold type.
#[test]
fn no_link_ends_in_anything_that_an_autolinker_trims() {
    let endings = ["_", ".", "*", ",", "-", " ", "~", ")", ";", "", "é"].map(|text| {
        let mut state = state("lab-canary");
        state.set(Field::RecoveryRef, text).unwrap();
        state
    });
    let packed = (0..2000).map(|number| State::new(custom(|file| file["story"] = json!(number.to_string())).unwrap()));
    for state in random::states(12, 2000).map(|(state, _)| state).chain(endings).chain(packed) {
        let text = Link::from(state.clone()).to_string();
        assert!(text.ends_with(|last: char| last.is_ascii_alphanumeric()) && !text.contains('*'), "{text}");
        assert_eq!(link(&text).state, state);
    }
}

#[test]
fn a_gate_may_go_by_its_label_and_faults_may_share_a_key() {
    use broker_engine::{Fault, Gate};
    for gate in Gate::ALL {
        for name in [gate.label().to_owned(), gate.label().to_uppercase(), gate.id().replace('_', "%20")] {
            assert_eq!(state(&format!("lab-canary&without={name}")).without(), [*gate], "{name}");
        }
    }
    let without = state("lab-canary&without=Impact, scope+Kill+switch object_cap").without();
    assert_eq!(without, [Gate::HighImpact, Gate::Scope, Gate::KillSwitch, Gate::ObjectCap]);
    assert!("without=kill".parse::<Link>().is_err());

    let listed: Link = "fault=expired,+lost_reply.".parse().unwrap();
    assert_eq!(listed.faults(), Ok(vec![Fault::Expired, Fault::LostReply]));
    assert_eq!(listed, "fault=expired&fault=lost_reply".parse().unwrap());
}
