//! The colours that all image formats and the terminal share.

use anstyle::{Ansi256Color, AnsiColor, Color};

/// The red, green and blue channels of a colour.
pub type Rgb = [u8; 3];

/// An index into the palette: one of the named colours, or a level of the heat map's gradient.
///
/// Only the wall is dark, and the endpoints differ in shape too, so an image is legible in
/// greyscale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PaletteIndex(pub(super) u8);

/// The colour of each named constant of [`PaletteIndex`], such as `WALL`.
const NAMED_COLOURS: [Rgb; PaletteIndex::NAMED_COUNT as usize] = [
    [0x2b, 0x36, 0x48],
    [0xff, 0xff, 0xff],
    [0xa9, 0xd3, 0xf5],
    [0xff, 0xd8, 0x4d],
    [0xd5, 0xd9, 0xe0],
    [0xa9, 0x8b, 0xe8],
    [0xf0, 0x5a, 0x0a],
    [0xd0, 0x18, 0x54],
    [0x10, 0xa3, 0x5a],
];
/// The evenly spaced stops of the heat map's gradient, from pale yellow through green to blue.
/// Their luminance decreases, so the order is visible in greyscale.
const GRADIENT_STOPS: [Rgb; 4] =
    [[0xfd, 0xf3, 0xb4], [0xb8, 0xe6, 0xbc], [0x8c, 0xcf, 0xe8], [0x9c, 0xa8, 0xf0]];

impl PaletteIndex {
    /// A wall. This index is 0 and [`Self::FLOOR`] is 1, the same values as the bits that store a
    /// maze's cells.
    pub const WALL: Self = Self(0);
    /// Unvisited floor, and the background.
    pub const FLOOR: Self = Self(1);
    /// A cell that the search has expanded, or that is reachable from the start.
    pub const VISITED: Self = Self(2);
    /// A cell that is queued but not yet expanded.
    pub const FRONTIER: Self = Self(3);
    /// A cell from which the search has backtracked.
    pub const ABANDONED: Self = Self(4);
    /// A cell of the shortest route that has been found so far.
    pub const BEST: Self = Self(5);
    /// A cell of the current path, or of the final route.
    pub const ROUTE: Self = Self(6);
    /// A goal.
    pub const GOAL: Self = Self(7);
    /// The start.
    pub const START: Self = Self(8);

    /// The number of named colours, such as [`Self::WALL`], which come first in the palette.
    pub(super) const NAMED_COUNT: u8 = 9;
    /// The number of colours in the heat map's gradient, which follow the named colours in the
    /// palette.
    pub(super) const GRADIENT_LEVEL_COUNT: u8 = 30;
    /// The number of entries in the palette.
    pub(super) const COUNT: u8 = Self::NAMED_COUNT + Self::GRADIENT_LEVEL_COUNT;

    /// Returns the gradient entry for a value that is `fraction`, from 0 to 1, of the maximum.
    pub(super) fn from_gradient_fraction(fraction: f64) -> Self {
        let level = (fraction * f64::from(Self::GRADIENT_LEVEL_COUNT)) as u8;
        Self(Self::NAMED_COUNT + level.min(Self::GRADIENT_LEVEL_COUNT - 1))
    }

    /// Returns the 0-based level in the heat map's gradient, or `None` for a named colour such as
    /// [`Self::WALL`].
    pub(super) fn gradient_level(self) -> Option<u8> {
        self.0.checked_sub(Self::NAMED_COUNT)
    }

    /// Returns every index in ascending order.
    pub(super) fn iter_all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// Returns the colour of this entry.
    pub(super) fn to_rgb(self) -> Rgb {
        let Some(level) = self.gradient_level() else { return NAMED_COLOURS[usize::from(self.0)] };
        // The position stays below the last stop, so that a next stop always exists.
        let position = f32::from(level) / f32::from(Self::GRADIENT_LEVEL_COUNT - 1) * 2.999;
        let stop_index = position as usize;
        interpolate_rgb(
            GRADIENT_STOPS[stop_index],
            GRADIENT_STOPS[stop_index + 1],
            position.fract(),
        )
    }

    /// Returns the nearest terminal colour. The terminal's background may be dark, so floor has no
    /// colour and wall is grey.
    pub fn to_ansi_colour(self) -> Option<Color> {
        // Every terminal with more than 16 colours has the 6x6x6 colour cube, from code 16.
        let push_channel =
            |cube_index: u8, channel: u8| 6 * cube_index + channel.saturating_sub(35) / 40;
        match self {
            Self::FLOOR => None,
            Self::WALL => Some(AnsiColor::BrightBlack.into()),
            _ => Some(Ansi256Color(16 + self.to_rgb().into_iter().fold(0, push_channel)).into()),
        }
    }
}

/// Returns the linear interpolation between `from`, at a `fraction` of 0, and `to`, at 1.
#[inline]
pub fn interpolate_rgb(from: Rgb, to: Rgb, fraction: f32) -> Rgb {
    let interpolate = |channel: usize| {
        (f32::from(from[channel]) * (1.0 - fraction) + f32::from(to[channel]) * fraction + 0.5)
            as u8
    };
    [interpolate(0), interpolate(1), interpolate(2)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gradient_spans_its_first_and_last_stop() {
        assert_eq!(PaletteIndex::from_gradient_fraction(0.0).to_rgb(), GRADIENT_STOPS[0]);
        assert_eq!(PaletteIndex::from_gradient_fraction(1.0).to_rgb(), GRADIENT_STOPS[3]);
    }
}
