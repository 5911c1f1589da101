//! Grids with one row per line: `0110`, `0 1 1 0`, `"0";"1"`, `#S  #`, `#,.,#`, `# . #`.
//!
//! [`sniff`] samples rows from the lookahead and detects their delimiter, which gives the
//! [`layout`] of a row. The [`preamble`] ends at the first line that is a row in that layout. The
//! [`body`] is then parsed one line at a time.

mod blank_floor;
mod blocks;
mod body;
mod double_width;
mod labels;
mod layout;
mod preamble;
mod sniff;

use super::line_kind::ClassifiedLine;
use super::non_grid_lines::{Dialect, NonGridLines};
use super::split::StreamSplitter;
use crate::model::Maze;
use crate::read::error::{ReadErrorKind, Result};
use crate::read::options::{CellWidth, ReadOptions};
use crate::read::symbol_grid::SymbolGrid;
use crate::syntax::{CellDelimiter, Line, LineReader};
use body::BodyParser;
use double_width::GlyphSummary;
use layout::RowLayout;
use preamble::Preamble;
use sniff::{MAX_SAMPLE_ROWS, RowSample};
use std::io::Read;

/// The line length at which rows without delimiters are rejected: twice the length of the longest
/// valid row.
const MAX_PACKED_LINE_BYTES: usize = 2 * char::MAX_LEN_UTF8 * Maze::MAX_SIDE;

/// The properties of a grid with one row of bare cells per line, as detected from the first lines
/// of the text.
pub struct PlainFormat {
    layout: RowLayout,
    preamble: Preamble,
}

impl PlainFormat {
    /// Returns the format of the grid in `lookahead`, or `None` if no line could be a row.
    ///
    /// # Errors
    ///
    /// Fails if a cell could be either one character wide or two.
    pub fn sniff<'a>(
        lookahead: impl Iterator<Item = Line<'a>> + Clone,
        options: &ReadOptions,
    ) -> Result<Option<Self>> {
        let glyphs = GlyphSummary::from_lines(lookahead.clone());
        let is_solved = glyphs.is_solved_grid(options.cell_width);
        let layout = if let Some(sample) = RowSample::from_lookahead(lookahead.clone()) {
            let delimiter = if is_solved {
                CellDelimiter::Pairs
            } else {
                detect_unambiguous_delimiter(&sample, lookahead.clone(), options)?
            };
            if delimiter == CellDelimiter::Pairs && glyphs.has_blank_floor() {
                RowLayout::from_pairs_with_blank_floor(&sample)
            } else {
                RowLayout::new(&sample, delimiter)
            }
        } else if options.cell_width == Some(CellWidth::Two)
            && let Some(sample) = RowSample::from_whitespace_rows(lookahead.clone())
        {
            RowLayout::from_pairs_with_blank_floor(&sample)
        } else {
            return Ok(None);
        };
        let Some(mut preamble) = Preamble::parse(lookahead, &layout) else { return Ok(None) };
        if is_solved {
            preamble.non_grid_lines.dialect = Dialect::Solved;
        }
        Ok(Some(Self { layout, preamble }))
    }

    /// Parses `lines`, which must start at the first line given to [`Self::sniff`], up to the end
    /// of the maze that `stream` finds or else to their end.
    ///
    /// # Errors
    ///
    /// Fails if a row is malformed, or if the grid is interrupted or followed by a second one.
    pub fn parse_grid(
        self,
        lines: &mut LineReader<impl Read>,
        options: &ReadOptions,
        mut stream: Option<&mut StreamSplitter>,
    ) -> Result<(SymbolGrid, NonGridLines)> {
        let first_row_line = self.preamble.first_row_line;
        let max_buffer_bytes = lines.max_buffer_bytes;
        if self.layout.delimiter == CellDelimiter::Packed {
            lines.max_buffer_bytes = MAX_PACKED_LINE_BYTES;
        }
        let mut parser = BodyParser::new(&self.layout, options, self.preamble)?;
        while !stream.as_ref().is_some_and(|stream| stream.is_at_end(lines))
            && let Some(line) = lines.read_line(parser.builder.cell_count())?
        {
            if line.number < first_row_line || parser.parse_typical_row(line)? {
                continue;
            }
            let builder = &parser.builder;
            if let Some(stream) = &mut stream
                && stream.is_new_gap(line, builder.rows())
            {
                lines.unread_line();
                stream.scan_gap(lines, builder.rows(), builder)?;
            } else if let Err(error) = parser.parse_line(line) {
                if let Some(stream) = stream {
                    // The first error is the one to report, even if the end is not found.
                    let _ = stream.skip_to_end(lines, &parser.builder);
                }
                return Err(error);
            }
        }
        lines.max_buffer_bytes = max_buffer_bytes;
        parser.finish()
    }
}

/// A row that was decoded from a string literal.
pub struct StringRow {
    pub text: String,
    /// The line on which the literal starts.
    pub line_number: usize,
}

/// Parses a grid from `rows`. Each is known to be a row, so there is no header, row number or
/// comment.
///
/// # Errors
///
/// Fails if all rows are whitespace, if the cell width is ambiguous, or if a row is malformed.
pub fn parse_string_rows(rows: &[StringRow], options: &ReadOptions) -> Result<SymbolGrid> {
    let nonblank_rows = rows.iter().filter(|row| !row.text.trim().is_empty());
    let candidates = nonblank_rows.take(MAX_SAMPLE_ROWS).map(|row| ClassifiedLine::new(&row.text));
    let sample = RowSample::from_candidates(candidates.collect()).ok_or(ReadErrorKind::NoMaze)?;
    let lines = rows.iter().map(|row| Line { text: row.text.as_bytes(), number: row.line_number });
    let layout = RowLayout::new(&sample, detect_unambiguous_delimiter(&sample, lines, options)?);
    let mut builder = layout.create_builder();
    for row in rows {
        layout.parse_row(&row.text, row.line_number, 0, &mut builder)?;
    }
    builder.finish()
}

/// Returns the delimiter of `sample`, which was taken from `lines`. Fails if the cells are inferred
/// to be one character each, but every symbol in `lines` is written twice.
fn detect_unambiguous_delimiter<'a>(
    sample: &RowSample,
    lines: impl Iterator<Item = Line<'a>>,
    options: &ReadOptions,
) -> Result<CellDelimiter> {
    let delimiter = sample.detect_delimiter(options)?;
    let is_inferred_packed = delimiter == CellDelimiter::Packed && options.cell_width.is_none();
    if is_inferred_packed && let Some(position) = double_width::find_doubled_cells(lines) {
        return Err(ReadErrorKind::DoubledCells.with_position(position));
    }
    Ok(delimiter)
}
