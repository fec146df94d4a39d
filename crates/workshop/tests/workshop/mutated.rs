//! A quick, seeded version of the fuzzer.

use crate::{frozen, readers};

#[test]
fn no_reader_panics_and_whatever_one_accepts_travels_whole() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (reader, sample) in [
        ("workshop", "workshop.json"),
        ("replay", "replay.json"),
        ("import", "import-tools.json"),
        ("import", "import-log.jsonl"),
        ("target", "v2/target-path.txt"),
        ("target", "v2/target-url.txt"),
        ("target", "v2/target-email.txt"),
        ("target", "v2/target-command.txt"),
    ] {
        let sample = frozen(sample);
        assert_eq!(readers::read(reader, &sample), Some(true));
        let mut mutated = || {
            let (mut bytes, at) = (sample.clone(), rng.usize(..sample.len()));
            match rng.u8(..6) {
                0 => bytes.truncate(at),
                1 => bytes[at] = rng.u8(..),
                _ => bytes[at] = *rng.choice(b"[]{},:\"\\\n*/0a ").unwrap(),
            }
            bytes
        };
        let accepted = (0..300).filter(|_| readers::read(reader, &mutated()) == Some(true)).count();
        assert!((5..300).contains(&accepted), "{reader} accepted {accepted} of 300");
    }
}

#[test]
fn no_place_is_offered_that_would_not_cover_its_target() {
    for target in ["./ a", "base:\t541/a"] {
        assert_eq!(readers::read("target", format!("x\n{target}").as_bytes()), Some(true));
    }
}
