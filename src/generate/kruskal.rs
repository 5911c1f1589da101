//! Randomised Kruskal's algorithm: visits the walls in random order, and opens each one whose two
//! rooms are not yet connected.

use super::room_grid::RoomIndex;
use super::{Pcg64Mcg, RoomGrid};
use crate::geometry::Direction::{Down, Right};

/// Opens walls so that `rooms` form a spanning tree.
pub fn carve_spanning_tree(rooms: &mut RoomGrid, random: &mut Pcg64Mcg) {
    // To save memory, a wall is packed as its room, with its side in the lowest bit.
    let mut walls: Vec<_> = rooms
        .inner_walls()
        .map(|(room, side)| 2 * room as u32 + u32::from(side == Right))
        .collect();
    random.shuffle(&mut walls);
    let mut components = UnionFind::new(rooms.index_bound());
    for wall in walls {
        let (room, side) = (wall as usize / 2, [Down, Right][wall as usize % 2]);
        if components.union(room, rooms.neighbour(room, side)) {
            rooms.open_wall(room, side);
        }
    }
}

/// Disjoint sets of rooms, with union by size and path splitting.
struct UnionFind {
    /// The parent of each room, or for the root of a set, the negated size of the set.
    parents: Vec<i32>,
}

impl UnionFind {
    /// Returns `room_count` sets of one room each.
    fn new(room_count: usize) -> Self {
        Self { parents: vec![-1; room_count] }
    }

    /// Returns the root of the set that contains `room`.
    fn find(&mut self, mut room: RoomIndex) -> RoomIndex {
        while let Ok(parent) = usize::try_from(self.parents[room]) {
            if self.parents[parent] >= 0 {
                self.parents[room] = self.parents[parent];
            }
            room = parent;
        }
        room
    }

    /// Merges the sets of `room_a` and `room_b`, and returns true if they were different sets.
    fn union(&mut self, room_a: RoomIndex, room_b: RoomIndex) -> bool {
        let (root_a, root_b) = (self.find(room_a), self.find(room_b));
        if root_a != root_b {
            let is_a_larger = self.parents[root_a] <= self.parents[root_b];
            let (larger, smaller) = if is_a_larger { (root_a, root_b) } else { (root_b, root_a) };
            self.parents[larger] += self.parents[smaller];
            self.parents[smaller] = larger as i32;
        }
        root_a != root_b
    }
}
