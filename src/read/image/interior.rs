//! Separates the interior of a maze from its exterior, whatever the shape of its outline.
//!
//! The exterior is every pixel that a disc much wider than a corridor can sweep from outside without
//! overlapping a wall, and every pixel outside the walls' convex hull.

use super::walls::{ConvexHull, Walls};
use crate::bitgrid::BitGrid;
use crate::geometry::{Loc, Rect};
use crate::imaging::distance_transform::DistanceTransform;
use crate::read::error::ImageAmbiguity;

/// The smallest value of half the corridor width, in pixels, at which an error of one pixel is
/// insignificant.
pub const MIN_WIDE_HALF_WIDTH_PIXELS: f32 = 2.5;
/// The percentage of an outline that must be wall for it to be an outer wall. The rest is doors.
pub const MIN_OUTER_WALL_PERCENT: usize = 75;
/// The radius, in corridor half-widths, of the disc that is swept around a maze to find its
/// exterior. The disc is too large to enter the maze.
const DISC_RADIUS_HALF_WIDTHS: f32 = 6.0;
/// The maximum radius of the disc that is swept around a maze to find its exterior. The limit keeps
/// the radius within the 16-bit range of a distance transform.
const MAX_DISC_RADIUS_PIXELS: f32 = 2000.0;
/// The minimum width and height of a maze, in multiples of half the corridor width.
const MIN_MAZE_SIDE_HALF_WIDTHS: f32 = 3.0;
/// The widest margin between the walls and the image border that no route fits in, in multiples of
/// half the corridor width.
const MAX_IMPASSABLE_MARGIN_HALF_WIDTHS: f32 = 0.5;
/// The widest margin between the walls and the image border that is a single corridor, in multiples
/// of half the corridor width.
const MAX_CORRIDOR_MARGIN_HALF_WIDTHS: f32 = 3.0;

/// The walls of a maze and the region that they enclose.
pub struct Interior {
    /// The wall pixels.
    pub walls: BitGrid,
    /// The pixels of the colour markers.
    pub marker_mask: BitGrid,
    /// The pixels inside the convex hull of the walls.
    pub hull_mask: BitGrid,
    /// The convex hull of the main stroke: the longest thin connected component of the foreground.
    pub main_hull: ConvexHull,
    /// The pixels that are outside the maze.
    pub exterior: BitGrid,
    /// The distance from each pixel to the nearest wall.
    pub wall_distances: DistanceTransform,
    /// Half the width of a typical corridor, in pixels.
    pub half_width: f32,
}

impl Interior {
    /// Computes the region that `walls` enclose.
    ///
    /// # Errors
    ///
    /// Fails if `walls` is empty, or too small to contain a corridor.
    pub fn from_walls(walls: Walls) -> Result<Self, ImageAmbiguity> {
        let Walls { mask: walls, marker_mask, hull, main_hull, half_width, .. } = walls;
        let (rows, cols) = (walls.rows(), walls.cols());
        let bounds = Rect::bounding_box(&walls).ok_or(ImageAmbiguity::NoWalls)?;
        if MIN_MAZE_SIDE_HALF_WIDTHS * half_width > bounds.rows().min(bounds.cols()) as f32 {
            return Err(ImageAmbiguity::NoCorridors);
        }
        // Padding lets the disc pass around a maze that touches the image border.
        let radius = (DISC_RADIUS_HALF_WIDTHS * half_width).min(MAX_DISC_RADIUS_PIXELS);
        let required_margin = radius as usize + 3;
        let min_margin = measure_margins(bounds, &walls).into_iter().min().unwrap_or(0);
        let padding = required_margin.saturating_sub(min_margin);
        let origin = Loc::new(padding, padding);
        let padded_runs =
            walls.runs().map(|(row, run)| (row + padding, run.start + padding..run.end + padding));
        let padded_distances = DistanceTransform::from_set_pixels(&BitGrid::from_runs(
            rows + 2 * padding,
            cols + 2 * padding,
            padded_runs,
        ));

        let raw_radius = (radius * f32::from(DistanceTransform::CARDINAL_COST)) as i16;
        let disc_centres = padded_distances
            .raw_distances()
            .to_mask(|distance| distance > raw_radius)
            .flood_fill(&[Loc::new(0, 0)]);
        // One more pixel leaves no sliver along a curved wall, and still reaches through no wall.
        let sweep_radius = if half_width < MIN_WIDE_HALF_WIDTH_PIXELS {
            raw_radius - 1
        } else {
            raw_radius + DistanceTransform::CARDINAL_COST
        };
        let unswept = DistanceTransform::from_set_pixels(&disc_centres)
            .raw_distances()
            .to_mask(|distance| distance > sweep_radius);
        let hull_mask = BitGrid::from_runs(rows, cols, hull.into_iter().enumerate());
        let mut enclosed = hull_mask.clone();
        enclosed.combine(&unswept.crop(origin, rows, cols), |hull, unswept| hull & unswept);
        enclosed.combine(&walls, |enclosed, walls| enclosed | walls);
        let exterior = enclosed.into_inverted();

        let wall_distances = padded_distances.crop(origin, rows, cols);
        Ok(Self { walls, marker_mask, hull_mask, main_hull, exterior, wall_distances, half_width })
    }

    /// Makes the whole image interior if the maze has no outer wall and its walls reach the image
    /// border. On up to two sides, a corridor may lie between the walls and the border.
    pub fn extend_to_image_border(&mut self) {
        let Some(bounds) = Rect::bounding_box(&self.walls) else { return };
        let mut margins = measure_margins(bounds, &self.walls);
        margins.sort_unstable();
        let [_, second_narrowest, _, widest] =
            margins.map(|margin| margin as f32 / self.half_width);
        if second_narrowest <= MAX_IMPASSABLE_MARGIN_HALF_WIDTHS
            && widest <= MAX_CORRIDOR_MARGIN_HALF_WIDTHS
            && !self.has_outer_wall()
        {
            self.exterior = BitGrid::new(self.walls.rows(), self.walls.cols());
        }
    }

    /// Returns true if at least [`MIN_OUTER_WALL_PERCENT`] of the interior's outline is wall.
    pub fn has_outer_wall(&self) -> bool {
        let mut outline = self.exterior.dilate();
        Rect::from_grid(&outline).border_cells().for_each(|pixel| outline.set(pixel, true));
        outline.combine(&self.exterior, |outline, exterior| outline & !exterior);
        let outline_length = outline.count_ones();
        outline.combine(&self.walls, |outline, walls| outline & walls);
        100 * outline.count_ones() >= MIN_OUTER_WALL_PERCENT * outline_length
    }

    /// Returns the interior's floor, eroded so that every gap narrower than `min_gap_fraction` of
    /// a corridor is closed.
    pub fn extract_floor(&self, min_gap_fraction: f32) -> BitGrid {
        let min_distance = min_gap_fraction * self.half_width;
        let min_raw_distance =
            (min_distance * f32::from(DistanceTransform::CARDINAL_COST)).max(1.0) as i16;
        let mut floor =
            self.wall_distances.raw_distances().to_mask(|distance| distance >= min_raw_distance);
        floor.combine(&self.exterior, |floor, exterior| floor & !exterior);
        floor
    }
}

/// Returns the number of pixels between `rect` and the top, left, bottom and right of `image`.
fn measure_margins(rect: Rect, image: &BitGrid) -> [usize; 4] {
    let Rect { top_left, bottom_right } = rect;
    [
        top_left.row,
        top_left.col,
        image.rows() - 1 - bottom_right.row,
        image.cols() - 1 - bottom_right.col,
    ]
}
