//! `mazesolve inspect`: reports the statistics of each maze and the reachability of its goals.

use crate::cli::batch::{self, MazeJob};
use crate::cli::exit::{self, ExitStatus};
use crate::cli::input::{self, Input};
use crate::cli::message::Result;
use crate::cli::{InspectArgs, ReportFormat};
use crate::output::{Output, Progress};
use mazesolve::__private::format_json_string;
use mazesolve::Direction::{Down, Left, Right, Up};
use mazesolve::{Contents, Diagonal, Distances, Loc, Maze, Puzzle, ReadOptions, Route, Unit};
use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::Write;

/// The text format truncates a list to this many cells.
const MAX_LISTED_CELLS: usize = 10;

/// Prints a report for each maze, and returns the maximum of their exit statuses.
///
/// # Errors
///
/// Fails if the flags are invalid or the output cannot be written. An unreadable maze is reported
/// and yields [`ExitStatus::Error`], but does not stop the command.
pub fn run(args: &InspectArgs) -> Result<ExitStatus> {
    let inputs = input::resolve_inputs(&args.files, input::NO_MAZE_HELP)?;
    input::ensure_single_stdin(&inputs)?;
    let options = ReadOptions { wants_cells: true, ..args.read.to_read_options(None)? };
    let mut output = if args.report.quiet { Output::null() } else { Output::open_stdout()? };
    let progress = output.start_progress(&inputs, args.report.quiet);
    let lists_goals = args.report.format == ReportFormat::Json && !args.report.quiet;
    let inspect_maze = |MazeJob { input, document, .. }: MazeJob, _: &Progress| {
        let contents = document.into_contents().map_err(|error| input.convert_error(&error));
        contents.map(|contents| match contents {
            Contents::Maze(maze) => MazeReport::from_maze(&maze),
            Contents::Puzzle(puzzle) => MazeReport::from_puzzle(&puzzle, lists_goals),
        })
    };
    let mut status = ExitStatus::Success;
    for (input, result) in batch::process_mazes(&inputs, &options, false, &progress, &inspect_maze)
    {
        let input_status = match result {
            Ok(report) => {
                let text = match args.report.format {
                    ReportFormat::Text => report.format_text(input),
                    ReportFormat::Json => report.format_json(input),
                };
                output.write_with(|writer| writeln!(writer, "{text}"))?;
                ExitStatus::from_success(!report.has_unreachable_goal)
            }
            Err(error) => progress.suspend(|| exit::report_error(&error)),
        };
        status = status.max(input_status);
    }
    output.finish()?;
    Ok(status)
}

/// The value of one field of a [`MazeReport`].
enum FieldValue {
    Number(usize),
    Cell(Loc),
    Cells(Vec<Loc>),
    /// Walls in a maze whose unit is [`Room`](mazesolve::Unit::Room), each as the two rooms that it
    /// separates.
    Walls(Vec<[Loc; 2]>),
    /// Each goal and its distance from the start, or `None` for an unreachable goal.
    Goals(Vec<(Loc, Option<usize>)>),
}

impl FieldValue {
    /// Returns the value for the text format, which truncates a list to [`MAX_LISTED_CELLS`].
    fn to_text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Cell(loc) => loc.to_string(),
            Self::Goals(goals) => goals.len().to_string(),
            Self::Cells(cells) => format_list(cells.iter().map(Loc::to_string)),
            Self::Walls(walls) => {
                format_list(walls.iter().map(|[first, second]| format!("{first}|{second}")))
            }
        }
    }

    /// Returns the value as JSON, where a cell is `[row,col]`.
    fn to_json(&self) -> String {
        let format_cell = |loc: &Loc| format!("[{},{}]", loc.row, loc.col);
        match self {
            Self::Number(number) => number.to_string(),
            Self::Cell(loc) => format_cell(loc),
            Self::Cells(cells) => {
                format!("[{}]", cells.iter().map(format_cell).collect::<Vec<_>>().join(","))
            }
            Self::Walls(walls) => {
                let pairs = walls.iter().map(|rooms| Self::Cells(rooms.into()).to_json());
                format!("[{}]", pairs.collect::<Vec<_>>().join(","))
            }
            Self::Goals(goals) => {
                let objects = goals.iter().map(|(goal, length)| {
                    let length = length.map_or("null".into(), |length| length.to_string());
                    format!(r#"{{"cell":{},"length":{length}}}"#, format_cell(goal))
                });
                format!("[{}]", objects.collect::<Vec<_>>().join(","))
            }
        }
    }
}

/// Returns up to [`MAX_LISTED_CELLS`] of `items` and the number of the remaining items, or `none`.
fn format_list(mut items: impl ExactSizeIterator<Item = String>) -> String {
    let mut listed: Vec<_> = items.by_ref().take(MAX_LISTED_CELLS).collect();
    if items.len() > 0 {
        listed.push(format!("and {} more", items.len()));
    }
    if listed.is_empty() { "none".into() } else { listed.join(" ") }
}

/// The result of inspecting one maze.
struct MazeReport {
    /// Each JSON key and its value, in output order. `None` is `null` in JSON and omitted in text.
    fields: Vec<(&'static str, Option<FieldValue>)>,
    has_unreachable_goal: bool,
}

impl MazeReport {
    /// Returns the statistics of `maze` that do not depend on endpoints.
    fn from_maze(maze: &Maze) -> Self {
        let statistics = maze.census();
        let (rows, cols) = maze.size_in_units();
        let counts = [
            ("rows", rows),
            ("cols", cols),
            ("floor", statistics.floor),
            ("regions", statistics.regions),
            ("dead_ends", statistics.dead_ends),
            ("loops", statistics.loops),
        ];
        Self {
            fields: counts.map(|(key, count)| (key, Some(FieldValue::Number(count)))).into(),
            has_unreachable_goal: false,
        }
    }

    /// Returns the statistics of the maze of `puzzle`, and the reachability of its goals. The
    /// distance of each goal is included only if `lists_goals`.
    fn from_puzzle(puzzle: &Puzzle, lists_goals: bool) -> Self {
        let reachability = puzzle.access();
        let route = reachability.route.as_ref();
        let wall_removal = reachability.breach.as_ref();
        let to_cell_value = |loc| FieldValue::Cell(puzzle.to_external(loc));
        let to_list_value = |cells: &[Loc]| {
            FieldValue::Cells(cells.iter().map(|&loc| puzzle.to_external(loc)).collect())
        };
        let unit = puzzle.maze.unit();
        let find_rooms = |&wall: &Loc| {
            let sides = if wall.row.is_multiple_of(2) { [Up, Down] } else { [Left, Right] };
            sides.map(|side| puzzle.to_external(wall.step(side)))
        };
        let to_walls_value = |walls: &[Loc]| match unit {
            Unit::Cell => to_list_value(walls),
            Unit::Room => FieldValue::Walls(walls.iter().map(find_rooms).collect()),
        };
        let mut fields = Self::from_maze(&puzzle.maze).fields;
        fields.extend([
            ("reachable", Some(FieldValue::Number(reachability.reachable))),
            (
                "length",
                route.map(|route| FieldValue::Number(unit.convert_length(route.length()).moves())),
            ),
            ("turns", route.map(|route| FieldValue::Number(route.turns()))),
            ("unreached", Some(to_list_value(&reachability.unreached))),
            ("nearest", wall_removal.map(|removal| to_cell_value(removal.nearest))),
            ("breach", wall_removal.map(|removal| to_walls_value(&removal.walls))),
        ]);
        if lists_goals {
            fields.push(("goals", Some(FieldValue::Goals(measure_goals(puzzle, route)))));
        }
        Self { fields, has_unreachable_goal: route.is_none() || !reachability.unreached.is_empty() }
    }

    /// Returns the name of `input`, followed by one indented line per field.
    fn format_text(&self, input: Input) -> String {
        let mut text = input.display_name();
        if self.has_unreachable_goal {
            text += ": a goal cannot be reached";
        }
        for (key, value) in &self.fields {
            if let Some(value) = value {
                let _ = write!(text, "\n  {:10} {}", key.replace('_', " "), value.to_text());
            }
        }
        text
    }

    /// Returns the path of `input` and the fields as a JSON object on one line.
    fn format_json(&self, input: Input) -> String {
        let mut json =
            format!(r#"{{"file":{}"#, format_json_string(&input.path().to_string_lossy()));
        json += &input::format_index_member(input.maze_index);
        for (key, value) in &self.fields {
            let value = value.as_ref().map_or("null".into(), FieldValue::to_json);
            let _ = write!(json, r#","{key}":{value}"#);
        }
        json + "}"
    }
}

/// Returns the distinct goals of `puzzle` in row-major order and in the puzzle's index base, each
/// with its distance from the start. `route` is a shortest path to the nearest goal.
fn measure_goals(puzzle: &Puzzle, route: Option<&Route>) -> Vec<(Loc, Option<usize>)> {
    let goals: BTreeSet<_> = puzzle.goals.iter().copied().collect();
    // A distance map costs far more than one search, so it is built only if `route` does not suffice.
    let distances = (goals.len() > 1 && route.is_some())
        .then(|| Distances::new(&puzzle.maze, &[puzzle.start], Diagonal::None));
    let get_length = |goal| {
        let length = match &distances {
            Some(distances) => distances.get(goal),
            None => route.map(Route::length),
        };
        length.map(|length| puzzle.maze.unit().convert_length(length).moves())
    };
    goals.into_iter().map(|goal| (puzzle.to_external(goal), get_length(goal))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cell_list_is_truncated_only_above_the_limit() {
        let format_list = |cell_count| {
            FieldValue::Cells((0..cell_count).map(|col| Loc::new(0, col)).collect()).to_text()
        };
        assert_eq!(format_list(0), "none");
        assert!(format_list(10).ends_with("(0,8) (0,9)"));
        assert!(format_list(11).ends_with("(0,9) and 1 more"));
    }
}
