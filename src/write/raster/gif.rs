//! Draws a search as an animated GIF.

use super::gif_encoder::DeltaEncoder;
use super::{Rasterizer, check_image_size};
use crate::geometry::Loc;
use crate::imaging::point::Point;
use crate::model::Maze;
use crate::search::{Event, Listing};
use crate::write::display_list::{DisplayList, Primitive};
use crate::write::layout;
use crate::write::minimap::Minimap;
use crate::write::palette::PaletteIndex;
use crate::write::scene::Scene;
use crate::write::trace::{Show, Step};
use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

/// The maximum area of a GIF with an explicit cell size.
const MAX_MEGAPIXELS: usize = 20;
/// Without an explicit cell size in pixels, the maximum width and height of the image, excluding
/// the margin.
const TARGET_SIDE_PIXELS: usize = 720;
/// Without an explicit cell size in pixels, the maximum side of one square of the [`Minimap`].
const MAX_SQUARE_PIXELS: usize = 100;
/// The smallest side of a [`Minimap`] square at which a path is drawn as a polyline. Smaller
/// squares are filled instead.
const MIN_POLYLINE_SQUARE_PIXELS: usize = 3;
/// The maximum number of frames between the first and the last.
const MAX_FRAME_COUNT: usize = 300;
/// The step limit for enumerating routes. Even a small maze can have too many to enumerate.
const MAX_LISTING_STEPS: usize = 10_000_000;
/// The target duration of the whole search.
const TARGET_DURATION_CENTISECONDS: usize = 1200;
/// The minimum delay of a frame during the search.
const MIN_DELAY_CENTISECONDS: usize = 4;
/// The maximum delay of a frame during the search.
const MAX_DELAY_CENTISECONDS: usize = 30;
/// The delay of the frame that shows the unsolved maze.
const FIRST_DELAY_CENTISECONDS: u16 = 60;
/// The delay of the frame that shows the result.
const LAST_DELAY_CENTISECONDS: u16 = 300;

/// Writes `search` as a looping GIF. In a long search each frame covers several steps, so that
/// there are at most a few hundred frames.
///
/// # Errors
///
/// Fails if `out` does, or if `search` enumerates all routes or all shortest routes and needs more
/// than 10,000,000 steps.
pub fn gif(search: &Show, out: &mut impl Write) -> io::Result<()> {
    write_gif(search, None, out)
}

/// Like [`gif()`], but draws each cell as a square of `cell_size` pixels, whatever the size of the
/// maze.
///
/// # Errors
///
/// Fails as [`gif()`] does, or if the image would be too large.
pub fn gif_with_cell_size(
    search: &Show,
    cell_size: NonZeroUsize,
    out: &mut impl Write,
) -> io::Result<()> {
    write_gif(search, Some(cell_size), out)
}

fn write_gif(
    search: &Show,
    cell_size: Option<NonZeroUsize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let scene = Scene { cell_size, has_thin_walls: false, ..Scene::unsolved(search.puzzle) };
    if let Some(cell_size) = cell_size {
        // This excludes the margin, but fails before a large maze is searched and copied.
        let sides = [scene.maze.cols(), scene.maze.rows()];
        let pixel_sides = sides.map(|side| side.saturating_mul(cell_size.get()));
        check_image_size(pixel_sides, cell_size, MAX_MEGAPIXELS)?;
    }
    let may_be_exponential = matches!(search.listing, Some(Listing::All | Listing::Shortest));
    let max_step_count = if may_be_exponential { MAX_LISTING_STEPS } else { usize::MAX };
    let step_count = search.count_steps(max_step_count).max(1);
    if step_count > max_step_count {
        return Err(io::Error::other("listing these routes takes too many steps for a GIF"));
    }
    let steps_per_frame = step_count.div_ceil(MAX_FRAME_COUNT);
    let delay = (TARGET_DURATION_CENTISECONDS * steps_per_frame / step_count)
        .clamp(MIN_DELAY_CENTISECONDS, MAX_DELAY_CENTISECONDS) as u16;
    let max_side = if cell_size.is_some() { usize::MAX } else { TARGET_SIDE_PIXELS };
    let mut minimap = Minimap::new(&scene, max_side, max_side);
    let mut writer = GifWriter::new(&scene, &minimap, out)?;
    let mut write_result = writer.write_frame(&minimap, None, FIRST_DELAY_CENTISECONDS);
    let route = search.play(&mut |step| {
        minimap.apply_step(step);
        writer.mark_dirty_rows(step, minimap.downscale_factor());
        if write_result.is_ok() && step.number % steps_per_frame == 0 {
            write_result = writer.write_frame(&minimap, step.path(), delay);
        }
        if write_result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    write_result?;
    minimap.draw_final_route(route.as_ref());
    writer.is_row_dirty.fill(true);
    let path = route.filter(|_| writer.polylines.is_some()).map(|route| route.locs().collect());
    writer.write_frame(&minimap, path.as_ref(), LAST_DELAY_CENTISECONDS)?;
    writer.encoder.finish()
}

/// Rasterizes successive states of a minimap, and writes each as a delta frame.
struct GifWriter<W: Write> {
    encoder: DeltaEncoder<W>,
    rasterizer: Rasterizer<'static>,
    /// The shapes that draw the routes, or `None` if the squares of the [`Minimap`] are too small
    /// for polylines.
    polylines: Option<PathPolylines>,
    /// For each row of the minimap, whether it may have changed since the previous frame.
    is_row_dirty: Vec<bool>,
}

/// The shapes in the display list that show the best route so far and the current path.
#[derive(Clone, Copy)]
struct PathPolylines {
    best_route_shape_index: usize,
    path_shape_index: usize,
    /// The stroke width of the current path, in squares of the [`Minimap`].
    width: f32,
}

impl<W: Write> GifWriter<W> {
    /// Lays out the static shapes of `scene` at the size of `minimap`, and writes the GIF header.
    fn new(scene: &Scene, minimap: &Minimap, out: W) -> io::Result<Self> {
        let (rows, cols) = (minimap.squares().len() / minimap.width(), minimap.width());
        // The background is all floor, because each frame draws the walls as unit colours.
        let canvas = Maze::from_fn(rows, cols, |_| true).map_err(io::Error::other)?;
        let fitted_scale = (TARGET_SIDE_PIXELS / rows.max(cols)).min(MAX_SQUARE_PIXELS);
        let scale = scene.cell_size.map_or(fitted_scale, NonZeroUsize::get);
        let mut list = DisplayList::new(Cow::Owned(canvas.clone()), scale);
        let mut polylines = None;
        if minimap.downscale_factor() == 1 && scale >= MIN_POLYLINE_SQUARE_PIXELS {
            layout::add_numbering(&mut list, scene.numbering.unwrap_or_default());
            polylines = Some(PathPolylines {
                best_route_shape_index: list.shapes.len(),
                path_shape_index: list.shapes.len() + 1,
                width: layout::compute_route_width(scene).max(2.0 / scale as f32),
            });
            list.add_polyline(Vec::new(), 0.0, PaletteIndex::BEST);
            list.add_polyline(Vec::new(), 0.0, PaletteIndex::ROUTE);
        }
        layout::add_endpoints(
            &mut list,
            &scene.downscale_endpoints(&canvas, minimap.downscale_factor()),
        )?;
        if let Some(cell_size) = scene.cell_size {
            check_image_size(list.pixel_width_and_height(), cell_size, MAX_MEGAPIXELS)?;
        }

        let rasterizer = Rasterizer::new(list);
        let encoder = DeltaEncoder::new(rasterizer.width, rasterizer.height, out)?;
        Ok(Self { encoder, rasterizer, polylines, is_row_dirty: vec![true; rows] })
    }

    /// Marks the rows that `step` may change in a minimap with the given `downscale_factor`.
    fn mark_dirty_rows(&mut self, step: &Step, downscale_factor: usize) {
        // A new best route replaces the previous one, which may be in any row.
        if step.event == Event::Found {
            self.is_row_dirty.fill(true);
        }
        // A polyline extends into the rows above and below its cells.
        let reach = usize::from(step.path().is_some());
        for row in step.queued.iter().chain([&step.loc]).map(|loc| loc.row / downscale_factor) {
            let nearby_rows =
                self.is_row_dirty.iter_mut().take(row + reach + 1).skip(row.saturating_sub(reach));
            nearby_rows.for_each(|is_dirty| *is_dirty = true);
        }
    }

    /// Copies the squares and the best route of `minimap`, and the current `path`, to the display
    /// list.
    fn update_display_list(&mut self, minimap: &Minimap, path: Option<&VecDeque<Loc>>) {
        // A square under a marker or a polyline needs a different colour from that shape.
        let select_background = |colour| match colour {
            PaletteIndex::GOAL => PaletteIndex::FLOOR,
            PaletteIndex::START => PaletteIndex::VISITED,
            PaletteIndex::ROUTE if self.polylines.is_some() => PaletteIndex::VISITED,
            PaletteIndex::BEST if self.polylines.is_some() => PaletteIndex::ABANDONED,
            _ => colour,
        };
        self.rasterizer.list.unit_colours =
            minimap.squares().into_iter().map(select_background).collect();
        if let Some(PathPolylines { best_route_shape_index, path_shape_index, width }) =
            self.polylines
        {
            let best_route = self.clip_to_dirty_rows(minimap.best_route().iter());
            let path = self.clip_to_dirty_rows(path.into_iter().flatten());
            let best_route = Primitive::Polylines { polylines: best_route, width: 1.6 * width };
            self.rasterizer.replace_primitive(best_route_shape_index, best_route);
            let path = Primitive::Polylines { polylines: path, width };
            self.rasterizer.replace_primitive(path_shape_index, path);
        }
    }

    /// Returns the sections of the polyline through `cells` that are in or next to a dirty row.
    fn clip_to_dirty_rows<'a>(&self, cells: impl Iterator<Item = &'a Loc>) -> Vec<Vec<Point>> {
        let is_visible = |loc: Loc| {
            let nearby_rows = loc.row.saturating_sub(1)..self.is_row_dirty.len().min(loc.row + 2);
            self.is_row_dirty[nearby_rows].contains(&true)
        };
        let cells = Vec::from_iter(cells.copied());
        let sections = cells.split(|&loc| !is_visible(loc)).filter(|section| section.len() > 1);
        sections.map(|section| section.iter().copied().map(Point::from_loc).collect()).collect()
    }

    /// Writes a frame of `minimap` and `path` that spans the dirty rows and lasts `delay`
    /// centiseconds.
    fn write_frame(
        &mut self,
        minimap: &Minimap,
        path: Option<&VecDeque<Loc>>,
        delay: u16,
    ) -> io::Result<()> {
        self.update_display_list(minimap, path);
        let DisplayList { margin, scale, .. } = self.rasterizer.list;
        let last_row = self.is_row_dirty.len() - 1;
        let dirty_rows: Vec<_> = (0..self.rasterizer.height / scale)
            // A margin belongs to the nearest row of the minimap.
            .filter(|unit_row| self.is_row_dirty[unit_row.saturating_sub(margin).min(last_row)])
            .flat_map(|unit_row| unit_row * scale..(unit_row + 1) * scale)
            .collect();
        self.is_row_dirty.fill(false);
        self.encoder.push_frame(&mut self.rasterizer, &dirty_rows, delay)
    }
}
