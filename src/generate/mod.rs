//! Seeded generation of random mazes.

mod backtracker;
mod kruskal;
mod random;
mod room_grid;
mod scatter;
mod wilson;

use crate::geometry::{Loc, TooLarge};
use crate::model::{Maze, Puzzle};
use crate::util::enum_names::impl_enum_names;
use random::Pcg64Mcg;
use room_grid::RoomGrid;

/// The minimum number of rows and of columns, in rooms (the nodes of the spanning tree), or in
/// cells for [`Style::Scatter`].
const MIN_SIDE: usize = 3;

/// A generation algorithm. All except [`Self::Scatter`] connect a grid of rooms by a spanning tree,
/// so that there is exactly one route between any two rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Randomised depth-first search, which gives long, winding corridors.
    #[default]
    Backtracker,
    /// Randomised Kruskal's algorithm, which gives many short dead ends.
    Kruskal,
    /// Wilson's algorithm, under which every spanning tree is equally likely.
    Wilson,
    /// Independent random wall cells, without rooms or a frame. The maze may have no route.
    Scatter,
}

impl_enum_names!(Style { Backtracker = "backtracker", Kruskal = "kruskal", Wilson = "wilson", Scatter = "scatter" });

/// The error returned when a maze of the requested size cannot be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSize {
    /// There are fewer than 3 rows or columns, too few for a reader to infer whether `0` or `1` is
    /// the wall.
    #[error("too small: expected at least 3 rows and 3 columns")]
    TooSmall,
    /// The grid would exceed [`Maze::MAX_SIDE`] or [`Maze::MAX_CELLS`].
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
}

/// The parameters of a random maze. Equal parameters give the same maze on every machine and in
/// every release.
///
/// ```
/// use mazesolve::Generator;
///
/// let puzzle = Generator { seed: 7, ..Generator::default() }.generate(4, 6)?;
/// assert_eq!((puzzle.maze.rows(), puzzle.maze.cols()), (9, 13));
/// assert!(puzzle.solve().is_some());
/// # Ok::<(), mazesolve::BadSize>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Generator {
    /// The generation algorithm.
    pub style: Style,
    /// The percentage, from 0 to 100, of the inner walls left by the spanning tree that are opened.
    pub loops: f64,
    /// The seed of the random number generator.
    pub seed: u64,
}

impl Generator {
    /// The percentage of wall cells that [`Self::generate`] uses for [`Style::Scatter`].
    #[doc(alias = "DEFAULT_WALL_PERCENT")]
    pub const USUAL_WALLS: f64 = 30.0;

    /// Generates a maze of `rows` by `cols` cells, each a wall with a probability of `wall_percent`
    /// percent. The start is the top left cell, and the goal is the bottom right cell.
    ///
    /// # Errors
    ///
    /// Returns [`BadSize`] if `rows` or `cols` is below 3, or if the maze would be too large.
    pub fn scatter(
        rows: usize,
        cols: usize,
        wall_percent: f64,
        seed: u64,
    ) -> Result<Puzzle, BadSize> {
        if rows.min(cols) < MIN_SIDE {
            return Err(BadSize::TooSmall);
        }
        let maze = scatter::scatter_walls(rows, cols, wall_percent, seed)?;
        Ok(Puzzle::new(maze, Loc::new(0, 0), [Loc::new(rows - 1, cols - 1)]))
    }

    /// Generates a framed maze of `rows` by `cols` rooms, in which room `r,c` is cell
    /// `(2r+1,2c+1)`. The start and the goal are doors at the top left and the bottom right.
    ///
    /// For [`Style::Scatter`], this calls [`Self::scatter`] with [`Self::USUAL_WALLS`].
    ///
    /// # Errors
    ///
    /// Returns [`BadSize`] if `rows` or `cols` is below 3, or if the maze would be too large.
    pub fn generate(self, rows: usize, cols: usize) -> Result<Puzzle, BadSize> {
        let carve_spanning_tree = match self.style {
            Style::Backtracker => backtracker::carve_spanning_tree,
            Style::Kruskal => kruskal::carve_spanning_tree,
            Style::Wilson => wilson::carve_spanning_tree,
            Style::Scatter => return Self::scatter(rows, cols, Self::USUAL_WALLS, self.seed),
        };
        if rows.min(cols) < MIN_SIDE {
            return Err(BadSize::TooSmall);
        }
        let [cell_rows, cell_cols] =
            [rows, cols].map(|room_count| room_count.saturating_mul(2).saturating_add(1));
        crate::geometry::check_size(cell_rows, cell_cols)?;
        let mut rooms = RoomGrid::new(rows, cols);
        let mut random = Pcg64Mcg::new(self.seed);
        carve_spanning_tree(&mut rooms, &mut random);
        // A spanning tree leaves this many inner walls closed.
        let closed_count = (rows - 1) * (cols - 1);
        open_random_walls(&mut rooms, closed_count, self.loops, &mut random);
        let mut floor = rooms.to_floor_grid();
        let [start, goal] = [Loc::new(0, 1), Loc::new(cell_rows - 1, cell_cols - 2)];
        floor.set(start, true);
        floor.set(goal, true);
        Ok(Puzzle::new(Maze::from_floor(floor), start, [goal]))
    }
}

/// Opens `percent` percent of the `closed_count` closed inner walls, rounded to the nearest wall.
/// They are chosen uniformly by selection sampling.
fn open_random_walls(
    rooms: &mut RoomGrid,
    mut closed_count: usize,
    percent: f64,
    random: &mut Pcg64Mcg,
) {
    let mut remaining_to_open =
        (closed_count as f64 * percent.clamp(0.0, 100.0) / 100.0).round() as usize;
    for (room, side) in rooms.inner_walls() {
        if remaining_to_open == 0 {
            break;
        }
        if !rooms.is_wall_open(room, side) {
            if random.next_below(closed_count) < remaining_to_open {
                rooms.open_wall(room, side);
                remaining_to_open -= 1;
            }
            closed_count -= 1;
        }
    }
}
