use broker_engine::{InputError, impl_named};
use broker_teaching::LinkKey;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// A view of the full lab. The first three are the sides of Explore, and share its tab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum View {
    #[default]
    #[strum(message = "Facts")]
    Decide,
    #[strum(message = "Faults")]
    Run,
    #[strum(message = "Planted text")]
    Quarantine,
    #[strum(message = "Your operation")]
    Own,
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
    pub const SIDES_OF_EXPLORE: [Self; 3] = [Self::Decide, Self::Run, Self::Quarantine];

    pub fn named(name: &str) -> Result<Self, InputError> {
        if name.trim().eq_ignore_ascii_case("explore") { Ok(Self::Decide) } else { name.parse() }
    }

    /// The view that draws it.
    pub fn page(self) -> Self {
        if Self::SIDES_OF_EXPLORE.contains(&self) { Self::Decide } else { self }
    }

    /// The view that its tab opens. Your operation stands beside the scenarios, under Explore.
    pub fn tab(self) -> Self {
        if self == Self::Own { Self::Decide } else { self.page() }
    }

    pub fn tab_label(self) -> &'static str {
        if self.tab() == Self::Decide { "Explore" } else { self.label() }
    }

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
            LinkKey::Own | LinkKey::Part => Some(Self::Own),
            LinkKey::Topic | LinkKey::Claim => Some(Self::Reference),
            LinkKey::View
            | LinkKey::Figure
            | LinkKey::Words
            | LinkKey::Choice
            | LinkKey::Show
            | LinkKey::Theme
            | LinkKey::Card
            | LinkKey::Goal
            | LinkKey::Lms
            | LinkKey::Present => None,
        }
    }
}
