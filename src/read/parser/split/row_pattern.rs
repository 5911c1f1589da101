//! Distinguishes the rows of a maze from the lines around it, without parsing any cells.

use crate::read::parser::line_kind::{self, LineKind, MAX_SNIFFED_CELLS};
use crate::syntax::comments::{CellType, CommentLexer};
use crate::syntax::{self, CellDelimiter};

/// The maximum length of a row that is compared with the first row byte by byte.
const MAX_SHORT_ROW_BYTES: usize = 16;
/// The length from which a line that starts with a symbol of the grid is never a title.
const MIN_LONG_ROW_BYTES: usize = 128;
/// The number of symbols of the grid that a title may contain by chance.
const MAX_TITLE_SYMBOLS: usize = 2;

/// The function of a line in a file of several mazes.
pub enum LineRole {
    /// An empty line, punctuation, a code fence or a horizontal rule.
    Filler,
    /// A title, a comment or a declaration such as `start: 1,1`.
    Text,
    /// A few integers: a size header, endpoints, or a short row.
    Numbers(Vec<usize>),
    Row,
}

impl LineRole {
    /// Returns the role of `line` without any context.
    pub fn classify(line: &[u8]) -> Self {
        let text = syntax::normalize(line);
        match LineKind::classify(&text) {
            LineKind::Whitespace | LineKind::Punctuation | LineKind::CodeFence { .. } => {
                Self::Filler
            }
            LineKind::Rule { .. } if !text.contains(['#', '%', '*']) => Self::Filler,
            LineKind::Text => Self::Text,
            LineKind::Size(numbers) | LineKind::Numbers(numbers) => Self::Numbers(numbers),
            _ if text.trim_start().starts_with("// ") => Self::Text,
            _ => Self::Row,
        }
    }
}

/// The first row of a maze, with which the following lines are compared.
pub struct RowPattern {
    first_row: Vec<u8>,
    /// Indexed by byte value: whether that byte occurs in a cell or a delimiter of `first_row`.
    is_symbol: [bool; 256],
}

impl RowPattern {
    pub fn new(first_row: &[u8]) -> Self {
        let mut is_symbol = [false; 256];
        for &byte in first_row.iter().take(MAX_SNIFFED_CELLS) {
            is_symbol[usize::from(byte)] = !byte.is_ascii_whitespace();
        }
        if is_symbol[usize::from(b'0')] || is_symbol[usize::from(b'1')] {
            is_symbol[usize::from(b'0')..=usize::from(b'1')].fill(true);
        }
        Self { first_row: first_row.trim_ascii().into(), is_symbol }
    }

    /// Returns true if the cells are digits.
    pub fn is_numeric(&self) -> bool {
        self.is_symbol(&b'0')
    }

    fn is_symbol(&self, byte: &u8) -> bool {
        self.is_symbol[usize::from(*byte)]
    }

    /// Returns true if the first row may have `col_count` cells.
    pub fn has_width(&self, col_count: usize) -> bool {
        let row = syntax::normalize(&self.first_row);
        let token_count =
            row.split([' ', '\t', ',', ';']).filter(|token| !token.is_empty()).count();
        let may_be_packed = token_count == 1 || !self.is_numeric();
        if may_be_packed && row.chars().count() == col_count {
            return true;
        }
        token_count > 1 && token_count == col_count
    }

    /// Returns true if `line` is as long as the first row, with its digits in the same columns.
    pub fn has_same_shape(&self, line: &[u8]) -> bool {
        let first_row = self.first_row.iter().map(u8::is_ascii_digit);
        line.trim_ascii().iter().map(u8::is_ascii_digit).eq(first_row)
    }

    /// Returns true if `line` is a row. A line of a few integers is a row only if
    /// [`Self::has_same_shape`] is true for it.
    #[inline]
    pub fn is_row(&self, line: &[u8]) -> bool {
        self.is_typical_row(line.trim_ascii())
            || match self.classify(line) {
                LineRole::Row => true,
                LineRole::Numbers(_) => self.has_same_shape(line),
                LineRole::Filler | LineRole::Text => false,
            }
    }

    /// The fast path of [`Self::is_row`], for a trimmed `line`.
    #[inline]
    fn is_typical_row(&self, line: &[u8]) -> bool {
        let is_symbol = |byte: Option<&u8>| byte.is_some_and(|byte| self.is_symbol(byte));
        match line.len() {
            MIN_LONG_ROW_BYTES.. => is_symbol(line.first()),
            len if len != self.first_row.len() => false,
            ..=MAX_SHORT_ROW_BYTES => std::iter::zip(line, &self.first_row).all(|(byte, above)| {
                byte == above || self.is_symbol(byte) && self.is_symbol(above)
            }),
            _ => is_symbol(line.first()) && is_symbol(line.last()),
        }
    }

    /// Returns the role of `line`, which is below the first row.
    pub fn classify(&self, line: &[u8]) -> LineRole {
        let text = syntax::normalize(line.trim_ascii());
        match LineRole::classify(line) {
            LineRole::Text if self.is_row_with_words(&text) => LineRole::Row,
            LineRole::Filler | LineRole::Row if LineKind::classify(&text).is_rule() => {
                let is_wall_row = self.is_symbol(&text.as_bytes()[0])
                    || !self.is_numeric() && text.starts_with(['#', '%']);
                if is_wall_row { LineRole::Row } else { LineRole::Filler }
            }
            role => role,
        }
    }

    /// Returns true if the trimmed `line`, which contains a word, is more likely a row than a
    /// title.
    fn is_row_with_words(&self, line: &str) -> bool {
        let cell_type = if self.is_numeric() { CellType::Numbers } else { CellType::Characters };
        let (content, _) = CommentLexer::default().split_comments(line, cell_type);
        if !line_kind::contains_word(&content) {
            return !content.trim().is_empty();
        }
        let first_row = syntax::normalize(&self.first_row);
        let count_tokens = |text| CellDelimiter::List.split_cells(text).count();
        let is_in_frame = [line.bytes().next(), line.bytes().next_back()]
            .iter()
            .flatten()
            .all(|byte| self.is_symbol(byte));
        let has_row_width = line.chars().count() == first_row.chars().count()
            && (is_in_frame || count_tokens(line) == count_tokens(&first_row));
        let is_cell = |&symbol: &char| symbol != ' ' && first_row.contains(symbol);
        let characters = line.chars().take(MAX_SNIFFED_CELLS);
        let symbol_count = characters.clone().filter(is_cell).count();
        let letter_count = characters.filter(|character| character.is_alphabetic()).count();
        has_row_width || symbol_count > MAX_TITLE_SYMBOLS && symbol_count >= letter_count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_rows(first_row: &str, rows: &[&str], other_lines: &[&str]) {
        let pattern = RowPattern::new(first_row.as_bytes());
        for line in rows.iter().chain(other_lines) {
            assert_eq!(pattern.is_row(line.as_bytes()), rows.contains(line), "{line:?}");
        }
    }

    #[test]
    fn size_header_of_the_row_length_is_not_a_row() {
        assert_rows("0 0 0", &["1 0 1", "2 0 3", "S 0 1"], &["10 10", "3 3", ""]);
    }

    #[test]
    fn row_with_a_comment_is_a_row_and_a_comment_alone_is_not() {
        assert_rows("0 1 0", &["0 0 1 # top", "0 1 0 top"], &["# top", "Maze 10", "#####"]);
    }

    #[test]
    fn letters_inside_a_frame_are_a_row() {
        assert_rows("######", &["#key #", "######", "#  E"], &["Maze 2", "# Maze 2", "======"]);
    }

    #[test]
    fn width_counts_tokens_or_packed_characters() {
        let find_widths = |row: &str| -> Vec<_> {
            (1..9).filter(|&width| RowPattern::new(row.as_bytes()).has_width(width)).collect()
        };
        assert_eq!(find_widths("0, 1, 0"), [3]);
        assert_eq!(find_widths("0110"), [4]);
        assert_eq!(find_widths("█ █"), [2, 3]);
    }
}
