//! Resolution: determining which cells are walls, and where the endpoints are.
//!
//! [`resolve_text`] assigns a meaning to each symbol ([`legend`]), finds the explicit endpoints
//! ([`endpoint_finder`]), infers the [`wall_digit`] if necessary, and adds the
//! [`default_endpoints`]. The walls of an image are already known, so it needs only the endpoint
//! steps. All of these are pure functions, so hints can be verified on the same parsed input.

mod default_endpoints;
mod endpoint_finder;
mod explicit_endpoints;
mod free_text;
#[cfg(feature = "pictures")]
mod image;
mod legend;
mod metadata;
mod rooms;
mod source_code;
mod text;
mod wall_digit;

pub use default_endpoints::Endpoints;
#[cfg(feature = "pictures")]
pub use default_endpoints::RouteEndpoints;
pub use explicit_endpoints::Bounds;
#[cfg(feature = "pictures")]
pub use image::{ImageMaze, resolve_image_endpoints};
pub use metadata::Metadata;
pub use text::{ParsedText, TextResolution, resolve_text};

use super::options::{End, ReadOptions};
use crate::model::Role;

/// The type that a [`Document`](super::Document) is converted to. It selects the endpoint
/// resolver, and lets a hint be verified with the conversion that failed.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// No endpoints.
    Maze,
    /// A start and its goals.
    Puzzle,
    /// A start and its goals, unless the maze has neither explicit nor default endpoints.
    Contents,
    /// All cells that these start options specify or, if there are none, the start of a puzzle.
    Starts(&'a [End]),
}

impl<'a> Target<'a> {
    /// Returns true if the result includes endpoints with this `role`.
    pub fn requires(self, role: Role) -> bool {
        match self {
            Self::Maze => false,
            Self::Puzzle | Self::Contents => true,
            Self::Starts(_) => role == Role::Start,
        }
    }

    /// Returns the starts that the user specified, in this target or else in `options`.
    pub fn get_start_options(self, options: &'a ReadOptions) -> &'a [End] {
        match self {
            Self::Starts(starts) if !starts.is_empty() => starts,
            _ => options.start.as_slice(),
        }
    }

    /// Returns the starts that the user specified, followed by the goals in `options`.
    pub fn get_endpoint_options(self, options: &'a ReadOptions) -> impl Iterator<Item = &'a End> {
        self.get_start_options(options).iter().chain(&options.goals)
    }

    /// Returns true if the user specified some endpoint by its coordinates.
    pub fn has_coordinate_options(self, options: &ReadOptions) -> bool {
        self.get_endpoint_options(options).any(|endpoint| matches!(endpoint, End::Cell(_)))
    }

    /// Returns true if an endpoint with this `role` is required, and the user specified none.
    pub fn is_unspecified(self, role: Role, options: &ReadOptions) -> bool {
        let specified = match role {
            Role::Start => self.get_start_options(options),
            Role::Goal => &options.goals,
        };
        self.requires(role) && specified.is_empty()
    }
}
