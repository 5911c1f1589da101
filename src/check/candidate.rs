//! Splits the step sequences of an answer into candidate routes, and rates how certain it is that
//! each one is meant as the answer.

use super::parser::{Move, ParsedAnswer, StepSequence, Topic};
use super::validate::{RouteValidator, Validation};
use super::verdict::{Reading, Violation};
use crate::geometry::{Direction, Length, Loc};
use crate::syntax::lexer::Coordinates;

/// A part of an answer that may be a route, with the result of validating it.
pub struct Candidate {
    /// The line on which the candidate starts.
    pub line_number: usize,
    pub validation: Validation,
    pub confidence: Confidence,
}

/// How certain it is that a [`Candidate`] is meant as the answer. If the candidate is not a valid
/// route, its confidence decides between `invalid` and `unreadable`.
#[derive(Clone, Copy, PartialEq)]
pub enum Confidence {
    /// The candidate is meant as the answer, so the answer is invalid if the candidate is.
    Certain,
    /// The candidate is probably the answer, so rejecting it makes the answer invalid. The
    /// exception is an answer that also has an accepted route: the candidate may then be a log of
    /// the search.
    Probable,
    /// The candidate may not be meant as a route, so rejecting it makes the answer unreadable,
    /// unless a [`Self::Certain`] candidate is rejected too.
    Ambiguous,
}

/// Returns the possible routes in `answer` that are written as cells or moves, ordered by line
/// number. `shortest` is the length of a shortest route.
pub fn find_candidates(
    answer: &ParsedAnswer,
    validator: RouteValidator,
    shortest: Option<Length>,
) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    // A log of the search is free text, even if its steps happen to form a route.
    for sequence in &answer.cell_sequences {
        if sequence.topic == Topic::Search || repeats_endpoints_or_size(sequence, validator) {
            continue;
        }
        let mut step_index = 0;
        for cells in split_cell_routes(&sequence.steps, validator) {
            let mut validation = validator.validate_cells(cells);
            let mut confidence = rate_cell_route(cells, &validation, sequence, answer, validator);
            if validation.route.is_some()
                && let Some(violation) = find_direction_mismatch(
                    sequence,
                    step_index,
                    cells,
                    validation.reading,
                    validator,
                )
            {
                (validation, confidence) = (Err(violation).into(), Confidence::Ambiguous);
            }
            let line_number = sequence.line_of_step(step_index);
            candidates.push(Candidate { line_number, validation, confidence });
            step_index += cells.len();
        }
    }
    for sequence in answer.move_sequences.iter().filter(|sequence| sequence.topic != Topic::Search)
    {
        let mut step_index = 0;
        while let remaining @ [_, ..] = &sequence.steps[step_index..] {
            let moves_to_goal = count_moves_to_goal(remaining, validator);
            let moves = &remaining[..moves_to_goal.unwrap_or(remaining.len())];
            let validation = validator.validate_moves(moves);
            let confidence = rate_move_route(sequence, moves.len(), moves_to_goal, shortest);
            let line_number = sequence.line_of_step(step_index);
            candidates.push(Candidate { line_number, validation, confidence });
            step_index += moves.len();
        }
    }
    candidates.sort_by_key(|candidate| candidate.line_number);
    candidates
}

/// Returns true if `sequence` only repeats the endpoints or the size of the maze, under any
/// [`Reading`]. Many programs print these values before their answer.
fn repeats_endpoints_or_size(
    sequence: &StepSequence<Coordinates>,
    validator: RouteValidator,
) -> bool {
    let (rows, cols) = validator.puzzle.maze.size_in_units();
    let size = Coordinates { row: rows as i32, col: cols as i32 };
    let is_endpoint = |loc: Loc| loc == validator.start || validator.goals.contains(&loc);
    let is_size_or_endpoint = |&cell: &Coordinates| {
        let mut readings = validator.alternative_readings().into_iter().chain([Reading::default()]);
        [cell, cell.transpose()].contains(&size)
            || readings.any(|reading| is_endpoint(validator.to_loc_with_reading(cell, reading)))
    };
    match sequence.topic {
        Topic::Endpoints => sequence.steps.iter().all(is_size_or_endpoint),
        Topic::Other => {
            sequence.steps == [size]
                && validator.validate_cells(&sequence.steps).violation.is_some()
        }
        Topic::Route | Topic::Search => false,
    }
}

/// Returns a violation if the direction words beside `cells`, such as `down`, contradict the moves
/// between those cells. `cells` start at `step_index` in `sequence`, and are a valid route under
/// `reading`.
///
/// A word may name the move into the next cell, into the previous cell or out of the next cell, but
/// all words must use the same convention.
fn find_direction_mismatch(
    sequence: &StepSequence<Coordinates>,
    step_index: usize,
    cells: &[Coordinates],
    reading: Reading,
    validator: RouteValidator,
) -> Option<Violation> {
    let words = &sequence.direction_words;
    let words = &words[words.partition_point(|&(cell_count, _)| cell_count < step_index)..];
    let words = words.iter().map(|&(cell_count, direction)| (cell_count - step_index, direction));
    let get_loc = |index: usize| Some(validator.to_loc_with_reading(*cells.get(index)?, reading));
    let get_move_into = |index: usize| {
        let from = index.checked_sub(1).map_or(Some(validator.start), get_loc)?;
        Direction::between(from, get_loc(index)?)
    };
    let find_mismatch = |shift: isize| {
        words.clone().take_while(|&(index, _)| index <= cells.len()).find(|&(index, named)| {
            index.checked_add_signed(shift).and_then(get_move_into).is_some_and(|actual| {
                // `down` also describes a diagonal move with that component.
                let (named, actual) = (named.offset(), actual.offset());
                named.0 * actual.0 + named.1 * actual.1 <= 0
            })
        })
    };
    let (index, direction) = find_mismatch(-1).and(find_mismatch(1)).and(find_mismatch(0))?;
    let cell = cells[index.min(cells.len() - 1)];
    Some(Violation::DirectionMismatch { direction, cell: (cell.row as isize, cell.col as isize) })
}

/// Splits the non-empty `cells` wherever [`is_route_boundary`] is true, unless the cells are one
/// backward route, which starts at a goal.
fn split_cell_routes<'a>(
    cells: &'a [Coordinates],
    validator: RouteValidator,
) -> impl Iterator<Item = &'a [Coordinates]> {
    let starts_at_goal = validator.goals.contains(&validator.to_loc(cells[0]));
    let is_backward = starts_at_goal && validator.validate_cells(cells).reading.is_backward;
    cells.chunk_by(move |&from, &to| is_backward || !is_route_boundary(from, to, validator))
}

/// Returns true if one route ends at `from` and another starts at `to`. A route ends at a goal,
/// unless `to` can only be one more step: `to` is adjacent to that goal, and cannot start a route.
#[inline]
fn is_route_boundary(from: Coordinates, to: Coordinates, validator: RouteValidator) -> bool {
    let (from, to, start) = (validator.to_loc(from), validator.to_loc(to), validator.start);
    let is_adjacent = Direction::between(from, to).is_some();
    let may_start_route = to == start || Direction::between(start, to).is_some();
    (may_start_route || !is_adjacent) && validator.goals.contains(&from)
}

/// Returns the length of the shortest prefix of `moves` that ends on a goal and not inside a word
/// such as `DDRR`. Walls are ignored.
fn count_moves_to_goal(moves: &[Move], validator: RouteValidator) -> Option<usize> {
    let mut loc = validator.start;
    let reaches_goal = |step: &Move| {
        loc = loc.step(step.direction);
        step.is_word_end && validator.goals.contains(&loc)
    };
    moves.iter().position(reaches_goal).map(|index| index + 1)
}

/// Returns how certain it is that `cells` are meant as the answer. They are part of `sequence` and
/// have the result `validation`.
fn rate_cell_route(
    cells: &[Coordinates],
    validation: &Validation,
    sequence: &StepSequence<Coordinates>,
    answer: &ParsedAnswer,
    validator: RouteValidator,
) -> Confidence {
    if validation.route.is_some() {
        return Confidence::Probable;
    }
    let is_isolated_cell = sequence.steps.len() == 1 && !answer.is_single_line;
    // `(0,0) -> (4,4): 8 steps` names only the endpoints.
    let is_summary = !answer.declared_lengths.is_empty()
        && matches!(*cells, [first, last] if validator.to_loc(first) == validator.start
            && validator.goals.contains(&validator.to_loc(last)));
    if !sequence.is_unambiguous
        || sequence.may_join_unrelated_lists
        || is_isolated_cell
        || is_summary
    {
        return Confidence::Ambiguous;
    }
    let has_correct_start = !matches!(validation.violation, Some(Violation::WrongStart { .. }));
    let ends_at_goal = validator.goals.contains(&validator.to_loc(cells[cells.len() - 1]));
    let is_contiguous = cells
        .array_windows()
        .all(|&[from, to]| validator.to_loc(from).manhattan_distance(validator.to_loc(to)) == 1);
    if has_correct_start && ends_at_goal && (sequence.topic == Topic::Route || is_contiguous) {
        Confidence::Certain
    } else {
        Confidence::Probable
    }
}

/// Returns how certain it is that `move_count` moves of `sequence` are meant as the answer.
/// `moves_to_goal` is `Some` if those moves end on a goal, and `shortest` is the length of a
/// shortest route.
fn rate_move_route(
    sequence: &StepSequence<Move>,
    move_count: usize,
    moves_to_goal: Option<usize>,
    shortest: Option<Length>,
) -> Confidence {
    let reaches_goal = moves_to_goal.is_some();
    let exceeds_half_of_shortest = 2 * move_count > shortest.map_or(0, Length::moves).max(2);
    // `Moves: up, down, left, right` lists the available moves.
    let is_used =
        |direction: &Direction| sequence.steps.iter().any(|step| step.direction == *direction);
    let is_legend = sequence.steps.len() == 4 && Direction::STRAIGHT.iter().all(is_used);
    let may_be_free_text = !sequence.is_unambiguous && !reaches_goal;
    if is_legend || sequence.may_join_unrelated_lists || may_be_free_text {
        Confidence::Ambiguous
    } else if !sequence.starts_with_single_step && (reaches_goal || exceeds_half_of_shortest) {
        Confidence::Certain
    } else {
        Confidence::Probable
    }
}
