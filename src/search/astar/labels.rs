//! The result of [Hadlock's algorithm](super::hadlock): the parity of each visited cell's layer.
//!
//! Neighbours are at most one layer apart, so that parity is enough to tell which of two
//! neighbours is nearer the source of the search.

use crate::bitgrid::tile::{self, FIRST_COL, FIRST_ROW, TileOps};
use crate::bitgrid::{BitGrid, EdgeMask};
use crate::geometry::{Direction, Loc};
use std::cmp::Ordering;

/// Cells as pairs of a tile index and a mask. An index may repeat.
pub type TileList = Vec<(usize, u64)>;

/// Returns the list that holds only `loc`, a cell of `floor`.
pub fn to_tile_list(floor: &BitGrid, loc: Loc) -> TileList {
    vec![(floor.tile_index(loc), tile::bit_mask(loc))]
}

/// The cells that one search has visited, with the parity of their layers.
pub struct LayerLabels<'a> {
    pub floor: &'a BitGrid,
    pub edge_mask: EdgeMask<'a>,
    /// The cell to which the heuristic measures the distance: the top left cell of a tile.
    pub pivot: Loc,
    /// The floor cells that belong to no layer yet.
    pub unvisited: BitGrid,
    /// The cells whose layer number is odd.
    pub odd_layer_cells: BitGrid,
}

impl<'a> LayerLabels<'a> {
    /// Returns the labels of a search that has visited no cell of `floor`.
    pub fn new(floor: &'a BitGrid, edge_mask: EdgeMask<'a>, pivot: Loc) -> Self {
        let odd_layer_cells = BitGrid::new(floor.rows(), floor.cols());
        Self { floor, edge_mask, pivot, unvisited: floor.clone(), odd_layer_cells }
    }

    /// Returns true if any of `floor_cells` has been visited.
    pub fn contains_any(&self, floor_cells: &TileList) -> bool {
        let unvisited = self.unvisited.tiles();
        floor_cells.iter().any(|&(tile_index, cells)| cells & !unvisited[tile_index] != 0)
    }

    /// Returns the cells of the tile at `tile_index` whose move up, down, left and right leads to a
    /// visited cell that is nearer the goals. The result is valid only for visited cells.
    #[inline]
    pub fn find_descents(&self, tile_index: usize) -> [u64; 4] {
        let stride = self.floor.stride();
        let exits = self.edge_mask.load_open_neighbours(self.floor.tiles(), stride, tile_index);
        let unvisited = tile::load_neighbour_masks(self.unvisited.tiles(), stride, tile_index);
        let ascents = self.find_ascents(tile_index);
        std::array::from_fn(|side| exits[side] & !unvisited[side] & !ascents[side])
    }

    /// Labels the cells of every shortest path that the search from the start, `forward`, has found
    /// to a cell of `cut` that this search has visited.
    ///
    /// Those cells of `cut` must be on shortest routes. Along such a route, a cell's two layer
    /// numbers have a constant sum, whose parity is `is_layer_sum_odd`.
    pub fn extend_to_start(
        &mut self,
        forward: &LayerLabels,
        cut: TileList,
        is_layer_sum_odd: bool,
    ) {
        let (unvisited, odd_cells) = (self.unvisited.tiles_mut(), self.odd_layer_cells.tiles_mut());
        let parity_mask = if is_layer_sum_odd { u64::MAX } else { 0 };
        let mut worklist = cut;
        worklist.iter_mut().for_each(|(tile_index, cells)| *cells &= !unvisited[*tile_index]);
        // The cells of the cut are labelled again, so that the search continues through them.
        worklist.iter().for_each(|&(tile_index, cells)| unvisited[tile_index] |= cells);
        while let Some((tile_index, seeds)) = worklist.pop() {
            let candidates = unvisited[tile_index] & !forward.unvisited.tiles()[tile_index];
            if seeds & candidates == 0 {
                continue;
            }
            let open_edges = self.edge_mask.load_tile(tile_index, self.floor.stride());
            let exits = tile::intersect_masks(forward.find_ascents(tile_index), open_edges);
            let cells = tile::flood_fill(seeds, candidates, exits);
            unvisited[tile_index] ^= cells;
            let forward_odd_cells = forward.odd_layer_cells.tiles()[tile_index];
            odd_cells[tile_index] |= cells & (forward_odd_cells ^ parity_mask);
            for (side, edges) in Direction::STRAIGHT.into_iter().zip(exits) {
                if let predecessors @ 1.. = (cells & edges).shift_carry(side) {
                    let adjacent_index = tile_index.wrapping_add(self.floor.tile_offset(side));
                    worklist.push((adjacent_index, predecessors));
                }
            }
        }
    }

    /// Returns the cells of the tile at `tile_index` whose neighbour up, down, left and right is
    /// farther from the goals, or nearer the start if the search began there. The result is valid
    /// only for two visited cells that are connected.
    #[inline(always)]
    fn find_ascents(&self, tile_index: usize) -> [u64; 4] {
        let stride = self.floor.stride();
        let top_left = self.floor.loc_from_tile_bit(tile_index, 0);
        // The cells whose neighbour before and after them, on one axis, is nearer the pivot.
        let compare_axis =
            |coordinate: usize, pivot: usize, first_line: u64| match coordinate.cmp(&pivot) {
                Ordering::Less => [0, u64::MAX],
                Ordering::Equal => [!first_line, 0],
                Ordering::Greater => [u64::MAX, 0],
            };
        let toward_pivot = [
            compare_axis(top_left.row, self.pivot.row, FIRST_ROW),
            compare_axis(top_left.col, self.pivot.col, FIRST_COL),
        ];
        let odd_tiles = self.odd_layer_cells.tiles();
        let odd_neighbours = tile::load_neighbour_masks(odd_tiles, stride, tile_index);
        // A move that ascends keeps the layer exactly if it approaches the pivot.
        std::array::from_fn(|side| {
            odd_tiles[tile_index] ^ odd_neighbours[side] ^ toward_pivot.as_flattened()[side]
        })
    }
}
