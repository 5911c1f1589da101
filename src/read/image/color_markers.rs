//! Detects markers: compact blobs of saturated colour on the maze or next to it.
//!
//! Markers are floor. If there are exactly two, they are the endpoints. A pixel's *chroma* is its
//! largest channel minus its smallest.

use super::components::{Component, Components, Connectivity};
use super::walls::Walls;
use crate::bitgrid::BitGrid;
use crate::geometry::{Direction, Loc, Rect};
use crate::imaging::array2::Array2;
use std::ops::Range;

/// A pixel whose chroma (largest channel minus smallest) exceeds this is saturated.
pub const SATURATED_CHROMA: u8 = 110;
/// A pixel whose chroma (largest channel minus smallest) exceeds this can be in the blurred edge of
/// a coloured endpoint marker.
const FRINGE_CHROMA: u8 = SATURATED_CHROMA / 4;
/// The width of the blurred edge around a coloured endpoint marker.
const FRINGE_WIDTH_PIXELS: usize = 2;
/// If half the corridor width is at most this many pixels, each pixel is a cell, and markers have
/// no blurred edge.
const MAX_PIXEL_MAZE_HALF_WIDTH: f32 = 1.5;
/// The maximum gap between a coloured endpoint marker and the bounding box of the walls, in
/// multiples of half the corridor width.
const MAX_GAP_HALF_WIDTHS: f32 = 3.0;
/// A coloured endpoint marker is more saturated or thicker than the walls by at least this factor.
/// Saturation alone is insufficient, because coloured walls are most saturated where their strokes
/// meet.
const MIN_PROMINENCE_RATIO: f32 = 1.5;
/// A region of saturated colour is noise, and not a marker, if its area is less than this fraction
/// of the largest such region's.
const MIN_AREA_FRACTION: f32 = 0.1;
/// A region of saturated colour with more than this fraction of the walls' perimeter is itself a
/// coloured wall.
const COLOURED_WALL_PERIMETER_FRACTION: f32 = 0.1;
/// A region of saturated colour that is longer than this fraction of the maze's longer side is a
/// route or a wall, and not a marker.
const MAX_LENGTH_FRACTION: f32 = 0.2;

/// The markers of one image: compact regions of saturated colour that may mark its endpoints.
pub struct Markers {
    /// The bounding box of each marker, in row-major order of their centres.
    bounding_boxes: Vec<Rect>,
    has_coloured_walls: bool,
}

/// Returns the connected components of the saturated pixels. The components do not depend on the
/// foreground threshold, so one result serves every threshold.
pub fn find_saturated_blobs(chroma: &Array2<u8>) -> Components {
    Components::new(&chroma.to_mask(|chroma| chroma > SATURATED_CHROMA), Connectivity::Eight)
}

impl Markers {
    /// Selects the `blobs` (connected regions of saturated colour) that are compact, similar in
    /// size, distinct from `walls` and near them. Returns `None` if there is none, or if the
    /// candidates could be walls or a drawn route.
    pub fn detect(blobs: &Components, walls: &Walls, chroma: &Array2<u8>) -> Option<Self> {
        let maze_bounds = Rect::bounding_box(&walls.mask)?;
        let max_gap = (MAX_GAP_HALF_WIDTHS * walls.half_width) as usize;
        let is_near_maze = |bounds: Rect| {
            bounds.top_left.row <= maze_bounds.bottom_right.row + max_gap
                && maze_bounds.top_left.row <= bounds.bottom_right.row + max_gap
                && bounds.top_left.col <= maze_bounds.bottom_right.col + max_gap
                && maze_bounds.top_left.col <= bounds.bottom_right.col + max_gap
        };
        let wall_chroma = compute_median_wall_chroma(&walls.mask, chroma);
        let prominent_chroma = (MIN_PROMINENCE_RATIO * f32::from(wall_chroma)) as u16;
        let wall_thickness = measure_wall_thickness(&walls.mask, blobs);
        let is_thick = |blob: &Component| {
            blob.area as f32 > MIN_PROMINENCE_RATIO * wall_thickness * blob.perimeter as f32
        };
        let mut is_prominent: Vec<_> = blobs.stats.iter().map(is_thick).collect();
        for run in &blobs.runs {
            is_prominent[run.label] |=
                find_max_chroma(chroma, run.row, run.cols.clone()) > prominent_chroma;
        }
        let mut markers: Vec<_> = std::iter::zip(&blobs.stats, is_prominent)
            .filter(|&(blob, is_prominent)| is_prominent && is_near_maze(blob.bounds))
            .map(|(blob, _)| blob)
            .collect();
        let max_area = markers.iter().map(|blob| blob.area).max()?;
        markers.retain(|blob| blob.area as f32 >= MIN_AREA_FRACTION * max_area as f32);
        let has_coloured_walls = wall_chroma > (SATURATED_CHROMA / 2).into();
        // Unless there are exactly two, they must all be thick: a thin one may be a coloured wall.
        if markers.len() != 2 && (has_coloured_walls || !markers.iter().all(|blob| is_thick(blob)))
        {
            return None;
        }
        markers.sort_unstable_by_key(|blob| blob.bounds.centre());
        let max_length = MAX_LENGTH_FRACTION * maze_bounds.rows().max(maze_bounds.cols()) as f32;
        let are_compact = markers.iter().all(|blob| blob.longer_side() <= max_length);
        let bounding_boxes = markers.iter().map(|blob| blob.bounds).collect();
        are_compact.then_some(Self { bounding_boxes, has_coloured_walls })
    }

    /// Returns the centres of the markers in row-major order, if there are exactly two.
    pub fn endpoints(&self) -> Option<[Loc; 2]> {
        Some(<[Rect; 2]>::try_from(&self.bounding_boxes[..]).ok()?.map(Rect::centre))
    }

    /// Moves the markers' pixels from the mask of `walls` to its marker mask. Returns those pixels
    /// at which a wall may continue underneath a marker.
    pub fn erase_from_walls(&self, walls: &mut Walls, chroma: &Array2<u8>) -> Vec<Loc> {
        use Direction::{Down, DownLeft, DownRight, Right};
        /// The vertical, the horizontal and both diagonal axes, each as a direction along the axis
        /// and a direction perpendicular to it.
        const AXES: [(Direction, Direction); 4] =
            [(Down, Right), (Right, Down), (DownRight, DownLeft), (DownLeft, DownRight)];

        let Walls { mask: wall_mask, marker_mask, half_width, .. } = walls;
        let mut occluded_pixels = Vec::new();
        // A pixel maze has no blur, and a coloured wall would be mistaken for a fringe.
        let has_fringe = *half_width > MAX_PIXEL_MAZE_HALF_WIDTH && !self.has_coloured_walls;
        let fringe_width = if has_fringe { FRINGE_WIDTH_PIXELS } else { 0 };
        for bounds in &self.bounding_boxes {
            let rows = bounds.top_left.row.saturating_sub(fringe_width)
                ..wall_mask.rows().min(bounds.bottom_right.row + fringe_width + 1);
            let cols = bounds.top_left.col.saturating_sub(fringe_width)
                ..wall_mask.cols().min(bounds.bottom_right.col + fringe_width + 1);
            let is_in_marker = |pixel: Loc| {
                rows.contains(&pixel.row)
                    && cols.contains(&pixel.col)
                    && chroma.get(pixel) > Some(FRINGE_CHROMA)
            };
            let marker_pixels: Vec<_> = rows
                .clone()
                .flat_map(|row| cols.clone().map(move |col| Loc::new(row, col)))
                .filter(|&pixel| is_in_marker(pixel))
                .collect();
            for &pixel in &marker_pixels {
                wall_mask.set(pixel, false);
                marker_mask.set(pixel, true);
            }
            let radius = bounds.rows().max(bounds.cols()) / 2;
            let ray_meets_wall = |origin: Loc, direction: Direction, perpendicular: Direction| {
                let mut ray = (1..).map(|count| origin.step_by(direction, count));
                ray.find(|&pixel| !is_in_marker(pixel)).is_some_and(|exit| {
                    is_wall_aligned(wall_mask, exit, direction, perpendicular, radius)
                })
            };
            let is_occluded_wall = |&pixel: &Loc| {
                AXES.iter().any(|&(direction, perpendicular)| {
                    ray_meets_wall(pixel, direction, perpendicular)
                        && ray_meets_wall(pixel, direction.opposite(), perpendicular)
                })
            };
            occluded_pixels.extend(marker_pixels.into_iter().filter(is_occluded_wall));
        }
        occluded_pixels
    }
}

/// Returns true if the wall at `origin` extends more than half of `marker_radius` in `direction`,
/// and at most `marker_radius` along the `perpendicular` axis.
fn is_wall_aligned(
    walls: &BitGrid,
    origin: Loc,
    direction: Direction,
    perpendicular: Direction,
    marker_radius: usize,
) -> bool {
    let measure_run = |direction| {
        let ray = (0..=marker_radius).map(|count| origin.step_by(direction, count));
        ray.take_while(|&pixel| walls.contains(pixel) && walls.get(pixel)).count()
    };
    2 * measure_run(direction) > marker_radius
        && measure_run(perpendicular) + measure_run(perpendicular.opposite()) <= marker_radius
}

/// Returns the ratio of area to perimeter of `walls`. If the walls are one of the saturated
/// `blobs`, that blob is measured instead, so that the measurement excludes blurred edges, as that
/// of a marker does.
fn measure_wall_thickness(walls: &BitGrid, blobs: &Components) -> f32 {
    let perimeter = walls.perimeter() as f32;
    let is_wall =
        |blob: &&Component| blob.perimeter as f32 > COLOURED_WALL_PERIMETER_FRACTION * perimeter;
    match blobs.stats.iter().find(is_wall) {
        Some(blob) => blob.area as f32 / blob.perimeter as f32,
        None => walls.count_ones() as f32 / perimeter,
    }
}

/// Returns the maximum of `chroma` in the columns `cols` of `row`.
fn find_max_chroma(chroma: &Array2<u8>, row: usize, cols: Range<usize>) -> u16 {
    chroma.row(row)[cols].iter().copied().max().unwrap_or(0).into()
}

/// Returns the median, over the horizontal runs of `walls`, of each run's maximum chroma.
fn compute_median_wall_chroma(walls: &BitGrid, chroma: &Array2<u8>) -> u16 {
    let mut maxima: Vec<_> =
        walls.runs().map(|(row, cols)| find_max_chroma(chroma, row, cols)).collect();
    maxima.sort_unstable();
    maxima.get(maxima.len() / 2).copied().unwrap_or(0)
}
