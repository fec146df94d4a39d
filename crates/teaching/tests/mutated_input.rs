//! A quick, seeded version of the fuzzer.
#![allow(clippy::unwrap_used, clippy::indexing_slicing)]

mod readers;

use std::fs;

use fastrand::Rng;

const WORDS: &[&str] = &[
    "0",
    "1",
    "479",
    "4294967295",
    "-1",
    "1e999",
    "null",
    "true",
    "[]",
    "{}",
    "",
    " ",
    "é",
    "%",
    "=",
    "\\u0000",
    "none",
    "bound",
    "lab-canary-2",
];

/// Mostly swaps one word or number for another, which keeps the input close to valid.
fn mutate(sample: &str, rng: &mut Rng) -> Vec<u8> {
    let words: Vec<_> = sample
        .split(|letter: char| !letter.is_alphanumeric() && !"_-.".contains(letter))
        .filter(|word| !word.is_empty())
        .collect();
    let (old, new) = (
        *rng.choice(&words).unwrap(),
        if rng.bool() { *rng.choice(WORDS).unwrap() } else { *rng.choice(&words).unwrap() },
    );
    let mut bytes = sample.replacen(old, new, rng.usize(1..4)).into_bytes();
    let at = rng.usize(..bytes.len());
    match rng.u8(..10) {
        0 => bytes.truncate(at),
        1 => bytes[at] = rng.u8(..),
        _ => {}
    }
    bytes
}

#[test]
fn no_reader_panics_and_whatever_one_accepts_travels_whole() {
    let mut rng = Rng::with_seed(11);
    let mut samples: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/frozen"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|folder| folder.file_name().unwrap().to_string_lossy().starts_with('v'))
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path())
        .collect();
    samples.sort();
    for reader in
        ["link", "edit", "scenario", "design", "record", "exercise", "submission", "form", "progress-file", "resume"]
    {
        let own = samples.iter().filter(|path| path.file_name().unwrap().to_string_lossy().starts_with(reader));
        let own: Vec<_> = own.map(|path| fs::read_to_string(path).unwrap()).collect();
        let accepted =
            (0..300).filter(|round| readers::read(reader, &mutate(&own[round % own.len()], &mut rng))).count();
        assert!((5..300).contains(&accepted), "{reader} accepted {accepted} of 300");
    }
}

#[test]
fn no_change_to_one_byte_of_a_zip_panics() {
    let zip = include_bytes!("../../../tests/frozen/v1/archive.zip");
    let is_accepted = |at: &usize| {
        let mut changed = zip.to_vec();
        changed[*at] ^= 0xff;
        readers::read("archive", &zip[..*at]) | readers::read("archive", &changed)
    };
    assert!((5..zip.len()).contains(&(0..zip.len()).filter(is_accepted).count()));
}
