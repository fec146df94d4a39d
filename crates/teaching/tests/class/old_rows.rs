//! Rows that an earlier release stored keep the table that they had.

use broker_teaching::Received;
use serde_json::json;

use crate::whose::{Teacher, code, deny, hold};

fn stored(files: &[(&str, &str)]) -> Teacher {
    let mut teacher = Teacher::default();
    for (source, text) in files {
        let row: Received =
            serde_json::from_value(json!({ "source": source, "content": { "hand_in": text } })).unwrap();
        assert_eq!(Received::from_file(source, Ok(text.to_string())), std::slice::from_ref(&row));
        teacher.rows.push(row);
    }
    teacher
}

#[test]
fn they_are_sorted_by_their_paths_even_where_that_was_wrong() {
    let (hold, deny, ann) = (hold(), deny(), code("Ann Lee", "1"));
    let mut teacher = stored(&[
        ("class/ann/a.txt", &ann),
        ("class/ann/b.json", &hold),
        ("handins.zip/monday/bo.json", &hold),
        ("handins.zip/monday/cy.json", &deny),
        ("Week 1_zoe_li_attempt_2026-01-31-09-00-00_a.json", &hold),
        ("Week 1_ben_li_attempt_2026-01-31-09-00-00_a.json", &deny),
        ("dee.eml/mine.json", &hold),
    ]);
    assert_eq!(teacher.table(), ["Ann Lee 2", "monday 2", "li 2", "dee 1"]);

    teacher.add_records(None, &["monday/bo.json", "monday/eve.json"]);
    assert_eq!(teacher.table(), ["Ann Lee 2", "monday 2", "li 2", "dee 1", "eve 1"]);
}

#[test]
fn renaming_one_changes_no_other() {
    let (hold, deny) = (hold(), deny());
    let mut teacher = stored(&[("all/a/ann.json", &hold), ("all/a/bo.json", &deny), ("all/a/cy.json", &hold)]);
    assert_eq!(teacher.table(), ["a/ann 1", "a/bo 1", "a/cy 1"]);
    teacher.give(&[2], "Cy");
    assert_eq!(teacher.table(), ["a/ann 1", "a/bo 1", "Cy 1"]);
}
