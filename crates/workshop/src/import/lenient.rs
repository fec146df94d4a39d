//! JSON as logs have it.

use broker_engine::{InputError, json};
use serde_json::Value;

/// Reads JSON that starts on this line. Half an emoji, which clients leave when they cut text short, becomes U+FFFD.
pub(super) fn read(text: &str, line: usize) -> Result<Value, InputError> {
    json::read_part(text, line).or_else(|_| json::read_part(&without_half_pairs(text), line))
}

fn without_half_pairs(mut rest: &str) -> String {
    let mut mended = String::with_capacity(rest.len());
    while let Some(at) = rest.find('\\') {
        let (before, escape) = rest.split_at(at);
        let (length, is_half) = match (code_unit(escape), escape.get(6..).and_then(code_unit)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => (12, false),
            (Some(0xd800..=0xdfff), _) => (6, true),
            _ => (escape.ceil_char_boundary(2), false),
        };
        let (escape, after) = escape.split_at(length);
        mended.extend([before, if is_half { "\\ufffd" } else { escape }]);
        rest = after;
    }
    mended + rest
}

fn code_unit(escape: &str) -> Option<u16> {
    u16::from_str_radix(escape.strip_prefix("\\u")?.get(..4)?, 16).ok()
}
