//! Anyone's text, and plurals.

use broker_engine::{InputError, Sentence, counted, json, plural, spreadsheet, visible, visible_line};
use serde_json::json;

const TEXT: &str = "ab\u{202e}cd\u{9b}\u{fffe}";
const SHOWN: &str = "ab[U+202E]cd[U+009B][U+FFFE]";

#[test]
fn what_would_act_is_shown_and_all_else_stays() {
    assert_eq!(visible(TEXT), SHOWN);
    assert_eq!(
        visible("\0\u{1b}\u{7f}\u{202a}\u{2066}\u{2069}\u{ffff}"),
        "[U+0000][U+001B][U+007F][U+202A][U+2066][U+2069][U+FFFF]"
    );
    let plain = "Zoë 李 שלום 👩\u{200d}💻\ta\r\nb";
    assert_eq!(visible(plain), plain);
    assert_eq!(visible_line("a\nb\u{202e}"), "a\u{fffd}b[U+202E]");
}

#[test]
fn sentences_errors_and_csv_show_it() {
    for text in [
        Sentence::fill("`{name}`", &[("name", TEXT.into())]).to_string(),
        Sentence::verbatim(TEXT).to_string(),
        InputError::new(TEXT).to_string(),
        InputError::about(TEXT, "is wrong").advise(TEXT).at(TEXT).to_string(),
        spreadsheet(&[vec![TEXT.into()]]),
    ] {
        assert!(text.contains(SHOWN) && !text.contains(['\u{202e}', '\u{9b}', '\u{fffe}']), "{text:?}");
    }
}

#[test]
fn json_escapes_it_and_stays_the_same_json() {
    let value = json!({ TEXT: [TEXT, "\\\u{9b}"] });
    for text in [json::pretty(&value), json::compact(&value)] {
        assert!(text.is_ascii() && text.contains(r"ab\u202ecd\u009b\ufffe"), "{text:?}");
        assert_eq!(json::read(text.as_bytes()), Ok(value.clone()));
    }
}

#[test]
fn only_one_is_singular() {
    assert_eq!([0, 1, 2, 1_000].map(|count| counted(count, "gate")), ["0 gates", "1 gate", "2 gates", "1,000 gates"]);
    assert_eq!([0, 1, 5].map(|count| plural(count, "is", "are")), ["are", "is", "are"]);
}
