//! Classifies the foreground into walls and decorations.
//!
//! A *stroke* is a connected component of the foreground. The *main stroke* is the longest thin
//! one, and the maze grows from it. Decorations, such as arrows, text, illustrations, page borders
//! and specks, are floor.

use super::components::{Component, Components, Connectivity, Run};
use crate::bitgrid::BitGrid;
use crate::geometry::{Loc, Rect};
use crate::imaging::distance_transform::DistanceTransform;
use crate::read::error::ImageAmbiguity;
use std::cmp::Reverse;
use std::ops::Range;

/// A stroke (a connected component of the foreground) beside the maze is a wall only if its
/// perimeter is at least this fraction of the longest thin stroke's.
const MIN_PERIMETER_FRACTION: f32 = 0.03;
/// The maximum gap between the maze and a stroke (a connected component of the foreground) that is
/// added to its walls, in multiples of half the corridor width.
const MAX_GAP_HALF_WIDTHS: f32 = 3.0;
/// The minimum length of a stroke (a connected component of the foreground) that is added to the
/// maze's walls, in multiples of half the corridor width.
const MIN_LENGTH_HALF_WIDTHS: f32 = 3.0;
/// A decoration, such as an arrow, is shorter than this fraction of the maze's longest thin stroke.
/// The value admits an arrow two corridors long beside a maze seven corridors wide.
const MAX_DECORATION_LENGTH_FRACTION: f32 = 0.36;
/// A stroke (a connected component of the foreground) with at least this fraction of its area
/// inside the maze is not a decoration such as an arrow.
const MAX_DECORATION_OVERLAP_FRACTION: f32 = 1.0 / 3.0;
/// Strokes that were drawn with the same pen differ in thickness by less than this factor.
const MAX_THICKNESS_RATIO: f32 = 1.4;
/// The maximum size of a letter that labels an endpoint, in multiples of half the corridor width.
/// Such a letter fits in a corridor.
const MAX_LETTER_HALF_WIDTHS: f32 = 1.8;
/// The number of foreground components at the image border that a maze with an outer wall can have:
/// two gaps split that wall in two, and an arrow may point at each gap.
const MAX_BORDER_STROKE_COUNT: usize = 4;
/// The maximum number of times that adjacent foreground components are added to the maze. No maze
/// needs more, but a long row of boxes would.
const MAX_GROWTH_ITERATIONS: usize = 40;
/// The number of largest foreground components that are tested for being a border around the page.
/// Such a border may be a double line.
const MAX_PAGE_BORDER_COUNT: usize = 3;
/// The perimeter of a border around the page differs from that of a rectangular ring by at most
/// this fraction. An outer wall with branches has a longer perimeter.
const RING_PERIMETER_TOLERANCE_FRACTION: f32 = 0.125;
/// A foreground component inside a ring-shaped one is text, and not a maze, if its perimeter is
/// less than this fraction of the ring's.
const MIN_ENCLOSED_PERIMETER_FRACTION: f32 = 0.1;

/// A convex hull, as the range of columns inside it for each row of the image.
pub type ConvexHull = Vec<Range<usize>>;

/// The strokes (connected components of the foreground) that form a maze.
#[derive(Clone)]
pub struct Walls {
    /// The wall pixels.
    pub mask: BitGrid,
    /// The pixels of colour markers. This mask is empty until the markers are erased from `mask`.
    pub marker_mask: BitGrid,
    /// The convex hull of the walls.
    pub hull: ConvexHull,
    /// The convex hull of the main stroke (the longest thin component of the foreground), before
    /// adjacent strokes were added.
    pub main_hull: ConvexHull,
    /// Half the width of a typical corridor, in pixels.
    pub half_width: f32,
    /// The perimeter of the walls, as a fraction of the perimeter of all foreground components
    /// other than borders around the page.
    pub perimeter_fraction: f32,
}

impl Walls {
    /// Selects the strokes (connected components) of `foreground` that are walls. A small stroke
    /// around one of the requested `endpoints` is taken to be that endpoint's label, such as a
    /// letter.
    ///
    /// # Errors
    ///
    /// Fails if there is no stroke, or if the strokes enclose no corridors.
    pub fn detect(foreground: &BitGrid, endpoints: &[Loc]) -> Result<Self, ImageAmbiguity> {
        let (rows, cols) = (foreground.rows(), foreground.cols());
        let strokes = Components::new(foreground, Connectivity::Eight);
        let stats = &strokes.stats;
        let page_borders = find_page_borders(&strokes, foreground);
        let list_candidates = || (0..stats.len()).filter(|label| !page_borders.contains(label));
        // Weighting by thinness prefers a maze to the dark surface around a photographed page.
        let compute_score =
            |label: usize| stats[label].perimeter as f32 * stats[label].perimeter_area_ratio();
        let main_label = list_candidates()
            .max_by(|&left, &right| compute_score(left).total_cmp(&compute_score(right)))
            .ok_or(ImageAmbiguity::NoWalls)?;
        let main_stroke = &stats[main_label];
        let image_bounds = Rect::from_grid(foreground);
        let mut is_wall = flag_walls_at_image_border(stats, main_stroke, image_bounds);
        is_wall[main_label] = true;
        let main_hull = compute_convex_hull(&strokes, &is_wall, rows);
        let distances = DistanceTransform::from_set_pixels(foreground);
        let measure_half_width = |hull: &ConvexHull| {
            distances
                .estimate_half_width(|row| hull[row].clone())
                .ok_or(ImageAmbiguity::NoCorridors)
        };
        let mut hull = main_hull.clone();
        let mut half_width = measure_half_width(&hull)?;
        for iteration in 0.. {
            let mut new_labels =
                find_adjacent_walls(&hull, &strokes, main_stroke, half_width, image_bounds);
            new_labels.retain(|&label| !is_wall[label] && !page_borders.contains(&label));
            if new_labels.is_empty() {
                break;
            }
            if iteration == MAX_GROWTH_ITERATIONS {
                return Err(ImageAmbiguity::NoCorridors);
            }
            new_labels.into_iter().for_each(|label| is_wall[label] = true);
            hull = compute_convex_hull(&strokes, &is_wall, rows);
            half_width = measure_half_width(&hull)?;
        }
        let get_perimeter = |label: usize| stats[label].perimeter as f32;
        let wall_perimeter: f32 =
            (0..stats.len()).filter(|&label| is_wall[label]).map(get_perimeter).sum();
        let perimeter_fraction = wall_perimeter / list_candidates().map(get_perimeter).sum::<f32>();

        // Any other stroke that is mostly inside is a detached wall, unless it is a speck or a letter.
        let areas_in_hull = measure_areas_in_hull(&hull, &strokes);
        for (label, stroke) in stats.iter().enumerate() {
            let is_mostly_inside = 2 * areas_in_hull[label] >= stroke.area;
            let is_speck = stroke.longer_side() < half_width;
            let is_letter = stroke.longer_side() < MAX_LETTER_HALF_WIDTHS * half_width
                && endpoints.iter().any(|&endpoint| stroke.bounds.contains(endpoint));
            is_wall[label] |= is_mostly_inside && !is_speck && !is_letter;
        }
        let wall_runs = strokes.runs.iter().filter(|run| is_wall[run.label]);
        let mask = BitGrid::from_runs(
            rows,
            cols,
            wall_runs.map(|run| (run.row, clip_to_hull(run, &hull))),
        );
        let marker_mask = BitGrid::new(rows, cols);
        Ok(Self { mask, marker_mask, hull, main_hull, half_width, perimeter_fraction })
    }
}

/// Returns, for each of `strokes`, whether it is a wall of a maze whose outer wall is the border
/// of `image_bounds`. Such a maze consists of many similar strokes that end at that border.
fn flag_walls_at_image_border(
    strokes: &[Component],
    main_stroke: &Component,
    image_bounds: Rect,
) -> Vec<bool> {
    let is_border_stroke = |stroke: &Component| {
        stroke.touches_border(image_bounds) && has_similar_thickness(stroke, main_stroke)
    };
    let is_border_outer_wall = is_border_stroke(main_stroke)
        && strokes.iter().filter(|stroke| is_border_stroke(stroke)).count()
            > MAX_BORDER_STROKE_COUNT;
    strokes.iter().map(|stroke| is_border_outer_wall && is_border_stroke(stroke)).collect()
}

/// Returns true if the thickness of `stroke` is within [`MAX_THICKNESS_RATIO`] of `main_stroke`'s.
fn has_similar_thickness(stroke: &Component, main_stroke: &Component) -> bool {
    let ratio = stroke.perimeter_area_ratio() / main_stroke.perimeter_area_ratio();
    (1.0 / MAX_THICKNESS_RATIO..MAX_THICKNESS_RATIO).contains(&ratio)
}

/// Returns the columns of `run` that are inside `hull`.
fn clip_to_hull(run: &Run, hull: &ConvexHull) -> Range<usize> {
    run.cols.start.max(hull[run.row].start)..run.cols.end.min(hull[run.row].end)
}

/// Returns, for each of `strokes`, the number of its pixels that are inside `hull`.
fn measure_areas_in_hull(hull: &ConvexHull, strokes: &Components) -> Vec<usize> {
    let mut areas = vec![0; strokes.stats.len()];
    strokes.runs.iter().for_each(|run| areas[run.label] += clip_to_hull(run, hull).len());
    areas
}

/// Returns the labels of the `strokes` that are inside or near `hull` and qualify as walls.
fn find_adjacent_walls(
    hull: &ConvexHull,
    strokes: &Components,
    main_stroke: &Component,
    half_width: f32,
    image_bounds: Rect,
) -> Vec<usize> {
    let max_gap = (MAX_GAP_HALF_WIDTHS * half_width) as usize + 1;
    let mut is_near_hull = vec![false; strokes.stats.len()];
    for run in &strokes.runs {
        let rows = [run.row.saturating_sub(max_gap), run.row, run.row + max_gap];
        is_near_hull[run.label] |= rows.iter().filter_map(|&row| hull.get(row)).any(|cols| {
            !cols.is_empty()
                && run.cols.start < cols.end + max_gap
                && cols.start < run.cols.end + max_gap
        });
    }
    let areas_in_hull = measure_areas_in_hull(hull, strokes);
    let hull_spans = hull.iter().filter(|cols| !cols.is_empty());
    let left = hull_spans.clone().map(|cols| cols.start).min().unwrap_or(0);
    let right = hull_spans.map(|cols| cols.end).max().unwrap_or(0);
    let is_in_hull_bounds =
        |pixel: Loc| !hull[pixel.row].is_empty() && (left..right).contains(&pixel.col);
    let is_wall = |&label: &usize| {
        let stroke = &strokes.stats[label];
        if !is_near_hull[label] || stroke.longer_side() < MIN_LENGTH_HALF_WIDTHS * half_width {
            return false;
        }
        // Two doors that are close together separate a short segment from the outer wall.
        if has_similar_thickness(stroke, main_stroke) && is_in_hull_bounds(stroke.bounds.centre()) {
            return true;
        }
        let is_small =
            (stroke.perimeter as f32) < MIN_PERIMETER_FRACTION * main_stroke.perimeter as f32;
        let is_surface_around_page = stroke.touches_border(image_bounds)
            && !main_stroke.touches_border(image_bounds)
            && stroke.perimeter_area_ratio() <= main_stroke.perimeter_area_ratio() / 2.0;
        let is_decoration = stroke.longer_side()
            < MAX_DECORATION_LENGTH_FRACTION * main_stroke.longer_side()
            && (areas_in_hull[label] as f32) < MAX_DECORATION_OVERLAP_FRACTION * stroke.area as f32;
        !is_small && !is_surface_around_page && !is_decoration
    };
    (0..strokes.stats.len()).filter(is_wall).collect()
}

/// Returns the labels of the `strokes` that are closed rings without branches and enclose enough
/// other strokes for a maze. As a wall, such a ring would create a corridor around the maze.
fn find_page_borders(strokes: &Components, foreground: &BitGrid) -> Vec<usize> {
    let mut labels: Vec<_> = (0..strokes.stats.len()).collect();
    labels.sort_by_key(|&label| Reverse(strokes.stats[label].bounds.interior_cell_count()));
    labels.truncate(MAX_PAGE_BORDER_COUNT);
    labels.retain(|&label| {
        let ring = &strokes.stats[label];
        // Counted in pixel sides, the inner and the outer boundary of a convex ring are each about
        // as long as its bounding box's.
        let expected_perimeter = 4 * (ring.bounds.rows() + ring.bounds.cols());
        let is_unbranched = ring.perimeter.abs_diff(expected_perimeter) as f32
            <= RING_PERIMETER_TOLERANCE_FRACTION * expected_perimeter as f32;
        let is_enclosed_wall = |stroke: &&Component| {
            stroke.perimeter as f32 >= MIN_ENCLOSED_PERIMETER_FRACTION * ring.perimeter as f32
                && stroke.is_strictly_inside(ring.bounds)
        };
        let enclosed_perimeter: usize =
            strokes.stats.iter().filter(is_enclosed_wall).map(|stroke| stroke.perimeter).sum();
        if !is_unbranched || enclosed_perimeter < ring.perimeter / 2 {
            return false;
        }
        // The ring is closed if a flood fill from its centre stays inside its bounding box.
        let ring_runs = strokes
            .runs
            .iter()
            .filter(|run| run.label == label)
            .map(|run| (run.row, run.cols.clone()));
        let complement =
            BitGrid::from_runs(foreground.rows(), foreground.cols(), ring_runs).into_inverted();
        Rect::bounding_box(&complement.flood_fill(&[ring.bounds.centre()])).is_some_and(|filled| {
            ring.bounds.is_interior(filled.top_left) && ring.bounds.is_interior(filled.bottom_right)
        })
    });
    labels
}

/// A point on the left or the right side of a convex hull.
#[derive(Clone, Copy)]
struct HullPoint {
    row: f64,
    col: f64,
}

/// Returns the convex hull of the `strokes` that `is_wall` flags, in an image of `row_count` rows.
fn compute_convex_hull(strokes: &Components, is_wall: &[bool], row_count: usize) -> ConvexHull {
    let mut row_spans = Vec::<(usize, Range<usize>)>::new();
    for run in strokes.runs.iter().filter(|run| is_wall[run.label]) {
        match row_spans.last_mut() {
            Some((row, cols)) if *row == run.row => cols.end = run.cols.end,
            _ => row_spans.push((run.row, run.cols.clone())),
        }
    }
    let left_points =
        row_spans.iter().map(|(row, cols)| HullPoint { row: *row as f64, col: cols.start as f64 });
    // The right side is the left side of the mirror image.
    let mirrored_points =
        row_spans.iter().map(|(row, cols)| HullPoint { row: *row as f64, col: -(cols.end as f64) });
    std::iter::zip(
        compute_left_hull(left_points, row_count),
        compute_left_hull(mirrored_points, row_count),
    )
    .map(|(left, mirrored_right)| left.round() as usize..(-mirrored_right).round() as usize)
    .collect()
}

/// Returns the column of the left side of the convex hull of `points` for each of `row_count` rows,
/// or 0 for a row outside the hull. This is Andrew's monotone chain, so `points` must be sorted by
/// row.
fn compute_left_hull(points: impl Iterator<Item = HullPoint>, row_count: usize) -> Vec<f64> {
    let interpolate_col = |from: HullPoint, to: HullPoint, row: f64| {
        from.col + (to.col - from.col) * (row - from.row) / (to.row - from.row)
    };
    let mut vertices = Vec::<HullPoint>::new();
    for point in points {
        while let [.., previous, last] = vertices[..]
            && interpolate_col(previous, point, last.row) <= last.col
        {
            vertices.pop();
        }
        vertices.push(point);
    }
    let mut cols = vec![0.0; row_count];
    for &[from, to] in vertices.array_windows() {
        let rows = from.row as usize..=to.row as usize;
        rows.for_each(|row| cols[row] = interpolate_col(from, to, row as f64));
    }
    cols
}
