//! Numbers, plurals and anyone's text, written one way everywhere.

use std::borrow::Cow;

/// 1234567 as 1,234,567.
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// The words that go with this count.
pub fn plural<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// "One, two and three".
pub fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    match names.collect::<Vec<_>>().split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        only => only.map_or("", |(name, _)| name).into(),
    }
}

/// The start of a text, with "…" if there is more.
pub fn shortened(text: &str, most_characters: usize) -> String {
    text.chars().take(most_characters).chain(text.chars().nth(most_characters).map(|_| '…')).collect()
}

/// The start of a list and, if there is more, words such as "3 more".
pub fn first_few<T>(items: &[T], most: usize) -> (&[T], Option<String>) {
    let (first, rest) = items.split_at(most.min(items.len()));
    (first, (!rest.is_empty()).then(|| format!("{} more", grouped(rest.len() as u64))))
}

/// "1 gate", "5 gates".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), plural(count, "", "s"))
}

/// Anyone's text, with a code point in place of each character that would command a terminal, break XML, or turn the
/// words after it round. Tabs and line ends stay.
pub fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(acts) {
        return text.into();
    }
    let show = |letter| if acts(letter) { format!("[U+{:04X}]", u32::from(letter)) } else { letter.to_string() };
    text.chars().map(show).collect::<String>().into()
}

/// The same as [`visible`], for one line: it can never pass for the start of another.
pub fn visible_line(text: &str) -> String {
    visible(text).replace(char::is_control, "\u{fffd}")
}

pub(crate) fn acts(letter: char) -> bool {
    letter.is_control() && !matches!(letter, '\t' | '\n' | '\r')
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}
