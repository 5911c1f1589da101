//! The public result of checking an answer, and its text form.

use crate::geometry::{Base, Direction, Length, Loc};
use crate::search::Solver;
use std::fmt;

/// The row and column of a cell as an answer writes them: in its index base, and possibly negative.
pub type ExternalCell = (isize, isize);

/// The result of checking a readable answer. It prints as `valid: ...` or `invalid: ...`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The first violation, or `None` if the answer is valid.
    pub violation: Option<Violation>,
    /// The length of the answer's route, if that route reaches a goal under `reading`. If the
    /// answer is only a correct length, this is that length.
    pub length: Option<Length>,
    /// The length of a shortest route, or `None` if no route exists.
    pub shortest: Option<Length>,
    /// The conventions under which the answer is correct, or the default if there are none.
    pub reading: Reading,
    /// The line on which the invalid route starts, if the answer has several routes.
    pub line: Option<usize>,
    /// The search that produces the answer's route, or the route's first suboptimal move. It is set
    /// for a route that reaches a goal, if the judge is [explaining](super::Judge::explaining).
    pub explanation: Option<Explanation>,
}

impl Verdict {
    /// Returns true if there is no violation.
    pub fn is_valid(&self) -> bool {
        self.violation.is_none()
    }

    /// Returns the text that follows `valid: ` or `invalid: ` when the verdict is printed.
    pub fn reason(&self) -> String {
        let mut reason = self.format_summary();
        if self.reading != Reading::default() {
            reason += &match self.violation {
                // The reading has been applied, and any violation is unrelated to it.
                None | Some(Violation::TooLong { .. } | Violation::LengthMismatch { .. }) => {
                    format!("; read {}", self.reading)
                }
                Some(_) => format!("; it would be right if read {}", self.reading),
            };
        }
        if let Some(explanation) = &self.explanation {
            reason += &format!("; {explanation}");
        }
        reason
    }

    /// Returns the first clause of [`Self::reason`]: the violation, or else the length.
    fn format_summary(&self) -> String {
        match (&self.violation, self.length, self.shortest) {
            (Some(violation), ..) if let Some(line) = self.line => {
                format!("line {line}: {violation}")
            }
            (Some(violation), ..) => violation.to_string(),
            (None, None, _) => "no route exists".into(),
            (None, Some(length), Some(shortest)) if shortest < length => {
                format!("{}, shortest is {shortest}", length.in_words())
            }
            (None, Some(length), _) => format!("{}, shortest", length.in_words()),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", if self.is_valid() { "valid" } else { "invalid" }, self.reason())
    }
}

/// The reason why an answer is invalid. Move numbers are 1-based, and cells are in the answer's
/// index base.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// The first cell is neither the start nor one allowed move from it.
    #[error("the route begins at ({},{}), which is not the start", cell.0, cell.1)]
    WrongStart {
        /// The first cell of the route.
        cell: ExternalCell,
    },
    /// The move between two consecutive cells is not allowed.
    #[error("move {move_number}, from ({},{}) to ({},{}), {reason}", from.0, from.1, to.0, to.1)]
    BadMove {
        /// The 1-based position of the move in the route.
        move_number: usize,
        /// The cell before the move.
        from: ExternalCell,
        /// The cell after the move.
        to: ExternalCell,
        /// Why the move is not allowed, such as `hits a wall`.
        reason: &'static str,
    },
    /// A move that is written as a direction is not allowed.
    #[error("move {move_number}, {direction}, {reason}")]
    BadDirection {
        /// The 1-based position of the move in the route.
        move_number: usize,
        /// The direction of the move.
        direction: Direction,
        /// Why the move is not allowed, such as `hits a wall`.
        reason: &'static str,
    },
    /// The last cell is not a goal.
    #[error("the route ends at ({},{}), which is not a goal", cell.0, cell.1)]
    WrongEnd {
        /// The last cell of the route.
        cell: ExternalCell,
    },
    /// All moves of a route of directions are allowed, but they do not end on a goal.
    #[error("after its last move, number {move_count}, the route is not on a goal")]
    GoalNotReached {
        /// The number of moves in the route.
        move_count: usize,
    },
    /// A direction that is named beside a cell is not the direction of the route there.
    #[error("the direction {direction} beside ({},{}) contradicts the cells", cell.0, cell.1)]
    DirectionMismatch {
        /// The named direction.
        direction: Direction,
        /// The cell that follows the direction word, or else the last cell.
        cell: ExternalCell,
    },
    /// A printed copy of the maze in the answer marks a wall.
    #[error("the mark at {loc} is on a wall")]
    MarkedWall {
        /// The first marked wall in row-major order.
        loc: Loc,
    },
    /// The marked cells of a printed copy of the maze are not the cells of one route.
    #[error("the marks do not form one route from the start to a goal")]
    MarksNotARoute,
    /// The answer claims that no route exists, but one does.
    #[error("a route exists, of {}", shortest.in_words())]
    RouteExists {
        /// The length of a shortest route.
        shortest: Length,
    },
    /// The route reaches a goal, but the judge requires a shortest route.
    #[error("{}, but the shortest is {shortest}", length.in_words())]
    TooLong {
        /// The length of the route in the answer.
        length: Length,
        /// The length of a shortest route.
        shortest: Length,
    },
    /// The declared length is not the length, the move count or the cell count of the route.
    #[error("the length is given as {declared}, but the route has {}", actual.in_words())]
    LengthMismatch {
        /// The length that the answer declares.
        declared: f64,
        /// The length of the route in the answer.
        actual: Length,
    },
    /// The answer is a length without a route, and that length is not the shortest.
    #[error("the length is given as {declared}, but {}", describe_shortest(*shortest))]
    LengthNotShortest {
        /// The length that the answer declares.
        declared: f64,
        /// The length of a shortest route, or `None` if no route exists.
        shortest: Option<Length>,
    },
}

/// Returns a clause that gives the length `shortest`, or says that no route exists.
fn describe_shortest(shortest: Option<Length>) -> String {
    match shortest {
        Some(length) => format!("the shortest is {length}"),
        None => "there is no route".into(),
    }
}

/// How the conventions of an answer deviate from those of the puzzle. The default is no deviation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "Interpretation", alias = "Convention")]
pub struct Reading {
    /// Whether the route runs from a goal to the start.
    pub is_backward: bool,
    /// The index base of the coordinates, if it is not the expected one.
    pub base: Option<Base>,
    /// Whether the coordinates give the column first, as x,y.
    pub is_transposed: bool,
    /// Whether a length without a route counts cells instead of moves.
    pub counts_cells: bool,
}

/// Prints the deviations, as in `backwards and as x,y`.
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let deviations = [
            self.is_backward.then(|| "backwards".into()),
            self.base.map(|base| format!("from {base} (--base {base})")),
            self.is_transposed.then(|| "as x,y".into()),
            self.counts_cells.then(|| "as a number of cells".into()),
        ];
        f.write_str(&deviations.into_iter().flatten().collect::<Vec<String>>().join(" and "))
    }
}

/// Which search produces a route that reaches a goal, or else whether that route is optimal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Explanation {
    /// These solvers produce exactly this route. Each algorithm is listed with the first move order
    /// that produces the route.
    RouteOf(Vec<Solver>),
    /// No solver produces the route, but it is a shortest route.
    OtherShortest,
    /// No solver produces the route, and this is its first move that is on no shortest route.
    #[doc(alias = "SuboptimalMove")]
    Astray {
        /// The 1-based position of the move in the route.
        number: usize,
        /// The cell before the move, in the puzzle's index base.
        from: Loc,
        /// The cell after the move, in the puzzle's index base.
        to: Loc,
    },
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format_flags = |solver: &Solver| match solver.order() {
            Some(order) => format!("-a {} --order {order}", solver.algorithm()),
            None => format!("-a {}", solver.algorithm()),
        };
        match self {
            Self::RouteOf(solvers) => {
                let solver_flags: Vec<_> = solvers.iter().map(format_flags).collect();
                write!(f, "the route of {}", solver_flags.join(" or "))
            }
            Self::OtherShortest => write!(f, "no --algo and --order give this route"),
            Self::Astray { number, from, to } => {
                write!(f, "move {number}, from {from} to {to}, leaves every shortest route")
            }
        }
    }
}
