//! Separates the foreground strokes from the background, whatever their colour and the illumination.

use super::scanned::Polarity;
use crate::imaging::array2::Array2;
use crate::imaging::source_image::Pixels;
use std::ops::Range;

/// The number of square blocks of pixels, along the image's longer side, in which the illumination
/// is measured.
const BLOCKS_PER_SIDE: usize = 96;
/// The radius of the morphological closing that estimates the background, in blocks (see
/// [`BLOCKS_PER_SIDE`]). A dark area narrower than the closing's diameter is foreground, and a
/// wider area is a shadow.
const CLOSING_RADIUS_BLOCKS: usize = 8;
/// An image is mostly dark if over two thirds of its pixels have a lower brightness than this.
const DARK_BACKGROUND_BRIGHTNESS: u8 = 80;
/// An opaque pixel can be background if each of its channels is at least this.
const MIN_LIGHT_BACKGROUND_CHANNEL: u8 = 200;

/// A downsampled image, corrected for uneven illumination.
pub struct NormalizedImage {
    /// The foreground intensity of each pixel, from 0 for background to 255 for full contrast.
    pub foreground: Array2<u8>,
    /// The largest channel of each pixel minus its smallest.
    pub chroma: Array2<u8>,
    /// Whether most pixels had the brightness expected of walls, dark or light, before the
    /// illumination was corrected, as on a blackboard.
    pub is_mostly_dark: bool,
}

impl NormalizedImage {
    /// Averages each square of `downscale_factor` by `downscale_factor` `pixels`, and measures its
    /// contrast with the background. `polarity` tells whether the foreground is dark or light.
    pub fn new(pixels: &Pixels, downscale_factor: usize, polarity: Polarity) -> Self {
        let is_background_transparent = pixels.has_alpha() && has_transparent_background(pixels);
        let is_foreground_light = polarity == Polarity::Light;
        let [rows, cols] =
            [pixels.rows(), pixels.cols()].map(|side| side.div_ceil(downscale_factor));
        let mut brightness = Array2::with_capacity(rows, cols);
        let mut chroma = Array2::with_capacity(rows, cols);
        let mut row = Vec::new();
        // For each source column, the sums of brightness and of chroma over `source_rows`.
        let mut column_sums = vec![[0_u16; 2]; pixels.cols()];
        for first_row in (0..pixels.rows()).step_by(downscale_factor) {
            let source_rows = first_row..pixels.rows().min(first_row + downscale_factor);
            column_sums.fill([0; 2]);
            for y in source_rows.clone() {
                pixels.read_row(y, &mut row);
                for (sums, &[red, green, blue, alpha]) in column_sums.iter_mut().zip(&row) {
                    let min_channel = red.min(green).min(blue);
                    let max_channel = red.max(green).max(blue);
                    let intensity = if is_background_transparent {
                        255
                    } else if is_foreground_light {
                        max_channel
                    } else {
                        255 - min_channel
                    };
                    let premultiply = |value: u8| (u16::from(value) * (u16::from(alpha) + 1)) >> 8;
                    let [brightness_sum, chroma_sum] = *sums;
                    *sums = [
                        brightness_sum + 255 - premultiply(intensity),
                        chroma_sum + premultiply(max_channel - min_channel),
                    ];
                }
            }
            for (plane_index, plane) in [&mut brightness, &mut chroma].into_iter().enumerate() {
                let compute_mean = |block: &[[u16; 2]]| {
                    let total: u32 = block.iter().map(|sums| u32::from(sums[plane_index])).sum();
                    (total / (block.len() * source_rows.len()) as u32) as u8
                };
                match downscale_factor {
                    1 => {
                        plane.values.extend(column_sums.iter().map(|sums| sums[plane_index] as u8))
                    }
                    _ => {
                        plane.values.extend(column_sums.chunks(downscale_factor).map(compute_mean))
                    }
                }
            }
        }
        let dark_count =
            brightness.values.iter().filter(|&&value| value < DARK_BACKGROUND_BRIGHTNESS).count();
        let is_mostly_dark = 3 * dark_count > 2 * brightness.values.len();
        Self { foreground: correct_illumination(brightness), chroma, is_mostly_dark }
    }

    /// Returns the number of pixels that have each foreground intensity.
    pub fn compute_histogram(&self) -> [u64; 256] {
        // Adjacent pixels are often equal. Four interleaved histograms keep their increments
        // independent of each other.
        let mut histograms = [[0; 256]; 4];
        for (index, &intensity) in self.foreground.values.iter().enumerate() {
            histograms[index % 4][usize::from(intensity)] += 1;
        }
        std::array::from_fn(|intensity| histograms.iter().map(|counts| counts[intensity]).sum())
    }
}

/// Returns true if all opaque `pixels` are foreground: they are the minority, or there is a
/// substantial transparent area and almost nothing dark is drawn on them. Only a sample of the rows
/// is examined.
fn has_transparent_background(pixels: &Pixels) -> bool {
    let mut row = Vec::new();
    let [mut transparent_count, mut light_count, mut dark_count] = [0_usize; 3];
    for y in (0..pixels.rows()).step_by((pixels.rows() / 200) | 1) {
        pixels.read_row(y, &mut row);
        for &[red, green, blue, alpha] in &row {
            if alpha < 128 {
                transparent_count += 1;
            } else if red.min(green).min(blue) < MIN_LIGHT_BACKGROUND_CHANNEL {
                dark_count += 1;
            } else {
                light_count += 1;
            }
        }
    }
    let is_mostly_transparent = transparent_count > light_count + dark_count;
    let has_only_light_strokes =
        4 * transparent_count > light_count && 100 * dark_count < light_count;
    is_mostly_transparent || has_only_light_strokes
}

/// Converts `brightness` to foreground intensity by flat-field correction: each pixel is divided
/// by the brightness of the nearby background, and then inverted.
fn correct_illumination(mut brightness: Array2<u8>) -> Array2<u8> {
    let (rows, cols) = (brightness.rows(), brightness.cols);
    let block_side = (cols.max(rows) / BLOCKS_PER_SIDE).max(2);
    let block_cols = cols.div_ceil(block_side);
    let mut block_maxima =
        Array2 { values: vec![0_u8; block_cols * rows.div_ceil(block_side)], cols: block_cols };
    for (y, row) in brightness.values.chunks(cols).enumerate().step_by(1 + block_side / 8) {
        let row_maxima = &mut block_maxima.values[y / block_side * block_cols..];
        for (maximum, segment) in row_maxima.iter_mut().zip(row.chunks(block_side)) {
            *maximum = segment.iter().fold(*maximum, |maximum, &value| maximum.max(value));
        }
    }
    // This limits the gain, so that a dark surface around the page stays dark.
    let min_background = (block_maxima.values.iter().max().unwrap_or(&0) / 3).max(1);
    // A dilation followed by an erosion is a morphological closing, which removes the strokes.
    let background = apply_window_filter(&apply_window_filter(&block_maxima, u8::max), u8::min);
    // The gain for each column, with eight fractional bits.
    let mut gains = Vec::new();
    for (y, row) in brightness.values.chunks_mut(cols).enumerate() {
        if y % block_side == 0 {
            let compute_gain = |&level: &u8| (255 << 8) / u32::from(level.max(min_background));
            let block_gains = background.row(y / block_side).iter().map(compute_gain);
            gains = block_gains.flat_map(|gain| std::iter::repeat_n(gain, block_side)).collect();
        }
        for (value, gain) in row.iter_mut().zip(&gains) {
            *value = 255 - ((u32::from(*value) * gain + 255) >> 8).min(255) as u8;
        }
    }
    brightness
}

/// Returns the result of `reduce`, a minimum or a maximum, over the square window of radius
/// [`CLOSING_RADIUS_BLOCKS`] around each of `blocks`. The filter is applied one axis at a time.
fn apply_window_filter(blocks: &Array2<u8>, reduce: fn(u8, u8) -> u8) -> Array2<u8> {
    let (rows, cols) = (blocks.rows(), blocks.cols);
    let get_window = |centre: usize, len: usize| {
        centre.saturating_sub(CLOSING_RADIUS_BLOCKS)..len.min(centre + CLOSING_RADIUS_BLOCKS + 1)
    };
    let filter_horizontally = |index: usize| {
        let window = &blocks.row(index / cols)[get_window(index % cols, cols)];
        window.iter().copied().fold(blocks.values[index], reduce)
    };
    let row_filtered: Vec<_> = (0..rows * cols).map(filter_horizontally).collect();
    let filter_vertically = |index: usize| {
        let window =
            get_window(index / cols, rows).map(|row| row_filtered[row * cols + index % cols]);
        window.fold(row_filtered[index], reduce)
    };
    Array2 { values: (0..rows * cols).map(filter_vertically).collect(), cols }
}

/// Returns Otsu's threshold for `histogram`: the one that maximizes the between-class variance.
pub fn compute_otsu_threshold(histogram: &[u64; 256]) -> usize {
    let compute_count_and_sum = |intensities: Range<usize>| {
        intensities.fold((0.0, 0.0), |(count, sum), intensity| {
            let frequency = histogram[intensity];
            (count + frequency as f64, sum + (intensity as u64 * frequency) as f64)
        })
    };
    let compute_variance = |threshold| {
        let (background_count, background_sum) = compute_count_and_sum(0..threshold);
        let (foreground_count, foreground_sum) = compute_count_and_sum(threshold..256);
        let weight = background_count * foreground_count;
        if weight > 0.0 {
            weight * (background_sum / background_count - foreground_sum / foreground_count).powi(2)
        } else {
            0.0
        }
    };
    let variances: Vec<_> = (0..256).map(compute_variance).collect();
    let max_variance = variances.iter().copied().fold(0.0, f64::max);
    // In a noise-free image many thresholds tie, and their median is farthest from both classes.
    let optimal_thresholds: Vec<_> =
        (0..256).filter(|&threshold| variances[threshold] == max_variance).collect();
    optimal_thresholds[optimal_thresholds.len() / 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn otsu_threshold_is_midway_between_two_peaks() {
        let mut histogram = [0; 256];
        (histogram[20], histogram[200]) = (900, 100);
        assert_eq!(compute_otsu_threshold(&histogram), 111);
    }
}
