//! The one way that the lab reads, writes, packs and digests its JSON formats.

mod conversion;
mod digests;
mod format;
mod numbers;
mod packing;
mod parsing;
mod strict;
mod writing;

pub use conversion::{typed, value};
pub(crate) use digests::short_id;
pub use digests::{digest, exact_digest, seal, seal_with, unseal, unseal_with};
pub use format::Format;
pub use numbers::{has_number, is_long};
pub(crate) use packing::ends_safely;
pub use packing::{pack, pack_as_letters, unpack, unpack_letters, unpack_within};
pub use parsing::{read, read_part, read_within};
pub use writing::{compact, pretty};
