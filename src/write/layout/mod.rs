//! Converts a [`Scene`] to a [`DisplayList`], by choosing the position and the size of each shape.
//!
//! [`cell_geometry`] defines the terms *unit*, *scale* and *pitch*.

#[cfg(feature = "pictures")]
mod overlay;

use super::display_list::{
    DisplayList, Label, MARKER_EXTENT_RADII, Primitive, Shape, get_cell_centre,
};
use super::heat_map::HeatMap;
use super::palette::PaletteIndex;
use super::scene::Scene;
use crate::bitgrid::BitGrid;
use crate::geometry::{Base, Direction, Loc};
use crate::imaging::cell_geometry;
use crate::imaging::point::Point;
use crate::model::Maze;
use std::borrow::Cow;
use std::io;

/// The longer side to which the image of a small maze is enlarged.
const TARGET_SIDE_PIXELS: usize = 960;
/// The maximum side, in pixels, to which one cell of [`DisplayList::background`] is enlarged.
const MAX_PIXELS_PER_UNIT: usize = 160;
/// The longest side of a maze whose rows and columns are numbered.
const MAX_NUMBERED_SIDE_CELLS: usize = 40;
/// The smallest cell beside which a row or column number is legible.
const MIN_NUMBERED_CELL_PIXELS: usize = 16;
/// The [reference length](compute_reference_length) above which the walls under a route are faded.
const MAX_UNFADED_REFERENCE_CELLS: f32 = 100.0;
/// The smallest legible font size.
const MIN_FONT_SIZE_PIXELS: f32 = 11.0;
/// The advance width of a digit, as a fraction of the font size.
pub const DIGIT_WIDTH_EMS: f32 = 0.6;
/// The maximum number of goals that get a square each. If there are more goals, they are drawn as
/// filled cells.
const MAX_GOAL_MARKER_COUNT: usize = 1000;
/// How far the arrow at a gap in the frame extends from that gap, in multiples of the `size` of
/// [`add_arrow`].
const ARROW_EXTENT_SIZES: f32 = 4.2;

/// Returns a display list of only the walls of `scene`, at a scale from which the image reader can
/// recover the cells.
///
/// # Errors
///
/// Fails if thin walls make the image too large.
#[cfg(feature = "pictures")]
pub fn lay_out_walls<'a>(scene: &'a Scene) -> io::Result<DisplayList<'a>> {
    let mut list = lay_out_background(scene)?;
    if scene.cell_size.is_none() {
        list.scale =
            cell_geometry::compute_plain_scale(list.background.rows().max(list.background.cols()));
    }
    Ok(list)
}

/// Returns a display list of `scene` with its route, endpoints, reachable cells and heat map.
///
/// # Errors
///
/// Fails if the route leaves the maze, or if thin walls make the image too large.
pub fn lay_out_scene<'a>(scene: &'a Scene) -> io::Result<DisplayList<'a>> {
    scene.check_route_bounds()?;
    #[cfg(feature = "pictures")]
    if let Some(list) = overlay::lay_out_on_source_image(scene) {
        return Ok(list);
    }
    let mut list = lay_out_background(scene)?;
    let pitch = select_pitch(scene);
    if let Some(heat_map) = &scene.heat_map {
        list.unit_colours = expand_heat_map(heat_map, &list.background, pitch);
    }
    if let Some(reachable) = &scene.reachable {
        list.add_shape(Primitive::Cells(expand_cells(reachable, pitch)?), PaletteIndex::VISITED);
    }
    if let Some(base) = scene.numbering.filter(|_| !scene.has_thin_walls) {
        add_numbering(&mut list, base);
    }
    let width = compute_route_width(scene) * pitch as f32;
    if let Some(route) = scene.route {
        fade_dense_walls(&mut list, scene);
        // A light outline separates the route from heat map colours of the same luminance.
        if scene.heat_map.is_some() {
            list.add_shape(
                Primitive::Route { route, pitch, width: 1.5 * width },
                PaletteIndex::FLOOR,
            );
        }
        list.add_shape(Primitive::Route { route, pitch, width }, PaletteIndex::ROUTE);
    }
    add_endpoints(&mut list, scene)?;
    add_heat_map_labels(&mut list, scene);
    Ok(list)
}

/// Returns a display list of the maze of `scene` with no shapes. Without [`Scene::cell_size`], the
/// image is scaled toward [`TARGET_SIDE_PIXELS`].
fn lay_out_background<'a>(scene: &'a Scene) -> io::Result<DisplayList<'a>> {
    let background = match select_pitch(scene) {
        1 => Cow::Borrowed(scene.maze),
        pitch => Cow::Owned(Maze::from_floor(expand_cells(&scene.maze.floor, pitch)?.into_owned())),
    };
    let longer_side = background.rows().max(background.cols()).max(1);
    let scale = match scene.cell_size {
        // Adjacent rooms are two cells apart.
        Some(size) if scene.has_thin_walls => size.get().div_ceil(2 * select_pitch(scene)),
        Some(size) => size.get(),
        None => (TARGET_SIDE_PIXELS / longer_side).clamp(1, MAX_PIXELS_PER_UNIT),
    };
    Ok(DisplayList::new(background, scale))
}

/// Returns the distance from one cell of `scene` to the next, in cells of
/// [`DisplayList::background`]. It is 1 unless the walls are thin.
pub fn select_pitch(scene: &Scene) -> usize {
    if scene.has_thin_walls {
        cell_geometry::select_thin_pitch(scene.maze.rows().max(scene.maze.cols()))
    } else {
        1
    }
}

/// Returns `cells` at the resolution of [`DisplayList::background`], in which consecutive maze
/// cells are `pitch` apart.
fn expand_cells(cells: &BitGrid, pitch: usize) -> io::Result<Cow<'_, BitGrid>> {
    if pitch == 1 {
        return Ok(Cow::Borrowed(cells));
    }
    cell_geometry::expand_to_units(cells, pitch).map(Cow::Owned).map_err(io::Error::other)
}

/// Returns the colour in `heat_map` of each cell of `background`, in row-major order.
fn expand_heat_map<'a>(
    heat_map: &'a HeatMap,
    background: &Maze,
    pitch: usize,
) -> Cow<'a, [PaletteIndex]> {
    if pitch == 1 {
        return Cow::Borrowed(&heat_map.colours);
    }
    let cols = background.cols();
    let units = (0..background.floor.area()).map(|index| Loc::new(index / cols, index % cols));
    units.map(|unit| heat_map.get_colour(cell_geometry::map_unit_to_cell(unit, pitch))).collect()
}

/// Returns the longer side of `maze` in cells, limited to four times its shorter side. The route
/// and the markers grow in proportion to this length, so that they are visible in the whole image.
fn compute_reference_length(maze: &Maze) -> f32 {
    maze.rows().max(maze.cols()).min(4 * maze.rows().min(maze.cols())) as f32
}

/// Returns the radius of an endpoint marker in `maze`, in cells.
pub fn compute_marker_radius(maze: &Maze) -> f32 {
    (compute_reference_length(maze) / 70.0).max(0.38)
}

/// Returns the stroke width of the route in `scene`, in cells.
pub fn compute_route_width(scene: &Scene) -> f32 {
    // A narrower route leaves space for the labels of a heat map.
    let min_width = if scene.heat_map.is_some() { 0.18 } else { 0.4 };
    // A route that fills much of the maze would hide it if it were widened.
    let move_count = scene.route.map_or(0, |route| route.len());
    let max_width = (scene.maze.floor.area() / move_count.saturating_mul(16).max(1)).max(1);
    (compute_reference_length(scene.maze) / 240.0).clamp(min_width, max_width as f32)
}

/// Covers a large maze with a translucent floor-coloured layer. Otherwise its dense walls would
/// average to the luminance of the route.
fn fade_dense_walls(list: &mut DisplayList, scene: &Scene) {
    let is_dense = compute_reference_length(scene.maze) > MAX_UNFADED_REFERENCE_CELLS;
    if is_dense && list.scale > 1 && !scene.has_thin_walls {
        let (height, width) = (list.background.rows() as f32, list.background.cols() as f32);
        let centre = Point::new(width / 2.0, height / 2.0);
        let primitive = Primitive::Square { centre, side: height.max(width) + 2.0 };
        list.shapes.push(Shape { primitive, colour: PaletteIndex::FLOOR, opacity: 0.5 });
    }
}

/// Adds faint grid lines, and row and column numbers counted from `base`, if the maze is small.
pub fn add_numbering(list: &mut DisplayList, base: Base) {
    let (rows, cols) = (list.background.rows(), list.background.cols());
    if rows.max(cols) > MAX_NUMBERED_SIDE_CELLS || list.scale < MIN_NUMBERED_CELL_PIXELS {
        return;
    }
    let get_top_left_corner =
        |row: usize, col: usize| Point::new(col as f32 - 0.5, row as f32 - 0.5);
    let horizontal_lines =
        (0..=rows).map(|row| vec![get_top_left_corner(row, 0), get_top_left_corner(row, cols)]);
    let vertical_lines =
        (0..=cols).map(|col| vec![get_top_left_corner(0, col), get_top_left_corner(rows, col)]);
    let polylines = horizontal_lines.chain(vertical_lines).collect();
    let primitive = Primitive::Polylines { polylines, width: 0.04 };
    list.shapes.push(Shape { primitive, colour: PaletteIndex::WALL, opacity: 0.25 });

    let create_label =
        |centre, index: usize| Label { centre, text: (index + base.first()).to_string() };
    let col_labels = (0..cols).map(|col| create_label(Point::new(col as f32, -0.95), col));
    let row_labels = (0..rows).map(|row| create_label(Point::new(-1.0, row as f32), row));
    let labels = col_labels.chain(row_labels).collect();
    list.add_shape(Primitive::Labels { labels, font_size: 0.48 }, PaletteIndex::WALL);
    list.margin = list.margin.max(1);
}

/// Adds a marker for each endpoint of `scene`, and widens the margin to contain the markers. With
/// thin walls, an endpoint on the border gets an arrow instead.
///
/// # Errors
///
/// Fails if thin walls make the image too large.
pub fn add_endpoints(list: &mut DisplayList, scene: &Scene) -> io::Result<()> {
    let pitch = select_pitch(scene);
    if scene.goals.len() > MAX_GOAL_MARKER_COUNT {
        let mut goal_cells = BitGrid::new(scene.maze.rows(), scene.maze.cols());
        scene.goals.iter().for_each(|&goal| goal_cells.set(goal, true));
        let goal_units = expand_cells(&goal_cells, pitch)?.into_owned();
        list.add_shape(Primitive::Cells(Cow::Owned(goal_units)), PaletteIndex::GOAL);
    } else {
        for &goal in scene.goals.iter().filter(|&&goal| Some(goal) != scene.main_goal) {
            let square = Primitive::Square {
                centre: get_cell_centre(goal, pitch),
                side: 0.6 * pitch as f32,
            };
            list.add_shape(square, PaletteIndex::GOAL);
        }
    }
    let radius = compute_marker_radius(scene.maze) * pitch as f32;
    for (endpoint, colour) in
        [(scene.main_goal, PaletteIndex::GOAL), (scene.start, PaletteIndex::START)]
    {
        let Some(endpoint) = endpoint else { continue };
        let centre = get_cell_centre(endpoint, pitch);
        let extent = if scene.has_thin_walls
            && let Some(outward) = find_outward_direction(endpoint, scene.maze)
        {
            let arrow_size = 1.5 * radius;
            add_arrow(list, centre, outward, arrow_size, colour);
            ARROW_EXTENT_SIZES * arrow_size
        } else {
            list.add_marker(centre, radius, colour);
            MARKER_EXTENT_RADII * radius
        };
        list.margin = list.margin.max(extent.ceil() as usize);
    }
    Ok(())
}

/// Returns a cardinal direction in which one step from `cell` leaves `maze`, if there is one.
fn find_outward_direction(cell: Loc, maze: &Maze) -> Option<Direction> {
    Direction::STRAIGHT.into_iter().find(|&direction| !maze.contains(cell.step(direction)))
}

/// Adds an arrow on the `outward` side of `door`. It points inward if `colour` is
/// [`PaletteIndex::START`], and otherwise outward. All its dimensions are multiples of `size`.
fn add_arrow(
    list: &mut DisplayList,
    door: Point,
    outward: Direction,
    size: f32,
    colour: PaletteIndex,
) {
    let (row_offset, col_offset) = outward.offset();
    let axis = Point::new(col_offset as f32, row_offset as f32);
    let lateral_axis = Point::new(axis.y, axis.x);
    let to_point = |distance: f32, lateral_offset: f32| {
        door + (axis * distance + lateral_axis * lateral_offset) * size
    };
    let (tail, head_base, tip) =
        if colour == PaletteIndex::START { (3.4, 1.8, 0.9) } else { (0.9, 2.5, 3.4) };
    let shaft = vec![to_point(tail, 0.0), to_point(tip, 0.0)];
    let head = vec![to_point(head_base, -0.8), to_point(tip, 0.0), to_point(head_base, 0.8)];
    list.add_shape(
        Primitive::Polylines { polylines: vec![shaft, head], width: 0.45 * size },
        colour,
    );
}

/// Adds the value of each cell of the heat map, unless the longest label would be too small to
/// read. If `scene` has a route, each label is moved to the top left corner of its cell.
fn add_heat_map_labels(list: &mut DisplayList, scene: &Scene) {
    let Some(heat_map) = &scene.heat_map else { return };
    let pitch = select_pitch(scene);
    let is_labelled = |cell: Loc| {
        let is_in_wall_line =
            scene.has_thin_walls && (cell.row.is_multiple_of(2) || cell.col.is_multiple_of(2));
        !is_in_wall_line && scene.start != Some(cell) && scene.main_goal != Some(cell)
    };
    let cell_labels: Vec<_> = heat_map.labels().filter(|&(cell, _)| is_labelled(cell)).collect();
    let Some(max_len) = cell_labels.iter().map(|(_, text)| text.len()).max() else { return };
    // These are fractions of `cell_side`.
    let (max_text_width, max_font_size, offset) =
        if scene.route.is_some() { (0.42, 0.27, -0.29) } else { (0.9, 0.42, 0.0) };
    let cell_side = if scene.has_thin_walls { 1.5 * pitch as f32 } else { 1.0 };
    let font_size =
        cell_side * f32::min(max_font_size, max_text_width / (DIGIT_WIDTH_EMS * max_len as f32));
    if font_size * list.scale as f32 >= MIN_FONT_SIZE_PIXELS {
        let shift = Point::new(offset, offset) * cell_side;
        let create_label =
            |(cell, text)| Label { centre: get_cell_centre(cell, pitch) + shift, text };
        let labels = cell_labels.into_iter().map(create_label).collect();
        list.add_shape(Primitive::Labels { labels, font_size }, PaletteIndex::WALL);
    }
}
