//! A summary of the part of a maze that has been scanned.

use super::cursor::{Cursor, LineStart};
use super::heading::Heading;
use crate::model::Role;
use crate::read::options::{End, ReadOptions};
use crate::syntax::symbols::marker_role;

/// Whether some rows of a maze contain a start marker, such as `S`, and a goal marker, such as `G`.
#[derive(Clone, Copy, Default)]
pub struct Markers {
    pub has_start: bool,
    pub has_goal: bool,
}

impl Markers {
    /// Returns the markers among the symbols for which `contains` is true. A marker is a
    /// conventional letter, or a symbol that `options` names as an endpoint.
    pub fn detect(options: &ReadOptions, contains: impl Fn(&str) -> bool) -> Self {
        let has_marker = |role, endpoints: &[End]| {
            let is_marker = |letter: u8| {
                let bytes = [letter];
                let symbol = str::from_utf8(&bytes).unwrap_or_default();
                marker_role(symbol) == Some(role)
                    && !options.is_terrain_character(letter)
                    && contains(symbol)
            };
            match endpoints {
                [] => (b'A'..=b'z').any(is_marker),
                _ => endpoints.iter().any(|endpoint| match endpoint {
                    End::Symbol(symbol) => contains(symbol),
                    // `--goal edge` completes a maze that marks only its start.
                    _ => role == Role::Goal || (b'A'..=b'z').any(is_marker),
                }),
            }
        };
        Self {
            has_start: has_marker(Role::Start, options.start.as_slice()),
            has_goal: has_marker(Role::Goal, &options.goals),
        }
    }

    /// Returns the markers in the bytes of `rows`.
    pub fn from_rows(rows: &[u8], options: &ReadOptions) -> Self {
        Self::detect(options, |symbol| memchr::memmem::find(rows, symbol.as_bytes()).is_some())
    }
}

/// The lines above a maze's grid, and the number and the endpoint markers of the rows scanned so
/// far.
pub struct MazeScanSummary {
    pub heading: Heading,
    /// The result of [`Heading::declared_row_count`].
    declared_row_count: Option<usize>,
    pub row_count: usize,
    pub markers: Markers,
}

/// Consecutive rows of a grid, with no other line between them.
pub struct RowRun {
    pub row_count: usize,
    /// The start of the line below the last row.
    pub end: LineStart,
}

impl MazeScanSummary {
    /// Parses the heading at `cursor`, and advances `cursor` to the first row.
    pub fn parse(cursor: &mut Cursor) -> Self {
        let heading = Heading::parse(cursor);
        let declared_row_count = heading.declared_row_count();
        Self { heading, declared_row_count, row_count: 0, markers: Markers::default() }
    }

    /// Returns true if there is a size header, and all the rows that it declares have been scanned.
    pub fn is_complete(&self) -> bool {
        self.declared_row_count.is_some_and(|declared_count| self.row_count >= declared_count)
    }

    /// Returns true if there is a size header that declares more rows than have been scanned.
    pub fn lacks_rows(&self) -> bool {
        self.declared_row_count.is_some() && !self.is_complete()
    }

    /// Returns true if `line` continues the grid, given that `row_count` rows precede it.
    #[inline]
    pub fn is_next_row(&self, line: &[u8], row_count: usize) -> bool {
        self.declared_row_count != Some(row_count)
            && self.heading.pattern.as_ref().is_some_and(|pattern| pattern.is_row(line))
    }

    /// Scans the line at `cursor`, which is known to be a row, and the rows that directly follow.
    pub fn scan_rows(&self, cursor: &mut Cursor) -> RowRun {
        let mut row_count = usize::from(cursor.next().is_some());
        let mut following = cursor.clone();
        while following
            .next()
            .is_some_and(|line| self.is_next_row(line, self.row_count + row_count))
        {
            cursor.position = following.position;
            row_count += 1;
        }
        RowRun { row_count, end: cursor.position }
    }

    /// Adds `row_count` rows with the bytes `rows`.
    pub fn add_rows(&mut self, rows: &[u8], row_count: usize, options: &ReadOptions) {
        let Markers { has_start, has_goal } = Markers::from_rows(rows, options);
        self.markers.has_start |= has_start;
        self.markers.has_goal |= has_goal;
        self.row_count += row_count;
    }
}
