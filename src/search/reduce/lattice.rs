//! Halving the width and the height of a maze that lies on a lattice.
//!
//! In most generated mazes, *rooms* lie two cells apart, with a wall or a door between each two and
//! a *pillar* (a cell that is always wall) between each four. A route then moves two cells at a
//! time, so the search can represent each room by one cell. A tile then covers four times the area,
//! and a move twice the distance.

use crate::bitgrid::tile::{self, TileOps};
use crate::bitgrid::{BitGrid, EdgeMask};
use crate::geometry::Direction::{self, Down, Left, Right, Up};
use crate::geometry::Loc;
use crate::model::Route;
use crate::search::problem::SearchProblem;
use crate::util::parallel;
use fearless_simd::{Level, dispatch};

/// The cells of a tile whose row and column are both even.
const EVEN_CELLS_MASK: u64 = 0x0055_0055_0055_0055;

/// The arguments of [`tile::delta_swap`] that move a tile's even columns before its odd ones, and
/// then its even rows before its odd ones. In reverse order, they interleave them again.
const DEINTERLEAVE_SWAPS: [(u32, u64); 4] = [
    (1, 0x2222_2222_2222_2222),
    (2, 0x0c0c_0c0c_0c0c_0c0c),
    (8, 0x0000_ff00_0000_ff00),
    (16, 0x0000_0000_ffff_0000),
];

/// The positions of the rooms of a maze: every second row and every second column.
#[derive(Clone, Copy)]
struct Lattice {
    /// The cell of the top left room. Its row and its column are each 0 or 1.
    origin: Loc,
}

impl Lattice {
    /// Returns a lattice whose pillars are all walls of `floor`, or `None` if there is none.
    fn detect(floor: &BitGrid) -> Option<Self> {
        let candidates =
            [(1, 1), (0, 0), (0, 1), (1, 0)].map(|origin| Self { origin: origin.into() });
        candidates.into_iter().find(|Self { origin }| {
            let first_pillar = Loc::new(1 - origin.row, 1 - origin.col);
            let pillar_mask = EVEN_CELLS_MASK << tile::bit_index(first_pillar);
            let union_tiles = |tiles: &[u64]| tiles.iter().fold(0, |union, tile| union | tile);
            floor.tiles().chunks(256).all(|tiles| union_tiles(tiles) & pillar_mask == 0)
        })
    }

    fn is_room(self, cell: Loc) -> bool {
        Loc::new(cell.row % 2, cell.col % 2) == self.origin
    }

    /// Converts the coordinates of `room` in the halved grid to those in the original maze.
    fn to_cell(self, room: Loc) -> Loc {
        Loc::new(2 * room.row + self.origin.row, 2 * room.col + self.origin.col)
    }

    /// Returns the room at or next to the cell `endpoint`, in the coordinates of the halved grid.
    /// Returns `None` unless exactly one such room is floor.
    fn find_endpoint_room(self, floor: &BitGrid, endpoint: Loc) -> Option<Loc> {
        let neighbours = Direction::STRAIGHT.map(|direction| endpoint.step(direction));
        let candidates = neighbours.into_iter().chain([endpoint]);
        let mut room_cells = candidates.filter(|&cell| floor.get(cell) && self.is_room(cell));
        let room_cell = room_cells.next()?;
        room_cells.next().is_none().then(|| Loc::new(room_cell.row / 2, room_cell.col / 2))
    }
}

/// A maze with one cell per room, whose walls lie between cells.
pub struct RoomGrid<'a> {
    original_floor: &'a BitGrid,
    lattice: Lattice,
    /// The rooms that are floor.
    pub floor: BitGrid,
    /// The rooms that have a door to the room below.
    open_down_edges: BitGrid,
    /// The rooms that have a door to the room on the right.
    open_right_edges: BitGrid,
    start_room: Loc,
    goal_room: Loc,
}

impl<'a> RoomGrid<'a> {
    /// Halves `original_floor`, on two threads if it has at least `min_parallel_cells` cells.
    ///
    /// Returns `None` unless the maze lies on a lattice, `problem` has one goal, and the start and
    /// the goal belong to two different rooms.
    pub fn new(
        simd_level: Level,
        original_floor: &'a BitGrid,
        problem: SearchProblem,
        min_parallel_cells: usize,
    ) -> Option<Self> {
        let &[goal] = problem.goals else { return None };
        let lattice = Lattice::detect(original_floor)?;
        let start_room = lattice.find_endpoint_room(original_floor, problem.start)?;
        let goal_room = lattice.find_endpoint_room(original_floor, goal)?;
        if start_room == goal_room {
            return None;
        }
        let sample_side =
            |side| dispatch!(simd_level, _ => downsample(original_floor, lattice, side));
        let sample_rooms = || sample_side(None);
        let sample_doors = || [Some(Down), Some(Right)].map(sample_side);
        let is_large = original_floor.area() >= min_parallel_cells;
        let (floor, [down_doors, right_doors]) =
            parallel::join_if(is_large, sample_rooms, sample_doors);
        Some(Self {
            original_floor,
            lattice,
            floor,
            open_down_edges: down_doors,
            open_right_edges: right_doors,
            start_room,
            goal_room,
        })
    }

    /// Returns the doors between the rooms of [`Self::floor`].
    pub fn edge_mask(&self) -> EdgeMask<'_> {
        EdgeMask::Explicit {
            down: self.open_down_edges.tiles(),
            right: self.open_right_edges.tiles(),
        }
    }

    /// Returns `problem` with its endpoints replaced by their rooms.
    pub fn to_room_problem(&self, problem: SearchProblem) -> SearchProblem<'_> {
        let goals = std::slice::from_ref(&self.goal_room);
        SearchProblem { start: self.start_room, goals, ..problem }
    }

    /// Converts `room_route` to a route between the endpoints of `problem` in the original maze.
    pub fn expand_route(&self, room_route: &Route, problem: SearchProblem) -> Route {
        let mut route = Route::new(self.lattice.to_cell(self.start_room));
        route.append_doubled(room_route);
        self.extend_to_endpoints(route, problem)
    }

    /// Calls `find_route` with the original cells of `remaining_rooms` and with endpoints that are
    /// rooms, and returns its route, extended to the endpoints of `problem`.
    pub fn search_cells(
        &self,
        remaining_rooms: &BitGrid,
        problem: SearchProblem,
        find_route: impl FnOnce(BitGrid, SearchProblem) -> Option<Route>,
    ) -> Option<Route> {
        let [start, goal] =
            [self.start_room, self.goal_room].map(|room| self.lattice.to_cell(room));
        let cell_problem = SearchProblem { start, goals: &[goal], ..problem };
        let route = find_route(self.expand_floor(remaining_rooms), cell_problem)?;
        Some(self.extend_to_endpoints(route, problem))
    }

    /// Adds a move to `route`, which joins the start room to the goal room in the original maze, for
    /// each endpoint of `problem` that is a door.
    fn extend_to_endpoints(&self, route: Route, problem: SearchProblem) -> Route {
        let mut prefix = Route::new(problem.start);
        if let Some(entry_move) = Direction::between(problem.start, route.start()) {
            prefix.push(entry_move);
        }
        let mut route = prefix.concat(route);
        let goal_room_cell = self.lattice.to_cell(self.goal_room);
        if let Some(exit_move) = Direction::between(goal_room_cell, problem.goals[0]) {
            route.push(exit_move);
        }
        route
    }

    /// Returns the original floor without the rooms that are not in `remaining_rooms`, and without
    /// those of their doors that lie in the same tile.
    fn expand_floor(&self, remaining_rooms: &BitGrid) -> BitGrid {
        let mut floor = self.original_floor.clone();
        for tile_row in 0..floor.rows().div_ceil(8) {
            let all_tiles = self.floor.tile_row(tile_row / 2);
            let remaining_tiles = remaining_rooms.tile_row(tile_row / 2);
            for (tile_col, tile) in floor.tile_row_mut(tile_row).iter_mut().enumerate() {
                // One tile of rooms covers 2x2 original tiles; each quadrant is one of them.
                let removed_rooms = all_tiles[tile_col / 2] ^ remaining_tiles[tile_col / 2];
                let interleaved =
                    DEINTERLEAVE_SWAPS.into_iter().rfold(removed_rooms, tile::delta_swap);
                let quadrant = interleaved >> (tile_row % 2 * 8 + tile_col % 2) & EVEN_CELLS_MASK;
                let room_cells = quadrant << tile::bit_index(self.lattice.origin);
                let door_cells = room_cells.shift(Up)
                    | room_cells.shift(Down)
                    | room_cells.shift(Left)
                    | room_cells.shift(Right);
                *tile &= !(room_cells | door_cells);
            }
        }
        floor
    }
}

/// Returns a grid with one bit per room of `lattice`: the bit of `floor` for the cell on the given
/// `side` of the room, or for the room itself if `side` is `None`.
#[inline(always)]
fn downsample(floor: &BitGrid, lattice: Lattice, side: Option<Direction>) -> BitGrid {
    let mut rooms = BitGrid::new(floor.rows().div_ceil(2), floor.cols().div_ceil(2));
    let (tiles, stride) = (floor.tiles(), floor.stride());
    // For each tile column, the samples of two vertically adjacent tiles, in alternating rows.
    let mut interleaved = vec![0; stride];
    for room_tile_row in 0..rooms.rows().div_ceil(8) {
        interleaved.fill(0);
        let source_row_count = 2.min(floor.rows().div_ceil(8) - 2 * room_tile_row);
        for row_in_pair in 0..source_row_count {
            let source_tiles = &tiles[(2 * room_tile_row + row_in_pair + 1) * stride + 1..];
            let side_tiles = &source_tiles[side.map_or(0, |side| floor.tile_offset(side))..];
            let columns = interleaved[..stride - 1].iter_mut().zip(source_tiles).zip(side_tiles);
            for ((samples, source_tile), &side_tile) in columns {
                let bits =
                    side.map_or(*source_tile, |side| source_tile.neighbour_mask(side, side_tile));
                let room_bits = bits >> tile::bit_index(lattice.origin) & EVEN_CELLS_MASK;
                *samples |= room_bits << (8 * row_in_pair);
            }
        }
        let room_tiles = rooms.tile_row_mut(room_tile_row);
        for (room_tile, [left, right]) in room_tiles.iter_mut().zip(interleaved.as_chunks().0) {
            *room_tile = DEINTERLEAVE_SWAPS.into_iter().fold(left | right << 1, tile::delta_swap);
        }
    }
    rooms
}
