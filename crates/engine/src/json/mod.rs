//! The one way that the lab reads, writes, packs and digests its JSON formats.

mod conversion;
mod digests;
mod format;
mod packing;
mod parsing;
mod strict;

pub use conversion::{pretty, typed, value};
pub(crate) use digests::short_id;
pub use digests::{digest, seal, unseal};
pub use format::Format;
pub(crate) use packing::ends_safely;
pub use packing::{pack, pack_as_letters, unpack, unpack_letters, unpack_within};
pub use parsing::{read, read_part, read_within};
