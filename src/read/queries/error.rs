//! The errors of a query list, with their messages and help texts.

use crate::read::error::{ReadError, ReadErrorKind, get_wall_help_suffix};
use crate::syntax::{Diagnostic, ParseError, TextError};

/// The cause of an error in a query list. Text from the input is escaped and truncated.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum QueryErrorKind {
    /// The input could not be read, or exceeds a length limit.
    #[error(transparent)]
    Text(#[from] TextError),
    /// A line is not a query.
    #[error("expected a query of four integers, found '{text}'")]
    InvalidLine {
        /// An excerpt of the line.
        text: String,
    },
    /// The column names do not determine the order of the coordinates.
    #[error("ambiguous column order in the header '{header}'")]
    AmbiguousColumns {
        /// An excerpt of the header line.
        header: String,
    },
    /// The list contains no query.
    #[error("found no queries")]
    Empty,
    /// The list exceeds the limit on the number of queries.
    #[error("too many queries: the limit is 4,000,000")]
    TooMany,
    /// A `.scen` file declares a map size that differs from the size of the maze.
    #[error(
        "this query is for a map {declared_cols} wide and {declared_rows} high, but the maze is {actual_cols} wide and {actual_rows} high"
    )]
    MapSizeMismatch {
        /// The map height in the query.
        declared_rows: usize,
        /// The map width in the query.
        declared_cols: usize,
        /// The height of the maze.
        actual_rows: usize,
        /// The width of the maze.
        actual_cols: usize,
    },
    /// An endpoint is a wall, or is outside the maze.
    #[error(transparent)]
    InvalidEndpoint(ReadErrorKind),
}

impl Diagnostic for QueryErrorKind {
    fn code(&self) -> &'static str {
        match self {
            Self::Text(error) => error.code(),
            Self::InvalidLine { .. } => "invalid-query",
            Self::AmbiguousColumns { .. } => "ambiguous-columns",
            Self::Empty => "no-queries",
            Self::TooMany => "too-many-queries",
            Self::MapSizeMismatch { .. } => "map-size-mismatch",
            Self::InvalidEndpoint(kind) => kind.code(),
        }
    }

    fn help(&self) -> Option<String> {
        let help: &str = match self {
            Self::Text(error) => return error.help(),
            Self::InvalidLine { .. } | Self::Empty => {
                "write START_ROW START_COL GOAL_ROW GOAL_COL on each line, or give a whole .scen file"
            }
            Self::AmbiguousColumns { .. } => {
                "name them start_row,start_col,goal_row,goal_col or sx,sy,gx,gy, in any order"
            }
            Self::TooMany => "split the list",
            Self::MapSizeMismatch { .. } => "use the map that the .scen file was made for",
            Self::InvalidEndpoint(ReadErrorKind::EndpointOnWall { role, wall, .. }) => {
                &format!("make this line's {role} a floor cell{}", get_wall_help_suffix(wall))
            }
            Self::InvalidEndpoint(kind) => return kind.help(),
        };
        Some(help.into())
    }
}

/// An error of [`QueryList::read_maze`](super::QueryList::read_maze), by the input that caused it.
#[derive(Debug, thiserror::Error)]
pub enum QueryError {
    /// The maze cannot be read.
    #[error(transparent)]
    Maze(ReadError),
    /// A query is invalid for the maze.
    #[error(transparent)]
    Query(ParseError<QueryErrorKind>),
}
