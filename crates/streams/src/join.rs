//! From streams to a module. This half runs in the browser.

use crate::{STREAM_COUNT, Stream, locals::RecentLocals, number, opcode::*, operands};

const CODE_SECTION: u8 = 10;

/// The module that was sorted, or nothing if the streams do not fit together.
pub fn join(sorted: &[u8]) -> Option<Vec<u8>> {
    let mut streams = Streams::read(sorted)?;
    let (mut count, mut functions, mut body) = (0, Vec::new(), Vec::new());
    while !streams.get(Stream::Declarations).is_empty() {
        body.clear();
        streams.function(&mut body)?;
        number::write(body.len().try_into().ok()?, &mut functions)?;
        functions.extend(&body);
        count += 1;
    }
    let mut count_bytes = Vec::new();
    number::write(count, &mut count_bytes)?;

    let mut module = streams.get(Stream::Before).to_vec();
    module.push(CODE_SECTION);
    number::write((count_bytes.len() + functions.len()).try_into().ok()?, &mut module)?;
    for part in [&count_bytes, &functions, *streams.get(Stream::After)] {
        module.extend(part);
    }
    Some(module)
}

/// What is left of each stream.
struct Streams<'a>([&'a [u8]; STREAM_COUNT]);

impl<'a> Streams<'a> {
    fn read(sorted: &'a [u8]) -> Option<Self> {
        let (lengths, mut rest) = sorted.split_at_checked(4 * STREAM_COUNT)?;
        let mut streams = [&[][..]; STREAM_COUNT];
        for (stream, length) in streams.iter_mut().zip(lengths.as_chunks().0) {
            *stream = rest.split_off(..u32::from_le_bytes(*length).try_into().ok()?)?;
        }
        Some(Self(streams))
    }

    #[expect(clippy::indexing_slicing, reason = "there is a place for every stream")]
    fn get(&mut self, stream: Stream) -> &mut &'a [u8] {
        &mut self.0[stream as usize]
    }

    /// Moves the bytes that follow a length.
    fn verbatim(&mut self, stream: Stream, body: &mut Vec<u8>) -> Option<()> {
        let length = number::read(self.get(stream))?.try_into().ok()?;
        body.extend(self.get(stream).split_off(..length)?);
        Some(())
    }

    fn function(&mut self, body: &mut Vec<u8>) -> Option<()> {
        self.verbatim(Stream::Declarations, body)?;
        let mut locals = RecentLocals::default();
        let mut open_blocks = 1;
        while open_blocks > 0 {
            let opcode = *self.get(Stream::Opcodes).split_off_first()?;
            self.instruction(opcode, &mut locals, body)?;
            match opcode {
                BLOCK..=IF => open_blocks += 1,
                END => open_blocks -= 1,
                _ => {}
            }
        }
        Some(())
    }

    fn instruction(&mut self, opcode: u8, locals: &mut RecentLocals, body: &mut Vec<u8>) -> Option<()> {
        match opcode {
            VERBATIM => return self.verbatim(Stream::Opcodes, body),
            GET_LATEST..=GET_THIRD_LATEST => {
                body.push(LOCAL_GET);
                return number::write(locals.use_rank((opcode - GET_LATEST).into())?, body);
            }
            ADD_CONSTANT | ADDRESS => body.push(I32_CONST),
            _ => body.push(opcode),
        }
        for &stream in operands(opcode) {
            match stream {
                Stream::LocalsRead | Stream::LocalsWritten => {
                    number::write(locals.use_rank(number::read(self.get(stream))?)?, body)?;
                }
                _ => number::move_reversed(self.get(stream), body)?,
            }
        }
        if opcode == ADD_CONSTANT {
            body.push(I32_ADD);
        }
        Some(())
    }
}
