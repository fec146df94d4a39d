//! The English words in a name, for guesses that a person then confirms.

/// The list has a space between each two words.
pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The words of `snake_case`, `camelCase` or prose, in lower case.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in text.chars() {
        if follows_lower_case && letter.is_ascii_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
        follows_lower_case = letter.is_ascii_lowercase();
    }
    // These two names have a capital inside.
    spaced.replace("graph ql", "graphql").replace("prom ql", "promql").split_whitespace().map(Into::into).collect()
}

/// Whether the text has any of the listed words.
pub(crate) fn has(text: &str, list: &str) -> bool {
    words(text).iter().any(|word| is_in(list, word))
}
