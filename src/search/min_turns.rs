//! The search for a shortest route with the fewest turns.
//!
//! A distance map from the goals, or the labels of [`hadlock`], identifies the moves that lie on a
//! shortest route. A BFS over straight *segments* of such moves then reaches the cells that need no
//! turn, then those that need one turn, and so on.
//!
//! The result depends only on the set of shortest routes, so the maze may be reduced first.

use super::astar::hadlock;
use super::distance::dijkstra::OctileCosts;
use super::observer::Observer;
use super::problem::SearchProblem;
use super::pruning::ExactDistance;
use super::subgoal;
use crate::bitgrid::{BitGrid, EdgeMask};
use crate::geometry::{Diagonal, Direction, Length, Loc};
use crate::model::{Maze, Route};
use fearless_simd::Level;

/// Returns a shortest route with the fewest turns, or `None` if no goal is reachable.
///
/// `observer` receives the events of computing the distance map.
pub fn find_route<O: Observer>(
    floor: &BitGrid,
    problem: SearchProblem,
    observer: &mut O,
) -> Option<Route> {
    let SearchProblem { start, goals, diagonal, .. } = problem;
    if diagonal == Diagonal::Octile {
        let route_cost =
            if O::IS_ENABLED { None } else { subgoal::try_find_octile_cost(floor, problem) };
        let costs = OctileCosts::with_observer(floor, goals, Some(start), route_cost, observer);
        let route_length = Length::new(costs.get(start)?, diagonal).moves();
        let maze = Maze::from_floor(floor.clone());
        let is_optimal_move = |from: Loc, direction, _remaining_moves| {
            let to = from.step(direction);
            maze.allows(from, direction, diagonal)
                && costs.get(to).map(|cost| cost + diagonal.free_space_cost(from, to))
                    == costs.get(from)
        };
        search_segments(floor, problem, route_length, is_optimal_move)
    } else if !O::IS_ENABLED
        && diagonal == Diagonal::None
        && !problem.directions.is_restricted()
        && let Ok(routes) = hadlock::find_shortest_routes(
            Level::new(),
            floor,
            EdgeMask::AllOpen,
            problem,
            hadlock::MIN_PHASE_COST,
        )
    {
        let (optimal_moves, route_length) =
            routes.map(|routes| (routes.find_optimal_moves(), routes.route_length))?;
        let is_optimal_move =
            |from, direction: Direction, _| optimal_moves[direction as usize].get(from);
        search_segments(floor, problem, route_length, is_optimal_move)
    } else {
        let distances = ExactDistance::new(floor, problem, observer)?;
        let route_length = distances.route_length();
        let is_optimal_move = |from: Loc, direction, remaining_moves| {
            distances.is_at_distance(from.step(direction), remaining_moves - 1)
        };
        search_segments(floor, problem, route_length, is_optimal_move)
    }
}

/// A maximal straight run of moves that lie on a shortest route.
#[derive(Clone, Copy)]
struct Segment {
    /// The cell from which the first move is made.
    origin: Loc,
    direction: Direction,
    /// The number of moves from `origin` to a goal.
    remaining_moves: u32,
    /// The number of moves in the segment.
    length: u32,
    /// The index of the segment that contains `origin`.
    parent_index: u32,
}

/// The index of the root segment, a sentinel whose only move enters the start.
const ROOT_INDEX: usize = 0;

/// Runs the BFS over segments, and returns a route of `route_length` moves with the fewest turns.
///
/// `is_optimal_move(from, direction, remaining_moves)` must return true if that move lies on a
/// shortest route, where `remaining_moves` is the number of moves from `from` to a goal.
fn search_segments(
    floor: &BitGrid,
    problem: SearchProblem,
    route_length: usize,
    is_optimal_move: impl Fn(Loc, Direction, usize) -> bool,
) -> Option<Route> {
    let directions = &problem.order.moves()[..problem.move_count()];
    // For each direction, the cells that a segment has left in that direction. A later segment
    // cannot have fewer turns, so it stops at such a cell.
    let mut visited_by_direction: Vec<_> =
        directions.iter().map(|_| BitGrid::new(floor.rows(), floor.cols())).collect();
    // The BFS queue. Expanded segments stay in it, because they are the parent links.
    let mut segments = vec![Segment {
        origin: problem.start.step(Direction::Up),
        direction: Direction::Down,
        remaining_moves: route_length as u32 + 1,
        length: 1,
        parent_index: ROOT_INDEX as u32,
    }];
    let mut parent_index = ROOT_INDEX;
    while let Some(&parent) = segments.get(parent_index) {
        let starts_new_segment =
            |direction| direction != parent.direction || parent_index == ROOT_INDEX;
        for offset in 1..=parent.length {
            let origin = parent.origin.step_by(parent.direction, offset as usize);
            let remaining_moves = parent.remaining_moves - offset;
            for (&direction, visited) in directions.iter().zip(&mut visited_by_direction) {
                if !starts_new_segment(direction) {
                    continue;
                }
                let (mut end, mut length) = (origin, 0);
                while length < remaining_moves
                    && is_optimal_move(end, direction, (remaining_moves - length) as usize)
                    && !visited.get(end)
                {
                    visited.set(end, true);
                    end = end.step(direction);
                    length += 1;
                }
                if length > 0 {
                    let parent_index = parent_index as u32;
                    segments.push(Segment {
                        origin,
                        direction,
                        remaining_moves,
                        length,
                        parent_index,
                    });
                }
                if length == remaining_moves {
                    return Some(reconstruct_route(&segments, problem.start, end));
                }
            }
        }
        parent_index += 1;
    }
    None
}

/// Returns the route from `start` to `goal`, by following the parent links from the last of
/// `segments`, which must end at `goal`.
fn reconstruct_route(segments: &[Segment], start: Loc, goal: Loc) -> Route {
    let mut backward_route = Route::new(goal);
    let mut index = segments.len() - 1;
    while index != ROOT_INDEX {
        let segment = segments[index];
        // The route may turn before the end of the segment.
        let segment_move_count = segment.remaining_moves as usize - backward_route.len();
        backward_route.push_run(segment.direction.opposite(), segment_move_count);
        index = segment.parent_index as usize;
    }
    backward_route.reversed(start)
}
