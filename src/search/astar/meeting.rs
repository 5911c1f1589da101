//! Hadlock's algorithm from both endpoints, on two threads.
//!
//! The *forward* search runs from the start over the same edges in reverse, so a cell's two layer
//! numbers add up to the detours of the best route through it. The cells at which a forward layer
//! begins are a *cut*: every shortest route passes one of them, unless it ends in an earlier layer.
//! So the first backward layer that touches a cut gives the length of the route.
//!
//! The searches share no memory, and run in *phases*. In each, the backward search aims at the
//! last cut, while the forward search moves on to the next.

use super::budget::{Budget, BudgetExceeded};
use super::labels::{LayerLabels, TileList, to_tile_list};
use super::layers::{LayerSearch, Progress, Source};
use super::wavefront::{Flow, Wavefront};
use crate::geometry::Loc;
use crate::util::parallel::HelperThread;
use std::cell::LazyCell;

/// A phase takes at least the time so far, divided by this. That also bounds the fraction of the
/// work that is done after the searches have met.
const PHASE_GROWTH_DIVISOR: usize = 8;
/// The forward search starts only if the maze has room for this many average backward layers.
/// Larger layers indicate open ground, where one search is done sooner than two have met.
const MIN_LAYERS_PER_MAZE: usize = 256;
/// The forward search allocates and copies this many tiles in one unit of the [`Budget`].
const TILES_PER_SETUP_COST: usize = 4;
/// The forward search waits while its frontier is this many times as large as the backward one.
const MAX_FRONTIER_RATIO: usize = 2;

/// The cells at which one layer of the forward search begins.
struct Cut {
    cells: TileList,
    /// The f-cost of that layer, which is the endpoints' Manhattan distance for the start.
    f_cost: usize,
}

/// Runs `backward`, whose only source is `goal`, until it has labelled every shortest route from
/// `start`. Returns the f-cost of `start`, or `None` if there is no route.
///
/// No phase is shorter than `min_phase_cost`, in the unit of the [`Budget`].
///
/// # Errors
///
/// Returns [`BudgetExceeded`] if the corridors are so narrow that BFS would be faster.
pub fn search_from_both_endpoints(
    backward: &mut LayerSearch,
    start: Loc,
    goal: Loc,
    min_phase_cost: usize,
) -> Result<Option<usize>, BudgetExceeded> {
    let LayerLabels { floor, edge_mask, pivot, .. } = backward.wavefront.labels;
    let simd_level = backward.simd_level;
    let distance = start.manhattan_distance(goal);
    let create_forward_search = || LayerSearch {
        simd_level,
        wavefront: Wavefront::new(LayerLabels::new(floor, edge_mask, pivot), Flow::AwayFromPivot),
        budget: Budget::new(floor, distance, true),
        sources: vec![Source { f_cost: distance, loc: start }],
        f_limit: usize::MAX,
    };
    let goal_cells = to_tile_list(floor, goal);
    let mut cut = Cut { cells: to_tile_list(floor, start), f_cost: distance };
    let mut forward: Option<LayerSearch> = None;
    let helper = LazyCell::new(HelperThread::start);
    let mut is_forward_finished = false;

    let mut progress = backward.expand_until(&cut.cells, min_phase_cost)?;
    while progress == Progress::Paused {
        let phase_cost = min_phase_cost.max(backward.budget.spent_cost() / PHASE_GROWTH_DIVISOR);
        let max_frontier_len = MAX_FRONTIER_RATIO * backward.wavefront.next_layer_seed_count();
        let is_forward_useful = match forward {
            None => is_worth_starting_forward(backward, distance, min_phase_cost),
            Some(_) => !is_forward_finished && cut.cells.len() <= max_frontier_len,
        };
        if !is_forward_useful {
            progress = backward.expand_until(&cut.cells, phase_cost)?;
            continue;
        }
        let (next_cut, backward_result) = helper.join(
            || {
                let forward = forward.get_or_insert_with(create_forward_search);
                find_next_cut(forward, &goal_cells, phase_cost)
            },
            || backward.expand_until(&cut.cells, phase_cost),
        );
        progress = backward_result?;
        // If the backward search has passed the next cut, it is unknown in which layer it did so.
        match next_cut.filter(|cut| !backward.wavefront.labels.contains_any(&cut.cells)) {
            Some(next_cut) if next_cut.cells.is_empty() => return Ok(None),
            Some(next_cut) if progress == Progress::Paused => cut = next_cut,
            _ => is_forward_finished = true,
        }
    }
    if progress == Progress::Exhausted {
        return Ok(None);
    }
    let Wavefront { labels, f_cost, .. } = &mut backward.wavefront;
    let start_f_cost = *f_cost + cut.f_cost - distance;
    if let Some(forward) = &forward {
        let is_layer_sum_odd = (*f_cost / 2 + cut.f_cost / 2) % 2 == 1;
        labels.extend_to_start(&forward.wavefront.labels, cut.cells, is_layer_sum_odd);
    }
    Ok(Some(start_f_cost))
}

/// Returns true if `backward`, whose source is `distance` from the start, has taken so long that
/// a forward search is likely to repay its thread and its allocations.
fn is_worth_starting_forward(
    backward: &LayerSearch,
    distance: usize,
    min_phase_cost: usize,
) -> bool {
    let LayerSearch { wavefront, budget, .. } = backward;
    let floor = wavefront.labels.floor;
    let layer_count = wavefront.f_cost.saturating_sub(distance) / 2 + 1;
    let setup_cost = 2 * min_phase_cost + floor.tiles().len() / TILES_PER_SETUP_COST;
    budget.spent_cost() >= setup_cost
        && budget.labelled_cell_count() / layer_count <= floor.area() / MIN_LAYERS_PER_MAZE
}

/// Advances `forward` for `max_cost`, and returns the cut of its last layer, which is empty
/// if there is no route. Returns `None` if it reaches `goal_cells` first, or exceeds its budget.
fn find_next_cut(forward: &mut LayerSearch, goal_cells: &TileList, max_cost: usize) -> Option<Cut> {
    if forward.expand_until(goal_cells, max_cost).ok()? == Progress::Reached {
        return None;
    }
    let cells = forward.wavefront.iter_next_layer_seeds().collect();
    // The cells of the cut need their labels, so exactly one more layer is expanded.
    forward.expand_until(goal_cells, 1).ok()?;
    Some(Cut { cells, f_cost: forward.wavefront.f_cost })
}
