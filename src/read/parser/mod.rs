//! Detects the format of a text and parses it into a [`SymbolGrid`] and its [`NonGridLines`].
//!
//! The format is sniffed from the *lookahead*, a prefix of the input that is buffered but not
//! consumed. Each format has its own submodule.

mod flat;
mod line_art;
pub mod line_kind;
mod literal;
mod moving_ai;
pub mod non_grid_lines;
mod plain;
mod rooms;
pub mod split;

pub use rooms::RoomDefaults;

use super::error::{ReadErrorKind, Result};
use super::options::ReadOptions;
use super::symbol_grid::SymbolGrid;
use crate::syntax::{self, Line, LineReader};
use line_art::LineArtFormat;
use line_kind::ClassifiedLine;
use non_grid_lines::{NonGridLines, Side};
use plain::PlainFormat;
use rooms::RoomFormat;
use split::StreamSplitter;
use std::io::Read;

/// The initial size of the *lookahead*: the prefix of a text from which its format is detected.
pub const LOOKAHEAD_BYTES: usize = 64 << 10;
/// The size of the prefix from which the format is detected, if the first [`LOOKAHEAD_BYTES`] have
/// too few lines or no grid.
const EXTENDED_LOOKAHEAD_BYTES: usize = 1 << 20;
/// The number of complete lines that the first [`LOOKAHEAD_BYTES`] must contain for the format to
/// be detected from them.
const MIN_LOOKAHEAD_LINES: usize = 4;
/// The number of leading lines that are searched for a [`Signature`].
const MAX_SIGNATURE_SEARCH_LINES: usize = 200;

/// The result of sniffing a text.
enum Format {
    /// One row per line.
    Plain(Box<PlainFormat>),
    /// A literal in source code or JSON.
    Literal,
    /// A format that starts with `signature` at line number `first_line`.
    WithSignature { first_line: usize, signature: Signature },
}

/// A format that is recognized by its first lines.
enum Signature {
    /// A map of the Moving AI benchmarks.
    MovingAi,
    /// A size, all cells and a goal on one line.
    Flat,
    /// Walls drawn with `+`, `-` and `|`.
    LineArt(LineArtFormat),
    /// A format that lists the closed sides of each room.
    Rooms(RoomFormat),
}

/// Parses `lines` as one maze, after skipping the first `options.skip` lines. With `stream`, plain
/// rows are parsed only up to the end of the maze that `stream` finds.
///
/// # Errors
///
/// Fails if the input cannot be read, is not text, contains no grid, or is malformed in the format
/// that was detected.
pub fn parse_text(
    lines: &mut LineReader<impl Read>,
    options: &ReadOptions,
    stream: Option<&mut StreamSplitter>,
) -> Result<(SymbolGrid, NonGridLines)> {
    skip_lines(lines, options)?;
    let first_line = lines.next_line_number();
    let lookahead = lines.peek(LOOKAHEAD_BYTES)?;
    let has_enough_lines =
        syntax::split_lines(lookahead, first_line).nth(MIN_LOOKAHEAD_LINES).is_some();
    let mut format =
        if has_enough_lines { sniff_format(lookahead, first_line, options)? } else { None };
    if format.is_none() {
        format = sniff_format(lines.peek(EXTENDED_LOOKAHEAD_BYTES)?, first_line, options)?;
    }
    match format {
        Some(Format::Plain(plain)) => plain.parse_grid(lines, options, stream),
        Some(Format::Literal) => literal::parse_literal(lines.read_to_end()?, first_line, options),
        Some(Format::WithSignature { first_line, signature }) => {
            parse_with_signature(lines, first_line, &signature)
        }
        None if options.skip == 0 && lines.peek(0)?.trim_ascii().is_empty() => {
            Err(ReadErrorKind::EmptyInput.into())
        }
        None => Err(ReadErrorKind::NoMaze.into()),
    }
}

/// Consumes the lines up to line number `options.skip`.
fn skip_lines(lines: &mut LineReader<impl Read>, options: &ReadOptions) -> Result<()> {
    while lines.next_line_number() <= options.skip && lines.read_line(0)?.is_some() {}
    Ok(())
}

/// Returns true if a text that starts with `lookahead` has a format that holds only one maze.
fn is_single_maze_format(lookahead: &[u8], options: &ReadOptions) -> bool {
    let lookahead = &lookahead[..lookahead.len().min(LOOKAHEAD_BYTES)];
    matches!(
        sniff_format(lookahead, 1, options),
        Ok(Some(Format::Literal | Format::WithSignature { signature: Signature::Rooms(_), .. }))
    )
}

/// Returns the format of a text that starts with `lookahead` at line number `first_line`, or `None`
/// if `lookahead` contains no grid.
fn sniff_format(
    lookahead: &[u8],
    first_line: usize,
    options: &ReadOptions,
) -> Result<Option<Format>> {
    if memchr::memchr(0, lookahead).is_some() {
        return Err(ReadErrorKind::NotText.into());
    }
    let lines = syntax::split_lines(lookahead, first_line);
    if let Some(format) = find_signature(lines.clone(), options) {
        return Ok(Some(format));
    }
    if literal::contains_maze_literal(lookahead) {
        return Ok(Some(Format::Literal));
    }
    Ok(PlainFormat::sniff(lines, options)?.map(|plain| Format::Plain(plain.into())))
}

/// Returns the format of the first [`Signature`] in `lines`, unless a row of bare cells, such as
/// `1 0 1`, precedes that signature.
fn find_signature<'a>(
    mut lines: impl Iterator<Item = Line<'a>> + Clone,
    options: &ReadOptions,
) -> Option<Format> {
    // An option such as `--wall +` makes the characters of line art ordinary symbols.
    let may_be_line_art = !b"+-|".iter().any(|&symbol| options.is_terrain_character(symbol));
    let may_be_rooms = options.terrain_symbols().next().is_none();
    for _ in 0..MAX_SIGNATURE_SEARCH_LINES {
        let lines_from_current = lines.clone();
        let line = lines.next()?;
        let classified = ClassifiedLine::from_bytes(line.text);
        let signature = if moving_ai::is_signature(&classified.text) {
            Signature::MovingAi
        } else if flat::is_flat_maze(&classified.text, lines.clone()) {
            Signature::Flat
        } else if may_be_rooms && let Some(format) = RoomFormat::sniff(lines_from_current.clone()) {
            Signature::Rooms(format)
        } else if may_be_line_art
            && let Some(format) = LineArtFormat::sniff(lines_from_current, options.unit)
        {
            Signature::LineArt(format)
        } else if classified.is_plain_row() && classified.kind.numbers().is_none() {
            return None;
        } else {
            continue;
        };
        return Some(Format::WithSignature { first_line: line.number, signature });
    }
    None
}

/// Records the lines before line number `first_line` as non-grid lines, and parses the remainder in
/// the format of `signature`.
fn parse_with_signature(
    lines: &mut LineReader<impl Read>,
    first_line: usize,
    signature: &Signature,
) -> Result<(SymbolGrid, NonGridLines)> {
    let mut non_grid_lines = NonGridLines::default();
    while lines.next_line_number() < first_line
        && let Some(line) = lines.read_line(0)?
    {
        non_grid_lines.add_line(&syntax::normalize(line.text), line.number, Side::Above);
    }
    let grid = match signature {
        Signature::MovingAi => moving_ai::parse_map(lines, &mut non_grid_lines),
        Signature::Flat => flat::parse_flat_maze(lines, &mut non_grid_lines),
        Signature::LineArt(format) => format.parse_grid(lines, &mut non_grid_lines),
        Signature::Rooms(format) => format.parse_grid(lines, &mut non_grid_lines),
    }?;
    Ok((grid, non_grid_lines))
}
