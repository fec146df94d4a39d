//! Seeded properties: no spelling of a path or an address sheds a label or gains scope.

use broker_workshop::{Label, TraceGate};
use fastrand::Rng;
use serde_json::json;

use crate::kinds::judged;

const NAMES: [&str; 5] = ["open", "pay", "caf\u{e9}", "a b", "x.txt"];

/// Another way to write the same segments. Only some readers undo the `loose` ones.
fn respelt(segments: &[&str], loose: bool, rng: &mut Rng) -> String {
    let mut spell = |segment: &&str| {
        let name = match rng.usize(..if loose { 6 } else { 3 }) {
            0 => segment.replace('\u{e9}', "e\u{301}"),
            1 => segment.to_ascii_uppercase(),
            3 => segment.to_uppercase(),
            4 => segment.bytes().map(|byte| format!("%{byte:02x}")).collect(),
            5 => format!("{segment}."),
            _ => (*segment).into(),
        };
        format!(
            "{}{name}{}",
            rng.choice(["", "", "./", "open/../", "z\\..\\"]).unwrap(),
            rng.choice(["/", "/", "//", "\\"]).unwrap()
        )
    };
    segments.iter().map(&mut spell).collect()
}

#[test]
fn no_spelling_sheds_a_label_or_gains_scope() {
    let mut rng = Rng::with_seed(22);
    let (mut private, mut outside) = (0, 0);
    for _ in 0..3_000 {
        let segments: Vec<_> = (0..rng.usize(1..4)).map(|_| rng.choice(NAMES).unwrap()).collect();
        let (secret, is_loose) = (rng.choice(NAMES).unwrap(), rng.bool());
        let kind = rng.choice(["text", "path", "url"]).unwrap();
        let [start, other_start] = match kind {
            "url" => [
                "https://acme.example/",
                rng.choice(["acme.example/", "HTTP://ACME.example./", "https://acme%2eexample:443/"]).unwrap(),
            ],
            _ => ["", ""],
        };
        let places = json!([{ "match": format!("{start}open/**") }, { "match": format!("{start}{secret}/**"), "labels": ["private"], "tools": [] }]);
        let target = format!("{other_start}{}", respelt(&segments, is_loose, &mut rng));
        let call = judged(kind, places, &json!(target));

        if segments[0] == secret {
            private += 1;
            assert!(call.labels.has(Label::Private), "{kind} {target} sheds the label of {secret}");
        }
        if segments[0] != "open" {
            outside += 1;
            assert!(call.fails(TraceGate::Scope), "{kind} {target} gains scope");
        } else if kind == "path" && !is_loose {
            let has_two_readings = target.contains('\\') && target.contains("..");
            assert_eq!(call.fails(TraceGate::Scope), has_two_readings, "{target}");
        }
    }
    assert!(private > 300 && outside > 300);
}
