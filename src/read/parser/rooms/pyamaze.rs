//! The CSV that pyamaze saves: a row and a column from 1, and flags in which 1 is open.
//!
//! ```text
//!   cell  ,E,W,N,S
//! "(1, 1)",1,0,0,0
//! "(1, 2)",0,1,0,0
//! ```

use super::room_list::{LineSyntax, RoomList};
use super::{EAST, EndpointRooms, NORTH, RoomDefaults, SOUTH, WEST, WallFlags};
use crate::geometry::{Base, Rect};
use crate::read::error::Result;
use crate::read::symbol_grid::SymbolGrid;
use crate::syntax::{LineReader, Position};
use std::io::Read;

/// The maximum length of the header line of a pyamaze CSV, with its padding.
const MAX_HEADER_BYTES: usize = 256;

/// The side of a room that each of the four 0/1 columns of a pyamaze CSV describes.
pub struct Columns([WallFlags; 4]);

impl Columns {
    /// Returns the columns of `line` if its words are `cell`, and then `E`, `W`, `N` and `S` in any
    /// order.
    pub fn parse_header(line: &[u8]) -> Option<Self> {
        if line.len() > MAX_HEADER_BYTES {
            return None;
        }
        let mut words =
            line.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        words.next().filter(|word| word.eq_ignore_ascii_case(b"cell"))?;
        let parse_side = |word: &[u8]| match &word.to_ascii_uppercase()[..] {
            b"N" => Some(NORTH),
            b"E" => Some(EAST),
            b"S" => Some(SOUTH),
            b"W" => Some(WEST),
            _ => None,
        };
        let sides: [_; 4] = words.map(parse_side).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        [NORTH, EAST, SOUTH, WEST].iter().all(|side| sides.contains(side)).then_some(Self(sides))
    }
}

/// Parses `lines`, the first of which is the header with `columns`. As in pyamaze, the route leads
/// from the last room to the first.
pub fn parse_maze(
    lines: &mut LineReader<impl Read>,
    columns: &Columns,
) -> Result<(SymbolGrid, RoomDefaults)> {
    let position = Position::from_line(lines.next_line_number());
    lines.read_line(0)?;
    let syntax = LineSyntax {
        description: "\"(ROW, COL)\" from 1 and four flags of 0 or 1",
        base: Base::One,
        is_cartesian: false,
        sides: columns.0,
        wall_value: 0,
    };
    let list = RoomList::read(lines, &syntax)?;
    let endpoints = [list.bounds.bottom_right, list.bounds.top_left]
        .map(|room| EndpointRooms { rooms: Rect::from_size(room, 1, 1), position });
    Ok((list.to_grid()?, RoomDefaults { base: Base::One, endpoints: Some(endpoints) }))
}
