//! Follows a route through the maze, first as it is written and then under alternative readings.

use super::parser::Move;
use super::verdict::{ExternalCell, Reading, Violation};
use crate::geometry::{Base, Diagonal, Direction, DirectionSet, Length, Loc};
use crate::model::{Maze, Puzzle, Route};
use crate::syntax::lexer::Coordinates;
use rustc_hash::FxHashSet;

/// The result of validating one route. At least one of `route` and `violation` is set, and both are
/// set if the route is valid only under a non-default [`Reading`], such as reversed.
pub struct Validation {
    /// The route, if it is valid under `reading`.
    pub route: Option<Route>,
    /// The first violation in the route as it is written.
    pub violation: Option<Violation>,
    /// The conventions, such as the index base, under which `route` is valid.
    pub reading: Reading,
}

impl Validation {
    /// Returns the length of `route`, if it is set.
    pub fn length(&self) -> Option<Length> {
        self.route.as_ref().map(Route::length)
    }
}

/// Converts the result of following a route under the default [`Reading`].
impl From<Result<Route, Violation>> for Validation {
    fn from(result: Result<Route, Violation>) -> Self {
        let reading = Reading::default();
        match result {
            Ok(route) => Self { route: Some(route), violation: None, reading },
            Err(violation) => Self { route: None, violation: Some(violation), reading },
        }
    }
}

/// Validates routes against one puzzle. Every location and route is in the maze's
/// [`Unit`](crate::Unit): cells or rooms.
#[derive(Clone, Copy)]
pub struct RouteValidator<'a> {
    pub puzzle: &'a Puzzle,
    /// The start of `puzzle`.
    pub start: Loc,
    /// The goals of `puzzle`, for constant-time lookup.
    pub goals: &'a FxHashSet<Loc>,
    /// The rule for diagonal moves.
    pub diagonal: Diagonal,
    /// The allowed cardinal directions.
    pub directions: DirectionSet,
    /// The index base that the answer is expected to use.
    pub base: Base,
}

impl RouteValidator<'_> {
    /// Validates the non-empty `cells` as written and, if that fails, under each of
    /// [`Self::alternative_readings`].
    pub fn validate_cells(&self, cells: &[Coordinates]) -> Validation {
        let locs = cells.iter().map(|&cell| self.to_loc(cell));
        let mut validation = Validation::from(self.follow_locs(locs));
        if validation.violation.is_none() {
            return validation;
        }
        for reading in self.alternative_readings() {
            let locs = (0..cells.len()).map(|step_index| {
                let cell_index =
                    if reading.is_backward { cells.len() - 1 - step_index } else { step_index };
                self.to_loc_with_reading(cells[cell_index], reading)
            });
            // A route whose coordinates are reinterpreted must include both endpoints.
            let may_omit_start = reading.base.is_none() && !reading.is_transposed;
            if (may_omit_start || locs.clone().next() == Some(self.start))
                && let Ok(route) = self.follow_locs(locs)
            {
                (validation.route, validation.reading) = (Some(route), reading);
                break;
            }
        }
        validation
    }

    /// Validates `moves` as written and, if that fails, as a route from a goal to the start.
    pub fn validate_moves(&self, moves: &[Move]) -> Validation {
        let directions = moves.iter().map(|step| step.direction);
        let mut validation = Validation::from(self.follow_directions(directions.clone()));
        if validation.violation.is_some()
            && let Ok(route) = self.follow_directions(directions.rev().map(Direction::opposite))
        {
            validation.route = Some(route);
            validation.reading.is_backward = true;
        }
        validation
    }

    /// Returns every non-default [`Reading`] of a list of cells: each combination of reversed, the
    /// other index base, and x,y order. The readings with the fewest deviations come first.
    pub fn alternative_readings(&self) -> [Reading; 7] {
        const BACKWARD: u8 = 1;
        const OTHER_BASE: u8 = 2;
        const TRANSPOSED: u8 = 4;
        let other_base = if self.base == Base::Zero { Base::One } else { Base::Zero };
        let flag_sets = [
            BACKWARD,
            OTHER_BASE,
            TRANSPOSED,
            BACKWARD | OTHER_BASE,
            BACKWARD | TRANSPOSED,
            OTHER_BASE | TRANSPOSED,
            BACKWARD | OTHER_BASE | TRANSPOSED,
        ];
        flag_sets.map(|flags| Reading {
            is_backward: flags & BACKWARD != 0,
            base: (flags & OTHER_BASE != 0).then_some(other_base),
            is_transposed: flags & TRANSPOSED != 0,
            counts_cells: false,
        })
    }

    /// Converts `cell` to a 0-based location. A negative component wraps to outside any maze.
    #[inline]
    pub fn to_loc(self, cell: Coordinates) -> Loc {
        self.base.to_internal(Loc::new(cell.row as usize, cell.col as usize))
    }

    /// Like [`Self::to_loc`], with the axis order and the index base of `reading`.
    pub fn to_loc_with_reading(self, cell: Coordinates, reading: Reading) -> Loc {
        let cell = if reading.is_transposed { cell.transpose() } else { cell };
        Self { base: reading.base.unwrap_or(self.base), ..self }.to_loc(cell)
    }

    /// Converts `loc` back to the numbers that the answer has. This inverts [`Self::to_loc`].
    fn to_external_cell(self, loc: Loc) -> ExternalCell {
        let Loc { row, col } = self.base.to_external(loc);
        (row as isize, col as isize)
    }

    /// Returns true if the move from `from` in `direction` is allowed. A move between rooms needs
    /// an open wall on that side, and must not leave the maze through a gap in its frame.
    #[inline]
    fn allows(&self, from: Loc, direction: Direction) -> bool {
        let maze = &self.puzzle.maze;
        !self.directions.excludes(direction)
            && maze.allows(maze.unit().to_cell(from), direction, self.diagonal)
            && maze.contains(maze.unit().to_cell(from.step(direction)))
    }

    /// Returns the route through `locs`, which may omit the start, or its first violation.
    pub fn follow_locs(&self, locs: impl Iterator<Item = Loc>) -> Result<Route, Violation> {
        let is_start_floor = self.puzzle.maze.is_floor(self.puzzle.start);
        let mut locs = locs.peekable();
        let has_start = locs.next_if(|&first| first == self.start && is_start_floor).is_some();
        let mut route = Route::new(self.start).with_diagonal(self.diagonal);
        let mut from = self.start;
        for to in locs {
            match Direction::between(from, to) {
                Some(direction) if self.allows(from, direction) => route.push(direction),
                direction
                    if !has_start
                        && route.is_empty()
                        && !direction
                            .is_some_and(|direction| self.directions.excludes(direction)) =>
                {
                    return Err(Violation::WrongStart { cell: self.to_external_cell(to) });
                }
                _ => {
                    return Err(Violation::BadMove {
                        move_number: route.len() + 1,
                        from: self.to_external_cell(from),
                        to: self.to_external_cell(to),
                        reason: self.describe_illegal_move(from, to),
                    });
                }
            }
            from = to;
        }
        if !self.goals.contains(&from) {
            return Err(Violation::WrongEnd { cell: self.to_external_cell(from) });
        }
        Ok(route)
    }

    /// Returns the route that takes `directions` from the start, or its first violation.
    fn follow_directions(
        &self,
        directions: impl Iterator<Item = Direction>,
    ) -> Result<Route, Violation> {
        let mut loc = self.start;
        let mut route = Route::new(loc).with_diagonal(self.diagonal);
        for direction in directions {
            if !self.allows(loc, direction) {
                return Err(Violation::BadDirection {
                    move_number: route.len() + 1,
                    direction,
                    reason: self.describe_illegal_move(loc, loc.step(direction)),
                });
            }
            route.push(direction);
            loc = loc.step(direction);
        }
        if !self.goals.contains(&loc) {
            return Err(Violation::GoalNotReached { move_count: route.len() });
        }
        Ok(route)
    }

    /// Returns the violation for the first wall of the puzzle that the answer marks. The marked
    /// cells are the floor of `mark_mask`.
    pub fn find_marked_wall(&self, mark_mask: &Maze) -> Option<Violation> {
        let Puzzle { maze, base, .. } = self.puzzle;
        let wall_loc = mark_mask.floor.iter_set_cells().filter(|&loc| !maze.is_floor(loc)).min()?;
        Some(Violation::MarkedWall { loc: base.to_external(wall_loc) })
    }

    /// Returns the phrase that says why the move between `from` and `to` is not allowed.
    fn describe_illegal_move(&self, from: Loc, to: Loc) -> &'static str {
        let maze = &self.puzzle.maze;
        let to_cell = maze.unit().to_cell(to);
        match Direction::between(from, to) {
            None if from == to => "repeats the cell",
            None => "is a jump",
            Some(direction) if self.directions.excludes(direction) => {
                "is not in an allowed direction"
            }
            _ if !maze.contains(to_cell) => "leaves the grid",
            Some(direction) if !maze.is_floor(to_cell) || !direction.is_diagonal() => "hits a wall",
            _ if self.diagonal == Diagonal::None => "is a diagonal jump",
            _ => "cuts the corner of a wall",
        }
    }
}
