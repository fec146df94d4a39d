use strum::{IntoStaticStr, VariantArray};

use super::named::Named;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Theme {
    #[default]
    Auto,
    Light,
    Dark,
}

impl Named for Theme {
    const NOUN: &str = "theme";
}
