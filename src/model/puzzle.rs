//! A maze together with its endpoints.

use super::{Maze, Wall};
use crate::geometry::{Base, Loc};
use std::fmt;
use std::hash::{Hash, Hasher};

/// A maze with its start and goals, and a record of how its input was interpreted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Puzzle {
    /// The grid.
    pub maze: Maze,
    /// The start cell. It is always floor in a puzzle that was read from input.
    pub start: Loc,
    /// The cells at which a route may end. In a puzzle that was read from input they are floor, and
    /// the list is empty only if the goal option is `edge` and the maze's border has no floor.
    pub goals: Vec<Loc>,
    /// The index base for input and output. The fields of this struct are always 0-based.
    pub base: Base,
    /// The symbol that was interpreted as wall, if the maze was read from input.
    pub wall: Option<Wall>,
    /// The image that the maze was read from, on which its route is drawn.
    #[cfg(feature = "pictures")]
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) source_image: Option<std::sync::Arc<crate::imaging::source_image::SourceImage>>,
}

impl Puzzle {
    /// Returns a puzzle with 0-based coordinates.
    ///
    /// An endpoint that is not floor is not an error: no route starts or ends there.
    pub fn new(maze: Maze, start: Loc, goals: impl IntoIterator<Item = Loc>) -> Self {
        Self {
            maze,
            start,
            goals: goals.into_iter().collect(),
            base: Base::Zero,
            wall: None,
            #[cfg(feature = "pictures")]
            source_image: None,
        }
    }

    /// Returns true if each cell is a pixel of the image that the puzzle was read from.
    #[cfg(feature = "pictures")]
    pub fn is_in_pixels(&self) -> bool {
        self.source_image.is_some()
    }
}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.maze, self.start, &self.goals).hash(state);
    }
}

/// A request for a route from one start to one goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Query {
    /// The first cell of the route.
    pub start: Loc,
    /// The last cell of the route.
    pub goal: Loc,
}

/// Identifies one of the two endpoints of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Role {
    /// The first cell.
    Start,
    /// The last cell.
    Goal,
}

impl Role {
    /// Both endpoints, in route order.
    pub(crate) const BOTH: [Self; 2] = [Self::Start, Self::Goal];
}

/// Prints `start` or `goal`.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Start { "start" } else { "goal" })
    }
}
