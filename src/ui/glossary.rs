//! An author's own word for a permit.

use broker_engine::impl_named;
use leptos::prelude::*;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Glossary {
    #[default]
    Permit,
    Capability,
}

impl_named!(Glossary, "word");

impl Glossary {
    /// The one that the surrounding figure provides.
    pub fn here() -> Self {
        use_context().unwrap_or_default()
    }

    /// The lab's own words, in this glossary. "Permits" and "permitted", as verbs, stay.
    pub fn say(self, words: &str) -> String {
        if self == Self::Permit {
            return words.into();
        }
        let swap = |piece: &str| match piece.trim_end_matches(|letter: char| !letter.is_alphabetic()) {
            "permit" | "Permit" => piece.replace("permit", "capability").replace("Permit", "Capability"),
            "Permits" => piece.replace("Permits", "Capabilities"),
            _ => piece.into(),
        };
        words.split_inclusive(|letter: char| !letter.is_alphabetic()).map(swap).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_noun_changes() {
        assert_eq!(
            Glossary::Capability
                .say("Permit refused: the permit's contract permits none. Permits still live: 0 permitted."),
            "Capability refused: the capability's contract permits none. Capabilities still live: 0 permitted."
        );
    }
}
