//! The content of an image or a text grid, independent of its format.

use super::heat_map::HeatMap;
use super::trace::Show;
use crate::bitgrid::BitGrid;
use crate::geometry::{Base, Diagonal, Loc, Unit};
#[cfg(feature = "pictures")]
use crate::imaging::source_image::SourceImage;
use crate::model::{Maze, Puzzle, Route, find_lattice_defect};
use crate::search::{self, Distances, Solver};
use std::num::NonZeroUsize;
use std::{fmt, io};

/// The error of [`Scene::thin`] for a maze that is not a grid of rooms, in which every second row
/// and column is a line of walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("thin walls need a maze of rooms, in which every second row and column is a line of walls")]
pub struct NoRoomsError;

/// A maze and its overlays: the endpoints, a route, the reachable cells or a heat map.
#[derive(Clone)]
pub struct Scene<'a> {
    pub(super) maze: &'a Maze,
    pub(super) start: Option<Loc>,
    pub(super) goals: Vec<Loc>,
    /// The goal that gets a full-size marker: the end of the route, or else the first goal.
    pub(super) main_goal: Option<Loc>,
    pub(super) route: Option<&'a Route>,
    /// The cells that are reachable from the start, which are shown if there is no route.
    pub(super) reachable: Option<BitGrid>,
    pub(super) heat_map: Option<HeatMap>,
    pub(super) has_thin_walls: bool,
    /// The image that the maze was read from, on which the route is drawn if possible.
    #[cfg(feature = "pictures")]
    pub(super) source_image: Option<&'a SourceImage>,
    /// The index base of the row and column numbers in the image of a small maze. `None` omits
    /// them.
    pub numbering: Option<Base>,
    /// The maximum line width of [`grid`](super::grid), in characters. The numbers of a heat map
    /// are omitted if they would exceed this width.
    #[doc(alias = "max_line_width")]
    pub line_room: Option<usize>,
    /// The side of a cell in an image, in pixels. `None` fits the image to a screen.
    ///
    /// With thin walls it is the distance between adjacent rooms, rounded up so that a wall is a
    /// whole number of pixels thick. If this field is set, a source image is redrawn from its
    /// cells.
    pub cell_size: Option<NonZeroUsize>,
}

impl<'a> Scene<'a> {
    /// Creates a scene of `maze` without endpoints, route or heat map. Reading the rendered scene
    /// gives a maze with the same routes.
    ///
    /// A maze whose unit is [`Unit::Room`] has thin walls in every scene.
    #[doc(alias = "new")]
    pub fn bare(maze: &'a Maze) -> Self {
        Self {
            maze,
            start: None,
            goals: vec![],
            main_goal: None,
            route: None,
            reachable: None,
            heat_map: None,
            has_thin_walls: maze.unit() == Unit::Room,
            #[cfg(feature = "pictures")]
            source_image: None,
            numbering: Some(Base::Zero),
            line_room: None,
            cell_size: None,
        }
    }

    /// Creates a scene of the maze and the endpoints of `puzzle`.
    pub fn unsolved(puzzle: &'a Puzzle) -> Self {
        let maze = &puzzle.maze;
        let goals: Vec<_> =
            puzzle.goals.iter().copied().filter(|&goal| maze.contains(goal)).collect();
        Self {
            start: Some(puzzle.start).filter(|&start| maze.is_floor(start)),
            main_goal: goals.first().copied(),
            goals,
            numbering: Some(puzzle.base),
            ..Self::bare(maze)
        }
    }

    /// Creates a scene of `puzzle` and its `route`. If `route` is `None`, the scene shows the cells
    /// that are reachable from the start with the moves that `diagonal` allows.
    pub fn solved(puzzle: &'a Puzzle, route: Option<&'a Route>, diagonal: Diagonal) -> Self {
        Self::solved_with(puzzle, route, Solver::fastest(diagonal))
    }

    /// Like [`Self::solved`], with the moves that `solver` allows.
    pub fn solved_with(puzzle: &'a Puzzle, route: Option<&'a Route>, solver: Solver) -> Self {
        let unsolved = Self::unsolved(puzzle);
        let (diagonal, directions) = (solver.diagonal(), solver.directions());
        let find_reachable = |start| {
            search::find_reachable_cells_with(&puzzle.maze.floor, &[start], diagonal, directions)
        };
        Self {
            route,
            main_goal: route.map(Route::end).or(unsolved.main_goal),
            reachable: unsolved.start.filter(|_| route.is_none()).map(find_reachable),
            #[cfg(feature = "pictures")]
            source_image: puzzle.source_image.as_deref(),
            ..unsolved
        }
    }

    /// Creates a scene of `puzzle` and its `route`, with a heat map of the order in which `solver`
    /// visits the cells.
    pub fn visited(puzzle: &'a Puzzle, route: Option<&'a Route>, solver: Solver) -> Self {
        let heat_map = Some(HeatMap::from_visit_order(&Show::new(puzzle, solver, None)));
        Self { heat_map, reachable: None, ..Self::solved(puzzle, route, solver.diagonal()) }
    }

    /// Creates a scene of `maze` in which each cell is coloured by its value in `distances`.
    pub fn heat_map(maze: &'a Maze, distances: &Distances) -> Self {
        Self { heat_map: Some(HeatMap::from_distances(maze, distances)), ..Self::bare(maze) }
    }

    /// Returns this scene with thin walls between wide rooms. Room `r,c` is cell `(2r+1,2c+1)`.
    ///
    /// # Errors
    ///
    /// Returns [`NoRoomsError`] unless both sides of the maze are odd, every room is floor, and
    /// every cell with two even coordinates is a wall.
    #[doc(alias = "with_thin_walls")]
    pub fn thin(self) -> Result<Self, NoRoomsError> {
        if find_lattice_defect(&self.maze.floor).is_some() {
            return Err(NoRoomsError);
        }
        Ok(Self {
            has_thin_walls: true,
            #[cfg(feature = "pictures")]
            source_image: None,
            ..self
        })
    }

    /// Returns the line width of [`grid`](super::grid) in characters, if no cell shows a number.
    pub fn grid_width(&self) -> usize {
        if self.has_thin_walls { self.maze.cols() / 2 * 3 + 1 } else { 2 * self.maze.cols() }
    }

    /// Returns the maze.
    pub fn maze(&self) -> &'a Maze {
        self.maze
    }

    /// Returns a scene of only the endpoints on `canvas`, which is the maze downscaled by `factor`.
    #[cfg(feature = "pictures")]
    pub(super) fn downscale_endpoints<'b>(&self, canvas: &'b Maze, factor: usize) -> Scene<'b> {
        let downscale = |loc: Loc| Loc::new(loc.row / factor, loc.col / factor);
        Scene {
            start: self.start.map(downscale),
            goals: self.goals.iter().copied().map(downscale).collect(),
            main_goal: self.main_goal.map(downscale),
            ..Scene::bare(canvas)
        }
    }

    /// Checks that the route stays inside the maze, which a route through another maze may not.
    pub(super) fn check_route_bounds(&self) -> io::Result<()> {
        let Some(route) = self.route else { return Ok(()) };
        if list_route_vertices(route).all(|vertex| self.maze.contains(vertex)) {
            Ok(())
        } else {
            Err(io::Error::new(io::ErrorKind::InvalidInput, "the route leaves the maze"))
        }
    }

    /// Returns true if the scene has no endpoints, route or heat map.
    pub(super) fn is_bare(&self) -> bool {
        self.start.is_none()
            && self.route.is_none()
            && self.goals.is_empty()
            && self.heat_map.is_none()
    }
}

impl fmt::Debug for Scene<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("maze", self.maze).finish_non_exhaustive()
    }
}

/// Returns the start of `route`, each cell at which it turns, and its end.
pub fn list_route_vertices(route: &Route) -> impl Iterator<Item = Loc> {
    let leg_endpoints = route.legs().scan(route.start(), |loc, (direction, move_count)| {
        *loc = loc.step_by(direction, move_count);
        Some(*loc)
    });
    std::iter::once(route.start()).chain(leg_endpoints)
}
