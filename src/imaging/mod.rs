//! Image processing that the image reader and the image writers share.
//!
//! A binary image is a [`BitGrid`](crate::bitgrid::BitGrid), and any other per-pixel value is kept
//! in an `Array2`. A corridor's *half-width* is the distance from its centre to the nearest wall.
//! Most tolerances are multiples of it, so that they do not depend on the resolution.

#[cfg(feature = "pictures")]
pub mod array2;
pub mod cell_geometry;
#[cfg(feature = "pictures")]
pub mod centreline;
#[cfg(feature = "pictures")]
pub mod distance_transform;
#[cfg(feature = "pictures")]
mod morphology;
#[cfg(feature = "pictures")]
pub mod overlay_metadata;
pub mod point;
#[cfg(feature = "pictures")]
pub mod source_image;
