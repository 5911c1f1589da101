//! Orders the marked cells of a grid answer into a route, by a bounded search for a Hamiltonian path
//! from the start to a goal.

use crate::check::error::AnswerErrorKind;
use crate::check::validate::RouteValidator;
use crate::check::verdict::Violation;
use crate::geometry::{Diagonal, Order};
use crate::model::{Maze, Puzzle, Route};
use crate::search::{Listing, Solver};

/// The work limit of [`find_hamiltonian_path`] for each move order: the number of routes tried,
/// times the number of cells that the answer marks. Marked cells that touch each other can be
/// ordered in exponentially many ways.
const SEARCH_BUDGET_CELLS: usize = 200_000;

/// The route through the cells that an answer marks in a printed grid, or the reason why none
/// exists.
type RouteResult = Result<Route, Violation>;

/// Returns the route through one of `mark_masks`, or else a violation, or `None` if there are no
/// masks. The floor of each mask is the cells that hold one mark symbol in a printed grid. A grid
/// has several masks if it marks both the visited cells and the route.
///
/// # Errors
///
/// Returns [`AnswerErrorKind::AmbiguousMarks`] if no mask gives a route and some mask exceeds
/// [`SEARCH_BUDGET_CELLS`]. A mask of visited cells often exceeds that limit, so the excess is
/// ignored if another mask gives a route.
pub fn find_best_route(
    mark_masks: &[Maze],
    validator: RouteValidator,
) -> Result<Option<RouteResult>, AnswerErrorKind> {
    let priority = |result: &Result<RouteResult, AnswerErrorKind>| match result {
        Ok(Ok(_route)) => 2,
        Err(_budget_exceeded) => 1,
        Ok(Err(_violation)) => 0,
    };
    let results = mark_masks.iter().map(|mark_mask| find_hamiltonian_path(mark_mask, validator));
    results.max_by_key(priority).transpose()
}

/// Returns the route that visits exactly the floor cells of `mark_mask`, apart from unused goals.
/// Fails if the search exceeds [`SEARCH_BUDGET_CELLS`].
fn find_hamiltonian_path(
    mark_mask: &Maze,
    validator: RouteValidator,
) -> Result<RouteResult, AnswerErrorKind> {
    let Puzzle { start, goals, .. } = validator.puzzle;
    if let Some(violation) = validator.find_marked_wall(mark_mask) {
        return Ok(Err(violation));
    }
    // Each cell of the route except its goal starts one move.
    let move_count =
        mark_mask.floor.iter_set_cells().filter(|loc| !validator.goals.contains(loc)).count();
    // Unmarked cells are walls of the mask, so the rule for corners is checked on the real maze.
    let mask_diagonal = match validator.diagonal {
        Diagonal::None => Diagonal::None,
        _ => Diagonal::King,
    };
    let solver = Solver::fastest(mask_diagonal)
        .with_directions(validator.directions)
        .expect("restricted directions have no diagonal moves");
    // If a depth-first search drew the marks, its own move order finds the route at once.
    for order in Order::all() {
        let mut routes = solver
            .with_order(order)
            .routes(mark_mask, *start, goals, Listing::All)
            .expect("routes can be listed unless moves are octile");
        for _ in 0..=SEARCH_BUDGET_CELLS / (move_count + 1) {
            let Some(route) = routes.advance() else { return Ok(Err(Violation::MarksNotARoute)) };
            if route.len() == move_count
                && let Ok(route) = validator.follow_locs(route.locs())
            {
                return Ok(Ok(route));
            }
        }
    }
    Err(AnswerErrorKind::AmbiguousMarks)
}
