//! Types are read from JSON, and what does not fit is told in plain words.

use std::collections::BTreeMap;

use broker_engine::json;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Bare,
    One(u8),
    Two(bool, Option<char>),
    Named { left: i32 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Wrapped(String);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Span {
    from: u32,
    #[serde(default)]
    to: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Sample {
    shapes: Vec<Shape>,
    pair: (Wrapped, f64),
    spans: BTreeMap<String, Vec<Span>>,
    any: Value,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flat {
    #[serde(flatten)]
    span: Span,
    nothing: (),
}

fn sample() -> Sample {
    Sample {
        shapes: vec![Shape::Bare, Shape::One(1), Shape::Two(true, Some('é')), Shape::Named { left: -2 }],
        pair: (Wrapped("text".into()), 0.5),
        spans: [("a".into(), vec![Span { from: 1, to: 2 }])].into(),
        any: json!({ "z": [null, -1, 1.5, u64::MAX], "a": "" }),
    }
}

#[test]
fn every_kind_of_type_is_written_as_serde_json_writes_it_and_read_back() {
    let both = (sample(), Flat { span: Span { from: 1, to: 2 }, nothing: () });
    let written = json::value(&both);
    assert_eq!(written.to_string(), serde_json::to_string(&both).unwrap());
    assert_eq!(json::typed(&written), Ok(both));
}

#[test]
fn a_struct_may_be_a_list_of_its_values() {
    assert_eq!(json::typed(json!([[1, 2], [3]])), Ok([Span { from: 1, to: 2 }, Span { from: 3, to: 0 }]));
}

#[test]
fn a_mistake_names_its_place() {
    let cases = [
        ("/spans/a/0/to", json!("2"), "spans.a[0].to: it must be a whole number, 0 or more."),
        ("/spans/a/0", json!({}), "spans.a[0]: “from” is missing."),
        ("/spans/a/0", json!([1, 2, 3]), "spans.a[0]: it has too many or too few entries."),
        ("/shapes/1/One", json!(256), "shapes[1].One: the number is too large."),
        ("/shapes/2/Two/0", json!(1), "shapes[2].Two[0]: it must be true or false."),
        ("/shapes/0", json!({ "Bare": 1 }), "shapes[0].Bare: it is not the kind of value that belongs here."),
        ("/shapes/0", json!({ "Bare": null, "One": 1 }), "shapes[0]: it is not the kind of value that belongs here."),
        ("/pair", json!(["text", 1, 2]), "pair: it has too many or too few entries."),
    ];
    for (path, value, message) in cases {
        let mut document = json::value(&sample());
        *document.pointer_mut(path).unwrap() = value;
        assert_eq!(json::typed::<Sample>(&document).unwrap_err().to_string(), message);
    }
}
