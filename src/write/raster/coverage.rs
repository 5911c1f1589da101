//! Computes the pixels that each shape of a display list covers.

use super::font;
use crate::bitgrid::BitGrid;
use crate::geometry::Loc;
use crate::imaging::point::Point;
use crate::model::Route;
use crate::write::display_list::{DisplayList, Label, Primitive, get_cell_centre};
use crate::write::scene::list_route_vertices;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Path, PathBuilder, Rect, Stroke, Transform};

/// The maximum number of segments of a polyline that are stroked as one path. The time to fill a
/// path grows with the number of its edges that cross each row.
const MAX_SEGMENTS_PER_PATH: usize = 64;

/// The pixels that a shape, or a part of one, covers.
pub enum Coverage {
    /// Whole cells of [`DisplayList::background`].
    Cells(BitGrid),
    /// An alpha mask whose top left pixel is at `left`, `top` in the image.
    Mask { left: usize, top: usize, mask: Mask },
}

impl Coverage {
    /// Sets each element of `is_row_distinct` at whose row a mask starts, changes or ends.
    pub fn mark_distinct_rows(&self, is_row_distinct: &mut [bool]) {
        let Self::Mask { top, mask, .. } = self else { return };
        let mut rows = mask.data().chunks(mask.width() as usize);
        let mut previous_row = None;
        for is_distinct in is_row_distinct.iter_mut().skip(*top).take(mask.height() as usize + 1) {
            let row = rows.next();
            *is_distinct |= row != previous_row;
            previous_row = row;
        }
    }
}

/// Returns the pixels that `primitive` covers in the image of `list`. The result is empty for
/// [`Primitive::Cells`], which is drawn directly.
pub fn compute_coverage(primitive: &Primitive, list: &DisplayList) -> Vec<Coverage> {
    let stroke_polyline = |points: &[Point], width| {
        let outlines = (0..points.len()).step_by(MAX_SEGMENTS_PER_PATH).filter_map(|first_index| {
            stroke_path(&build_polyline_prefix(&points[first_index..])?, width, list)
        });
        fill_paths(outlines.collect(), list)
    };
    match *primitive {
        Primitive::Cells(_) => Vec::new(),
        Primitive::Route { route, pitch, width } if list.scale == 1 => {
            vec![Coverage::Cells(rasterize_route(route, pitch, width, &list.background.floor))]
        }
        Primitive::Route { route, pitch, width } => {
            let points: Vec<_> =
                list_route_vertices(route).map(|cell| get_cell_centre(cell, pitch)).collect();
            Vec::from_iter(stroke_polyline(&points, width))
        }
        Primitive::Polylines { ref polylines, width } => {
            polylines.iter().filter_map(|points| stroke_polyline(points, width)).collect()
        }
        // The minimum sizes make even the smallest marker cover its pixel.
        Primitive::Disc { centre, radius } => {
            let radius = radius.max(0.6 / list.scale as f32);
            let circle = PathBuilder::from_circle(centre.x, centre.y, radius);
            Vec::from_iter(fill_paths(Vec::from_iter(circle), list))
        }
        Primitive::Square { centre, side } => {
            let side = side.max(1.0 / list.scale as f32);
            let square = Rect::from_xywh(centre.x - side / 2.0, centre.y - side / 2.0, side, side);
            Vec::from_iter(
                square.and_then(|square| fill_paths(vec![PathBuilder::from_rect(square)], list)),
            )
        }
        Primitive::Labels { ref labels, font_size } => {
            let rasterize_label = |label: &Label| {
                let path = font::build_text_path(&label.text, label.centre, font_size)?;
                fill_paths(
                    vec![stroke_path(&path, font::STROKE_WIDTH_EMS * font_size, list)?],
                    list,
                )
            };
            labels.iter().filter_map(rasterize_label).collect()
        }
    }
}

/// Returns a path of the first [`MAX_SEGMENTS_PER_PATH`] segments of the polyline `points`.
fn build_polyline_prefix(points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points[0].x, points[0].y);
    points[1..].iter().take(MAX_SEGMENTS_PER_PATH).for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

/// Returns the outline of `path` stroked with round caps and joins. `width` is in cells of
/// `list.background`, and is raised to at least one pixel.
fn stroke_path(path: &Path, width: f32, list: &DisplayList) -> Option<Path> {
    let width = width.max(1.0 / list.scale as f32);
    let stroke =
        Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    path.stroke(&stroke, list.scale as f32)
}

/// Returns an anti-aliased mask of the union of `outlines`, or `None` if there is none or they are
/// to the right of the image of `list`.
fn fill_paths(outlines: Vec<Path>, list: &DisplayList) -> Option<Coverage> {
    let scale = list.scale as f32;
    let origin = (list.margin as f32 + 0.5) * scale;
    let corners = outlines.iter().map(Path::bounds).flat_map(|bounds| {
        [(bounds.left(), bounds.top()).into(), (bounds.right(), bounds.bottom()).into()]
    });
    let bounds = Rect::from_points(&corners.collect::<Vec<_>>())?;
    let to_pixel = |coordinate: f32| (origin + coordinate * scale) as usize;
    let (left, top) = (to_pixel(bounds.left()), to_pixel(bounds.top()));
    let (width, height) =
        (to_pixel(bounds.right()) + 1 - left, to_pixel(bounds.bottom()) + 1 - top);
    let mut mask = Mask::new(width as u32, height as u32)?;
    let units_to_mask =
        Transform::from_row(scale, 0.0, 0.0, scale, origin - left as f32, origin - top as f32);
    for outline in &outlines {
        mask.fill_path(outline, FillRule::Winding, true, units_to_mask);
    }
    let [image_width, _] = list.pixel_width_and_height();
    (left < image_width).then_some(Coverage::Mask { left, top, mask })
}

/// Returns the cells of `background` that a square brush of side `width` covers along `route`. For
/// a huge maze, this bit grid is much smaller than an alpha mask.
fn rasterize_route(route: &Route, pitch: usize, width: f32, background: &BitGrid) -> BitGrid {
    let mut covered = BitGrid::new(background.rows(), background.cols());
    let width = (width.round() as usize).max(1);
    let get_brush_span = |centre: usize, limit: usize| {
        centre.saturating_sub(width / 2)..limit.min(centre + width.div_ceil(2))
    };
    let mut centre = Loc::new(route.start().row * pitch, route.start().col * pitch);
    for direction in route.moves() {
        for _ in 0..pitch {
            centre = centre.step(direction);
            for row in get_brush_span(centre.row, background.rows()) {
                get_brush_span(centre.col, background.cols())
                    .for_each(|col| covered.set(Loc::new(row, col), true));
            }
        }
    }
    covered
}
