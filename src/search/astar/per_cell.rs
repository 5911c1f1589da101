//! Textbook A*, which expands one cell at a time. It runs when a search has an observer.
//!
//! A cell's *g-cost* is the length of the path to it. Its *heuristic* is its distance from the
//! nearest goal if there were no walls, and its *f-cost* is the sum of the two. A cell with the
//! minimum f-cost is always expanded next. The two searches here differ in how they break ties, so
//! that each matches the route of the corresponding unobserved search.

use crate::geometry::{Cost, Direction, Length, Loc};
use crate::model::{Maze, Route};
use crate::search::distance::Distances;
use crate::search::observer::{Event, Observer};
use crate::search::predecessors::GridPredecessorMap;
use crate::search::problem::SearchProblem;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// An element of the open list of [`run_fringe_search`].
#[derive(Clone, Copy)]
struct FringeEntry {
    loc: Loc,
    g_cost: Cost,
    f_cost: Cost,
    /// The direction of the move into `loc`. It is arbitrary for the start.
    incoming_direction: Direction,
}

/// Returns the same route as BFS, found by fringe search, or `None` if no goal is reachable. Every
/// move of `problem` must have length 1.
///
/// Each pass expands, depth first, all cells with the minimum f-cost. The open list stays in the
/// lexicographic order of its cells' paths, and that order breaks ties just as the BFS queue does.
pub fn run_fringe_search(
    maze: &Maze,
    problem: SearchProblem,
    observer: &mut impl Observer,
) -> Option<Route> {
    let SearchProblem { start, diagonal, .. } = problem;
    let directions = &problem.order.moves()[..problem.move_count()];
    let heuristic = build_heuristic(maze, problem);
    let mut unvisited = maze.floor.clone();
    let mut pre = GridPredecessorMap::<3>::new(maze.rows(), maze.cols());
    let make_entry = |loc, g_cost, incoming_direction| {
        let f_cost = g_cost + heuristic(loc);
        FringeEntry { loc, g_cost, f_cost, incoming_direction }
    };
    let mut open_list = vec![make_entry(start, 0, Direction::Up)];
    while let Some(min_f_cost) = open_list.iter().map(|entry| entry.f_cost).min() {
        observer.on_event(Event::Estimate(Length::new(min_f_cost, diagonal)), [start]);
        let mut stack: Vec<_> = open_list.drain(..).rev().collect();
        while let Some(entry) = stack.pop() {
            if !unvisited.get(entry.loc) {
                continue;
            }
            if entry.f_cost > min_f_cost {
                open_list.push(entry);
                continue;
            }
            unvisited.set(entry.loc, false);
            pre.insert(entry.loc, entry.incoming_direction);
            observer.on_event(Event::Visited, [entry.loc]);
            // The heuristic is 0 only at a goal.
            if entry.f_cost == entry.g_cost {
                return Some(pre.reconstruct_route(start, entry.loc));
            }
            for &direction in directions.iter().rev() {
                let neighbour = entry.loc.step(direction);
                if unvisited.get(neighbour) {
                    observer.on_event(Event::Queued, [neighbour]);
                    let g_cost = entry.g_cost + diagonal.compute_cost(1, 0);
                    stack.push(make_entry(neighbour, g_cost, direction));
                }
            }
        }
        open_list.retain(|entry| unvisited.get(entry.loc));
    }
    None
}

/// An element of the open list of [`replay_search`]. The fields are in order of priority.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct HeapEntry {
    f_cost: Cost,
    is_off_route: bool,
    g_cost: Cost,
    loc: Loc,
}

/// Reports to `observer` the events of an A* search, with a binary heap, that ends in `route`.
///
/// `route` is the shortest route that another algorithm found for `problem`, or `None` if there is
/// none. Ties between equal f-costs go to its cells. Any kind of move is supported.
pub fn replay_search(
    maze: &Maze,
    problem: SearchProblem,
    route: Option<&Route>,
    observer: &mut impl Observer,
) {
    let SearchProblem { start, diagonal, .. } = problem;
    let heuristic = build_heuristic(maze, problem);
    let route_cells: FxHashSet<Loc> = route.into_iter().flat_map(Route::locs).collect();
    let make_entry = |loc, g_cost| {
        let is_off_route = !route_cells.contains(&loc);
        Reverse(HeapEntry { f_cost: g_cost + heuristic(loc), is_off_route, g_cost, loc })
    };
    let mut unvisited = maze.floor.clone();
    let mut open_list = BinaryHeap::from([make_entry(start, 0)]);
    let mut reported_f_cost = None;
    while let Some(Reverse(HeapEntry { f_cost, g_cost, loc, .. })) = open_list.pop() {
        if !unvisited.get(loc) {
            continue;
        }
        if reported_f_cost != Some(f_cost) {
            reported_f_cost = Some(f_cost);
            observer.on_event(Event::Estimate(Length::new(f_cost, diagonal)), [start]);
        }
        unvisited.set(loc, false);
        observer.on_event(Event::Visited, [loc]);
        // The heuristic is 0 only at a goal.
        if f_cost == g_cost {
            return;
        }
        for neighbour in maze.neighbours(loc, diagonal) {
            if unvisited.get(neighbour) {
                observer.on_event(Event::Queued, [neighbour]);
                open_list
                    .push(make_entry(neighbour, g_cost + diagonal.free_space_cost(loc, neighbour)));
            }
        }
    }
}

/// Returns the heuristic function: the cost from a cell to the nearest goal, ignoring walls.
///
/// With several goals it is precomputed for all cells, so that a call takes constant time.
fn build_heuristic(maze: &Maze, problem: SearchProblem) -> impl Fn(Loc) -> Cost {
    let goal_distances = (problem.goals.len() > 1)
        .then(|| Distances::new(&maze.without_walls(), problem.goals, problem.diagonal));
    move |loc| match &goal_distances {
        Some(distances) => distances.get(loc).map_or(0, Length::cost),
        None => problem.diagonal.free_space_cost(loc, problem.goals[0]),
    }
}
