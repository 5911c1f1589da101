//! The formats that give the wall flags of each room. `docs/rooms.md` is their grammar.
//!
//! Each parser passes rows of flags to a [`lattice::LatticeBuilder`], which fills the same grid as
//! line art. The two formats with one room per line do so through a [`room_list::RoomList`].

mod hexadecimal;
mod lattice;
mod micromouse;
mod pyamaze;
mod room_list;

use super::non_grid_lines::{Dialect, NonGridLines};
use crate::geometry::{Base, Rect};
use crate::model::Role;
use crate::read::error::Result;
use crate::read::symbol_grid::SymbolGrid;
use crate::syntax::{Line, LineReader, Position};
use std::io::Read;

/// The closed sides of a room, as a union of [`NORTH`], [`EAST`], [`SOUTH`] and [`WEST`].
type WallFlags = u8;

const NORTH: WallFlags = 1;
const EAST: WallFlags = 2;
const SOUTH: WallFlags = 4;
const WEST: WallFlags = 8;

/// A text format that lists the closed sides ([`WallFlags`]) of each room.
pub enum RoomFormat {
    Hexadecimal,
    Pyamaze(pyamaze::Columns),
    Micromouse,
}

/// The index base and the endpoints that a [`RoomFormat`] implies, unless an option overrides them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RoomDefaults {
    /// The index base of the user's coordinates.
    pub base: Base,
    /// The start and the goals, in the order of [`Role::BOTH`], unless the file omits them.
    endpoints: Option<[EndpointRooms; 2]>,
}

/// The rooms that a file selects as its start or as its goals.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct EndpointRooms {
    /// The rooms, in zero-based room coordinates. They may be out of bounds.
    pub rooms: Rect,
    /// The line that selects the rooms.
    pub position: Position,
}

impl RoomDefaults {
    /// Returns the rooms of the endpoint with this `role`, unless the file omits that endpoint.
    pub fn get_endpoint(self, role: Role) -> Option<EndpointRooms> {
        self.endpoints.map(|endpoints| endpoints[role as usize])
    }
}

impl RoomFormat {
    /// Returns the format of the rooms that start at the first of `lines`, if any do.
    pub fn sniff<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Option<Self> {
        if hexadecimal::is_signature(lines.clone()) {
            Some(Self::Hexadecimal)
        } else if micromouse::is_signature(lines.clone()) {
            Some(Self::Micromouse)
        } else {
            pyamaze::Columns::parse_header(lines.clone().next()?.text).map(Self::Pyamaze)
        }
    }

    /// Parses the rooms that start at the next of `lines`, and sets the dialect of
    /// `non_grid_lines`, which holds the lines above the rooms.
    ///
    /// # Errors
    ///
    /// Fails if a line is malformed, a room is missing or repeated, or two adjacent rooms disagree
    /// about their shared wall.
    pub fn parse_grid(
        &self,
        lines: &mut LineReader<impl Read>,
        non_grid_lines: &mut NonGridLines,
    ) -> Result<SymbolGrid> {
        let (grid, defaults) = match self {
            Self::Hexadecimal => hexadecimal::parse_maze(lines, non_grid_lines),
            Self::Pyamaze(columns) => pyamaze::parse_maze(lines, columns),
            Self::Micromouse => micromouse::parse_maze(lines),
        }?;
        non_grid_lines.dialect = Dialect::Rooms(defaults);
        Ok(grid)
    }
}
