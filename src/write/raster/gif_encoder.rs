//! Encodes successive RGBA images as the frames of a GIF, each with only the pixels that changed.

use super::{CHUNK_PIXELS, Rasterizer};
use crate::imaging::source_image::Rgba;
use crate::util::parallel;
use crate::write::palette::{PaletteIndex, Rgb, interpolate_rgb};
use rustc_hash::FxHashMap;
use std::io::{self, Write};

/// The number of intermediate colours between each pair of named colours of [`PaletteIndex`], for
/// anti-aliased edges.
const BLENDS_PER_PAIR: u8 = 6;
/// The colour index of a pixel that keeps its value from the previous frame.
const TRANSPARENT_INDEX: u8 = u8::MAX;
/// The total size at which the pending frames are compressed, in parallel.
const BATCH_PIXELS: usize = 2 << 20;

/// A GIF encoder that writes only the pixels that differ from the previous frame.
pub struct DeltaEncoder<W: Write> {
    encoder: gif::Encoder<W>,
    /// The pixel rows of the previous frame.
    previous_rows: Vec<Vec<Rgba>>,
    /// The frames that have not been compressed and written yet.
    pending_frames: Vec<gif::Frame<'static>>,
    quantizer: Quantizer,
}

impl<W: Write> DeltaEncoder<W> {
    /// Writes the header of a looping GIF of `width` by `height` pixels.
    pub fn new(width: usize, height: usize, out: W) -> io::Result<Self> {
        let palette = build_palette();
        let mut encoder =
            gif::Encoder::new(out, width as u16, height as u16, palette.as_flattened())
                .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self {
            encoder,
            previous_rows: vec![vec![[0; 4]; width]; height],
            pending_frames: Vec::new(),
            quantizer: Quantizer { palette, cache: FxHashMap::default() },
        })
    }

    /// Appends a frame that lasts `delay` centiseconds. `dirty_rows` are the pixel rows of
    /// `rasterizer` that may have changed, in ascending order and covering whole rows of background
    /// cells.
    pub fn push_frame(
        &mut self,
        rasterizer: &mut Rasterizer,
        dirty_rows: &[usize],
        delay: u16,
    ) -> io::Result<()> {
        let width = rasterizer.width;
        let top = dirty_rows.first().copied().unwrap_or(0);
        let height = dirty_rows.last().map_or(1, |bottom| bottom + 1 - top);
        let mut indices = vec![TRANSPARENT_INDEX; width * height];
        let mut pixels = Vec::new();
        for &y in dirty_rows {
            let offset = (y - top) * width;
            if rasterizer.is_row_distinct[y] {
                rasterizer.render_rgba_row(y, &mut pixels);
                let row_indices = &mut indices[offset..offset + width];
                self.quantizer.quantize_changes(&self.previous_rows[y], &pixels, row_indices);
            } else {
                indices.copy_within(offset - width..offset, offset);
            }
            self.previous_rows[y].copy_from_slice(&pixels);
        }
        let frame = crop_to_changes(&indices, width, top);
        self.pending_frames.push(gif::Frame { delay, ..frame });
        if self.count_pending_pixels() >= BATCH_PIXELS { self.flush_frames() } else { Ok(()) }
    }

    /// Writes the pending frames and the trailer.
    pub fn finish(mut self) -> io::Result<()> {
        self.flush_frames()?;
        self.encoder.into_inner().map(|_| ()).map_err(io::Error::other)
    }

    fn count_pending_pixels(&self) -> usize {
        self.pending_frames.iter().map(|frame| frame.buffer.len()).sum()
    }

    /// Compresses and writes the pending frames.
    fn flush_frames(&mut self) -> io::Result<()> {
        let pixel_count = self.count_pending_pixels();
        parallel::map_if_large(
            pixel_count,
            &mut self.pending_frames,
            gif::Frame::make_lzw_pre_encoded,
        );
        self.pending_frames
            .drain(..)
            .try_for_each(|frame| self.encoder.write_lzw_pre_encoded_frame(&frame))
            .map_err(io::Error::other)
    }
}

/// Returns the smallest frame that contains every opaque pixel of `indices`, which are rows of
/// `width` pixels from row `top` of the image.
fn crop_to_changes(indices: &[u8], width: usize, top: usize) -> gif::Frame<'static> {
    // The minimum is `TRANSPARENT_INDEX` only in a column or a row without any change.
    let mut col_minima = vec![TRANSPARENT_INDEX; width];
    let accumulate_row = |row: &[u8]| {
        col_minima.iter_mut().zip(row).for_each(|(minimum, &index)| *minimum = index.min(*minimum));
        row.iter().copied().fold(TRANSPARENT_INDEX, u8::min)
    };
    let row_minima = Vec::from_iter(indices.chunks(width).map(accumulate_row));
    // A frame without any change has one transparent pixel.
    let find_opaque_range = |minima: &[u8]| {
        let is_opaque = |&index: &u8| index != TRANSPARENT_INDEX;
        minima.iter().position(is_opaque).unwrap_or(0)
            ..minima.iter().rposition(is_opaque).unwrap_or(0) + 1
    };
    let (rows, cols) = (find_opaque_range(&row_minima), find_opaque_range(&col_minima));
    let cropped_rows = indices.chunks(width).skip(rows.start).take(rows.len());
    gif::Frame {
        top: (top + rows.start) as u16,
        left: cols.start as u16,
        width: cols.len() as u16,
        height: rows.len() as u16,
        transparent: Some(TRANSPARENT_INDEX),
        buffer: Vec::from_iter(cropped_rows.map(|row| &row[cols.clone()])).concat().into(),
        ..gif::Frame::default()
    }
}

/// Maps colours to indices in the global colour table.
struct Quantizer {
    palette: Vec<Rgb>,
    /// The results of [`Self::quantize_pixel`].
    cache: FxHashMap<Rgba, u8>,
}

impl Quantizer {
    /// Sets the element of `indices` for each of `pixels` that differs from `previous_pixels`.
    fn quantize_changes(&mut self, previous_pixels: &[Rgba], pixels: &[Rgba], indices: &mut [u8]) {
        if pixels == previous_pixels {
            return;
        }
        let chunks = pixels.chunks(CHUNK_PIXELS).zip(previous_pixels.chunks(CHUNK_PIXELS));
        for ((pixels, previous_pixels), indices) in chunks.zip(indices.chunks_mut(CHUNK_PIXELS)) {
            if pixels != previous_pixels {
                for ((&pixel, &previous), index) in pixels.iter().zip(previous_pixels).zip(indices)
                {
                    if pixel != previous {
                        *index = self.quantize_pixel(pixel);
                    }
                }
            }
        }
    }

    /// Returns the index of the palette colour with the smallest Euclidean distance to `pixel`.
    fn quantize_pixel(&mut self, pixel: Rgba) -> u8 {
        let compute_squared_distance = |colour: &Rgb| -> u32 {
            colour
                .iter()
                .zip(pixel)
                .map(|(&candidate, actual)| u32::from(candidate.abs_diff(actual)).pow(2))
                .sum()
        };
        let find_nearest = || {
            (0..self.palette.len())
                .min_by_key(|&index| compute_squared_distance(&self.palette[index]))
        };
        *self.cache.entry(pixel).or_insert_with(|| find_nearest().unwrap_or(0) as u8)
    }
}

/// Returns the named colours, followed by [`BLENDS_PER_PAIR`] blends of each pair of them.
fn build_palette() -> Vec<Rgb> {
    let named_colours: Vec<_> = PaletteIndex::iter_all()
        .take(PaletteIndex::NAMED_COUNT.into())
        .map(PaletteIndex::to_rgb)
        .collect();
    let mut palette = named_colours.clone();
    for (index, &from) in named_colours.iter().enumerate() {
        for &to in &named_colours[..index] {
            let fractions =
                (1..=BLENDS_PER_PAIR).map(|step| f32::from(step) / f32::from(BLENDS_PER_PAIR + 1));
            palette.extend(fractions.map(|fraction| interpolate_rgb(from, to, fraction)));
        }
    }
    palette
}
