//! Long whole numbers, in files and under digests.

use broker_engine::json;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::assert_says;

fn read(text: &str) -> Value {
    json::read(text.as_bytes()).unwrap()
}

fn sha256(text: &str) -> String {
    format!("sha256:{}", base16ct::lower::encode_string(&Sha256::digest(text)))
}

#[test]
fn a_whole_number_keeps_every_digit_and_any_other_has_one_spelling() {
    for text in ["9007199254740993", "-123456789012345678901", &"9".repeat(400)] {
        assert_eq!(read(text).to_string(), text);
        assert_eq!(read(&format!("{text}.00")).to_string(), text);
    }
    assert_eq!(read("[1.0, 1e2, -0, 0.50, 100.0]").to_string(), "[1,100,0,0.5,100]");
    assert_says(&json::read(b"1e400").unwrap_err(), "too large");
    assert!(json::read(format!("{}0.5{}", "[".repeat(32), "]".repeat(32)).as_bytes()).is_ok());
}

#[test]
fn no_object_passes_for_a_number() {
    for before in ["", r#""a": 1,"#] {
        let text = format!(r#"{{ {before} "$serde_json::private::Number": "1" }}"#);
        assert_says(&json::read(text.as_bytes()).unwrap_err(), "is reserved");
    }
}

#[test]
fn only_the_exact_digest_tells_long_numbers_apart() {
    // RFC 8785 orders keys by UTF-16, in which the emoji comes first.
    let value = read(r#"{ "\ufb33": 1e21, "😀": [9007199254740993, "\n"], "a": { "b": 0.50 } }"#);
    let form = |digits| format!("{{\"a\":{{\"b\":0.5}},\"😀\":[{digits},\"\\n\"],\"\u{fb33}\":1e+21}}");
    assert_eq!(json::exact_digest(&value), sha256(&form("9007199254740993")));
    assert_eq!(json::digest(&value), sha256(&form("9007199254740992")));

    let huge = format!("[{}]", "9".repeat(400));
    assert_eq!(json::digest(&read(&huge)), sha256(&huge));
}
