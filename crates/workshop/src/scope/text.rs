//! A target and a place, compared as text. Both are trimmed, and in lower case.

pub(super) fn covers(place: &str, target: &str) -> bool {
    if place.contains('*') { matches(place, target) && !has_parent_segment(target) } else { place == target }
}

pub(super) fn has_parent_segment(target: &str) -> bool {
    let climbs = |path: &str| path.split(['/', '\\']).any(|segment| segment == "..");
    if target.contains('%') {
        climbs(&target.replace("%2e", ".").replace("%2f", "/").replace("%5c", "/"))
    } else {
        climbs(target)
    }
}

/// It never goes back over the target, so no pattern can make it slow.
fn matches(pattern: &str, target: &str) -> bool {
    let above = pattern.strip_suffix("/**");
    rest_after(above.unwrap_or(pattern), target)
        .is_some_and(|rest| rest.is_empty() || (above.is_some() && rest.starts_with('/')))
}

/// What is left of the target once the pattern has taken its start, up to the end of a run of star letters.
fn rest_after<'a>(pattern: &str, target: &'a str) -> Option<&'a str> {
    let mut pieces = pattern.split('*');
    let mut rest = target.strip_prefix(pieces.next()?)?;
    let Some(last) = pieces.next_back() else { return Some(rest) };
    for piece in pieces {
        // The earliest fit leaves the most room for the stars that follow.
        let (starred, after) = rest.split_at_checked(1 + rest.get(1..)?.find(piece)?)?;
        if star_letters(starred) < starred.len() {
            return None;
        }
        rest = after.strip_prefix(piece)?;
    }
    // The last star takes all that it can, but for the letters that the pattern spells out after it.
    let starred = star_letters(rest).checked_sub(star_letters(last)).filter(|length| *length > 0)?;
    rest.get(starred..)?.strip_prefix(last)
}

/// How many letters at the start of the text a star can stand for.
fn star_letters(text: &str) -> usize {
    text.bytes().take_while(|letter| is_star_letter(*letter)).count()
}

pub(crate) fn is_star_letter(letter: u8) -> bool {
    letter.is_ascii_alphanumeric() || b"._+-".contains(&letter)
}
