//! Encodes a display list as a PNG, one row at a time.

use super::{Rasterizer, check_image_size};
use crate::geometry::Loc;
use crate::imaging::cell_geometry::CellGeometry;
use crate::imaging::overlay_metadata::{OverlayMetadata, RowSegment, compute_checksum};
use crate::write::display_list::{DisplayList, MARKER_EXTENT_RADII};
use crate::write::layout;
use crate::write::palette::PaletteIndex;
use crate::write::scene::Scene;
use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};
use std::io::{self, Write};

/// The maximum size of an `IDAT` chunk.
const IDAT_CHUNK_BYTES: usize = 64 << 10;
/// The maximum area of a PNG with an explicit cell size. The image reader can decode an RGB image
/// of this size.
const MAX_MEGAPIXELS: usize = 300;
/// The maximum radius of the area around an endpoint marker whose cells are recorded in the PNG's
/// text chunk. The limit bounds the size of that chunk. A maze with larger markers has a route that
/// covers walls too.
const MAX_COVERED_RADIUS_CELLS: usize = 32;

/// Writes `scene` as a PNG with the same content as [`svg`](crate::write::svg()).
///
/// A large maze gets one pixel per cell, unless [`Scene::cell_size`] is set. A [bare](Scene::bare)
/// scene has no margin and no numbering. Unless the scene is drawn on a source image, the PNG
/// records its cell size, so that the PNG can be read as the same maze.
///
/// # Errors
///
/// Fails if `out` does, if the route leaves the maze, or if the image is empty or too large.
pub fn png(scene: &Scene, out: &mut impl Write) -> io::Result<()> {
    let list =
        if scene.is_bare() { layout::lay_out_walls(scene)? } else { layout::lay_out_scene(scene)? };
    if let Some(cell_size) = scene.cell_size
        && list.scale > 1
    {
        check_image_size(list.pixel_width_and_height(), cell_size, MAX_MEGAPIXELS)?;
    }
    if scene.is_bare() {
        let metadata = get_geometry(scene, &list).to_text();
        return write_indexed_png(list, metadata, out);
    }
    if list.source_image.is_some() {
        return write_truecolour_png(list, None, out);
    }
    let overlay = OverlayMetadata {
        margin: list.margin,
        checksum: compute_checksum(&scene.maze.floor),
        covered_segments: list_covered_segments(scene),
    };
    let metadata = format!("{} {}", get_geometry(scene, &list).to_text(), overlay.to_text());
    if list.scale == 1 {
        write_indexed_png(list, metadata, out)
    } else {
        write_truecolour_png(list, Some(metadata), out)
    }
}

/// Returns the geometry with which `list` draws the cells of `scene`.
fn get_geometry(scene: &Scene, list: &DisplayList) -> CellGeometry {
    let (rows, cols) = (scene.maze.rows(), scene.maze.cols());
    CellGeometry { rows, cols, scale: list.scale, pitch: layout::select_pitch(scene) }
}

/// Returns the rows of a square of cells around the start and around the main goal of `scene`.
fn list_covered_segments(scene: &Scene) -> Vec<RowSegment> {
    let maze = scene.maze;
    // The reader discards the marker's outline and two more pixels.
    let marker_extent = (MARKER_EXTENT_RADII * layout::compute_marker_radius(maze)) as usize;
    let radius = (marker_extent + 3).min(MAX_COVERED_RADIUS_CELLS);
    let get_span =
        |centre: usize, limit: usize| centre.saturating_sub(radius)..limit.min(centre + radius + 1);
    let mut segments = Vec::new();
    for endpoint in scene.start.into_iter().chain(scene.main_goal) {
        let cols = get_span(endpoint.col, maze.cols());
        for row in get_span(endpoint.row, maze.rows()) {
            let to_digit = |col| if maze.is_floor(Loc::new(row, col)) { '0' } else { '1' };
            let digits = cols.clone().map(to_digit).collect();
            segments.push(RowSegment { first_cell: Loc::new(row, cols.start), digits });
        }
    }
    segments
}

/// Writes `list` as an anti-aliased RGB PNG, or RGBA if its source image has an alpha channel.
/// `metadata` is the content of the text chunk, if any.
///
/// # Errors
///
/// Fails if `out` or the encoder does.
pub fn write_truecolour_png(
    list: DisplayList,
    metadata: Option<String>,
    out: &mut impl Write,
) -> io::Result<()> {
    let source_pixels = list.source_image.and_then(|image| image.pixels().ok());
    let mut rasterizer = Rasterizer::new(list);
    let has_alpha = source_pixels.is_some_and(|pixels| pixels.has_alpha());
    let mut encoder = Encoder::new(out, rasterizer.width as u32, rasterizer.height as u32);
    encoder.set_color(if has_alpha { ColorType::Rgba } else { ColorType::Rgb });
    if let Some(metadata) = metadata {
        encoder.add_text_chunk(CellGeometry::KEYWORD.into(), metadata)?;
    }
    // The noise in a photo does not compress at any level.
    encoder.set_deflate_compression(match source_pixels {
        Some(_) => DeflateCompression::FdeflateUltraFast,
        None => DeflateCompression::Level(2),
    });
    encoder.set_filter(Filter::Up);
    let mut pixels = Vec::new();
    write_rows(encoder, &mut rasterizer, |rasterizer, y, bytes| {
        rasterizer.render_rgba_row(y, &mut pixels);
        if has_alpha {
            bytes.extend_from_slice(pixels.as_flattened());
        } else {
            bytes.resize(3 * pixels.len(), 0);
            for (rgb, &[red, green, blue, _]) in bytes.as_chunks_mut().0.iter_mut().zip(&pixels) {
                *rgb = [red, green, blue];
            }
        }
    })
}

/// Writes `list` as an indexed PNG with the smallest sufficient bit depth. `metadata` is the
/// content of the text chunk.
fn write_indexed_png(list: DisplayList, metadata: String, out: &mut impl Write) -> io::Result<()> {
    let (bit_depth, colour_count) = if !list.unit_colours.is_empty() {
        (BitDepth::Eight, PaletteIndex::COUNT)
    } else if !list.shapes.is_empty() {
        (BitDepth::Four, PaletteIndex::NAMED_COUNT)
    } else {
        (BitDepth::One, 2)
    };
    let mut rasterizer = Rasterizer::new(list);
    let Rasterizer { width, height, .. } = rasterizer;
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(bit_depth);
    encoder.add_text_chunk(CellGeometry::KEYWORD.into(), metadata)?;
    encoder.set_palette(rasterizer.palette[..colour_count.into()].as_flattened().to_vec());
    // The numbered levels have a fixed cost per row, which dominates in a tall, narrow image.
    let is_narrow = height > 16 * width.max(1000);
    encoder.set_deflate_compression(match rasterizer.list.scale {
        _ if is_narrow => DeflateCompression::FdeflateUltraFast,
        // At one pixel per cell a maze is close to noise, so a higher level gains little.
        1 => DeflateCompression::Level(2),
        _ => DeflateCompression::Level(6),
    });
    encoder.set_filter(Filter::NoFilter);
    write_rows(encoder, &mut rasterizer, |rasterizer, y, bytes| {
        let row = rasterizer.render_indexed_row(y);
        match bit_depth {
            BitDepth::One => pack_indices::<8>(row, width, bytes),
            BitDepth::Four => pack_indices::<2>(row, width, bytes),
            _ => pack_indices::<1>(row, width, bytes),
        }
    })
}

/// Appends the first `width` indices of `row` to `bytes`, packed from the most significant bit.
/// `row` must be padded to a multiple of `PIXELS_PER_BYTE`.
fn pack_indices<const PIXELS_PER_BYTE: usize>(
    row: &[PaletteIndex],
    width: usize,
    bytes: &mut Vec<u8>,
) {
    let pack_byte = |indices: &[PaletteIndex; PIXELS_PER_BYTE]| {
        indices
            .iter()
            .fold(0_u8, |byte, index| byte.unbounded_shl(8 / PIXELS_PER_BYTE as u32) | index.0)
    };
    bytes.extend(row.as_chunks().0[..width.div_ceil(PIXELS_PER_BYTE)].iter().map(pack_byte));
}

/// Writes the header and the rows of `rasterizer`. `encode_row` appends the bytes of a row to an
/// empty buffer, and is not called for a row that repeats the one above.
fn write_rows<W: Write>(
    encoder: Encoder<W>,
    rasterizer: &mut Rasterizer,
    mut encode_row: impl FnMut(&mut Rasterizer, usize, &mut Vec<u8>),
) -> io::Result<()> {
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(IDAT_CHUNK_BYTES)?;
    let mut bytes = Vec::new();
    for y in 0..rasterizer.height {
        if rasterizer.is_row_distinct[y] {
            bytes.clear();
            encode_row(rasterizer, y, &mut bytes);
        }
        stream.write_all(&bytes)?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
