//! A position or a vector in an image, with sub-pixel precision.

use crate::geometry::Loc;
use std::ops::{Add, Div, Mul, Sub};

/// A position or a vector in a grid of pixels or cells. The centre of each pixel or cell has
/// integer coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The column coordinate, which increases to the right.
    pub x: f32,
    /// The row coordinate, which increases downward.
    pub y: f32,
}

impl Point {
    /// Creates a point. Unlike [`Loc::new`], it takes the horizontal coordinate first.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Returns the centre of the pixel or cell `loc`.
    pub fn from_loc(loc: Loc) -> Self {
        Self::new(loc.col as f32, loc.row as f32)
    }

    /// Returns the pixel that contains this point.
    ///
    /// A negative coordinate wraps to an index that is outside every image.
    #[cfg(feature = "pictures")]
    #[inline(always)]
    pub fn to_pixel(self) -> Loc {
        let round = |coordinate: f32| (coordinate + 0.5).floor() as isize as usize;
        Loc::new(round(self.y), round(self.x))
    }

    /// Returns the Euclidean length of this vector.
    #[cfg(feature = "pictures")]
    pub fn length(self) -> f32 {
        (self.y * self.y + self.x * self.x).sqrt()
    }

    /// Returns a unit vector perpendicular to this vector, or zero if this vector is zero.
    #[cfg(feature = "pictures")]
    pub fn unit_normal(self) -> Self {
        Self::new(-self.y, self.x) / self.length().max(f32::EPSILON)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, addend: Self) -> Self {
        Self::new(self.x + addend.x, self.y + addend.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, subtrahend: Self) -> Self {
        Self::new(self.x - subtrahend.x, self.y - subtrahend.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f32> for Point {
    type Output = Self;

    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}
