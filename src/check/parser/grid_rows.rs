//! Collects the lines that may be the rows of a grid answer, and splits a row into symbols.

use super::{ParserOptions, cells, moves, no_route};
use crate::geometry::Diagonal;
use crate::syntax::lexer::{Token, tokenize};
use crate::syntax::symbols::canonical_symbol;
use crate::syntax::{CellDelimiter, Line, char_count};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// How many cells a frame or a row label may add to a row of a printed copy of the maze.
const MAX_EXTRA_CELLS: usize = 2;
/// A line with more bytes per cell than this is not a row of a printed copy of the maze.
const MAX_BYTES_PER_CELL: usize = 16;
/// The opening bracket of a whole grid on one line, as in `[[0, 1], [1, 0]]`, must be within this
/// many bytes of the start of the line.
const NESTED_LIST_LOOKAHEAD_BYTES: usize = 80;

/// How the symbols of a grid row are laid out.
#[derive(Clone, Copy, PartialEq)]
pub enum RowFormat {
    /// A list of values, as in `0 1 0`, `[0, 1, 0]` or `010`. The delimiter is detected per row.
    List,
    /// One or two characters per cell, where a space is a symbol.
    FixedWidth(CellDelimiter),
    /// Thin walls of `+`, `-` and `|`.
    LineArt,
}

impl RowFormat {
    /// All formats, in the order in which they are tried.
    pub const ALL: [Self; 4] = [
        Self::List,
        Self::FixedWidth(CellDelimiter::Pairs),
        Self::FixedWidth(CellDelimiter::Packed),
        Self::LineArt,
    ];

    /// Returns the symbols of `line`, as a row of a maze with `cols` columns. The caller must check
    /// the number of symbols. A row that is far too long may be truncated.
    pub fn split_row(self, line: &str, cols: usize) -> Vec<Cow<'_, str>> {
        let line = line.trim_end();
        // One symbol beyond the maximum shows that the row is too long.
        let symbol_limit = cols + MAX_EXTRA_CELLS + 1;
        match self {
            Self::List => {
                let line = line
                    .trim_start_matches([' ', '\t', '\r', '\n', ',', '[', '{', '|'])
                    .trim_end_matches([' ', '\t', '\r', '\n', ']', '}', ',', ';', '|']);
                let delimiter = match b";|,".iter().find(|byte| line.as_bytes().contains(byte)) {
                    Some(&byte) => CellDelimiter::Character(byte),
                    None if line.contains([' ', '\t']) => CellDelimiter::Whitespace,
                    None => CellDelimiter::Packed,
                };
                delimiter.split_cells(line).take(symbol_limit).map(canonical_symbol).collect()
            }
            Self::FixedWidth(delimiter) => {
                delimiter.split_cells(line).take(symbol_limit).map(Cow::from).collect()
            }
            Self::LineArt => split_line_art_row(line, cols).unwrap_or_default(),
        }
    }
}

/// Returns the symbols of a line-art row, with `#` for each wall, or `None` if `line` is not such a
/// row.
///
/// The row repeats a pattern of two cells, such as `+--`: one character for a cell in an even
/// column, and then the remaining characters for a cell in an odd column.
fn split_line_art_row(line: &str, cols: usize) -> Option<Vec<Cow<'_, str>>> {
    let unit_len = line.len().checked_sub(1)?.checked_div(cols / 2)?;
    if unit_len < 2 || !line.contains(['+', '|']) {
        return None;
    }
    let cell_ranges = (0..line.len())
        .step_by(unit_len)
        .flat_map(|start| [start..start + 1, start + 1..line.len().min(start + unit_len)]);
    let to_symbol = |range| {
        let cell: &str = line.get(range)?;
        let is_wall = cell.chars().all(|character| "+-|".contains(character));
        Some(if is_wall { "#".into() } else { canonical_symbol(cell) })
    };
    cell_ranges.filter(|range| !range.is_empty()).map(to_symbol).collect()
}

/// Consecutive lines that may each be a grid row. A block may hold several grids, with short or
/// empty lines between them.
#[derive(Default)]
pub struct RowBlock<'a> {
    pub lines: Vec<Line<'a>>,
    /// The number of empty lines at the end of `lines`.
    trailing_empty_count: usize,
}

impl<'a> RowBlock<'a> {
    /// Returns true if the block has at least `rows` lines, and not all of them are empty.
    pub fn can_hold_grid(&self, rows: usize) -> bool {
        rows > 0 && self.lines.len() >= rows && self.lines.len() > self.trailing_empty_count
    }

    /// Removes the empty lines if most rows are followed by one, as in double-spaced output. Empty
    /// lines that only separate whole grids are kept.
    pub fn remove_row_spacing(&mut self, rows: usize) {
        let text_line_count = self.lines.iter().filter(|line| !line.text.is_empty()).count();
        let runs = self.lines.split(|line| line.text.is_empty()).filter(|run| !run.is_empty());
        if text_line_count >= rows && 2 * runs.count() > text_line_count {
            self.lines.retain(|line| !line.text.is_empty());
            self.trailing_empty_count = 0;
        }
    }

    /// Returns the lines that have one number, and are not among a multiple of `rows` lines of
    /// equal width. Such a line is not a row of digits.
    pub fn find_single_number_lines(&self, rows: usize) -> impl Iterator<Item = Line<'a>> {
        let mut counts_by_width = FxHashMap::<usize, usize>::default();
        for line in &self.lines {
            *counts_by_width.entry(char_count(line.text)).or_default() += 1;
        }
        self.lines.iter().copied().filter(move |line| {
            let numbers = tokenize(line.text).filter(|token| matches!(token, Token::Number(_)));
            !counts_by_width[&char_count(line.text)].is_multiple_of(rows)
                && line
                    .text
                    .iter()
                    .all(|byte| !byte.is_ascii_punctuation() || b"-.=".contains(byte))
                && numbers.count() == 1
        })
    }

    /// Appends `line` if it may be a row, or appends its inner lists if it is a nested list of all
    /// rows, as Python prints one. Returns false if `line` does not belong to the block.
    pub fn try_push(&mut self, line: Line<'a>, options: &ParserOptions) -> bool {
        if line.text.is_empty() {
            // No grid needs more empty lines than it has rows.
            if self.trailing_empty_count < options.rows {
                self.lines.push(line);
                self.trailing_empty_count += 1;
            }
            return true;
        }
        let Some(inner_lists) = split_nested_list(line.text, options) else {
            return self.try_push_row(line, options);
        };
        let mut rows = inner_lists.into_iter().map(|text| Line { text, ..line });
        let is_grid = rows.next().is_some_and(|first_row| self.try_push_row(first_row, options));
        if is_grid {
            self.lines.extend(rows);
        }
        is_grid
    }

    /// Appends the non-empty `line` if it may be a row, and returns whether it did.
    fn try_push_row(&mut self, line: Line<'a>, options: &ParserOptions) -> bool {
        let is_row = may_be_row(line.text, options.cols, options.diagonal);
        if is_row {
            self.trailing_empty_count = 0;
            self.lines.push(line);
        }
        is_row
    }
}

/// Returns true if `line` may be a row of `cols` cells, and is not a title, a route or a null
/// value.
fn may_be_row(line: &[u8], cols: usize, diagonal: Diagonal) -> bool {
    let max_line_bytes = MAX_BYTES_PER_CELL * (cols + MAX_EXTRA_CELLS);
    if line.trim_ascii().len() > max_line_bytes || has_free_text(line) || is_cell_list(line) {
        return false;
    }
    let Ok(text) = str::from_utf8(line) else { return false };
    let count_symbols = |format: RowFormat| {
        let cells = format.split_row(text, cols);
        if cells.iter().all(|cell| is_grid_symbol(cell)) { cells.len() } else { 0 }
    };
    // Lazy, because splitting the line in every format is the slow part.
    let symbol_counts = || RowFormat::ALL.into_iter().map(count_symbols);
    let has_exact_width = || symbol_counts().any(|count| count == cols);
    let has_full_width =
        || symbol_counts().any(|count| (cols..=cols + MAX_EXTRA_CELLS).contains(&count));
    // A row whose floor is a space may have lost its trailing cells.
    let may_be_trimmed = text.chars().count() < 2 * cols && !line.iter().any(u8::is_ascii_digit);
    (may_be_trimmed || has_full_width())
        && !no_route::is_null_value(text)
        && !is_move_list(line, has_exact_width, diagonal)
}

/// Returns the inner lists of `line` if it is a nested list with one inner list per maze row.
fn split_nested_list<'a>(line: &'a [u8], options: &ParserOptions) -> Option<Vec<&'a [u8]>> {
    let bracket_offset =
        line.iter().take(NESTED_LIST_LOOKAHEAD_BYTES).position(|&byte| byte == b'[')?;
    let contents = line[bracket_offset + 1..].trim_ascii_start();
    // With two columns, a list of rows is indistinguishable from a list of cells.
    if !contents.starts_with(b"[") || options.rows < 2 || options.cols == 2 {
        return None;
    }
    let inner_lists: Vec<_> = contents
        .split_inclusive(|&byte| byte == b']')
        .filter(|list| list.contains(&b'['))
        .take(options.rows + 1)
        .collect();
    (inner_lists.len() == options.rows).then_some(inner_lists)
}

/// Returns true if `cell` is at most one character, or is a number, as in a table of distances.
fn is_grid_symbol(cell: &str) -> bool {
    cell.chars().count() <= 1 || cell.parse::<f64>().is_ok()
}

/// Returns true if `line` has a colon, an opening parenthesis, or a word. Three consecutive
/// distinct letters count as a word.
fn has_free_text(line: &[u8]) -> bool {
    let is_word = |window @ &[first, second, third]: &[u8; 3]| {
        window.iter().all(u8::is_ascii_alphabetic)
            && first != second
            && second != third
            && first != third
    };
    line.array_windows().any(is_word) || memchr::memchr2(b':', b'(', line).is_some()
}

/// Returns true if `line` has a list of coordinates, and its first such list cannot be a row of the
/// maze.
fn is_cell_list(line: &[u8]) -> bool {
    cells::parse_cell_lists(line)
        .is_ok_and(|cell_lists| cell_lists.lists.first().is_some_and(|list| list.is_unambiguous))
}

/// Returns true if `line` is a list of moves rather than a row.
///
/// `S . . E`, `S   E` and `→ → ↓` parse as moves, but are rows if `has_exact_width` returns true or
/// they have spaces as floor. `R R D` and `East` are never rows.
fn is_move_list(line: &[u8], has_exact_width: impl Fn() -> bool, diagonal: Diagonal) -> bool {
    let move_lists = moves::parse_move_lists(line, diagonal).lists;
    let parses_as_moves = matches!(&move_lists[..], [list] if list.is_unambiguous);
    // `S` and `E` are excluded, because they are also markers.
    let has_move_letters = line.iter().all(u8::is_ascii_alphabetic)
        || line.iter().any(|byte| b"UDLRNWudlrnw".contains(byte));
    let has_space_floor = line.starts_with(b" ") || line.windows(2).any(|window| window == b"  ");
    parses_as_moves && (has_move_letters || !(has_exact_width() || has_space_floor))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_splits_a_row_into_symbols() {
        assert_eq!(RowFormat::List.split_row("[0, 1.0, 0],", 3), ["0", "1", "0"]);
        assert_eq!(
            RowFormat::FixedWidth(CellDelimiter::Pairs).split_row("##  o", 3),
            ["#", " ", "o"]
        );
        assert_eq!(RowFormat::LineArt.split_row("| * |", 3), ["#", "*", "#"]);
    }

    #[test]
    fn markers_form_a_row_but_moves_and_titles_do_not() {
        assert!(may_be_row(b"S . . E", 4, Diagonal::None));
        for line in ["R R D D", "Maze", "0,0 0,1", "-1"] {
            assert!(!may_be_row(line.as_bytes(), 4, Diagonal::None), "{line}");
        }
    }
}
