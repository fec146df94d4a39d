//! `verify` and `worksheet`: checking files by replay.

use std::path::{Path, PathBuf};

use broker_engine::{MAX_FILE_BYTES, Verification, VerifyResult, Worksheet, json, visible_line};
use broker_workshop::{MAX_WORKSHOP_FILE_BYTES, ReportCheck};

use crate::{Output, files};

pub fn run(paths: &[PathBuf]) -> Output {
    let mut lines = String::new();
    let code = exit_code(paths.iter().map(|path| {
        let (result, detail) = check(path);
        lines += &format!("{}: {result}: {}\n", files::name(path), visible_line(&detail));
        result
    }));
    (lines, code)
}

pub fn worksheet(paths: &[PathBuf]) -> Output {
    let mut worksheet = Worksheet::default();
    let code = exit_code(paths.iter().map(|path| {
        let checked = files::read(path, MAX_FILE_BYTES)
            .map_or_else(|error| Verification::unreadable(&error), |bytes| Verification::of_file(&bytes));
        worksheet.add(&files::name(path), &checked);
        checked.result
    }));
    (worksheet.to_csv(), code)
}

/// Checks a workshop's report, or else a record.
fn check(path: &Path) -> (VerifyResult, String) {
    let record = match files::read(path, MAX_WORKSHOP_FILE_BYTES) {
        Err(error) => Verification::unreadable(&error),
        Ok(bytes) => match json::read_within(&bytes, MAX_WORKSHOP_FILE_BYTES).ok().and_then(ReportCheck::of) {
            Some(report) => return (report.result, report.detail),
            None => Verification::of_file(&bytes),
        },
    };
    (record.result, record.detail)
}

/// The lowest exit code above 0, else 0.
fn exit_code(results: impl Iterator<Item = VerifyResult>) -> u8 {
    results.map(|result| result as u8).filter(|code| *code > 0).min().unwrap_or(0)
}
