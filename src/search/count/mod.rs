//! Counting routes without enumerating them.

mod junction_graph;
mod line_sweep;
mod number;
mod simpath;

pub use number::Count;

use super::problem::SearchProblem;
use super::pruning::{ExactDistance, PruningRule};
use crate::bitgrid::BitGrid;
use crate::geometry::{Direction, Loc};
use junction_graph::JunctionGraph;

/// The reason why routes could not be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// Counting would exceed a time or memory limit.
    #[error("too many routes to count: the maze's junction graph exceeds the time or memory limit")]
    LimitExceeded,
    /// The solver uses octile diagonals, which counting does not support.
    #[error("octile routes cannot be counted")]
    UnsupportedDiagonal,
}

/// Returns the number of shortest routes of `problem`, by dynamic programming over BFS layers.
///
/// The count of a cell is the sum of the counts of its predecessors, so only two layers are stored.
/// At a layer of one cell, through which every route passes, the count is saved as a factor of the
/// result and restarts at 1, which keeps the numbers small.
pub fn count_shortest_routes(floor: &BitGrid, problem: SearchProblem) -> Count {
    let Some(mut rule) = ExactDistance::new(floor, problem, &mut ()) else { return Count::from(0) };
    let directions = &problem.order.moves()[..problem.move_count()];
    let mut layer = vec![(problem.start, Count::from(1))];
    let mut next_layer = Vec::new();
    // The moves into the next layer, as the target cell and the index of the source in `layer`.
    let mut edges: Vec<(Loc, usize)> = Vec::new();
    // For each cell of `layer`, the number of `edges` that still need its count.
    let mut pending_edge_counts = Vec::new();
    let mut factors = Vec::new();
    for depth in 1..=rule.route_length() {
        edges.clear();
        for &direction in directions {
            let targets = layer.iter().map(|(source, _)| source.step(direction)).zip(0..);
            edges.extend(targets.filter(|&(target, _)| rule.try_enter(target, depth, None)));
        }
        // In a corridor, the only cell of the layer advances and keeps its count.
        if let ([(target, _)], [(loc, _)]) = (&edges[..], &mut layer[..]) {
            *loc = *target;
            continue;
        }
        // The edges of each direction are already sorted, and the stable sort merges such runs.
        edges.sort();
        pending_edge_counts.resize(layer.len(), 0_u8);
        edges.iter().for_each(|&(_, source_index)| pending_edge_counts[source_index] += 1);
        next_layer.clear();
        for incoming_edges in edges.chunk_by(|(left, _), (right, _)| left == right) {
            incoming_edges
                .iter()
                .for_each(|&(_, source_index)| pending_edge_counts[source_index] -= 1);
            let (target, first_source_index) = incoming_edges[0];
            let first_count = &mut layer[first_source_index].1;
            let mut count = match pending_edge_counts[first_source_index] {
                0 => std::mem::replace(first_count, Count::from(0)),
                _ => first_count.clone(),
            };
            for &(_, source_index) in &incoming_edges[1..] {
                count += &layer[source_index].1;
            }
            next_layer.push((target, count));
        }
        std::mem::swap(&mut layer, &mut next_layer);
        if let [(_, count)] = &mut layer[..] {
            factors.push(std::mem::replace(count, Count::from(1)));
        }
    }
    let mut last_layer_sum = Count::from(0);
    layer.iter().for_each(|(_, count)| last_layer_sum += count);
    factors.push(last_layer_sum);
    multiply_factors(factors)
}

/// Returns the product of `factors`, which must not be empty.
///
/// The factors are multiplied as a balanced tree, because big integers of similar size multiply
/// fastest.
fn multiply_factors(mut factors: Vec<Count>) -> Count {
    let multiply_pair = |pair: &[Count]| match pair {
        [left, right] => left * right,
        unpaired => unpaired[0].clone(),
    };
    while factors.len() > 1 {
        factors = factors.chunks(2).map(multiply_pair).collect();
    }
    factors.swap_remove(0)
}

/// Returns the number of routes of `problem` that repeat no cell.
///
/// # Errors
///
/// Returns [`CountError::LimitExceeded`] if the junction graph or the states of Knuth's [`simpath`]
/// algorithm exceed a limit.
pub fn count_simple_routes(floor: &BitGrid, problem: SearchProblem) -> Result<Count, CountError> {
    let is_excluded = |&direction: &Direction| problem.directions.excludes(direction);
    if let Some(backward) = Direction::STRAIGHT.into_iter().find(is_excluded) {
        return Ok(line_sweep::count_routes(floor, problem, backward));
    }
    let graph = JunctionGraph::build(floor, problem).ok_or(CountError::LimitExceeded)?;
    simpath::count_paths(&graph).ok_or(CountError::LimitExceeded)
}
