//! Reads a *scanned image*: a photo, scan or rendering whose corridors are many pixels wide.
//!
//! This module chooses the working resolution and the polarity, and maps the results back to the
//! pixels of the source image.

use super::foreground::NormalizedImage;
use super::interpretation::{RequestedEndpoints, ThresholdedMaze};
use super::threshold_consensus::{self, Consensus};
use super::{color_markers, lattice};
use crate::bitgrid::BitGrid;
use crate::geometry::{Base, Loc, Rect};
use crate::imaging::source_image::Pixels;
use crate::read::error::ImageAmbiguity;

/// The length to which the longer side of a large image is downscaled for the first attempt to read
/// it.
const TARGET_SIDE_PIXELS: usize = 2000;
/// If downscaling leaves half the corridor width below this, the image is read at a higher
/// resolution.
const MIN_DOWNSCALED_HALF_WIDTH_PIXELS: f32 = 4.0;
/// The maximum area of the downscaled image.
const MAX_DOWNSCALED_PIXELS: usize = 20_000_000;
/// The shorter side below which a long, narrow image is not downscaled.
const MIN_DOWNSCALED_SIDE_PIXELS: usize = 100;
/// The maximum downscale factor, which keeps the column sums in [`NormalizedImage::new`] within 16
/// bits.
const MAX_DOWNSCALE_FACTOR: usize = 200;
/// The intensity above which a pixel is foreground for the purpose of deciding whether the walls
/// are dark or light.
const POLARITY_THRESHOLD: u8 = 128;
/// Foreground that covers more than this fraction of the image is as wide as the corridors, so the
/// foreground could be the floor rather than the walls.
const MAX_WALL_FRACTION: f32 = 1.0 / 3.0;
/// A pixel is green if its green channel exceeds both others by more than this.
const MIN_GREEN_EXCESS: u8 = 30;

/// The polarity of an image: whether its walls are darker or lighter than its floor.
#[derive(Clone, Copy, PartialEq)]
pub enum Polarity {
    Dark,
    Light,
}

/// The start and the goals.
pub type Endpoints = (Loc, Vec<Loc>);

/// The maze that was detected in a scanned image.
pub struct ScannedMaze {
    /// The maze at the selected foreground threshold, in downscaled pixels.
    interpretation: ThresholdedMaze,
    /// The reason why `interpretation` is unreliable, if it is.
    ambiguity: Option<ImageAmbiguity>,
    /// The number of source pixels along each side of a downscaled pixel.
    downscale_factor: usize,
    /// Whether the walls are darker or lighter than the floor.
    pub polarity: Polarity,
}

/// Detects the maze in `pixels`. Whether the walls are dark or light is inferred unless
/// `explicit_polarity` is given.
///
/// # Errors
///
/// Fails if the image has no walls or no corridors, or if its polarity is ambiguous.
pub fn detect_maze(
    pixels: &Pixels,
    requested: &RequestedEndpoints,
    explicit_polarity: Option<Polarity>,
) -> Result<ScannedMaze, ImageAmbiguity> {
    let (rows, cols) = (pixels.rows(), pixels.cols());
    let min_factor =
        (1..).find(|factor| rows * cols / (factor * factor) <= MAX_DOWNSCALED_PIXELS).unwrap_or(1);
    let target_factor = rows
        .max(cols)
        .div_ceil(TARGET_SIDE_PIXELS)
        .min(rows.min(cols) / MIN_DOWNSCALED_SIDE_PIXELS);
    let mut downscale_factor = target_factor.clamp(min_factor, MAX_DOWNSCALE_FACTOR);
    let mut polarity = explicit_polarity.unwrap_or(Polarity::Dark);
    loop {
        let image = NormalizedImage::new(pixels, downscale_factor, polarity);
        let downscale = |pixel| downscale_loc(pixel, downscale_factor);
        let requested = RequestedEndpoints {
            start: requested.start.map(downscale),
            goals: requested.goals.iter().copied().map(downscale).collect(),
            ..*requested
        };
        let can_invert = explicit_polarity.is_none() && polarity == Polarity::Dark;
        let is_foreground = |&pixel: &Loc| image.foreground.get(pixel) > Some(POLARITY_THRESHOLD);
        let dark_endpoint_count = requested.locs().filter(is_foreground).count();
        let are_endpoints_dark =
            requested.has_coordinates() && dark_endpoint_count == requested.locs().count();
        // On a dark background, such as a blackboard, the light strokes are the walls.
        let may_have_dark_background = can_invert && image.is_mostly_dark;
        if may_have_dark_background && are_endpoints_dark {
            polarity = Polarity::Light;
            continue;
        }
        let do_endpoints_conflict = may_have_dark_background && dark_endpoint_count > 0;
        if do_endpoints_conflict
            || can_invert && are_endpoints_dark && may_foreground_be_floor(&image, &requested)
        {
            return Err(ImageAmbiguity::Polarity);
        }
        let consensus = threshold_consensus::find_consensus(&image, &requested);
        if may_have_dark_background && !matches!(consensus, Ok(Consensus { ambiguity: None, .. })) {
            if requested.start.is_some() {
                return Err(ImageAmbiguity::Polarity);
            }
            polarity = Polarity::Light;
            continue;
        }
        let Consensus { interpretation, ambiguity } = consensus?;
        if downscale_factor == min_factor
            || interpretation.interior.half_width >= MIN_DOWNSCALED_HALF_WIDTH_PIXELS
        {
            return Ok(ScannedMaze { interpretation, ambiguity, downscale_factor, polarity });
        }
        downscale_factor = (downscale_factor / 2).max(min_factor);
    }
}

/// Returns the pixel that contains `source_pixel` after the image is downscaled by `factor`.
fn downscale_loc(source_pixel: Loc, factor: usize) -> Loc {
    Loc::new(source_pixel.row / factor, source_pixel.col / factor)
}

/// Returns true if the foreground of `image` is wide enough to be the floor, and at least two
/// `requested` endpoints, which must all be on the foreground, are not on colour markers.
fn may_foreground_be_floor(image: &NormalizedImage, requested: &RequestedEndpoints) -> bool {
    let intensities = &image.foreground.values;
    let foreground_area = intensities.iter().filter(|&&value| value > POLARITY_THRESHOLD).count();
    let is_unsaturated =
        |&pixel: &Loc| image.chroma.get(pixel) <= Some(color_markers::SATURATED_CHROMA);
    foreground_area as f32 > MAX_WALL_FRACTION * intensities.len() as f32
        && requested.locs().filter(is_unsaturated).count() > 1
}

impl ScannedMaze {
    /// Returns true if the detected maze is unambiguous and has an outer wall.
    pub fn is_unambiguous_maze(&self) -> bool {
        self.ambiguity.is_none() && self.interpretation.interior.has_outer_wall()
    }

    /// Returns the endpoints as coordinates in the source `pixels`. Of two colour markers, a green
    /// one is the start.
    ///
    /// # Errors
    ///
    /// Returns the ambiguity of the interpretation, with its coordinates counted from `base`.
    pub fn get_source_endpoints(
        &self,
        pixels: &Pixels,
        base: Base,
        requested: &RequestedEndpoints,
    ) -> Result<Endpoints, ImageAmbiguity> {
        let factor = self.downscale_factor;
        let upscale_index = |index: usize, len: usize| (index * factor + factor / 2).min(len - 1);
        // A requested endpoint that was not snapped keeps its exact coordinates.
        let upscale = |loc: Loc| {
            let is_in_image = |pixel: &Loc| pixel.row < pixels.rows() && pixel.col < pixels.cols();
            let centre = Loc::new(
                upscale_index(loc.row, pixels.rows()),
                upscale_index(loc.col, pixels.cols()),
            );
            let mut candidates = requested.locs().filter(is_in_image);
            candidates.find(|&pixel| downscale_loc(pixel, factor) == loc).unwrap_or(centre)
        };
        let endpoints = match (&self.ambiguity, &self.interpretation.endpoints) {
            (None, Ok(endpoints)) => endpoints,
            (Some(ambiguity), _) | (_, Err(ambiguity)) => {
                return Err(ambiguity.clone().map_locs(|loc| base.to_external(upscale(loc))));
            }
        };
        let start = upscale(endpoints.start);
        let goals: Vec<_> = endpoints.goals.iter().copied().map(upscale).collect();
        if endpoints.are_from_markers && is_green(pixels, goals[0]) && !is_green(pixels, start) {
            return Ok((goals[0], vec![start]));
        }
        Ok((start, goals))
    }

    /// Returns the wall cells, or `None` if the walls do not lie on a regular grid. The second
    /// value is `endpoints` converted from source pixels to cells, provided that all those cells
    /// are floor.
    pub fn detect_cells(
        &self,
        endpoints: Option<&Endpoints>,
    ) -> Option<(BitGrid, Option<Endpoints>)> {
        let walls = &self.interpretation.interior.walls;
        let bounds = Rect::bounding_box(walls)?;
        let wall_cells = lattice::detect_cells(walls, bounds)?;
        // Maps `0..pixel_count` linearly to `0..cell_count`, and rounds to the nearest cell.
        let rescale_offset = |offset: usize, pixel_count: usize, cell_count: usize| {
            let max_offset = pixel_count - 1;
            (2 * offset.min(max_offset) * (cell_count - 1) + max_offset) / (2 * max_offset)
        };
        let find_floor_cell = |&source_pixel: &Loc| {
            let Loc { row, col } = downscale_loc(source_pixel, self.downscale_factor);
            let cell = Loc::new(
                rescale_offset(
                    row.saturating_sub(bounds.top_left.row),
                    bounds.rows(),
                    wall_cells.rows(),
                ),
                rescale_offset(
                    col.saturating_sub(bounds.top_left.col),
                    bounds.cols(),
                    wall_cells.cols(),
                ),
            );
            (!wall_cells.get(cell)).then_some(cell)
        };
        let endpoint_cells = endpoints.and_then(|(start, goals)| {
            Some((
                find_floor_cell(start)?,
                goals.iter().map(find_floor_cell).collect::<Option<_>>()?,
            ))
        });
        Some((wall_cells, endpoint_cells))
    }

    /// Returns the mask of everything that is not floor, at the resolution of the source `pixels`.
    pub fn into_walls(self, pixels: &Pixels) -> BitGrid {
        let mut floor = self.interpretation.floor;
        if self.downscale_factor > 1 {
            floor = floor.upscale(self.downscale_factor, pixels.rows(), pixels.cols());
        }
        floor.into_inverted()
    }
}

/// Returns true if green is the dominant channel of the pixel at `loc`.
fn is_green(pixels: &Pixels, loc: Loc) -> bool {
    let mut row = Vec::new();
    pixels.read_row(loc.row, &mut row);
    let [red, green, blue, _] = row[loc.col];
    green > red.max(blue).saturating_add(MIN_GREEN_EXCESS)
}
