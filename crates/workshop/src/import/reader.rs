//! Reads one file, a slice at a time.

use broker_engine::{InputError, check_size, decode, json};

use super::{
    contents::{Contents, in_file},
    entries::Entries,
    pieces::{Piece, Pieces},
};
use crate::limits::MAX_INPUT_BYTES;

/// A few milliseconds of work.
const SLICE_BYTES: usize = 128 * 1024;

/// A tool list, log or workshop that is being read. Its errors name the file.
pub struct Reader {
    name: String,
    pieces: Pieces,
    entries: Entries,
}

impl Contents {
    /// Reads a whole file at once.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, InputError> {
        Reader::new(name, bytes)?.finish()
    }
}

impl Reader {
    /// Starts on a file, unless it is too large or is not text.
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, InputError> {
        let text = check_size(bytes, MAX_INPUT_BYTES).and_then(|()| decode(bytes).intact());
        let text = text.map_err(|error| in_file(name, &error))?;
        Ok(Self { name: name.into(), pieces: Pieces::new(text.into()), entries: Entries::new(name) })
    }

    /// Reads one more slice. Returns whether there is more to read.
    pub fn advance(&mut self) -> Result<bool, InputError> {
        let end = self.pieces.at + SLICE_BYTES;
        while let Some(piece) = self.pieces.next_before(end) {
            self.take(piece).and_then(|()| self.entries.check_limits()).map_err(|error| in_file(&self.name, &error))?;
        }
        Ok(!self.pieces.is_done())
    }

    /// How much has been read, from 0 to 100.
    pub fn percent(&self) -> usize {
        (self.pieces.at as u64 * 100).checked_div(self.pieces.len() as u64).unwrap_or(100) as usize
    }

    /// Reads whatever is left. A file that holds no tool, call or workshop is an error.
    pub fn finish(mut self) -> Result<Contents, InputError> {
        while self.advance()? {}
        self.entries.finish().map_err(|error| in_file(&self.name, &error))
    }

    fn take(&mut self, piece: Piece) -> Result<(), InputError> {
        match piece {
            Piece::Item { text, line } => self.entries.item(json::read_part(&text, line), line),
            Piece::Document { text, line } => match json::read_part(&text, line) {
                Err(error) if !self.pieces.is_lines => return Err(error),
                document => self.entries.document(document, line),
            },
        }
        Ok(())
    }
}
