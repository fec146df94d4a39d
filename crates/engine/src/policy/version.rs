//! Each set of rules that the lab has had. A record is replayed under the one that made it.

use strum::FromRepr;

/// The version of the rules and the built-in facts. Changing either raises it.
pub const POLICY_VERSION: u32 = Version::TODAY as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, FromRepr)]
#[repr(u32)]
pub(crate) enum Version {
    /// A read is capped by its contract, and its objects go unchecked. A wrong pre-state is noticed only after the
    /// change. No declared evidence is emitted, and no gate can be off.
    V1 = 1,
    V2 = 2,
}

impl Version {
    pub const TODAY: Self = Self::V2;
}
