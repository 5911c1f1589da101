//! The positions and sizes with which released versions of this program draw a solved maze.

use crate::geometry::Loc;
use crate::imaging::cell_geometry::{CellGeometry, select_thin_pitch};

/// The image margin that a disc or a square endpoint marker needs, in multiples of
/// [`Layout::marker_radius`].
const MARKER_MARGIN_RADII: f64 = 1.3;
/// The image margin that an arrow at a gap in the frame needs, in multiples of
/// [`Layout::marker_radius`].
const ARROW_MARGIN_RADII: f64 = 6.3;

/// The release whose drawing rules an image follows.
#[derive(Clone, Copy, PartialEq)]
pub enum Release {
    /// Release 0.2.0, which draws no margin, thin walls or labels.
    V0_2,
    /// Release 0.3.0 or later.
    V0_3,
}

/// The placement of a maze's cells in an image.
#[derive(Clone, Copy)]
pub struct Layout {
    pub geometry: CellGeometry,
    /// The margin on each side, in units of [`CellGeometry::scale`] pixels.
    pub margin: usize,
    pub release: Release,
}

impl Layout {
    /// Returns the length in cells to which the route's width and the markers' radius are
    /// proportional.
    pub fn reference_length(self) -> usize {
        let CellGeometry { rows, cols, .. } = self.geometry;
        rows.max(cols).min(4 * rows.min(cols))
    }

    /// Returns the radius of an endpoint marker, in units of [`CellGeometry::scale`] pixels.
    pub fn marker_radius(self) -> f64 {
        let min_radius = if self.release == Release::V0_2 { 0.42 } else { 0.38 };
        (self.reference_length() as f64 / 70.0).max(min_radius) * self.geometry.pitch as f64
    }

    /// Returns the pixel at the centre of `cell`.
    pub fn get_centre_pixel(self, cell: Loc) -> Loc {
        let CellGeometry { scale, pitch, .. } = self.geometry;
        let to_pixel = |index: usize| (self.margin + index * pitch) * scale + scale / 2;
        Loc::new(to_pixel(cell.row), to_pixel(cell.col))
    }

    /// Returns whether `cell` is a wall, if the layout alone determines it: with thin walls, a cell
    /// whose row and column are both even is a wall, and one where both are odd is floor.
    pub fn get_implied_wall(self, cell: Loc) -> Option<bool> {
        (self.geometry.pitch > 1 && cell.row % 2 == cell.col % 2)
            .then_some(cell.row.is_multiple_of(2))
    }
}

/// Returns every layout in which `release` writes an image of `width` by `height` pixels.
pub fn list_layouts(width: usize, height: usize, release: Release) -> Vec<Layout> {
    let max_scale = if release == Release::V0_2 { 40 } else { 160 };
    let divides_image =
        |&scale: &usize| width.is_multiple_of(scale) && height.is_multiple_of(scale);
    let mut layouts = Vec::new();
    for scale in (1..=max_scale).filter(divides_image) {
        for margin in 0..(width.min(height) / scale).div_ceil(2) {
            let unit_counts = [height, width].map(|side| side / scale - 2 * margin);
            if scale != (960 / unit_counts[0].max(unit_counts[1])).clamp(1, max_scale) {
                continue;
            }
            for pitch in [1, 2, 4] {
                let [rows, cols] = unit_counts.map(|side| (side - 1) / pitch + 1);
                let geometry = CellGeometry { rows, cols, scale, pitch };
                let layout = Layout { geometry, margin, release };
                let has_margin =
                    |radii: f64| margin == (radii * layout.marker_radius() - 1e-6).ceil() as usize;
                let matches_release_layout = match (release, pitch) {
                    (Release::V0_2, _) => pitch == 1 && margin == 0,
                    (Release::V0_3, 1) => has_margin(MARKER_MARGIN_RADII),
                    (Release::V0_3, _) => {
                        pitch == select_thin_pitch(rows.max(cols))
                            && unit_counts.iter().all(|side| side % (2 * pitch) == 1)
                            && (has_margin(MARKER_MARGIN_RADII) || has_margin(ARROW_MARGIN_RADII))
                    }
                };
                layouts.extend(matches_release_layout.then_some(layout));
            }
        }
    }
    layouts
}
