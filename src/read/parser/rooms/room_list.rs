//! The shared part of the formats that have one line per room, in any order.

use super::WallFlags;
use super::lattice::LatticeBuilder;
use crate::geometry::{self, Base, Loc, Rect};
use crate::read::error::{ReadErrorKind, Result};
use crate::read::symbol_grid::SymbolGrid;
use crate::syntax::{self, Line, LineReader, Position};
use crate::util::escape::format_excerpt;
use std::io::Read;

/// The number of grid cells that each room contributes: itself, two walls and the corner between
/// those walls.
const CELLS_PER_ROOM: usize = 4;
/// The maximum number of lines of rooms, all of which are in memory until they are sorted.
const MAX_LISTED_ROOMS: usize = 25_000_000;

/// The meaning of the six integers in a line: two coordinates, and then a 0 or 1 for each side of
/// the room.
pub struct LineSyntax {
    /// A description of a line, for error messages.
    pub description: &'static str,
    /// The index base of the coordinates.
    pub base: Base,
    /// Whether the coordinates are x,y from the bottom left, instead of row,col from the top left.
    pub is_cartesian: bool,
    /// The side of the room that each of the last four integers of a line describes.
    pub sides: [WallFlags; 4],
    /// The value, 0 or 1, that means that a side of the room is a wall.
    pub wall_value: usize,
}

/// One room, as one line of a room list describes it.
#[derive(Clone, Copy)]
pub struct Room {
    /// The zero-based coordinates. With [`LineSyntax::is_cartesian`], the row counts upward.
    pub loc: Loc,
    walls: WallFlags,
    position: Position,
}

impl LineSyntax {
    /// Returns the room that `line` describes, or `None` if it is malformed.
    pub fn parse_room(&self, line: Line) -> Option<Room> {
        let numbers = syntax::parse_integer_list(syntax::normalize(line.text).as_bytes())?;
        let [first, second, flags @ ..] = <[usize; 6]>::try_from(numbers).ok()?;
        let external = self.order_axes(Loc::new(first, second));
        let loc = self.base.to_internal(external);
        if flags.iter().any(|&flag| flag > 1) || loc.row.max(loc.col) >= geometry::MAX_SIDE {
            return None;
        }
        let closed_sides =
            self.sides.into_iter().zip(flags).filter(|&(_, flag)| flag == self.wall_value);
        let walls = closed_sides.map(|(side, _)| side).sum();
        Some(Room { loc, walls, position: line.position() })
    }

    /// Converts between row,col order and the order of the coordinates in a line.
    fn order_axes(&self, loc: Loc) -> Loc {
        if self.is_cartesian { Loc::new(loc.col, loc.row) } else { loc }
    }
}

/// A complete rectangle of rooms.
pub struct RoomList {
    /// Each room once, in row-major order from the top left.
    rooms: Vec<Room>,
    /// The rectangle, in zero-based room coordinates.
    pub bounds: Rect,
}

impl RoomList {
    /// Reads a room from each of `lines` that is not [filler](is_filler).
    ///
    /// # Errors
    ///
    /// Fails if a line is malformed, and as [`Self::new`] does.
    pub fn read(lines: &mut LineReader<impl Read>, syntax: &LineSyntax) -> Result<Self> {
        let mut rooms = Vec::new();
        while let Some(line) = lines.read_line(CELLS_PER_ROOM * rooms.len())? {
            if is_filler(line) {
                continue;
            }
            rooms.push(syntax.parse_room(line).ok_or_else(|| {
                let text = format_excerpt(line.text.trim_ascii());
                ReadErrorKind::InvalidRoomLine { expected: syntax.description, text }
                    .with_position(line.position())
            })?);
            if rooms.len() > MAX_LISTED_ROOMS {
                return Err(ReadErrorKind::TooManyRooms.with_position(line.position()));
            }
        }
        Self::new(rooms, syntax)
    }

    /// Sorts `rooms`, which were parsed with `syntax`.
    ///
    /// # Errors
    ///
    /// Fails unless each room of a rectangle occurs exactly once.
    pub fn new(mut rooms: Vec<Room>, syntax: &LineSyntax) -> Result<Self> {
        let last_position = rooms.last().ok_or(ReadErrorKind::NoMaze)?.position;
        rooms.sort_unstable_by_key(|room| (room.loc, room.position));
        if let Some([first, second]) = rooms.array_windows().find(|[a, b]| a.loc == b.loc) {
            let first_line = first.position.line;
            return Err(ReadErrorKind::DuplicateRoom { first_line }.with_position(second.position));
        }
        let rows = rooms[rooms.len() - 1].loc.row + 1;
        let cols = rooms.iter().fold(0, |cols, room| cols.max(room.loc.col + 1));
        let bounds = Rect::from_size(Loc::new(0, 0), rows, cols);
        let mut listed_locs = rooms.iter().map(|room| room.loc);
        if let Some(missing) = bounds.cells().find(|&loc| listed_locs.next() != Some(loc)) {
            let room = syntax.order_axes(syntax.base.to_external(missing));
            return Err(ReadErrorKind::MissingRoom { room }.with_position(last_position));
        }
        if syntax.is_cartesian {
            rooms.reverse();
            rooms.chunks_mut(cols).for_each(<[Room]>::reverse);
        }
        Ok(Self { rooms, bounds })
    }

    /// Returns the grid of the rooms.
    ///
    /// # Errors
    ///
    /// Fails if two adjacent rooms disagree, or if the grid exceeds the size limit.
    pub fn to_grid(&self) -> Result<SymbolGrid> {
        let cols = self.bounds.cols();
        let locate_room = |row: usize, col: usize| self.rooms[row * cols + col].position;
        let mut builder = LatticeBuilder::new();
        for row in self.rooms.chunks(cols) {
            let walls: Vec<_> = row.iter().map(|room| room.walls).collect();
            builder.push_row(&walls, locate_room)?;
        }
        builder.finish(locate_room(self.bounds.rows() - 1, 0))
    }
}

/// Returns true if `line` has no letter or digit, like an empty row of a spreadsheet.
pub fn is_filler(line: Line) -> bool {
    !line.text.iter().any(u8::is_ascii_alphanumeric)
}
