//! The lines of a text that are not rows of its grid: size headers, endpoints, titles and comments.

use super::rooms::RoomDefaults;
use crate::syntax;

/// The number of lines of integers that are kept on each side of the grid. It is enough to detect
/// that there are more numbers than a size and endpoints need.
const MAX_NUMBER_LINES: usize = 8;

/// A variant of the input format that implies meanings for symbols or for the size header.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Dialect {
    /// The format implies nothing.
    #[default]
    Plain,
    /// The output of `-f grid` for a solved maze, whose route glyphs are floor.
    Solved,
    /// A maze drawn as `+--+`, whose size header may count the spaces between walls instead of all
    /// cells.
    LineArt,
    /// A format that lists the closed sides of each room, and whose coordinates and size header
    /// count rooms.
    Rooms(RoomDefaults),
    /// A Moving AI map, whose terrain letters have fixed meanings.
    MovingAi,
    /// JSON, whose coordinates count from 0 and may be in either axis order.
    Json,
    /// Source code in a language whose indices count from 0.
    ZeroBasedCode,
}

/// The syntactic context of a [`SkippedLine`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Origin {
    /// A title or a comment beside plain rows.
    #[default]
    FreeText,
    /// Source code or JSON around the array that holds the maze.
    SourceCode,
    /// A comment in source code, with its opening `#`, `%` or `//`.
    SourceComment,
}

/// A line, or the part of one, that is not in the grid.
pub struct SkippedLine {
    /// The 1-based line number.
    pub line_number: usize,
    /// The normalized text without surrounding whitespace.
    pub text: String,
    pub origin: Origin,
}

/// A non-grid line that contains only integers and punctuation.
pub struct NumberLine {
    /// The line from which `values` were parsed.
    pub source_line: SkippedLine,
    pub values: Vec<usize>,
}

/// The position of a line relative to the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Above,
    Below,
}

/// Everything that a parser extracts from a text besides the grid.
#[derive(Default)]
pub struct NonGridLines {
    /// The lines of integers before the grid. They start with the size header, if there is one.
    pub numbers_above: Vec<NumberLine>,
    /// The lines of integers after the grid.
    pub numbers_below: Vec<NumberLine>,
    /// Titles, comments and source code.
    pub free_text: Vec<SkippedLine>,
    pub dialect: Dialect,
    /// Whether the whitespace before every row may be indentation instead of floor.
    pub may_be_indented: bool,
    /// The [`SkippedLine::origin`] that is recorded for the lines added from now on.
    pub origin: Origin,
}

impl NonGridLines {
    /// Records `text` as a [`NumberLine`] on `side` if it is a list of integers, and otherwise as
    /// free text.
    pub fn add_line(&mut self, text: &str, line_number: usize, side: Side) {
        let Some(values) = syntax::parse_integer_list(text.as_bytes()) else {
            return self.add_free_text(text, line_number);
        };
        let line = SkippedLine { line_number, text: text.trim().into(), origin: self.origin };
        let number_lines =
            if side == Side::Above { &mut self.numbers_above } else { &mut self.numbers_below };
        if number_lines.len() < MAX_NUMBER_LINES {
            number_lines.push(NumberLine { source_line: line, values });
        }
    }

    /// Records `text` as free text, unless it is only whitespace.
    pub fn add_free_text(&mut self, text: &str, line_number: usize) {
        let text = text.trim();
        if !text.is_empty() {
            let line = SkippedLine { line_number, text: text.into(), origin: self.origin };
            self.free_text.push(line);
        }
    }

    /// Returns the `(rows, cols)` that the size header declares, and the number of integers in the
    /// header: 1 for the side of a square, and otherwise 2, on one line or two.
    pub fn size_header(&self) -> Option<((usize, usize), usize)> {
        let get_values = |index: usize| self.numbers_above.get(index).map(|line| &line.values[..]);
        match (get_values(0)?, get_values(1)) {
            (&[rows], Some(&[cols])) | (&[rows, cols, ..], _) => Some(((rows, cols), 2)),
            (&[side], _) => Some(((side, side), 1)),
            _ => None,
        }
    }

    /// Returns true if the size header declares `rows` and `cols`, in either order.
    pub fn matches_declared_size(&self, (rows, cols): (usize, usize)) -> bool {
        self.declared_size().is_some_and(|size| size == (rows, cols) || size == (cols, rows))
    }

    /// Returns the `(rows, cols)` that the size header declares, if there is one.
    pub fn declared_size(&self) -> Option<(usize, usize)> {
        self.size_header().map(|(size, _)| size)
    }
}
