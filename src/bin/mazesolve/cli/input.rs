//! Input files, where the path `-` means standard input.

use super::input_error::{InputError, convert_input_error};
use super::message::{Message, Result, ensure_usage};
use crate::output::Progress;
use mazesolve::printable;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

/// The help text for a command that has no maze argument and a terminal on stdin.
pub const NO_MAZE_HELP: &str =
    "try mazesolve maze.txt, or mazesolve - to paste a maze, or mazesolve --help";

/// A command-line argument is truncated to this length when a message quotes it.
pub const MAX_QUOTED_ARGUMENT_CHARS: usize = 300;

/// Returns an input for each of `paths`, or standard input alone if `paths` is empty.
///
/// # Errors
///
/// Fails with `missing_input_help` if `paths` is empty and standard input is a terminal.
pub fn resolve_inputs<'a>(
    paths: &'a [PathBuf],
    missing_input_help: &'static str,
) -> Result<Vec<Input<'a>>> {
    if paths.is_empty() {
        ensure_usage(
            !io::stdin().is_terminal(),
            "expected a file argument or piped input, but stdin is a terminal",
            missing_input_help,
        )?;
        return Ok(vec![Input::new(Path::new("-"))]);
    }
    Ok(paths.iter().map(|path| Input::new(path)).collect())
}

/// Checks that standard input occurs at most once in `inputs`.
///
/// # Errors
///
/// Fails if standard input occurs more than once.
pub fn ensure_single_stdin(inputs: &[Input]) -> Result<()> {
    let stdin_count = inputs.iter().filter(|input| input.is_stdin()).count();
    ensure_usage(
        stdin_count <= 1,
        format_args!("stdin can be read only once, but {stdin_count} inputs read it"),
        "pass file names for the other inputs",
    )
}

/// Returns `path` as text for a message: truncated, and with control characters escaped.
pub fn format_path(path: &Path) -> String {
    printable(&path.to_string_lossy(), MAX_QUOTED_ARGUMENT_CHARS)
}

/// Returns [`format_path`], followed by `#` and `maze_index` for one of several mazes in the file.
pub fn format_maze_name(path: &Path, maze_index: Option<usize>) -> String {
    format_path(path) + &maze_index.map_or(String::new(), |index| format!("#{index}"))
}

/// Returns the JSON member for `maze_index` with a leading comma, or `""` if the file has only one
/// maze.
pub fn format_index_member(maze_index: Option<usize>) -> String {
    maze_index.map_or(String::new(), |index| format!(r#","index":{index}"#))
}

/// An input file or standard input, not yet opened, or one of several mazes in that input.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    path: &'a Path,
    /// The [index](mazesolve::Document::index) of the maze.
    pub maze_index: Option<usize>,
}

impl<'a> Input<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, maze_index: None }
    }

    pub fn path(self) -> &'a Path {
        self.path
    }

    pub fn is_stdin(self) -> bool {
        self.path == "-"
    }

    /// Returns the path and the maze index in a form that is safe to print to a terminal.
    pub fn display_name(self) -> String {
        format_maze_name(self.path, self.maze_index)
    }

    /// Returns the size in bytes of a regular file, or `None` for any other input.
    pub fn query_size(self) -> Option<u64> {
        let metadata = self.path.metadata().ok()?;
        (metadata.is_file() && !self.is_stdin()).then_some(metadata.len())
    }

    /// Opens the input, and returns a reader that reports the bytes read to `progress`.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be opened.
    pub fn open(self, progress: &Progress) -> io::Result<Box<dyn Read + Send>> {
        let reader: Box<dyn Read + Send> =
            if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(self.path)?) };
        Ok(progress.wrap_reader(reader, || self.query_size()))
    }

    /// Opens the input and returns the result of `parse` on its contents.
    ///
    /// # Errors
    ///
    /// Returns an error from opening or from `parse`, converted by [`Self::convert_error`].
    pub fn read_with<T, E: InputError>(
        self,
        progress: &Progress,
        parse: impl FnOnce(Box<dyn Read + Send>) -> Result<T, E>,
    ) -> Result<T> {
        let reader = self.open(progress).map_err(E::from);
        reader.and_then(parse).map_err(|error| self.convert_error(&error))
    }

    /// Returns `error` as a message with the name of this input, the position and any hints.
    pub fn convert_error(self, error: &impl InputError) -> Message {
        convert_input_error(error).with_input(self)
    }
}
