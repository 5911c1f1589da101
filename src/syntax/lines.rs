//! Splits a byte stream into lines. Memory use is proportional to the longest line.
//!
//! A line ends with `\n`, `\r\n` or `\r`.

use super::error::TextError;
use super::position::Position;
use super::text::char_count;
use crate::util::word_buffer::WordBuffer;
use std::io::{self, Read};
use std::ops::Range;

/// The default limit on buffered text: one line, or a file that is read whole.
const DEFAULT_MAX_BUFFER_BYTES: usize = 1 << 30;
/// The size limit of a text before any cell is parsed. See [`max_text_bytes`].
const BASE_TEXT_LIMIT_BYTES: u64 = 16 << 20;
/// The number of bytes that each cell adds to the text size limit, [`BASE_TEXT_LIMIT_BYTES`].
const EXTRA_BYTES_PER_CELL: u64 = 128;
/// The size of the first read, which is small because most files are small.
const MIN_READ_BYTES: usize = 2048;
/// The maximum size of one read, small enough for the data to stay in the CPU cache.
const MAX_READ_BYTES: usize = 64 << 10;
/// The size of one element of a [`WordBuffer`].
const WORD_BYTES: usize = size_of::<u64>();

/// One line of a text.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The bytes of the line, without its terminator.
    pub text: &'a [u8],
    /// The 1-based line number.
    pub number: usize,
}

impl Line<'_> {
    /// Returns the position of the whole line.
    pub fn position(&self) -> Position {
        Position::from_line(self.number)
    }

    /// Returns the position of the byte at `offset` in the line.
    ///
    /// # Panics
    ///
    /// Panics if `offset` exceeds the length of the line.
    pub fn position_at(&self, offset: usize) -> Position {
        Position { line: self.number, column: Some(1 + char_count(&self.text[..offset])) }
    }
}

/// Returns a reader that transcodes `reader` to UTF-8 according to its byte-order mark, and strips
/// that mark. Input without a byte-order mark passes through unchanged.
pub fn decode_utf8(reader: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(reader)
}

/// Returns the first line of `text` without its terminator, and the text after that terminator.
#[inline]
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let (line, tail) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    (line, tail.strip_prefix(b"\r\n").or(tail.get(1..)).unwrap_or_default())
}

/// Returns the lines of `text`, numbered from `first_line`.
pub fn split_lines(mut text: &[u8], first_line: usize) -> impl Iterator<Item = Line<'_>> + Clone {
    (first_line..).map_while(move |number| {
        if text.is_empty() {
            return None;
        }
        let line_text;
        (line_text, text) = split_line(text);
        Some(Line { text: line_text, number })
    })
}

/// Returns the size limit for the text of a maze with `cell_count` cells, or of a route through it.
pub fn max_text_bytes(cell_count: usize) -> u64 {
    BASE_TEXT_LIMIT_BYTES + EXTRA_BYTES_PER_CELL * cell_count as u64
}

/// A buffered reader that lends one line at a time, and enforces the size limits.
pub struct LineReader<R> {
    reader: R,
    /// The bytes read from `reader`. A large [`WordBuffer`] requests huge pages, unlike a `Vec`.
    buffer: WordBuffer,
    /// The offset in `buffer` of the first byte that has been read but not consumed.
    pending_start: usize,
    /// The offset in `buffer` after the last byte that has been read but not consumed.
    pending_end: usize,
    /// Whether `reader` has reached the end of its input.
    is_eof: bool,
    next_line_number: usize,
    /// The total size of the lines returned so far, with their terminators.
    consumed_bytes: u64,
    /// The size of the most recently returned line, with its terminator.
    last_line_bytes: usize,
    /// A line of this many bytes or more is rejected.
    pub max_buffer_bytes: usize,
}

impl<R: Read> LineReader<R> {
    /// Returns a line reader at the start of `reader`.
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: WordBuffer::zeroed(0),
            pending_start: 0,
            pending_end: 0,
            is_eof: false,
            next_line_number: 1,
            consumed_bytes: 0,
            last_line_bytes: 0,
            max_buffer_bytes: DEFAULT_MAX_BUFFER_BYTES,
        }
    }

    /// Returns this reader with its lines numbered from `first_line`.
    pub fn with_first_line(self, first_line: usize) -> Self {
        Self { next_line_number: first_line, ..self }
    }

    /// Returns true if the [pending bytes](Self::pending_bytes) are all that remains of the input.
    pub fn is_eof(&self) -> bool {
        self.is_eof
    }

    /// Returns the bytes that have been read but not consumed.
    pub fn pending_bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.buffer)[self.pending_start..self.pending_end]
    }

    /// Returns the 1-based number of the next line.
    pub fn next_line_number(&self) -> usize {
        self.next_line_number
    }

    /// Returns at least the next `min_len` bytes without consuming them, or all remaining bytes if
    /// there are fewer.
    ///
    /// # Errors
    ///
    /// Fails on an I/O error, or if the buffer would exceed `max_buffer_bytes`.
    pub fn peek(&mut self, min_len: usize) -> Result<&[u8], TextError> {
        while self.pending_end - self.pending_start < min_len && !self.is_eof {
            self.fill_buffer()?;
        }
        Ok(self.pending_bytes())
    }

    /// Consumes and returns the next line, or returns `None` at the end of the input. `cell_count`
    /// is the number of cells that the caller has parsed so far.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::peek`] does, or if the input exceeds [`max_text_bytes`] for `cell_count`.
    #[inline]
    pub fn read_line(&mut self, cell_count: usize) -> Result<Option<Line<'_>>, TextError> {
        let mut line_len = 0;
        let len_with_terminator = loop {
            // Until there are cells, this line may be one very long first row, so it is not counted.
            let counted_line_len = if cell_count > 0 { line_len as u64 } else { 0 };
            if self.consumed_bytes + counted_line_len > max_text_bytes(cell_count) {
                return Err(TextError::ExcessText);
            }
            let pending = self.pending_bytes();
            let (line_part, after_line) = split_line(&pending[line_len..]);
            line_len += line_part.len();
            // A line that ends with the buffer may continue, if only with the `\n` of `\r\n`.
            if !after_line.is_empty() || self.is_eof {
                break pending.len() - after_line.len();
            }
            self.fill_buffer()?;
        };
        if len_with_terminator == 0 {
            return Ok(None);
        }
        let line = Line {
            text: &bytemuck::cast_slice(&self.buffer)[self.pending_start..][..line_len],
            number: self.next_line_number,
        };
        self.last_line_bytes = len_with_terminator;
        self.pending_start += len_with_terminator;
        self.consumed_bytes += len_with_terminator as u64;
        self.next_line_number += 1;
        Ok(Some(line))
    }

    /// Reverts the most recent call, which was a [`Self::read_line`] that returned a line.
    pub fn unread_line(&mut self) {
        self.pending_start -= self.last_line_bytes;
        self.consumed_bytes -= self.last_line_bytes as u64;
        self.next_line_number -= 1;
    }

    /// Consumes and returns the first `len` pending bytes, which are the lines above line number
    /// `next_line_number`. They do not count towards [`max_text_bytes`].
    pub fn consume_lines(&mut self, len: usize, next_line_number: usize) -> &[u8] {
        self.pending_start += len;
        self.next_line_number = next_line_number;
        &bytemuck::cast_slice(&self.buffer)[self.pending_start - len..self.pending_start]
    }

    /// Deletes the text of one line at `range` of the pending bytes, and keeps its terminator.
    pub fn clear_line(&mut self, range: Range<usize>) {
        let pending =
            &mut bytemuck::cast_slice_mut::<_, u8>(&mut self.buffer)[self.pending_start..];
        pending.copy_within(..range.start, range.len());
        self.pending_start += range.len();
    }

    /// Buffers and returns all remaining bytes.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::peek`] does.
    pub fn read_to_end(&mut self) -> Result<&mut [u8], TextError> {
        self.peek(usize::MAX)?;
        Ok(&mut bytemuck::cast_slice_mut(&mut self.buffer)[self.pending_start..self.pending_end])
    }

    /// Performs one read into the buffer. An interrupted read adds nothing, and is not an error.
    fn fill_buffer(&mut self) -> Result<(), TextError> {
        if self.pending_end == WORD_BYTES * self.buffer.len() {
            self.reserve_read_space()?;
        }
        let free_space = &mut bytemuck::cast_slice_mut(&mut self.buffer)[self.pending_end..];
        match self.reader.read(free_space) {
            Ok(0) => self.is_eof = true,
            Ok(byte_count) => self.pending_end += byte_count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    /// Moves the unconsumed bytes to the start of the buffer, and grows the buffer for the next
    /// read. The read size grows geometrically with the input seen so far.
    fn reserve_read_space(&mut self) -> Result<(), TextError> {
        if self.pending_start > 0 {
            bytemuck::cast_slice_mut::<_, u8>(&mut self.buffer)
                .copy_within(self.pending_start..self.pending_end, 0);
            self.pending_end -= self.pending_start;
            self.pending_start = 0;
        }
        if self.pending_end >= self.max_buffer_bytes {
            return Err(TextError::LineTooLong);
        }
        let seen_bytes = self.pending_end.max(self.consumed_bytes as usize);
        let read_bytes = (3 * seen_bytes).clamp(MIN_READ_BYTES, MAX_READ_BYTES);
        // One word past the limit would double the allocation, only for the text to be rejected.
        let max_word_count = self.max_buffer_bytes.div_ceil(WORD_BYTES);
        let word_count = ((self.pending_end + read_bytes) / WORD_BYTES).min(max_word_count);
        self.buffer.resize(self.buffer.len().max(word_count));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_terminator_ends_one_line() {
        let lines: Vec<_> = split_lines(b"a\r\nb\r\rc\n", 3).map(|line| line.text).collect();
        assert_eq!(lines, [&b"a"[..], b"b", b"", b"c"]);
    }

    #[test]
    fn crlf_split_across_two_reads_is_one_terminator() {
        let mut reader = LineReader::new(b"a\r".chain(&b"\nb"[..]));
        assert_eq!(reader.read_line(0).unwrap().unwrap().text, b"a");
        let line = reader.read_line(0).unwrap().unwrap();
        assert_eq!((line.number, line.text), (2, &b"b"[..]));
        assert!(reader.read_line(0).unwrap().is_none());
    }

    #[test]
    fn line_beyond_the_buffer_limit_is_rejected() {
        let mut reader = LineReader::new(io::repeat(b'1'));
        reader.max_buffer_bytes = 4096;
        assert!(matches!(reader.read_line(0), Err(TextError::LineTooLong)));
    }
}
