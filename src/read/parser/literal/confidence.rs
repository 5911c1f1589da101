//! Ranking of the literals in a source file by how likely each is to be the maze.

use super::scanner::decode_string;
use crate::read::parser::line_kind;
use crate::syntax::{self, CellDelimiter};
use std::ops::Range;

/// The number of leading bytes of the first row that [`Confidence::from_lists`] examines.
const LIST_LOOKAHEAD_BYTES: usize = 1024;
/// The number of leading string literals that [`Confidence::from_strings`] examines.
const MAX_SNIFFED_STRINGS: usize = 8;
/// The minimum number of cells in a row that cannot be a coordinate pair.
const MIN_WIDE_ROW_CELLS: usize = 3;

/// The strength of the evidence that a [`GridLiteral`](super::block::GridLiteral) of source code is a maze, in
/// ascending order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    /// One list of at least three cells that is not divided into rows.
    FlatList,
    /// A single row in an outer list, as in `[[1, 0]]`, or strings of equal length that contain
    /// words.
    Weak,
    /// Rows of one or two cells, which may also be coordinates.
    NarrowGrid,
    /// At least two rows of at least three cells.
    Grid,
}

impl Confidence {
    /// Rates a block whose rows are the lists at `row_ranges` in `code`, or returns `None` if it
    /// cannot be a maze. `fills_outer_list` is true if the rows are all the items of one list.
    pub fn from_lists(
        code: &[u8],
        row_ranges: &[Range<usize>],
        fills_outer_list: bool,
    ) -> Option<Self> {
        let first_row = &code[row_ranges.first()?.clone()];
        let prefix = &first_row[..first_row.len().min(LIST_LOOKAHEAD_BYTES)];
        let prefix = syntax::normalize(prefix.trim_ascii_start());
        let is_wide =
            CellDelimiter::List.split_cells(&prefix).nth(MIN_WIDE_ROW_CELLS - 1).is_some();
        if row_ranges.len() > 1 {
            return Some(if is_wide { Self::Grid } else { Self::NarrowGrid });
        }
        if fills_outer_list {
            return Some(Self::Weak);
        }
        // A list that starts with a line break may enclose plain rows, as a MATLAB matrix does.
        let starts_with_line_break = || syntax::split_line(first_row).0.trim_ascii().is_empty();
        let is_flat_list =
            is_wide && !line_kind::contains_word(&prefix) && !starts_with_line_break();
        is_flat_list.then_some(Self::FlatList)
    }

    /// Rates a block whose rows are in the string literals at `string_ranges` in `code`, or returns
    /// `None` if it cannot be a maze.
    pub fn from_strings(code: &[u8], string_ranges: &[Range<usize>]) -> Option<Self> {
        let sniffed_ranges = string_ranges.iter().take(MAX_SNIFFED_STRINGS);
        let strings: Vec<_> =
            sniffed_ranges.map(|range| decode_string(&code[range.clone()])).collect();
        let rows: Vec<_> = strings
            .iter()
            .flat_map(|string| string.lines())
            .filter(|row| !row.is_empty())
            .collect();
        let wordless_row_count = rows.iter().filter(|row| !line_kind::contains_word(row)).count();
        if rows.len() < 2 {
            None
        } else if 2 * wordless_row_count < rows.len() {
            // Letters may be cells, but only if no other block ranks higher.
            rows.iter().all(|row| row.len() == rows[0].len()).then_some(Self::Weak)
        } else if rows.iter().any(|row| row.chars().nth(MIN_WIDE_ROW_CELLS - 1).is_some()) {
            Some(Self::Grid)
        } else {
            Some(Self::NarrowGrid)
        }
    }
}
