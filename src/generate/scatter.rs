//! A maze in which each cell is independently a wall, except for the start and goal corners.
//!
//! A small grid may appear framed by chance, which makes its wall digit ambiguous when it is read
//! back. Such a grid is regenerated. The output for a seed must never change, so no number in this
//! file may change either, even if the reader's own rules do.

use super::random::Pcg64Mcg;
use crate::bitgrid::BitGrid;
use crate::geometry::{Direction, Loc, Rect, TooLarge};
use crate::model::Maze;

/// The denominator of the probability that a cell is a wall.
const PROBABILITY_SCALE: usize = 1_000_000;
/// A grid with at least this many rows and columns is never regenerated for appearing to have a
/// frame.
const MIN_SIDE_WITHOUT_RETRY: usize = 32;
/// The maximum number of times that a grid is regenerated because a reader could mistake which
/// digit is its wall.
const MAX_RETRIES: usize = 100;
/// The total number of cells in regenerated grids after which [`scatter_walls`] stops retrying.
const MAX_RETRY_CELLS: usize = 1_000_000;

/// Returns a maze of `rows` by `cols` cells, each a wall with a probability of `wall_percent`
/// percent.
///
/// # Errors
///
/// Returns [`TooLarge`] if the size exceeds the limits of a maze.
pub fn scatter_walls(
    rows: usize,
    cols: usize,
    wall_percent: f64,
    seed: u64,
) -> Result<Maze, TooLarge> {
    let mut random = Pcg64Mcg::new(seed);
    let wall_threshold = (wall_percent / 100.0 * PROBABILITY_SCALE as f64) as usize;
    let corners = [Loc::new(0, 0), Loc::new(rows - 1, cols - 1)];
    let mut generate_candidate = || {
        Maze::from_fn(rows, cols, |loc| {
            random.next_below(PROBABILITY_SCALE) >= wall_threshold || corners.contains(&loc)
        })
    };
    let mut maze = generate_candidate()?;
    if rows.min(cols) < MIN_SIDE_WITHOUT_RETRY {
        for _ in 0..MAX_RETRY_CELLS.div_ceil(rows * cols).min(MAX_RETRIES) {
            if is_wall_digit_unambiguous(&maze) {
                break;
            }
            maze = generate_candidate()?;
        }
    }
    Ok(maze)
}

/// Returns true if a reader of `maze`, written as digits, would infer the correct wall digit.
fn is_wall_digit_unambiguous(maze: &Maze) -> bool {
    let walls = maze.floor.clone().into_inverted();
    let rect = Rect::from_grid(&walls);
    let border_walls =
        Fraction { count: rect.count_border_cells(&walls), total: rect.border_cell_count() };
    let interior_walls = Fraction {
        count: walls.count_ones() - border_walls.count,
        total: rect.interior_cell_count(),
    };
    let (border_floor, interior_floor) = (border_walls.complement(), interior_walls.complement());
    let shorter_side = maze.rows().min(maze.cols());
    let longer_side = maze.rows().max(maze.cols());
    let forms_frame = |border: Fraction, interior: Fraction| {
        shorter_side >= 5 && border.is_at_least_percent(90) && !interior.is_at_least_percent(70)
    };

    if forms_frame(border_walls, interior_walls) {
        return shorter_side >= 7 && !interior_walls.is_at_least_percent(50);
    }
    let is_framed_by_floor = forms_frame(border_floor, interior_floor);
    let resembles_inverted_room = longer_side > 3
        && border_floor.is_at_least_percent(75)
        && interior_walls.is_at_least_percent(60);
    let resembles_inverted_maze =
        border_floor.is_at_least_percent(85) && walls_resemble_corridors(&walls, rect);
    !(is_framed_by_floor || resembles_inverted_room || resembles_inverted_maze)
}

/// The number of cells of one kind, `count`, among the `total` cells of a region.
#[derive(Clone, Copy)]
struct Fraction {
    count: usize,
    total: usize,
}

impl Fraction {
    /// Returns the fraction of the region that `count` excludes, such as the floor if `count` is
    /// the walls.
    fn complement(self) -> Self {
        Self { count: self.total - self.count, ..self }
    }

    /// Returns true if `count` is at least `percent` percent of `total`.
    fn is_at_least_percent(self, percent: usize) -> bool {
        100 * self.count >= percent * self.total
    }
}

/// Returns true if `walls` could be mistaken for the floor of a framed maze: they meet the border
/// of `rect` in two doors, both doors lead inward, every wall is connected to a door, and the walls
/// are not a single straight line.
fn walls_resemble_corridors(walls: &BitGrid, rect: Rect) -> bool {
    let Some(doors) = rect.find_two_doors(|loc| walls.get(loc)) else { return false };
    let leads_inward = |door: &Vec<Loc>| {
        let mut neighbours =
            door.iter().flat_map(|loc| Direction::STRAIGHT.map(|direction| loc.step(direction)));
        neighbours.any(|loc| rect.is_interior(loc) && walls.get(loc))
    };
    doors.iter().all(leads_inward)
        && walls.flood_fill(&doors.concat()) == *walls
        && Rect::bounding_box(walls).is_some_and(|bounds| bounds.rows() > 1 && bounds.cols() > 1)
}
