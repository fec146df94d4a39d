//! The keys of a link that are no fields. The engine knows only those that a record needs.

use std::str::FromStr;

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::named::impl_named;

/// A set of keys that may stand beside a state in a link.
pub trait OptionKey: Copy + PartialEq + FromStr + Into<&'static str> {
    /// The key that names faults.
    const FAULT: Self;

    fn value_kind(self) -> OptionValue;
}

/// What a key's value is. That decides whether punctuation at its end belongs to it.
pub enum OptionValue {
    Name,
    FreeText,
    /// `FIELD=VALUE`.
    Edit,
}

/// What a record's link says besides its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum RecordKey {
    /// The kind of record.
    View,
    Fault,
    Ticket,
    Design,
    ReaderOutput,
}

impl_named!(RecordKey, "link key");

impl OptionKey for RecordKey {
    const FAULT: Self = Self::Fault;

    fn value_kind(self) -> OptionValue {
        if self == Self::ReaderOutput { OptionValue::FreeText } else { OptionValue::Name }
    }
}
