use broker_engine::impl_named;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Theme {
    #[default]
    #[strum(message = "Automatic")]
    Auto,
    #[strum(message = "Light")]
    Light,
    #[strum(message = "Dark")]
    Dark,
}

impl_named!(Theme, "theme");
