//! Resolution of the endpoints of a maze that was detected in an image.

use super::Target;
use super::default_endpoints::{Endpoints, FloorMap, RouteEndpoints};
use super::explicit_endpoints::{Bounds, ExplicitEndpoints, locate_endpoint_options};
use crate::bitgrid::BitGrid;
use crate::geometry::Rect;
use crate::model::{Role, Wall};
use crate::read::error::Result;
use crate::read::options::ReadOptions;

/// A maze that was detected in an image.
pub struct ImageMaze {
    /// The wall cells, which include any margin.
    pub wall_mask: BitGrid,
    /// The part of `wall_mask` inside the margin.
    pub bounds: Rect,
    /// The pixel class that is wall, such as dark or light, for messages.
    pub wall: Wall,
    /// Whether each cell of `wall_mask` is one pixel of the image.
    pub is_in_pixels: bool,
    /// The endpoints of a scanned image: the gaps in its outline, its coloured markers, or the
    /// user's endpoints moved to the nearest floor.
    pub detected_endpoints: Option<RouteEndpoints>,
}

impl ImageMaze {
    /// Creates a maze without margin or endpoints from a `wall_mask` with one bit per pixel.
    pub fn from_pixels(wall_mask: BitGrid, wall: Wall) -> Self {
        let bounds = Rect::from_grid(&wall_mask);
        Self { wall_mask, bounds, wall, is_in_pixels: true, detected_endpoints: None }
    }

    /// Creates a maze without margin or endpoints from a `wall_mask` with one bit per maze cell
    /// rather than per pixel.
    pub fn from_cells(wall_mask: BitGrid, wall: Wall) -> Self {
        Self { is_in_pixels: false, ..Self::from_pixels(wall_mask, wall) }
    }
}

/// Resolves the endpoints of `maze` that `target` requires.
pub fn resolve_image_endpoints(
    maze: &ImageMaze,
    options: &ReadOptions,
    target: Target,
) -> Result<Endpoints> {
    let bounds = Bounds { rect: maze.bounds, base: options.base.unwrap_or_default() };
    let locate_if_required = |endpoint_options, role| {
        if !target.requires(role) {
            return Ok(Vec::new());
        }
        // An image has no symbols.
        locate_endpoint_options(endpoint_options, role, bounds, |_| Ok(Vec::new()))
    };
    let explicit = ExplicitEndpoints {
        base: bounds.base,
        starts: locate_if_required(target.get_start_options(options), Role::Start)?,
        goals: locate_if_required(&options.goals, Role::Goal)?,
    };
    explicit.validate_each(|role, loc| bounds.validate_inside(role, loc))?;
    let floor_map = FloorMap {
        is_floor: |loc| !maze.wall_mask.get(loc),
        bounds,
        last_cell: Rect::from_grid(&maze.wall_mask).bottom_right,
        wall: &maze.wall,
        detected_endpoints: maze.detected_endpoints.as_ref(),
    };
    floor_map.resolve_endpoints(&explicit, options, target)
}
