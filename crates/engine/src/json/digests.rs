//! Digests that do not depend on spacing or on the order of keys.

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::numbers::{has_number, is_long};

/// `sha256:` and the hex digest of the value's RFC 8785 form, which rounds every number to a float.
pub fn digest(value: &Value) -> String {
    // That form has no place for a whole number of hundreds of digits.
    serde_json_canonicalizer::to_vec(value).map_or_else(|_| exact_digest(value), |canonical| hash(&canonical))
}

/// The same as [`digest`], but a whole number keeps every digit.
pub fn exact_digest(value: &Value) -> String {
    hash(exact_form(value).as_bytes())
}

fn hash(bytes: &[u8]) -> String {
    format!("sha256:{}", base16ct::lower::encode_string(&Sha256::digest(bytes)))
}

/// The library writes every part that holds no long number.
fn exact_form(value: &Value) -> String {
    if !has_number(value, is_long) {
        return serde_json_canonicalizer::to_string(value).unwrap_or_default();
    }
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(exact_form).collect::<Vec<_>>().join(",")),
        Value::Object(keys) => {
            let mut entries: Vec<_> = keys.iter().collect();
            entries.sort_by(|(one, _), (other, _)| one.encode_utf16().cmp(other.encode_utf16()));
            let entry = |(key, item): (&String, _)| format!("{}:{}", Value::from(key.as_str()), exact_form(item));
            format!("{{{}}}", entries.into_iter().map(entry).collect::<Vec<_>>().join(","))
        }
        Value::Number(_) | Value::Null | Value::Bool(_) | Value::String(_) => value.to_string(),
    }
}

/// Adds a `digest` key that covers the rest of the document.
pub fn seal(document: Value) -> Value {
    seal_with(document, digest)
}

/// The same as [`seal`], with this kind of digest.
pub fn seal_with(mut document: Value, digest: fn(&Value) -> String) -> Value {
    let digest = digest(&document);
    document.as_object_mut().map(|keys| keys.insert("digest".into(), digest.into()));
    document
}

/// Removes the `digest` key, and says whether it matched the rest.
pub fn unseal(document: &mut Value) -> bool {
    unseal_with(document, digest)
}

/// The same as [`unseal`], with this kind of digest.
pub fn unseal_with(document: &mut Value, digest: fn(&Value) -> String) -> bool {
    let claimed = document.as_object_mut().and_then(|keys| keys.shift_remove("digest"));
    claimed.is_some_and(|claimed| claimed == digest(document))
}

/// A short name for a value. The prefix keeps a spreadsheet from taking it for a number.
pub(crate) fn short_id(prefix: &str, value: &Value) -> String {
    format!("{prefix}-{}", digest(value).get("sha256:".len()..).and_then(|hex| hex.get(..12)).unwrap_or_default())
}
