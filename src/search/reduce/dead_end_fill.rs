//! Dead-end filling: turns into wall each cell, other than an endpoint, that has fewer than two open
//! neighbours.
//!
//! No route passes through such a cell, so filling any number of them, in any order, changes no
//! route. This stage may therefore skip any dead end that is not worth the time.

use super::corridor;
use super::fill_kernel::DeadEndFiller;
use crate::bitgrid::tile::TileOps;
use crate::bitgrid::{BitGrid, EdgeMask, SparseSet};
use crate::geometry::Loc;
use crate::search::problem::SearchProblem;
use crate::util::parallel;
use fearless_simd::Level;
use std::ops::Range;

/// The smallest maze whose dead ends are filled on two threads. A smaller one does not repay the
/// cost of starting a thread.
pub const MIN_PARALLEL_FILL_CELLS: usize = 1 << 21;
/// The approximate number of tiles that [`has_narrow_corridors`] examines.
const SAMPLE_TILE_COUNT: usize = 512;

/// Returns true if BFS, whose cost is about the square of the distance to the nearest goal of
/// `problem`, would visit at least half of the area of `floor`.
pub fn are_endpoints_far_apart(floor: &BitGrid, problem: SearchProblem) -> bool {
    let distances = problem.goals.iter().map(|goal| goal.manhattan_distance(problem.start));
    2 * floor.estimate_bfs_area(distances.min().unwrap_or(0)) >= floor.area()
}

/// Returns true if dead-end filling, which reads all of `floor`, is likely to speed up `problem`.
pub fn is_worth_filling(floor: &BitGrid, problem: SearchProblem) -> bool {
    are_endpoints_far_apart(floor, problem) && has_narrow_corridors(floor)
}

/// Returns true if over a quarter of the sampled non-empty tiles of `floor` have no open 2x2 square.
fn has_narrow_corridors(floor: &BitGrid) -> bool {
    // An odd step keeps the sample from aliasing with a periodic pattern.
    let step = (floor.tiles().len() / SAMPLE_TILE_COUNT) | 1;
    let sample = floor.tiles().iter().step_by(step).filter(|&&tile| tile != 0);
    let narrow_count = sample.clone().filter(|tile| tile.find_2x2_blocks() == 0).count();
    4 * narrow_count > sample.count()
}

/// Returns `floor` with its dead ends filled or disconnected. No cell of `endpoints` is filled.
///
/// If `floor` has at least `min_parallel_cells` cells, its upper and lower halves are filled on two
/// threads, and then the tile rows at the boundary between them.
pub fn fill_dead_ends(
    simd_level: Level,
    floor: &BitGrid,
    edge_mask: EdgeMask,
    endpoints: &SparseSet,
    min_parallel_cells: usize,
) -> BitGrid {
    let stride = floor.stride();
    // This includes the empty tile rows above and below the maze.
    let tile_row_count = floor.rows().div_ceil(8) + 2;
    let maze_range = stride..(tile_row_count - 1) * stride;
    let mut filled_floor = floor.clone();
    let tiles = filled_floor.tiles_mut();
    let mut unscanned_range = maze_range.clone();
    let mut unfinished_tiles = Vec::new();
    if floor.area() >= min_parallel_cells && tile_row_count.min(stride) >= 8 {
        let fill_half = |tiles: &mut [u64], base_index, writable_range: Range<usize>| {
            DeadEndFiller::new(
                tiles,
                edge_mask,
                stride,
                base_index,
                writable_range.clone(),
                endpoints,
            )
            .run(simd_level, writable_range)
        };
        // A tile next to a changed tile is read with its own neighbours, so the two tile rows on
        // each side of the split are read-only in this phase.
        let split_index = tile_row_count / 2 * stride;
        let margin = 2 * stride;
        let (upper_half, lower_half) = tiles.split_at_mut(split_index);
        let (upper_tiles, lower_tiles) = parallel::join(
            || fill_half(upper_half, 0, maze_range.start..split_index - margin),
            || fill_half(lower_half, split_index, margin..maze_range.end - split_index),
        );
        unfinished_tiles = [upper_tiles, lower_tiles].concat();
        unscanned_range = split_index - margin..split_index + margin;
    }
    let filler = DeadEndFiller::new(tiles, edge_mask, stride, 0, maze_range, endpoints);
    unfinished_tiles.extend(filler.run(simd_level, unscanned_range));
    disconnect_dead_ends(simd_level, &mut filled_floor, edge_mask, endpoints, unfinished_tiles);
    filled_floor
}

/// Follows each dead end that ends in one of `tile_indices` to its junction, and fills only the cell
/// next to that junction. The rest of the corridor remains floor, but is unreachable.
fn disconnect_dead_ends(
    simd_level: Level,
    floor: &mut BitGrid,
    edge_mask: EdgeMask,
    endpoints: &SparseSet,
    mut tile_indices: Vec<usize>,
) {
    tile_indices.sort_unstable();
    tile_indices.dedup();
    let cells = tile_indices.into_iter().flat_map(|index| {
        floor.locs_in_tile(index, floor.tiles()[index] & !endpoints.get_tile(index))
    });
    let is_dead_end = |&loc: &Loc| corridor::find_only_exit(floor, edge_mask, loc).is_some();
    for last_cell in Vec::from_iter(cells.filter(is_dead_end)) {
        let (path, junction) =
            corridor::follow_corridor(simd_level, floor, edge_mask, last_cell, endpoints);
        if let Some(last_move) = path.moves().next_back() {
            floor.set(junction.step(last_move.opposite()), false);
        }
    }
}
