//! Classifies the pixels of a solved maze by the writer's colours, and its cells by their pixels.

use super::layout::{Layout, Release};
use crate::bitgrid::BitGrid;
use crate::geometry::{Loc, Rect};
use crate::imaging::array2::Array2;
use crate::imaging::cell_geometry::{CellGeometry, map_unit_to_cell};
use crate::imaging::source_image::{Pixels, Rgba};
use crate::read::error::{ImageAmbiguity, Result};
use std::cmp::Ordering;

/// The [`Layout::reference_length`] at or above which the drawn route is wider than a cell.
const MIN_WIDE_ROUTE_REFERENCE_CELLS: usize = 240;
/// A pixel is saturated if its red channel differs from green or blue by more than this.
const MAX_GREY_CHANNEL_DIFFERENCE: u8 = 60;
/// The maximum distance between the expected and the actual edge of the start marker.
const MARKER_TOLERANCE_PIXELS: f64 = 2.0;

/// The element of a solved maze that a pixel's colour belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum PixelClass {
    Wall,
    /// Floor, a heat map, or the outline of a marker.
    Light,
    Route,
    Start,
    Goal,
    /// Any other colour, such as that of an anti-aliased edge.
    Blend,
}

/// Returns the class of a pixel. The route and the goal marker each have two colours, because
/// releases of this program differ.
fn classify_pixel([red, green, blue, _]: Rgba) -> PixelClass {
    match [red, green, blue] {
        // The second is a wall at 50% opacity, as under the route of a large maze.
        [0x2b, 0x36, 0x48] | [0x95, 0x9b, 0xa4] => PixelClass::Wall,
        [0xf0, 0x5a, 0x0a] | [0xff, 0x6b, 0x1a] => PixelClass::Route,
        [0xd0, 0x18, 0x54] | [0xe0, 0x1e, 0x5a] => PixelClass::Goal,
        [0x10, 0xa3, 0x5a] => PixelClass::Start,
        _ if green >= 0x80 && red.max(green).max(blue) >= 0xc0 => PixelClass::Light,
        _ => PixelClass::Blend,
    }
}

/// The number of pixels of each [`PixelClass`] in one cell. `light` and `route` exclude the pixels
/// that can be in the outline of a marker.
#[derive(Clone, Copy, Default)]
pub struct PixelCounts {
    wall: u32,
    light: u32,
    route: u32,
}

/// An image in which each pixel is reduced to its [`PixelClass`].
pub struct ClassifiedImage {
    classes: Array2<PixelClass>,
    /// Whether any pixel is clearly not grey.
    pub has_saturated_pixel: bool,
}

impl ClassifiedImage {
    /// Classifies each of `pixels`.
    pub fn new(pixels: &Pixels) -> Self {
        let is_saturated = |&[red, green, blue, _]: &Rgba| {
            red.abs_diff(green).max(red.abs_diff(blue)) > MAX_GREY_CHANNEL_DIFFERENCE
        };
        let mut classes = Array2::with_capacity(pixels.rows(), pixels.cols());
        let mut row = Vec::new();
        let mut has_saturated_pixel = false;
        for y in 0..pixels.rows() {
            pixels.read_row(y, &mut row);
            classes.values.extend(row.iter().copied().map(classify_pixel));
            has_saturated_pixel = has_saturated_pixel || row.iter().any(is_saturated);
        }
        Self { classes, has_saturated_pixel }
    }

    /// Returns the class of `pixel`, which must be inside the image.
    pub fn get(&self, pixel: Loc) -> PixelClass {
        self.classes.values[pixel.row * self.classes.cols + pixel.col]
    }

    /// Returns true if any pixel has `class`.
    pub fn contains(&self, class: PixelClass) -> bool {
        self.classes.values.contains(&class)
    }

    /// Returns true if there is a route and `layout` makes it wider than a cell. The walls under
    /// such a route are indistinguishable from floor.
    pub fn has_wide_route(&self, layout: Layout) -> bool {
        self.contains(PixelClass::Route)
            && layout.reference_length() >= MIN_WIDE_ROUTE_REFERENCE_CELLS
    }

    /// Returns, for each pixel, whether it can be in the floor-coloured outline of a marker: the
    /// start is dilated by a disc, and the goal by a square.
    fn dilate_markers(&self, layout: Layout) -> Array2<bool> {
        let (height, width) = (self.classes.rows(), self.classes.cols);
        // The width of the outline, as a fraction of the marker's radius.
        let outline_fraction = if layout.release == Release::V0_2 { 0.22 } else { 0.175 };
        let outline_width =
            outline_fraction * layout.marker_radius() * layout.geometry.scale as f64;
        let radius = outline_width.ceil() as usize + 1;
        let mut is_near_marker = vec![false; height * width];
        for (y, row) in self.classes.values.chunks(width).enumerate() {
            let mut x = 0_usize;
            for run in row.chunk_by(PartialEq::eq) {
                if matches!(run[0], PixelClass::Start | PixelClass::Goal) {
                    for dilated_y in y.saturating_sub(radius)..height.min(y + radius + 1) {
                        let x_radius = match run[0] {
                            PixelClass::Start => {
                                (radius.pow(2) - y.abs_diff(dilated_y).pow(2)).isqrt()
                            }
                            _ => radius,
                        };
                        let span = x.saturating_sub(x_radius)..width.min(x + run.len() + x_radius);
                        is_near_marker[dilated_y * width..][span].fill(true);
                    }
                }
                x += run.len();
            }
        }
        Array2 { values: is_near_marker, cols: width }
    }

    /// Returns the pixel counts of each cell of `layout`.
    pub fn count_pixels(&self, layout: Layout) -> Array2<PixelCounts> {
        let CellGeometry { rows, cols, scale, pitch } = layout.geometry;
        let is_near_marker = self.dilate_markers(layout);
        let [maze_width, maze_height] = layout.geometry.width_and_height();
        let to_cell_index = |pixel_index: usize| match pitch {
            1 => pixel_index / scale,
            _ => map_unit_to_cell(Loc::new(0, pixel_index / scale), pitch).col,
        };
        let cell_cols: Vec<_> = (0..maze_width).map(to_cell_index).collect();
        let margin_pixels = layout.margin * scale;
        // The spare elements keep every index in bounds, whatever geometry a file declares.
        let mut counts = vec![PixelCounts::default(); (rows + 1) * cols + 1];
        for y in 0..maze_height {
            let row_counts = &mut counts[to_cell_index(y) * cols..];
            let first_index = (margin_pixels + y) * self.classes.cols + margin_pixels;
            for (&col, index) in cell_cols.iter().zip(first_index..) {
                match (self.classes.values[index], is_near_marker.values[index]) {
                    (PixelClass::Wall, _) => row_counts[col].wall += 1,
                    (PixelClass::Light, false) => row_counts[col].light += 1,
                    (PixelClass::Route, false) => row_counts[col].route += 1,
                    _ => {}
                }
            }
        }
        counts.truncate(rows * cols);
        Array2 { values: counts, cols }
    }

    /// Returns true if the start marker is absent, is an arrow, or is a disc with the position and
    /// the radius that `layout` gives it.
    pub fn matches_start_marker(&self, layout: Layout) -> bool {
        let CellGeometry { rows, cols, scale, pitch } = layout.geometry;
        let (height, width) = (self.classes.rows(), self.classes.cols);
        let start_pixels = (self.classes.values.iter().enumerate())
            .filter(|(_, class)| **class == PixelClass::Start)
            .map(|(index, _)| Loc::new(index / width, index % width));
        let Some(Rect { top_left, bottom_right }) = Rect::enclosing(start_pixels) else {
            return true;
        };
        // For each axis: the marker's extent, the pixel count and the cell count.
        let axes = [
            (top_left.row..bottom_right.row + 1, height, rows),
            (top_left.col..bottom_right.col + 1, width, cols),
        ];
        let margin_pixels = layout.margin * scale;
        let is_in_margin = axes.iter().any(|(extent, side, _)| {
            extent.end <= margin_pixels || extent.start >= side - margin_pixels
        });
        if pitch > 1 && is_in_margin {
            return true;
        }
        let nominal_radius = layout.marker_radius() * scale as f64;
        let (radius, inset) = match layout.release {
            // It has no margin, and moves a large marker away from the image border.
            Release::V0_2 => (0.9 * nominal_radius, 0.7 * nominal_radius),
            Release::V0_3 => (nominal_radius, 0.0),
        };
        let is_close = |expected: f64, actual: usize| {
            (expected - actual as f64).abs() <= MARKER_TOLERANCE_PIXELS
        };
        axes.into_iter().all(|(extent, side, cell_count)| {
            let side = side as f64;
            (0..cell_count).any(|index| {
                let cell_centre = ((layout.margin + index * pitch) as f64 + 0.5) * scale as f64;
                let inset_centre = cell_centre.min(side - inset).max(inset);
                [cell_centre, inset_centre].into_iter().any(|centre| {
                    is_close((centre - radius).max(0.0), extent.start)
                        && is_close((centre + radius).min(side), extent.end)
                })
            })
        })
    }

    /// Returns true if the walls and the route are aligned with the cells of `layout`, whose pixel
    /// counts are `counts`.
    pub fn matches_cells(&self, layout: Layout, counts: &Array2<PixelCounts>) -> bool {
        let CellGeometry { cols, scale, .. } = layout.geometry;
        let counts = &counts.values;
        let to_cell = |index: usize| Loc::new(index / cols, index % cols);
        let is_release_0_2 = layout.release == Release::V0_2;
        let is_uniform = |(index, &PixelCounts { wall, light, .. }): (usize, &PixelCounts)| {
            // Labels have the wall's colour. Release 0.2.0 draws none.
            let tolerance = if is_release_0_2 { 0 } else { (wall + light) / 3 };
            let minority_count = wall.min(light);
            match layout.get_implied_wall(to_cell(index)) {
                Some(true) => light <= tolerance,
                Some(false) => wall <= tolerance,
                None => {
                    minority_count <= tolerance
                        || !is_release_0_2 && minority_count as usize <= scale
                }
            }
        };
        // A route is at least a fifth of a cell wide, and passes through the centres of its cells.
        let route_radius = scale.saturating_sub(1) / 10;
        let has_centred_route = |index| {
            let Loc { row, col } = layout.get_centre_pixel(to_cell(index));
            self.get(Loc::new(row - route_radius, col - route_radius)) == PixelClass::Route
                && self.get(Loc::new(row + route_radius, col + route_radius)) == PixelClass::Route
        };
        let route_cell_count = counts.iter().filter(|count| count.route > 0).count();
        counts.iter().enumerate().all(is_uniform)
            && (!is_release_0_2
                || route_cell_count <= 4
                || (0..counts.len()).any(has_centred_route))
    }

    /// Returns the wall cells of `layout`, by majority of the pixel `counts`. For a cell with no
    /// majority, `resolve_covered` returns whether it is a wall, or `None` if that is unknown.
    ///
    /// # Errors
    ///
    /// Returns [`ImageAmbiguity::CoveredCells`] if any cell is unknown.
    pub fn classify_cells(
        &self,
        layout: Layout,
        counts: &Array2<PixelCounts>,
        mut resolve_covered: impl FnMut(Loc) -> Option<bool>,
    ) -> Result<BitGrid> {
        let CellGeometry { rows, cols, .. } = layout.geometry;
        let mut has_unknown_cell = false;
        let walls = BitGrid::from_fn(rows, cols, |cell| {
            let PixelCounts { wall, light, .. } = counts.values[cell.row * cols + cell.col];
            let is_wall = layout.get_implied_wall(cell).or_else(|| match wall.cmp(&light) {
                Ordering::Greater => Some(true),
                Ordering::Less => Some(false),
                _ if self.get(layout.get_centre_pixel(cell)) == PixelClass::Route => Some(false),
                _ => resolve_covered(cell),
            });
            has_unknown_cell |= is_wall.is_none();
            is_wall == Some(true)
        });
        if has_unknown_cell { Err(ImageAmbiguity::CoveredCells.into()) } else { Ok(walls) }
    }
}
