//! Hadlock's algorithm: A* without a heap, here on whole tiles at once.
//!
//! The search runs from the goals toward the *pivot*, the top left cell of the start's tile. A
//! cell's *f-cost* is its distance from the goals plus the heuristic, its Manhattan distance to the
//! pivot. A move toward the pivot leaves the f-cost unchanged, and a move away adds 2. So the cells
//! fall into *layers* of equal f-cost, and each layer is a flood fill that only moves toward the
//! pivot: within one tile, that is one vertical and one horizontal shift.
//!
//! Neighbours are at most one layer apart, so the parity of each cell's layer is enough to tell
//! which neighbours are nearer the goal. Always moving to the first of them gives the route of BFS.

use super::budget::{Budget, BudgetExceeded};
use super::labels::{LayerLabels, to_tile_list};
use super::layers::{LayerSearch, Progress, Source};
use super::meeting;
use super::wavefront::{Flow, Wavefront};
use crate::bitgrid::tile::{self, TileOps};
use crate::bitgrid::{BitGrid, EdgeMask};
use crate::geometry::{Direction, Loc, Order};
use crate::model::Route;
use crate::search::problem::SearchProblem;
use fearless_simd::Level;
use std::cmp::Reverse;

/// The shortest phase of a search from both endpoints that repays the cost of starting a thread,
/// in the unit of the [`Budget`].
pub const MIN_PHASE_COST: usize = 1 << 14;

/// The result of a search: the labels of every cell of every shortest route, among others.
pub struct ShortestRoutes<'a> {
    labels: LayerLabels<'a>,
    start: Loc,
    /// The number of moves in each route.
    pub route_length: usize,
}

impl ShortestRoutes<'_> {
    /// Returns the route that is lexicographically first in `order`, which is the route of BFS.
    pub fn find_first_route(&self, order: Order) -> Route {
        let [first_move, second_move, third_move, last_move, ..] = order.moves();
        let find_descents = |loc| self.labels.find_descents(self.labels.floor.tile_index(loc));
        let mut route = Route::new(self.start);
        let mut loc = self.start;
        let mut descents = find_descents(loc);
        for _ in 0..self.route_length {
            let cell_mask = tile::bit_mask(loc);
            let is_descent =
                |&direction: &Direction| descents[direction as usize % 4] & cell_mask != 0;
            // Some move descends, so the last one needs no test.
            let tested_moves = [first_move, second_move, third_move];
            let direction = tested_moves.into_iter().find(is_descent).unwrap_or(last_move);
            route.push(direction);
            loc = loc.step(direction);
            if cell_mask.shift(direction) == 0 {
                descents = find_descents(loc);
            }
        }
        route
    }

    /// Returns the cells from which a shortest route continues up, down, left and right. A cell
    /// that is on no shortest route may have any value.
    pub fn find_optimal_moves(&self) -> [BitGrid; 4] {
        let floor = self.labels.floor;
        let mut grids = std::array::from_fn(|_| BitGrid::new(floor.rows(), floor.cols()));
        let tiles = floor.tiles().iter().zip(self.labels.unvisited.tiles()).enumerate();
        for (tile_index, (cells, _)) in tiles.filter(|(_, (cells, unvisited))| cells != unvisited) {
            for (grid, descents) in grids.iter_mut().zip(self.labels.find_descents(tile_index)) {
                grid.tiles_mut()[tile_index] = descents & cells;
            }
        }
        grids
    }
}

/// Returns the shortest routes of `problem` on `floor`, or `None` if there is none. A search for one
/// goal that costs more than `min_phase_cost` continues from [both endpoints](meeting).
///
/// # Errors
///
/// Returns [`BudgetExceeded`] if the corridors are so narrow that BFS would be faster.
pub fn find_shortest_routes<'a>(
    simd_level: Level,
    floor: &'a BitGrid,
    edge_mask: EdgeMask<'a>,
    problem: SearchProblem,
    min_phase_cost: usize,
) -> Result<Option<ShortestRoutes<'a>>, BudgetExceeded> {
    let SearchProblem { start, goals, .. } = problem;
    let pivot = Loc::new(start.row / 8 * 8, start.col / 8 * 8);
    let mut sources: Vec<_> =
        goals.iter().map(|&loc| Source { f_cost: loc.manhattan_distance(pivot), loc }).collect();
    sources.sort_unstable_by_key(|source| Reverse(source.f_cost));

    // Layers are 2 apart in f-cost, so goals of even and of odd f-cost need separate searches.
    // Their routes cannot be equally long, so the second search only has to beat the first.
    let nearest_parity = sources[sources.len() - 1].f_cost % 2;
    let (same_parity, opposite_parity): (Vec<Source>, Vec<Source>) =
        sources.iter().partition(|source| source.f_cost % 2 == nearest_parity);
    let start_h_cost = start.manhattan_distance(pivot);
    let mut best_routes: Option<ShortestRoutes> = None;
    for sources in [same_parity, opposite_parity] {
        let f_limit =
            best_routes.as_ref().map_or(usize::MAX, |routes| routes.route_length + start_h_cost);
        let Some(nearest) = sources.last().filter(|source| source.f_cost < f_limit) else {
            continue;
        };
        let wavefront =
            Wavefront::new(LayerLabels::new(floor, edge_mask, pivot), Flow::TowardPivot);
        let budget = Budget::new(floor, nearest.f_cost, goals.len() == 1);
        let mut search = LayerSearch { simd_level, wavefront, budget, sources, f_limit };
        let start_f_cost = if let &[goal] = goals {
            meeting::search_from_both_endpoints(&mut search, start, goal, min_phase_cost)?
        } else {
            let progress = search.expand_until(&to_tile_list(floor, start), usize::MAX)?;
            (progress == Progress::Reached).then_some(search.wavefront.f_cost)
        };
        if let Some(f_cost) = start_f_cost {
            let (labels, route_length) = (search.wavefront.labels, f_cost - start_h_cost);
            best_routes = Some(ShortestRoutes { labels, start, route_length });
        }
    }
    Ok(best_routes)
}
