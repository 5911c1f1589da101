//! Moves a shortest route through an image from the walls that it touches to the corridors' centres.
//!
//! This is the elastic band method: each iteration pushes the points of a polyline away from the
//! walls and pulls them toward their neighbours. A point moves by less than its *clearance*, the
//! distance to the nearest wall, so it never crosses a wall.

use super::distance_transform::DistanceTransform;
use super::point::Point;
use crate::geometry::Loc;
use crate::util::parallel;
use fearless_simd::{Level, dispatch};

/// The number of times that [`compute_centreline`] resamples the polyline.
const RESAMPLING_COUNT: usize = 6;
/// The number of times that each point moves after a resampling.
const ITERATIONS_PER_RESAMPLING: usize = 6;
/// The number of consecutive points that are moved together.
const CHUNK_POINTS: usize = 512;
/// The fraction of the distance to the midpoint of its neighbours that a point moves per iteration.
const CONTRACTION_GAIN: f32 = 0.3;
/// The gain of the force that pushes a point of the polyline away from the nearest wall.
const REPULSION_GAIN: f32 = 0.15;
/// A point that is farther from the nearest wall than this many corridor half-widths is in an open
/// area rather than in a corridor.
const OPEN_AREA_CLEARANCE_HALF_WIDTHS: f32 = 1.2;

/// Returns a polyline along the centres of the corridors that `cells` follows, with the same
/// endpoints.
///
/// `cells` must not be empty. `wall_distances` is the distance transform of the walls, and
/// `half_width` is half the width of a typical corridor.
pub fn compute_centreline(
    cells: impl Iterator<Item = Loc>,
    wall_distances: &DistanceTransform,
    half_width: f32,
) -> Vec<Point> {
    let get_clearance = |point: Point| wall_distances.get_distance(point.to_pixel());
    // Points are denser in a narrow corridor, so that no segment cuts a corner.
    let get_spacing = |point| (get_clearance(point).min(half_width) * 0.6).max(1.0);
    let mut points: Vec<_> = cells.map(Point::from_loc).collect();
    for _ in 0..RESAMPLING_COUNT {
        let samples = resample_polyline(&points, get_spacing);
        // A point depends only on those that are at most one index away per iteration. So each
        // chunk, with that margin, runs all of its iterations while its pixels are in the CPU cache.
        let relax_chunk = |chunk_start: usize| {
            let margin_len = chunk_start.min(ITERATIONS_PER_RESAMPLING);
            let end = samples.len().min(chunk_start + CHUNK_POINTS + ITERATIONS_PER_RESAMPLING);
            let mut chunk = samples[chunk_start - margin_len..end].to_vec();
            dispatch!(Level::new(), _ => for _ in 0..ITERATIONS_PER_RESAMPLING {
                move_inner_points(&mut chunk, wall_distances, half_width);
            });
            chunk.into_iter().skip(margin_len).take(CHUNK_POINTS)
        };
        let chunk_starts = (0..samples.len()).step_by(CHUNK_POINTS);
        let work_cells = samples.len() * ITERATIONS_PER_RESAMPLING;
        let chunks = parallel::map_if_large(work_cells, chunk_starts, relax_chunk);
        points = chunks.into_iter().flatten().collect();
    }
    points
}

/// Runs one iteration of [`compute_centreline`] on all `points` but the first and the last.
#[inline(always)]
fn move_inner_points(points: &mut [Point], wall_distances: &DistanceTransform, half_width: f32) {
    let get_clearance = |point: Point| wall_distances.get_distance(point.to_pixel());
    // The cap keeps the polyline from drifting to the centre of a wide room.
    let get_capped_clearance = |point| get_clearance(point).min(1.5 * half_width);
    let mut previous = points[0];
    for index in 1..points.len() - 1 {
        let (current, next) = (points[index], points[index + 1]);
        let clearance = get_clearance(current);
        let normal = (next - previous).unit_normal();
        let probe_distance = (clearance / 3.0).min(half_width / 2.0).max(1.0);
        let clearance_difference = get_capped_clearance(current + normal * probe_distance)
            - get_capped_clearance(current + normal * -probe_distance);
        let gradient = clearance_difference / (2.0 * probe_distance);
        let repulsion = normal * (REPULSION_GAIN * half_width.min(2.0 * clearance) * gradient);
        let contraction = ((previous + next) / 2.0 - current) * CONTRACTION_GAIN;
        let force = contraction + repulsion;
        // The displacement is at most half the clearance.
        let damping = (clearance / 2.0 / force.length()).min(1.0);
        let displaced = current + force * damping;
        if get_capped_clearance(displaced) > 0.0 {
            points[index] = displaced;
        }
        previous = current;
    }
}

/// Returns `polyline` with each section in an open area replaced by its chord, provided that the
/// chord stays at least `half_width` from the walls.
pub fn straighten_open_areas(
    polyline: Vec<Point>,
    wall_distances: &DistanceTransform,
    half_width: f32,
) -> Vec<Point> {
    let get_clearance = |point: Point| wall_distances.get_distance(point.to_pixel());
    let is_open = |point| get_clearance(point) > OPEN_AREA_CLEARANCE_HALF_WIDTHS * half_width;
    let mut points = Vec::new();
    for section in polyline.chunk_by(|&from, &to| is_open(from) && is_open(to)) {
        let endpoints = [section[0], section[section.len() - 1]];
        let chord = resample_polyline(&endpoints, |_| half_width / 2.0);
        let is_unobstructed =
            section.len() > 2 && chord.iter().all(|&point| get_clearance(point) >= half_width);
        points.extend_from_slice(if is_unobstructed { &chord } else { section });
    }
    points
}

/// Returns points along `polyline`, including its endpoints. `get_spacing` returns the arc length
/// from a point to the next one.
pub fn resample_polyline(polyline: &[Point], get_spacing: impl Fn(Point) -> f32) -> Vec<Point> {
    let mut samples = vec![polyline[0]];
    // This is measured from the start of the current segment.
    let mut next_sample_offset = get_spacing(polyline[0]);
    for &[from, to] in polyline.array_windows() {
        let segment = to - from;
        let length = segment.length();
        while next_sample_offset < length {
            let sample = from + segment * (next_sample_offset / length);
            samples.push(sample);
            next_sample_offset += get_spacing(sample);
        }
        next_sample_offset -= length;
    }
    samples.extend(polyline.last());
    samples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resampling_carries_the_spacing_around_a_corner() {
        let polyline = [Point::new(0.0, 0.0), Point::new(4.0, 0.0), Point::new(4.0, 4.0)];
        let expected = [(0.0, 0.0), (3.0, 0.0), (4.0, 2.0), (4.0, 4.0)];
        assert_eq!(resample_polyline(&polyline, |_| 3.0), expected.map(|(x, y)| Point::new(x, y)));
    }
}
