//! Breadth-first search (BFS), with a queue.
//!
//! 1. Mark the start, and put it in the queue.
//! 2. Pop the cell at the **front**. If the queue is empty, there is no route.
//! 3. Mark each neighbour that is floor and not marked yet.
//! 4. If one of them is a goal, follow the `pre` links back to the start: that is the route.
//! 5. Otherwise push them at the back, and go to 2.
//!
//! Cells leave the queue in order of their distance from the start, so the route is a shortest one.
//!
//! A cell's predecessor, `pre`, is the cell that marked it. Each [`FrontierEntry`] carries that
//! link, which is stored in `state.pre` when the entry is popped. `examples/textbook_bfs.rs` is the
//! same algorithm with plain arrays.
//!
//! ```
//! use mazesolve::{Algorithm, Diagonal, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "S..\n...\nG..".parse()?;
//! let route = puzzle.solve_with(Solver::new(Algorithm::Bfs, Diagonal::None)?);
//! assert_eq!(route.unwrap().to_string(), "(0,0)(1,0)(2,0)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::observer::{Event, Observer};
use super::problem::SearchProblem;
use super::state::{CellIndex, Frontier, FrontierEntry, SearchBuffers, SearchState};
use crate::bitgrid::BitGrid;
use crate::model::Route;
use fearless_simd::{Level, dispatch};
use std::borrow::Cow;

/// Returns a shortest route to a nearest goal, or `None` if no goal is reachable.
///
/// Ties go to the route that is lexicographically first in `problem.order`. `MOVES` is 4, or 8 with
/// diagonals. An owned `floor` is freed before the search starts.
/// `IS_RESTRICTED` is true if `problem.directions` excludes a direction.
pub fn find_route<const MOVES: usize, const IS_RESTRICTED: bool>(
    floor: Cow<BitGrid>,
    problem: SearchProblem,
    observer: &mut impl Observer,
) -> Option<Route> {
    let mut buffers = SearchBuffers::<MOVES, IS_RESTRICTED>::new(floor, problem);
    // `dispatch!` compiles the loop once per instruction set, and runs the best that the CPU has.
    let goal = dispatch!(Level::new(), _ => search_for_goal(buffers.start_search(), observer))?;
    let pre = buffers.into_predecessors();
    Some(pre.reconstruct_route(problem.start, goal))
}

/// Runs the BFS loop, which fills `state.pre`, and returns the first goal that it reaches.
#[inline(always)]
fn search_for_goal<const MOVES: usize>(
    mut state: SearchState<MOVES>,
    observer: &mut impl Observer,
) -> Option<CellIndex> {
    let mut queue = Frontier::new([FrontierEntry::from_source(state.start)], state.order);
    while let Some(entry) = queue.pop_front() {
        let cell = entry.cell();
        state.pre.insert(entry);
        observer.on_lazy_event(Event::Visited, || state.to_loc(cell));

        let neighbours = state.mark_unvisited_neighbours(cell);
        if let Some(goal) = state.find_goal_among(neighbours) {
            state.pre.insert(goal);
            return Some(goal.cell());
        }
        observer.on_event(Event::Queued, state.to_locs(neighbours));
        queue.push_back(neighbours);
    }
    None
}
