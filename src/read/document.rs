//! [`Document`], which runs the stages of reading: format detection, parsing, resolution and hints.

use super::error::{ReadError, ReadErrorKind, Result};
use super::hint::{Flag, Hint};
use super::input::{self, Input};
use super::options::{End, ReadOptions};
use super::resolve::{self, Endpoints, ParsedText, Target, TextResolution};
use super::suggest;
use crate::bitgrid::BitGrid;
use crate::geometry::{Base, Loc};
use crate::model::{Maze, Puzzle, Wall};
use std::fmt;
use std::io::Read;
#[cfg(feature = "pictures")]
use {super::image, crate::imaging::source_image::SourceImage, std::sync::Arc};

/// A maze that has been read from a file, but whose walls and endpoints are not resolved yet.
///
/// Each `into_*` method resolves only what its result requires. It consumes the document, so that
/// the parsed grid becomes the maze without a copy.
///
/// ```
/// use mazesolve::{Document, ReadOptions};
///
/// let read_document = || Document::read("#..\n..#".as_bytes(), &ReadOptions::default());
/// assert_eq!(read_document()?.into_maze()?.cols(), 3);
/// assert!(read_document()?.into_puzzle().is_err(), "both corners are walls");
/// # Ok::<(), mazesolve::ReadError>(())
/// ```
pub struct Document {
    options: ReadOptions,
    input: Input,
    index: Option<usize>,
    /// Whether the caller accepts several mazes, so that `--split yes` is a possible hint.
    accepts_several: bool,
}

/// A maze with its endpoints if it has any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// A maze with explicit or default endpoints.
    Puzzle(Puzzle),
    /// A maze without endpoints.
    Maze(Maze),
}

/// A maze with any number of starts, and no goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Starts {
    /// The grid.
    pub maze: Maze,
    /// The start cells, which are floor and zero-based.
    pub cells: Vec<Loc>,
    /// The index base of the user's coordinates.
    pub base: Base,
}

impl Document {
    /// Reads a text or an image of one maze from `reader`. The format is detected from the content.
    ///
    /// # Errors
    ///
    /// Returns an error if the beginning of the input cannot be read, its format is unsupported, or
    /// an image cannot be loaded. An error that occurs while a text is parsed is returned by the
    /// `into_*` methods instead, because its hints depend on the requested result. So is the
    /// error for a second maze, which [`Self::read_all`] accepts.
    pub fn read(mut reader: impl Read, options: &ReadOptions) -> Result<Self, ReadError> {
        let input = input::read_only_maze(&mut reader, options)?;
        Ok(Self { options: options.clone(), input, index: None, accepts_several: false })
    }

    /// Returns an iterator over the mazes of `reader`, which reads one at a time.
    ///
    /// Mazes are separate if each has its own size header, title or markers, or as
    /// [`ReadOptions::split`] specifies. The `into_*` methods return the error of a malformed maze,
    /// and the iterator continues after it.
    ///
    /// ```
    /// use mazesolve::{Document, ReadOptions};
    ///
    /// let text = "2\n1 3\nS.E\n2 2\nS#\n#E\n";
    /// let mut lengths = Vec::new();
    /// for document in Document::read_all(text.as_bytes(), &ReadOptions::default()) {
    ///     lengths.push(document?.into_puzzle()?.solve().map(|route| route.len()));
    /// }
    /// assert_eq!(lengths, [Some(2), None]);
    /// # Ok::<(), mazesolve::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An error concerns the whole input, and is the last item: an error of [`Self::read`], a case
    /// count that differs from the number of mazes, or a size header at the end of the input.
    pub fn read_all<R: Read>(
        reader: R,
        options: &ReadOptions,
    ) -> impl Iterator<Item = Result<Self, ReadError>> + use<R> {
        let options = options.clone();
        let (mut reader, mut remainder) = (Some(reader), None);
        let mut maze_count = 0;
        std::iter::from_fn(move || {
            let result = if let Some(reader) = reader.take() {
                input::read_first_maze(reader, &options)
            } else {
                let mut text: input::Remainder<_> = remainder.take()?;
                if text.splitter.find_next_maze().is_none() {
                    return text.splitter.validate_case_count(maze_count).err().map(Err);
                }
                text.read_next_maze(&options).map(|input| (input, Some(text)))
            };
            Some(result.map(|(input, text)| {
                maze_count += 1;
                let has_several = maze_count > 1
                    || text.as_ref().is_some_and(|text| text.splitter.has_several_mazes());
                remainder = text;
                let index = has_several.then_some(maze_count);
                Self { options: options.clone(), input, index, accepts_several: true }
            }))
        })
    }

    /// Returns the 1-based index of this maze in its file, or `None` if the file has only one maze.
    pub fn index(&self) -> Option<usize> {
        self.index
    }

    /// Returns the size in bytes of the text that is buffered and not parsed yet. A caller can
    /// limit a batch of documents by this size.
    pub fn buffered_len(&self) -> usize {
        match &self.input {
            Input::Segment { segment, .. } => segment.text.len(),
            _ => 0,
        }
    }

    /// Returns the maze without endpoints.
    ///
    /// # Errors
    ///
    /// Returns an error if the input is malformed or its walls are ambiguous.
    pub fn into_maze(self) -> Result<Maze, ReadError> {
        Ok(self.resolve(Target::Maze)?.maze)
    }

    /// Returns the maze with its start and goals.
    ///
    /// # Errors
    ///
    /// Returns an error if the input is malformed, its walls are ambiguous, or an endpoint is
    /// missing, ambiguous or not a floor cell.
    pub fn into_puzzle(self) -> Result<Puzzle, ReadError> {
        Ok(self.resolve(Target::Puzzle)?.into_puzzle())
    }

    /// Returns the maze with its endpoints, or alone if it has neither explicit nor default ones.
    ///
    /// # Errors
    ///
    /// Returns the other errors of [`Self::into_puzzle`], including invalid or ambiguous endpoints.
    pub fn into_contents(self) -> Result<Contents, ReadError> {
        let resolved = self.resolve(Target::Contents)?;
        Ok(if resolved.endpoints.starts.is_empty() {
            Contents::Maze(resolved.maze)
        } else {
            Contents::Puzzle(resolved.into_puzzle())
        })
    }

    /// Returns the maze of [`Self::into_maze`], with endpoints if [`Self::into_puzzle`] would
    /// succeed with the same grid. It temporarily holds two copies of the grid.
    ///
    /// # Errors
    ///
    /// Returns the errors of [`Self::into_maze`], and also those of [`Self::into_puzzle`] if the
    /// options specify an endpoint.
    pub fn into_lenient_contents(self) -> Result<Contents, ReadError> {
        let has_endpoint_options = self.options.has_endpoints();
        let puzzle = self.to_puzzle();
        let maze = self.into_maze()?;
        match puzzle {
            Some(Ok(puzzle)) if puzzle.maze == maze => Ok(Contents::Puzzle(puzzle)),
            Some(Err(error)) if has_endpoint_options => Err(error),
            _ => Ok(Contents::Maze(maze)),
        }
    }

    /// Returns the maze with every cell that `starts` specifies. If `starts` is empty, the result
    /// has the start that a [`Puzzle`] would have.
    ///
    /// # Errors
    ///
    /// Returns an error if the input is malformed, its walls are ambiguous, or a start is missing,
    /// ambiguous or not a floor cell.
    pub fn into_starts(self, starts: &[End]) -> Result<Starts, ReadError> {
        let ResolvedMaze { maze, endpoints, .. } = self.resolve(Target::Starts(starts))?;
        Ok(Starts { maze, cells: endpoints.starts, base: endpoints.base })
    }

    /// Resolves the walls and the endpoints that `target` requires. An error carries its hints.
    fn resolve(self, target: Target) -> Result<ResolvedMaze> {
        let is_one_of_several = self.index.is_some();
        self.resolve_input(target).map_err(|mut error| {
            // A flag applies to every maze of the file, and coordinates suit only this one.
            error.hints.retain(|hint| !(is_one_of_several && hint.has_coordinates()));
            error
        })
    }

    /// Implements [`Self::resolve`], with hints that consider this maze alone.
    fn resolve_input(self, target: Target) -> Result<ResolvedMaze> {
        let options = &self.options;
        let resolve_parsed = |text: ParsedText, source: Option<&[u8]>| {
            let resolution = resolve_text_with_hints(&text, source, options, target)?;
            let floor = text.grid.into_mask(|id| resolution.is_floor_by_symbol[id]);
            Ok(ResolvedMaze::from_text(floor, resolution))
        };
        match self.input {
            Input::Text { parsed: Ok(text), source } => resolve_parsed(*text, source.as_deref()),
            Input::Text { parsed: Err(error), source } => {
                let mut error =
                    suggest::add_layout_hints(error, source.as_deref(), options, target);
                if self.accepts_several
                    && let Some(source) = source
                {
                    add_split_hints(&mut error, &source, options, target);
                }
                Err(error)
            }
            Input::Segment { segment, first_metadata } => {
                let text = input::parse_segment(&segment, first_metadata.as_deref(), options)?;
                drop(segment);
                resolve_parsed(text, None)
            }
            #[cfg(feature = "pictures")]
            Input::Image(image) => resolve_image_with_hints(&image, options, target),
        }
    }

    /// Returns the result of [`Self::into_puzzle`] on a copy of the grid, or `None` if the text has
    /// a syntax error.
    fn to_puzzle(&self) -> Option<Result<Puzzle>> {
        let (options, target) = (&self.options, Target::Puzzle);
        let resolve_parsed = |text: &ParsedText, source: Option<&[u8]>| {
            let resolution = resolve_text_with_hints(text, source, options, target)?;
            let floor = text.grid.to_mask(|id| resolution.is_floor_by_symbol[id]);
            Ok(ResolvedMaze::from_text(floor, resolution))
        };
        let resolved = match &self.input {
            Input::Text { parsed, source } => {
                resolve_parsed(parsed.as_ref().ok()?, source.as_deref())
            }
            Input::Segment { segment, first_metadata } => {
                let text =
                    input::parse_segment(segment, first_metadata.as_deref(), options).ok()?;
                resolve_parsed(&text, None)
            }
            #[cfg(feature = "pictures")]
            Input::Image(image) => resolve_image_with_hints(image, options, target),
        };
        Some(resolved.map(ResolvedMaze::into_puzzle))
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("options", &self.options).finish_non_exhaustive()
    }
}

/// Replaces the hints of the syntax `error` in `source` by the values of `--split` with which every
/// maze resolves. `--split no` is never offered alone, because that flag may join two mazes.
fn add_split_hints(error: &mut ReadError, source: &[u8], options: &ReadOptions, target: Target) {
    let is_ambiguous = matches!(error.kind, ReadErrorKind::AmbiguousSplit { .. });
    let is_interrupted = matches!(
        error.kind,
        ReadErrorKind::InterruptedGrid
            | ReadErrorKind::MultipleMazes { .. }
            | ReadErrorKind::RowLengthMismatch { .. }
    );
    if options.split.is_some() || !is_ambiguous && !is_interrupted {
        return;
    }
    let verify_split = |split| {
        let hint = Hint { flags: vec![Flag::Split(split)] };
        // A single row is more likely a fragment than a maze.
        let is_maze = |document: Result<Document>| {
            document
                .and_then(|document| document.resolve(target))
                .is_ok_and(|resolved| resolved.maze.rows() > 1)
        };
        Document::read_all(source, &options.with_flags(&hint.flags)).all(is_maze).then_some(hint)
    };
    if let Some(split_hint) = verify_split(true) {
        let join_hint = is_ambiguous.then(|| verify_split(false)).flatten();
        error.hints = [split_hint].into_iter().chain(join_hint).collect();
    }
}

/// Resolves the symbols and endpoints of `text`, and adds hints to an error. `source` is the text
/// before parsing, if it was retained.
fn resolve_text_with_hints(
    text: &ParsedText,
    source: Option<&[u8]>,
    options: &ReadOptions,
    target: Target,
) -> Result<TextResolution> {
    resolve::resolve_text(&text.grid, &text.metadata, options, target).map_err(|mut error| {
        error.hints = suggest::find_symbol_hints(text, source, options, target);
        suggest::add_layout_hints(error, source, options, target)
    })
}

/// Detects the maze in `image` and resolves its endpoints, and adds hints to a detection error.
#[cfg(feature = "pictures")]
fn resolve_image_with_hints(
    image: &Arc<SourceImage>,
    options: &ReadOptions,
    target: Target,
) -> Result<ResolvedMaze> {
    if options.unit == crate::geometry::Unit::Room {
        return Err(ReadErrorKind::RoomsInImage.into());
    }
    let detected = image::detect_maze(image, options, target).map_err(|mut error| {
        error.hints = suggest::find_image_hints(&error.kind, image, options, target);
        error
    })?;
    let endpoints = resolve::resolve_image_endpoints(&detected, options, target)?;
    let source_image = detected.is_in_pixels.then(|| Arc::clone(image));
    let mut floor = detected.wall_mask;
    floor.invert();
    Ok(ResolvedMaze { maze: Maze::from_floor(floor), wall: detected.wall, endpoints, source_image })
}

/// The result of resolving a text or an image.
struct ResolvedMaze {
    maze: Maze,
    wall: Wall,
    endpoints: Endpoints,
    /// The input image, if its pixels are the cells of `maze`.
    #[cfg(feature = "pictures")]
    source_image: Option<Arc<SourceImage>>,
}

impl ResolvedMaze {
    /// Combines the `resolution` of a text with the `floor` mask that was built from it.
    fn from_text(floor: BitGrid, resolution: TextResolution) -> Self {
        Self {
            maze: Maze { floor, unit: resolution.unit },
            wall: resolution.wall,
            endpoints: resolution.endpoints,
            #[cfg(feature = "pictures")]
            source_image: None,
        }
    }

    /// Converts to a [`Puzzle`]. Panics if `endpoints` has no start.
    fn into_puzzle(self) -> Puzzle {
        let Endpoints { base, starts, goals } = self.endpoints;
        Puzzle {
            base,
            wall: Some(self.wall),
            #[cfg(feature = "pictures")]
            source_image: self.source_image,
            ..Puzzle::new(self.maze, starts[0], goals)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_document(text: &str) -> Document {
        Document::read(text.as_bytes(), &ReadOptions::default()).unwrap()
    }

    #[test]
    fn contents_without_default_endpoints_are_a_maze() {
        let Contents::Maze(maze) = read_document("#..\n..#").into_contents().unwrap() else {
            panic!("expected no endpoints");
        };
        assert_eq!(maze.to_string(), "#..\n..#");
    }

    #[test]
    fn missing_goal_marker_is_an_error_except_in_lenient_contents() {
        let text = "S.#\n#..";
        let error = read_document(text).into_contents().unwrap_err();
        assert_eq!(error.to_string(), "missing goal marker: only the other endpoint has a marker");
        assert!(matches!(read_document(text).into_lenient_contents(), Ok(Contents::Maze(_))));
    }

    #[test]
    fn hints_of_a_syntax_error_depend_on_the_requested_result() {
        let text = "9 9\n#......\n...#...\n......#\n";
        let maze_error = read_document(text).into_maze().unwrap_err();
        let puzzle_error = read_document(text).into_puzzle().unwrap_err();
        assert_eq!(maze_error.hints[0].to_string(), "--skip 1");
        assert_eq!(puzzle_error.hints[0].to_string(), "--skip 1 --start ROW,COL --goal ROW,COL");
    }
}
