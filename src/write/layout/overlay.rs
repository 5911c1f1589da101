//! Lays out a route and its endpoints on the image that the maze was read from.

use crate::imaging::centreline::{compute_centreline, straighten_open_areas};
use crate::imaging::distance_transform::DistanceTransform;
use crate::imaging::point::Point;
use crate::write::display_list::{DisplayList, Primitive, Shape};
use crate::write::palette::PaletteIndex;
use crate::write::scene::Scene;
use std::borrow::Cow;

/// If half the width of an image's corridors is less than this, the route is drawn on a new image
/// of the cells, and not on the source image.
const MIN_HALF_WIDTH_PIXELS: f32 = 1.5;
/// If a source image has more pixels than this, the route is drawn on a new image of the cells
/// instead.
const MAX_IMAGE_PIXELS: usize = 64_000_000;

/// Returns a display list with the source image of `scene` as its background.
///
/// Returns `None` if `scene` has a heat map, a cell size or no source image, or if that image is
/// too large, has too narrow corridors, or differs in size from the maze.
pub fn lay_out_on_source_image<'a>(scene: &'a Scene) -> Option<DisplayList<'a>> {
    let floor = &scene.maze.floor;
    let source_image = scene.source_image?;
    if scene.heat_map.is_some() || scene.cell_size.is_some() || floor.area() > MAX_IMAGE_PIXELS {
        return None;
    }
    let wall_distances = DistanceTransform::from_clear_pixels(floor);
    let half_width = wall_distances.estimate_half_width(|_| 0..floor.cols())?;
    if half_width < MIN_HALF_WIDTH_PIXELS {
        return None;
    }
    let pixels = source_image.pixels().ok()?;
    if (pixels.rows(), pixels.cols()) != (floor.rows(), floor.cols()) {
        return None;
    }

    let mut list = DisplayList::new(Cow::Borrowed(scene.maze), 1);
    list.source_image = Some(source_image);
    if let Some(reachable) = &scene.reachable {
        let primitive = Primitive::Cells(Cow::Borrowed(reachable));
        list.shapes.push(Shape { primitive, colour: PaletteIndex::VISITED, opacity: 0.7 });
    }
    let polyline = scene.route.map_or(vec![], |route| {
        let centreline = compute_centreline(route.locs(), &wall_distances, half_width);
        straighten_open_areas(centreline, &wall_distances, half_width)
    });
    // The route may use narrower corridors than the typical one, so its own clearance sets its width.
    let mut clearances: Vec<_> =
        polyline.iter().map(|point| wall_distances.get_distance(point.to_pixel())).collect();
    clearances.sort_unstable_by(f32::total_cmp);
    let lower_tercile = clearances.get(clearances.len() / 3).unwrap_or(&half_width);
    let longer_side = floor.rows().max(floor.cols()) as f32;
    let route_width =
        (0.8 * lower_tercile + 1.0).min(longer_side / 60.0).max(longer_side / 300.0).max(2.0);
    list.add_polyline(polyline, route_width, PaletteIndex::ROUTE);

    // The image gets no margin, so a marker near its border is moved inward.
    let radius = (1.2 * route_width).max(longer_side / 110.0);
    let inset = 1.2 * radius;
    let clamp_coordinate =
        |index: usize, side: usize| (index as f32).min(side as f32 - 0.5 - inset).max(inset - 0.5);
    for (endpoint, colour) in
        [(scene.main_goal, PaletteIndex::GOAL), (scene.start, PaletteIndex::START)]
    {
        let Some(endpoint) = endpoint else { continue };
        let x = clamp_coordinate(endpoint.col, floor.cols());
        let y = clamp_coordinate(endpoint.row, floor.rows());
        list.add_marker(Point::new(x, y), radius, colour);
    }
    Some(list)
}
