//! Renders a known maze with anti-aliased strokes, as input for the image reader.

use super::iter_cells;
use super::random::Random;
use image::{DynamicImage, ImageFormat, RgbaImage};
use mazesolve::{End, Generator, Loc, Puzzle, ReadOptions};
use std::io::Cursor;
use tiny_skia::{Color, FillRule, LineCap, Paint, PathBuilder, Pixmap, Stroke, Transform};

/// The distance between adjacent cells, which is the distance from a room's centre to its wall.
pub const CELL_PIXELS: f32 = 13.0;
/// The width of the empty border around the maze.
const MARGIN_PIXELS: f32 = 70.0;
/// The stroke width of a wall.
const WALL_WIDTH_PIXELS: f32 = 3.0;
pub const BLACK: [u8; 3] = [0; 3];

/// An image of a maze, with the puzzle that it shows as ground truth.
///
/// The `draw_*` methods take `[row, col]` positions and lengths in cells.
pub struct SyntheticImage {
    pub puzzle: Puzzle,
    pixmap: Pixmap,
    /// Maps x,y in cells to x,y in pixels.
    transform: Transform,
}

impl SyntheticImage {
    /// Renders `puzzle`, rotated about the centre of the image by `rotation_degrees`.
    pub fn from_puzzle(
        puzzle: Puzzle,
        rotation_degrees: f32,
        background: Color,
        wall_color: [u8; 3],
    ) -> Self {
        let [width, height] = [puzzle.maze.cols(), puzzle.maze.rows()]
            .map(|cell_count| cell_count as f32 * CELL_PIXELS + 2.0 * MARGIN_PIXELS);
        let mut pixmap = Pixmap::new(width as u32, height as u32).unwrap();
        pixmap.fill(background);
        // The fraction keeps the strokes off the pixel grid.
        let origin = MARGIN_PIXELS + 0.3;
        let transform = Transform::from_row(CELL_PIXELS, 0.0, 0.0, CELL_PIXELS, origin, origin)
            .post_rotate_at(rotation_degrees, width / 2.0, height / 2.0);
        let mut image = Self { puzzle: puzzle.clone(), pixmap, transform };
        for loc in iter_cells(&puzzle.maze) {
            let is_room_side = (loc.row + loc.col) % 2 == 1;
            if is_room_side && !puzzle.maze.is_floor(loc) {
                image.draw_wall(loc, wall_color);
            }
        }
        image
    }

    /// Renders the maze of 8x11 rooms for `seed`.
    pub fn from_seed(
        seed: u64,
        rotation_degrees: f32,
        background: Color,
        wall_color: [u8; 3],
    ) -> Self {
        Self::from_puzzle(generate_puzzle(seed), rotation_degrees, background, wall_color)
    }

    /// Renders the maze for `seed` in black on white, without rotation.
    pub fn black_on_white(seed: u64) -> Self {
        Self::from_seed(seed, 0.0, Color::WHITE, BLACK)
    }

    /// Renders the maze for `seed` with both doors closed. `start` and `goal` are not drawn.
    pub fn without_doors(seed: u64, start: Loc, goal: Loc) -> Self {
        let mut puzzle = generate_puzzle(seed);
        for door in [puzzle.start, puzzle.goals[0]] {
            puzzle.maze.set_floor(door, false);
        }
        Self::from_puzzle(Puzzle::new(puzzle.maze, start, [goal]), 0.0, Color::WHITE, BLACK)
    }

    /// Draws the side of a room whose midpoint is the given cell.
    pub fn draw_wall(&mut self, Loc { row, col }: Loc, color: [u8; 3]) {
        let (half_height, half_width) = ((row % 2) as f32, (col % 2) as f32);
        let mut path = PathBuilder::new();
        path.move_to(col as f32 - half_width, row as f32 - half_height);
        path.line_to(col as f32 + half_width, row as f32 + half_height);
        let path = path.finish().unwrap();
        let width = WALL_WIDTH_PIXELS / CELL_PIXELS;
        let stroke = Stroke { width, line_cap: LineCap::Square, ..Stroke::default() };
        self.pixmap.stroke_path(&path, &create_paint(color), &stroke, self.transform, None);
    }

    /// Draws a filled circle with the given centre.
    pub fn draw_dot(&mut self, [row, col]: [f32; 2], radius: f32, color: [u8; 3]) {
        let path = PathBuilder::from_circle(col, row, radius).unwrap();
        self.pixmap.fill_path(&path, &create_paint(color), FillRule::Winding, self.transform, None);
    }

    /// Draws a filled polygon through `vertices`.
    pub fn draw_polygon(&mut self, vertices: &[[f32; 2]], color: [u8; 3]) {
        let mut path = PathBuilder::new();
        let [first_row, first_col] = vertices[0];
        path.move_to(first_col, first_row);
        for &[row, col] in &vertices[1..] {
            path.line_to(col, row);
        }
        let path = path.finish().unwrap();
        self.pixmap.fill_path(&path, &create_paint(color), FillRule::Winding, self.transform, None);
    }

    /// Draws a black arrow that points down at the given position.
    pub fn draw_arrow(&mut self, [tip_row, tip_col]: [f32; 2]) {
        let offsets = [
            [0.0, 0.0],
            [-1.6, 0.9],
            [-1.6, 0.3],
            [-3.5, 0.3],
            [-3.5, -0.3],
            [-1.6, -0.3],
            [-1.6, -0.9],
        ];
        let vertices =
            offsets.map(|[row_offset, col_offset]| [tip_row + row_offset, tip_col + col_offset]);
        self.draw_polygon(&vertices, BLACK);
    }

    /// Returns the pixel at the centre of the given cell.
    pub fn cell_to_pixel(&self, Loc { row, col }: Loc) -> Loc {
        let mut points = [tiny_skia::Point::from_xy(col as f32, row as f32)];
        self.transform.map_points(&mut points);
        Loc::new(points[0].y as usize, points[0].x as usize)
    }

    /// Returns the cell between two rooms that is halfway along the route.
    pub fn find_route_midpoint(&self) -> Loc {
        let route = self.puzzle.solve().unwrap();
        route.locs().nth(route.len() / 4 * 2).unwrap()
    }

    pub fn to_rgba(&self) -> RgbaImage {
        let bytes = self
            .pixmap
            .pixels()
            .iter()
            .map(|pixel| pixel.demultiply())
            .flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]);
        RgbaImage::from_raw(self.pixmap.width(), self.pixmap.height(), bytes.collect()).unwrap()
    }

    pub fn to_png(&self) -> Vec<u8> {
        encode_image(self.to_rgba().into(), ImageFormat::Png)
    }

    /// Returns a JPEG with a horizontal brightness gradient and noise, as in a photograph.
    pub fn to_noisy_jpeg(&self, random: &mut Random) -> Vec<u8> {
        let mut image = self.to_rgba();
        for (x, _, pixel) in image.enumerate_pixels_mut() {
            let brightness = 0.45 + 0.45 * x as f32 / self.pixmap.width() as f32;
            for channel in &mut pixel.0[..3] {
                let dimmed = brightness * (25.0 + 0.85 * f32::from(*channel));
                *channel = dimmed as u8 + random.next_below(7) as u8;
            }
        }
        encode_image(DynamicImage::from(image).to_rgb8().into(), ImageFormat::Jpeg)
    }

    /// Returns read options that give the start and the goal as pixel coordinates.
    pub fn to_endpoint_options(&self) -> ReadOptions {
        ReadOptions {
            start: Some(End::Cell(self.cell_to_pixel(self.puzzle.start))),
            goals: vec![End::Cell(self.cell_to_pixel(self.puzzle.goals[0]))],
            ..ReadOptions::default()
        }
    }

    /// Reads `file` with `options`, asserts that its route matches the ground truth, and returns
    /// the puzzle that was read.
    pub fn assert_solved(&self, file: &[u8], options: &ReadOptions) -> Puzzle {
        let puzzle = Puzzle::read(file, options).unwrap();
        self.assert_route_matches(puzzle.solve().unwrap().locs());
        puzzle
    }

    /// Asserts that `route_pixels` begins at the true start, and that its Hausdorff distance from
    /// the true route is at most 1.2 cells.
    pub fn assert_route_matches(&self, route_pixels: impl Iterator<Item = Loc>) {
        let actual: Vec<_> = route_pixels.collect();
        let expected: Vec<_> =
            self.puzzle.solve().unwrap().locs().map(|loc| self.cell_to_pixel(loc)).collect();
        let is_near_any = |pixel: &Loc, targets: &[Loc]| {
            targets.iter().any(|target| {
                let distance = pixel.row.abs_diff(target.row).max(pixel.col.abs_diff(target.col));
                distance as f32 <= 1.2 * CELL_PIXELS
            })
        };
        assert!(expected.iter().all(|pixel| is_near_any(pixel, &actual)), "the route omits a cell");
        assert!(actual.iter().all(|pixel| is_near_any(pixel, &expected)), "the route has a detour");
        assert!(is_near_any(&actual[0], &expected[..1]), "the route begins at {}", actual[0]);
    }
}

/// Returns the perfect maze of 8x11 rooms for `seed`.
fn generate_puzzle(seed: u64) -> Puzzle {
    Generator { seed, ..Generator::default() }.generate(8, 11).unwrap()
}

/// Returns an opaque paint of the given color.
fn create_paint([red, green, blue]: [u8; 3]) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

/// Returns the bytes of a file that holds `image` in `format`.
pub fn encode_image(image: DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}
