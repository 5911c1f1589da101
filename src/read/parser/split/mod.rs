//! Finds the boundaries between the mazes of one text, so that each is parsed on its own.
//!
//! A maze is a [`heading`] and runs of rows. Its [`outline`] decides whether the [`gap`] below a run
//! ends it: the next maze needs its own size header, title or markers.
//!
//! The [`Splitter`] scans ahead of the parser, and so buffers one maze at a time. The exception is a
//! first maze that is longer than the lookahead, because that is usually the only one: the plain
//! parser streams it, and calls a [`StreamSplitter`] for the lines that its fast path rejects.

mod cursor;
mod gap;
mod heading;
mod outline;
mod row_pattern;
mod stream;

pub use stream::StreamSplitter;

use super::{LOOKAHEAD_BYTES, is_single_maze_format, skip_lines};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::options::ReadOptions;
use crate::syntax::{self, LineReader, Position};
use cursor::{Cursor, LineStart, scan_buffered, scan_until_final};
use gap::{Boundary, GapEnd, GapScanner};
use outline::MazeScanSummary;
use row_pattern::LineRole;
use std::io::Read;

/// The text of one maze.
pub struct MazeText {
    pub text: Vec<u8>,
    /// The number of its first line in the file.
    pub first_line: usize,
}

/// The extent of the first maze of a text.
pub enum FirstMaze<'a> {
    /// All the remaining input.
    Whole,
    MazeText(MazeText),
    /// The maze continues beyond the first [`LOOKAHEAD_BYTES`], and is split while it is parsed.
    Streamed(Box<StreamSplitter<'a>>),
}

/// The number of mazes that the first line of a file declares.
#[derive(Clone, Copy)]
struct CaseCount {
    value: usize,
    position: Position,
}

/// The state that is carried from one maze of a text to the next.
#[derive(Default)]
pub struct Splitter {
    case_count: Option<CaseCount>,
    /// The end of the most recent maze, or `None` until the end of the first maze is known.
    last_boundary: Option<Boundary>,
}

impl Splitter {
    /// Finds the first maze below the skipped `lines`, and removes any [`CaseCount`] above that
    /// maze. The maze is consumed only as a [`FirstMaze::MazeText`].
    ///
    /// # Errors
    ///
    /// Fails if the input cannot be read.
    pub fn split_first<'a>(
        &'a mut self,
        lines: &mut LineReader<impl Read>,
        options: &'a ReadOptions,
    ) -> Result<FirstMaze<'a>> {
        skip_lines(lines, options)?;
        if options.split == Some(false) {
            return Ok(FirstMaze::Whole);
        }
        lines.peek(LOOKAHEAD_BYTES)?;
        self.remove_case_count(lines, options)?;
        let (outline, boundary) = self.scan_maze(lines, LineStart::from_reader(lines), options)?;
        Ok(match boundary {
            _ if outline.heading.pattern.is_none() => FirstMaze::Whole,
            None => FirstMaze::Streamed(Box::new(StreamSplitter::new(self, outline, options))),
            Some(boundary)
                if boundary.position.offset == lines.pending_bytes().len()
                    || is_single_maze_format(lines.pending_bytes(), options) =>
            {
                FirstMaze::Whole
            }
            Some(boundary) => FirstMaze::MazeText(self.take_segment(lines, boundary)),
        })
    }

    /// Consumes the next maze of `lines`. It requires [`Self::find_next_maze`] to have found one.
    ///
    /// # Errors
    ///
    /// Fails if the input cannot be read, or ends below a size header. No maze follows then.
    pub fn split_next(
        &mut self,
        lines: &mut LineReader<impl Read>,
        options: &ReadOptions,
    ) -> Result<MazeText> {
        let start = LineStart::from_reader(lines);
        let scanned = self.scan_maze(lines, start, options);
        self.last_boundary = None;
        let (outline, boundary) = scanned?;
        if let (Some(header), None) = (outline.heading.declared_size(), &outline.heading.pattern) {
            let kind = ReadErrorKind::SizeHeaderMismatch { header, grid: (0, 0) };
            return Err(kind.with_position(Position::from_line(start.line_number)));
        }
        Ok(self.take_segment(lines, boundary.ok_or(syntax::TextError::ExcessText)?))
    }

    /// Returns the first line of the next maze, or `None` if the most recent maze was the last.
    pub fn find_next_maze(&self) -> Option<Position> {
        let boundary = self.last_boundary.filter(|boundary| boundary.has_next_maze)?;
        Some(Position::from_line(boundary.position.line_number))
    }

    /// Returns true if another maze follows the most recent one, or the file declares more than one
    /// maze.
    pub fn has_several_mazes(&self) -> bool {
        self.find_next_maze().is_some() || self.case_count().is_some_and(|count| count > 1)
    }

    /// Returns the number of mazes that the file declares.
    pub fn case_count(&self) -> Option<usize> {
        self.case_count.map(|count| count.value)
    }

    /// Fails if the file declares a number of mazes that differs from `maze_count`.
    pub fn validate_case_count(&self, maze_count: usize) -> Result<()> {
        match self.case_count {
            Some(CaseCount { value, position }) if value != maze_count => {
                let kind = ReadErrorKind::CaseCountMismatch { expected: value, actual: maze_count };
                Err(kind.with_position(position))
            }
            _ => Ok(()),
        }
    }

    /// Consumes the lines above `boundary`.
    fn take_segment(&mut self, lines: &mut LineReader<impl Read>, boundary: Boundary) -> MazeText {
        self.last_boundary = Some(boundary);
        let LineStart { offset, line_number } = boundary.position;
        let first_line = lines.next_line_number();
        let text =
            &lines.consume_lines(offset, line_number)[..boundary.rule_offset.unwrap_or(offset)];
        MazeText { text: text.into(), first_line }
    }

    /// Records the first line of integers in `lines` and empties that line, if it is a
    /// [`CaseCount`].
    fn remove_case_count(
        &mut self,
        lines: &mut LineReader<impl Read>,
        options: &ReadOptions,
    ) -> Result<()> {
        let (candidate, _) =
            scan_buffered(lines, LineStart::from_reader(lines), find_single_number);
        let Some((value, line_start, line_len, next_line)) = candidate else { return Ok(()) };
        let position = Position::from_line(line_start.line_number);
        self.case_count = Some(CaseCount { value, position });
        let (outline, boundary) = self.scan_maze(lines, next_line, options)?;
        let MazeScanSummary { heading, row_count, .. } = &outline;
        let has_next_maze = boundary.is_some_and(|boundary| boundary.has_next_maze);
        // The number may also be the side of a square, or the first line of a size header.
        let is_case_count = match &heading.number_lines[..] {
            [] => {
                has_next_maze && !heading.pattern.as_ref().is_some_and(|row| row.has_width(value))
            }
            [header] if header.len() == 1 => {
                let is_row_count_plausible =
                    *row_count == header[0] || boundary.is_none() && *row_count > value;
                // Short rows beyond the square are counted as lines of endpoints.
                let has_trailer = boundary.is_some_and(|boundary| boundary.trailer_line_count > 0);
                let is_unambiguous = if has_trailer {
                    has_next_maze && value != header[0]
                } else {
                    has_next_maze || value != header[0]
                };
                heading.has_matching_size() && is_row_count_plausible && is_unambiguous
            }
            // The width of a first row that exceeds the lookahead is unknown.
            [_] if boundary.is_none() && *row_count == 1 => true,
            _ => has_next_maze || heading.has_matching_size(),
        };
        if is_case_count && !is_single_maze_format(lines.pending_bytes(), options) {
            lines.clear_line(line_start.offset..line_start.offset + line_len);
        } else {
            self.case_count = None;
        }
        Ok(())
    }

    /// Scans the maze at `start`, and returns its [`MazeScanSummary`] and its end. The end is `None` after
    /// [`GapEnd::TooLong`], and for a first maze that is longer than [`LOOKAHEAD_BYTES`].
    fn scan_maze(
        &self,
        lines: &mut LineReader<impl Read>,
        start: LineStart,
        options: &ReadOptions,
    ) -> Result<(MazeScanSummary, Option<Boundary>)> {
        let is_first_maze = self.last_boundary.is_none();
        let parse_outline =
            |mut cursor: Cursor| (MazeScanSummary::parse(&mut cursor), cursor.position);
        let (mut outline, mut position) = if is_first_maze {
            scan_buffered(lines, start, parse_outline).0
        } else {
            scan_until_final(lines, start, parse_outline)?
        };
        loop {
            let scan_rows = |mut cursor: Cursor| outline.scan_rows(&mut cursor);
            let (run, is_partial) = if is_first_maze {
                scan_buffered(lines, position, scan_rows)
            } else {
                (scan_until_final(lines, position, scan_rows)?, false)
            };
            if is_partial || is_first_maze && position.offset > LOOKAHEAD_BYTES {
                outline.row_count += run.row_count;
                return Ok((outline, None));
            }
            let rows = &lines.pending_bytes()[position.offset..run.end.offset];
            outline.add_rows(rows, run.row_count, options);
            match self.scan_gap(lines, run.end, &outline, options)? {
                GapEnd::Row(next_row) => position = next_row,
                GapEnd::Boundary(boundary) => return Ok((outline, Some(boundary))),
                GapEnd::TooLong => return Ok((outline, None)),
            }
        }
    }

    /// Scans the non-row lines at `start`, which are below the rows of `outline`.
    fn scan_gap(
        &self,
        lines: &mut LineReader<impl Read>,
        start: LineStart,
        outline: &MazeScanSummary,
        options: &ReadOptions,
    ) -> Result<GapEnd> {
        let scanner = GapScanner {
            outline,
            options,
            previous_trailer_line_count: self.last_boundary.map(|last| last.trailer_line_count),
            has_case_count: self.case_count.is_some_and(|count| count.value > 1),
        };
        scan_until_final(lines, start, |cursor| scanner.scan(cursor))
    }
}

/// If the first line at `cursor` that is neither [`LineRole::Filler`] nor [`LineRole::Text`] holds
/// one positive integer, returns that integer, the start and the length of its line, and the start
/// of the next line.
fn find_single_number(mut cursor: Cursor) -> Option<(usize, LineStart, usize, LineStart)> {
    loop {
        let line_start = cursor.position;
        let line = cursor.next()?;
        match LineRole::classify(line) {
            LineRole::Filler | LineRole::Text => {}
            LineRole::Numbers(numbers)
                if !line.trim_ascii().starts_with(b"0")
                    && !heading::is_packed_row(line, cursor.clone()) =>
            {
                let &[value] = &numbers[..] else { return None };
                return Some((value, line_start, line.len(), cursor.position));
            }
            _ => return None,
        }
    }
}
