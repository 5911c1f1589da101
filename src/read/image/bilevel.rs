//! Decodes an image that has one dark colour and one light colour. Transparent pixels are light.

use crate::bitgrid::{BitGrid, BitRow};
use crate::imaging::source_image::{DeclaredSize, DecodeError, Rgba, SourceImage, convert_to_rgba};
use image::ImageFormat;
use std::io::Cursor;

/// JPEG compression changes a channel of black or white by less than this.
const JPEG_TOLERANCE: u8 = 48;
/// Replaces [`JPEG_TOLERANCE`] for a JPEG whose cells are single pixels, because such an image
/// compresses with more error.
const PIXEL_MAZE_JPEG_TOLERANCE: u8 = 120;
/// The memory limit for the PNG decoder's own buffers.
const MAX_PNG_BUFFER_BYTES: usize = 256 << 20;

/// Returns true if the pixel is at least half opaque and its Rec. 601 luma is below 128.
fn is_dark([red, green, blue, alpha]: Rgba) -> bool {
    (alpha >= 128)
        & (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) < 128_000)
}

/// The light colour and the dark colour that have been seen so far.
#[derive(Default)]
struct BilevelPalette {
    light: Option<Rgba>,
    dark: Option<Rgba>,
}

impl BilevelPalette {
    /// Records `colour`, or returns false if it would be a second light or a second dark colour.
    /// All fully transparent colours count as one.
    fn try_insert(&mut self, colour: Rgba) -> bool {
        let colour = if colour[3] == 0 { [0; 4] } else { colour };
        let entry = if is_dark(colour) { &mut self.dark } else { &mut self.light };
        *entry.get_or_insert(colour) == colour
    }

    /// Returns true if each of `pixels` equals a recorded colour. It has no branch per pixel, so
    /// that it is vectorized.
    fn contains_all(&self, pixels: &[Rgba]) -> bool {
        // The placeholder for an empty palette is transparent, and so a valid light colour.
        let fallback = self.light.or(self.dark).unwrap_or([1, 2, 3, 0]);
        let [light, dark] =
            [self.light, self.dark].map(|colour| u32::from_ne_bytes(colour.unwrap_or(fallback)));
        let words = pixels.iter().map(|&pixel| u32::from_ne_bytes(pixel));
        words.fold(true, |all_match, word| all_match & ((word == light) | (word == dark)))
    }
}

/// Returns the mask of the dark pixels, or `None` if `image` has more than one light colour or
/// more than one dark colour.
///
/// # Errors
///
/// Fails if `image` cannot be decoded.
pub fn decode_dark_mask(image: &SourceImage) -> Result<Option<BitGrid>, DecodeError> {
    if image.format == ImageFormat::Png {
        let limits = png::Limits { bytes: MAX_PNG_BUFFER_BYTES };
        let decoder = png::Decoder::new_with_limits(Cursor::new(&image.bytes[..]), limits);
        let mut reader = decoder.read_info().map_err(DecodeError::from_message)?;
        let info = reader.info();
        let rows = info.height as usize;
        let decoded_bytes = rows.saturating_mul(info.raw_row_length() - 1);
        image.check_size(DeclaredSize { rows, cols: info.width as usize, decoded_bytes })?;
        let is_streamable = !info.interlaced
            && info.bit_depth != png::BitDepth::Sixteen
            && image.find_png_chunk(b"eXIf").is_none();
        let channel_count = info.color_type.samples();
        if is_streamable && channel_count == 1 {
            return stream_single_channel_png(reader);
        }
        // Allocating all the pixels costs as much as decompressing them.
        if is_streamable && info.trns.is_none() && !image.is_decoded() {
            return threshold_rows(image.format, info.width as usize, |row| {
                let next_row = reader.next_row().map_err(DecodeError::from_message)?;
                Ok(next_row
                    .map(|bytes| convert_to_rgba(bytes.data(), channel_count, row))
                    .is_some())
            });
        }
    }
    let pixels = image.pixels()?;
    let mut row_indices = 0..pixels.rows();
    threshold_rows(image.format, pixels.cols(), |row| {
        Ok(row_indices.next().map(|y| pixels.read_row(y, row)).is_some())
    })
}

/// Returns the mask of the dark pixels of an image in `format` that is `cols` pixels wide, or
/// `None` if the image has more than one light or one dark colour. `read_next_row` fills its
/// buffer, or returns false after the last row.
fn threshold_rows(
    format: ImageFormat,
    cols: usize,
    mut read_next_row: impl FnMut(&mut Vec<Rgba>) -> Result<bool, DecodeError>,
) -> Result<Option<BitGrid>, DecodeError> {
    let mut palette = BilevelPalette::default();
    let mut dark_mask = BitGrid::new(0, cols);
    let mut bits = BitRow::default();
    let mut row = Vec::new();
    let mut is_noisy = false;
    while read_next_row(&mut row)? {
        let is_bilevel = if format == ImageFormat::Jpeg {
            is_noisy = is_noisy || !is_black_and_white(&row, JPEG_TOLERANCE);
            !is_noisy || is_black_and_white(&row, PIXEL_MAZE_JPEG_TOLERANCE)
        } else {
            palette.contains_all(&row) || row.iter().all(|&pixel| palette.try_insert(pixel))
        };
        if !is_bilevel {
            return Ok(None);
        }
        match palette.dark {
            // One comparison per pixel is faster than computing its luma.
            Some(dark) => bits.set_from_predicate(&row, |pixel| {
                u32::from_ne_bytes(pixel) == u32::from_ne_bytes(dark)
            }),
            None => bits.set_from_predicate(&row, is_dark),
        }
        dark_mask.push_row(&bits);
    }
    Ok((!is_noisy || approximate_half_width(&dark_mask) < 1.0).then_some(dark_mask))
}

/// Returns true if each of `pixels` differs from black or from white by less than `tolerance`.
fn is_black_and_white(pixels: &[Rgba], tolerance: u8) -> bool {
    pixels.iter().fold(true, |all_match, pixel| {
        let is_black = pixel[..3].iter().all(|&channel| channel < tolerance);
        let is_white = pixel.iter().all(|&channel| channel > 255 - tolerance);
        all_match & (is_black | is_white)
    })
}

/// Returns true if `image` has the two-colour palette that this program writes. Its background is
/// white, or off-white in a file from an earlier release.
pub fn has_writer_palette(image: &SourceImage) -> bool {
    matches!(
        image.find_png_chunk(b"PLTE"),
        Some([0x2b, 0x36, 0x48, 0xff, 0xff, 0xff] | [0x2b, 0x36, 0x48, 0xfc, 0xfb, 0xf7])
    )
}

/// Returns the floor area divided by the perimeter of `walls`, which approximates half the width of
/// a corridor without a distance transform.
pub fn approximate_half_width(walls: &BitGrid) -> f64 {
    (walls.area() - walls.count_ones()) as f64 / walls.perimeter() as f64
}

/// Returns the mask of the dark pixels of a greyscale or indexed PNG, or `None` if the PNG has more
/// than one light or one dark colour. Rows are decoded one at a time, with one table lookup per
/// byte.
fn stream_single_channel_png(
    mut reader: png::Reader<Cursor<&[u8]>>,
) -> Result<Option<BitGrid>, DecodeError> {
    let cols = reader.info().width as usize;
    let bit_depth = reader.info().bit_depth as usize;
    let pixels_per_byte = 8 / bit_depth;
    let value_count = 1 << bit_depth;
    let colours: Vec<_> =
        (0..value_count).map(|sample| decode_sample(reader.info(), sample, value_count)).collect();
    let unpack_colours = |byte: usize| {
        (0..pixels_per_byte)
            .map(move |index| (byte >> (8 - bit_depth * (index + 1))) % value_count)
            .map(|sample| colours[sample])
    };
    let dark_bits_by_byte: [u8; 256] = std::array::from_fn(|byte| {
        unpack_colours(byte)
            .enumerate()
            .map(|(index, colour)| u8::from(is_dark(colour)) << index)
            .sum()
    });
    // If the colour table is bilevel, no pixel needs to be validated.
    let mut table_palette = BilevelPalette::default();
    let is_table_bilevel = colours.iter().all(|&colour| table_palette.try_insert(colour));
    let max_validated_bytes = if is_table_bilevel { 0 } else { cols };

    let mut palette = BilevelPalette::default();
    let mut is_byte_validated = [false; 256];
    let mut dark_mask = BitGrid::new(0, cols);
    let mut bits = BitRow::default();
    while let Some(row) = reader.next_row().map_err(DecodeError::from_message)? {
        for (index, &byte) in row.data().iter().enumerate().take(max_validated_bytes) {
            if !is_byte_validated[usize::from(byte)] {
                // The last byte may end in padding.
                let pixel_count = (cols - index * pixels_per_byte).min(pixels_per_byte);
                let mut byte_colours = unpack_colours(byte.into()).take(pixel_count);
                if !byte_colours.all(|colour| palette.try_insert(colour)) {
                    return Ok(None);
                }
                is_byte_validated[usize::from(byte)] = pixel_count == pixels_per_byte;
            }
        }
        // Eight pixels occupy `bit_depth` bytes.
        let pack_dark_bits = |bytes: &[u8]| {
            bytes.iter().rfold(0, |packed, &byte| {
                packed << pixels_per_byte | u32::from(dark_bits_by_byte[usize::from(byte)])
            }) as u8
        };
        bits.assign_from_bytes(row.data().chunks(bit_depth).map(pack_dark_bits), cols);
        dark_mask.push_row(&bits);
    }
    Ok(Some(dark_mask))
}

/// Returns the colour of `sample`, a palette index or a grey level in `0..value_count`.
fn decode_sample(info: &png::Info, sample: usize, value_count: usize) -> Rgba {
    let transparency = info.trns.as_deref().unwrap_or_default();
    if info.color_type == png::ColorType::Indexed {
        let palette = info.palette.as_deref().unwrap_or_default();
        let [red, green, blue] = palette.as_chunks().0.get(sample).copied().unwrap_or_default();
        return [red, green, blue, transparency.get(sample).copied().unwrap_or(255)];
    }
    let grey = (sample * 255 / (value_count - 1)) as u8;
    let alpha = if transparency.last() == Some(&(sample as u8)) { 0 } else { 255 };
    [grey, grey, grey, alpha]
}
