//! The mapping from the cells of a maze to the pixels of an image that this program writes.
//!
//! An image is a grid of square *units*, each `scale` pixels on a side. Consecutive cells are
//! `pitch` units apart. With a pitch of 1, a unit is a cell. With a larger pitch the walls are
//! *thin*: even rows and columns are one unit thick, and odd ones fill the remaining units.
//!
//! The reader inverts this mapping for files that earlier releases wrote, so it must never change.

use crate::bitgrid::BitGrid;
use crate::geometry::{self, Loc, TooLarge};

/// The distance between consecutive cells when walls are drawn thin, in multiples of the wall
/// thickness: first for a small maze, then for a large maze.
pub const THIN_PITCHES: [usize; 2] = [4, 2];
/// The longest side of a maze that uses the first of [`THIN_PITCHES`].
const MAX_SMALL_MAZE_SIDE_CELLS: usize = 401;

/// Returns the side in pixels of one unit (a cell, or the thickness of a thin wall), for a PNG that
/// shows only walls and whose longer side has `unit_count` units.
#[cfg(feature = "pictures")]
pub fn compute_plain_scale(unit_count: usize) -> usize {
    (960 / unit_count.max(1)).clamp(1, 40)
}

/// Returns the element of [`THIN_PITCHES`] for a maze whose longer side has `cell_count` cells.
pub fn select_thin_pitch(cell_count: usize) -> usize {
    THIN_PITCHES[usize::from(cell_count > MAX_SMALL_MAZE_SIDE_CELLS)]
}

/// Returns the cell that contains `unit` if cells are `pitch` units apart. A unit is a square as
/// wide as a thin wall.
pub fn map_unit_to_cell(unit: Loc, pitch: usize) -> Loc {
    // One period holds an even cell, which is its first unit, and an odd cell.
    let period = 2 * pitch;
    let map_index = |index: usize| index / period * 2 + usize::from(!index.is_multiple_of(period));
    Loc::new(map_index(unit.row), map_index(unit.col))
}

/// Returns a grid that draws `cells` with thin walls: consecutive cells are `pitch` elements apart,
/// and even rows and columns are one element thick.
///
/// # Errors
///
/// Returns [`TooLarge`] if the result would exceed the maximum size of a maze.
pub fn expand_to_units(cells: &BitGrid, pitch: usize) -> Result<BitGrid, TooLarge> {
    let [rows, cols] = [cells.rows(), cells.cols()].map(|side| (side - 1) * pitch + 1);
    geometry::check_size(rows, cols)?;
    Ok(BitGrid::from_fn(rows, cols, |unit| cells.get(map_unit_to_cell(unit, pitch))))
}

/// The size of a maze and of its cells, which a PNG records in a text chunk.
///
/// The pixels alone are ambiguous: a maze of 2x2 blocks looks like one of half its size.
#[cfg(feature = "pictures")]
#[derive(Clone, Copy)]
pub struct CellGeometry {
    /// The height of the maze in cells.
    pub rows: usize,
    /// The width of the maze in cells.
    pub cols: usize,
    /// The side in pixels of one *unit*: a cell or, if walls are drawn thin, the thickness of a
    /// wall.
    pub scale: usize,
    /// The distance from one cell to the next, in units of `scale` pixels: 1, or one of
    /// [`THIN_PITCHES`].
    pub pitch: usize,
}

#[cfg(feature = "pictures")]
impl CellGeometry {
    /// The keyword of the `tEXt` chunk.
    pub const KEYWORD: &str = "mazesolve";

    /// Returns the width and the height of the maze in pixels, excluding any margin.
    pub fn width_and_height(self) -> [usize; 2] {
        let count_units = |side: usize| (side - 1).saturating_mul(self.pitch).saturating_add(1);
        [self.cols, self.rows].map(|side| count_units(side).saturating_mul(self.scale))
    }

    /// Formats the fields for the `tEXt` chunk, as `key=value` pairs.
    pub fn to_text(self) -> String {
        let Self { rows, cols, scale, pitch } = self;
        format!("rows={rows} cols={cols} scale={scale} pitch={pitch}")
    }

    /// Parses the `data` of a `tEXt` chunk, and ignores unknown fields. Returns `None` if the chunk
    /// has another keyword, or if a field is missing, zero or invalid.
    pub fn parse_chunk(data: &[u8]) -> Option<Self> {
        let text = str::from_utf8(data).ok()?.strip_prefix(Self::KEYWORD)?.strip_prefix('\0')?;
        let parse_field = |key| {
            let value = text.split(' ').find_map(|field| field.strip_prefix(key))?;
            value.parse().ok().filter(|&value| value > 0)
        };
        Some(Self {
            rows: parse_field("rows=")?,
            cols: parse_field("cols=")?,
            scale: parse_field("scale=")?,
            pitch: parse_field("pitch=")
                .filter(|pitch| *pitch == 1 || THIN_PITCHES.contains(pitch))?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_cells_are_one_unit_thick() {
        let cell_cols = (0..9).map(|col| map_unit_to_cell(Loc::new(0, col), 2).col);
        assert_eq!(Vec::from_iter(cell_cols), [0, 1, 1, 1, 2, 3, 3, 3, 4]);
    }
}
