//! Line-by-line lookahead into a [`LineReader`], which consumes nothing.

use crate::read::error::Result;
use crate::syntax::{self, LineReader};
use std::cell::Cell;
use std::io::Read;

/// The start of a line in the unconsumed input.
#[derive(Clone, Copy)]
pub struct LineStart {
    /// The distance in bytes from the first unconsumed byte.
    pub offset: usize,
    pub line_number: usize,
}

impl LineStart {
    /// Returns the start of the next line of `lines`.
    pub fn from_reader(lines: &LineReader<impl Read>) -> Self {
        Self { offset: 0, line_number: lines.next_line_number() }
    }
}

/// An iterator over the buffered lines. A copy looks further ahead.
#[derive(Clone)]
pub struct Cursor<'a> {
    buffer: &'a [u8],
    /// The start of the next line.
    pub position: LineStart,
    /// Set once any copy of this cursor has read up to the end of `buffer`, where the input may
    /// continue.
    has_reached_end: &'a Cell<bool>,
}

impl<'a> Cursor<'a> {
    /// Returns the bytes from `start` up to the next line.
    pub fn get_text_since(&self, start: LineStart) -> &'a [u8] {
        &self.buffer[start.offset..self.position.offset]
    }
}

impl<'a> Iterator for Cursor<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let text = &self.buffer[self.position.offset..];
        let (line, tail) = syntax::split_line(text);
        self.has_reached_end.update(|has_reached_end| has_reached_end || tail.is_empty());
        if text.is_empty() {
            return None;
        }
        self.position.offset = self.buffer.len() - tail.len();
        self.position.line_number += 1;
        Some(line)
    }
}

/// Runs `scan` from `start` on the bytes that `lines` has buffered. Returns its result, and whether
/// more input could change that result.
pub fn scan_buffered<T>(
    lines: &LineReader<impl Read>,
    start: LineStart,
    scan: impl FnOnce(Cursor) -> T,
) -> (T, bool) {
    let has_reached_end = &Cell::new(false);
    let result = scan(Cursor { buffer: lines.pending_bytes(), position: start, has_reached_end });
    (result, has_reached_end.get() && !lines.is_eof())
}

/// Runs `scan` from `start`, and repeats it on twice as many bytes until the result is final.
///
/// # Errors
///
/// Fails as [`LineReader::peek`] does.
pub fn scan_until_final<T>(
    lines: &mut LineReader<impl Read>,
    start: LineStart,
    scan: impl Fn(Cursor) -> T,
) -> Result<T> {
    loop {
        if let (result, false) = scan_buffered(lines, start, &scan) {
            return Ok(result);
        }
        let buffered_len = lines.pending_bytes().len();
        lines.peek(2 * buffered_len - start.offset + 1)?;
    }
}
