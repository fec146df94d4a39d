//! Targets that two common readers would read differently. Only a small, plain form of each kind is accepted.

/// Windows parts segments at a backslash and Linux does not, so they climb to different folders.
pub(super) fn in_path(path: &str) -> bool {
    path.contains('\\') && path.split(['/', '\\']).any(|segment| segment == "..")
}

/// A browser mends such an address in one way, and curl in another.
pub(super) fn in_address(address: &str) -> bool {
    let has_scheme = |(scheme, _): &(&str, &str)| !scheme.contains(['/', '?', '#']);
    let (scheme, rest) = address.split_once(":/").filter(has_scheme).unwrap_or(("", address));
    let host = rest.trim_start_matches('/').split(['/', '?', '#']).next().unwrap_or_default();
    address.contains(|letter: char| letter == '\\' || letter.is_control())
        || [scheme, host].iter().any(|part| part.contains(char::is_whitespace))
}

/// Bash reads `&>` as a redirection, and dash as the end of a command. A joined line can start a comment.
pub(super) fn in_script(script: &str) -> bool {
    ["&>", "\\\n", "\\\r"].iter().any(|mark| script.contains(mark))
}

/// Each entry must be `local@domain` or `Name <local@domain>`.
pub(super) fn in_recipients(list: &str) -> bool {
    let mut is_quoted = false;
    let ends_entry = |letter| {
        is_quoted ^= letter == '"';
        letter == ',' && !is_quoted
    };
    !list.split(ends_entry).map(str::trim).all(is_plain_recipient)
}

fn is_plain_recipient(entry: &str) -> bool {
    let (name, address) = entry.strip_suffix('>').and_then(|entry| entry.rsplit_once('<')).unwrap_or(("", entry));
    let has_any = |text: &str, marks: &str| text.contains(|letter: char| marks.contains(letter) || letter.is_control());
    let is_plain_name = match name.trim().strip_prefix('"').and_then(|name| name.strip_suffix('"')) {
        Some(quoted) => !has_any(quoted, "\"\\"),
        None => !has_any(name, "\"\\<>()[]@:;"),
    };
    is_plain_name && address.matches('@').count() == 1 && !has_any(address, "\"\\<>()[]{}:; ")
}
