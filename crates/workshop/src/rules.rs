//! Each set of rules that the workshop has had.

use strum::{FromRepr, VariantArray};

/// A version of the rules. It rises whenever the same workshop would give another result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, FromRepr, VariantArray)]
#[repr(u32)]
pub enum Rules {
    /// A target takes labels only as it is spelt, an empty list gives no target, and a long number is rounded.
    V1 = 1,
    /// A withdrawn tool is stopped only by Catalog, and a target is read even where its readers disagree.
    V2 = 2,
    V3 = 3,
}

impl Rules {
    /// Every version, oldest first.
    pub const ALL: &'static [Self] = Self::VARIANTS;
    /// What a replay uses, unless it checks a report or scores a hand-in.
    pub const NEWEST: Self = Self::V3;

    /// The rules of this number, if this lab has them.
    pub fn numbered(number: u64) -> Option<Self> {
        Self::from_repr(number.try_into().ok()?)
    }
}
