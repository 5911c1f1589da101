//! A single-stroke vector font for numbers, so that rasterizing needs no font file.

use crate::imaging::point::Point;
use crate::write::layout::DIGIT_WIDTH_EMS;
use tiny_skia::{Path, PathBuilder};

/// The width of a glyph's stroke, as a fraction of the font size.
pub const STROKE_WIDTH_EMS: f32 = 0.095;
/// The horizontal and vertical spacing of the grid of points on which [`DIGIT_GLYPHS`] are defined,
/// as fractions of the font size.
const GRID_SPACING_EMS: Point = Point::new(0.066, 0.072);

/// The path of each digit on a grid of 7 by 10 points, as space-separated commands.
///
/// The command `xy` is a line to that point, or a move if it is the first. The command `xyxy` is a
/// quadratic Bézier curve, with its control point and then its end point.
const DIGIT_GLYPHS: [&str; 10] = [
    "30 6064 65 6939 0905 04 0030",
    "12 40 49",
    "02 0030 6062 6436 09 69",
    "01 1030 6062 6434 6467 6939 1908",
    "59 50 06 66",
    "60 10 04 1333 6366 6939 1908",
    "50 0005 06 0939 6966 6434 1406",
    "00 60 29",
    "34 0402 0030 6062 6434 0407 0939 6967 6434",
    "19 6964 63 6030 0003 0535 5563",
];
/// A zero-length line, which round caps turn into a dot.
const DECIMAL_POINT_GLYPH: &str = "39 39";

/// Returns the unstroked path of `text` at `font_size`, centred on `centre`, or `None` if `text` is
/// empty. Any character other than a digit is drawn as a decimal point.
pub fn build_text_path(text: &str, centre: Point, font_size: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (char_index, character) in text.chars().enumerate() {
        let glyph_offset = (char_index as f32 - (text.len() - 1) as f32 / 2.0) * DIGIT_WIDTH_EMS;
        let decode_x = |digit: u8| {
            centre.x
                + font_size * (glyph_offset + GRID_SPACING_EMS.x * (f32::from(digit - b'0') - 3.0))
        };
        let decode_y =
            |digit: u8| centre.y + font_size * GRID_SPACING_EMS.y * (f32::from(digit - b'0') - 4.5);
        let glyph = character
            .to_digit(10)
            .map_or(DECIMAL_POINT_GLYPH, |digit| DIGIT_GLYPHS[digit as usize]);
        for (command_index, command) in glyph.split(' ').enumerate() {
            match *command.as_bytes() {
                [x, y] if command_index == 0 => path.move_to(decode_x(x), decode_y(y)),
                [x, y] => path.line_to(decode_x(x), decode_y(y)),
                [control_x, control_y, x, y] => {
                    path.quad_to(decode_x(control_x), decode_y(control_y), decode_x(x), decode_y(y))
                }
                _ => unreachable!("a glyph command has one or two points"),
            }
        }
    }
    path.finish()
}
