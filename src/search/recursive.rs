//! Recursive depth-first search, which marks a cell on entry and never unmarks it.
//!
//! 1. Mark the start, and make it the current cell.
//! 2. Move to the first neighbour that is floor and not marked yet, and mark it.
//! 3. If it is a goal, the moves from the start to it are the route.
//! 4. If there is no such neighbour, move back to the predecessor. At the start, there is no route.
//! 5. Go to 2.
//!
//! Step 2 is the recursive call, and step 4 is the return from it. There is no call stack, so no
//! maze can cause a stack overflow. The last move of the path leads back to the predecessor, and no
//! loop index has to be saved, because the neighbours that a cell has already tried are marked.
//!
//! ```
//! use mazesolve::{Algorithm, Diagonal, Puzzle, Solver};
//!
//! let puzzle: Puzzle = "S.G\n...".parse()?;
//! let route = puzzle.solve_with(Solver::new(Algorithm::Recursive, Diagonal::None)?);
//! assert_eq!(route.unwrap().to_string(), "(0,0)(1,0)(1,1)(0,1)(0,2)");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::observer::{Event, Observer};
use super::problem::SearchProblem;
use super::state::{SearchBuffers, SearchState};
use crate::bitgrid::BitGrid;
use crate::model::Route;
use fearless_simd::{Level, dispatch};
use std::borrow::Cow;

/// Returns a route, not necessarily a shortest one, to any goal, or `None` if no goal is reachable.
///
/// Neighbours are explored in `problem.order`. `MOVES` is 4, or 8 with diagonals. An owned `floor`
/// is freed before the search starts.
/// `IS_RESTRICTED` is true if `problem.directions` excludes a direction.
pub fn find_route<const MOVES: usize, const IS_RESTRICTED: bool>(
    floor: Cow<BitGrid>,
    problem: SearchProblem,
    observer: &mut impl Observer,
) -> Option<Route> {
    let mut buffers = SearchBuffers::<MOVES, IS_RESTRICTED>::new(floor, problem);
    // `dispatch!` compiles the loop once per instruction set, and runs the best that the CPU has.
    dispatch!(Level::new(), _ => search_for_goal(buffers.start_search(), observer))
}

/// Runs the search loop, and returns the path to the first goal that it enters.
#[inline(always)]
fn search_for_goal<const MOVES: usize>(
    mut state: SearchState<MOVES>,
    observer: &mut impl Observer,
) -> Option<Route> {
    let mut cell = state.start;
    let mut path = Route::new(state.to_loc(cell));
    loop {
        if let Some(entry) = state.mark_first_unvisited_neighbour(cell) {
            path.push(entry.direction());
            cell = entry.cell();
            observer.on_lazy_event(Event::Entered, || state.to_loc(cell));
            if state.is_goal(cell) {
                observer.on_lazy_event(Event::Found, || state.to_loc(cell));
                return Some(path);
            }
        } else {
            let last_move = path.pop()?;
            observer.on_lazy_event(Event::Undone, || state.to_loc(cell));
            cell = state.step(cell, last_move.opposite());
        }
    }
}
