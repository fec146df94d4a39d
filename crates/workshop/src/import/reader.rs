//! Reads one file, a slice at a time.

use broker_engine::{InputError, check_size, decode};

use super::{
    contents::{Contents, in_file},
    entries::Entries,
    lenient,
    pieces::{Piece, Pieces},
};
use crate::limits::{MAX_INPUT_BYTES, MAX_WORKSHOP_FILE_BYTES};

/// A few milliseconds of work.
const SLICE_BYTES: usize = 128 * 1024;

/// A tool list, log or workshop that is being read. Its errors name the file.
pub struct Reader {
    name: String,
    pieces: Pieces,
    entries: Entries,
    /// It counts unless the file turns out to be one of the lab's own.
    size_as_log: Result<(), InputError>,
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
        let (text, size_as_log) = (decode(bytes), check_size(bytes, MAX_INPUT_BYTES));
        let may_be_own = size_as_log.is_err() && text.lossy.contains("\"execution-broker-lab/");
        let size = if may_be_own { check_size(bytes, MAX_WORKSHOP_FILE_BYTES) } else { size_as_log.clone() };
        let text = size.and_then(|()| text.intact()).map_err(|error| in_file(name, &error))?;
        Ok(Self { name: name.into(), pieces: Pieces::new(text), entries: Entries::new(name), size_as_log })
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
        let contents = self.entries.finish();
        let is_own = contents.as_ref().is_ok_and(|contents| contents.document.is_some());
        if is_own { contents } else { self.size_as_log.and(contents) }.map_err(|error| in_file(&self.name, &error))
    }

    fn take(&mut self, piece: Piece) -> Result<(), InputError> {
        match piece {
            Piece::Item { text, line } => self.entries.item(lenient::read(&text, line), line),
            Piece::Document { text, line } => match lenient::read(&text, line) {
                Err(error) if !self.pieces.is_lines => return Err(error),
                document => self.entries.document(document, line),
            },
        }
        Ok(())
    }
}
