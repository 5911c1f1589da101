//! Depth-first search (DFS), with a stack.
//!
//! 1. Mark the start, and push it on the stack.
//! 2. Pop the cell on **top**. If the stack is empty, there is no route.
//! 3. Mark each neighbour that is floor and not marked yet.
//! 4. If one of them is a goal, follow the `pre` links back to the start: that is the route.
//! 5. Otherwise push them, and go to 2.
//!
//! This is [`super::bfs`] with a stack instead of a queue. The neighbour that is pushed last is
//! explored first, so the route may be far from shortest. A cell is marked when it is pushed, so the
//! route differs from that of a recursive DFS.
//!
//! A cell's predecessor, `pre`, is the cell that marked it. Each [`FrontierEntry`] carries that
//! link, which is stored in `state.pre` when the entry is popped.
//!
//! ```
//! use mazesolve::{Algorithm, Diagonal, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "S..\n...\nG..".parse()?;
//! let route = puzzle.solve_with(Solver::new(Algorithm::Dfs, Diagonal::None)?);
//! assert_eq!(route.unwrap().to_string(), "(0,0)(0,1)(0,2)(1,2)(2,2)(2,1)(2,0)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::observer::{Event, Observer};
use super::problem::SearchProblem;
use super::state::{CellIndex, FrontierEntry, SearchBuffers, SearchState, Stack};
use crate::bitgrid::BitGrid;
use crate::model::Route;
use fearless_simd::{Level, dispatch};
use std::borrow::Cow;

/// Returns a route, not necessarily a shortest one, to any goal, or `None` if no goal is reachable.
///
/// Neighbours are pushed in `problem.order`, and so explored in reverse. `MOVES` is 4, or 8 with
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

/// Runs the DFS loop, which fills `state.pre`, and returns the first goal that it reaches.
#[inline(always)]
fn search_for_goal<const MOVES: usize>(
    mut state: SearchState<MOVES>,
    observer: &mut impl Observer,
) -> Option<CellIndex> {
    let mut stack = Stack::new(FrontierEntry::from_source(state.start), state.order);
    while let Some(entry) = stack.pop() {
        let cell = entry.cell();
        state.pre.insert(entry);
        observer.on_lazy_event(Event::Visited, || state.to_loc(cell));

        let neighbours = state.mark_unvisited_neighbours(cell);
        if let Some(goal) = state.find_goal_among(neighbours) {
            state.pre.insert(goal);
            return Some(goal.cell());
        }
        observer.on_event(Event::Queued, state.to_locs(neighbours));
        stack.push(neighbours);
    }
    None
}
