//! A format-independent description of an image: a background grid and an ordered list of shapes.
//!
//! Coordinates and lengths are in *units*. A unit is one cell of the background grid, and the
//! origin is the centre of its top left cell.

use super::palette::PaletteIndex;
use crate::bitgrid::BitGrid;
use crate::geometry::Loc;
use crate::imaging::point::Point;
#[cfg(feature = "pictures")]
use crate::imaging::source_image::SourceImage;
use crate::model::{Maze, Route};
use std::borrow::Cow;

/// The radius of the circle that contains an endpoint marker and its outline, in multiples of the
/// marker's radius.
pub const MARKER_EXTENT_RADII: f32 = 1.3;

/// The contents of an image, from back to front. Coordinates and lengths are in *units*: one unit
/// is one cell of `background`.
pub struct DisplayList<'a> {
    /// The walls and the floor, with one cell per unit of the image's coordinates.
    pub background: Cow<'a, Maze>,
    /// An image with one pixel per cell of `background`, which is drawn in place of that grid.
    #[cfg(feature = "pictures")]
    pub source_image: Option<&'a SourceImage>,
    /// Either empty, or a colour for each cell of `background` in row-major order. Each colour
    /// hides its cell, except [`PaletteIndex::FLOOR`], which is transparent.
    pub unit_colours: Cow<'a, [PaletteIndex]>,
    /// The shapes in drawing order.
    pub shapes: Vec<Shape<'a>>,
    /// The margin on each side, in cells of `background`.
    pub margin: usize,
    /// The side of one cell of `background`, in pixels.
    pub scale: usize,
}

/// A primitive and its style.
pub struct Shape<'a> {
    pub primitive: Primitive<'a>,
    pub colour: PaletteIndex,
    /// From 0 for transparent to 1 for opaque.
    pub opacity: f32,
}

/// The geometry of a shape.
pub enum Primitive<'a> {
    /// The cells that are set in a grid of the same size as [`DisplayList::background`].
    Cells(Cow<'a, BitGrid>),
    /// A polyline along `route`, which is borrowed because it may be too long to copy. Each move is
    /// as long as `pitch` cells of [`DisplayList::background`].
    Route { route: &'a Route, pitch: usize, width: f32 },
    /// Polylines with round caps and joins.
    Polylines { polylines: Vec<Vec<Point>>, width: f32 },
    /// A filled circle.
    Disc { centre: Point, radius: f32 },
    /// A filled, axis-aligned square.
    Square { centre: Point, side: f32 },
    /// Numbers in one font size.
    Labels { labels: Vec<Label>, font_size: f32 },
}

/// A number at a position in the image.
pub struct Label {
    pub centre: Point,
    /// Decimal digits, and at most one decimal point.
    pub text: String,
}

impl<'a> DisplayList<'a> {
    /// Creates a display list of `background` at `scale` pixels per cell, with no shapes or margin.
    pub fn new(background: Cow<'a, Maze>, scale: usize) -> Self {
        Self {
            background,
            #[cfg(feature = "pictures")]
            source_image: None,
            unit_colours: Cow::default(),
            shapes: Vec::new(),
            margin: 0,
            scale,
        }
    }

    /// Returns the width and the height of the image in cells of `background`, including the
    /// margins.
    pub fn width_and_height(&self) -> [usize; 2] {
        [self.background.cols(), self.background.rows()].map(|side| side + 2 * self.margin)
    }

    /// Returns the width and the height of the image in pixels, including the margins.
    #[cfg(feature = "pictures")]
    pub fn pixel_width_and_height(&self) -> [usize; 2] {
        self.width_and_height().map(|side| side.saturating_mul(self.scale))
    }

    /// Appends an opaque shape.
    pub fn add_shape(&mut self, primitive: Primitive<'a>, colour: PaletteIndex) {
        self.shapes.push(Shape { primitive, colour, opacity: 1.0 });
    }

    /// Appends an opaque polyline through `points`.
    #[cfg(feature = "pictures")]
    pub fn add_polyline(&mut self, points: Vec<Point>, width: f32, colour: PaletteIndex) {
        self.add_shape(Primitive::Polylines { polylines: vec![points], width }, colour);
    }

    /// Appends an endpoint marker with a floor-coloured outline: a disc if `colour` is
    /// [`PaletteIndex::START`], and otherwise a square.
    pub fn add_marker(&mut self, centre: Point, radius: f32, colour: PaletteIndex) {
        for (diameter, fill) in [(2.35 * radius, PaletteIndex::FLOOR), (2.0 * radius, colour)] {
            let primitive = match colour {
                PaletteIndex::START => Primitive::Disc { centre, radius: diameter / 2.0 },
                _ => Primitive::Square { centre, side: 0.9 * diameter },
            };
            self.add_shape(primitive, fill);
        }
    }
}

/// Returns the centre of the maze's `cell`, if cells are `pitch` apart in the coordinates of a
/// [`DisplayList`].
pub fn get_cell_centre(cell: Loc, pitch: usize) -> Point {
    Point::from_loc(Loc::new(cell.row * pitch, cell.col * pitch))
}
