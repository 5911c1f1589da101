//! The cost model that decides when Hadlock's algorithm falls back to BFS.
//!
//! The unit of cost is the time that the wavefront takes to expand one seed. The model only chooses
//! between exact searches, so no route depends on it.

use crate::bitgrid::BitGrid;

/// The fixed cost of one wavefront round.
const ROUND_COST: usize = 20;
/// The cost of visiting one cell with BFS. It allows for the cells that only BFS visits, because it
/// has no heuristic and searches from one endpoint.
const BFS_CELL_COST: usize = 2;
/// The cost of a seed once a search from the goals alone is known to make a long detour. The
/// heuristic then prunes nothing, and that search may cover several times as many cells as BFS.
const LONG_DETOUR_SEED_COST: usize = 12;

/// The wavefront labels so few cells per round that BFS would be faster.
pub struct BudgetExceeded;

/// A running comparison of the wavefront's cost with that of BFS.
pub struct Budget {
    /// The cost of all rounds so far.
    spent_cost: usize,
    /// The number of cells that those rounds have labelled.
    labelled_cell_count: usize,
    /// The amount by which the rounds may cost more than BFS would have.
    allowance: usize,
    /// The f-cost above which a seed costs [`LONG_DETOUR_SEED_COST`].
    long_detour_f_cost: usize,
}

impl Budget {
    /// Returns the budget for endpoints on `floor` whose Manhattan distance is `distance`.
    /// `is_bidirectional` is true if the search can run from both endpoints.
    pub fn new(floor: &BitGrid, distance: usize, is_bidirectional: bool) -> Self {
        // The initial allowance is a small fraction of what BFS needs to set up and to search.
        let setup_allowance = floor.area() / 512;
        let search_allowance = floor.estimate_bfs_area(distance) / 32;
        let allowance = setup_allowance + search_allowance + 16 * ROUND_COST;
        let long_detour_f_cost = if is_bidirectional { usize::MAX } else { distance * 3 / 2 + 64 };
        Self { spent_cost: 0, labelled_cell_count: 0, allowance, long_detour_f_cost }
    }

    /// Returns the cost of all rounds so far.
    pub fn spent_cost(&self) -> usize {
        self.spent_cost
    }

    /// Returns the number of cells that all rounds so far have labelled.
    pub fn labelled_cell_count(&self) -> usize {
        self.labelled_cell_count
    }

    /// Charges one wavefront round that expanded `seed_count` seeds at `f_cost` and labelled
    /// `cell_count` cells.
    ///
    /// # Errors
    ///
    /// Returns [`BudgetExceeded`] once BFS would be faster, so that the caller falls back to it.
    #[inline(always)]
    pub fn charge_round(
        &mut self,
        f_cost: usize,
        seed_count: usize,
        cell_count: usize,
    ) -> Result<(), BudgetExceeded> {
        let seed_cost = if f_cost > self.long_detour_f_cost { LONG_DETOUR_SEED_COST } else { 1 };
        self.spent_cost += ROUND_COST + seed_cost * seed_count;
        self.labelled_cell_count += cell_count;
        let max_cost = self.allowance + BFS_CELL_COST * self.labelled_cell_count;
        if self.spent_cost > max_cost { Err(BudgetExceeded) } else { Ok(()) }
    }
}
