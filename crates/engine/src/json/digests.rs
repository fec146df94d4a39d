//! Digests that do not depend on spacing or on the order of keys.

use serde_json::Value;
use sha2::{Digest, Sha256};

/// `sha256:` and the hex digest of the value's RFC 8785 form.
pub fn digest(value: &Value) -> String {
    let canonical = serde_json_canonicalizer::to_vec(value).unwrap_or_default();
    format!("sha256:{}", base16ct::lower::encode_string(&Sha256::digest(canonical)))
}

/// Adds a `digest` key that covers the rest of the document.
pub fn seal(mut document: Value) -> Value {
    let digest = digest(&document);
    document.as_object_mut().map(|keys| keys.insert("digest".into(), digest.into()));
    document
}

/// Removes the `digest` key, and says whether it matched the rest.
pub fn unseal(document: &mut Value) -> bool {
    let claimed = document.as_object_mut().and_then(|keys| keys.shift_remove("digest"));
    claimed.is_some_and(|claimed| claimed == digest(document))
}

/// A short name for a value. The prefix keeps a spreadsheet from taking it for a number.
pub(crate) fn short_id(prefix: &str, value: &Value) -> String {
    format!("{prefix}-{}", digest(value).get("sha256:".len()..).and_then(|hex| hex.get(..12)).unwrap_or_default())
}
