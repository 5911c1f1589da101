//! Recovers the maze from a PNG on which this program drew a route, endpoint markers or a heat map.
//!
//! Each cell is classified by its uncovered pixels. The geometry comes from the text chunk, or is
//! inferred from the layouts of releases 0.2.0 and 0.3.0, whose constants are repeated here.

mod classified_image;
mod layout;

use crate::bitgrid::BitGrid;
use crate::imaging::cell_geometry::CellGeometry;
use crate::imaging::overlay_metadata::{OverlayMetadata, compute_checksum};
use crate::imaging::source_image::SourceImage;
use crate::read::error::{ImageAmbiguity, Result};
use classified_image::{ClassifiedImage, PixelClass};
use layout::{Layout, Release};
use std::cmp::Reverse;

/// The first three palette entries of release 0.2.0: wall, floor and reachable floor.
const PALETTE_0_2: &[u8] = b"\x2b\x36\x48\xfc\xfb\xf7\xa9\xd3\xf5";
/// The first three palette entries since release 0.3.0, in which the floor is pure white.
const PALETTE_0_3: &[u8] = b"\x2b\x36\x48\xff\xff\xff\xa9\xd3\xf5";

/// Returns the wall cells, or `None` if `source` is not a PNG on which this program drew an
/// overlay: a route, endpoint markers or a heat map.
///
/// # Errors
///
/// Fails if `source` cannot be decoded, was edited, has an unknown cell size, or has cells that
/// the overlay covers completely.
pub fn read_walls(source: &SourceImage) -> Result<Option<BitGrid>> {
    for chunk in source.find_png_chunks(b"tEXt") {
        if let Some(geometry) = CellGeometry::parse_chunk(chunk) {
            let Some(metadata) = OverlayMetadata::parse_chunk(chunk) else { return Ok(None) };
            return read_with_metadata(source, geometry, &metadata).map(Some);
        }
    }
    read_without_metadata(source)
}

/// Returns the wall cells of a PNG that records its `geometry`, verified against the checksum in
/// `metadata`.
fn read_with_metadata(
    source: &SourceImage,
    geometry: CellGeometry,
    metadata: &OverlayMetadata,
) -> Result<BitGrid> {
    let CellGeometry { rows, cols, scale, .. } = geometry;
    let stale_error = ImageAmbiguity::StaleMetadata { rows, cols };
    let pixels = source.pixels()?;
    let padding = metadata.margin.saturating_mul(scale).saturating_mul(2);
    let expected_size = geometry.width_and_height().map(|side| side.saturating_add(padding));
    if expected_size != [pixels.cols(), pixels.rows()] {
        return Err(stale_error.into());
    }
    let image = ClassifiedImage::new(pixels);
    let layout = Layout { geometry, margin: metadata.margin, release: Release::V0_3 };
    let counts = image.count_pixels(layout);
    let walls = image.classify_cells(layout, &counts, |cell| metadata.is_wall(cell))?;
    let floor = walls.into_inverted();
    if compute_checksum(&floor) != metadata.checksum {
        let is_covered = image.has_wide_route(layout);
        return Err(if is_covered { ImageAmbiguity::CoveredCells } else { stale_error }.into());
    }
    Ok(floor.into_inverted())
}

/// Returns the wall cells of a PNG that has no text chunk, by testing each [`Layout`] that gives
/// the image's size. Returns `None` if its colours show that this program did not write it.
fn read_without_metadata(source: &SourceImage) -> Result<Option<BitGrid>> {
    let palette = source.find_png_chunk(b"PLTE").unwrap_or_default();
    let release = if palette.starts_with(PALETTE_0_2) { Release::V0_2 } else { Release::V0_3 };
    let has_known_palette = release == Release::V0_2 || palette.starts_with(PALETTE_0_3);
    let is_rgb = matches!(source.find_png_chunk(b"IHDR"), Some([.., 8, 2, 0, 0, 0]));
    if !has_known_palette && !is_rgb {
        return Ok(None);
    }
    let pixels = source.pixels()?;
    let image = ClassifiedImage::new(pixels);
    let has_markers = image.contains(PixelClass::Start) || image.contains(PixelClass::Goal);
    let has_known_colours = has_known_palette
        || image.has_saturated_pixel && (has_markers || image.contains(PixelClass::Wall));
    if !has_known_colours {
        return Ok(None);
    }
    let mut layouts = layout::list_layouts(pixels.cols(), pixels.rows(), release);
    // A grid that subdivides the cells also fits the walls, so the largest cells are tried first.
    layouts.sort_by_key(|layout| Reverse(layout.geometry.scale * layout.geometry.pitch));
    let best_match = layouts
        .into_iter()
        .filter(|&layout| image.matches_start_marker(layout))
        .map(|layout| (layout, image.count_pixels(layout)))
        .find(|(layout, counts)| image.matches_cells(*layout, counts));
    let Some((layout, counts)) = best_match else {
        let is_solved = has_known_palette || has_markers && image.contains(PixelClass::Wall);
        return if is_solved { Err(ImageAmbiguity::UnknownCellSize.into()) } else { Ok(None) };
    };
    if image.has_wide_route(layout) {
        return Err(ImageAmbiguity::CoveredCells.into());
    }
    // If a marker covers only one cell, that is its endpoint, which both releases require to be floor.
    let mut unused_markers = vec![PixelClass::Start, PixelClass::Goal];
    let resolve_covered = |cell| {
        let class = image.get(layout.get_centre_pixel(cell));
        unused_markers.swap_remove(unused_markers.iter().position(|&marker| marker == class)?);
        Some(false)
    };
    image.classify_cells(layout, &counts, resolve_covered).map(Some)
}
