//! The streaming parser for the rows of a plain grid, and for the lines between and below them.

use super::blank_floor::{self, EmptyLines, EmptyRow};
use super::blocks::{self, BlockBoundary, MIN_MAZE_ROWS};
use super::labels;
use super::layout::RowLayout;
use super::preamble::Preamble;
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::options::ReadOptions;
use crate::read::parser::line_kind::ClassifiedLine;
use crate::read::parser::non_grid_lines::{NonGridLines, Side};
use crate::read::symbol_grid::{SymbolGrid, SymbolGridBuilder};
use crate::syntax::comments::CommentLexer;
use crate::syntax::{self, CellDelimiter, Line, Position};
use crate::util::escape::format_excerpt;

/// The non-row lines since the most recent row.
#[derive(Default)]
struct Gap {
    /// The position of the first line after the most recent row, or `None` if there are none.
    start: Option<Position>,
    /// The number of empty lines before `deferred_error` was set.
    empty_line_count: usize,
    has_comment: bool,
    /// The error to return if another row follows, set once a line that cannot be inside the grid
    /// has been read.
    deferred_error: Option<ReadError>,
}

/// Parses the lines from the first row of a plain grid to the end of the maze.
pub struct BodyParser<'a> {
    layout: &'a RowLayout,
    options: &'a ReadOptions,
    pub builder: SymbolGridBuilder,
    non_grid_lines: NonGridLines,
    comment_lexer: CommentLexer,
    /// The line number of the first row.
    first_row_line: usize,
    /// The number in front of the first row, if the rows are numbered as in a spreadsheet.
    first_row_label: Option<usize>,
    gap: Gap,
    /// The empty lines in and around the grid. They are used only if the floor is whitespace.
    empty_lines: EmptyLines,
    /// The runs of empty lines or comments between rows, sorted by row index.
    block_boundaries: Vec<BlockBoundary>,
}

impl<'a> BodyParser<'a> {
    /// Creates a parser for the rows in `layout` that follow `preamble`.
    ///
    /// With a blank floor and a size header, the empty lines above the first row become rows.
    ///
    /// # Errors
    ///
    /// Fails if the rows of floor for the empty lines exceed the size limit.
    pub fn new(
        layout: &'a RowLayout,
        options: &'a ReadOptions,
        preamble: Preamble,
    ) -> Result<Self> {
        let mut builder = layout.create_builder();
        let mut empty_lines = EmptyLines::default();
        if layout.has_blank_floor && preamble.non_grid_lines.declared_size().is_some() {
            empty_lines.count_above = preamble.empty_line_count;
            for _ in 0..preamble.empty_line_count {
                builder.end_row(Position::from_line(preamble.first_row_line))?;
            }
        }
        Ok(Self {
            layout,
            options,
            builder,
            non_grid_lines: preamble.non_grid_lines,
            comment_lexer: preamble.comment_lexer,
            first_row_line: preamble.first_row_line,
            first_row_label: preamble.first_row_label,
            gap: Gap::default(),
            empty_lines,
            block_boundaries: Vec::new(),
        })
    }

    /// Parses the next `line` and returns true if [`Self::try_fast_path`] accepts that line.
    /// Otherwise changes nothing.
    ///
    /// # Errors
    ///
    /// Fails if the row exceeds the size limit.
    #[inline]
    pub fn parse_typical_row(&mut self, line: Line) -> Result<bool> {
        let is_row = self.try_fast_path(line);
        if is_row {
            self.builder.end_row(line.position())?;
        }
        Ok(is_row)
    }

    /// Classifies and parses the next `line`, which [`Self::parse_typical_row`] has not accepted.
    ///
    /// # Errors
    ///
    /// Fails if `line` is a malformed row, or a row after the grid has ended.
    pub fn parse_line(&mut self, line: Line) -> Result<()> {
        let text = syntax::normalize(line.text);
        let (content, comment) = self.layout.split_comments(&mut self.comment_lexer, &text);
        self.non_grid_lines.add_free_text(&comment, line.number);
        let content = ClassifiedLine::new(content);
        if line.number == self.first_row_line || self.is_row(&content) {
            self.close_gap()?;
            let label_len = self.measure_label(content.text.as_bytes()).ok_or_else(|| {
                self.describe_label_mismatch(&content.text).with_position(line.position())
            })?;
            let result =
                self.layout.parse_row(&content.text, line.number, label_len, &mut self.builder);
            return result.map_err(|error| self.diagnose_row_error(error));
        }
        if !self.layout.is_table_rule(&content.kind) {
            self.gap.has_comment |= !comment.is_empty();
            self.extend_gap(&text, &content, line.position());
        }
        Ok(())
    }

    /// Returns the `error` of the current row, or an ambiguity if the row may instead start a
    /// second maze of another width.
    fn diagnose_row_error(&self, error: ReadError) -> ReadError {
        let row_index = self.builder.rows();
        match (self.block_boundaries.last(), &error.kind) {
            (Some(boundary), ReadErrorKind::RowLengthMismatch { .. })
                if boundary.next_row_index == row_index
                    && self.block_boundaries[0].next_row_index >= MIN_MAZE_ROWS
                    && self.may_be_several_mazes() =>
            {
                ReadErrorKind::AmbiguousSplit { first_line: self.first_row_line }
                    .with_position(self.block_boundaries[0].position)
            }
            _ => error,
        }
    }

    /// Returns true unless a size header or the options show that all rows are one maze, even
    /// across empty lines.
    fn may_be_several_mazes(&self) -> bool {
        self.non_grid_lines.declared_size().is_none() && self.options.split != Some(false)
    }

    /// Fills the current row from `line` and returns true if the SIMD scanners accept all its cells
    /// and the row has the expected length, as nearly every row does. Otherwise changes nothing.
    #[inline]
    fn try_fast_path(&mut self, line: Line) -> bool {
        let may_have_empty_cells =
            self.layout.has_blank_floor && self.layout.has_delimiter_character();
        if self.gap.start.is_some()
            || self.comment_lexer.is_in_block_comment
            || may_have_empty_cells
            || self.has_declared_size()
        {
            return false;
        }
        let Some(label_len) = self.measure_label(line.text) else { return false };
        let cells = &line.text[self.layout.find_first_cell(line.text) + label_len..];
        let is_row = self.builder.scan_fast_path(cells, usize::MAX) == cells.len()
            && self.builder.current_row.len() == self.builder.cols()
            && !cells.trim_ascii().is_empty();
        if !is_row {
            self.builder.current_row.clear();
        }
        is_row
    }

    /// Returns the length in bytes of the row number in front of `row`, with its delimiter, or 0 if
    /// the rows are not numbered. Returns `None` if that number is not the next in sequence.
    #[inline]
    fn measure_label(&self, row: &[u8]) -> Option<usize> {
        let Some(first_label) = self.first_row_label else { return Some(0) };
        let cells = &row[self.layout.find_first_cell(row)..];
        let (label_range, label_len) = self.layout.delimiter.split_first_cell(cells);
        let label = labels::parse_label(&syntax::normalize(&cells[label_range]))?;
        (label == first_label + self.builder.rows()).then_some(label_len)
    }

    /// Returns the error for a `row` that does not start with the next row number.
    fn describe_label_mismatch(&self, row: &str) -> ReadErrorKind {
        let cells = &row.as_bytes()[self.layout.find_first_cell(row.as_bytes())..];
        let (label_range, _) = self.layout.delimiter.split_first_cell(cells);
        ReadErrorKind::RowLabelMismatch {
            expected: self.first_row_label.unwrap_or(0) + self.builder.rows(),
            actual: format_excerpt(&cells[label_range]),
        }
    }

    /// Returns true if there is a size header and the rows parsed so far match it.
    #[inline]
    fn has_declared_size(&self) -> bool {
        self.non_grid_lines.matches_declared_size((self.builder.rows(), self.builder.cols()))
    }

    /// Returns true if `line`, which follows at least one row, is a row, even a malformed one.
    fn is_row(&self, line: &ClassifiedLine) -> bool {
        let layout = self.layout;
        let cells = || layout.split_cells(&line.text);
        let has_row_width = || layout.has_row_width(&line.text);
        let Some(numbers) = line.kind.numbers() else {
            // A title is unlikely here, so letters need less evidence than in the preamble.
            let starts_with_common_symbol =
                || cells().next().is_some_and(|cell| layout.is_common_symbol(cell));
            return layout.is_row(line) || has_row_width() && starts_with_common_symbol();
        };
        let count_common_symbols = || cells().filter(|cell| layout.is_common_symbol(cell)).count();
        if layout.has_blank_floor && count_common_symbols() > 0 && !line.kind.is_size() {
            return true;
        }
        // Endpoints are two or four numbers, or one per line after the declared size is reached.
        let number_count = numbers.len();
        if matches!(number_count, 2 | 4) && self.has_declared_size() {
            return has_row_width()
                && count_common_symbols() == number_count
                && layout.cells_per_row == number_count;
        }
        has_row_width() || number_count % 2 == 1 && layout.is_numeric && !self.has_declared_size()
    }

    /// Adds the non-row line at `position` to the current [`Gap`]. `text` is the whole line, and
    /// `content` is the line without comments.
    fn extend_gap(&mut self, text: &str, content: &ClassifiedLine, position: Position) {
        self.gap.start.get_or_insert(position);
        if text.trim().is_empty() {
            // Among packed cells, whitespace as wide as a row may be intended as a row.
            let has_row_width =
                self.layout.delimiter == CellDelimiter::Packed && text.len() == self.builder.cols();
            if has_row_width {
                self.gap
                    .deferred_error
                    .get_or_insert(ReadErrorKind::InterruptedGrid.with_position(position));
            } else if self.gap.deferred_error.is_none() {
                self.gap.empty_line_count += 1;
            }
        } else if !content.text.trim().is_empty()
            || !self.layout.is_numeric && self.options.split != Some(false)
        {
            let kind = self.diagnose_interruption(content);
            self.gap.deferred_error.get_or_insert(kind.with_position(position));
            self.non_grid_lines.add_line(&content.text, position.line, Side::Below);
        }
    }

    /// Returns the error for the non-row `line` if it turns out to be inside the grid.
    ///
    /// For example, `###` or `5 4` is valid below the grid, but between rows it is a row of the
    /// wrong length or the size header of a second maze.
    fn diagnose_interruption(&self, line: &ClassifiedLine) -> ReadErrorKind {
        let is_number_line = line.kind.numbers().is_some();
        if is_number_line && (self.has_declared_size() || !self.layout.is_numeric) {
            ReadErrorKind::MultipleMazes { first_line: self.first_row_line }
        } else if is_number_line || line.kind.is_rule() && line.text.contains('#') {
            ReadErrorKind::RowLengthMismatch {
                actual: self.layout.split_cells(&line.text).count(),
                expected: self.builder.cols(),
            }
        } else {
            ReadErrorKind::InterruptedGrid
        }
    }

    /// Ends the current [`Gap`] because a row follows. Fails if the lines of the gap are not
    /// allowed between rows.
    fn close_gap(&mut self) -> Result<()> {
        let gap = std::mem::take(&mut self.gap);
        let Some(position) = gap.start else { return Ok(()) };
        if let Some(error) = gap.deferred_error {
            return Err(error);
        }
        if self.layout.is_numeric {
            self.block_boundaries.push(BlockBoundary {
                position,
                next_row_index: self.builder.rows(),
                has_comment: gap.has_comment,
            });
        } else if self.layout.has_blank_floor {
            for _ in 0..gap.empty_line_count {
                let row_index = self.builder.rows();
                self.empty_lines.between_rows.push(EmptyRow { position, row_index });
                self.builder.end_row(position)?;
            }
        } else if self.options.split != Some(false) {
            return Err(ReadErrorKind::InterruptedGrid.with_position(position));
        }
        Ok(())
    }

    /// Returns true if the numbers below the grid could be the grid's last row rather than
    /// endpoints. That holds if every number is 0 or 1. It also holds for a single line in which
    /// exactly one number exceeds 1, and whose cell count is within 1 of the grid's width.
    fn may_end_in_mistyped_row(&self) -> bool {
        let number_lines = &self.non_grid_lines.numbers_below[..];
        let values = number_lines.iter().flat_map(|line| &line.values);
        let nonbinary_count = values.filter(|&&value| value > 1).count();
        match (nonbinary_count, number_lines) {
            (0, _) => true,
            (1, [line]) => {
                let cell_count = self.layout.split_cells(&line.source_line.text).count();
                cell_count == line.values.len() && cell_count.abs_diff(self.builder.cols()) <= 1
            }
            _ => false,
        }
    }

    /// Returns the grid and the other lines, after the last line has been parsed.
    ///
    /// # Errors
    ///
    /// Fails if there are no cells, if the last row may be mistyped, or if the rows may be several
    /// mazes.
    pub fn finish(mut self) -> Result<(SymbolGrid, NonGridLines)> {
        let has_delimited_numbers =
            self.layout.is_numeric && self.layout.delimiter != CellDelimiter::Packed;
        if let Some(number_line) = self.non_grid_lines.numbers_below.first()
            && self.may_end_in_mistyped_row()
            && has_delimited_numbers
            && !self.has_declared_size()
        {
            let kind =
                self.diagnose_interruption(&ClassifiedLine::new(&number_line.source_line.text));
            return Err(
                kind.with_position(Position::from_line(number_line.source_line.line_number))
            );
        }
        let may_be_several_mazes = self.may_be_several_mazes();
        let mut grid = self.builder.finish()?;
        if may_be_several_mazes
            && let Some(position) =
                blocks::find_second_maze(&grid, &self.block_boundaries, self.options)
        {
            let kind = ReadErrorKind::AmbiguousSplit { first_line: self.first_row_line };
            return Err(kind.with_position(position));
        }
        if self.layout.has_blank_floor {
            self.empty_lines.count_below = self.gap.empty_line_count;
            grid = blank_floor::resize_to_maze(grid, &self.empty_lines, &mut self.non_grid_lines)?;
            // Empty cells between delimiters are explicit, and never indentation.
            self.non_grid_lines.may_be_indented &= !self.layout.has_delimiter_character();
        }
        Ok((grid, self.non_grid_lines))
    }
}
