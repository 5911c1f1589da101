//! The recursive backtracker: a randomised depth-first search.
//!
//! Each room stores the direction of its parent, so the search needs no stack.

use super::{Pcg64Mcg, RoomGrid};
use crate::bitgrid::tile::iter_set_bits;
use crate::geometry::Direction;

/// The exclusive upper bound of the random number that selects the next side of a room. It is
/// divisible by 1, 2, 3 and 4, so the choice among any number of sides is uniform.
const SAMPLE_RANGE: usize = 12;

/// Opens walls so that `rooms` form a spanning tree.
pub fn carve_spanning_tree(rooms: &mut RoomGrid, random: &mut Pcg64Mcg) {
    // The side that each random sample selects from each mask of sides. A lookup avoids branches.
    let side_table: [[Direction; SAMPLE_RANGE]; 16] = std::array::from_fn(|side_mask| {
        let sides: Vec<_> =
            iter_set_bits(side_mask.max(1) as u64).map(Direction::from_bits).collect();
        std::array::from_fn(|sample| sides[sample % sides.len()])
    });
    let root = rooms.top_left();
    let mut room = root;
    rooms.mark_in_tree(root);
    loop {
        let get_unvisited_bit = |side: Direction| {
            usize::from(!rooms.is_in_tree(rooms.neighbour(room, side))) << side as usize
        };
        match Direction::STRAIGHT.into_iter().map(get_unvisited_bit).sum::<usize>() {
            0 if room == root => return,
            0 => room = rooms.neighbour(room, rooms.parent_direction(room)),
            unvisited_mask => {
                let side = side_table[unvisited_mask][random.next_below(SAMPLE_RANGE)];
                rooms.open_wall(room, side);
                room = rooms.neighbour(room, side);
                rooms.mark_in_tree(room);
                rooms.set_parent_direction(room, side.opposite());
            }
        }
    }
}
