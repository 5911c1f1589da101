//! Moves a requested endpoint, or the centre of a colour marker, to the nearest floor pixel.

use super::components::Components;
use super::interior::Interior;
use crate::bitgrid::BitGrid;
use crate::geometry::{Direction, Loc};
use crate::read::error::ImageAmbiguity;
use std::collections::{HashSet, VecDeque};

/// The maximum distance by which an endpoint is moved to reach the floor, in multiples of half the
/// corridor width.
const MAX_SNAP_HALF_WIDTHS: f32 = 6.0;
/// Distances that differ by at most this count as equal: a wall of even thickness has no centre
/// pixel.
const TIE_TOLERANCE_PIXELS: usize = 1;

/// Returns the pixel nearest to `endpoint` that is in one of `floor_components`. Components much
/// smaller than a square of one corridor width are ignored.
///
/// Distance is measured around walls if possible. It is measured through walls only if `endpoint`
/// is on a wall, or is enclosed by a small stroke such as a letter.
///
/// # Errors
///
/// Fails if no floor is in range, or if a wall separates two floor pixels that are equally near.
pub fn snap_to_floor(
    endpoint: Loc,
    interior: &Interior,
    floor_components: &Components,
) -> Result<Loc, ImageAmbiguity> {
    let walls = &interior.walls;
    let min_area = interior.half_width.powi(2) / 2.0;
    let is_floor = |&(pixel, _): &(Loc, usize)| {
        let label = floor_components.find_label(pixel);
        label.is_some_and(|label| floor_components.stats[label].area as f32 >= min_area)
    };
    let is_background = |pixel| !walls.get(pixel);
    let max_snap_distance = (MAX_SNAP_HALF_WIDTHS * interior.half_width) as usize + 2;
    if !walls.contains(endpoint) {
        return Err(ImageAmbiguity::EndpointOutsideMaze);
    }
    if is_background(endpoint)
        && let Some((floor_pixel, _)) =
            traverse_pixels(endpoint, max_snap_distance, walls, is_background).find(is_floor)
    {
        return Ok(floor_pixel);
    }
    if interior.exterior.get(endpoint) {
        return Err(ImageAmbiguity::EndpointOutsideMaze);
    }
    let find_floor_pixels =
        |max_distance| traverse_pixels(endpoint, max_distance, walls, |_| true).filter(is_floor);
    let (nearest, distance) =
        find_floor_pixels(max_snap_distance).next().ok_or(ImageAmbiguity::EndpointOutsideMaze)?;
    let tie_distance = distance + TIE_TOLERANCE_PIXELS;
    let depth_in_wall = traverse_pixels(endpoint, distance, walls, |_| true)
        .find(|&(pixel, _)| is_background(pixel) && !is_background(endpoint))
        .map_or(distance, |(_, depth)| depth);
    // This suffices to pass around a blob or the tip of a wall, but not into the next corridor.
    let max_detour = 2 * (tie_distance + depth_in_wall) + interior.half_width as usize;
    let same_side_pixels: HashSet<_> = traverse_pixels(nearest, max_detour, walls, is_background)
        .map(|(pixel, _)| pixel)
        .collect();
    if find_floor_pixels(tie_distance).all(|(pixel, _)| same_side_pixels.contains(&pixel)) {
        Ok(nearest)
    } else {
        Err(ImageAmbiguity::AmbiguousEndpoint { pixel: endpoint })
    }
}

/// Returns the pixels of `image` within `max_distance` steps of `origin`, in BFS order and with
/// their distances. Each step enters a pixel that satisfies `is_passable`.
fn traverse_pixels(
    origin: Loc,
    max_distance: usize,
    image: &BitGrid,
    is_passable: impl Fn(Loc) -> bool,
) -> impl Iterator<Item = (Loc, usize)> {
    let mut visited = HashSet::from([origin]);
    let mut queue = VecDeque::from([(origin, 0)]);
    std::iter::from_fn(move || {
        let (pixel, distance) =
            queue.pop_front().filter(|&(_, distance)| distance <= max_distance)?;
        for neighbour in Direction::STRAIGHT.map(|direction| pixel.step(direction)) {
            if image.contains(neighbour) && is_passable(neighbour) && visited.insert(neighbour) {
                queue.push_back((neighbour, distance + 1));
            }
        }
        Some((pixel, distance))
    })
}
