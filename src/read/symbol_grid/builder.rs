//! Incremental construction of a [`SymbolGrid`] from rows of text.
//!
//! The slow path parses one cell at a time and teaches its spelling to the SIMD scanners. Those are
//! the fast path, which then parses runs of cells with the same spelling.

use super::multibyte_scanner::MultibyteScanner;
use super::pattern_scanner::PatternScanner;
use super::{PrimarySymbols, SparseCell, SymbolGrid, SymbolId, SymbolInfo};
use crate::bitgrid::{BitGrid, BitRow};
use crate::geometry::Rect;
use crate::model::Maze;
use crate::read::error::{ReadErrorKind, Result};
use crate::syntax::symbols::{BLANK, canonical_symbol};
use crate::syntax::{self, CellDelimiter, Position};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The number of cells at which a symbol becomes one of the two [`PrimarySymbols`], if a bit value
/// is still unassigned. The threshold keeps a single marker from taking one of the two values.
const PRIMARY_THRESHOLD_CELLS: usize = 24;
const MAX_DISTINCT_SYMBOLS: usize = 100_000;
const MAX_SPARSE_CELLS: usize = 100_000_000;

/// Accumulates cells in row-major order and produces a [`SymbolGrid`].
pub struct SymbolGridBuilder {
    symbols: Vec<SymbolInfo>,
    ids_by_symbol: FxHashMap<String, SymbolId>,
    primary_symbols: PrimarySymbols,
    sparse_cells: Vec<SparseCell>,
    /// The completed rows. With `has_blank_floor`, this grid may have spare columns beyond `cols`.
    bits: BitGrid,
    /// The length of the longest completed row.
    cols: usize,
    /// The incomplete row. A parser may directly push the bits of symbols that it has passed to
    /// [`Self::reserve_primary_symbol`].
    pub current_row: BitRow,
    delimiter: CellDelimiter,
    /// Whether short rows are padded with [`BLANK`], and a cell may be empty.
    has_blank_floor: bool,
    pattern_scanner: PatternScanner,
    multibyte_scanner: MultibyteScanner,
}

impl SymbolGridBuilder {
    /// Creates a builder for rows of equal length whose cells are separated by `delimiter`.
    pub fn new(delimiter: CellDelimiter) -> Self {
        Self {
            symbols: Vec::new(),
            ids_by_symbol: FxHashMap::default(),
            primary_symbols: [None; 2],
            sparse_cells: Vec::new(),
            bits: BitGrid::new(0, 0),
            cols: 0,
            current_row: BitRow::default(),
            delimiter,
            has_blank_floor: false,
            pattern_scanner: PatternScanner::default(),
            multibyte_scanner: MultibyteScanner::default(),
        }
    }

    /// Creates a builder that accepts empty cells and pads short rows with [`BLANK`].
    ///
    /// That symbol gets the clear bit, so padding requires no writes.
    pub fn with_blank_floor(delimiter: CellDelimiter) -> Self {
        let mut builder = Self { has_blank_floor: true, ..Self::new(delimiter) };
        builder.reserve_primary_symbol(BLANK);
        builder
    }

    /// Assigns the next free bit value, clear before set, to a `symbol` that no cell holds yet.
    pub fn reserve_primary_symbol(&mut self, symbol: &str) {
        let id = self.intern_symbol(symbol);
        self.promote_to_primary(id);
    }

    /// Assigns the next free bit value to symbol `id`. Does nothing if both are assigned.
    fn promote_to_primary(&mut self, id: SymbolId) {
        if let Some(free_slot) = self.primary_symbols.iter_mut().find(|slot| slot.is_none()) {
            *free_slot = Some(id);
        }
    }

    /// Returns the ID of `symbol`, adding it to the symbol table if it is new.
    fn intern_symbol(&mut self, symbol: &str) -> SymbolId {
        if let Some(&id) = self.ids_by_symbol.get(symbol) {
            return id;
        }
        let id = self.symbols.len();
        self.ids_by_symbol.insert(symbol.into(), id);
        self.symbols.push(SymbolInfo::new(symbol));
        id
    }

    /// Returns true if `symbol` has occurred, or has been reserved.
    pub fn contains_symbol(&self, symbol: &str) -> bool {
        self.ids_by_symbol.contains_key(symbol)
    }

    /// Returns the number of completed rows.
    pub fn rows(&self) -> usize {
        self.bits.rows()
    }

    /// Returns the length of the longest completed row.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Returns the number of cells so far, including those of the current row.
    pub fn cell_count(&self) -> usize {
        self.rows() * self.cols + self.current_row.len()
    }

    /// Appends up to `max_cells` leading cells of `text` that the SIMD scanners recognize, and
    /// returns the number of bytes consumed.
    ///
    /// Only `current_row` changes, so clearing it undoes the call.
    #[inline]
    pub fn scan_fast_path(&mut self, text: &[u8], max_cells: usize) -> usize {
        // The multibyte scanner has no cell limit, so it runs only where `max_cells` cannot bind.
        if self.multibyte_scanner.has_multibyte_symbol() && max_cells >= text.len() {
            return self.multibyte_scanner.scan_cells(text, &mut self.current_row);
        }
        self.pattern_scanner.scan_cells(text, &mut self.current_row, max_cells)
    }

    /// Appends all cells of `text`, but stops one cell past the maximum row length, which
    /// [`Self::end_row`] rejects. `locate_offset` maps a byte offset in `text` to its position.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::parse_cells_up_to`] does.
    pub fn parse_cells(
        &mut self,
        text: &[u8],
        locate_offset: impl FnMut(usize) -> Position,
    ) -> Result<()> {
        self.parse_cells_up_to(text, Maze::MAX_SIDE + 1, locate_offset).map(|_| ())
    }

    /// Appends cells of `text` until the current row has `max_row_cells`, and returns the number of
    /// bytes consumed. `locate_offset` maps a byte offset in `text` to its position.
    ///
    /// # Errors
    ///
    /// Fails on an empty cell unless the floor is blank, and as [`Self::push_symbol`] does.
    pub fn parse_cells_up_to(
        &mut self,
        text: &[u8],
        max_row_cells: usize,
        mut locate_offset: impl FnMut(usize) -> Position,
    ) -> Result<usize> {
        let mut offset = 0;
        while offset < text.len() && self.current_row.len() < max_row_cells {
            let remaining = &text[offset..];
            offset += match self.scan_fast_path(remaining, max_row_cells - self.current_row.len()) {
                0 => self.parse_first_cell(remaining, |start| locate_offset(offset + start))?,
                scanned_len => scanned_len,
            };
        }
        Ok(offset)
    }

    /// Appends the first cell of `text` without the SIMD scanners, and returns its length in bytes
    /// including the delimiter.
    fn parse_first_cell(
        &mut self,
        text: &[u8],
        mut locate_offset: impl FnMut(usize) -> Position,
    ) -> Result<usize> {
        let (cell_range, unit_len) = self.delimiter.split_first_cell(text);
        let cell = syntax::normalize(&text[cell_range.clone()]);
        if cell.is_empty() && !self.has_blank_floor {
            return Err(ReadErrorKind::EmptyCell.with_position(locate_offset(cell_range.start)));
        }
        // Canonicalizing would turn a misaligned pair such as ` #` into a valid symbol.
        let is_pair = self.delimiter == CellDelimiter::Pairs;
        let symbol = if is_pair { cell.clone() } else { canonical_symbol(&cell) };
        let Some(bit) = self.push_symbol(&symbol, || locate_offset(cell_range.start))? else {
            return Ok(unit_len);
        };

        if self.delimiter == CellDelimiter::Packed
            && let Some(character) = symbol.chars().next()
        {
            self.multibyte_scanner.set_symbol(character, bit);
        }
        // The first byte alone identifies the symbol, even in `1.000e+00`.
        if symbol.len() == 1 && cell.starts_with(&*symbol) {
            self.pattern_scanner.set_symbol(symbol.as_bytes()[0], bit);
            self.update_unit_pattern(&text[..unit_len], cell_range);
        }
        Ok(unit_len)
    }

    /// Makes `unit`, the text of one cell with its delimiter such as `1, `, the pattern of the SIMD
    /// scanner. The cell is at `cell_range` in `unit`. Does nothing if `unit` lacks the delimiter,
    /// as the last cell of a row does.
    fn update_unit_pattern(&mut self, unit: &[u8], cell_range: Range<usize>) {
        let is_quoted = cell_range.start > 0 && !unit[cell_range.start - 1].is_ascii_whitespace();
        let cell_len = cell_range.end + usize::from(is_quoted);
        let has_delimiter = match self.delimiter {
            CellDelimiter::Packed => true,
            CellDelimiter::Pairs => &unit[cell_len..] == b" ",
            CellDelimiter::Character(delimiter) => unit[cell_len..].contains(&delimiter),
            CellDelimiter::Whitespace | CellDelimiter::List => unit.len() > cell_len,
        };
        if has_delimiter {
            self.pattern_scanner.set_cell_pattern(unit, cell_range.start, cell_len);
        }
    }

    /// Appends a cell that holds `symbol`, and returns its bit if the symbol is one of the two
    /// [`PrimarySymbols`]. `locate_cell` is called only if the position of the cell is needed.
    ///
    /// # Errors
    ///
    /// Fails beyond [`MAX_DISTINCT_SYMBOLS`] or [`MAX_SPARSE_CELLS`].
    pub fn push_symbol(
        &mut self,
        symbol: &str,
        mut locate_cell: impl FnMut() -> Position,
    ) -> Result<Option<bool>> {
        let id = self.intern_symbol(symbol);
        let info = &mut self.symbols[id];
        if info.positions.len() < 2 {
            info.positions.push(locate_cell());
        }
        info.count += 1;
        if info.count == PRIMARY_THRESHOLD_CELLS && !self.primary_symbols.contains(&Some(id)) {
            self.promote_to_primary(id);
        }
        let primary_index = self.primary_symbols.iter().position(|&primary| primary == Some(id));
        let bit = primary_index.map(|index| index == 1);
        if bit.is_none() {
            if self.symbols.len() > MAX_DISTINCT_SYMBOLS
                || self.sparse_cells.len() == MAX_SPARSE_CELLS
            {
                return Err(ReadErrorKind::TooManySymbols.with_position(locate_cell()));
            }
            let (row, col) = (self.rows() as u32, self.current_row.len() as u32);
            self.sparse_cells.push(SparseCell { row, col, symbol_id: id as u32 });
        }
        self.current_row.push(bit == Some(true));
        Ok(bit)
    }

    /// Appends the current row to the grid and starts an empty one.
    ///
    /// # Errors
    ///
    /// Fails at `position` if the grid exceeds the size limit, or if the row differs in length from
    /// the first and the floor is not blank.
    #[inline]
    pub fn end_row(&mut self, position: Position) -> Result<()> {
        let row_len = self.current_row.len();
        crate::geometry::check_size(self.rows() + 1, self.cols.max(row_len))
            .map_err(|error| ReadErrorKind::from(error).with_position(position))?;
        if row_len != self.cols && self.rows() > 0 && !self.has_blank_floor {
            let kind = ReadErrorKind::RowLengthMismatch { actual: row_len, expected: self.cols };
            return Err(kind.with_position(position));
        }
        if row_len > self.bits.cols() {
            // Geometric growth amortizes the copy when each row is longer than the previous one.
            self.bits.set_cols(row_len.max(self.cols + self.cols / 4));
        }
        self.cols = self.cols.max(row_len);
        self.bits.push_row(&self.current_row);
        self.current_row.clear();
        Ok(())
    }

    /// Returns the grid of the completed rows.
    ///
    /// # Errors
    ///
    /// Fails if there are no cells.
    pub fn finish(mut self) -> Result<SymbolGrid> {
        if self.cell_count() == 0 {
            return Err(ReadErrorKind::NoMaze.into());
        }
        self.bits.set_cols(self.cols);
        let bounds = Rect::from_grid(&self.bits);
        Ok(SymbolGrid::new(
            self.symbols,
            bounds,
            self.bits,
            self.primary_symbols,
            self.sparse_cells,
        ))
    }
}
