//! The expected decisions, checked both natively and in a browser.

use broker_engine::{Edit, Gate, Level, Scenario, State, Verdict};

#[derive(serde::Deserialize)]
struct Case {
    name: String,
    scenario: String,
    set: Vec<Edit>,
    verdict: Verdict,
    level: Level,
    failed: Vec<Gate>,
}

pub fn check_all() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("decisions.json")).unwrap();
    assert_eq!(cases.len(), 65);
    for case in cases {
        let decision = State::new(Scenario::find(&case.scenario).unwrap()).with(&case.set).unwrap().decide();
        let failed: Vec<_> = decision.failures().map(|result| result.gate).collect();
        assert_eq!(
            (decision.verdict, decision.level, failed),
            (case.verdict, case.level, case.failed),
            "{}: {}",
            case.scenario,
            case.name
        );
    }
}
