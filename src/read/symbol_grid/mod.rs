//! A grid of symbols whose meanings are not resolved yet.
//!
//! Nearly every cell of a maze holds one of two *primary* symbols, so one bit per cell distinguishes
//! those. The cells of all other symbols are stored in a sparse list. Every text format passes its
//! cells to a [`SymbolGridBuilder`].

mod builder;
mod multibyte_scanner;
mod pattern_scanner;
mod software_pext;

pub use builder::SymbolGridBuilder;

use crate::bitgrid::BitGrid;
use crate::geometry::{Loc, Rect};
use crate::syntax::Position;
use crate::util::escape::format_excerpt;

/// The number of bytes that the SIMD scanners compare at once, one for each bit of a `u64` mask.
const WINDOW_BYTES: usize = 64;

/// The minimum row count and column count of a grid in which a frame is recognized.
const MIN_FRAMED_SIDE_CELLS: usize = 5;
/// The minimum percentage of the border cells that a frame covers. The remainder allows for
/// entrances.
const MIN_FRAME_BORDER_PERCENT: u64 = 90;
/// If a symbol fills at least this percentage of the cells inside the border, it may be open floor
/// even if it covers the border.
const OPEN_FLOOR_INTERIOR_PERCENT: u64 = 70;

/// An index into [`SymbolGrid::symbols`].
pub type SymbolId = usize;

/// The two *primary* symbols, which are stored as one bit per cell: the symbol of a clear bit
/// (index 0) and of a set bit (index 1). An entry is `None` until a symbol is assigned.
type PrimarySymbols = [Option<SymbolId>; 2];

/// A distinct symbol and its occurrences.
#[derive(Clone)]
pub struct SymbolInfo {
    /// The spelling after normalization, such as `1` for a cell `1.0`.
    pub text: String,
    /// The input positions of the symbol's first and second occurrence, for error messages.
    pub positions: Vec<Position>,
    /// The number of cells that hold the symbol.
    pub count: usize,
    /// The number of cells that hold the symbol and are on the border of [`SymbolGrid::bounds`].
    pub border_count: usize,
}

impl SymbolInfo {
    /// Creates the entry for a symbol `text` that has no occurrences yet.
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), positions: Vec::new(), count: 0, border_count: 0 }
    }

    /// Returns the symbol escaped and truncated for a message.
    pub fn excerpt(&self) -> String {
        format_excerpt(self.text.as_bytes())
    }
}

/// A cell whose symbol was not one of the two [`PrimarySymbols`] when the cell was parsed. The
/// cell's bit in the grid is clear.
#[derive(Clone, Copy)]
pub struct SparseCell {
    row: u32,
    col: u32,
    symbol_id: u32,
}

impl SparseCell {
    fn loc(self) -> Loc {
        Loc::new(self.row as usize, self.col as usize)
    }

    fn symbol_id(self) -> SymbolId {
        self.symbol_id as SymbolId
    }
}

/// A rectangular grid with one symbol in each cell.
pub struct SymbolGrid {
    /// The distinct symbols in order of first occurrence. A symbol that no cell holds has a count
    /// of 0.
    pub symbols: Vec<SymbolInfo>,
    /// The rectangle that the maze fills. In an image, the rectangle excludes the margin.
    pub bounds: Rect,
    /// For each cell that is not in `sparse_cells`, its index into `primary_symbols`.
    bits: BitGrid,
    primary_symbols: PrimarySymbols,
    /// The cells that `bits` does not represent, sorted in row-major order.
    sparse_cells: Vec<SparseCell>,
}

impl SymbolGrid {
    /// Creates a grid from its fields, and recomputes the counts in `symbols`.
    pub fn new(
        symbols: Vec<SymbolInfo>,
        bounds: Rect,
        bits: BitGrid,
        primary_symbols: PrimarySymbols,
        sparse_cells: Vec<SparseCell>,
    ) -> Self {
        let mut grid = Self { symbols, bounds, bits, primary_symbols, sparse_cells };
        grid.recount_symbols();
        grid
    }

    /// Recomputes `count` and `border_count` of every symbol from the cells.
    fn recount_symbols(&mut self) {
        for symbol in &mut self.symbols {
            (symbol.count, symbol.border_count) = (0, 0);
        }
        let mut sparse_border_count = 0;
        for cell in &self.sparse_cells {
            let border_increment = usize::from(!self.bounds.is_interior(cell.loc()));
            let symbol = &mut self.symbols[cell.symbol_id()];
            symbol.count += 1;
            symbol.border_count += border_increment;
            sparse_border_count += border_increment;
        }
        let set_count = self.bits.count_ones();
        let set_border_count = self.bounds.count_border_cells(&self.bits);
        let [clear_symbol, set_symbol] = self.primary_symbols;
        if let Some(id) = clear_symbol {
            self.symbols[id].count += self.bits.area() - set_count - self.sparse_cells.len();
            self.symbols[id].border_count +=
                self.bounds.border_cell_count() - set_border_count - sparse_border_count;
        }
        if let Some(id) = set_symbol {
            self.symbols[id].count += set_count;
            self.symbols[id].border_count += set_border_count;
        }
    }

    /// Returns the row count and the column count.
    pub fn size(&self) -> (usize, usize) {
        (self.bits.rows(), self.bits.cols())
    }

    /// Returns the IDs of the symbols that at least one cell holds.
    pub fn symbol_ids(&self) -> impl Iterator<Item = SymbolId> + Clone {
        (0..self.symbols.len()).filter(|&id| self.symbols[id].count > 0)
    }

    /// Returns the canonical spelling of symbol `id`.
    pub fn symbol_text(&self, id: SymbolId) -> &str {
        &self.symbols[id].text
    }

    /// Returns the ID of the symbol spelled `text`, if a cell holds it.
    pub fn find_symbol(&self, text: &str) -> Option<SymbolId> {
        self.symbol_ids().find(|&id| self.symbol_text(id) == text)
    }

    /// Returns true if at least `min_percent` percent of the border cells hold symbol `id`.
    pub fn covers_border(&self, id: SymbolId, min_percent: u64) -> bool {
        let border_count = self.symbols[id].border_count;
        is_at_least_percent(border_count, self.bounds.border_cell_count(), min_percent)
    }

    /// Returns true if there are interior cells, and at least `min_percent` percent of them hold
    /// symbol `id`.
    pub fn covers_interior(&self, id: SymbolId, min_percent: u64) -> bool {
        let interior_count = self.symbols[id].count - self.symbols[id].border_count;
        is_at_least_percent(interior_count, self.bounds.interior_cell_count(), min_percent)
    }

    /// Returns true if symbol `id` forms a frame, and is unlikely to be floor that happens to cover
    /// the border.
    pub fn is_framed_by(&self, id: SymbolId) -> bool {
        self.bounds.rows().min(self.bounds.cols()) >= MIN_FRAMED_SIDE_CELLS
            && self.covers_border(id, MIN_FRAME_BORDER_PERCENT)
            && !self.covers_interior(id, OPEN_FLOOR_INTERIOR_PERCENT)
    }

    /// Returns the symbol of the cell `loc`, which must be inside the grid.
    pub fn symbol_at(&self, loc: Loc) -> SymbolId {
        let get_primary_symbol = |bit: usize| {
            self.primary_symbols[bit].expect("a cell that is not sparse holds a primary symbol")
        };
        if self.bits.get(loc) {
            return get_primary_symbol(1);
        }
        match self.sparse_cells.binary_search_by_key(&loc, |cell| cell.loc()) {
            Ok(index) => self.sparse_cells[index].symbol_id(),
            Err(_) => get_primary_symbol(0),
        }
    }

    /// Returns the cells that hold symbol `id`, in unspecified order.
    pub fn find_cells(&self, id: SymbolId) -> Vec<Loc> {
        if !self.primary_symbols.contains(&Some(id)) {
            let cells = self.sparse_cells.iter().filter(|cell| cell.symbol_id() == id);
            return cells.map(|cell| cell.loc()).collect();
        }
        self.to_mask(|cell_id| cell_id == id).iter_set_cells().collect()
    }

    /// Returns a mask of the cells whose symbol satisfies `is_selected`.
    pub fn to_mask(&self, is_selected: impl Fn(SymbolId) -> bool) -> BitGrid {
        build_mask(self.bits.clone(), self.primary_symbols, &self.sparse_cells, is_selected)
    }

    /// Returns the same mask as [`Self::to_mask`], reusing the memory of the grid.
    pub fn into_mask(self, is_selected: impl Fn(SymbolId) -> bool) -> BitGrid {
        build_mask(self.bits, self.primary_symbols, &self.sparse_cells, is_selected)
    }

    /// Returns the cells in `rect`, which must contain every [`SparseCell`].
    ///
    /// Where `rect` extends beyond the grid, cells get the symbol of a clear bit.
    pub fn crop(mut self, rect: Rect) -> Self {
        if rect == self.bounds {
            return self;
        }
        for cell in &mut self.sparse_cells {
            cell.row = cell.row.wrapping_sub(rect.top_left.row as u32);
            cell.col = cell.col.wrapping_sub(rect.top_left.col as u32);
        }
        let bits = self.bits.crop(rect.top_left, rect.rows(), rect.cols());
        let bounds = Rect::from_grid(&bits);
        Self::new(self.symbols, bounds, bits, self.primary_symbols, self.sparse_cells)
    }
}

/// Returns true if `total` is nonzero and `count` is at least `min_percent` percent of `total`.
fn is_at_least_percent(count: usize, total: usize, min_percent: u64) -> bool {
    total > 0 && 100 * count as u64 >= min_percent * total as u64
}

/// Converts `bits` in place into a mask of the cells whose symbol satisfies `is_selected`.
fn build_mask(
    mut bits: BitGrid,
    primary_symbols: PrimarySymbols,
    sparse_cells: &[SparseCell],
    is_selected: impl Fn(SymbolId) -> bool,
) -> BitGrid {
    let [is_clear_selected, is_set_selected] =
        primary_symbols.map(|symbol| symbol.is_some_and(&is_selected));
    if is_clear_selected == is_set_selected {
        bits.tiles_mut().fill(0);
    }
    if is_clear_selected {
        bits.invert();
    }
    for cell in sparse_cells {
        bits.set(cell.loc(), is_selected(cell.symbol_id()));
    }
    bits
}
