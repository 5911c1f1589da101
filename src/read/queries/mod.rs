//! Query lists: four coordinates per line, or a Moving AI scenario (`.scen`) file.

mod error;
mod parser;

pub use error::{QueryError, QueryErrorKind};

use super::document::Document;
use super::error::{ReadError, ReadErrorKind};
use super::options::{End, ReadOptions};
use super::resolve::Bounds;
use crate::geometry::{Base, Loc};
use crate::model::{Puzzle, Query, Role};
use crate::syntax::{ParseError, Position};
use parser::QueryLine;
use std::io::Read;

/// A parsed list of queries, not yet validated against a maze.
#[derive(Clone, Debug)]
pub struct QueryList {
    /// The queries in input order. There is at least one.
    lines: Vec<QueryLine>,
}

impl QueryList {
    /// Reads a query list from `reader`. Empty lines and comments are skipped, and an optional
    /// header of column names determines the order of the coordinates.
    ///
    /// # Errors
    ///
    /// Returns an error if `reader` fails, a line is invalid, or there are no or too many queries.
    pub fn read(reader: impl Read) -> Result<Self, ParseError<QueryErrorKind>> {
        Ok(Self { lines: parser::parse_query_lines(reader)? })
    }

    /// Returns true if the list is a `.scen` file, whose published lengths count a diagonal move as
    /// √2.
    pub fn is_scenario(&self) -> bool {
        self.lines[0].map_size.is_some()
    }

    /// Reads a maze from `reader`, with the first query as its endpoints. Returns the puzzle with
    /// all the queries as zero-based cells.
    ///
    /// # Errors
    ///
    /// Returns [`QueryError::Maze`] if the maze cannot be read, and [`QueryError::Query`] if an
    /// endpoint is not a floor cell or a scenario declares a different map size.
    #[expect(clippy::missing_panics_doc, reason = "reading always sets `Puzzle::wall`")]
    pub fn read_maze(
        &self,
        reader: impl Read,
        options: &ReadOptions,
    ) -> Result<(Puzzle, Vec<Query>), QueryError> {
        let mut options = options.clone();
        // A scenario is always zero-based, so its coordinates are shifted into the user's base.
        // Those of a plain list already are in that base.
        let shift =
            if self.is_scenario() { *options.base.get_or_insert_default() } else { Base::Zero };
        let first_query = self.lines[0].query;
        options.start = Some(End::Cell(shift.to_external(first_query.start)));
        options.goals = vec![End::Cell(shift.to_external(first_query.goal))];
        let puzzle = Document::read(reader, &options)
            .and_then(Document::into_puzzle)
            .map_err(|error| self.attribute_error(error, shift))?;

        let (maze, unit) = (&puzzle.maze, puzzle.maze.unit());
        let rect = unit.convert_bounds((maze.rows(), maze.cols()));
        let bounds = Bounds { rect, base: puzzle.base };
        if let Some(error) = self.find_map_size_mismatch(bounds.rect.bottom_right) {
            return Err(error);
        }
        let wall = puzzle.wall.as_ref().expect("a puzzle that was read has a wall symbol");
        let resolve_query = |line: &QueryLine| {
            let resolve_endpoint = |role, listed_loc| {
                let loc = puzzle.base.to_internal(shift.to_external(listed_loc));
                bounds
                    .validate_floor(role, loc, |loc| maze.is_floor(unit.to_cell(loc)), wall)
                    .map(|()| unit.to_cell(loc))
                    .map_err(|kind| build_query_error(QueryErrorKind::InvalidEndpoint(kind), line))
            };
            Ok(Query {
                start: resolve_endpoint(Role::Start, line.query.start)?,
                goal: resolve_endpoint(Role::Goal, line.query.goal)?,
            })
        };
        let queries = self.lines.iter().map(resolve_query).collect::<Result<_, _>>()?;
        Ok((puzzle, queries))
    }

    /// Attributes `error` to the query list if it concerns an endpoint, and otherwise to the maze.
    /// `shift` is the base into which the coordinates of a scenario were converted.
    fn attribute_error(&self, error: ReadError, shift: Base) -> QueryError {
        match error.kind {
            ReadErrorKind::EndpointOutOfBounds { bottom_right, .. }
                if let Some(mismatch) =
                    self.find_map_size_mismatch(shift.to_internal(bottom_right)) =>
            {
                mismatch
            }
            ReadErrorKind::EndpointOnWall { .. } | ReadErrorKind::EndpointOutOfBounds { .. } => {
                build_query_error(QueryErrorKind::InvalidEndpoint(error.kind), &self.lines[0])
            }
            _ => QueryError::Maze(error),
        }
    }

    /// Returns the error for the first scenario line whose map size does not match a maze with the
    /// zero-based corner `bottom_right`.
    fn find_map_size_mismatch(&self, bottom_right: Loc) -> Option<QueryError> {
        let (actual_rows, actual_cols) = (bottom_right.row + 1, bottom_right.col + 1);
        self.lines.iter().find_map(|line| {
            let (declared_rows, declared_cols) =
                line.map_size.filter(|&size| size != (actual_rows, actual_cols))?;
            let kind = QueryErrorKind::MapSizeMismatch {
                declared_rows,
                declared_cols,
                actual_rows,
                actual_cols,
            };
            Some(build_query_error(kind, line))
        })
    }
}

/// Returns an error of this `kind` at the position of `line`.
fn build_query_error(kind: QueryErrorKind, line: &QueryLine) -> QueryError {
    QueryError::Query(ParseError::new(kind, Some(Position::from_line(line.line_number))))
}
