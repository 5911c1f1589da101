//! One search of [Hadlock's algorithm](super::hadlock), which can be paused between two layers.

use super::budget::{Budget, BudgetExceeded};
use super::labels::TileList;
use super::wavefront::Wavefront;
use crate::geometry::Loc;
use fearless_simd::{Level, Simd, dispatch};

/// A cell at which a search begins.
#[derive(Clone, Copy)]
pub struct Source {
    /// The f-cost of the layer to which `loc` belongs.
    pub f_cost: usize,
    pub loc: Loc,
}

/// The reason why [`LayerSearch::expand_until`] has returned.
#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    /// The last layer is the first that contains a target.
    Reached,
    /// There is no further layer below the f-cost limit.
    Exhausted,
    /// The search has reached its cost limit, and can be resumed.
    Paused,
}

/// A [`Wavefront`] with its remaining sources and its [`Budget`].
pub struct LayerSearch<'a> {
    pub simd_level: Level,
    pub wavefront: Wavefront<'a>,
    pub budget: Budget,
    /// The sources that belong to no layer yet, in descending order of f-cost.
    pub sources: Vec<Source>,
    /// No layer with this f-cost or a higher one is expanded.
    pub f_limit: usize,
}

impl LayerSearch<'_> {
    /// Expands whole layers until one contains a cell of `targets`, or until they have cost
    /// `max_cost`, in the unit of the [`Budget`].
    ///
    /// # Errors
    ///
    /// Returns [`BudgetExceeded`] if the corridors are so narrow that BFS would be faster.
    pub fn expand_until(
        &mut self,
        targets: &TileList,
        max_cost: usize,
    ) -> Result<Progress, BudgetExceeded> {
        let cost_limit = self.budget.spent_cost().saturating_add(max_cost);
        while self.budget.spent_cost() < cost_limit {
            let next_source_f_cost = self.sources.last().map(|source| source.f_cost);
            match self.wavefront.next_f_cost().or(next_source_f_cost) {
                Some(f_cost) if f_cost < self.f_limit => self.wavefront.begin_layer(f_cost),
                _ => return Ok(Progress::Exhausted),
            }
            dispatch!(self.simd_level, simd => self.expand_layer(simd))?;
            if self.wavefront.labels.contains_any(targets) {
                return Ok(Progress::Reached);
            }
        }
        Ok(Progress::Paused)
    }

    /// Labels all cells of the layer that the wavefront has just begun.
    #[inline(always)]
    fn expand_layer<S: Simd>(&mut self, simd: S) -> Result<(), BudgetExceeded> {
        let Self { wavefront, budget, .. } = self;
        while let Some(source) = self.sources.pop_if(|source| source.f_cost == wavefront.f_cost) {
            wavefront.push_seed(source.loc);
        }
        while let seed_count @ 1.. = wavefront.seed_count() {
            let cell_count = wavefront.expand_round(simd);
            budget.charge_round(wavefront.f_cost, seed_count, cell_count)?;
        }
        Ok(())
    }
}
