//! Finds and numbers the subgoals: the cells at which a shortest route may have to turn.
//!
//! A *subgoal* is a cell where a wall can prevent two moves of a shortest route from being swapped
//! or merged. If no shortest route between two cells passes a subgoal, its moves can be put in any
//! order, so their [freespace path](super::freespace_path) is open. Every connected pair of cells
//! thus has a shortest route made of freespace paths that meet at subgoals.

use super::heading::{DiagonalWalls, Heading, HeadingSet, TautTurnTable};
use super::raycast::Raycaster;
use crate::bitgrid::BitGrid;
use crate::bitgrid::tile::{self, TileOps};
use crate::geometry::Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
use crate::geometry::{Diagonal, Loc};
use crate::model::Maze;
use fearless_simd::{Level, dispatch};

/// The number of a subgoal (a cell at which a shortest route may turn): its rank among the
/// subgoals, ordered by 8x8 tile and then by bit.
pub type NodeId = u32;

/// A maze with its subgoals (the cells at which a shortest route may turn), and the tables from
/// which their edges are computed.
pub struct SubgoalGrid {
    pub diagonal: Diagonal,
    /// Casts rays that stop at walls and at subgoals.
    pub raycaster: Raycaster,
    pub taut_turns: &'static TautTurnTable,
    pub maze: Maze,
    subgoal_cells: BitGrid,
    /// The number of subgoals before each 8x8 tile, followed by the total.
    prefix_counts: Vec<NodeId>,
}

impl SubgoalGrid {
    /// Finds the subgoals of `floor` for the moves of `diagonal`. The cells of `extra_subgoals`,
    /// which must be floor, become subgoals too.
    pub fn new(
        floor: BitGrid,
        diagonal: Diagonal,
        extra_subgoals: impl IntoIterator<Item = Loc>,
    ) -> Self {
        let mut subgoal_cells = BitGrid::new(floor.rows(), floor.cols());
        for (tile_index, tile) in subgoal_cells.tiles_mut().iter_mut().enumerate() {
            if floor.tiles()[tile_index] != 0 {
                *tile = find_subgoals_in_tile(&floor, tile_index, diagonal);
            }
        }
        extra_subgoals.into_iter().for_each(|loc| subgoal_cells.set(loc, true));
        let mut prefix_counts = vec![0; subgoal_cells.tiles().len() + 1];
        dispatch!(Level::new(), _ => for (index, tile) in subgoal_cells.tiles().iter().enumerate() {
            prefix_counts[index + 1] = prefix_counts[index] + tile.count_ones();
        });
        Self {
            diagonal,
            raycaster: Raycaster::new(&floor, &subgoal_cells),
            taut_turns: TautTurnTable::get(diagonal),
            maze: Maze::from_floor(floor),
            subgoal_cells,
            prefix_counts,
        }
    }

    /// Returns the number of subgoals.
    pub fn node_count(&self) -> usize {
        self.prefix_counts[self.prefix_counts.len() - 1] as usize
    }

    /// Returns the cell of every subgoal, in the order of their node ids.
    pub fn locs(&self) -> impl Iterator<Item = Loc> {
        self.subgoal_cells.iter_set_cells()
    }

    /// Returns the node id of `loc`, or `None` if it is not a subgoal.
    #[inline(always)]
    pub fn find_node(&self, loc: Loc) -> Option<NodeId> {
        let (tile_index, bit) = (self.subgoal_cells.tile_index(loc), tile::bit_mask(loc));
        let tile = self.subgoal_cells.tiles()[tile_index];
        (tile & bit != 0).then(|| self.prefix_counts[tile_index] + (tile & (bit - 1)).count_ones())
    }

    /// Returns the diagonal neighbours of `loc` that are walls.
    #[inline(always)]
    pub fn get_diagonal_walls(&self, loc: Loc) -> DiagonalWalls {
        let wall_bit = |direction| DiagonalWalls::from(!self.maze.floor.get(loc.step(direction)));
        wall_bit(UpRight)
            | wall_bit(DownRight) << 1
            | wall_bit(DownLeft) << 2
            | wall_bit(UpLeft) << 3
    }

    /// Returns the headings in which a shortest route can leave `subgoal`, if its predecessor lies
    /// at `back_heading`.
    #[inline(always)]
    pub fn get_taut_headings(&self, subgoal: Loc, back_heading: Heading) -> HeadingSet {
        self.taut_turns.get_taut_headings(self.get_diagonal_walls(subgoal), back_heading)
    }
}

/// Returns the bit mask of the subgoals in the tile of `floor` at `index`. That tile must have a
/// floor cell.
fn find_subgoals_in_tile(floor: &BitGrid, index: usize, diagonal: Diagonal) -> u64 {
    let (tiles, stride) = (floor.tiles(), floor.stride());
    // Each of these eight masks has the cells whose neighbour in that direction is floor.
    let [up, down, left, right] = tile::load_neighbour_masks(tiles, stride, index);
    let (above, below) = (index - stride, index + stride);
    let up_left = left.neighbour_mask(Up, tiles[above].neighbour_mask(Left, tiles[above - 1]));
    let up_right = right.neighbour_mask(Up, tiles[above].neighbour_mask(Right, tiles[above + 1]));
    let down_left = left.neighbour_mask(Down, tiles[below].neighbour_mask(Left, tiles[below - 1]));
    let down_right =
        right.neighbour_mask(Down, tiles[below].neighbour_mask(Right, tiles[below + 1]));
    let candidates = if diagonal == Diagonal::King {
        // The cell in front is a wall, and a route can pass it diagonally on one side and continue
        // on the opposite side.
        let find_turns = |front: u64, [side_a, side_b]: [u64; 2], [front_a, front_b]: [u64; 2]| {
            !front & (front_a & (side_b | front_b) | front_b & side_a)
        };
        find_turns(up, [left, right], [up_left, up_right])
            | find_turns(down, [left, right], [down_left, down_right])
            | find_turns(left, [up, down], [up_left, down_left])
            | find_turns(right, [up, down], [up_right, down_right])
    } else {
        // A diagonal neighbour is a wall, and the two cardinal neighbours next to it are floor.
        up & (left & !up_left | right & !up_right)
            | down & (left & !down_left | right & !down_right)
    };
    tiles[index] & candidates
}

/// The row and the column of each subgoal, indexed by node id.
pub struct NodeLocs(Vec<[u32; 2]>);

impl NodeLocs {
    pub fn new(grid: &SubgoalGrid) -> Self {
        let mut locs = Vec::with_capacity(grid.node_count());
        grid.locs().for_each(|loc| locs.push([loc.row as u32, loc.col as u32]));
        Self(locs)
    }

    /// Returns the cell of `node`.
    #[inline(always)]
    pub fn get(&self, node: NodeId) -> Loc {
        let [row, col] = self.0[node as usize];
        Loc::new(row as usize, col as usize)
    }
}
