//! The goal layout on a single line: `ROWS COLS`, all cells in row-major order, and the goal.

use super::line_kind::LineKind;
use super::non_grid_lines::{NonGridLines, Side};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::symbol_grid::{SymbolGrid, SymbolGridBuilder};
use crate::syntax::{self, CellDelimiter, Line, LineReader};
use std::io::Read;

/// Returns true if `line` starts with a size of at least two cells, two binary digits and two more
/// integers, and none of `following_lines` could be a row.
pub fn is_flat_maze<'a>(line: &str, mut following_lines: impl Iterator<Item = Line<'a>>) -> bool {
    // Unlike `syntax::parse_integer`, `str::parse` accepts a `+` sign and rejects overflow.
    let leading_integers: Option<Vec<usize>> =
        line.split_whitespace().take(6).map(|token| token.parse().ok()).collect();
    let Some(&[rows, cols, 0 | 1, 0 | 1, _, _]) = leading_integers.as_deref() else { return false };
    let is_filler_or_text = |line: Line| {
        let kind = LineKind::classify(&syntax::normalize(line.text));
        kind.is_filler() || kind == LineKind::Text
    };
    rows.min(cols) > 0 && rows.max(cols) > 1 && following_lines.all(is_filler_or_text)
}

/// Parses the next of `lines` as a whole maze on one line: `ROWS COLS`, all cells, and the goal.
/// Its size, its goal and all later lines are added to `non_grid_lines`.
///
/// # Errors
///
/// Fails if the size is too large, or if the cells are not followed by exactly two numbers.
pub fn parse_flat_maze(
    lines: &mut LineReader<impl Read>,
    non_grid_lines: &mut NonGridLines,
) -> Result<SymbolGrid> {
    let line = lines.read_line(0)?.ok_or(ReadErrorKind::NoMaze)?;
    let mut offset = 0;
    let rows = parse_next_integer(line.text, &mut offset).ok_or(ReadErrorKind::NoMaze)?;
    let cols = parse_next_integer(line.text, &mut offset).ok_or(ReadErrorKind::NoMaze)?;
    let mut builder = SymbolGridBuilder::new(CellDelimiter::Whitespace);
    let goal_offset = parse_rows(line, offset, (rows, cols), &mut builder)?;
    let goal = syntax::normalize(&line.text[goal_offset..]);
    if !matches!(LineKind::classify(&goal).numbers(), Some([_, _])) {
        let value_count = builder.cell_count() + goal.split_whitespace().count();
        return Err(ReadErrorKind::CellCountMismatch { rows, cols, value_count }
            .with_position(line.position()));
    }
    non_grid_lines.add_line(&format!("{rows} {cols}"), line.number, Side::Above);
    non_grid_lines.add_line(&goal, line.number, Side::Below);
    while let Some(line) = lines.read_line(builder.cell_count())? {
        non_grid_lines.add_line(&syntax::normalize(line.text), line.number, Side::Below);
    }
    builder.finish()
}

/// Parses the whitespace-delimited token of `text` at `offset` as an integer, and advances `offset`
/// to the next token.
fn parse_next_integer(text: &[u8], offset: &mut usize) -> Option<usize> {
    let remaining = &text[*offset..];
    let (token_range, next_offset) = CellDelimiter::Whitespace.split_first_cell(remaining);
    *offset += next_offset;
    syntax::parse_integer(&remaining[token_range])
}

/// Passes the cells of `line` from `offset` to `builder` until it has `rows` rows of `cols` cells
/// or the line ends. Returns the offset after the last cell.
fn parse_rows(
    line: Line,
    mut offset: usize,
    (rows, cols): (usize, usize),
    builder: &mut SymbolGridBuilder,
) -> Result<usize> {
    crate::geometry::check_size(rows, cols)
        .map_err(|error| ReadErrorKind::from(error).with_position(line.position()))?;
    let text = line.text.trim_ascii_end();
    while offset < text.len() && builder.rows() < rows && cols > 0 {
        offset += syntax::indent_len(&text[offset..]);
        let locate_offset = |cell_offset| line.position_at(offset + cell_offset);
        offset += builder.parse_cells_up_to(&text[offset..], cols, locate_offset)?;
        if builder.current_row.len() == cols {
            builder.end_row(line.position())?;
        }
    }
    Ok(offset)
}
