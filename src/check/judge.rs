//! Decides the verdict on an answer from its candidate routes, declared lengths and no-route claim.

use super::candidate::{self, Candidate, Confidence};
use super::error::{AnswerErrorKind, Result};
use super::explain::Explainer;
use super::grid_answer;
use super::length::{find_mismatched_length, is_rounded_length};
use super::parser::{self, DeclaredLength, ParsedAnswer, ParserOptions};
use super::validate::{RouteValidator, Validation};
use super::verdict::{Reading, Verdict, Violation};
use crate::geometry::{Base, Diagonal, Length, Loc, Unit};
use crate::model::{Puzzle, Route};
use crate::search::Solver;
use crate::syntax::lexer::Coordinates;
use crate::syntax::{self, LineReader, TextError};
use rustc_hash::FxHashSet;
use std::io::Read;
use std::sync::Arc;

/// Validates any number of answers to one puzzle, which it solves only once.
///
/// ```
/// use mazesolve::{Diagonal, Judge, Puzzle};
///
/// let puzzle: Puzzle = "S.\n.G".parse()?;
/// let judge = Judge::new(&puzzle, Diagonal::None);
/// let verdict = judge.check_text("Found it!\n(0, 1) -> (1, 1)\nLength: 2".as_bytes())?;
/// assert_eq!(verdict.to_string(), "valid: 2 moves, shortest");
/// assert!(judge.check_route(&puzzle.solve().unwrap()).is_valid());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "Validator", alias = "Checker")]
pub struct Judge<'a> {
    puzzle: &'a Puzzle,
    /// The goals of `puzzle` in the maze's [`Unit`] (cells or rooms), for constant-time lookup.
    goals: FxHashSet<Loc>,
    /// The fastest solver with the allowed moves.
    solver: Solver,
    /// The length of a shortest route, or `None` if no route exists.
    shortest: Option<Length>,
    explainer: Option<Arc<Explainer>>,
    /// Whether to accept an answer that is correct only under a non-default [`Reading`].
    pub is_lenient: bool,
    /// Whether an answer is invalid unless one of its routes is a shortest route.
    #[doc(alias = "requires_shortest")]
    pub wants_shortest: bool,
    /// If set, only the text after the last occurrence of this label in an answer is parsed.
    pub after: Option<&'a str>,
}

/// Returns the verdict on one `answer` to `puzzle`. Use a [`Judge`] for several answers.
///
/// # Errors
///
/// Fails as [`Judge::check_text`] does.
pub fn check(puzzle: &Puzzle, diagonal: Diagonal, answer: impl Read) -> Result<Verdict> {
    Judge::new(puzzle, diagonal).check_text(answer)
}

impl<'a> Judge<'a> {
    /// Solves `puzzle`, and returns a judge that accepts any route whose moves `diagonal` allows.
    /// It is not lenient, and does not require a shortest route.
    ///
    /// Answers and verdicts count the [`Unit`] of the maze. Between rooms, no move is diagonal.
    pub fn new(puzzle: &'a Puzzle, diagonal: Diagonal) -> Self {
        Self::with_moves_of(puzzle, Solver::fastest(diagonal))
    }

    /// Like [`Self::new`], with the moves that `solver` allows: its diagonal rule and its
    /// [directions](Solver::with_directions).
    pub fn with_moves_of(puzzle: &'a Puzzle, solver: Solver) -> Self {
        let unit = puzzle.maze.unit();
        let solver = if unit == Unit::Room && solver.diagonal() != Diagonal::None {
            Solver::default()
        } else {
            solver.to_fastest()
        };
        Self {
            puzzle,
            goals: puzzle.goals.iter().map(|&goal| unit.locate_cell(goal)).collect(),
            solver,
            shortest: puzzle.solve_with(solver).map(|route| unit.convert_length(route.length())),
            explainer: None,
            is_lenient: false,
            wants_shortest: false,
            after: None,
        }
    }

    /// Returns a judge that adds an [`Explanation`](super::Explanation) to each verdict on a route
    /// that reaches a goal. The first explanation costs a few searches, which later ones reuse.
    #[must_use]
    #[doc(alias = "with_explanations")]
    pub fn explaining(self) -> Self {
        Self { explainer: Some(Arc::new(Explainer::new(self.solver))), ..self }
    }

    /// Returns the length of a shortest route, or `None` if no route exists.
    pub fn shortest(&self) -> Option<Length> {
        self.shortest
    }

    /// Returns the verdict on `route`, which may omit the start cell.
    pub fn check_route(&self, route: &Route) -> Verdict {
        let to_coordinates = |loc| {
            let Loc { row, col } = self.puzzle.base.to_external(loc);
            Coordinates { row: row as i32, col: col as i32 }
        };
        let cells: Vec<_> =
            route.to_unit(self.puzzle.maze.unit()).locs().map(to_coordinates).collect();
        self.judge_route(&self.create_validator(self.puzzle.base).validate_cells(&cells))
    }

    /// Returns the verdict on `text`, the whole output of a program.
    ///
    /// # Errors
    ///
    /// Returns an [`AnswerErrorKind`] if `text` cannot be read, is too long, contains no answer, or
    /// is ambiguous. A wrong answer is not an error, but a [`Verdict`] with a [`Violation`].
    pub fn check_text(&self, mut text: impl Read) -> Result<Verdict> {
        self.check_stream(&mut text)
    }

    /// Implements [`Self::check_text`] without a type parameter, so that it is compiled once.
    fn check_stream(&self, stream: &mut dyn Read) -> Result<Verdict> {
        let maze = &self.puzzle.maze;
        let max_bytes = syntax::max_text_bytes(maze.floor.area());
        let mut reader = LineReader::new(syntax::decode_utf8(stream).take(max_bytes));
        let bytes = reader.read_to_end()?;
        if bytes.len() as u64 == max_bytes {
            return Err(TextError::ExcessText.into());
        }
        let text = parser::decode_terminal_output(bytes);
        let (rows, cols) = maze.size_in_units();
        let options =
            ParserOptions { rows, cols, diagonal: self.solver.diagonal(), start_label: self.after };
        self.judge_answer(&parser::parse_answer(&text, options)?)
    }

    /// Returns a validator for coordinates that are indexed from `base`.
    fn create_validator(&self, base: Base) -> RouteValidator<'_> {
        let start = self.puzzle.maze.unit().locate_cell(self.puzzle.start);
        RouteValidator {
            puzzle: self.puzzle,
            start,
            goals: &self.goals,
            diagonal: self.solver.diagonal(),
            directions: self.solver.directions(),
            base,
        }
    }

    /// Returns true if the route is valid as written, or under any [`Reading`] if the judge is
    /// lenient.
    fn is_accepted(&self, validation: &Validation) -> bool {
        validation.route.is_some() && (validation.violation.is_none() || self.is_lenient)
    }

    /// Returns the verdict on `answer`. Every candidate route must be accepted.
    fn judge_answer(&self, answer: &ParsedAnswer) -> Result<Verdict> {
        let candidates = self.collect_candidates(answer)?;
        let (accepted, rejected): (Vec<_>, Vec<_>) =
            candidates.iter().partition(|candidate| self.is_accepted(&candidate.validation));
        if !rejected.is_empty() {
            return self.judge_rejected_routes(&rejected, &accepted);
        }
        match (answer.no_route_line, &accepted[..]) {
            (None, []) => self.judge_lone_length(answer),
            (None, _) => self.judge_accepted_routes(&accepted, answer),
            (Some(line), []) => self.judge_no_route_claim(line, &answer.declared_lengths),
            (Some(line), _) => Err(AnswerErrorKind::Contradiction.at_line(line)),
        }
    }

    /// Returns the candidate routes of `answer`. If the answer has an accepted route of cells or
    /// moves, a printed grid is a candidate only if it marks a wall. If the answer claims that no
    /// route exists, a printed grid is never a candidate.
    fn collect_candidates(&self, answer: &ParsedAnswer) -> Result<Vec<Candidate>> {
        let validator = self.create_validator(answer.base.unwrap_or(self.puzzle.base));
        let mut candidates = candidate::find_candidates(answer, validator, self.shortest);
        // A grid shows cells, so it is no answer in rooms.
        let row_blocks =
            if self.puzzle.maze.unit() == Unit::Cell { &answer.row_blocks[..] } else { &[] };
        if candidates.iter().any(|candidate| self.is_accepted(&candidate.validation)) {
            candidates.extend(grid_answer::find_marked_wall(row_blocks, validator));
            return Ok(candidates);
        }
        match answer.no_route_line {
            None => candidates.extend(grid_answer::find_candidates(row_blocks, validator)?),
            Some(line) if !candidates.is_empty() => {
                return Err(AnswerErrorKind::Contradiction.at_line(line));
            }
            Some(_) => {}
        }
        Ok(candidates)
    }

    /// Returns a verdict with the default [`Reading`], no line and no explanation.
    fn build_verdict(&self, length: Option<Length>, violation: Option<Violation>) -> Verdict {
        Verdict {
            violation,
            length,
            shortest: self.shortest,
            reading: Reading::default(),
            line: None,
            explanation: None,
        }
    }

    /// Returns the verdict on the single route that `validation` describes.
    fn judge_route(&self, validation: &Validation) -> Verdict {
        let length = validation.length();
        let violation = match (length, self.shortest) {
            (Some(length), Some(shortest)) if self.wants_shortest && shortest < length => {
                Some(Violation::TooLong { length, shortest })
            }
            _ if self.is_accepted(validation) => None,
            _ => validation.violation.clone(),
        };
        let explanation = match (&self.explainer, &validation.route) {
            (Some(explainer), Some(route)) => {
                Some(explainer.explain_route(route, length == self.shortest, self.puzzle))
            }
            _ => None,
        };
        Verdict {
            reading: validation.reading,
            explanation,
            ..self.build_verdict(length, violation)
        }
    }

    /// Returns the verdict on the first of the non-empty `rejected` that is meant as the answer, or
    /// fails if their [`Confidence`] does not show that any of them is.
    fn judge_rejected_routes(
        &self,
        rejected: &[&Candidate],
        accepted: &[&Candidate],
    ) -> Result<Verdict> {
        let find_with =
            |confidence| rejected.iter().find(|candidate| candidate.confidence == confidence);
        let ambiguity_error = |candidate: &Candidate| {
            let reason =
                candidate.validation.violation.as_ref().map_or_default(Violation::to_string);
            AnswerErrorKind::AmbiguousRoute { reason }.at_line(candidate.line_number)
        };
        let reported = match (find_with(Confidence::Certain), find_with(Confidence::Ambiguous)) {
            (Some(certain), _) => certain,
            (None, Some(ambiguous)) => return Err(ambiguity_error(ambiguous)),
            (None, None) if !accepted.is_empty() => return Err(ambiguity_error(rejected[0])),
            (None, None) => rejected[0],
        };
        let has_several_routes = accepted.len() + rejected.len() > 1;
        let line = has_several_routes.then_some(reported.line_number);
        Ok(Verdict { line, ..self.judge_route(&reported.validation) })
    }

    /// Returns the verdict on the shortest of the non-empty `accepted`. Each [`DeclaredLength`] of
    /// `answer` must be a length of one of those routes, and the answer must have no null result
    /// such as `success: false`.
    fn judge_accepted_routes(
        &self,
        accepted: &[&Candidate],
        answer: &ParsedAnswer,
    ) -> Result<Verdict> {
        let shortest_candidate = accepted
            .iter()
            .min_by_key(|candidate| candidate.validation.length())
            .expect("`accepted` is not empty");
        let mut verdict = self.judge_route(&shortest_candidate.validation);
        let lengths = accepted.iter().filter_map(|candidate| candidate.validation.length());
        let mismatch =
            find_mismatched_length(&answer.declared_lengths, lengths, self.solver.diagonal());
        match (mismatch, verdict.length) {
            (Some(mismatch), Some(actual)) if mismatch.is_certain => {
                verdict.violation =
                    Some(Violation::LengthMismatch { declared: mismatch.number.value, actual });
            }
            (Some(mismatch), _) if verdict.is_valid() => {
                let kind = AnswerErrorKind::AmbiguousLength { value: mismatch.number.value };
                return Err(kind.at_line(mismatch.line_number));
            }
            _ if verdict.is_valid()
                && let Some(line) = answer.null_value_line =>
            {
                return Err(AnswerErrorKind::Contradiction.at_line(line));
            }
            _ => {}
        }
        Ok(verdict)
    }

    /// Returns the verdict on an answer without routes that claims on `line_number` that no route
    /// exists.
    fn judge_no_route_claim(
        &self,
        line_number: usize,
        declared_lengths: &[DeclaredLength],
    ) -> Result<Verdict> {
        // A program that finds no route often prints a length of 0 or -1 as well.
        if declared_lengths.iter().any(|length| length.is_certain && length.number.value > 0.0) {
            return Err(AnswerErrorKind::Contradiction.at_line(line_number));
        }
        let violation = self.shortest.map(|shortest| Violation::RouteExists { shortest });
        Ok(self.build_verdict(None, violation))
    }

    /// Returns the verdict on an `answer` that has neither a route nor a claim that none exists.
    /// Such an answer must consist of the length of a shortest route.
    fn judge_lone_length(&self, answer: &ParsedAnswer) -> Result<Verdict> {
        let Some(first_length) = answer.declared_lengths.first() else {
            return Err(AnswerErrorKind::NoAnswer.without_position());
        };
        if !answer.is_length_only {
            return Err(AnswerErrorKind::LengthWithoutRoute.at_line(first_length.line_number));
        }
        let to_violation =
            |declared| Violation::LengthNotShortest { declared, shortest: self.shortest };
        let Some(shortest) = self.shortest else {
            return Ok(self.build_verdict(None, Some(to_violation(first_length.number.value))));
        };
        let is_shortest = |number| is_rounded_length(number, shortest.to_f64());
        let is_cell_count = |number| {
            self.solver.diagonal() != Diagonal::Octile
                && is_rounded_length(number, shortest.to_f64() + 1.0)
        };
        let mut numbers = answer.declared_lengths.iter().map(|length| length.number);
        let mismatch =
            numbers.clone().find(|&number| !is_shortest(number) && !is_cell_count(number));
        if let Some(number) = mismatch {
            return Ok(self.build_verdict(None, Some(to_violation(number.value))));
        }
        let mut verdict = self.build_verdict(Some(shortest), None);
        if !numbers.any(is_shortest) {
            verdict.reading.counts_cells = true;
            verdict.violation = (!self.is_lenient).then(|| to_violation(first_length.number.value));
        }
        Ok(verdict)
    }
}
