//! The stated limits on a workshop.

use broker_engine::InputError;
use serde_json::Value;

/// The most tools in a workshop.
pub const MAX_TOOLS: usize = 2_000;
/// The most places in a workshop.
pub const MAX_PLACES: usize = 2_000;
/// The most calls in all of a workshop's traces.
pub const MAX_CALLS: usize = 100_000;
/// The most targets of one call.
pub const MAX_TARGETS: usize = 1_000;
/// A CSV report repeats a trace's name in every row, so it keeps only this many characters of one.
pub(crate) const MAX_NAME_IN_CSV: usize = 200;
/// The largest log or tool list.
pub const MAX_INPUT_BYTES: usize = 50_000_000;
/// The largest workshop that an import may make, written on one line. Without its reasons, its report is at most
/// twice as large, and 300 bytes a call more.
pub(crate) const MAX_IMPORTED_BYTES: usize = 100_000_000;
/// The largest workshop or report, and so the most to read of any file for the workshop.
pub const MAX_WORKSHOP_FILE_BYTES: usize = 250_000_000;

const _: () = assert!(2 * MAX_IMPORTED_BYTES + 300 * MAX_CALLS < MAX_WORKSHOP_FILE_BYTES);

pub(crate) fn check_count(count: usize, limit: usize, things: &str) -> Result<(), InputError> {
    if count > limit { Err(too_many(things, limit)) } else { Ok(()) }
}

pub(crate) fn too_many(things: &str, limit: usize) -> InputError {
    InputError::new(format!("there are more {things} than the limit of {limit}"))
}

/// Refuses arguments or a schema that, inside a report, would pass the lab's limit on nesting.
pub(crate) fn check_depth(value: &Value) -> Result<(), InputError> {
    const DEEPEST: usize = 26;
    if depth(value) > DEEPEST {
        return Err(InputError::new(format!("it is nested deeper than the limit of {DEEPEST} levels")));
    }
    Ok(())
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(keys) => 1 + keys.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
