//! Wilson's algorithm: from each room, walk at random until the tree is reached, and add the
//! loop-erased path to the tree.

use super::room_grid::RoomIndex;
use super::{Pcg64Mcg, RoomGrid};
use crate::geometry::Direction;

/// How far a random walk may advance beyond its start along the longer axis, in multiples of the
/// shorter side of the grid.
///
/// In a long, thin maze an unbounded walk could take time quadratic in the length, only to be
/// erased. A loop-erased path is very unlikely to extend this far.
const MAX_ADVANCE_WIDTHS: usize = 8;

/// Opens walls so that `rooms` form a spanning tree.
pub fn carve_spanning_tree(rooms: &mut RoomGrid, random: &mut Pcg64Mcg) {
    rooms.mark_in_tree(rooms.top_left());
    for walk_start in rooms.iter_along_major_axis() {
        run_loop_erased_walk(rooms, walk_start, random);
        let mut room = walk_start;
        while !rooms.is_in_tree(room) {
            rooms.mark_in_tree(room);
            rooms.open_wall(room, rooms.parent_direction(room));
            room = rooms.neighbour(room, rooms.parent_direction(room));
        }
    }
}

/// Walks at random from `room` until it reaches the tree, and stores in each room the direction in
/// which the walk left it. Overwriting that direction on a later visit erases the loop.
fn run_loop_erased_walk(rooms: &mut RoomGrid, mut room: RoomIndex, random: &mut Pcg64Mcg) {
    let is_tall = rooms.is_tall();
    let mut remaining_displacement = (MAX_ADVANCE_WIDTHS * rooms.shorter_side()) as isize;
    while !rooms.is_in_tree(room) {
        let side = Direction::from_bits(random.next_below(4));
        let neighbour = rooms.neighbour(room, side);
        let (row_delta, col_delta) = side.offset();
        let advance = if is_tall { row_delta } else { col_delta };
        if !rooms.is_sentinel(neighbour) && advance <= remaining_displacement {
            rooms.set_parent_direction(room, side);
            room = neighbour;
            remaining_displacement -= advance;
        }
    }
}
