//! Follows the corridor at the start of a route, where there is no choice of move.
//!
//! Every route from a cell with one open neighbour continues through each cell with two, so all
//! routes share this prefix. Once the dead ends of a perfect maze are filled, it is the whole route.

use crate::bitgrid::tile::{self, FIRST_COL, FIRST_ROW};
use crate::bitgrid::{BitGrid, EdgeMask, SparseSet};
use crate::geometry::{Direction, Loc};
use crate::model::Route;
use fearless_simd::{Level, dispatch};

/// Moves from `start` while exactly one move continues the route. Returns the route and its last
/// cell, which is a junction, a dead end or one of `endpoints`.
pub fn follow_corridor(
    simd_level: Level,
    floor: &BitGrid,
    edge_mask: EdgeMask,
    start: Loc,
    endpoints: &SparseSet,
) -> (Route, Loc) {
    let mut route = Route::new(start);
    let Some(direction) = find_only_exit(floor, edge_mask, start) else { return (route, start) };
    let last_cell = dispatch!(simd_level, _ => {
        append_corridor_moves(floor, edge_mask, endpoints, start, direction, &mut route)
    });
    (route, last_cell)
}

/// Returns the open move from `loc`, or `None` unless there is exactly one.
pub fn find_only_exit(floor: &BitGrid, edge_mask: EdgeMask, loc: Loc) -> Option<Direction> {
    let is_open =
        |&side: &Direction| floor.get(loc.step(side)) && edge_mask.is_open(floor, loc, side);
    let mut exits = Direction::STRAIGHT.into_iter().filter(is_open);
    exits.next().filter(|_| exits.next().is_none())
}

/// Appends to `route` the moves along the corridor that leaves `start` in `direction`, and returns
/// the corridor's last cell. Each bend is found with one bit scan of a tile.
#[inline(always)]
fn append_corridor_moves(
    floor: &BitGrid,
    edge_mask: EdgeMask,
    endpoints: &SparseSet,
    start: Loc,
    mut direction: Direction,
    route: &mut Route,
) -> Loc {
    let (tiles, stride) = (floor.tiles(), floor.stride());
    let tile_offsets = Direction::ALL.map(|direction| floor.tile_offset(direction));
    let (mut tile_index, mut bit_index) = (floor.tile_index(start), tile::bit_index(start));
    // The cells ahead in the current tile, and the moves since the last bend in earlier tiles.
    let (mut ray, mut pending_moves) = (get_ray_mask(bit_index, direction), 0);
    loop {
        let exits = edge_mask.load_open_neighbours(tiles, stride, tile_index);
        let corridor = CorridorCells::new(exits, endpoints.get_tile(tile_index));
        while let stop_cells @ 1.. = ray & !corridor.straight {
            bit_index = find_first_on_ray(stop_cells, direction);
            let crossed_cells = ray & !get_ray_mask(bit_index, direction);
            route.push_run(direction, pending_moves + crossed_cells.count_ones() as usize);
            let Some(exit_direction) = corridor.find_bend_exit(bit_index, direction) else {
                return floor.loc_from_tile_bit(tile_index, bit_index);
            };
            direction = exit_direction;
            (ray, pending_moves) = (get_ray_mask(bit_index, direction), 0);
        }
        // In the next tile, the ray covers the whole row or column.
        pending_moves += ray.count_ones() as usize;
        ray = get_ray_mask(bit_index, direction)
            | get_ray_mask(bit_index, direction.opposite())
            | 1 << bit_index;
        tile_index = tile_index.wrapping_add(tile_offsets[direction as usize]);
    }
}

/// Returns the cells of a tile that lie beyond the cell `bit_index` in the cardinal `direction`.
#[inline(always)]
fn get_ray_mask(bit_index: usize, direction: Direction) -> u64 {
    static RAY_MASKS: [[u64; 4]; 64] = {
        let (mut masks, mut index) = ([[0; 4]; 64], 0);
        while index < 64 {
            let (column, row) = (FIRST_COL << (index % 8), FIRST_ROW << (index / 8 * 8));
            let (lower_bits, higher_bits) = ((1 << index) - 1, !1 << index);
            masks[index] =
                [column & lower_bits, column & higher_bits, row & lower_bits, row & higher_bits];
            index += 1;
        }
        masks
    };
    RAY_MASKS[bit_index % 64][direction as usize % 4]
}

/// Returns the bit index of the first of `cells` that a ray in `direction` reaches. `cells` must be
/// a non-empty subset of the ray.
#[inline(always)]
fn find_first_on_ray(cells: u64, direction: Direction) -> usize {
    let is_ascending = matches!(direction, Direction::Down | Direction::Right);
    std::hint::select_unpredictable(is_ascending, cells.trailing_zeros(), cells.ilog2()) as usize
}

/// The cells of one tile that have exactly two exits and are not endpoints, as bit masks.
struct CorridorCells {
    /// The cells whose exits are on opposite sides.
    straight: u64,
    /// The cells whose exits are on adjacent sides.
    bends: u64,
    /// Among `bends`, those whose exits are up and left, or down and right. A route through one
    /// changes between an ascending direction (down, right) and a descending one.
    sign_flips: u64,
}

impl CorridorCells {
    /// Classifies a tile's cells from the masks of those that have an exit on each side.
    #[inline(always)]
    fn new([up, down, left, right]: [u64; 4], endpoints: u64) -> Self {
        let (one_vertical_exit, one_horizontal_exit) = (up ^ down, left ^ right);
        Self {
            straight: !(one_vertical_exit | one_horizontal_exit) & (up ^ left) & !endpoints,
            bends: one_vertical_exit & one_horizontal_exit & !endpoints,
            sign_flips: !(down ^ right),
        }
    }

    /// Returns the move that leaves the cell `bit_index` after `entry_direction` has entered it, or
    /// `None` if that cell is not a bend.
    #[inline(always)]
    fn find_bend_exit(&self, bit_index: usize, entry_direction: Direction) -> Option<Direction> {
        // In the discriminant of a cardinal direction, bit 1 is the axis and bit 0 is the sign.
        let flipped_bits = 2 | (self.sign_flips >> bit_index & 1) as usize;
        let is_bend = self.bends >> bit_index & 1 != 0;
        is_bend.then_some(Direction::from_bits((entry_direction as usize ^ flipped_bits) % 4))
    }
}
