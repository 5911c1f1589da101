//! Detects a line across the route that is below the foreground threshold but may be a wall.

use super::interior::Interior;
use crate::geometry::Loc;
use crate::imaging::array2::Array2;
use crate::imaging::centreline::{compute_centreline, resample_polyline};
use crate::imaging::point::Point;
use crate::model::Route;

/// A faint line across the route is detected if its intensity exceeds 1.75 times the median along
/// the route by more than this. A noisy background thus needs more contrast.
const MIN_LINE_CONTRAST: u8 = 30;
/// The distance between the points sampled along the route. It is small enough to skip no pixel on
/// a diagonal.
const SAMPLE_SPACING_PIXELS: f32 = 0.7;
/// The number of parallel paths along the route that are sampled: the corridor's centreline, and
/// one path on each side of it.
const SAMPLED_PATH_COUNT: usize = 3;
/// The distance from the corridor's centreline to the sampled path on each side of it, in multiples
/// of half the corridor width.
const PATH_OFFSET_HALF_WIDTHS: f32 = 0.3;
/// The number of samples that are skipped at each end of the route, where a marker or an arrow may
/// lie, per pixel of half the corridor width.
const ENDPOINT_SAMPLES_PER_HALF_WIDTH: f32 = 4.0;

/// Returns the pixel at which `route` crosses the most intense line of `foreground`, or `None` if
/// it crosses no line away from its endpoints.
///
/// A line spans the corridor and so meets all [`SAMPLED_PATH_COUNT`] sampled paths, whereas a speck meets
/// only one path. If `is_background_clean`, there are no specks, so only the centreline is sampled.
/// Sampling only the centreline also detects a line that is crossed obliquely.
pub fn find_crossed_line(
    route: &Route,
    interior: &Interior,
    foreground: &Array2<u8>,
    is_background_clean: bool,
) -> Option<Loc> {
    let Interior { ref walls, ref marker_mask, ref wall_distances, half_width, .. } = *interior;
    let centreline =
        resample_polyline(&compute_centreline(route.locs(), wall_distances, half_width), |_| {
            SAMPLE_SPACING_PIXELS
        });
    let offset_fraction = if is_background_clean { 0.0 } else { PATH_OFFSET_HALF_WIDTHS };
    let sample_paths = |&[previous, current, next]: &[Point; 3]| {
        let max_offset =
            offset_fraction * wall_distances.get_distance(current.to_pixel()).min(half_width);
        [-max_offset, 0.0, max_offset].map(|offset| {
            let pixel = (current + (next - previous).unit_normal() * offset).to_pixel();
            foreground
                .get(pixel)
                .filter(|_| !walls.get(pixel) && !marker_mask.get(pixel))
                .unwrap_or(0)
        })
    };
    let samples: Vec<_> = centreline.array_windows().map(sample_paths).collect();
    // The paths may meet a line at different samples, so each contributes its maximum in a window.
    let window_len = (half_width / 2.0) as usize + 2;
    let measure_line_intensity = |window: &[[u8; SAMPLED_PATH_COUNT]]| {
        let find_path_max =
            |path_index: usize| window.iter().map(|sample| sample[path_index]).max();
        (0..SAMPLED_PATH_COUNT).filter_map(find_path_max).min().unwrap_or(0)
    };
    let intensities: Vec<_> = samples.windows(window_len).map(measure_line_intensity).collect();
    let mut sorted_intensities = intensities.clone();
    sorted_intensities.sort_unstable();
    let median = *sorted_intensities.get(intensities.len() / 2)?;
    let skipped_count = (ENDPOINT_SAMPLES_PER_HALF_WIDTH * half_width) as usize + 3;
    let (peak_index, &peak_intensity) = intensities
        .iter()
        .enumerate()
        .take(intensities.len().saturating_sub(skipped_count))
        .skip(skipped_count)
        .max_by_key(|(_, intensity)| **intensity)?;
    let threshold = median.saturating_add(median / 4 * 3).saturating_add(MIN_LINE_CONTRAST);
    (peak_intensity > threshold).then(|| centreline[peak_index + window_len / 2].to_pixel())
}
