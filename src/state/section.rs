use strum::{IntoStaticStr, VariantArray};

use super::named::Named;

/// A part of the workshop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Section {
    #[default]
    Tools,
    Places,
    Gates,
    Traces,
    Files,
}

impl Named for Section {
    const NOUN: &str = "section";
}

impl Section {
    pub fn label(self) -> &'static str {
        match self {
            Self::Tools => "Tools",
            Self::Places => "Places",
            Self::Gates => "Gates",
            Self::Traces => "Traces",
            Self::Files => "Files",
        }
    }
}
