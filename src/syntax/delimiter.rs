//! Splitting a row into cells.

use super::{char_len, count_leading};
use std::ops::Range;

/// The number of bytes after an opening quote that are searched for the closing quote.
const QUOTE_LOOKAHEAD_BYTES: usize = 64;

/// The way in which the cells of a row are separated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellDelimiter {
    /// No delimiter: every character is a cell.
    Packed,
    /// Each cell is two characters wide, as in `# . #` and `##o o ##`.
    Pairs,
    /// Runs of ASCII whitespace separate the cells.
    Whitespace,
    /// This ASCII character separates the cells, which may be padded with whitespace.
    Character(u8),
    /// Commas or whitespace separate the cells, as in a list literal.
    List,
}

impl CellDelimiter {
    /// Returns the byte range of the first cell of `text`, without quotes or padding, and the
    /// offset of the next cell. That offset is 0 only if `text` is empty.
    #[inline]
    pub fn split_first_cell(self, text: &[u8]) -> (Range<usize>, usize) {
        let delimiter = match self {
            Self::Packed => {
                let cell_len = char_len(text);
                return (0..cell_len, cell_len);
            }
            Self::Pairs => return split_first_pair(text),
            Self::Character(delimiter) => delimiter,
            Self::Whitespace => b' ',
            Self::List => b',',
        };
        // A tab delimiter is not padding, because two tabs enclose an empty cell.
        let is_padding =
            |byte: u8| byte.is_ascii_whitespace() && (byte != delimiter || byte == b' ');
        let splits_at_whitespace = matches!(self, Self::Whitespace | Self::List);
        let is_cell_end = |byte: u8| byte == delimiter || splits_at_whitespace && is_padding(byte);

        let start = count_leading(text, is_padding);
        let quoted_len = measure_quoted_prefix(&text[start..]);
        let unquoted_len = count_leading(&text[start + quoted_len..], |byte| !is_cell_end(byte));
        let end = start + quoted_len + unquoted_len;

        let mut next_offset = end + count_leading(&text[end..], is_padding);
        if text.get(next_offset) == Some(&delimiter) {
            next_offset += 1 + count_leading(&text[next_offset + 1..], is_padding);
        }

        let cell_len = text[start..end].trim_ascii_end().len();
        let is_fully_quoted = quoted_len > 0 && quoted_len == cell_len;
        let quote_len = usize::from(is_fully_quoted);
        (start + quote_len..start + cell_len - quote_len, next_offset)
    }

    /// Returns the cells of `text`. A trailing delimiter does not add an empty cell.
    pub fn split_cells(self, mut text: &str) -> impl Iterator<Item = &str> + Clone {
        std::iter::from_fn(move || {
            let (cell_range, next_offset) = self.split_first_cell(text.as_bytes());
            let cell = &text[cell_range];
            text = &text[next_offset..];
            (next_offset > 0).then_some(cell)
        })
    }
}

/// Implements [`CellDelimiter::split_first_cell`] for [`CellDelimiter::Pairs`].
///
/// The cell is the first character if the second is absent, a space, a repetition or the route
/// glyph `━`. Otherwise it is both characters, which are later reported as an unknown symbol.
#[inline]
fn split_first_pair(text: &[u8]) -> (Range<usize>, usize) {
    let first_len = char_len(text);
    let pair_len = first_len + char_len(&text[first_len..]);
    let (first, second) = (&text[..first_len], &text[first_len..pair_len]);
    let is_aligned = matches!(second, [] | b" ") || second == first || second == "━".as_bytes();
    let cell_len = if is_aligned { first_len } else { pair_len };
    (0..cell_len, pair_len)
}

/// Returns the length, with both quotes, of the quoted string at the start of `text`, or 0 if there
/// is none.
#[inline]
fn measure_quoted_prefix(text: &[u8]) -> usize {
    let [quote @ (b'"' | b'\''), after_quote @ ..] = text else { return 0 };
    let content_len = after_quote.iter().take(QUOTE_LOOKAHEAD_BYTES).position(|byte| byte == quote);
    content_len.map_or(0, |len| len + 2)
}

#[cfg(test)]
mod tests {
    use super::CellDelimiter::{Character, List, Packed, Pairs, Whitespace};
    use super::*;

    #[track_caller]
    fn assert_cells(delimiter: CellDelimiter, text: &str, expected: &[&str]) {
        assert_eq!(delimiter.split_cells(text).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn empty_text_has_no_cells() {
        for delimiter in [Packed, Pairs, Whitespace, Character(b';'), List] {
            assert_eq!(delimiter.split_first_cell(b""), (0..0, 0));
        }
    }

    #[test]
    fn packed_row_has_one_cell_per_character() {
        assert_cells(Packed, "0█ \"", &["0", "█", " ", "\""]);
    }

    #[test]
    fn aligned_pair_yields_its_first_character() {
        assert_cells(Pairs, "██o ┗━  #", &["█", "o", "┗", " ", "#"]);
    }

    #[test]
    fn misaligned_pair_yields_both_characters() {
        assert_cells(Pairs, "#. #", &["#.", " #"]);
    }

    #[test]
    fn whitespace_runs_are_one_delimiter() {
        assert_cells(Whitespace, "  0 \t 17 1,0 ", &["0", "17", "1,0"]);
    }

    #[test]
    fn adjacent_delimiters_enclose_an_empty_cell() {
        assert_cells(Character(b','), "0,, a b ,", &["0", "", "a b"]);
        assert_cells(Character(b'\t'), "\t0\t\t1", &["", "0", "", "1"]);
    }

    #[test]
    fn list_splits_at_commas_and_whitespace() {
        assert_cells(List, "0, 1 0 ,\n 1", &["0", "1", "0", "1"]);
    }

    #[test]
    fn quotes_are_removed_only_if_they_enclose_the_cell() {
        assert_cells(Character(b','), "\"1,0\",' ',\"a\"b,\"c", &["1,0", " ", "\"a\"b", "\"c"]);
    }

    #[test]
    fn closing_quote_beyond_the_lookahead_is_ignored() {
        let count_cells = |content_len: usize| {
            List.split_cells(&format!("',{}'", "x".repeat(content_len - 1))).count()
        };
        assert_eq!(count_cells(QUOTE_LOOKAHEAD_BYTES - 1), 1);
        assert_eq!(count_cells(QUOTE_LOOKAHEAD_BYTES), 2);
    }

    #[test]
    fn next_offset_skips_the_delimiter_and_its_padding() {
        assert_eq!(Character(b';').split_first_cell(b" \"1\" ; 0"), (2..3, 7));
    }
}
