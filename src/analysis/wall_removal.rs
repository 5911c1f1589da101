//! The minimum set of walls to remove to connect a cell to a region, found by 0-1 BFS.

use crate::bitgrid::BitGrid;
use crate::geometry::{Direction, Loc, Rect, Unit};
use crate::model::Maze;
use crate::search::GridPredecessorMap;
use std::collections::VecDeque;

/// Returns a minimum set of walls whose removal connects `source` to `region`, in row-major order,
/// or `None` if `region` is empty.
///
/// Entering a floor cell costs 0 and entering a wall costs 1. All cells of one cost are expanded
/// before any cell of the next, so the first path that reaches `region` crosses the fewest walls.
pub fn find_min_wall_removal(maze: &Maze, source: Loc, region: &BitGrid) -> Option<Vec<Loc>> {
    let floor = &maze.floor;
    let bounds = Rect::from_grid(floor);
    // In a maze of rooms, only the walls between two rooms can be removed.
    let is_passable = |cell: Loc| {
        maze.unit == Unit::Cell || (bounds.is_interior(cell) && (cell.row | cell.col) & 1 == 1)
    };
    let mut unvisited = BitGrid::new(floor.rows(), floor.cols());
    unvisited.invert();
    unvisited.set(source, false);
    let mut pre = GridPredecessorMap::<2>::new(floor.rows(), floor.cols());
    let mut current_cost_queue = VecDeque::new();
    let mut next_cost_queue = VecDeque::new();
    let mut loc = source;
    while !region.get(loc) {
        for direction in Direction::STRAIGHT {
            let neighbour = loc.step(direction);
            if unvisited.get(neighbour) && is_passable(neighbour) {
                unvisited.set(neighbour, false);
                pre.insert(neighbour, direction);
                if floor.get(neighbour) {
                    current_cost_queue.push_back(neighbour);
                } else {
                    next_cost_queue.push_back(neighbour);
                }
            }
        }
        if current_cost_queue.is_empty() {
            std::mem::swap(&mut current_cost_queue, &mut next_cost_queue);
        }
        loc = current_cost_queue.pop_front()?;
    }
    let mut walls: Vec<_> = pre.iter_backward(loc, source).filter(|&loc| !floor.get(loc)).collect();
    walls.sort_unstable();
    Some(walls)
}
