//! Finds the end of a large first maze while the parser consumes its lines.

use super::Splitter;
use super::cursor::LineStart;
use super::gap::GapEnd;
use super::outline::{Markers, MazeScanSummary};
use crate::read::error::Result;
use crate::read::options::ReadOptions;
use crate::read::symbol_grid::SymbolGridBuilder;
use crate::syntax::{Line, LineReader};
use std::io::Read;

/// A [`Splitter`] that takes the row count and the markers of a maze from the parser.
pub struct StreamSplitter<'a> {
    splitter: &'a mut Splitter,
    outline: MazeScanSummary,
    options: &'a ReadOptions,
    /// The number of the first line that may start another run of non-row lines.
    next_unscanned_line: usize,
}

impl<'a> StreamSplitter<'a> {
    /// Creates a splitter for the maze of `outline`. It records the end of that maze in `splitter`.
    pub(super) fn new(
        splitter: &'a mut Splitter,
        outline: MazeScanSummary,
        options: &'a ReadOptions,
    ) -> Self {
        Self { splitter, outline, options, next_unscanned_line: 0 }
    }

    /// Returns true if the next of `lines` is below the maze.
    #[inline]
    pub fn is_at_end(&self, lines: &LineReader<impl Read>) -> bool {
        let boundary = self.splitter.last_boundary.as_ref();
        boundary.is_some_and(|boundary| lines.next_line_number() >= boundary.position.line_number)
    }

    /// Returns true if `line`, which follows `row_count` rows, starts a run of non-row lines that
    /// is not scanned yet.
    pub fn is_new_gap(&self, line: Line, row_count: usize) -> bool {
        line.number >= self.next_unscanned_line
            && row_count > 0
            && !self.outline.is_next_row(line.text, row_count)
    }

    /// Scans the run of non-row lines that starts at the next of `lines`, below `row_count` rows
    /// with the symbols of `builder`.
    ///
    /// # Errors
    ///
    /// Fails if the input cannot be read.
    pub fn scan_gap(
        &mut self,
        lines: &mut LineReader<impl Read>,
        row_count: usize,
        builder: &SymbolGridBuilder,
    ) -> Result<()> {
        self.outline.row_count = row_count;
        self.outline.markers =
            Markers::detect(self.options, |symbol| builder.contains_symbol(symbol));
        let start = LineStart::from_reader(lines);
        self.next_unscanned_line = usize::MAX;
        match self.splitter.scan_gap(lines, start, &self.outline, self.options)? {
            GapEnd::Row(next_row) => self.next_unscanned_line = next_row.line_number + 1,
            GapEnd::Boundary(boundary) => self.splitter.last_boundary = Some(boundary),
            GapEnd::TooLong => {}
        }
        Ok(())
    }

    /// Consumes the rest of the maze, below a malformed row that follows the rows of `builder`.
    ///
    /// # Errors
    ///
    /// Fails if the input cannot be read, or exceeds the text limit for the cells of `builder`.
    pub fn skip_to_end(
        &mut self,
        lines: &mut LineReader<impl Read>,
        builder: &SymbolGridBuilder,
    ) -> Result<()> {
        let mut row_count = builder.rows() + 1;
        while !self.is_at_end(lines)
            && let Some(line) = lines.read_line(builder.cell_count())?
        {
            if self.is_new_gap(line, row_count) {
                lines.unread_line();
                self.scan_gap(lines, row_count, builder)?;
            } else if line.number + 1 >= self.next_unscanned_line {
                row_count += 1;
            }
        }
        Ok(())
    }
}
