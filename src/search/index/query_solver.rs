//! Answers a list of queries, and builds an index first if the list is long enough to repay it.

use super::prepared::Prepared;
use super::size_estimate::SizeEstimate;
use crate::geometry::{Diagonal, Length};
use crate::model::{Maze, Query, Route};
use crate::search::solver::Solver;
use crate::util::parallel;

/// The greatest number of queries that are answered in parallel before any answer is yielded.
const MAX_BATCH_QUERIES: usize = 4096;
/// A batch of routes is made smaller if its routes could contain more than this many cells in all.
const MAX_BATCH_ROUTE_CELLS: usize = 1 << 28;
/// The time to build a [`Prepared`] index, as a number of searches of the whole maze.
const INDEX_COST_IN_FULL_SEARCHES: usize = 50;
/// The additional time to build a [`Prepared`] index per [uncontracted
/// node](SizeEstimate::core_node_count), as a number of searched cells.
const INDEX_COST_CELLS_PER_CORE_NODE: u64 = 1000;
/// One query in this many is solved in advance to estimate the cost of the list. That wastes
/// little time, and yet no single query can decide that an index is built.
const QUERIES_PER_SAMPLE: usize = 32;

/// Answers queries in order, on all of the machine's threads.
///
/// It builds a [`Prepared`] maze if individual searches would take longer. It estimates the time of
/// those searches from a sample of the routes and not from elapsed time, so the same input gives
/// the same routes.
#[derive(Clone, Copy, Debug)]
pub struct QuerySolver<'a> {
    maze: &'a Maze,
    solver: Solver,
    queries: &'a [Query],
}

/// An iterator over the answers of a [`QuerySolver`], which also reports how they are computed.
#[derive(Debug)]
pub struct QueryAnswers<I> {
    answers: I,
    solver: Option<Solver>,
}

impl<I> QueryAnswers<I> {
    /// Returns the solver that runs for each query, or `None` if a [`Prepared`] index answers them.
    /// For lengths, it may be a faster solver than the requested one.
    pub fn solver(&self) -> Option<Solver> {
        self.solver
    }
}

impl<I: Iterator> Iterator for QueryAnswers<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.answers.next()
    }
}

impl<'a> QuerySolver<'a> {
    /// Returns a solver for `queries` on `maze`. Nothing is searched until [`Self::routes`] or
    /// [`Self::lengths`] is called.
    pub fn new(maze: &'a Maze, solver: Solver, queries: &'a [Query]) -> Self {
        Self { maze, solver, queries }
    }

    /// Returns the route for each query, or `None` for a query that has none.
    pub fn routes(self) -> QueryAnswers<impl Iterator<Item = Option<Route>>> {
        let prepared = self.solver.can_use_index().then(|| self.prepare_if_faster()).flatten();
        let max_route_cells = self.maze.floor.area().max(1);
        let batch_size = (MAX_BATCH_ROUTE_CELLS / max_route_cells).clamp(2, MAX_BATCH_QUERIES);
        let solver = prepared.is_none().then_some(self.solver);
        let answers = self.answer_in_batches(batch_size, move |query| match &prepared {
            Some(prepared) => prepared.route(query.start, query.goal),
            None => self.solve_without_index(query),
        });
        QueryAnswers { answers, solver }
    }

    /// Returns the length of each route of [`Self::routes`]. Lengths are faster to compute than
    /// routes.
    pub fn lengths(mut self) -> QueryAnswers<impl Iterator<Item = Option<Length>>> {
        let mut prepared = None;
        if self.solver.is_optimal() {
            // All shortest routes have the same length, so the fastest solver can replace this one.
            self.solver = self.solver.to_fastest();
            prepared = self.prepare_if_faster();
        }
        let solver = prepared.is_none().then_some(self.solver);
        let answers = self.answer_in_batches(MAX_BATCH_QUERIES, move |query| match &prepared {
            Some(prepared) => prepared.length(query.start, query.goal),
            None => Some(self.solve_without_index(query)?.length()),
        });
        QueryAnswers { answers, solver }
    }

    /// Lazily applies `answer_query` to the queries, in parallel batches of `batch_size`.
    fn answer_in_batches<T: Send>(
        self,
        batch_size: usize,
        answer_query: impl Fn(&Query) -> T + Sync,
    ) -> impl Iterator<Item = T> {
        let max_searched_cells = self.maze.floor.area().saturating_mul(self.queries.len());
        let batches = self.queries.chunks(batch_size);
        batches
            .flat_map(move |batch| parallel::map_if_large(max_searched_cells, batch, &answer_query))
    }

    fn solve_without_index(self, query: &Query) -> Option<Route> {
        self.solver.solve(self.maze, query.start, &[query.goal])
    }

    /// Builds an index if a sample of the queries predicts that individual searches would be slower.
    fn prepare_if_faster(self) -> Option<Prepared<&'a Maze>> {
        // The index assumes that every move is reversible.
        if self.solver.directions().is_restricted() {
            return None;
        }
        // So few queries would not repay an index even if each searched the whole maze.
        if self.queries.len() < INDEX_COST_IN_FULL_SEARCHES {
            return None;
        }
        // The sample runs backward, because a sorted list ends with its long routes, and those
        // reach the threshold soonest.
        let mut sample =
            self.queries.iter().rev().skip(QUERIES_PER_SAMPLE / 2).step_by(QUERIES_PER_SAMPLE);
        let mut estimated_cells = 0_u64;
        // Solves only as much of the sample as the comparison needs.
        let mut search_cost_reaches = |threshold_cells: u64| {
            while estimated_cells < threshold_cells
                && let Some(&query) = sample.next()
            {
                estimated_cells +=
                    QUERIES_PER_SAMPLE as u64 * self.estimate_searched_cells(query) as u64;
            }
            estimated_cells >= threshold_cells
        };
        let base_cost_cells = INDEX_COST_IN_FULL_SEARCHES as u64 * self.maze.floor.area() as u64;
        if !search_cost_reaches(base_cost_cells) {
            return None;
        }
        let is_worth_building = |size: SizeEstimate| {
            search_cost_reaches(
                base_cost_cells + INDEX_COST_CELLS_PER_CORE_NODE * size.core_node_count,
            )
        };
        Prepared::try_with_index(self.maze, self.solver.diagonal(), is_worth_building)
    }

    /// Solves one query, and returns the approximate number of cells that its search visits.
    fn estimate_searched_cells(self, Query { start, goal }: Query) -> usize {
        let (maze, diagonal) = (self.maze, self.solver.diagonal());
        if !maze.is_floor(start) || !maze.is_floor(goal) {
            return 0;
        }
        let Some(route) = Solver::fastest(diagonal).solve(maze, start, &[goal]) else {
            return maze.floor.area();
        };
        // A route without a detour, or of at most two legs with diagonals, needs almost no search.
        let is_direct = match diagonal {
            Diagonal::None => route.len() == start.manhattan_distance(goal),
            _ => route.legs().nth(2).is_none(),
        };
        if is_direct { 0 } else { maze.floor.estimate_bfs_area(route.len()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Loc;

    const SHORT_QUERY: Query = Query { start: Loc::new(0, 49), goal: Loc::new(0, 48) };
    /// A query whose route goes around the wall of the maze in [`is_index_built`].
    const LONG_QUERY: Query = Query { start: Loc::new(0, 49), goal: Loc::new(0, 51) };

    /// Returns true if `queries` get an index, on a maze with a wall in column 50 of all rows but
    /// the last.
    fn is_index_built(queries: &[Query]) -> bool {
        let maze = Maze::from_fn(99, 99, |loc| loc.col != 50 || loc.row == 98).unwrap();
        let query_solver = QuerySolver::new(&maze, Solver::fastest(Diagonal::Octile), queries);
        query_solver.prepare_if_faster().is_some()
    }

    #[test]
    fn single_long_query_builds_no_index() {
        for offset in 0..17 {
            let mut queries = vec![SHORT_QUERY; 3000];
            queries[offset] = LONG_QUERY;
            assert!(!is_index_built(&queries), "long query at index {offset}");
        }
    }

    #[test]
    fn periodic_long_queries_build_an_index_at_every_offset() {
        for offset in 0..17 {
            let mut queries = vec![SHORT_QUERY; 3000];
            queries.iter_mut().skip(offset).step_by(17).for_each(|query| *query = LONG_QUERY);
            assert!(is_index_built(&queries), "every 17th query from index {offset} is long");
        }
    }
}
