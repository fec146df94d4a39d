use broker_engine::{Gate, Verification, Worksheet, policy_contract, spreadsheet};
use serde_json::json;

use crate::state;

fn cells(csv: &str) -> Vec<Vec<String>> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).from_reader(csv.strip_prefix('\u{feff}').unwrap().as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

#[test]
fn no_cell_becomes_a_formula_a_number_or_two_cells() {
    let typed = [
        "=1+1",
        "- rolled back",
        "@owner",
        " +1",
        "\t=1",
        "007",
        "1/2",
        "1e5",
        "é",
        "two\nlines",
        "a,\"b\";c",
        "12 resources",
    ];
    let shown = [
        "'=1+1",
        "'- rolled back",
        "'@owner",
        "' +1",
        "'\t'=1",
        "'007",
        "'1/2",
        "'1e5",
        "é",
        "two\nlines",
        "a,\"b\";c",
        "12 resources",
    ];
    assert_eq!(cells(&spreadsheet(&[typed.map(Into::into).to_vec()])), [shown]);
    assert_eq!(spreadsheet(&[vec![json!(12), json!(null), json!(["=a", "b"])]]), "\u{feff}12,\"\",\"'=a; b\"\r\n");
}

#[test]
fn the_worksheet_has_a_row_for_each_file_and_believes_only_verified_ones() {
    let mut worksheet = Worksheet::default();
    let headings = cells(&worksheet.to_csv()).concat().join(" ");
    for topic in [
        "proposal",
        "resolved",
        "identity",
        "decision",
        "capability",
        "execution",
        "verification",
        "negative_control",
        "rollback",
        "evidence_limits",
    ] {
        assert!(headings.contains(topic), "{topic}");
    }

    let mut forged = state("production-delete").record().json().clone();
    forged["decision"]["verdict"] = json!("allow");
    worksheet.add("run.json", &Verification::of(state("lab-canary&rationale==1%2B1").run(&[]).unwrap().json().clone()));
    worksheet.add("held.json", &Verification::of(state("lab-canary&recovery_verified=false").record().json().clone()));
    worksheet.add("@forged.json", &Verification::of(forged));
    worksheet.add("weak.json", &Verification::of(state("scope-drift&without=scope").run(&[]).unwrap().json().clone()));
    let mut rows = cells(&worksheet.to_csv());
    let weak: std::collections::BTreeMap<_, _> = rows[0].clone().into_iter().zip(rows.pop().unwrap()).collect();
    assert_eq!(
        ["decision_verdict", "decision_without", "decision_whole_verdict", "harm"].map(|name| weak[name].as_str()),
        ["allow", "scope", "deny", "out_of_scope"]
    );
    let column = |name| {
        rows[1..]
            .iter()
            .map(|row| row[rows[0].iter().position(|heading| heading == name).unwrap()].as_str())
            .collect::<Vec<_>>()
    };
    assert_eq!(column("file"), ["run.json", "held.json", "'@forged.json"]);
    assert_eq!(column("record_check"), ["verified", "verified", "mismatch"]);
    assert_eq!(column("decision_verdict"), ["allow", "hold", ""]);
    assert_eq!(column("decision_failed_gates"), ["", "recovery; approval", ""]);
    assert_eq!(column("rollback"), ["confirmed", "", ""]);
    assert_eq!(column("proposal_rationale")[0], "'=1+1");
    assert!(column("record_digest")[0].starts_with("sha256:") && column("capability_id")[0].starts_with("cap-"));
}

#[test]
fn the_contract_states_the_policy() {
    let contract = policy_contract().unwrap();
    assert_eq!(
        contract["denial_rules"]["otherwise_hold_if_any_fails"],
        json!(["object_cap", "isolation", "verification", "retry", "canary", "recovery", "approval"])
    );
    assert_eq!(
        (&contract["gates"][Gate::Quarantine as usize]["id"], &contract["gates"][Gate::Quarantine as usize]["levels"]),
        (&json!("quarantine"), &json!(["L2", "L3"]))
    );
    let length = |path| contract.pointer(path).unwrap().as_array().unwrap().len();
    assert_eq!(
        ["/levels", "/gates", "/proposal_fields", "/setup_fields", "/approval/binds"].map(length),
        [4, 16, 10, 13, 19]
    );
    assert_eq!(contract["record"]["shape"]["run"]["sends"], "integer");
}

#[test]
fn with_retry_off_the_claim_about_a_lost_reply_fails() {
    let row = broker_engine::EVIDENCE_MATRIX.last().unwrap();
    assert_eq!([&[][..], &[Gate::Retry]].map(|without| row.positive.holds(without).unwrap()), [true, false]);
}
