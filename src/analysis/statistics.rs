//! Statistics of the graph of floor cells, under 4-connectivity.

use crate::geometry::{Rect, Unit};
use crate::model::Maze;
use std::borrow::Cow;

/// Statistics of a maze that do not depend on its endpoints. If the maze's unit is [`Unit::Room`],
/// each field counts rooms where its description says cells.
#[doc(alias = "Statistics")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Census {
    /// The number of floor cells.
    pub floor: usize,
    /// The number of connected components of the floor.
    pub regions: usize,
    /// The number of floor cells with exactly one floor neighbour.
    pub dead_ends: usize,
    /// The number of independent cycles: adjacent pairs, minus floor cells, plus regions.
    pub loops: usize,
}

impl Maze {
    /// Returns the number of floor cells, connected components, dead ends and cycles.
    #[doc(alias = "statistics")]
    pub fn census(&self) -> Census {
        let mut cells = Cow::Borrowed(&self.floor);
        if self.unit == Unit::Room {
            // A door leads to no room. Without doors, every dead end is a room.
            Rect::from_grid(&cells).border_cells().for_each(|cell| cells.to_mut().set(cell, false));
        }
        let regions = cells.count_components();
        let loops = cells.count_cycles(regions);
        Census {
            floor: self.count_units(&cells),
            regions,
            dead_ends: cells.count_dead_ends(),
            loops,
        }
    }
}
