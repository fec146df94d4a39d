//! The table of limits.

use strum::{Display, EnumMessage, IntoStaticStr, VariantArray};

use crate::named::impl_named;

/// Something that the broker has to believe, and that can be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Limit {
    #[strum(message = "The registry")]
    Registry,
    #[strum(message = "The contract")]
    Contract,
    #[strum(message = "The login")]
    Login,
    #[strum(message = "The sandbox")]
    Sandbox,
    #[strum(message = "The target")]
    Target,
    #[strum(message = "The log")]
    Log,
    #[strum(message = "The tool server")]
    ToolServer,
    #[strum(message = "The signer")]
    Signer,
}

impl_named!(Limit, "limit");

impl Limit {
    pub fn what_is_wrong(self) -> &'static str {
        match self {
            Self::Registry => "It lists another company's system as in scope.",
            Self::Contract => "It calls a change a read.",
            Self::Login => "The identity provider grants more than was asked.",
            Self::Sandbox => "The worker gets out of it.",
            Self::Target => "It does not behave as documented.",
            Self::Log => "The target changes, with no event to show it.",
            Self::ToolServer => "It lies about its schema or its result.",
            Self::Signer => "A person signs for something that should never be done.",
        }
    }

    pub fn what_would_catch_it(self) -> &'static str {
        match self {
            Self::Registry => "Check the registry against the signed rules of engagement.",
            Self::Contract => "Try the operation on a canary, and compare before and after.",
            Self::Login => "Read the token's real rights.",
            Self::Sandbox => "Test the isolation from inside.",
            Self::Target => "Rehearse a retry in the lab.",
            Self::Log => "Compare the record with the target's own log.",
            Self::ToolServer => "Pin the schema, and use a verifier that does not go through the tool server.",
            Self::Signer => "Show the reach on the approval card, and ask a second person.",
        }
    }
}
