//! The `.map` format of the Moving AI benchmarks: a header, and then rows of packed cells.

use super::non_grid_lines::{Dialect, NonGridLines};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::symbol_grid::{SymbolGrid, SymbolGridBuilder};
use crate::syntax::{self, CellDelimiter, LineReader, Position};
use std::io::Read;

/// The header is `type octile`, then `height H` and `width W` in either order, then `map`.
const HEADER_LINE_COUNT: usize = 4;

/// Returns true if `line` is `type octile`, the first line of a map.
pub fn is_signature(line: &str) -> bool {
    line.split_whitespace().take(3).eq(["type", "octile"])
}

/// Parses the map whose first line, `type octile`, is the next of `lines`, and sets the dialect of
/// `non_grid_lines`.
///
/// # Errors
///
/// Fails if the header is incomplete, or if the rows do not have the size that it declares.
pub fn parse_map(
    lines: &mut LineReader<impl Read>,
    non_grid_lines: &mut NonGridLines,
) -> Result<SymbolGrid> {
    let header_position = Position::from_line(lines.next_line_number());
    let declared_size = parse_header(lines)?
        .ok_or(ReadErrorKind::InvalidMapHeader.with_position(header_position))?;

    let mut builder = SymbolGridBuilder::new(CellDelimiter::Packed);
    builder.reserve_primary_symbol(".");
    while let Some(line) = lines.read_line(builder.cell_count())? {
        let indent_len = syntax::indent_len(line.text);
        let row = line.text.trim_ascii();
        if !row.is_empty() && !row.starts_with(b"```") {
            builder.parse_cells(row, |offset| line.position_at(indent_len + offset))?;
            builder.end_row(line.position())?;
        }
    }
    let grid = builder.finish()?;
    if grid.size() != declared_size {
        let kind = ReadErrorKind::SizeHeaderMismatch { header: declared_size, grid: grid.size() };
        return Err(kind.with_position(header_position));
    }
    non_grid_lines.dialect = Dialect::MovingAi;
    Ok(grid)
}

/// Consumes the header and returns its height and width, or `None` if it is malformed.
fn parse_header(lines: &mut LineReader<impl Read>) -> Result<Option<(usize, usize)>> {
    let mut header_lines = Vec::new();
    while header_lines.len() < HEADER_LINE_COUNT
        && let Some(line) = lines.read_line(0)?
    {
        header_lines.push(syntax::normalize(line.text).trim().to_owned());
    }
    let find_value =
        |key| header_lines.iter().find_map(|line| line.strip_prefix(key)?.trim().parse().ok());
    let is_terminated = header_lines.get(HEADER_LINE_COUNT - 1).is_some_and(|line| line == "map");
    Ok(find_value("height").zip(find_value("width")).filter(|_| is_terminated))
}
