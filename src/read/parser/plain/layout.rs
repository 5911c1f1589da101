//! The layout that the rows of one grid share, and the test of whether a line is such a row.

use super::sniff::{RowSample, count_symbols};
use crate::read::error::Result;
use crate::read::parser::line_kind::{self, ClassifiedLine, LineKind, MAX_SNIFFED_CELLS};
use crate::read::symbol_grid::SymbolGridBuilder;
use crate::syntax::comments::{CellType, CommentLexer};
use crate::syntax::symbols::{BLANK, is_default_wall, parse_number};
use crate::syntax::{self, CellDelimiter, Line};
use std::borrow::Cow;
use std::ops::Range;

/// The delimiter, the width and the typical symbols of the rows of a grid.
pub struct RowLayout {
    pub delimiter: CellDelimiter,
    /// The number of cells in a row, including any row number in front of the row, capped at
    /// [`MAX_SNIFFED_CELLS`].
    pub cells_per_row: usize,
    /// Whether a space or an empty cell is the floor.
    pub has_blank_floor: bool,
    /// Whether the cells are numbers. Only then does `#` start a comment, and only then are empty
    /// lines between rows ignored.
    pub is_numeric: bool,
    /// The two most frequent symbols in the [`RowSample`], excluding blank cells and endpoint
    /// markers such as `S`.
    common_symbols: Vec<String>,
    /// The number of leading whitespace bytes of a row that are never cells.
    indent_len: usize,
    /// Whether each row is enclosed in `|`, as in a Markdown table.
    has_outer_pipes: bool,
    /// The number of empty columns before the first cell of each row of a spreadsheet.
    empty_column_count: usize,
}

/// The treatment of the spaces or delimiters at the end of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TrailingBlanks {
    /// The trailing spaces or delimiters are blank cells.
    Keep,
    /// The trailing spaces or delimiters are padding, and are removed.
    Trim,
}

impl RowLayout {
    /// Infers the layout of the rows in `sample`, whose cells are separated by `delimiter`.
    pub fn new(sample: &RowSample, delimiter: CellDelimiter) -> Self {
        let mut layout = Self {
            delimiter,
            cells_per_row: 0,
            has_blank_floor: false,
            is_numeric: false,
            common_symbols: Vec::new(),
            indent_len: sample.min_indent_len(),
            has_outer_pipes: delimiter == CellDelimiter::Character(b'|')
                && sample.rows.iter().all(|row| row.starts_with('|')),
            empty_column_count: 0,
        };
        let empty_column_count = layout.count_empty_columns(sample);
        layout.empty_column_count = empty_column_count.unwrap_or(0);
        let trailing_blanks = if layout.has_delimiter_character() && empty_column_count.is_none() {
            TrailingBlanks::Keep
        } else {
            TrailingBlanks::Trim
        };
        layout.infer_symbols(sample, trailing_blanks);
        if layout.has_blank_floor {
            // Leading spaces may be floor, as far as they make whole cells. Leading tabs may not.
            let indent = &sample.reference_row.as_bytes()[..layout.indent_len];
            let tab_count = syntax::count_leading(indent, |byte| byte == b'\t');
            let chars_per_cell = if delimiter == CellDelimiter::Pairs { 2 } else { 1 };
            layout.indent_len = tab_count + (layout.indent_len - tab_count) % chars_per_cell;
            // Trailing floor may have been stripped from any row but the widest.
            let cell_counts = sample.rows.iter().map(|row| layout.split_cells(row).count());
            layout.cells_per_row = cell_counts.max().unwrap_or(0);
        } else {
            layout.cells_per_row = layout.split_cells(&sample.reference_row).count();
        }
        layout
    }

    /// Returns the layout of cells two characters wide whose floor is known to be blank.
    pub fn from_pairs_with_blank_floor(sample: &RowSample) -> Self {
        let delimiter = CellDelimiter::Pairs;
        let cell_counts = sample
            .rows
            .iter()
            .map(|row| delimiter.split_cells(row).take(MAX_SNIFFED_CELLS).count());
        let cells_per_row = cell_counts.max().unwrap_or(0);
        Self { has_blank_floor: true, cells_per_row, indent_len: 0, ..Self::new(sample, delimiter) }
    }

    /// Returns the number of leading empty columns, or `None` unless `sample` is a spreadsheet whose
    /// non-empty cells form a rectangle that contains both `0` and `1`.
    fn count_empty_columns(&self, sample: &RowSample) -> Option<usize> {
        let CellDelimiter::Character(delimiter) = self.delimiter else { return None };
        let delimiter = char::from(delimiter);
        let rows: Vec<_> = sample.rows.iter().map(|row| row.trim_matches(delimiter)).collect();
        let count_leading = |row: &String| row.len() - row.trim_start_matches(delimiter).len();
        let empty_column_count = count_leading(&sample.reference_row);
        let mut cells =
            rows.iter().flat_map(|row| self.delimiter.split_cells(row).take(MAX_SNIFFED_CELLS));
        let has_digit = |digit| cells.clone().any(|cell| parse_number(cell) == Some(digit));
        let is_rectangle = !self.has_outer_pipes
            && (empty_column_count > 0 || sample.reference_row.ends_with(delimiter))
            && sample.rows.iter().all(|row| count_leading(row) == empty_column_count)
            && has_digit(0.0)
            && has_digit(1.0)
            && cells.all(|cell| !cell.is_empty());
        is_rectangle.then_some(empty_column_count)
    }

    /// Sets `has_blank_floor`, `common_symbols` and `is_numeric` from the cells of `sample`.
    fn infer_symbols(&mut self, sample: &RowSample, trailing_blanks: TrailingBlanks) {
        let delimiter = self.delimiter;
        let rows: Vec<_> = sample
            .rows
            .iter()
            .map(|row| &row[self.find_cell_range(row, trailing_blanks)])
            .collect();
        let symbol_counts = count_symbols(delimiter, &rows);
        let cells = rows.iter().flat_map(|row| delimiter.split_cells(row).take(MAX_SNIFFED_CELLS));
        let blank_count = cells.filter(|cell| cell.trim().is_empty()).count();
        self.has_blank_floor = self.is_floor_blank(&symbol_counts, blank_count);
        self.common_symbols =
            symbol_counts.iter().take(2).map(|&(symbol, _)| symbol.into()).collect();
        self.is_numeric = !self.has_blank_floor
            && self.common_symbols.iter().any(|symbol| parse_number(symbol).is_some());
    }

    /// Returns true if blank cells are the floor of a sample that has `blank_count` blank cells.
    /// `symbol_counts` has the count of each other symbol, in descending order.
    fn is_floor_blank(&self, symbol_counts: &[(&str, usize)], blank_count: usize) -> bool {
        match *symbol_counts {
            _ if self.delimiter == CellDelimiter::Whitespace => false,
            [(wall, _), (".", dot_count), ..] if is_default_wall(wall) => blank_count >= dot_count,
            // Beside a default wall, a symbol that occurs once marks an endpoint.
            [(wall, _)] | [(wall, _), (_, 1), ..] if is_default_wall(wall) => true,
            [] => blank_count > 0,
            // A single empty cell between delimiters is a typo.
            [_] => blank_count > usize::from(self.has_delimiter_character()),
            [_, (_, second_count), ..] => blank_count >= second_count.max(2),
        }
    }

    /// Returns an empty builder for rows in this layout.
    pub fn create_builder(&self) -> SymbolGridBuilder {
        if self.has_blank_floor {
            SymbolGridBuilder::with_blank_floor(self.delimiter)
        } else {
            SymbolGridBuilder::new(self.delimiter)
        }
    }

    /// Returns true if the delimiter is one specific character, so that a cell can be empty.
    pub fn has_delimiter_character(&self) -> bool {
        matches!(self.delimiter, CellDelimiter::Character(_))
    }

    /// Returns the byte offset of the first cell of `row`. That cell may be a row number.
    #[inline]
    pub fn find_first_cell(&self, row: &[u8]) -> usize {
        let row_indent_len = syntax::indent_len(row);
        match self.delimiter {
            _ if self.has_outer_pipes && row.starts_with(b"|") => 1,
            CellDelimiter::Character(delimiter) => {
                let margin = &row[..row.len().min(self.empty_column_count)];
                syntax::count_leading(margin, |byte| byte == delimiter)
            }
            _ if self.is_numeric => row_indent_len,
            _ => row_indent_len.min(self.indent_len),
        }
    }

    /// Returns the treatment of trailing blanks, which are cells only if the floor is blank.
    fn trailing_blanks(&self) -> TrailingBlanks {
        if self.has_blank_floor { TrailingBlanks::Keep } else { TrailingBlanks::Trim }
    }

    /// Returns the byte range of `row` from its first cell to its last.
    fn find_cell_range(&self, row: &str, trailing_blanks: TrailingBlanks) -> Range<usize> {
        let trimmed_row = match (self.delimiter, trailing_blanks) {
            _ if self.has_outer_pipes => row.trim_end().strip_suffix('|').unwrap_or(row),
            (CellDelimiter::Character(_), TrailingBlanks::Keep) => row.trim_end_matches(' '),
            (CellDelimiter::Character(delimiter), TrailingBlanks::Trim) => {
                row.trim_end_matches([' ', '\t', char::from(delimiter)])
            }
            (_, TrailingBlanks::Keep) => row.trim_end_matches('\t'),
            (_, TrailingBlanks::Trim) => row.trim_end(),
        };
        self.find_first_cell(row.as_bytes()).min(trimmed_row.len())..trimmed_row.len()
    }

    /// Returns true if `cells` ends with the delimiter character, which an empty cell follows.
    fn ends_in_empty_cell(&self, cells: &str) -> bool {
        let CellDelimiter::Character(delimiter) = self.delimiter else { return false };
        cells.ends_with(char::from(delimiter))
    }

    /// Splits `line` as a row, and returns its first [`MAX_SNIFFED_CELLS`] cells.
    pub fn split_cells<'a>(
        &self,
        line: &'a str,
    ) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let cells = &line[self.find_cell_range(line, self.trailing_blanks())];
        let empty_last_cell = self.ends_in_empty_cell(cells).then_some("");
        self.delimiter.split_cells(cells).chain(empty_last_cell).take(MAX_SNIFFED_CELLS)
    }

    /// Appends `row` to `builder`, skipping a leading row number of `label_len` bytes.
    ///
    /// # Errors
    ///
    /// Fails at `line_number` if `builder` rejects a cell or the length of the row.
    pub fn parse_row(
        &self,
        row: &str,
        line_number: usize,
        label_len: usize,
        builder: &mut SymbolGridBuilder,
    ) -> Result<()> {
        let line = Line { text: row.as_bytes(), number: line_number };
        let Range { start, end } = self.find_cell_range(row, self.trailing_blanks());
        let start = end.min(start + label_len);
        builder.parse_cells(&line.text[start..end], |offset| line.position_at(start + offset))?;
        if self.ends_in_empty_cell(&row[start..end]) {
            builder.push_symbol(BLANK, || line.position_at(end))?;
        }
        builder.end_row(line.position())
    }

    /// Returns `line` without its comments, and the text of those comments. `comment_lexer` holds
    /// the state after the previous line.
    pub fn split_comments<'a>(
        &self,
        comment_lexer: &mut CommentLexer,
        line: &'a str,
    ) -> (Cow<'a, str>, String) {
        // If `//` inside a row started a comment, the removed cells would be padded as floor.
        let could_be_whole_row = self.has_blank_floor
            && !self.is_numeric
            && !comment_lexer.is_in_block_comment
            && !line_kind::contains_word(line)
            && self.split_cells(line).count() <= self.cells_per_row
            && self.split_cells(line).any(|cell| cell != BLANK && self.is_common_symbol(cell));
        if could_be_whole_row {
            return (line.into(), String::new());
        }
        // A row may start with a spreadsheet's `#REF!`, or with a `#` before cells that are letters.
        let is_second_cell_common =
            || self.split_cells(line).nth(1).is_some_and(|cell| self.is_common_symbol(cell));
        let starts_with_hash_cell = line.starts_with('#')
            && self.is_row_with_words(line)
            && (self.has_delimiter_character() || is_second_cell_common());
        let cell_type = if self.is_numeric && !starts_with_hash_cell {
            CellType::Numbers
        } else {
            CellType::Characters
        };
        comment_lexer.split_comments(line, cell_type)
    }

    /// Returns true if `cell` is one of the two most frequent symbols or, in a numeric grid, any
    /// spelling of 0 or 1.
    pub fn is_common_symbol(&self, cell: &str) -> bool {
        self.common_symbols.iter().any(|symbol| symbol == cell)
            || self.is_numeric && matches!(parse_number(cell), Some(0.0 | 1.0))
    }

    /// Returns true if `line` splits into as many cells as a row has.
    pub fn has_row_width(&self, line: &str) -> bool {
        self.split_cells(line).count() == self.cells_per_row
    }

    /// Returns true if the grid is a table delimited by `|`, and a line of `kind` is one of its
    /// rules.
    pub fn is_table_rule(&self, kind: &LineKind) -> bool {
        self.delimiter == CellDelimiter::Character(b'|') && kind.is_table_rule()
    }

    /// Returns true if `line` is a row, even a malformed one. The caller has already ruled out a
    /// size header and endpoints.
    pub fn is_row(&self, line: &ClassifiedLine) -> bool {
        let text = &*line.text;
        if self.split_cells(text).all(|cell| cell.trim().is_empty()) {
            return self.is_blank_row(text);
        }
        let has_common_symbol = || self.split_cells(text).any(|cell| self.is_common_symbol(cell));
        match line.kind {
            LineKind::Text | LineKind::CodeFence { has_word: true } => self.is_row_with_words(text),
            LineKind::Whitespace
            | LineKind::Punctuation
            | LineKind::CodeFence { has_word: false } => has_common_symbol(),
            LineKind::Rule { .. } => {
                let is_row_of_walls = !self.is_numeric && has_common_symbol();
                is_row_of_walls || self.has_row_width(text) && !text.contains('=')
            }
            LineKind::TableRule => !self.is_table_rule(&line.kind),
            LineKind::Size(_) | LineKind::Numbers(_) | LineKind::RowCandidate => true,
        }
    }

    /// Returns true if `line`, whose cells are all blank, is a row of floor.
    ///
    /// Spaces are easy to miscount, so without a delimiter character the row may be short.
    fn is_blank_row(&self, line: &str) -> bool {
        let min_cell_count = if self.has_delimiter_character() {
            self.cells_per_row
        } else {
            self.cells_per_row.min(self.cells_per_row / 2 + 2)
        };
        self.has_blank_floor
            && (min_cell_count..=self.cells_per_row).contains(&self.split_cells(line).count())
    }

    /// Returns true if `line` is a row although it contains a word: its letters are cells, or it is
    /// a row with an annotation beside it.
    fn is_row_with_words(&self, line: &str) -> bool {
        let cells: Vec<_> = self.split_cells(line).collect();
        let common_count = cells.iter().filter(|cell| self.is_common_symbol(cell)).count();
        let blank_count = cells.iter().filter(|cell| cell.is_empty() || cell.contains(' ')).count();
        let could_be_cells = match self.delimiter {
            CellDelimiter::Character(_) => blank_count == 0,
            CellDelimiter::Packed => {
                blank_count == 0 && (common_count > 0 || !line.contains(char::is_lowercase))
            }
            _ => false,
        };
        let is_exact_row = cells.len() == self.cells_per_row && could_be_cells;

        let is_mostly_common = 2 * common_count > cells.len() - blank_count;
        let is_approximate_row = cells.len().abs_diff(self.cells_per_row) <= 1 && is_mostly_common;

        let common_runs = cells.split(|cell| !self.is_common_symbol(cell));
        let max_run_len = common_runs.map(<[_]>::len).max().unwrap_or(0);
        let is_annotated_row =
            self.cells_per_row > 2 && max_run_len >= self.cells_per_row.min(MAX_SNIFFED_CELLS / 2);

        is_exact_row || is_approximate_row || is_annotated_row
    }
}
