//! The hexadecimal format of the A-Maze-ing exercise. Each digit is the [`WallFlags`] of a room.
//!
//! ```text
//! d53     the rows of rooms
//! d56
//!
//! 0,0     the start, as x,y
//! 0,1     the goal
//! EESWW   a route, which is ignored
//! ```

use super::lattice::{LatticeBuilder, disagrees_horizontally, disagrees_vertically};
use super::{EAST, EndpointRooms, NORTH, RoomDefaults, SOUTH, WEST, WallFlags};
use crate::geometry::{Base, Loc, Rect};
use crate::read::error::{ReadError, ReadErrorKind, Result};
use crate::read::parser::non_grid_lines::NonGridLines;
use crate::read::symbol_grid::SymbolGrid;
use crate::syntax::{self, Line, LineReader, Position};
use crate::util::escape::format_excerpt;
use std::io::Read;

/// The maximum number of gaps in the top, left and right sides of the frame.
const MAX_DOORS: usize = 2;
/// The number of rooms after which no further row is examined to detect the hexadecimal format.
const MAX_SAMPLED_ROOMS: usize = 16 << 10;
/// The number of distinct digits from which a text is detected as hexadecimal rooms even if some
/// rooms disagree about a wall. A grid of cells has fewer symbols: wall, floor and two markers.
const MIN_DISTINCT_DIGITS: u32 = 5;

/// What a line of rooms contains, for error messages.
const EXPECTED_ROW: &str = "one hexadecimal digit per room";
/// What a line below the rooms contains, for error messages.
const EXPECTED_TRAILER: &str = "the start and the goal as x,y, and then only moves";

/// Returns true if `lines` start with hexadecimal rooms: they have a frame, and adjacent rooms
/// agree about their shared wall.
///
/// Among varied digits a few rooms may disagree, so that the parser reports them.
pub fn is_signature<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let Some(sample) = Sample::collect(lines) else { return false };
    let Sample { room_count, mismatch_count, door_count, digit_set, .. } = sample;
    // A closed bottom left room is `c` or above, so a whole maze is never a grid of decimal digits.
    let has_letter = digit_set >> 0xc != 0 || room_count >= MAX_SAMPLED_ROOMS;
    let is_closed = door_count == 0 && sample.last_row.iter().all(|room| room & SOUTH != 0);
    let max_mismatch_count = if digit_set.count_ones() >= MIN_DISTINCT_DIGITS {
        room_count / 4
    } else if is_closed {
        0
    } else {
        return false;
    };
    has_letter && room_count > 1 && mismatch_count <= max_mismatch_count
}

/// Statistics of the leading rows of hexadecimal digits in a text.
#[derive(Default)]
struct Sample {
    room_count: usize,
    /// The number of shared walls that only one of their two rooms has.
    mismatch_count: usize,
    /// The number of gaps in the top, left and right sides of the frame.
    door_count: usize,
    /// Bit `d` is set if the digit `d` occurs.
    digit_set: u16,
    last_row: Vec<WallFlags>,
}

impl Sample {
    /// Samples the leading rows of `lines`. Returns `None` as soon as their frame has more than
    /// [`MAX_DOORS`] gaps.
    fn collect<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<Self> {
        let mut sample = Self::default();
        let mut lines = lines.map(|line| line.text.trim_ascii()).peekable();
        // This rejects almost any other text within a few bytes, and before any allocation.
        let top_gaps = lines.peek()?.iter().filter(|&&byte| decode_digit(byte) & NORTH == 0);
        sample.door_count = top_gaps.take(MAX_DOORS + 1).count();
        let mut row = Vec::new();
        while sample.door_count <= MAX_DOORS {
            let has_row = sample.room_count < MAX_SAMPLED_ROOMS
                && lines.next().is_some_and(|text| !text.is_empty() && decode_row(text, &mut row));
            if !has_row {
                return Some(sample);
            }
            sample.add_row(&row);
        }
        None
    }

    /// Adds the non-empty `row` below the previous one.
    fn add_row(&mut self, row: &[WallFlags]) {
        self.room_count += row.len();
        self.door_count +=
            usize::from(row[0] & WEST == 0) + usize::from(row[row.len() - 1] & EAST == 0);
        for (&left, &right) in row.iter().zip(&row[1..]) {
            self.mismatch_count += usize::from(disagrees_horizontally(left, right));
        }
        for (&upper, &lower) in self.last_row.iter().zip(row) {
            self.mismatch_count += usize::from(disagrees_vertically(upper, lower));
        }
        self.digit_set |= row.iter().fold(0, |digit_set, digit| digit_set | 1 << digit);
        row.clone_into(&mut self.last_row);
    }
}

/// Parses the rooms and the endpoints in `lines`. `lines_above` are the lines that precede the
/// rooms.
pub fn parse_maze(
    lines: &mut LineReader<impl Read>,
    lines_above: &NonGridLines,
) -> Result<(SymbolGrid, RoomDefaults)> {
    let first_line = lines.next_line_number();
    let mut builder = LatticeBuilder::new();
    let mut row = Vec::new();
    let mut trailer = Trailer::default();
    while let Some(line) = lines.read_line(builder.cell_count())? {
        let text = line.text.trim_ascii();
        if trailer.has_started || text.is_empty() || !decode_row(text, &mut row) {
            trailer.add_line(line)?;
            continue;
        }
        if line.number == first_line {
            reject_malformed_first_row(lines_above, first_line, row.len())?;
        }
        let indent_len = syntax::indent_len(line.text);
        builder.push_row(&row, |row_index, col| Position {
            line: first_line + row_index,
            column: Some(indent_len + col + 1),
        })?;
    }
    let defaults = RoomDefaults { base: Base::Zero, endpoints: trailer.finish()? };
    Ok((builder.finish(Position::from_line(first_line))?, defaults))
}

/// Fails if the line just above line number `first_line` is one word of `cols` characters, most of
/// which are hexadecimal digits. Such a line is a malformed row rather than a title.
fn reject_malformed_first_row(
    lines_above: &NonGridLines,
    first_line: usize,
    cols: usize,
) -> Result<()> {
    let Some(line) = lines_above.free_text.last() else { return Ok(()) };
    let text = line.text.as_bytes();
    let digit_count = text.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
    if line.line_number + 1 == first_line
        && syntax::char_count(text) == cols
        && !text.contains(&b' ')
        && 2 * digit_count > cols
    {
        return Err(create_line_error(Line { text, number: line.line_number }, EXPECTED_ROW));
    }
    Ok(())
}

/// The lines below the rooms.
#[derive(Default)]
struct Trailer {
    has_started: bool,
    /// The start and then the goal, as far as they have been read.
    endpoints: Vec<EndpointRooms>,
}

impl Trailer {
    /// Records the endpoints in `line`. Once the start and the goal are known, text without digits,
    /// such as moves, is ignored.
    fn add_line(&mut self, line: Line) -> Result<()> {
        let expected = if self.has_started { EXPECTED_TRAILER } else { EXPECTED_ROW };
        self.has_started = true;
        let text = syntax::normalize(line.text);
        let text = text.split('#').next().unwrap_or_default().trim();
        let has_digit = text.contains(|character: char| character.is_ascii_digit());
        if text.is_empty() || (self.endpoints.len() == 2 && !has_digit) {
            return Ok(());
        }
        let numbers = syntax::parse_integer_list(text.as_bytes())
            .filter(|numbers| numbers.len().is_multiple_of(2))
            .filter(|numbers| self.endpoints.len() + numbers.len() / 2 <= 2)
            .ok_or_else(|| create_line_error(line, expected))?;
        self.endpoints.extend(numbers.as_chunks().0.iter().map(|&[x, y]| {
            let room = Loc::new(y, x);
            let rooms = Rect { top_left: room, bottom_right: room };
            EndpointRooms { rooms, position: line.position() }
        }));
        Ok(())
    }

    /// Returns the start and the goal, or `None` if there is neither. Fails if there is only a
    /// start.
    fn finish(self) -> Result<Option<[EndpointRooms; 2]>> {
        match self.endpoints[..] {
            [start] => Err(ReadErrorKind::MissingGoalLine.with_position(start.position)),
            [start, goal] => Ok(Some([start, goal])),
            _ => Ok(None),
        }
    }
}

/// Returns the error for a `line` that does not contain what is `expected`.
fn create_line_error(line: Line, expected: &'static str) -> ReadError {
    let text = format_excerpt(line.text.trim_ascii());
    ReadErrorKind::InvalidRoomLine { expected, text }.with_position(line.position())
}

/// Replaces `row` with the values of the digits in `text`, and returns true if all are hexadecimal.
fn decode_row(text: &[u8], row: &mut Vec<WallFlags>) -> bool {
    row.clear();
    row.extend(text.iter().map(|&byte| decode_digit(byte)));
    // Unlike `all`, a fold is vectorized.
    text.iter().fold(true, |is_valid, byte| is_valid & byte.is_ascii_hexdigit())
}

/// Returns the value of `byte` if it is a hexadecimal digit, and otherwise an unspecified value.
fn decode_digit(byte: u8) -> WallFlags {
    (byte & 0xf) + if byte > b'9' { 9 } else { 0 }
}
