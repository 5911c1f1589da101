//! The headings of freespace paths, and the turns between them that a shortest route can make.
//!
//! A route is *taut* at a subgoal unless the cells before and after the subgoal have a shorter path
//! between them. A shortest route is taut everywhere, so a search can skip all turns that are not.

use crate::geometry::{Diagonal, Direction};
use std::sync::OnceLock;

/// One of 16 compass directions, numbered clockwise from up.
///
/// A [freespace path](super::freespace_path) with one kind of move has the heading of that move,
/// and a path with two kinds has the heading halfway between them.
#[derive(Clone, Copy, PartialEq)]
pub struct Heading(pub u8);

/// A set of headings, in which [`Heading::bit_mask`] is the bit of each.
pub type HeadingSet = u16;

impl Heading {
    /// The heading toward the predecessor of an endpoint, which has none. A shortest route may
    /// leave an endpoint in any heading.
    pub const NONE: Self = Self(16);

    #[inline(always)]
    pub const fn from_direction(direction: Direction) -> Self {
        Self([0, 8, 12, 4, 14, 2, 10, 6][direction as usize])
    }

    /// Returns the heading that bisects `first` and `second`, which are at most 90 degrees apart.
    #[inline(always)]
    pub const fn bisect(first: Direction, second: Direction) -> Self {
        let (first, second) = (Self::from_direction(first).0, Self::from_direction(second).0);
        // If the angle spans heading 0, the mean of the two numbers points the opposite way.
        let wrap_correction = if first.abs_diff(second) > 8 { 8 } else { 0 };
        Self(((first + second) / 2 + wrap_correction) % 16)
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 8)
    }

    /// Returns the set that contains only this heading.
    #[inline(always)]
    pub const fn bit_mask(self) -> HeadingSet {
        1 << (self.0 % 16)
    }

    /// Returns the headings of the two moves, possibly equal, of a path with this heading.
    fn component_moves(self, diagonal: Diagonal) -> [Self; 2] {
        let move_spacing = if diagonal == Diagonal::None { 4 } else { 2 };
        let offset = self.0 % move_spacing;
        [Self((self.0 + 16 - offset) % 16), Self((self.0 + offset) % 16)]
    }
}

/// The diagonal neighbours of a cell that are walls: one bit each, clockwise from the upper right.
pub type DiagonalWalls = u8;

/// A lookup table of the turns that a shortest route can make at a cell (the *taut* turns), indexed
/// by the cell's [`DiagonalWalls`] and a heading.
pub struct TautTurnTable([[HeadingSet; 17]; 16]);

impl TautTurnTable {
    /// Returns the table for the moves of `diagonal`, which is computed on first use.
    pub fn get(diagonal: Diagonal) -> &'static Self {
        static TABLES: [OnceLock<TautTurnTable>; 3] = [const { OnceLock::new() }; 3];
        TABLES[diagonal as usize].get_or_init(|| Self::new(diagonal))
    }

    fn new(diagonal: Diagonal) -> Self {
        Self(std::array::from_fn(|walls| {
            std::array::from_fn(|back_heading| {
                compute_taut_headings(diagonal, walls as DiagonalWalls, Heading(back_heading as u8))
            })
        }))
    }

    /// Returns the headings that a shortest route can combine with `heading` at a subgoal with
    /// these `walls`. All headings point away from the subgoal.
    #[inline(always)]
    pub fn get_taut_headings(&self, walls: DiagonalWalls, heading: Heading) -> HeadingSet {
        self.0[usize::from(walls % 16)][usize::from(heading.0.min(16))]
    }
}

/// Computes the entry of a [`TautTurnTable`] for `walls` and `back_heading`.
fn compute_taut_headings(
    diagonal: Diagonal,
    walls: DiagonalWalls,
    back_heading: Heading,
) -> HeadingSet {
    if back_heading == Heading::NONE {
        return HeadingSet::MAX;
    }
    let back_moves = back_heading.component_moves(diagonal);
    let is_taut = |heading: &Heading| {
        let forward_moves = heading.component_moves(diagonal);
        back_moves.iter().all(|&back_move| {
            forward_moves
                .iter()
                .all(|&forward_move| !has_shorter_path(diagonal, walls, back_move, forward_move))
        })
    };
    (0..16).map(Heading).filter(is_taut).map(Heading::bit_mask).sum()
}

/// Returns true if the two neighbours of a cell at the headings `first` and `second` are joined by
/// a shorter path than the one through that cell, whose diagonal neighbours are `walls`.
fn has_shorter_path(
    diagonal: Diagonal,
    walls: DiagonalWalls,
    Heading(first): Heading,
    Heading(second): Heading,
) -> bool {
    // The unit is a sixteenth of a full turn, so 4 is a right angle.
    let angle = first.abs_diff(second).min(16 - first.abs_diff(second));
    let is_cardinal_right_angle = angle == 4 && first.is_multiple_of(4);
    let inner_quadrant = if (first + 4) % 16 == second { first / 4 } else { second / 4 };
    let turns_around_wall = is_cardinal_right_angle && walls >> inner_quadrant & 1 == 1;
    match diagonal {
        Diagonal::None => angle == 0,
        Diagonal::King => angle < 4 || is_cardinal_right_angle,
        Diagonal::Octile => angle <= 4 && !turns_around_wall,
    }
}
