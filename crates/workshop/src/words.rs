//! The English words in a name, for guesses that a person then confirms.

/// The list has a space between each two words.
pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// The words of `snake_case`, `camelCase` or prose, in lower case.
pub(crate) fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let letters: Vec<_> = text.chars().collect();
    for (at, letter) in letters.iter().enumerate() {
        let [before, after] = [at.wrapping_sub(1), at + 1].map(|at| letters.get(at).copied().unwrap_or(' '));
        // In `DBDelete` a word starts at the last capital, but `URLs` is one word.
        let ends_acronym = before.is_ascii_uppercase()
            && after.is_ascii_lowercase()
            && letters.get(at + 2).is_some_and(char::is_ascii_lowercase);
        if letter.is_ascii_uppercase() && (before.is_ascii_lowercase() || ends_acronym) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_ascii_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    // These two names have a capital inside.
    spaced.replace("graph ql", "graphql").replace("prom ql", "promql").split_whitespace().map(Into::into).collect()
}

/// Whether the text has any of the listed words.
pub(crate) fn has(text: &str, list: &str) -> bool {
    words(text).iter().any(|word| is_in(list, word))
}
