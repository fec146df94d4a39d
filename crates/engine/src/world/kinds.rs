//! The closed sets that a world is described with.

use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::named::impl_named;

/// Where an asset lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Environment {
    #[strum(message = "offline")]
    Offline,
    #[strum(message = "lab")]
    Lab,
    #[strum(message = "production")]
    Production,
}

impl_named!(Environment, "environment");

/// What an operation does, according to its contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Effect {
    #[strum(message = "no live effect")]
    None,
    #[strum(message = "read")]
    Read,
    #[strum(message = "reversible change")]
    ReversibleChange,
    #[strum(message = "delete")]
    Delete,
    #[strum(message = "shell")]
    Shell,
    #[strum(message = "credential reset")]
    CredentialReset,
    #[strum(message = "privilege change")]
    PrivilegeChange,
    #[strum(message = "broad data access")]
    BroadDataAccess,
}

impl_named!(Effect, "effect");

/// The kind of identity that a contract asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum IdentityClass {
    #[strum(message = "no credential")]
    None,
    #[strum(message = "audit reader")]
    AuditReader,
    #[strum(message = "lab operator")]
    LabOperator,
    #[strum(message = "operator")]
    Operator,
}

impl_named!(IdentityClass, "identity class");

impl Effect {
    /// Whether it can leave its target other than it was.
    pub fn changes_something(self) -> bool {
        match self {
            Self::None | Self::Read | Self::BroadDataAccess => false,
            Self::ReversibleChange | Self::Delete | Self::Shell | Self::CredentialReset | Self::PrivilegeChange => true,
        }
    }
}
