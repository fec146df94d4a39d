//! What happens to a link on its way through articles, mail and chat, and how it is undone or avoided.

/// What HTML leaves at the start of a key when it escapes the `&` before it.
const ESCAPED_AMPERSANDS: &[&str] = &["amp;", "#38;", "#038;", "#x26;"];

const TRACKING_PREFIXES: &[&str] = &["utm_", "mc_", "mtm_", "pk_", "_hs", "__hs"];
const TRACKING_KEYS: &[&str] = &[
    "fbclid",
    "gclid",
    "dclid",
    "gbraid",
    "wbraid",
    "msclkid",
    "twclid",
    "ttclid",
    "yclid",
    "igshid",
    "igsh",
    "mkt_tok",
    "li_fat_id",
    "_ga",
    "_gl",
];

/// What a sentence puts after a link. No id, number or packed value ends in any of it.
const PUNCTUATION: &[char] =
    &['.', ',', ';', ':', '!', '?', ')', ']', '>', '*', '"', '\'', '”', '’', '»', '…', '。', '、', '）'];

/// The keys, in lower case, and their values, without what others have added.
pub(super) fn pairs(fragment: &str) -> impl Iterator<Item = (String, String)> {
    let pairs =
        fragment.split('&').map(without_tracking_query).flat_map(|pair| form_urlencoded::parse(pair.as_bytes()));
    pairs.map(|(key, value)| (plain_key(&key), value.into_owned())).filter(|(key, value)| {
        let is_empty = without_punctuation(key).is_empty() && value.is_empty();
        !is_empty && !is_tracking(key)
    })
}

/// Some trackers add `?utm_source=…` to the end of an address, whether or not it has a fragment.
fn without_tracking_query(pair: &str) -> &str {
    match pair.rsplit_once('?') {
        Some((own, added)) if added.split_once('=').is_some_and(|(key, _)| is_tracking(key)) => own,
        _ => pair,
    }
}

fn plain_key(key: &str) -> String {
    let key = key.trim().to_ascii_lowercase();
    let mut rest = key.as_str();
    while let Some(shorter) = ESCAPED_AMPERSANDS.iter().find_map(|escape| rest.strip_prefix(escape)) {
        rest = shorter;
    }
    rest.to_owned()
}

fn is_tracking(key: &str) -> bool {
    TRACKING_KEYS.contains(&key) || TRACKING_PREFIXES.iter().any(|prefix| key.starts_with(prefix))
}

pub(super) fn without_punctuation(value: &str) -> &str {
    value.trim_end().trim_end_matches(PUNCTUATION)
}
