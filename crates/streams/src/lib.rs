//! Sorts a WebAssembly module's code into streams, and joins them again.
//!
//! An instruction is an opcode and its operands: which local, which function, what offset. Mixed, they seldom repeat.
//! With each kind in a stream of its own they repeat much more, and LZMA makes the module a seventh smaller.
//! A sorted module is the length of each stream, in four bytes, and then the streams.

mod join;
mod locals;
mod number;
#[cfg(feature = "sort")]
mod sort;

pub use join::join;
#[cfg(feature = "sort")]
pub use sort::sort;

/// A kind of content.
#[derive(Clone, Copy)]
enum Stream {
    /// Opcodes, and each instruction that has no rule here.
    Opcodes,
    /// The locals that each function declares.
    Declarations,
    LocalsRead,
    LocalsWritten,
    Branches,
    Calls,
    Alignments,
    LoadOffsets,
    StoreOffsets,
    Addends,
    Constants,
    WideConstants,
    Addresses,
    /// The sections before the code.
    Before,
    /// The sections after the code.
    After,
}

const STREAM_COUNT: usize = Stream::After as usize + 1;

/// The opcodes that get a rule. Those from 0xE0 are unused in WebAssembly, and stand for common cases.
mod opcode {
    pub const BLOCK: u8 = 0x02;
    pub const IF: u8 = 0x04;
    pub const END: u8 = 0x0B;
    pub const LOCAL_GET: u8 = 0x20;
    pub const I32_CONST: u8 = 0x41;
    pub const I32_ADD: u8 = 0x6A;
    /// `local.get` of the local that was used last. The next two opcodes get the two that were used before it.
    pub const GET_LATEST: u8 = 0xE0;
    pub const GET_THIRD_LATEST: u8 = 0xE2;
    /// `i32.const`, and then `i32.add`.
    pub const ADD_CONSTANT: u8 = 0xE3;
    /// `i32.const` of a large number, which is nearly always an address.
    pub const ADDRESS: u8 = 0xE4;
    /// A length follows, and then an instruction of that length, as it is.
    pub const VERBATIM: u8 = 0xE5;
}

/// The stream for each operand of an instruction.
fn operands(opcode: u8) -> &'static [Stream] {
    use Stream::*;
    match opcode {
        0x02..=0x04 | 0x23 | 0x24 => &[Opcodes], // block, loop, if; global.get, global.set
        0x0C | 0x0D => &[Branches],              // br, br_if
        0x10 => &[Calls],                        // call
        0x11 => &[Opcodes, Opcodes],             // call_indirect
        0x20 => &[LocalsRead],                   // local.get
        0x21 | 0x22 => &[LocalsWritten],         // local.set, local.tee
        0x28..=0x35 => &[Alignments, LoadOffsets],
        0x36..=0x3E => &[Alignments, StoreOffsets],
        0x41 => &[Constants],     // i32.const
        0x42 => &[WideConstants], // i64.const
        opcode::ADD_CONSTANT => &[Addends],
        opcode::ADDRESS => &[Addresses],
        _ => &[],
    }
}
