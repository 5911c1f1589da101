//! Decides how to read a bilevel image: as a *pixel maze*, in which each pixel is a cell and there
//! may be a margin, or as a scanned image of strokes and corridors.

use super::bilevel::approximate_half_width;
use super::interior::{Interior, MIN_OUTER_WALL_PERCENT, MIN_WIDE_HALF_WIDTH_PIXELS};
use super::interpretation::RequestedEndpoints;
use super::lattice;
use super::walls::Walls;
use crate::bitgrid::BitGrid;
use crate::geometry::{Loc, Rect};
use crate::model::Maze;
use crate::search::Solver;

/// A two-colour image with more pixels than this is always read with one cell per pixel.
const MAX_SCANNED_PIXELS: usize = 40_000_000;
/// The minimum floor area of a scanned maze, in squares of one corridor width.
const MIN_SCANNED_AREA_ROOMS: f32 = 16.0;
/// An image whose [`approximate_half_width`] is below this is read with one cell per pixel.
const MIN_SCANNED_HALF_WIDTH_PIXELS: f64 = 2.0;
/// The minimum ratio of a maze's shorter side to the width of a gap in its frame.
const MIN_SIDE_TO_DOOR_RATIO: usize = 5;
/// The maximum fraction of an image that drawn lines cover. A colour that covers more of the image
/// may be background.
const MAX_STROKE_FRACTION: f32 = 2.0 / 3.0;
/// An endpoint that is farther from the walls than this many corridor half-widths is not taken to
/// be at an entrance of the maze.
const MAX_DOOR_DISTANCE_HALF_WIDTHS: f32 = 6.0;
/// The minimum width and height of a maze at which its frame can be distinguished from obstacles.
const MIN_FRAME_SIDE_PIXELS: usize = 5;

/// Returns true if the image border is light except for two narrow dark gaps that `dark_mask`
/// connects. Saving a maze with wall = 1 = white gives such an image.
pub fn has_light_frame(dark_mask: &BitGrid) -> bool {
    let Some(doors) = Rect::from_grid(dark_mask).find_doors_in_frame(|loc| dark_mask.get(loc))
    else {
        return false;
    };
    let shorter_side = dark_mask.rows().min(dark_mask.cols());
    doors.iter().all(|door| MIN_SIDE_TO_DOOR_RATIO * door.len() <= shorter_side)
        && dark_mask.flood_fill(&doors[0]).get(doors[1][0])
}

/// Returns true if the image may show light strokes on a dark background: `dark_mask` covers most
/// of the image, and the `requested` endpoints are dark or, without any, the border is not a dark
/// frame with two light gaps.
pub fn may_have_light_walls(dark_mask: &BitGrid, requested: &RequestedEndpoints) -> bool {
    if dark_mask.count_ones() as f32 <= MAX_STROKE_FRACTION * dark_mask.area() as f32
        || dark_mask.area() > MAX_SCANNED_PIXELS
    {
        return false;
    }
    if requested.has_coordinates() {
        return requested
            .locs()
            .all(|endpoint| dark_mask.contains(endpoint) && dark_mask.get(endpoint));
    }
    Rect::from_grid(dark_mask).find_doors_in_frame(|loc| !dark_mask.get(loc)).is_none()
}

/// Fills any margin of `walls` with wall, and returns the bounds of the maze inside that margin, in
/// which each pixel is a cell.
///
/// Returns `None` if the image must be read as a scanned image instead, because its route would go
/// around the outside or a `requested` endpoint must be snapped to the floor.
pub fn isolate_pixel_maze(walls: &mut BitGrid, requested: &RequestedEndpoints) -> Option<Rect> {
    let frame = Rect::bounding_box(walls)
        .filter(|bounds| bounds.is_border_covered(MIN_OUTER_WALL_PERCENT, walls));
    let is_in_frame = |endpoint| frame.is_none_or(|frame| frame.contains(endpoint));
    let are_endpoints_valid =
        requested.are_all_on_floor(walls) && requested.locs().all(is_in_frame);
    let is_valid_framed_maze = frame.is_some() && are_endpoints_valid;
    let may_be_scanned = walls.area() <= MAX_SCANNED_PIXELS
        && (!is_valid_framed_maze || frame.is_some_and(|frame| is_detached_frame(frame, walls)));
    // Strokes with no outer wall are obstacles if they are inside a frame or are exact pixel blocks.
    let is_scanned_maze = |interior: &Interior| {
        !is_valid_framed_maze && lattice::detect_blocks(walls).is_none()
            || interior.has_outer_wall()
    };
    let interior =
        may_be_scanned.then(|| detect_scanned_maze(walls)).flatten().filter(is_scanned_maze);
    let maze_bounds = fill_margin(walls);
    let Some(interior) = interior else { return Some(maze_bounds) };
    if !are_endpoints_valid {
        return None;
    }
    let is_pixel_maze = match requested.start {
        Some(start) if !requested.goals.is_empty() => {
            is_pixel_route_intended(walls, &interior, start, requested)
        }
        _ => {
            let Rect { top_left, bottom_right } = Rect::from_grid(walls);
            let is_interior_floor = |corner| !interior.exterior.get(corner) && !walls.get(corner);
            is_interior_floor(top_left) && is_interior_floor(bottom_right)
        }
    };
    is_pixel_maze.then_some(maze_bounds)
}

/// Returns true if solving `walls` with one cell per pixel, from `start` to the `requested` goals,
/// gives the intended answer rather than a shortcut around the outside of `interior`.
fn is_pixel_route_intended(
    walls: &BitGrid,
    interior: &Interior,
    start: Loc,
    requested: &RequestedEndpoints,
) -> bool {
    // Endpoints that are far from the walls indicate a map, whose obstacles a route may go around.
    let max_door_distance = MAX_DOOR_DISTANCE_HALF_WIDTHS * interior.half_width;
    let is_far_outside = |endpoint| {
        interior.exterior.get(endpoint)
            && interior.wall_distances.get_distance(endpoint) > max_door_distance
    };
    if requested.locs().all(is_far_outside) {
        return true;
    }
    let maze = Maze::from_floor(walls.clone().into_inverted());
    let Some(route) = Solver::default().solve(&maze, start, &requested.goals) else {
        return requested.locs().all(|endpoint| maze.is_floor(endpoint));
    };
    let exterior_count = route.locs().filter(|&loc| interior.exterior.get(loc)).count();
    exterior_count as f32 <= 2.0 * interior.half_width
}

/// Returns the interior of the maze, if most of `foreground` is one group of drawn lines with wide
/// corridors between them.
fn detect_scanned_maze(foreground: &BitGrid) -> Option<Interior> {
    // This excludes pixel mazes before any slow step.
    if approximate_half_width(foreground) < MIN_SCANNED_HALF_WIDTH_PIXELS {
        return None;
    }
    let walls = Walls::detect(foreground, &[]).ok()?;
    if walls.perimeter_fraction <= 0.5 || walls.half_width < MIN_WIDE_HALF_WIDTH_PIXELS {
        return None;
    }
    let interior = Interior::from_walls(walls).ok()?;
    let room_area = (2.0 * interior.half_width).powi(2);
    let floor_area = interior.extract_floor(0.0).count_ones() as f32;
    (floor_area >= MIN_SCANNED_AREA_ROOMS * room_area).then_some(interior)
}

/// Fills the margin around the bounding box of `walls` with wall, and returns that box. Returns
/// the whole image if it has no margin.
///
/// A margin that is missing on some side counts only if the box is a frame with two gaps.
fn fill_margin(walls: &mut BitGrid) -> Rect {
    let image_bounds = Rect::from_grid(walls);
    let has_margin = |bounds: &Rect| {
        let is_surrounded = image_bounds.is_interior(bounds.top_left)
            && image_bounds.is_interior(bounds.bottom_right);
        is_surrounded
            || *bounds != image_bounds
                && bounds.rows().min(bounds.cols()) >= MIN_FRAME_SIDE_PIXELS
                && bounds.find_doors_in_frame(|loc| !walls.get(loc)).is_some()
    };
    let Some(bounds) = Rect::bounding_box(walls).filter(has_margin) else { return image_bounds };
    for row in 0..walls.rows() {
        let maze_cols = if (bounds.top_left.row..=bounds.bottom_right.row).contains(&row) {
            bounds.top_left.col..bounds.bottom_right.col + 1
        } else {
            0..0
        };
        let margin_cols = (0..maze_cols.start).chain(maze_cols.end..walls.cols());
        margin_cols.for_each(|col| walls.set(Loc::new(row, col), true));
    }
    bounds
}

/// Returns true if `frame` is a solid ring of `walls`, of any thickness, that no other wall
/// touches.
fn is_detached_frame(frame: Rect, walls: &BitGrid) -> bool {
    let inset_rect = |rect: &Rect| {
        (rect.rows() > 2 && rect.cols() > 2).then(|| Rect {
            top_left: Loc::new(rect.top_left.row + 1, rect.top_left.col + 1),
            bottom_right: Loc::new(rect.bottom_right.row - 1, rect.bottom_right.col - 1),
        })
    };
    let is_solid = |ring: &Rect| ring.border_cells().all(|loc| walls.get(loc));
    let first_open_ring =
        std::iter::successors(Some(frame), inset_rect).find(|ring| !is_solid(ring));
    first_open_ring.is_some_and(|ring| !ring.border_cells().any(|loc| walls.get(loc)))
}
