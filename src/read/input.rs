//! Reads a file as a sequence of [`Input`]s, one for each maze.

use super::error::{ReadErrorKind, Result, UnsupportedFormat};
use super::options::ReadOptions;
use super::parser::split::{FirstMaze, MazeText, Splitter};
use super::parser::{self, LOOKAHEAD_BYTES};
use super::resolve::{Metadata, ParsedText, Target, resolve_text};
use crate::syntax::symbols::is_binary_digit;
use crate::syntax::{self, LineReader};
use std::io::{self, Read};
use std::sync::Arc;
#[cfg(feature = "pictures")]
use {super::image, crate::imaging::source_image::SourceImage};

/// The length of the prefix from which the file format is detected. It allows for several comment
/// lines before the size of a PNM image.
const SIGNATURE_BYTES: usize = 4096;

/// The content of one maze, by file type.
pub enum Input {
    Text {
        /// The parsed text, or a syntax error that does not have its suggested flags yet.
        parsed: Result<Box<ParsedText>>,
        /// The UTF-8 source if it is the whole file and shorter than [`LOOKAHEAD_BYTES`], for hints
        /// that parse it again.
        source: Option<Vec<u8>>,
    },
    /// A maze after the first. It is parsed on demand, so that several threads can share the work.
    Segment {
        segment: MazeText,
        /// The metadata of the first maze, unless that maze is malformed.
        first_metadata: Option<Arc<Metadata>>,
    },
    #[cfg(feature = "pictures")]
    Image(Arc<SourceImage>),
}

/// The part of a text after its first maze.
pub struct Remainder<R> {
    lines: LineReader<R>,
    pub splitter: Splitter,
    first_metadata: Option<Arc<Metadata>>,
}

/// Reads the first maze of `reader`, in the format that its content shows. Returns that maze and,
/// for a text, the reader of the other mazes.
///
/// # Errors
///
/// Fails if the beginning of the input cannot be read, its format is unsupported, or an image
/// cannot be loaded.
pub fn read_first_maze<R: Read>(
    mut reader: R,
    options: &ReadOptions,
) -> Result<(Input, Option<Remainder<impl Read + use<R>>>)> {
    let mut prefix = Vec::with_capacity(SIGNATURE_BYTES);
    reader.by_ref().take(SIGNATURE_BYTES as u64).read_to_end(&mut prefix)?;
    // A terminal that has signalled the end of input would block on another read.
    let is_exhausted = prefix.len() < SIGNATURE_BYTES;
    #[cfg_attr(not(feature = "pictures"), expect(unused_mut))]
    let mut tail = reader.take(if is_exhausted { 0 } else { u64::MAX });
    if let Some(format) = UnsupportedFormat::detect(&prefix) {
        return Err(ReadErrorKind::UnsupportedFormat(format).into());
    }
    #[cfg(feature = "pictures")]
    if let Some(image) = image::load_image(&prefix, &mut tail, options)? {
        return Ok((Input::Image(Arc::new(image)), None));
    }
    let lines = LineReader::new(syntax::decode_utf8(io::Cursor::new(prefix).chain(tail)));
    let mut remainder = Remainder { lines, splitter: Splitter::default(), first_metadata: None };
    Ok((remainder.read_first_text(options)?, Some(remainder)))
}

/// Like [`read_first_maze`], but a second maze or a case count other than 1 is a syntax error. It
/// is not generic, so that it is compiled once.
///
/// # Errors
///
/// Fails as [`read_first_maze`] does.
pub fn read_only_maze(reader: &mut dyn Read, options: &ReadOptions) -> Result<Input> {
    let (mut input, remainder) = read_first_maze(reader, options)?;
    if let (Input::Text { parsed, .. }, Some(remainder)) = (&mut input, remainder) {
        if let Some(position) = remainder.splitter.find_next_maze() {
            *parsed = Err(ReadErrorKind::ExpectedOneMaze.with_position(position));
        } else if let (Ok(_), Err(error)) = (&parsed, remainder.splitter.validate_case_count(1)) {
            *parsed = Err(error);
        }
    }
    Ok(input)
}

impl<R: Read> Remainder<R> {
    /// Consumes and parses the first maze.
    fn read_first_text(&mut self, options: &ReadOptions) -> Result<Input> {
        let lines = &mut self.lines;
        let head = lines.peek(LOOKAHEAD_BYTES)?;
        let mut source = (head.len() < LOOKAHEAD_BYTES).then(|| head.to_vec());
        let parsed = match self.splitter.split_first(lines, options)? {
            FirstMaze::Whole => ParsedText::parse(lines, options),
            FirstMaze::Streamed(mut stream) => {
                parser::parse_text(lines, options, Some(&mut stream))
                    .and_then(|(grid, non_grid_lines)| ParsedText::new(grid, non_grid_lines))
            }
            FirstMaze::MazeText(segment) => {
                source = None;
                parse_segment(&segment, None, options)
            }
        };
        if let Ok(ParsedText { grid, metadata }) = &parsed
            && self.splitter.has_several_mazes()
        {
            let wall = resolve_text(grid, metadata, options, Target::Maze).map(|text| text.wall);
            let first_maze_wall =
                wall.ok().map(|wall| wall.symbol).filter(|symbol| is_binary_digit(symbol));
            self.first_metadata = Some(Arc::new(Metadata { first_maze_wall, ..metadata.clone() }));
        }
        let source = source.filter(|_| self.splitter.case_count().is_none());
        Ok(Input::Text { parsed: parsed.map(Box::new), source })
    }

    /// Consumes the next maze, which the splitter has found.
    ///
    /// # Errors
    ///
    /// Fails as [`Splitter::split_next`] does.
    pub fn read_next_maze(&mut self, options: &ReadOptions) -> Result<Input> {
        let segment = self.splitter.split_next(&mut self.lines, options)?;
        Ok(Input::Segment { segment, first_metadata: self.first_metadata.clone() })
    }
}

/// Parses `segment`. It inherits from `first_metadata`, because the top of a file describes the
/// whole file.
///
/// # Errors
///
/// Fails as [`ParsedText::parse`] does.
pub fn parse_segment(
    segment: &MazeText,
    first_metadata: Option<&Metadata>,
    options: &ReadOptions,
) -> Result<ParsedText> {
    let mut lines = LineReader::new(&segment.text[..]).with_first_line(segment.first_line);
    let mut text = ParsedText::parse(&mut lines, options)?;
    if let Some(first_metadata) = first_metadata {
        text.metadata.inherit_from(first_metadata);
    }
    Ok(text)
}
