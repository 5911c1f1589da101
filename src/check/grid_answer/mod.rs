//! Grid answers: the maze printed again with the route marked, or a 0/1 matrix of only the route.
//!
//! [`symbols`] finds the marked cells of a grid, and [`hamiltonian_path`] orders them into a route.

mod hamiltonian_path;
mod symbols;

use super::candidate::{Candidate, Confidence};
use super::error::{AnswerErrorKind, Result};
use super::parser::{RowBlock, RowFormat};
use super::validate::RouteValidator;
use super::verdict::Violation;
use crate::model::Maze;
use crate::syntax::Line;
use symbols::AnswerGrid;

/// The maximum number of [`GridLineWindow`]s (possible printed copies of the maze) that are searched for a
/// route. Each search takes a pass over the maze.
const MAX_GRID_ATTEMPTS: usize = 64;

/// Consecutive lines of an answer, as many as the maze has rows, that may be a printed copy of the
/// maze.
struct GridLineWindow {
    /// The number of the first line.
    line_number: usize,
    /// For each symbol that may mark a route, such as `*`, a maze whose floor is the cells with
    /// that symbol, or `None` if the lines do not depict the maze.
    mark_masks: Option<Vec<Maze>>,
}

/// Returns a candidate route for each printed copy of the maze in `blocks` that has marked cells.
///
/// # Errors
///
/// Fails if there are too many possible grids, or if the marks of a grid are too dense to order.
pub fn find_candidates(blocks: &[RowBlock], validator: RouteValidator) -> Result<Vec<Candidate>> {
    let mut candidates = Vec::new();
    for (index, GridLineWindow { line_number, mark_masks }) in
        parse_windows(blocks, validator).enumerate()
    {
        if index == MAX_GRID_ATTEMPTS {
            return Err(AnswerErrorKind::TooManyGrids.at_line(line_number));
        }
        let route_result =
            hamiltonian_path::find_best_route(&mark_masks.unwrap_or_default(), validator)
                .map_err(|kind| kind.at_line(line_number))?;
        if let Some(route_result) = route_result {
            // Marks on floor that form no route may show the cells that a search visited.
            let confidence = match route_result {
                Err(Violation::MarkedWall { .. }) => Confidence::Certain,
                _ => Confidence::Probable,
            };
            candidates.push(Candidate { line_number, validation: route_result.into(), confidence });
        }
    }
    Ok(candidates)
}

/// Returns a candidate for the first printed copy of the maze in `blocks` that marks a wall. The
/// candidate is [`Confidence::Ambiguous`], because beside a written route the marks may show the
/// cells that a search tested.
pub fn find_marked_wall(blocks: &[RowBlock], validator: RouteValidator) -> Option<Candidate> {
    parse_windows(blocks, validator).find_map(|GridLineWindow { line_number, mark_masks }| {
        let violation = mark_masks?.iter().find_map(|mask| validator.find_marked_wall(mask))?;
        let validation = Err(violation).into();
        Some(Candidate { line_number, validation, confidence: Confidence::Ambiguous })
    })
}

/// Lazily parses each [`GridLineWindow`] of `blocks`. A window advances by one line, or past a whole grid
/// once its lines depict the maze. After [`MAX_GRID_ATTEMPTS`] mismatches, windows do not overlap,
/// so time stays linear.
fn parse_windows(
    blocks: &[RowBlock],
    validator: RouteValidator,
) -> impl Iterator<Item = GridLineWindow> {
    let maze = &validator.puzzle.maze;
    let mut blocks = blocks.iter();
    let mut remaining: &[Line] = &[];
    let mut mismatch_count = 0;
    std::iter::from_fn(move || {
        loop {
            let window = remaining.split_at_checked(maze.rows()).filter(|_| maze.rows() > 0);
            let Some((lines, following_lines)) = window else {
                remaining = &blocks.next()?.lines;
                continue;
            };
            remaining = &remaining[1..];
            // An empty line is a row only if the grid would otherwise be too short.
            let has_text = |line: &Line| !line.text.is_empty();
            if !has_text(&lines[0]) && following_lines.first().is_some_and(has_text) {
                continue;
            }
            let parse_masks =
                |format| AnswerGrid::parse(lines, format, maze)?.find_mark_masks(validator);
            let mark_masks = RowFormat::ALL.into_iter().find_map(parse_masks);
            mismatch_count += usize::from(mark_masks.is_none());
            if mark_masks.is_some() || mismatch_count > MAX_GRID_ATTEMPTS {
                remaining = following_lines;
            }
            return Some(GridLineWindow { line_number: lines[0].number, mark_masks });
        }
    })
}
