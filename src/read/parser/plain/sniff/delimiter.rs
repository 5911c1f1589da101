//! Detection of the [`CellDelimiter`] of a [`RowSample`].
//!
//! The hard case is a space, which may be a delimiter, the second half of a pair, or a floor cell.
//! A row is *pair-aligned* if every second character after the common indentation is whitespace.

use super::{RowSample, count_symbols};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::options::{CellWidth, ReadOptions};
use crate::read::parser::line_kind::{self, MAX_SNIFFED_CELLS};
use crate::syntax::CellDelimiter;
use crate::syntax::symbols::{is_default_wall, parse_number};

/// The delimiter characters in order of priority. The comma follows `;` and `|`, because those may
/// separate numbers with a decimal comma.
const DELIMITER_CHARACTERS: &[u8] = b";|,\t";
/// The number of nonblank cells from which it is unlikely to be chance that every second character
/// of the rows is whitespace, as in `# . #`.
const MIN_ALIGNED_CELLS: usize = 22;

impl RowSample {
    /// Returns the delimiter that `options` requests, or otherwise the one that the rows use.
    ///
    /// # Errors
    ///
    /// Fails if the rows are equally plausible with one character per cell and with two.
    pub fn detect_delimiter(&self, options: &ReadOptions) -> Result<CellDelimiter> {
        match options.cell_width {
            Some(CellWidth::One) => return Ok(CellDelimiter::Packed),
            Some(CellWidth::Two) => return Ok(CellDelimiter::Pairs),
            None => {}
        }
        if let Some(character) = self.find_delimiter_character(options) {
            return Ok(CellDelimiter::Character(character));
        }
        let has_floor_symbol = self.has_floor_symbol();
        let misaligned_row_count = self.count_misaligned_rows();
        let has_blank_pairs = misaligned_row_count == 0
            && self.has_consecutive_spaces()
            && !self.has_fixed_width_columns();
        if has_floor_symbol && self.is_whitespace_delimited() && !has_blank_pairs {
            return Ok(CellDelimiter::Whitespace);
        }
        match misaligned_row_count {
            0 if has_floor_symbol || self.has_frame_of_pairs() => Ok(CellDelimiter::Pairs),
            // One misaligned row is then a typo, whose position the parser reports.
            0 | 1 if self.is_alignment_significant(misaligned_row_count) => {
                Ok(CellDelimiter::Pairs)
            }
            0 if self.rows.iter().any(|row| row.len() > 1) => {
                self.infer_delimiter_from_size().ok_or(ReadErrorKind::AmbiguousCellWidth.into())
            }
            _ => Ok(CellDelimiter::Packed),
        }
    }

    /// Returns the first of [`DELIMITER_CHARACTERS`] that occurs in `self.reference_row` and splits
    /// more than half of the rows into valid cells.
    ///
    /// A character that `options` names as a symbol is no delimiter, unless cells are quoted.
    fn find_delimiter_character(&self, options: &ReadOptions) -> Option<u8> {
        let has_quotes = self.rows.iter().any(|row| row.contains('"'));
        let is_delimiter = |&character: &u8| {
            let delimiter = CellDelimiter::Character(character);
            let valid_rows = self.rows.iter().filter(|row| has_valid_cells(delimiter, row));
            // The rows are trimmed because a tab may be indentation.
            self.rows.iter().any(|row| row.trim().as_bytes().contains(&character))
                && self.reference_row.as_bytes().contains(&character)
                && 2 * valid_rows.count() > self.rows.len()
        };
        let characters = DELIMITER_CHARACTERS.iter().copied();
        characters
            .filter(|&character| has_quotes || !options.is_terrain_character(character))
            .find(is_delimiter)
    }

    /// Returns [`CellDelimiter::Packed`] or [`CellDelimiter::Pairs`] if exactly one of them gives a
    /// column count that the size header declares.
    fn infer_delimiter_from_size(&self) -> Option<CellDelimiter> {
        let max_char_count = self.rows.iter().map(|row| row.chars().count()).max()?;
        let matches_packed = self.declared_sides.contains(&max_char_count);
        let matches_pairs = self.declared_sides.contains(&max_char_count.div_ceil(2));
        match (matches_packed, matches_pairs) {
            (true, false) => Some(CellDelimiter::Packed),
            (false, true) => Some(CellDelimiter::Pairs),
            _ => None,
        }
    }

    /// Returns true if a symbol other than a space could be the floor.
    fn has_floor_symbol(&self) -> bool {
        match count_symbols(CellDelimiter::Packed, &self.rows)[..] {
            [] => false,
            // A single digit is the floor only if the spaces look exactly like delimiters.
            [("0" | "1", _)] => {
                let mut tokens =
                    self.rows.iter().flat_map(|row| row.split_whitespace().take(MAX_SNIFFED_CELLS));
                let is_indented = self.rows.iter().any(|row| row.starts_with(' '));
                tokens.all(|token| token.len() == 1)
                    && !self.has_consecutive_spaces()
                    && !is_indented
            }
            [(only_symbol, _)] => only_symbol == ".",
            // Beside a default wall, a symbol that occurs once marks an endpoint.
            [(first_symbol, _), (second_symbol, second_count), ..] => {
                !is_default_wall(first_symbol) || second_symbol == "." || second_count > 1
            }
        }
    }

    /// Returns true if a row has two adjacent spaces between its first and last symbols.
    fn has_consecutive_spaces(&self) -> bool {
        self.rows.iter().any(|row| row.trim().contains("  "))
    }

    /// Returns true if all rows have their cells at the same, evenly spaced offsets, as in the
    /// right-aligned columns that `%4d` prints.
    fn has_fixed_width_columns(&self) -> bool {
        let find_offsets = |row: &String| -> Vec<usize> {
            let characters = row.chars().take(MAX_SNIFFED_CELLS).enumerate();
            characters
                .filter(|(_, character)| !character.is_whitespace())
                .map(|(offset, _)| offset)
                .collect()
        };
        let offsets = find_offsets(&self.reference_row);
        offsets.array_windows().all(|[left, middle, right]| middle - left == right - middle)
            && self.rows.iter().all(|row| find_offsets(row) == offsets)
    }

    /// Returns true if the rows use spaces or tabs as the cell delimiter.
    ///
    /// If there are three or more rows, one of them may lack that form, so that a typo is reported
    /// on its own line and does not change the delimiter.
    fn is_whitespace_delimited(&self) -> bool {
        let is_delimited = |row: &&String| {
            row.trim().contains([' ', '\t']) && has_valid_cells(CellDelimiter::Whitespace, row)
        };
        let delimited_count = self.rows.iter().filter(is_delimited).count();
        let failed_count = self.rows.len() - delimited_count;
        failed_count == 0 || failed_count == 1 && delimited_count > 1
    }

    /// Returns the number of rows in which not every second character after the common indentation
    /// is whitespace.
    fn count_misaligned_rows(&self) -> usize {
        let indent_len = self.min_indent_len();
        let is_aligned = |row: &String| {
            let characters = row[indent_len..].chars().take(MAX_SNIFFED_CELLS);
            characters.skip(1).step_by(2).all(char::is_whitespace)
        };
        self.rows.iter().filter(|row| !is_aligned(row)).count()
    }

    /// Returns true if the rows, split into cells of two characters, are at least 3x3 and have a
    /// frame with few gaps.
    fn has_frame_of_pairs(&self) -> bool {
        let count_chars = |row: &String| row.trim().chars().count();
        let (top_row, bottom_row) = (&self.rows[0], &self.rows[self.rows.len() - 1]);
        let top_char_count = count_chars(top_row);
        let (row_count, col_count) = (self.rows.len(), top_char_count.div_ceil(2));
        let top_and_bottom_door_count =
            (2 * col_count).saturating_sub(count_tokens(top_row) + count_tokens(bottom_row));
        let side_door_count =
            self.rows.iter().filter(|row| count_chars(row) != top_char_count).count();
        let max_door_count = (row_count + col_count) / 4;
        row_count.min(col_count) >= 3
            && top_and_bottom_door_count + side_door_count <= max_door_count
    }

    /// Returns true if the rows have too many cells for it to be chance that every second character
    /// is whitespace.
    ///
    /// If `misaligned_row_count` is 1, the test requires twice as many cells and at least four
    /// rows.
    fn is_alignment_significant(&self, misaligned_row_count: usize) -> bool {
        let has_enough_rows = misaligned_row_count == 0 || self.rows.len() > 3;
        let cell_count: usize = self.rows.iter().map(|row| count_tokens(row)).sum();
        has_enough_rows && cell_count >= MIN_ALIGNED_CELLS << misaligned_row_count
    }
}

/// Returns the number of whitespace-delimited tokens in `row`.
fn count_tokens(row: &str) -> usize {
    row.split_whitespace().count()
}

/// Returns true if `delimiter` splits `row` into cells that are each a number, a word, or at most
/// one character.
fn has_valid_cells(delimiter: CellDelimiter, row: &str) -> bool {
    let is_word =
        |cell: &str| cell.chars().all(char::is_alphabetic) && line_kind::contains_word(cell);
    let mut cells = delimiter.split_cells(row.trim_matches(' ')).take(MAX_SNIFFED_CELLS);
    cells.all(|cell| cell.chars().nth(1).is_none() || parse_number(cell).is_some() || is_word(cell))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::split_lines;

    fn sniff_delimiter(text: &str) -> Result<CellDelimiter> {
        let sample = RowSample::from_lookahead(split_lines(text.as_bytes(), 1)).unwrap();
        sample.detect_delimiter(&ReadOptions::default())
    }

    #[test]
    fn semicolon_has_priority_over_a_decimal_comma() {
        assert_eq!(sniff_delimiter("1,0;0,0\n0,0;1,0").unwrap(), CellDelimiter::Character(b';'));
    }

    #[test]
    fn one_undelimited_row_does_not_change_the_delimiter() {
        assert_eq!(sniff_delimiter("0 1 0\n01010\n1 0 0").unwrap(), CellDelimiter::Whitespace);
    }

    #[test]
    fn spaces_between_walls_are_packed_floor_cells() {
        assert_eq!(sniff_delimiter("#####\n#S E#\n#####").unwrap(), CellDelimiter::Packed);
    }

    #[test]
    fn pair_aligned_frame_is_split_into_pairs() {
        assert_eq!(sniff_delimiter("# # #\n#   #\n# # #").unwrap(), CellDelimiter::Pairs);
    }

    #[test]
    fn small_pair_aligned_grid_is_ambiguous_without_a_size_header() {
        let error = sniff_delimiter("# #\n  #").unwrap_err();
        assert!(matches!(error.kind, ReadErrorKind::AmbiguousCellWidth));
        assert_eq!(sniff_delimiter("2 2\n# #\n  #").unwrap(), CellDelimiter::Pairs);
    }
}
