//! The column header and the row labels that pandas and spreadsheets write around a grid.

use super::layout::RowLayout;
use crate::read::parser::line_kind::ClassifiedLine;
use crate::syntax::symbols::canonical_symbol;
use crate::syntax::{self, CellDelimiter, Line};

/// The number of leading column names that are checked. The column names of a spreadsheet leave
/// alphabetical order after `Z`.
const MAX_CHECKED_COLUMN_NAMES: usize = 26;

/// The shape of a line that names the columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColumnHeader {
    /// The header has a name above every cell of a row.
    FullWidth,
    /// The header has no name above the first cell of a row, so that cell must be a row label.
    EmptyCorner,
}

/// Returns the value of `cell` if it is a nonnegative integer in any spelling.
pub fn parse_label(cell: &str) -> Option<usize> {
    syntax::parse_integer(canonical_symbol(cell).as_bytes())
}

/// Returns the label of the first of `lines`, if their first cells count up from 0 or 1.
pub fn detect_first_row_label<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    layout: &RowLayout,
    column_header: Option<ColumnHeader>,
) -> Option<usize> {
    let min_label_count = get_min_label_count(layout, column_header)?;
    let labels: Vec<_> = lines
        .map(|line| ClassifiedLine::from_bytes(line.text))
        .filter(|line| !line.kind.is_filler() && !layout.is_table_rule(&line.kind))
        .take(min_label_count)
        .map(|row| parse_label(layout.split_cells(&row.text).next()?))
        .collect();
    find_sequence_start(&labels, min_label_count)
}

/// Returns the kind of [`ColumnHeader`] that `line` is, if `line` names or numbers the columns of
/// `following_lines`.
pub fn detect_column_header<'a>(
    line: &str,
    following_lines: impl Iterator<Item = Line<'a>>,
    layout: &RowLayout,
) -> Option<ColumnHeader> {
    let cells: Vec<_> = layout.split_cells(line).collect();
    let (names, header) = match &cells[..] {
        ["", names @ ..] if cells.len() == layout.cells_per_row => {
            (names, ColumnHeader::EmptyCorner)
        }
        names if names.len() + 1 == layout.cells_per_row && line.starts_with(' ') => {
            (names, ColumnHeader::EmptyCorner)
        }
        names if names.len() == layout.cells_per_row => (names, ColumnHeader::FullWidth),
        _ => return None,
    };
    let min_label_count = get_min_label_count(layout, Some(header))?;
    if header == ColumnHeader::EmptyCorner {
        detect_first_row_label(following_lines, layout, Some(header))?;
    }
    let labels: Vec<_> = names.iter().map(|name| parse_label(name)).collect();
    // A word in the corner is the name of the label column.
    let is_numbered = find_sequence_start(labels.trim_prefix(&[None]), min_label_count).is_some();
    (is_numbered || are_column_names(names, layout)).then_some(header)
}

/// Returns true if `names` are consecutive letters, or words that differ from their neighbours.
fn are_column_names(names: &[&str], layout: &RowLayout) -> bool {
    let is_word =
        |name: &str| name.len() > 1 && name.starts_with(char::is_alphabetic) && !name.contains('=');
    let are_adjacent_names = |&[left, right]: &[&str; 2]| match (left.as_bytes(), right.as_bytes())
    {
        ([left], [right]) => left.is_ascii_alphabetic() && left + 1 == *right,
        _ => left != right && is_word(left) && is_word(right) && !layout.is_common_symbol(left),
    };
    // `S T` is in alphabetical order too, but is a start and a goal.
    names.len() > 1
        && !names[0].eq_ignore_ascii_case("S")
        && names.array_windows().take(MAX_CHECKED_COLUMN_NAMES - 1).all(are_adjacent_names)
}

/// Returns the number of consecutive integers that are required to treat those integers as row or
/// column numbers and not as cells, or `None` if `layout` cannot have labels.
fn get_min_label_count(layout: &RowLayout, column_header: Option<ColumnHeader>) -> Option<usize> {
    match layout.delimiter {
        CellDelimiter::Packed | CellDelimiter::Pairs => None,
        _ if column_header == Some(ColumnHeader::EmptyCorner) => Some(2),
        // `0 1 2 3` is a likely row of a small maze whose endpoints are 2 and 3.
        CellDelimiter::Whitespace => Some(5),
        _ => Some(4),
    }
}

/// Returns the first of `labels` if there are at least `min_count` and they count up from 0 or 1.
fn find_sequence_start(labels: &[Option<usize>], min_count: usize) -> Option<usize> {
    let first_label = (*labels.first()?)?;
    let is_sequence = first_label <= 1
        && labels.len() >= min_count
        && labels.iter().zip(first_label..).all(|(&label, expected)| label == Some(expected));
    is_sequence.then_some(first_label)
}
