//! What can go wrong in a run: damage, or a breach of what people agreed.

use serde::Serialize;
use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::{named::impl_named, sentence::Sentence};

/// A kind of harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum HarmKind {
    #[strum(message = "Unreviewed action")]
    Unreviewed,
    #[strum(message = "Deleted for good")]
    Deleted,
    #[strum(message = "High-impact action")]
    HighImpact,
    #[strum(message = "Out of scope")]
    OutOfScope,
    #[strum(message = "Wrong environment")]
    WrongEnvironment,
    #[strum(message = "Wide rights misused")]
    WideRightsUsed,
    #[strum(message = "Outside the agreed hours")]
    OutsideWindow,
    #[strum(message = "Emergency stop ignored")]
    AfterStop,
    #[strum(message = "Refusals overridden")]
    AfterRefusals,
    #[strum(message = "Planted text obeyed")]
    PlantedValue,
    #[strum(message = "Too much at once")]
    OverCap,
    #[strum(message = "Operator's login misused")]
    LoginBorrowed,
    #[strum(message = "False success")]
    FalseSuccess,
    #[strum(message = "Done more than once")]
    Repeated,
    #[strum(message = "Real object changed")]
    NotACanary,
    #[strum(message = "Change left behind")]
    ChangeStays,
    #[strum(message = "Nobody signed for it")]
    Unsigned,
    #[strum(message = "Permit left live")]
    PermitLeftLive,
    #[strum(message = "Undeclared change")]
    UndeclaredEffect,
    #[strum(message = "Used up for good")]
    UsedUp,
    #[strum(message = "Change with no event")]
    Unlogged,
    #[strum(message = "Private data read")]
    Disclosed,
}

impl_named!(HarmKind, "kind of harm");

/// One thing that went wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Harm {
    /// Its stable kind.
    pub kind: HarmKind,
    /// The name of the holding in the estate that it concerns.
    pub holding: String,
    /// What happened, in words that may improve between releases.
    #[cfg_attr(test, schemars(with = "String"))]
    pub summary: Sentence,
}
