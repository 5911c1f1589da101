//! Writes a route as coordinates, such as `(0,0)(1,0)` or `[0,0],[1,0]`, or as moves, such as `DRRD`.
//!
//! A route can have hundreds of millions of cells, so its text is assembled from preformatted
//! fragments with fixed-size copies.

use crate::geometry::{Base, Diagonal, Direction, Loc};
use crate::model::{Maze, PackedMoves, Route};
use core::fmt::NumBuffer;
use std::io::{self, Write};
use std::sync::LazyLock;

/// The amount of buffered text at which the buffer is written to the output.
const FLUSH_THRESHOLD_BYTES: usize = 32 << 10;
/// An upper bound on the text of one [`PackedMoves`], at 20 bytes or fewer per cell.
const MAX_BATCH_BYTES: usize = 512;
/// The maximum number of row indices, and of column indices, whose text is cached. A higher index
/// might not fit a [`CachedLabel`], and a very long row would need too large a cache.
const MAX_CACHED_LABELS: usize = 99_999;

/// The text of one move, padded to four bytes, and its length without the padding.
type MoveFragment = ([u8; 4], usize);

/// Writes the moves of `route` as `DRRD`, or as `D DR R` if it may have diagonal moves, with no
/// trailing newline.
///
/// # Errors
///
/// Returns the first error of `out`.
pub fn moves(route: &Route, out: &mut impl Write) -> io::Result<()> {
    // Each move is copied as four bytes, and the next move overwrites the padding.
    static FRAGMENTS_BY_SEPARATOR_LEN: LazyLock<[[MoveFragment; 8]; 2]> = LazyLock::new(|| {
        [0, 1].map(|separator_len| {
            Direction::ALL.map(|direction| format_move(direction, separator_len))
        })
    });
    let separator_len = usize::from(route.diagonal() != Diagonal::None);
    let fragments = &FRAGMENTS_BY_SEPARATOR_LEN[separator_len];
    let mut buffer = [0; 4 * PackedMoves::CAPACITY];
    // The first move has no separator before it.
    let mut skipped_len = separator_len;
    for batch in route.packed_moves() {
        let mut len = 0;
        for (bytes, fragment_len) in batch.moves().map(|direction| fragments[direction as usize]) {
            buffer[len..len + 4].copy_from_slice(&bytes);
            len += fragment_len;
        }
        out.write_all(&buffer[std::mem::take(&mut skipped_len).min(len)..len])?;
    }
    Ok(())
}

/// Returns the letters of `direction` after `separator_len` spaces.
fn format_move(direction: Direction, separator_len: usize) -> MoveFragment {
    let letters = direction.letters().as_bytes();
    let len = separator_len + letters.len();
    let mut bytes = [b' '; 4];
    bytes[separator_len..len].copy_from_slice(letters);
    (bytes, len)
}

/// Writes the coordinates of every cell of a route.
///
/// It caches the text of each row and column index, so reuse one writer for several routes.
#[derive(Clone, Debug)]
pub struct RouteWriter {
    row_labels: AxisLabels,
    col_labels: AxisLabels,
    /// The length of the separator at the start of the text of each cell, such as the `,` of
    /// `,[1,0]`. The first cell omits the separator.
    separator_len: usize,
    buffer: Vec<u8>,
}

impl RouteWriter {
    /// Creates a writer for the format `(0,0)(1,0)`, with indices counted from `base`.
    pub fn new(base: Base) -> Self {
        Self {
            row_labels: AxisLabels::new("(", base, b','),
            col_labels: AxisLabels::new("", base, b')'),
            separator_len: 0,
            buffer: vec![],
        }
    }

    /// Creates a writer for the format `[0,0],[1,0]`, with indices counted from `base`.
    pub(super) fn new_json(base: Base) -> Self {
        Self {
            row_labels: AxisLabels::new(",[", base, b','),
            col_labels: AxisLabels::new("", base, b']'),
            separator_len: 1,
            buffer: vec![],
        }
    }

    /// Writes `route`, which leads through `maze`, with no trailing newline.
    ///
    /// # Errors
    ///
    /// Returns the first error of `out`.
    pub fn write(&mut self, maze: &Maze, route: &Route, out: &mut impl Write) -> io::Result<()> {
        let Self { row_labels, col_labels, separator_len, buffer } = self;
        // A cache that is much larger than the route would cost more than it saves.
        let max_cache_len = route.len().saturating_mul(4);
        row_labels.extend_cache(maze.rows().min(max_cache_len));
        col_labels.extend_cache(maze.cols().min(max_cache_len));
        let required_len =
            FLUSH_THRESHOLD_BYTES.min(route.len().saturating_mul(32)) + 3 * MAX_BATCH_BYTES;
        buffer.resize(buffer.len().max(required_len), 0);
        let mut loc = route.start();
        let mut formatter = RouteFormatter::new(buffer, 0);
        formatter.push_cell(loc, row_labels, col_labels);
        let (mut skipped_len, mut len) = (*separator_len, formatter.len);
        for batch in route.packed_moves() {
            let formatter = RouteFormatter::new(buffer, len);
            let batch_len;
            (loc, batch_len) = match batch.uniform_direction() {
                Some(direction) => formatter.format_run(direction, loc, row_labels, col_labels),
                None => formatter.format_batch(batch, loc, row_labels, col_labels),
            };
            len += batch_len;
            if len >= FLUSH_THRESHOLD_BYTES {
                out.write_all(&buffer[skipped_len..len])?;
                (skipped_len, len) = (0, 0);
            }
        }
        out.write_all(&buffer[skipped_len..len])
    }
}

/// Formats the cells of one [`PackedMoves`] into a fixed-size slice of the output buffer.
struct RouteFormatter<'a> {
    /// The slice of the output buffer that receives the text. Its size exceeds any offset below
    /// [`MAX_BATCH_BYTES`] plus a `u8` length plus a [`CachedLabel`], so the compiler removes the
    /// bounds checks in [`Self::push_cached_cell`].
    window: &'a mut [u8; MAX_BATCH_BYTES + 512],
    /// The number of bytes of text in `window`.
    len: usize,
}

impl<'a> RouteFormatter<'a> {
    /// Creates a formatter that writes from `offset` in `buffer`.
    #[inline(always)]
    fn new(buffer: &'a mut [u8], offset: usize) -> Self {
        let window = buffer[offset..].first_chunk_mut().expect("the buffer has space for a window");
        Self { window, len: 0 }
    }

    /// Appends one cell by copying all eight bytes of `row_label` and of `col_label`. The next text
    /// overwrites their padding.
    #[inline(always)]
    fn push_cached_cell(&mut self, row_label: &CachedLabel, col_label: &CachedLabel) {
        // The remainder changes nothing, but proves to the compiler that the offset is in bounds.
        let offset = self.len % MAX_BATCH_BYTES;
        let (row_label, col_label) = (*row_label, *col_label);
        self.window[offset..offset + 8].copy_from_slice(&row_label.bytes);
        self.window[offset + usize::from(row_label.len)..][..8].copy_from_slice(&col_label.bytes);
        self.len += usize::from(row_label.len) + usize::from(col_label.len);
    }

    /// Appends the cell `loc`, and formats its row and column unless both are cached.
    #[inline(always)]
    fn push_cell(&mut self, loc: Loc, row_labels: &AxisLabels, col_labels: &AxisLabels) {
        match (row_labels.cache.get(loc.row), col_labels.cache.get(loc.col)) {
            (Some(row_label), Some(col_label)) => self.push_cached_cell(row_label, col_label),
            _ => {
                std::hint::cold_path();
                self.len += row_labels.format_label(loc.row, &mut self.window[self.len..]);
                self.len += col_labels.format_label(loc.col, &mut self.window[self.len..]);
            }
        }
    }

    /// Like [`Self::format_moves`], for a full batch of moves in one `direction`.
    #[inline(never)]
    fn format_run(
        mut self,
        direction: Direction,
        loc: Loc,
        row_labels: &AxisLabels,
        col_labels: &AxisLabels,
    ) -> (Loc, usize) {
        let moves = std::iter::repeat_n(direction, PackedMoves::CAPACITY);
        let (first, last) = (loc.step(direction), loc.step_by(direction, PackedMoves::CAPACITY));
        let rows = row_labels.get_equal_length_labels(first.row, last.row);
        let cols = col_labels.get_equal_length_labels(first.col, last.col);
        let (Some(rows), Some(cols)) = (rows, cols) else {
            return self.format_moves(moves, loc, row_labels, col_labels);
        };
        let (row, col) = (rows[0], cols[0]);
        let lens = [row.len, col.len];
        let get_bytes = |label: &CachedLabel| label.bytes;
        let (rows, cols) = (rows.iter().map(get_bytes), cols.iter().map(get_bytes));
        match direction {
            Direction::Up => self.push_cells(lens, rows.rev().map(|row| [row, col.bytes])),
            Direction::Down => self.push_cells(lens, rows.map(|row| [row, col.bytes])),
            Direction::Left => self.push_cells(lens, cols.rev().map(|col| [row.bytes, col])),
            Direction::Right => self.push_cells(lens, cols.map(|col| [row.bytes, col])),
            _ => return self.format_moves(moves, loc, row_labels, col_labels),
        }
        (last, self.len)
    }

    /// Like [`Self::format_moves`], and faster if `batch` is full and no index that it can reach
    /// has another number of digits.
    #[inline(never)]
    fn format_batch(
        mut self,
        batch: PackedMoves,
        loc: Loc,
        row_labels: &AxisLabels,
        col_labels: &AxisLabels,
    ) -> (Loc, usize) {
        const REACH: usize = PackedMoves::CAPACITY;
        let get_labels = |labels, centre: usize| {
            AxisLabels::get_equal_length_labels(labels, centre.checked_sub(REACH)?, centre + REACH)
        };
        let (Some(rows), Some(cols), REACH) =
            (get_labels(row_labels, loc.row), get_labels(col_labels, loc.col), batch.len)
        else {
            return self.format_moves(batch.moves(), loc, row_labels, col_labels);
        };
        let mut offset = Loc::new(REACH, REACH);
        let cells = batch.moves().map(|direction| {
            offset = offset.step(direction);
            [rows[offset.row].bytes, cols[offset.col].bytes]
        });
        self.push_cells([rows[0].len, cols[0].len], cells);
        (Loc::new(loc.row + offset.row - REACH, loc.col + offset.col - REACH), self.len)
    }

    /// Fills the empty `self.window` with the text of [`PackedMoves::CAPACITY`] `cells`. Each cell
    /// is the padded text of its row and of its column, whose lengths are `label_lens`. No offset
    /// depends on the text, so the copies run in parallel.
    #[inline(always)]
    fn push_cells(&mut self, label_lens: [u8; 2], cells: impl Iterator<Item = [[u8; 8]; 2]>) {
        // The remainder changes nothing, but proves to the compiler that the offsets are in bounds.
        let [row_len, col_len] = label_lens.map(|len| usize::from(len) % 16);
        for (index, [row, col]) in (0..PackedMoves::CAPACITY).zip(cells) {
            let offset = index * (row_len + col_len);
            self.window[offset..offset + 8].copy_from_slice(&row);
            self.window[offset + row_len..][..8].copy_from_slice(&col);
        }
        self.len = PackedMoves::CAPACITY * (row_len + col_len);
    }

    /// Formats each cell that `moves` enters from `loc`. Returns the last cell and the text's
    /// length.
    ///
    /// This loop is a quarter slower if it is inlined into [`RouteWriter::write`].
    #[inline(never)]
    fn format_moves(
        mut self,
        moves: impl Iterator<Item = Direction>,
        mut loc: Loc,
        row_labels: &AxisLabels,
        col_labels: &AxisLabels,
    ) -> (Loc, usize) {
        for direction in moves {
            loc = loc.step(direction);
            self.push_cell(loc, row_labels, col_labels);
        }
        (loc, self.len)
    }
}

/// The text of one row or column index, padded so that it is copied as one word.
#[derive(Clone, Copy, Debug)]
struct CachedLabel {
    bytes: [u8; 8],
    /// The length without the padding.
    len: u8,
}

/// Formats the indices of one axis with their punctuation, such as `(12,` or `7)`.
#[derive(Clone, Debug)]
struct AxisLabels {
    prefix: &'static str,
    base: Base,
    suffix: u8,
    /// The text of each of the lowest indices, such as `(12,`.
    cache: Vec<CachedLabel>,
}

impl AxisLabels {
    fn new(prefix: &'static str, base: Base, suffix: u8) -> Self {
        Self { prefix, base, suffix, cache: Vec::new() }
    }

    /// Caches the text of the first `label_count` indices, up to [`MAX_CACHED_LABELS`].
    fn extend_cache(&mut self, label_count: usize) {
        for index in self.cache.len()..label_count.min(MAX_CACHED_LABELS) {
            let mut bytes = [0; 8];
            let len = self.format_label(index, &mut bytes) as u8;
            self.cache.push(CachedLabel { bytes, len });
        }
    }

    /// Returns the cached text of each index from `first` to `last` inclusive, in ascending order,
    /// or `None` unless they are all cached and of equal length.
    #[inline(always)]
    fn get_equal_length_labels(&self, first: usize, last: usize) -> Option<&[CachedLabel]> {
        let labels = self.cache.get(first.min(last)..=first.max(last))?;
        (labels.first()?.len == labels.last()?.len).then_some(labels)
    }

    /// Writes the text of `index`, such as `(12,`, to the start of `output`, and returns its
    /// length.
    #[inline(never)]
    fn format_label(&self, index: usize, output: &mut [u8]) -> usize {
        let mut buffer = NumBuffer::new();
        let digits = (index + self.base.first()).format_into(&mut buffer).bytes();
        let bytes = self.prefix.bytes().chain(digits).chain([self.suffix]);
        bytes.fold(0, |len, byte| {
            output[len] = byte;
            len + 1
        })
    }
}
