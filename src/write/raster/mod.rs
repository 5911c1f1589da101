//! Rasterizes a display list one row at a time, so that a huge image is never in memory as a whole.

mod coverage;
mod font;
pub mod gif;
mod gif_encoder;
pub mod png;

use super::display_list::{DisplayList, Primitive, Shape};
use super::palette::{PaletteIndex, Rgb, interpolate_rgb};
use crate::bitgrid::{BitGrid, BitRow};
use crate::imaging::source_image::Rgba;
use crate::util::parallel;
use coverage::{Coverage, compute_coverage};
use std::io;
use std::num::NonZeroUsize;

/// The maximum width and height of an image with an explicit cell size. It is the limit of GIF.
const MAX_SIDE_PIXELS: usize = u16::MAX as usize;
/// The number of pixels that are compared at once, in order to skip the pixels that need no work.
const CHUNK_PIXELS: usize = 16;
/// The shapes of an image with this many pixels take about as long as a search does for one cell.
const PIXELS_PER_SEARCHED_CELL: usize = 4;

/// Checks the `width_and_height` of an image that results from an explicit `cell_size`.
///
/// # Errors
///
/// Fails if a side exceeds [`MAX_SIDE_PIXELS`], or if the area exceeds `max_megapixels`.
fn check_image_size(
    [width, height]: [usize; 2],
    cell_size: NonZeroUsize,
    max_megapixels: usize,
) -> io::Result<()> {
    if width.max(height) <= MAX_SIDE_PIXELS && width * height <= max_megapixels * 1_000_000 {
        return Ok(());
    }
    let message = format!(
        "cell size {cell_size} is too large: expected an image of at most {max_megapixels} \
         megapixels and {MAX_SIDE_PIXELS} pixels on a side, found {width}x{height}"
    );
    Err(io::Error::new(io::ErrorKind::InvalidInput, message))
}

/// Renders the rows of a display list on demand.
struct Rasterizer<'a> {
    list: DisplayList<'a>,
    /// The width of the image in pixels.
    width: usize,
    /// The height of the image in pixels.
    height: usize,
    /// The pixels that each shape of `list` covers, computed in advance.
    coverage_by_shape: Vec<Vec<Coverage>>,
    /// For each row, whether it may differ from the row above. An element is never cleared, so it
    /// also holds for every earlier state of `list`.
    is_row_distinct: Vec<bool>,
    /// The colour of each palette index.
    palette: [Rgb; PaletteIndex::COUNT as usize],
    /// A buffer for one row of a bit grid.
    row_bits: BitRow,
    /// A buffer for one row of pixels. It has eight spare elements, because rows are filled and
    /// packed eight pixels at a time.
    indexed_row: Vec<PaletteIndex>,
}

impl<'a> Rasterizer<'a> {
    /// Computes the pixels that each shape of `list` covers.
    fn new(list: DisplayList<'a>) -> Self {
        let [width, height] = list.pixel_width_and_height();
        let coverage_by_shape = parallel::map_if_large(
            width * height / PIXELS_PER_SEARCHED_CELL,
            &list.shapes,
            |shape| compute_coverage(&shape.primitive, &list),
        );
        let mut is_row_distinct: Vec<_> = (0..height).map(|y| y % list.scale == 0).collect();
        for coverage in coverage_by_shape.iter().flatten() {
            coverage.mark_distinct_rows(&mut is_row_distinct);
        }
        Self {
            width,
            height,
            coverage_by_shape,
            is_row_distinct,
            palette: std::array::from_fn(|index| PaletteIndex(index as u8).to_rgb()),
            row_bits: BitRow::default(),
            indexed_row: vec![PaletteIndex::FLOOR; width + 8],
            list,
        }
    }

    /// Replaces the primitive of the shape at `shape_index`, and recomputes its coverage.
    fn replace_primitive(&mut self, shape_index: usize, primitive: Primitive<'a>) {
        self.coverage_by_shape[shape_index] = compute_coverage(&primitive, &self.list);
        for coverage in &self.coverage_by_shape[shape_index] {
            coverage.mark_distinct_rows(&mut self.is_row_distinct);
        }
        self.list.shapes[shape_index].primitive = primitive;
    }

    /// Returns row `y` as palette indices without anti-aliasing, followed by eight padding
    /// elements.
    fn render_indexed_row(&mut self, y: usize) -> &[PaletteIndex] {
        let mut pixels = std::mem::take(&mut self.indexed_row);
        self.draw_background(y, &mut pixels, |colour| colour);
        self.draw_shapes(y, &mut pixels, |pixel, colour, alpha| {
            if alpha >= 0.5 {
                *pixel = colour;
            }
        });
        self.indexed_row = pixels;
        &self.indexed_row
    }

    /// Replaces the contents of `pixels` with row `y`, anti-aliased.
    fn render_rgba_row(&mut self, y: usize, pixels: &mut Vec<Rgba>) {
        let palette = self.palette;
        let to_rgb = |colour: PaletteIndex| palette[usize::from(colour.0)];
        if let Some(source_pixels) = self.list.source_image.and_then(|image| image.pixels().ok()) {
            source_pixels.read_row(y, pixels);
        } else {
            pixels.resize(self.width + 8, Rgba::default());
            self.draw_background(y, pixels, |colour| to_opaque_rgba(to_rgb(colour)));
            pixels.truncate(self.width);
        }
        self.draw_shapes(y, pixels, |pixel, colour, alpha| {
            composite_over(pixel, to_rgb(colour), alpha)
        });
    }

    /// Returns the row of [`DisplayList::background`] that contains pixel row `y`, or `None` if `y`
    /// is in the margin.
    fn find_unit_row(&self, y: usize) -> Option<usize> {
        let DisplayList { background, margin, scale, .. } = &self.list;
        (y / scale).checked_sub(*margin).filter(|&row| row < background.rows())
    }

    /// Fills `pixels`, which has eight spare elements, with the walls, the floor and the
    /// [`DisplayList::unit_colours`] of pixel row `y`.
    fn draw_background<P: Copy>(
        &mut self,
        y: usize,
        pixels: &mut [P],
        to_pixel: impl Fn(PaletteIndex) -> P,
    ) {
        let DisplayList { background, unit_colours, margin, scale, .. } = &self.list;
        let floor = to_pixel(PaletteIndex::FLOOR);
        let Some(row) = self.find_unit_row(y) else { return pixels.fill(floor) };
        background.floor.read_row(row, &mut self.row_bits);
        let (left_margin, pixels) = pixels.split_at_mut(margin * scale);
        if *scale == 1 {
            for (chunk, floor_bits) in
                pixels.as_chunks_mut::<8>().0.iter_mut().zip(self.row_bits.bytes())
            {
                *chunk = std::array::from_fn(|bit| to_pixel(PaletteIndex(floor_bits >> bit & 1)));
            }
        } else {
            pixels.fill(to_pixel(PaletteIndex::WALL));
            for run in self.row_bits.runs() {
                pixels[run.start * scale..run.end * scale].fill(floor);
            }
        }
        left_margin.fill(floor);
        pixels[background.cols() * scale..].fill(floor);
        let row_colours = unit_colours.iter().skip(row * background.cols()).take(background.cols());
        for (unit_pixels, &colour) in pixels.chunks_mut(*scale).zip(row_colours) {
            if colour != PaletteIndex::FLOOR {
                unit_pixels.fill(to_pixel(colour));
            }
        }
    }

    /// Draws every shape on `pixels`, which are row `y`. `blend` is called with each covered pixel,
    /// the shape's colour, and an alpha from 0 to 1.
    fn draw_shapes<P>(
        &mut self,
        y: usize,
        pixels: &mut [P],
        blend: impl Fn(&mut P, PaletteIndex, f32),
    ) {
        let DisplayList { margin, scale, .. } = self.list;
        let unit_row = self.find_unit_row(y);
        for (shape, coverages) in self.list.shapes.iter().zip(&self.coverage_by_shape) {
            let Shape { ref primitive, colour, opacity } = *shape;
            let mut draw_cells = |cells: &BitGrid, pixels: &mut [P]| {
                let Some(row) = unit_row else { return };
                cells.read_row(row, &mut self.row_bits);
                for run in self.row_bits.runs() {
                    let span =
                        &mut pixels[(margin + run.start) * scale..(margin + run.end) * scale];
                    span.iter_mut().for_each(|pixel| blend(pixel, colour, opacity));
                }
            };
            if let Primitive::Cells(cells) = primitive {
                draw_cells(cells, pixels);
            }
            for coverage in coverages {
                match coverage {
                    Coverage::Cells(cells) => draw_cells(cells, pixels),
                    Coverage::Mask { left, top, mask } => {
                        let (row, width) = (y.wrapping_sub(*top), mask.width() as usize);
                        if row < mask.height() as usize {
                            let alphas = &mask.data()[row * width..][..width];
                            for_each_covered_pixel(&mut pixels[*left..], alphas, |pixel, alpha| {
                                blend(pixel, colour, opacity * f32::from(alpha) / 255.0);
                            });
                        }
                    }
                }
            }
        }
    }
}

/// Calls `draw` with each of `pixels` whose element of `alphas` is not 0, and with that element.
#[inline]
fn for_each_covered_pixel<P>(pixels: &mut [P], alphas: &[u8], draw: impl Fn(&mut P, u8)) {
    for (pixels, alphas) in pixels.chunks_mut(CHUNK_PIXELS).zip(alphas.chunks(CHUNK_PIXELS)) {
        if alphas != [0; CHUNK_PIXELS] {
            for (pixel, &alpha) in pixels.iter_mut().zip(alphas).filter(|(_, alpha)| **alpha > 0) {
                draw(pixel, alpha);
            }
        }
    }
}

/// Appends the maximum alpha to a colour.
fn to_opaque_rgba([red, green, blue]: Rgb) -> Rgba {
    [red, green, blue, u8::MAX]
}

/// Composites `colour` with `alpha`, from 0 to 1, over `pixel`, which may be translucent. This is
/// the Porter-Duff source-over operator.
#[inline]
fn composite_over(pixel: &mut Rgba, colour: Rgb, alpha: f32) {
    if alpha >= 1.0 {
        *pixel = to_opaque_rgba(colour);
        return;
    }
    let [red, green, blue, backdrop_alpha] = *pixel;
    if backdrop_alpha == u8::MAX {
        *pixel = to_opaque_rgba(interpolate_rgb([red, green, blue], colour, alpha));
        return;
    }
    let result_alpha = alpha + f32::from(backdrop_alpha) / 255.0 * (1.0 - alpha);
    let [red, green, blue] = interpolate_rgb([red, green, blue], colour, alpha / result_alpha);
    *pixel = [red, green, blue, (255.0 * result_alpha + 0.5) as u8];
}
