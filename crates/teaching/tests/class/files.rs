//! Exports, mails and zips.

use std::io::Write;

use broker_engine::json;
use broker_teaching::{Archive, Gradebook, HandIns};
use serde_json::json;

use crate::{frozen, frozen_exercise, handing_in::HandingIn, rows, scores, work};

#[test]
fn a_forms_export_gives_one_row_a_response_however_it_was_saved() {
    let form = frozen("form.csv");
    let windows_1252 = form.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    let saved = [
        (form.clone().into_bytes(), 0),
        (windows_1252, 0),
        (format!("\u{feff}{}", form.replace('\n', "\r\n")).into_bytes(), 0),
        (form.replace(',', ";").replace("Fine;", "Fine,").into_bytes(), 0),
        (form.replace(',', "\t").into_bytes(), 0),
        (format!("Week 1,,,\r\n,,,\r\n{form},,,\r\n").into_bytes(), 2),
    ];
    for (bytes, above) in saved {
        let rows = rows(&frozen_exercise(), bytes);
        let seen: Vec<_> = rows.iter().map(|row| (row.source.clone(), row.score())).collect();
        let expected = [(2, Some(5)), (3, None), (4, None), (5, None)];
        assert_eq!(seen, expected.map(|(row, score)| (format!("file, row {}", row + above), score)));
        assert!(rows[1].flags[0].starts_with("Duplicate: file, row"));
        assert!(rows[2].flags[0].contains("cut short") && rows[3].flags[0].contains("“Cy cy@"));
    }
}

#[test]
fn a_code_is_read_from_a_quoted_reply_and_after_autocorrect() {
    let exercise = frozen_exercise();
    let first_version = |number| format!("lab1.{}.", json::pack(&work(&exercise, &format!("{number}"), 1).to_json()));
    let with_hyphens = (0..500).map(first_version).find(|code| code.contains("--")).unwrap();
    for code in [with_hyphens, work(&exercise, "Ann", 1).to_code()] {
        let lines = code.as_bytes().chunks(60).map(|line| format!("> > {}\r\n", str::from_utf8(line).unwrap()));
        let texts = [
            format!(
                "Hello, Bo,\r\n\r\nOn Monday, ann@lab1.example wrote:\r\n{}\r\nThanks, Ann",
                lines.collect::<String>()
            ),
            code.replace("--", "—"),
            code.replace("--", "–"),
            format!("Code\n{}\nThanks for the class\n", code.trim_end_matches('.')),
        ];
        texts.iter().for_each(|text| assert_eq!(scores(&exercise, text), [Some(1)], "{text}"));
    }
}

#[test]
fn a_huge_list_of_edits_is_refused_with_the_limit() {
    let with_edits = |count| {
        let mut file = work(&frozen_exercise(), "Ann", 0).to_json();
        file["attempts"][1]["answer"] = json!({ "edits": vec!["approval=bound"; count] });
        rows(&frozen_exercise(), format!("lab2.{}.", json::pack_as_letters(&file))).remove(0)
    };
    assert_eq!(with_edits(100).score(), Some(0));
    assert!(with_edits(101).flags[0].contains("100 changes"));
    assert!(with_edits(20_000).flags[0].contains("250 KB"));
}

#[test]
fn no_part_of_a_name_becomes_a_formula_whatever_parts_the_cells() {
    let mut hand_ins = HandIns::default();
    for name in ["a;=1+1", "b; \"@SUM(1)", "c\t+1", "d\n-1", "e\u{1b}[2J\u{9b}"] {
        hand_ins.add_codes(&work(&frozen_exercise(), name, 1).to_code());
    }
    let csv = Gradebook::new(&frozen_exercise(), &hand_ins).unwrap().to_csv();
    let mut cells = csv.split([';', '\t', '\n']).map(|cell| cell.trim_start_matches([' ', '"']));
    assert!(!cells.any(|cell| cell.starts_with(['=', '+', '-', '@'])), "{csv}");
    assert!(csv.contains("\"a;'=1+1\"") && !csv.contains(['\u{1b}', '\u{9b}']));
}

fn zip(files: impl IntoIterator<Item = (String, usize)>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (path, size) in files {
        let (mut entry, _) =
            archive.new_file(&path).compression_method(rawzip::CompressionMethod::DEFLATE).start().unwrap();
        // Each holds one byte, whatever size it claims.
        entry.write_all(&miniz_oxide::deflate::compress_to_vec(b"x", 1)).unwrap();
        entry.finish(rawzip::DataDescriptorOutput::new(rawzip::crc32(b"x"), size as u64)).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[test]
fn a_zip_is_held_to_the_limits_before_it_is_unpacked() {
    let of = |count, size| zip((0..count).map(|number| (format!("{number}.json"), size)));
    let refusal = |zip: &[u8]| Archive::files(zip).unwrap_err().to_string();
    assert_eq!(Archive::files(&of(5_000, 1)).unwrap()[4_999].unpack().unwrap(), b"x");
    assert!(refusal(&of(5_001, 1)).contains("5,000 files") && refusal(&of(11, 5_000_000)).contains("50 MB"));
    assert!(refusal(&of(1, 1)[..40]).contains("cut short"));
    assert!(refusal(&zip([("[Content_Types].xml".into(), 1)])).contains("Save it as CSV"));
    for (size, cause) in [(5_000_001, "5 MB"), (0, "damaged"), (2, "damaged")] {
        assert!(Archive::files(&of(1, size)).unwrap()[0].unpack().unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_letter_that_changed_in_a_zip_is_damage_and_not_the_trainees_edit() {
    let mut zip = include_bytes!("../../../../tests/frozen/v1/archive.zip").to_vec();
    let code = zip.windows(5).position(|bytes| bytes == b"lab1.").unwrap();
    zip[code + 9] ^= 1;
    let files = Archive::files(&zip).unwrap();
    assert!(files[0].unpack().is_ok());
    assert!(files[1].unpack().unwrap_err().to_string().contains("damaged in the zip"));
}

#[test]
fn a_one_column_export_lists_the_rows_with_no_code() {
    let export = format!("Code\r\nLate, sorry\r\n{}\r\nI was ill\r\n", frozen("submission-code.txt").trim());
    assert_eq!(scores(&frozen_exercise(), &export), [None, Some(5), None]);
    let with_a_blank_row = format!("{export}\r\n{}", work(&frozen_exercise(), "Bo", 5).to_code());
    assert_eq!(scores(&frozen_exercise(), with_a_blank_row), [None, Some(5), None, Some(5)]);
}
