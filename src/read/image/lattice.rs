//! Recovers the cells of an image whose walls lie on a regular, axis-aligned lattice.

use super::interior::MIN_OUTER_WALL_PERCENT;
use crate::bitgrid::BitGrid;
use crate::geometry::{Loc, Rect};
use crate::imaging::cell_geometry::{
    CellGeometry, THIN_PITCHES, compute_plain_scale, expand_to_units, select_thin_pitch,
};
use std::ops::Range;

/// The largest image to which a regular grid of wall lines is fitted. A larger image would take
/// seconds.
const MAX_FITTED_PIXELS: usize = 1 << 26;
/// The number of candidates for the spacing of the wall lines that are tried along each axis. More
/// candidates would take seconds.
const MAX_FIT_CANDIDATES: usize = 2000;
/// The edge of a wall lies on a line of the fitted grid if it is within this fraction of the line
/// spacing, or within one pixel.
const EDGE_TOLERANCE_FRACTION: f32 = 0.1;
/// The fraction of wall edges that may lie on no line of the fitted grid, such as the edges of a
/// letter between the walls.
const MAX_OUTLIER_FRACTION: f32 = 1.0 / 30.0;
/// The number of pixels that are sampled along each axis of a cell.
const SAMPLES_PER_AXIS: usize = 3;

/// Returns the part of `walls` inside `bounds` reduced to cells by [`detect_rooms`], or else to one
/// cell per uniform block of pixels. Returns `None` if neither reduction fits.
pub fn detect_cells(walls: &BitGrid, bounds: Rect) -> Option<BitGrid> {
    let walls = &walls.crop(bounds.top_left, bounds.rows(), bounds.cols());
    let blocks = detect_blocks(walls);
    detect_rooms(blocks.as_ref().unwrap_or(walls)).or(blocks)
}

/// Returns the cells from which this program drew `walls`, for a PNG that has no [`CellGeometry`].
/// [`CellGeometry::scale`] and [`CellGeometry::pitch`] are inferred from the rules by which the PNG
/// writer chooses them.
pub fn infer_written_cells(walls: &BitGrid) -> Option<BitGrid> {
    let longer_side = walls.rows().max(walls.cols());
    let is_writer_scale = |&scale: &usize| scale == compute_plain_scale(longer_side / scale);
    let units = (2..=compute_plain_scale(1))
        .rev()
        .filter(is_writer_scale)
        .find_map(|scale| downscale_exactly(walls, scale))
        .unwrap_or_else(|| walls.clone());
    let try_pitch = |pitch: usize| {
        let cell_count = units.rows().max(units.cols()) / pitch + 1;
        (pitch == select_thin_pitch(cell_count)).then(|| extract_thin_cells(&units, pitch))?
    };
    Some(THIN_PITCHES.into_iter().find_map(try_pitch).unwrap_or(units))
}

/// Returns the cells that `geometry` describes, or `None` unless drawing them gives exactly
/// `walls`.
pub fn extract_cells(walls: &BitGrid, geometry: CellGeometry) -> Option<BitGrid> {
    let units = match geometry.scale {
        1 => walls.clone(),
        scale => downscale_exactly(walls, scale)?,
    };
    let cells = match geometry.pitch {
        1 => units,
        pitch => extract_thin_cells(&units, pitch)?,
    };
    ((cells.rows(), cells.cols()) == (geometry.rows, geometry.cols)).then_some(cells)
}

/// Returns the cells that [`expand_to_units`] expands to the thin-walled grid `units`, in which
/// cells are `pitch` elements apart. Returns `None` if there are no such cells, or if a cell whose
/// row and column are both even is not a wall.
fn extract_thin_cells(units: &BitGrid, pitch: usize) -> Option<BitGrid> {
    if [units.rows(), units.cols()].map(|side| side % (2 * pitch)) != [1, 1] {
        return None;
    }
    let [rows, cols] = [units.rows(), units.cols()].map(|side| side / pitch + 1);
    let cells = BitGrid::from_fn(rows, cols, |cell| {
        units.get(Loc::new(cell.row * pitch, cell.col * pitch))
    });
    // Thin walls are drawn only for a maze of rooms, in which every post is a wall.
    let has_posts = (0..rows)
        .step_by(2)
        .all(|row| (0..cols).step_by(2).all(|col| cells.get(Loc::new(row, col))));
    (has_posts && expand_to_units(&cells, pitch).ok()? == *units).then_some(cells)
}

/// Returns one cell per block, for the largest block size at which `walls` consists of uniform
/// square blocks. Returns `None` if no size of 2 or more gives at least two blocks per side.
pub fn detect_blocks(walls: &BitGrid) -> Option<BitGrid> {
    let max_block_side = walls.rows().min(walls.cols()) / 2;
    (2..=max_block_side).rev().find_map(|block_side| downscale_exactly(walls, block_side))
}

/// Returns one cell per square of `block_side` pixels, or `None` unless each square of `walls` is
/// complete and uniform.
fn downscale_exactly(walls: &BitGrid, block_side: usize) -> Option<BitGrid> {
    let is_aligned = |index: usize| index.is_multiple_of(block_side);
    let fills_blocks = |(row, cols): (usize, Range<usize>)| {
        // If each row of a block implies the next, cyclically, then all its rows are equal.
        let next_row = row / block_side * block_side + (row + 1) % block_side;
        is_aligned(cols.start)
            && is_aligned(cols.end)
            && cols.step_by(block_side).all(|col| walls.get(Loc::new(next_row, col)))
    };
    if !is_aligned(walls.rows()) || !is_aligned(walls.cols()) || !walls.runs().all(fills_blocks) {
        return None;
    }
    Some(BitGrid::from_fn(walls.rows() / block_side, walls.cols() / block_side, |cell| {
        walls.get(Loc::new(cell.row * block_side, cell.col * block_side))
    }))
}

/// The evenly spaced wall lines along one axis of a lattice.
struct LatticeAxis {
    room_count: usize,
    /// The thickness of a wall line, in pixels.
    wall_thickness: f32,
    /// The distance from one wall line to the next, in pixels.
    period: f32,
}

impl LatticeAxis {
    /// Returns the horizontal axis with the widest line spacing whose lines match nearly all
    /// vertical edges of `walls`.
    fn fit_to_columns(walls: &BitGrid) -> Option<Self> {
        let mut edge_counts = vec![0_usize; walls.cols() + 1];
        let mut frame_widths = Vec::new();
        for (_, run) in walls.runs() {
            edge_counts[run.start] += 1;
            edge_counts[run.end] += 1;
            if run.start <= 1 {
                frame_widths.push(run.end);
            }
        }
        // The lower quartile excludes the runs that continue from the frame into a horizontal wall.
        frame_widths.sort_unstable();
        let wall_thickness = *frame_widths.get(frame_widths.len() / 4)?;
        let max_outlier_count = MAX_OUTLIER_FRACTION * edge_counts.iter().sum::<usize>() as f32;
        let candidates = (2..=walls.cols() / (wall_thickness + 2)).map(|room_count| Self {
            room_count,
            wall_thickness: wall_thickness as f32,
            period: (walls.cols() - wall_thickness) as f32 / room_count as f32,
        });
        candidates.take(MAX_FIT_CANDIDATES).find(|axis| {
            let outliers = (0..edge_counts.len()).filter(|&position| axis.is_outlier(position));
            let outlier_count: usize = outliers.map(|position| edge_counts[position]).sum();
            outlier_count as f32 <= max_outlier_count
        })
    }

    /// Returns true if a wall edge at `position` is on neither side of any wall line of this axis.
    fn is_outlier(&self, position: usize) -> bool {
        let phase = (position as f32 + self.period / 4.0) % self.period - self.period / 4.0;
        let error = phase.abs().min((phase - self.wall_thickness).abs());
        error > (EDGE_TOLERANCE_FRACTION * self.period).max(1.0)
    }

    /// Returns the pixel positions to sample for `cell_index`, which is even for a wall line and
    /// odd for the space between two lines.
    fn compute_sample_positions(&self, cell_index: usize) -> [usize; SAMPLES_PER_AXIS] {
        let centre = self.wall_thickness / 2.0 + cell_index as f32 * self.period / 2.0;
        let is_room = cell_index % 2 == 1;
        let spacing = if is_room { (self.period - self.wall_thickness) / 5.0 } else { 0.0 };
        [-spacing, 0.0, spacing].map(|offset| (centre + offset) as usize)
    }
}

/// Fits a regular grid of wall lines to `walls`, and returns one cell per room (the space between
/// lines), wall segment and post (a crossing of lines). Returns `None` unless the maze has a frame,
/// each room is empty, and each wall segment is either complete or absent.
fn detect_rooms(walls: &BitGrid) -> Option<BitGrid> {
    if walls.area() > MAX_FITTED_PIXELS {
        return None;
    }
    let row_axis = LatticeAxis::fit_to_columns(&walls.transpose())?;
    let col_axis = LatticeAxis::fit_to_columns(walls)?;
    let mut is_valid = true;
    let cells =
        BitGrid::from_fn(2 * row_axis.room_count + 1, 2 * col_axis.room_count + 1, |cell| {
            let samples = row_axis.compute_sample_positions(cell.row).into_iter().flat_map(|row| {
                col_axis.compute_sample_positions(cell.col).map(|col| Loc::new(row, col))
            });
            let wall_count =
                samples.filter(|&pixel| walls.contains(pixel) && walls.get(pixel)).count();
            let is_room = cell.row % 2 == 1 && cell.col % 2 == 1;
            let is_post = cell.row % 2 == 0 && cell.col % 2 == 0;
            is_valid &= wall_count == 0 || wall_count == SAMPLES_PER_AXIS.pow(2) && !is_room;
            wall_count > 0 || is_post
        });
    (is_valid && Rect::from_grid(&cells).is_border_covered(MIN_OUTER_WALL_PERCENT, &cells))
        .then_some(cells)
}
