use broker_engine::{LinkKey, impl_named};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// A tab of the full lab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum View {
    #[default]
    #[strum(message = "Decide")]
    Decide,
    #[strum(message = "Run")]
    Run,
    #[strum(message = "Quarantine")]
    Quarantine,
    #[strum(message = "Workshop")]
    Workshop,
    #[strum(message = "Practice")]
    Practice,
    #[strum(message = "Teach")]
    Teach,
    #[strum(message = "Reference")]
    Reference,
}

impl_named!(View, "view");

impl View {
    /// The view that a key belongs to, if it belongs to one.
    pub fn of(key: LinkKey) -> Option<Self> {
        match key {
            LinkKey::Incident => Some(Self::Decide),
            LinkKey::Fault => Some(Self::Run),
            LinkKey::Ticket | LinkKey::Design | LinkKey::ReaderOutput => Some(Self::Quarantine),
            LinkKey::Start | LinkKey::Challenge | LinkKey::Attempt | LinkKey::Exercise | LinkKey::Task => {
                Some(Self::Practice)
            }
            LinkKey::Workshop | LinkKey::Policy | LinkKey::Section | LinkKey::Trace => Some(Self::Workshop),
            LinkKey::Topic => Some(Self::Reference),
            LinkKey::View | LinkKey::Show | LinkKey::Theme | LinkKey::Card | LinkKey::Goal | LinkKey::Lms => None,
        }
    }
}
