//! Writes the result of one search as a JSON object.

use super::route::RouteWriter;
use crate::geometry::{Loc, Unit};
use crate::model::{Puzzle, Route};
use crate::search::Solver;
use crate::util::escape::needs_escape;
use std::io::{self, Write};

/// Writes the results of any number of searches in one maze, each as a JSON object.
#[derive(Clone, Debug)]
#[doc(alias = "JsonWriter")]
pub struct Report<'a> {
    puzzle: &'a Puzzle,
    /// The start of every object: the opening brace and the fields that describe the maze.
    common_prefix: String,
    route_writer: RouteWriter,
}

impl<'a> Report<'a> {
    /// Creates a writer for the results of `solver` on `puzzle`. `file_name` is the value of the
    /// key `file`, and may be any string.
    pub fn new(file_name: &str, puzzle: &'a Puzzle, solver: Solver) -> Self {
        let (rows, cols) = puzzle.maze.size_in_units();
        let mut common_prefix = format!(
            r#"{{"file":{},"algorithm":"{}","rows":{rows},"cols":{cols},"wall":{},"base":{}"#,
            format_json_string(file_name),
            solver.algorithm().name(),
            puzzle.wall.as_ref().map_or("null".into(), |wall| format_json_string(&wall.symbol)),
            puzzle.base.first(),
        );
        if puzzle.maze.unit() == Unit::Room {
            common_prefix += r#","unit":"room""#;
        }
        Self { puzzle, common_prefix, route_writer: RouteWriter::new_json(puzzle.base) }
    }

    /// Adds the key `index` if the maze has an [index](crate::Document::index) in its file.
    #[must_use]
    pub fn with_index(mut self, index: Option<usize>) -> Self {
        self.common_prefix.extend(index.map(|index| format!(r#","index":{index}"#)));
        self
    }

    /// Writes the object for a search from `start` to `goals`, with no trailing newline. Its key
    /// `goal` is the end of `route` if there are several goals, and otherwise the first goal. The
    /// arguments are cells, and the object counts in the maze's [`Unit`](crate::Unit): cells or
    /// rooms.
    ///
    /// # Errors
    ///
    /// Returns the first error of `out`.
    pub fn write(
        &mut self,
        start: Loc,
        goals: &[Loc],
        route: Option<&Route>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let format_loc = |loc| {
            let Loc { row, col } = self.puzzle.to_external(loc);
            format!("[{row},{col}]")
        };
        let goal = route.filter(|_| goals.len() > 1).map(Route::end).or(goals.first().copied());
        let goal_json = goal.map_or("null".into(), format_loc);
        write!(out, r#"{},"start":{},"goal":{goal_json},"#, self.common_prefix, format_loc(start))?;
        let Some(route) = route else { return out.write_all(br#""length":null,"route":null}"#) };
        let route = &route.to_unit(self.puzzle.maze.unit());
        write!(out, r#""length":{},"route":["#, route.length())?;
        self.route_writer.write(&self.puzzle.maze, route, out)?;
        out.write_all(b"]}")
    }
}

/// Returns `text` as a quoted JSON string. It also escapes the characters that JSON allows but that
/// a terminal would interpret.
pub fn format_json_string(text: &str) -> String {
    let escape_char = |character: char| {
        if needs_escape(character) {
            format!("\\u{:04x}", u32::from(character))
        } else {
            character.into()
        }
    };
    serde_json::Value::from(text).to_string().chars().map(escape_char).collect()
}
