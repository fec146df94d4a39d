//! A list of recipients, read as a mail server would read it.

use mail_parser::parsers::MessageStream;

/// The addresses, as they are spelt. The library mends what it cannot parse, so whatever it may have dropped or joined is refused.
pub(super) fn addresses(list: &str) -> Option<Vec<String>> {
    if list.contains(['\r', '\n', '\\']) {
        return None;
    }
    let line = format!("{list}\n");
    let parsed = MessageStream::new(line.as_bytes()).parse_address();
    let found = parsed
        .as_address()?
        .iter()
        .map(|one| one.address().filter(|address| is_plain(address) && list.contains(address)));
    let addresses: Vec<_> = found.map(|address| Some(address?.to_owned())).collect::<Option<_>>()?;
    let outside_quotes: usize = list.split('"').step_by(2).map(|text| text.matches('@').count()).sum();
    let has_whole_quotes = list.matches('"').count().is_multiple_of(2);
    (!addresses.is_empty() && has_whole_quotes && outside_quotes == addresses.len()).then_some(addresses)
}

fn is_plain(address: &str) -> bool {
    let is_part = |part: &str| {
        !part.is_empty()
            && !part
                .contains(|letter: char| letter.is_whitespace() || letter.is_control() || "@<>(),;:\"".contains(letter))
    };
    address.split_once('@').is_some_and(|(name, host)| is_part(name) && is_part(host)) && !address.contains("=?")
}
