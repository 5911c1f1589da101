//! Line and column numbers, and their computation from byte offsets.

use super::text::char_count;
use std::fmt;

/// A line and an optional column in a text. Both are 1-based.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line number.
    pub line: usize,
    /// The column in characters, or `None` if the position is the whole line.
    pub column: Option<usize>,
}

impl Position {
    /// Returns the position of the whole line with the number `line`.
    pub(crate) fn from_line(line: usize) -> Self {
        Self { line, column: None }
    }
}

/// Prints `LINE` or `LINE:COLUMN`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.line)?;
        self.column.map_or(Ok(()), |column| write!(f, ":{column}"))
    }
}

/// Converts non-decreasing byte offsets in a text to positions, in linear time overall.
pub struct PositionCursor<'a> {
    text: &'a [u8],
    /// The offset up to which line terminators have been counted.
    line_offset: usize,
    /// The line number at `line_offset`.
    line: usize,
    /// The offset in the current line up to which characters have been counted. It lags behind
    /// `line_offset`, so that a caller that needs only line numbers counts no characters.
    column_offset: usize,
    /// The column at `column_offset`.
    column: usize,
}

impl<'a> PositionCursor<'a> {
    /// Returns a cursor at the start of `text`, whose first line has the number `first_line`. A
    /// line ends with `\n`, `\r\n` or `\r`.
    pub fn new(text: &'a [u8], first_line: usize) -> Self {
        Self { text, line_offset: 0, line: first_line, column_offset: 0, column: 1 }
    }

    /// Advances to `offset` and returns its line number.
    ///
    /// # Panics
    ///
    /// Panics if `offset` is before the previous offset or beyond the end of the text.
    pub fn line_at(&mut self, offset: usize) -> usize {
        for index in memchr::memchr2_iter(b'\n', b'\r', &self.text[self.line_offset..offset]) {
            let terminator_offset = self.line_offset + index;
            if !self.text[terminator_offset..].starts_with(b"\r\n") {
                self.line += 1;
                (self.column_offset, self.column) = (terminator_offset + 1, 1);
            }
        }
        self.line_offset = offset;
        self.line
    }

    /// Advances to `offset` and returns its line and column.
    ///
    /// # Panics
    ///
    /// Panics if `offset` is before the previous offset or beyond the end of the text.
    pub fn position_at(&mut self, offset: usize) -> Position {
        let line = self.line_at(offset);
        self.column += char_count(&self.text[self.column_offset..offset]);
        self.column_offset = offset;
        Position { line, column: Some(self.column) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_restart_on_each_line() {
        let mut cursor = PositionCursor::new("█a\r\nbc\rd".as_bytes(), 5);
        let positions = [0, 3, 7, 9].map(|offset| cursor.position_at(offset).to_string());
        assert_eq!(positions, ["5:1", "5:2", "6:2", "7:1"]);
    }
}
