//! Selects an interpretation of a scanned image by comparing several foreground thresholds.
//!
//! Thresholds are tried in ascending order, because an excess of wall only causes a rejection,
//! whereas a missing wall causes a wrong route. A route is accepted once two thresholds agree on
//! it, provided that it crosses no low-contrast line. A *level* is an index into the thresholds.

use super::foreground::{NormalizedImage, compute_otsu_threshold};
use super::interpretation::{RequestedEndpoints, ThresholdedMaze};
use super::{color_markers, low_contrast};
use crate::geometry::{Direction, Loc};
use crate::model::Route;
use crate::read::error::ImageAmbiguity;
use crate::util::parallel;
use std::collections::HashSet;

/// The number of foreground thresholds that are compared. It is even, because the thresholds are
/// evaluated in parallel pairs.
const THRESHOLD_COUNT: usize = 6;
/// The foreground thresholds to try, in ascending order, as multiples of Otsu's threshold.
const THRESHOLD_FACTORS: [f32; THRESHOLD_COUNT] = [0.35, 0.5, 0.7, 1.0, 1.25, 1.5];
/// The index in [`THRESHOLD_FACTORS`] of the factor 1, which gives Otsu's threshold itself.
const OTSU_THRESHOLD_INDEX: usize = 3;
/// The intensity to which a lower Otsu threshold is raised.
const MIN_OTSU_THRESHOLD: usize = 40;
/// The maximum fraction of the floor that is foreground in an image with a clean background.
const MAX_NOISE_FRACTION: f32 = 0.005;
/// The minimum fraction of the foreground that remains when a higher threshold loses a faint wall.
/// A smaller fraction remains when the threshold loses the grid of squared paper.
const MIN_RETAINED_FRACTION: f32 = 0.8;
/// Two routes are equally short if their lengths differ by at most this fraction of the longer.
const LENGTH_TOLERANCE_FRACTION: f32 = 0.02;

/// The outcome of comparing the mazes that several foreground thresholds give for one image.
pub struct Consensus {
    /// The maze at the most reliable foreground threshold.
    pub interpretation: ThresholdedMaze,
    /// The reason why the route of `interpretation`, or the absence of a route, is unconfirmed.
    /// `None` if the thresholds confirm the result.
    pub ambiguity: Option<ImageAmbiguity>,
}

/// The mazes that an image shows at each level (an index into [`THRESHOLD_FACTORS`]), up to the
/// second level that gives a route.
#[derive(Default)]
struct ThresholdResults {
    /// The distinct results. Consecutive thresholds that give the same foreground share one result.
    results: Vec<Result<ThresholdedMaze, ImageAmbiguity>>,
    /// For each evaluated threshold of [`THRESHOLD_FACTORS`], the index of its result in `results`.
    index_by_level: Vec<usize>,
}

impl ThresholdResults {
    /// Interprets `image` at pairs of `thresholds` until two thresholds give a route.
    /// `foreground_areas` has the number of pixels above each threshold.
    fn evaluate_thresholds(
        image: &NormalizedImage,
        requested: &RequestedEndpoints,
        thresholds: [u8; THRESHOLD_COUNT],
        foreground_areas: [u64; THRESHOLD_COUNT],
    ) -> Self {
        let saturated_blobs = color_markers::find_saturated_blobs(&image.chroma);
        let is_distinct =
            |&level: &usize| level == 0 || foreground_areas[level] != foreground_areas[level - 1];
        let mut candidates = Self::default();
        for first_level in (0..THRESHOLD_COUNT).step_by(2) {
            let levels = first_level..first_level + 2;
            let mut new_results = parallel::map(levels.clone().filter(is_distinct), |level| {
                ThresholdedMaze::from_threshold(
                    thresholds[level],
                    image,
                    &saturated_blobs,
                    requested,
                )
            })
            .into_iter();
            for level in levels {
                if is_distinct(&level) {
                    candidates.results.extend(new_results.next());
                }
                candidates.index_by_level.push(candidates.results.len() - 1);
            }
            if candidates.find_thresholds_with_route().len() > 1 {
                break;
            }
        }
        candidates
    }

    /// Returns the interpretation at the threshold with the index `level`, or `None` if that
    /// interpretation failed or was not evaluated.
    fn get(&self, level: usize) -> Option<&ThresholdedMaze> {
        self.results[*self.index_by_level.get(level)?].as_ref().ok()
    }

    /// Returns the indices of the thresholds that give a route, in ascending order.
    fn find_thresholds_with_route(&self) -> Vec<usize> {
        let has_route = |&level: &usize| self.get(level).and_then(ThresholdedMaze::route).is_some();
        (0..THRESHOLD_COUNT).filter(has_route).collect()
    }
}

/// Interprets `image` at several thresholds, and returns the most reliable interpretation.
///
/// # Errors
///
/// Fails if no threshold gives a route and Otsu's threshold gives no walls or no corridors.
pub fn find_consensus(
    image: &NormalizedImage,
    requested: &RequestedEndpoints,
) -> Result<Consensus, ImageAmbiguity> {
    let histogram = image.compute_histogram();
    let otsu_threshold = compute_otsu_threshold(&histogram).max(MIN_OTSU_THRESHOLD) as f32;
    let thresholds = THRESHOLD_FACTORS.map(|factor| (factor * otsu_threshold).min(254.0) as u8);
    let foreground_areas =
        thresholds.map(|threshold| histogram[usize::from(threshold) + 1..].iter().sum::<u64>());
    let mut candidates =
        ThresholdResults::evaluate_thresholds(image, requested, thresholds, foreground_areas);

    let disconnected_count = (0..THRESHOLD_COUNT)
        .take_while(|&level| candidates.get(level).is_some_and(ThresholdedMaze::is_disconnected))
        .count();
    let is_cleanly_disconnected = disconnected_count >= 2
        && candidates.get(disconnected_count - 1).is_some_and(|interpretation| {
            has_clean_background(interpretation, image, thresholds[0])
        });
    let find_crossed_line = |level| {
        let interpretation = candidates.get(level)?;
        let (route, interior) = (interpretation.route()?, &interpretation.interior);
        low_contrast::find_crossed_line(route, interior, &image.foreground, is_cleanly_disconnected)
    };
    // The absence of a route is confirmed only if the background is clean, and a route at the next
    // level crosses one of few lost lines: a faint wall, and not the grid of squared paper.
    let crosses_faint_wall = |level: usize| {
        find_crossed_line(level).is_some()
            && foreground_areas[level] as f32
                >= MIN_RETAINED_FRACTION * foreground_areas[level - 1] as f32
    };
    let is_disconnected_at_high_threshold = disconnected_count + 1 >= THRESHOLD_COUNT;
    let is_certainly_disconnected = is_cleanly_disconnected
        && (is_disconnected_at_high_threshold || crosses_faint_wall(disconnected_count));
    let (selected_level, ambiguity) = match candidates.find_thresholds_with_route()[..] {
        _ if is_certainly_disconnected => (disconnected_count - 1, None),
        [first_level, second_level, ..]
            if let Some(first) = candidates.get(first_level)
                && let Some(second) = candidates.get(second_level)
                && have_equivalent_routes(first, second) =>
        {
            (
                second_level,
                find_crossed_line(second_level).map(|pixel| ImageAmbiguity::FaintLine { pixel }),
            )
        }
        [first_level, ..] => (first_level, Some(ImageAmbiguity::FaintStrokes)),
        [] => {
            let cause =
                candidates.get(OTSU_THRESHOLD_INDEX).and_then(|otsu| otsu.endpoints.as_ref().err());
            (OTSU_THRESHOLD_INDEX, Some(cause.cloned().unwrap_or(ImageAmbiguity::Disconnected)))
        }
    };
    let interpretation =
        candidates.results.swap_remove(candidates.index_by_level[selected_level])?;
    Ok(Consensus { interpretation, ambiguity })
}

/// Returns true if at most [`MAX_NOISE_FRACTION`] of the floor of `interpretation`, excluding the
/// pixels near a wall, exceeds `threshold` in `image`.
fn has_clean_background(
    interpretation: &ThresholdedMaze,
    image: &NormalizedImage,
    threshold: u8,
) -> bool {
    let mut noise = image.foreground.to_mask(|intensity| intensity > threshold);
    let floor = interpretation.interior.extract_floor(0.5);
    noise.combine(&floor, |noise, floor| noise & floor);
    noise.count_ones() as f32 <= MAX_NOISE_FRACTION * floor.count_ones() as f32
}

/// Returns true if the routes of `first` and `second` have nearly the same endpoints, and either
/// are equally short or use the same corridors.
fn have_equivalent_routes(first: &ThresholdedMaze, second: &ThresholdedMaze) -> bool {
    let Some((first_route, second_route)) = first.route().zip(second.route()) else { return false };
    let corridor_width =
        (2.0 * first.interior.half_width.max(second.interior.half_width)) as usize + 1;
    let max_endpoint_distance = 2 * corridor_width;
    let have_same_endpoints = first_route.start().manhattan_distance(second_route.start())
        <= max_endpoint_distance
        && first_route.end().manhattan_distance(second_route.end()) <= max_endpoint_distance;
    let length_difference = first_route.len().abs_diff(second_route.len());
    let max_length = first_route.len().max(second_route.len());
    let are_equally_short =
        length_difference as f32 <= LENGTH_TOLERANCE_FRACTION * max_length as f32;
    have_same_endpoints
        && (are_equally_short
            || is_route_near(first_route, second_route, corridor_width)
                && is_route_near(second_route, first_route, corridor_width))
}

/// Returns true if `route` stays near `reference`: in a grid of buckets that are `bucket_side`
/// pixels wide, each sample of `route` is in or next to a bucket that `reference` visits.
fn is_route_near(route: &Route, reference: &Route, bucket_side: usize) -> bool {
    let to_bucket = |pixel: Loc| Loc::new(pixel.row / bucket_side, pixel.col / bucket_side);
    let reference_samples = reference.locs().step_by(1 + bucket_side / 4).chain([reference.end()]);
    let reference_buckets: HashSet<_> = reference_samples.map(to_bucket).collect();
    let is_near_reference = |bucket: Loc| {
        reference_buckets.contains(&bucket)
            || Direction::ALL
                .iter()
                .any(|&direction| reference_buckets.contains(&bucket.step(direction)))
    };
    route.locs().step_by(bucket_side).map(to_bucket).all(is_near_reference)
}
