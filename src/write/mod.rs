//! Writes routes and mazes as text and as images.
//!
//! Every function accepts any [`std::io::Write`]. Most make many small writes, so pass a buffered
//! writer.
//!
//! ```
//! use mazesolve::write::{self, Glyphs, Scene};
//! use mazesolve::{Diagonal, Puzzle};
//!
//! let puzzle: Puzzle = "S.#\n#.G".parse()?;
//! let route = puzzle.solve();
//! let mut text = Vec::new();
//! write::grid(&Scene::solved(&puzzle, route.as_ref(), Diagonal::None), Glyphs::Ascii, &mut text)?;
//! assert_eq!(text, b"S o ##\n##o G\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A `Scene` specifies what to draw. `layout` converts it to a `DisplayList` of shapes, which `svg`
// serializes and `raster` rasterizes. `text` and `minimap` draw a scene without a display list.
mod display_list;
mod heat_map;
mod layout;
mod minimap;
mod palette;
#[cfg(feature = "pictures")]
mod raster;
mod scene;
mod svg;
mod text;
mod trace;

#[cfg(feature = "pictures")]
pub use raster::{
    gif::{gif, gif_with_cell_size},
    png::png,
};
pub use scene::{NoRoomsError, Scene};
pub use svg::svg;
pub use text::digits::digits;
pub use text::distances::{distances, distances_in, distances_json, distances_json_in};
pub use text::grid::{Glyphs, grid};
pub use text::json::Report;
pub use text::route::{RouteWriter, moves};
pub use trace::{Show, Step, trace};

/// The items that [`crate::__private`] re-exports.
pub(crate) mod private {
    pub use super::{minimap::Minimap, palette::PaletteIndex, text::json::format_json_string};
}
