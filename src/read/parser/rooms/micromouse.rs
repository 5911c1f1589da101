//! The `.num` format of micromouse simulators: lines of `X Y N E S W`, in which 1 is a wall and `Y`
//! counts upward.

use super::room_list::{LineSyntax, RoomList, is_filler};
use super::{EAST, EndpointRooms, NORTH, RoomDefaults, SOUTH, WEST};
use crate::geometry::{Base, Loc, Rect};
use crate::read::error::Result;
use crate::read::symbol_grid::SymbolGrid;
use crate::syntax::{Line, LineReader, Position};
use rustc_hash::FxHashSet;
use std::io::Read;

const SYNTAX: LineSyntax = LineSyntax {
    description: "X Y N E S W with flags of 0 or 1",
    base: Base::Zero,
    is_cartesian: true,
    sides: [NORTH, EAST, SOUTH, WEST],
    wall_value: 1,
};

/// The maximum length of a line that is examined to detect the micromouse format, with its padding.
const MAX_LINE_BYTES: usize = 256;
/// The number of lines with repeated coordinates at which detection of the micromouse format stops
/// reading.
const MAX_SAMPLED_DUPLICATES: usize = 4;
/// The minimum number of rooms for a text to be detected as the micromouse format. The lines of a
/// 2x2 maze are also a grid of binary digits.
const MIN_ROOMS: usize = 6;
/// The number of distinct coordinates from which a text is detected as a list of rooms even if it
/// is not a valid maze. A grid of binary digits with two markers has fewer distinct pairs in its
/// first two columns.
const MIN_DISTINCT_ROOMS: usize = 8;

/// Returns true if `lines` start with the rooms of a maze that has at least two rows and columns.
///
/// Fewer than [`MIN_DISTINCT_ROOMS`] rooms must be a valid maze. More rooms may have defects, which
/// the parser reports.
pub fn is_signature<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let mut lines = lines.take_while(|line| line.text.len() <= MAX_LINE_BYTES).peekable();
    if lines.peek().is_none_or(|&line| is_filler(line)) {
        return false;
    }
    let mut rooms = Vec::new();
    let mut locs = FxHashSet::default();
    for room in lines.filter(|&line| !is_filler(line)).map_while(|line| SYNTAX.parse_room(line)) {
        rooms.push(room);
        locs.insert(room.loc);
        if rooms.len() - locs.len() == MAX_SAMPLED_DUPLICATES {
            break;
        }
    }
    let Some(first) = rooms.first().map(|room| room.loc) else { return false };
    // A grid with row labels has distinct coordinates too, but only one line for each `X`.
    let has_both_axes = locs.iter().any(|loc| loc.col == first.col && loc.row != first.row)
        && locs.iter().any(|loc| loc.row == first.row && loc.col != first.col);
    let is_valid = || RoomList::new(rooms, &SYNTAX).and_then(|list| list.to_grid()).is_ok();
    has_both_axes && locs.len() >= MIN_ROOMS && (locs.len() >= MIN_DISTINCT_ROOMS || is_valid())
}

/// Parses `lines`. The route leads from the bottom left room to one of the up to four centre rooms.
pub fn parse_maze(lines: &mut LineReader<impl Read>) -> Result<(SymbolGrid, RoomDefaults)> {
    let position = Position::from_line(lines.next_line_number());
    let list = RoomList::read(lines, &SYNTAX)?;
    let (rows, cols) = (list.bounds.rows(), list.bounds.cols());
    let start = Rect::from_size(Loc::new(rows - 1, 0), 1, 1);
    let centre = Rect {
        top_left: Loc::new((rows - 1) / 2, (cols - 1) / 2),
        bottom_right: Loc::new(rows / 2, cols / 2),
    };
    let endpoints = [start, centre].map(|rooms| EndpointRooms { rooms, position });
    Ok((list.to_grid()?, RoomDefaults { base: Base::Zero, endpoints: Some(endpoints) }))
}
