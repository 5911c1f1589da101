//! Serializes a display list as SVG. The file size is proportional to the number of runs of wall,
//! not to the number of cells.

use super::display_list::{DisplayList, Label, Primitive, Shape, get_cell_centre};
use super::layout;
use super::palette::PaletteIndex;
use super::scene::{Scene, list_route_vertices};
use crate::bitgrid::BitGrid;
use crate::geometry::{Direction, Loc};
use crate::imaging::point::Point;
use core::fmt::NumBuffer;
use std::io::{self, Write};

/// The maximum number of segments in one `<path>`. XML parsers reject very long attributes.
const MAX_SEGMENTS_PER_PATH: usize = 20_000;
/// The maximum nominal length of the image's shorter side.
const MAX_SHORTER_SIDE_PIXELS: f64 = 1200.0;
/// Coordinates have three decimals, so a shorter segment could be written with zero length.
const MIN_SEGMENT_LENGTH_UNITS: f32 = 0.001;

/// Writes `scene` as a standalone SVG file.
///
/// The origin is the centre of the top left cell. Unless the walls are thin, one user unit is one
/// cell.
///
/// # Errors
///
/// Fails if `out` does, if the route leaves the maze, or if thin walls make the image too large.
pub fn svg(scene: &Scene, out: &mut impl Write) -> io::Result<()> {
    let list = layout::lay_out_scene(scene)?;
    let [width, height] = list.width_and_height().map(|side| side as f64);
    let min_coordinate = -0.5 - list.margin as f64;
    let pixels_per_unit = (list.scale as f64).min(MAX_SHORTER_SIDE_PIXELS / width.min(height));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{:.0}" height="{:.0}" viewBox="{min_coordinate} {min_coordinate} {width} {height}" fill="none">"#,
        width * pixels_per_unit,
        height * pixels_per_unit
    )?;
    let mut writer = SvgWriter { out, segment_count: 0, has_crisp_edges: pixels_per_unit >= 2.0 };
    let bounds_attributes =
        format!(r#"x="{min_coordinate}" y="{min_coordinate}" width="{width}" height="{height}""#);
    writer.write_background(&list, &bounds_attributes)?;
    list.shapes.iter().try_for_each(|shape| writer.write_shape(shape))?;
    writeln!(out, "</svg>")
}

/// Returns `colour` as `#rrggbb`.
fn format_hex_colour(colour: PaletteIndex) -> String {
    let [red, green, blue] = colour.to_rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Writes SVG elements, and splits long path data into several `<path>` elements.
struct SvgWriter<'a, W> {
    out: &'a mut W,
    /// The number of segments in the open `<path>`, or 0 if none is open.
    segment_count: usize,
    /// Whether cells are large enough to be drawn without anti-aliasing.
    has_crisp_edges: bool,
}

impl<W: Write> SvgWriter<'_, W> {
    /// Writes the source image of `list`, or else its floor, [`DisplayList::unit_colours`] and
    /// walls. `bounds_attributes` are the position and the size of a rectangle that fills the
    /// image.
    fn write_background(&mut self, list: &DisplayList, bounds_attributes: &str) -> io::Result<()> {
        #[cfg(feature = "pictures")]
        if let Some(source_image) = list.source_image {
            let url = encode_data_url(source_image, &list.background)?;
            return writeln!(self.out, r#"<image {bounds_attributes} xlink:href="{url}"/>"#);
        }
        writeln!(
            self.out,
            r#"<rect {bounds_attributes} fill="{}"/>"#,
            format_hex_colour(PaletteIndex::FLOOR)
        )?;
        let (rows, cols) = (list.background.rows(), list.background.cols());
        let is_used = |colour: &PaletteIndex| {
            *colour != PaletteIndex::FLOOR && list.unit_colours.contains(colour)
        };
        for colour in PaletteIndex::iter_all().filter(is_used) {
            let pack_matches = |units: &[PaletteIndex]| {
                units
                    .iter()
                    .rfold(0, |byte, &unit_colour| byte << 1 | u8::from(unit_colour == colour))
            };
            let mask = BitGrid::from_rows(rows, cols, |row, bits| {
                let row_colours = &list.unit_colours[row * cols..][..cols];
                bits.assign_from_bytes(row_colours.chunks(8).map(pack_matches), cols);
            });
            self.write_cells(&mask, colour)?;
        }
        let walls = list.background.floor.clone().into_inverted();
        self.write_cells(&walls, PaletteIndex::WALL)
    }

    /// Writes the elements of `shape`, in a group if the shape is translucent.
    fn write_shape(&mut self, shape: &Shape) -> io::Result<()> {
        let Shape { ref primitive, colour, opacity } = *shape;
        if opacity < 1.0 {
            writeln!(self.out, r#"<g opacity="{opacity}">"#)?;
        }
        let fill = format_hex_colour(colour);
        match *primitive {
            Primitive::Cells(ref cells) => self.write_cells(cells, colour),
            Primitive::Route { route, pitch, width } => {
                let points = list_route_vertices(route).map(|cell| get_cell_centre(cell, pitch));
                self.write_polylines([points], width, colour)
            }
            Primitive::Polylines { ref polylines, width } => self.write_polylines(
                polylines.iter().map(|points| points.iter().copied()),
                width,
                colour,
            ),
            Primitive::Disc { centre: Point { x, y }, radius } => {
                writeln!(self.out, r#"<circle cx="{x}" cy="{y}" r="{radius:.2}" fill="{fill}"/>"#)
            }
            Primitive::Square { centre, side } => {
                let [x, y] = [centre.x, centre.y]
                    .map(|coordinate| f64::from(coordinate) - f64::from(side) / 2.0);
                writeln!(
                    self.out,
                    r#"<rect x="{x:.2}" y="{y:.2}" width="{side:.2}" height="{side:.2}" fill="{fill}"/>"#
                )
            }
            Primitive::Labels { ref labels, font_size } => {
                self.write_labels(labels, font_size, colour)
            }
        }?;
        if opacity < 1.0 {
            writeln!(self.out, "</g>")?;
        }
        Ok(())
    }

    /// Writes each horizontal run of two or more `cells` as a horizontal segment, and the remaining
    /// cells as vertical segments.
    ///
    /// A segment has butt caps and extends from edge to edge, so a single cell has length 1. Many
    /// renderers drop a zero-length segment, whatever its caps.
    fn write_cells(&mut self, cells: &BitGrid, colour: PaletteIndex) -> io::Result<()> {
        let rendering = if self.has_crisp_edges { r#" shape-rendering="crispEdges""# } else { "" };
        let attributes = format!(r#"stroke="{}"{rendering}"#, format_hex_colour(colour));
        writeln!(self.out, r#"<g {attributes} transform="translate(-.5 0)">"#)?;
        for (row, run) in cells.runs().filter(|(_, run)| run.len() > 1) {
            self.write_run(Loc::new(row, run.start), b'h', run.len())?;
        }
        self.close_group()?;
        writeln!(self.out, r#"<g {attributes} transform="translate(0 -.5)">"#)?;
        // For each column, the row below its last vertical segment.
        let mut first_uncovered_rows = vec![0; cells.cols()];
        for (row, run) in cells.runs().filter(|(_, run)| run.len() == 1) {
            if first_uncovered_rows[run.start] <= row {
                let top_cell = Loc::new(row, run.start);
                let len = 1 + cells.run_length(top_cell, Direction::Down, usize::MAX);
                first_uncovered_rows[run.start] = row + len;
                self.write_run(top_cell, b'v', len)?;
            }
        }
        self.close_group()
    }

    /// Writes a segment of `len` cells from `first_cell`. `command` is the path command `h` or `v`.
    fn write_run(&mut self, first_cell: Loc, command: u8, len: usize) -> io::Result<()> {
        self.begin_segment()?;
        self.write_integer(b'M', first_cell.col as isize)?;
        self.write_integer(b' ', first_cell.row as isize)?;
        self.write_integer(command, len as isize)
    }

    /// Writes a group of `polylines` with round caps and joins.
    fn write_polylines(
        &mut self,
        polylines: impl IntoIterator<Item = impl Iterator<Item = Point>>,
        width: f32,
        colour: PaletteIndex,
    ) -> io::Result<()> {
        let stroke = format_hex_colour(colour);
        let style = r#"stroke-linecap="round" stroke-linejoin="round""#;
        writeln!(self.out, r#"<g stroke="{stroke}" stroke-width="{width:.2}" {style}>"#)?;
        for mut points in polylines {
            let Some(mut from) = points.next() else { continue };
            let mut is_first_segment = true;
            for to in points {
                let offset = to - from;
                if offset.x.abs() < MIN_SEGMENT_LENGTH_UNITS
                    && offset.y.abs() < MIN_SEGMENT_LENGTH_UNITS
                {
                    continue;
                }
                let is_new_path = self.begin_segment()?;
                if is_new_path || is_first_segment {
                    self.write_point(b'M', from)?;
                }
                self.write_point(b'l', offset)?;
                (from, is_first_segment) = (to, false);
            }
        }
        self.close_group()
    }

    /// Writes a group of `labels`. Some renderers distort a font size below one unit, so the text
    /// is 100 times larger and the group scales it down.
    fn write_labels(
        &mut self,
        labels: &[Label],
        font_size: f32,
        colour: PaletteIndex,
    ) -> io::Result<()> {
        let fill = format_hex_colour(colour);
        let font = format!(
            r#"font-family="sans-serif" font-size="{:.0}" text-anchor="middle""#,
            100.0 * font_size
        );
        write!(self.out, r#"<g transform="scale(.01)" fill="{fill}" {font}>"#)?;
        for Label { centre, text } in labels {
            let baseline = centre.y + 0.36 * font_size;
            let (x, y) = (100.0 * centre.x, 100.0 * baseline);
            write!(self.out, r#"<text x="{x:.0}" y="{y:.0}">{text}</text>"#)?;
        }
        self.close_group()
    }

    /// Writes a path `command` and the coordinates of `point`, without decimals where possible.
    fn write_point(&mut self, command: u8, point: Point) -> io::Result<()> {
        for (prefix, coordinate) in [(command, point.x), (b' ', point.y)] {
            if coordinate == coordinate as isize as f32 {
                self.write_integer(prefix, coordinate as isize)?;
            } else {
                write!(self.out, "{}{coordinate:.3}", char::from(prefix))?;
            }
        }
        Ok(())
    }

    /// Writes the byte `prefix`, and then `value` in decimal.
    fn write_integer(&mut self, prefix: u8, value: isize) -> io::Result<()> {
        self.out.write_all(&[prefix])?;
        self.out.write_all(value.format_into(&mut NumBuffer::new()).as_bytes())
    }

    /// Counts a new segment, and opens a `<path>` for it if none is open or the open one is full.
    /// Returns true if a `<path>` was opened.
    fn begin_segment(&mut self) -> io::Result<bool> {
        if self.segment_count == MAX_SEGMENTS_PER_PATH {
            self.close_path()?;
        }
        if self.segment_count == 0 {
            self.out.write_all(br#"<path d=""#)?;
        }
        self.segment_count += 1;
        Ok(self.segment_count == 1)
    }

    /// Closes the open `<path>` element, if any.
    fn close_path(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.segment_count) > 0 {
            self.out.write_all(b"\"/>\n")
        } else {
            Ok(())
        }
    }

    /// Closes the open `<path>` element, if any, and the enclosing `<g>`.
    fn close_group(&mut self) -> io::Result<()> {
        self.close_path()?;
        writeln!(self.out, "</g>")
    }
}

/// Returns a `data:` URL of `image`, which must have the same size as `maze`.
///
/// The pixels are re-encoded, because the file's metadata may reveal the location and the author
/// of a photo.
#[cfg(feature = "pictures")]
fn encode_data_url(
    image: &crate::imaging::source_image::SourceImage,
    maze: &crate::model::Maze,
) -> io::Result<String> {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use image::codecs::jpeg::JpegEncoder;
    use image::{ExtendedColorType, ImageFormat};
    use std::borrow::Cow;

    /// Many SVG viewers reject a larger embedded file, so a noisy scan is embedded as a JPEG.
    const MAX_PNG_BYTES: usize = 7_000_000;
    const JPEG_QUALITY: u8 = 85;

    let pixels = image.pixels().map_err(io::Error::other)?;
    let mut encoded = Vec::new();
    if image.format != ImageFormat::Jpeg {
        let list =
            DisplayList { source_image: Some(image), ..DisplayList::new(Cow::Borrowed(maze), 1) };
        super::raster::png::write_truecolour_png(list, None, &mut encoded)?;
        if encoded.len() <= MAX_PNG_BYTES || pixels.has_alpha() {
            return Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(encoded)));
        }
        encoded.clear();
    }
    let (mut rgb_bytes, mut row) = (Vec::new(), Vec::new());
    for y in 0..pixels.rows() {
        pixels.read_row(y, &mut row);
        rgb_bytes.extend(row.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]));
    }
    JpegEncoder::new_with_quality(&mut encoded, JPEG_QUALITY)
        .encode(&rgb_bytes, pixels.cols() as u32, pixels.rows() as u32, ExtendedColorType::Rgb8)
        .map_err(io::Error::other)?;
    Ok(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(encoded)))
}
