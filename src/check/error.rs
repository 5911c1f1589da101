//! The errors that make an answer unreadable.

use crate::syntax::{Diagnostic, ParseError, Position, TextError};

/// The result of parsing or judging an answer.
pub type Result<T> = std::result::Result<T, ParseError<AnswerErrorKind>>;

/// The reason why an answer is unreadable. Quoted text is escaped and truncated.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AnswerErrorKind {
    /// The input could not be read, or exceeds a size limit.
    #[error(transparent)]
    Text(#[from] TextError),
    /// The answer has no route, no length, and no claim that no route exists.
    #[error("found no route, no length, and no claim that there is none")]
    NoAnswer,
    /// The answer does not contain the label that [`Judge::after`](super::Judge::after) specifies.
    #[error("label '{label}' not found")]
    LabelNotFound {
        /// The expected label.
        label: String,
    },
    /// The label that [`Judge::after`](super::Judge::after) specifies occurs only after the start
    /// of a crash report, where nothing is parsed.
    #[error("label '{label}' occurs only after a crash report")]
    LabelAfterCrash {
        /// The expected label.
        label: String,
    },
    /// Some text looks like a route, but is malformed or in an unsupported notation.
    #[error("cannot parse '{text}' as a route")]
    UnparsableRoute {
        /// The text that could not be parsed.
        text: String,
    },
    /// A bracket or a string of a JSON document is not closed.
    #[error("invalid JSON: unclosed bracket or string")]
    InvalidJson,
    /// Some cells, moves or marks in a printed grid are not a valid route, but may not be meant as
    /// one.
    #[error("ambiguous text, either an invalid route or log output: {reason}")]
    AmbiguousRoute {
        /// The message of the [`Violation`](super::Violation) that the ambiguous text would have if
        /// it were meant as a route.
        reason: String,
    },
    /// A number is not the length of any route in the answer, and no label explains it.
    #[error("unexplained number {value}: expected the route length or a labelled quantity")]
    AmbiguousLength {
        /// The number in the answer.
        value: f64,
    },
    /// The answer has a length and other text, but no route.
    #[error("expected a route or only a length, found a number among other text")]
    LengthWithoutRoute,
    /// The answer has a route or a length, but also says that no route exists or has a null result
    /// such as `success: false`.
    #[error("no-route claim or null result contradicts the route or length in the answer")]
    Contradiction,
    /// The cells that the answer marks in a printed copy of the maze have too many possible orders
    /// to search.
    #[error("ambiguous grid: the marked cells have too many possible orders")]
    AmbiguousMarks,
    /// The number of possible printed copies of the maze in the answer exceeds the limit.
    #[error("too many grids in the answer")]
    TooManyGrids,
}

impl AnswerErrorKind {
    /// Returns an error of this kind on the line `line_number`.
    pub(super) fn at_line(self, line_number: usize) -> ParseError<Self> {
        ParseError::new(self, Some(Position::from_line(line_number)))
    }

    /// Returns an error of this kind that concerns the whole answer.
    pub(super) fn without_position(self) -> ParseError<Self> {
        ParseError::new(self, None)
    }
}

impl Diagnostic for AnswerErrorKind {
    fn code(&self) -> &'static str {
        match self {
            Self::Text(error) => error.code(),
            Self::NoAnswer => "no-answer",
            Self::LabelNotFound { .. } => "label-not-found",
            Self::LabelAfterCrash { .. } => "label-after-crash",
            Self::UnparsableRoute { .. } => "unparsable-route",
            Self::InvalidJson => "invalid-json",
            Self::AmbiguousRoute { .. } => "ambiguous-route",
            Self::AmbiguousLength { .. } => "ambiguous-length",
            Self::LengthWithoutRoute => "length-without-route",
            Self::Contradiction => "contradictory-answer",
            Self::AmbiguousMarks => "ambiguous-marks",
            Self::TooManyGrids => "too-many-grids",
        }
    }

    fn help(&self) -> Option<String> {
        let help = match self {
            Self::Text(error @ TextError::Io(_)) => return error.help(),
            Self::Text(_) => "check the program for an infinite loop",
            Self::LabelNotFound { .. } => "print the label before the route, or omit --after",
            Self::LabelAfterCrash { .. } => {
                "fix the crash; text after a line such as ValueError: is ignored"
            }
            Self::InvalidJson => "print the complete JSON document",
            Self::AmbiguousRoute { .. } | Self::Contradiction | Self::TooManyGrids => {
                "print only the answer, or specify the label that precedes it, as in --after Path:"
            }
            Self::AmbiguousLength { .. } => {
                "remove the number, or label its quantity, as in Time: 3 ms or Visited: 27"
            }
            Self::LengthWithoutRoute => {
                "print the route; to check only a length on the last line, use --after Length:"
            }
            Self::NoAnswer | Self::UnparsableRoute { .. } | Self::AmbiguousMarks => {
                "print cells such as (0,0)(1,0)(1,1), moves such as DR, or No path found"
            }
        };
        Some(help.into())
    }
}
