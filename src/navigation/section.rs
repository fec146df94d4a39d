use broker_engine::impl_named;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// A part of the workshop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Section {
    #[default]
    #[strum(message = "Tools")]
    Tools,
    #[strum(message = "Places")]
    Places,
    #[strum(message = "Gates")]
    Gates,
    #[strum(message = "Traces")]
    Traces,
    #[strum(message = "Paths")]
    Paths,
    #[strum(message = "Files")]
    Files,
    /// It has no tab: a button leads to it.
    #[strum(message = "Draft")]
    Draft,
}

impl_named!(Section, "section");
