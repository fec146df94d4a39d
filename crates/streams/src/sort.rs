//! From a module to streams. This half runs in the build.

use anyhow::{Context, Result, ensure};
use wasmparser::{FunctionBody, Parser, Payload};

use crate::{STREAM_COUNT, Stream, join, locals::RecentLocals, number, opcode::*, operands};

/// An `i32.const` that is this long holds 2²⁰ or more, and the linker puts the data there.
const ADDRESS_INSTRUCTION_BYTES: usize = 5;

/// Sorts a module that has code, and checks that joining gives it back.
pub fn sort(module: &[u8]) -> Result<Vec<u8>> {
    let mut streams = Streams::default();
    let mut last_section_end = 0;
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::CodeSectionStart { range, .. } => {
                streams.get(Stream::Before).extend(module.iter().take(last_section_end));
                streams.get(Stream::After).extend(module.iter().skip(range.end.try_into()?));
            }
            Payload::CodeSectionEntry(body) => {
                streams.function(&cut_up(&body)?).context("a function could not be sorted")?;
            }
            other => last_section_end = other.as_section().map_or(0, |(_, range)| range.end).try_into()?,
        }
    }

    let mut sorted = Vec::new();
    for stream in &streams.0 {
        sorted.extend(u32::try_from(stream.len())?.to_le_bytes());
    }
    sorted.extend(streams.0.concat());
    ensure!(join(&sorted).as_deref() == Some(module), "the streams do not join into the module that was sorted");
    Ok(sorted)
}

/// A function's declarations, and then each of its instructions.
fn cut_up<'a>(body: &FunctionBody<'a>) -> Result<Vec<&'a [u8]>> {
    let (mut rest, mut parts) = (body.as_bytes(), Vec::new());
    let mut start = body.range().start;
    for instruction in body.get_operators_reader()?.into_iter_with_offsets() {
        let (_, next_start) = instruction?;
        parts.extend(rest.split_off(..(next_start - start).try_into()?));
        start = next_start;
    }
    parts.push(rest);
    Ok(parts)
}

#[derive(Default)]
struct Streams([Vec<u8>; STREAM_COUNT]);

impl Streams {
    #[expect(clippy::indexing_slicing, reason = "there is a place for every stream")]
    fn get(&mut self, stream: Stream) -> &mut Vec<u8> {
        &mut self.0[stream as usize]
    }

    fn verbatim(&mut self, stream: Stream, bytes: &[u8]) -> Option<()> {
        number::write(bytes.len().try_into().ok()?, self.get(stream))?;
        self.get(stream).extend(bytes);
        Some(())
    }

    fn function(&mut self, parts: &[&[u8]]) -> Option<()> {
        let mut parts = parts.iter().copied().peekable();
        self.verbatim(Stream::Declarations, parts.next()?)?;
        let mut locals = RecentLocals::default();
        while let Some(instruction) = parts.next() {
            let (&opcode, rest) = instruction.split_first()?;
            match opcode {
                LOCAL_GET => self.local_get(rest, &mut locals),
                I32_CONST if instruction.len() >= ADDRESS_INSTRUCTION_BYTES => self.by_rule(ADDRESS, rest, &mut locals),
                I32_CONST if parts.next_if(|next| *next == [I32_ADD]).is_some() => {
                    self.by_rule(ADD_CONSTANT, rest, &mut locals)
                }
                _ if rest.is_empty() || !operands(opcode).is_empty() => self.by_rule(opcode, rest, &mut locals),
                _ => {
                    self.get(Stream::Opcodes).push(VERBATIM);
                    self.verbatim(Stream::Opcodes, instruction)
                }
            }?;
        }
        Some(())
    }

    fn local_get(&mut self, mut operand: &[u8], locals: &mut RecentLocals) -> Option<()> {
        let rank = locals.use_index(number::read(&mut operand)?)?;
        let shorthand = (GET_LATEST..=GET_THIRD_LATEST).nth(rank.try_into().ok()?);
        self.get(Stream::Opcodes).push(shorthand.unwrap_or(LOCAL_GET));
        if shorthand.is_none() {
            number::write(rank, self.get(Stream::LocalsRead))?;
        }
        Some(())
    }

    fn by_rule(&mut self, opcode: u8, mut rest: &[u8], locals: &mut RecentLocals) -> Option<()> {
        self.get(Stream::Opcodes).push(opcode);
        for &stream in operands(opcode) {
            match stream {
                Stream::LocalsWritten => number::write(locals.use_index(number::read(&mut rest)?)?, self.get(stream))?,
                _ => number::move_reversed(&mut rest, self.get(stream))?,
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A module with one function, written out from the specification.
    fn module() -> Vec<u8> {
        let body = [
            &[1, 5, 0x7F][..],               // five locals
            &[0x02, 0x40],                   // block
            &[0x20, 4, 0x41, 8, 0x6A],       // local.get 4, i32.const 8, i32.add
            &[0x28, 2, 0x81, 0x02],          // i32.load offset=257
            &[0x21, 4],                      // local.set 4
            &[0x20, 4, 0x0E, 1, 0, 0],       // local.get 4, br_table 0 0
            &[0x41, 0x80, 0x80, 0xC0, 0x00], // i32.const 1048576
            &[0x1A, 0x0B, 0x0B],             // drop, end, end
        ]
        .concat();
        let length = u8::try_from(body.len()).unwrap();
        let sections = [1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0, 10, length + 2, 1, length];
        [b"\0asm\x01\0\0\0", &sections[..], &body, &[11, 1, 0]].concat()
    }

    #[test]
    fn each_kind_of_operand_goes_to_its_own_stream() {
        let expected = [
            &[BLOCK, 0x40, LOCAL_GET, ADD_CONSTANT, 0x28, 0x21, GET_LATEST][..],
            &[VERBATIM, 4, 0x0E, 1, 0, 0, ADDRESS, 0x1A, END, END],
            &[3, 1, 5, 0x7F],          // declarations
            &[4, 0],                   // ranks of the local that is read, and of the one written
            &[2, 0x82, 0x01],          // alignment, and the offset with its highest digit first
            &[8],                      // addend
            &[0x80, 0xC0, 0x80, 0x00], // address
            b"\0asm",
        ];
        assert!(sort(&module()).unwrap()[4 * STREAM_COUNT..].starts_with(&expected.concat()));
    }

    #[test]
    fn streams_join_only_if_they_are_whole() {
        let sorted = sort(&module()).unwrap();
        assert_eq!(join(&sorted), Some(module()));
        assert!((0..sorted.len()).all(|length| join(&sorted[..length]).is_none()));
    }
}
