//! A seeded random number generator, and random mazes and endpoints.
//!
//! Thresholds in the tests were measured on these sequences. Changing the number or the order of
//! draws changes every sample.

use super::{CARVED_STYLES, iter_cells};
use mazesolve::{Generator, Loc, Maze};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// Side lengths at and next to the boundaries of a tile, a 64-bit word, and a strip with its
/// margin.
pub const BOUNDARY_SIDE_LENGTHS: [usize; 20] =
    [1, 2, 3, 5, 7, 8, 9, 15, 16, 17, 31, 33, 54, 55, 56, 57, 63, 64, 65, 121];

/// A deterministic source of test inputs.
pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 1))
    }

    /// Returns a number in `0..bound`.
    pub fn next_below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// Returns true with a probability of `true_percent` percent.
    pub fn next_bool(&mut self, true_percent: usize) -> bool {
        self.next_below(100) < true_percent
    }

    /// Returns one element of `choices`, each with equal probability.
    pub fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.next_below(choices.len())]
    }

    /// Returns a maze in which each cell except (0,0) is a wall with probability `wall_percent`.
    pub fn generate_scatter(&mut self, rows: usize, cols: usize, wall_percent: usize) -> Maze {
        Maze::from_fn(rows, cols, |loc| loc == Loc::new(0, 0) || !self.next_bool(wall_percent))
            .unwrap()
    }

    /// Returns [`Self::generate_sized_maze`] for two of the [`BOUNDARY_SIDE_LENGTHS`].
    pub fn generate_maze(&mut self) -> Maze {
        let rows = self.choose(&BOUNDARY_SIDE_LENGTHS);
        let cols = self.choose(&BOUNDARY_SIDE_LENGTHS);
        self.generate_sized_maze(rows, cols)
    }

    /// Returns a maze with at least one floor cell. It has scattered walls, or it is carved and may
    /// have loops, wide corridors or extra walls.
    pub fn generate_sized_maze(&mut self, rows: usize, cols: usize) -> Maze {
        if self.next_bool(50) || rows.min(cols) < 7 {
            let wall_percent = self.choose(&[0, 3, 15, 30, 40, 55]);
            return self.generate_scatter(rows, cols, wall_percent);
        }
        let style = self.choose(&CARVED_STYLES);
        let loops = self.choose(&[0.0, 0.0, 2.0, 20.0]);
        let generator = Generator { style, loops, seed: self.0.next_u64() };
        let carved_maze = generator.generate(rows / 2, cols / 2).unwrap().maze;
        let scale = self.choose(&[1, 1, 1, 2, 3]);
        let extra_wall_percent = self.choose(&[0, 0, 1]);
        let is_floor = |loc: Loc| {
            let is_carved = carved_maze.is_floor(Loc::new(loc.row / scale, loc.col / scale));
            loc == Loc::new(0, 1) || (is_carved && !self.next_bool(extra_wall_percent))
        };
        Maze::from_fn(rows, cols, is_floor).unwrap()
    }

    /// Returns a floor cell of `maze`, which must have one.
    pub fn choose_floor_cell(&mut self, maze: &Maze) -> Loc {
        loop {
            let loc = Loc::new(self.next_below(maze.rows()), self.next_below(maze.cols()));
            if maze.is_floor(loc) {
                return loc;
            }
        }
    }

    /// Returns a start and one or more goals. In 30% of calls they are the first and the last floor
    /// cell of `maze`.
    pub fn choose_endpoints(&mut self, maze: &Maze) -> (Loc, Vec<Loc>) {
        if self.next_bool(30) {
            let floor_cells: Vec<_> = iter_cells(maze).filter(|&loc| maze.is_floor(loc)).collect();
            let (first, last) = (floor_cells[0], floor_cells[floor_cells.len() - 1]);
            return if self.next_bool(50) { (first, vec![last]) } else { (last, vec![first]) };
        }
        let goal_count = self.choose(&[1, 1, 1, 2, 3, 12]);
        let start = self.choose_floor_cell(maze);
        (start, (0..goal_count).map(|_| self.choose_floor_cell(maze)).collect())
    }
}
