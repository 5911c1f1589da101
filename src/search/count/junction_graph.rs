//! The reduction of a maze to a graph with the same number of simple routes, but without corridors
//! and dead ends.

use super::number::Count;
use crate::bitgrid::{BitGrid, EdgeMask, SparseSet};
use crate::geometry::{Diagonal, Direction, Loc};
use crate::search::distance::find_reachable_cells;
use crate::search::problem::SearchProblem;
use crate::search::reduce::{Reduction, reduce_problem};
use fearless_simd::Level;
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// The maximum number of nodes of a [`JunctionGraph`] before those of low degree are removed. The
/// limit bounds the memory of the graph.
const MAX_NODE_COUNT: usize = 1_500_000;

/// The node of the start cell.
pub const START_NODE: usize = 0;
/// The node of all goal cells. They are merged, because a route ends at the first goal it reaches.
pub const GOAL_NODE: usize = 1;

/// An element of a node's adjacency list.
pub struct Edge {
    /// The node at the other end.
    pub target: usize,
    /// The number of distinct paths in the maze that the edge represents.
    pub multiplicity: Count,
}

/// An undirected graph whose nodes are the start, the goals and the junctions of a maze.
pub struct JunctionGraph {
    /// The cell of each node. For [`GOAL_NODE`], it is the first goal.
    pub locs: Vec<Loc>,
    /// The adjacency list of each node. The list of [`GOAL_NODE`] is empty: no route continues from
    /// a goal, and the node may have any number of neighbours.
    pub edges: Vec<Vec<Edge>>,
}

impl JunctionGraph {
    /// Returns the simplified graph of `problem`, or `None` if it exceeds [`MAX_NODE_COUNT`].
    pub fn build(floor: &BitGrid, problem: SearchProblem) -> Option<Self> {
        let locs = vec![problem.start, problem.goals[0]];
        let mut graph = Self { locs, edges: vec![Vec::new(), Vec::new()] };
        let floor = if problem.diagonal == Diagonal::None {
            match reduce_problem(Level::new(), floor, EdgeMask::AllOpen, problem) {
                Reduction::Solved(_) => {
                    graph.add_edge(START_NODE, GOAL_NODE, &Count::from(1));
                    return Some(graph);
                }
                Reduction::WalledOff => return Some(graph),
                Reduction::Unsolved { floor, .. } => floor,
            }
        } else {
            Cow::Borrowed(floor)
        };
        let start_component = find_reachable_cells(&floor, &[problem.start], problem.diagonal);
        if problem.goals.iter().any(|&goal| start_component.get(goal)) {
            graph.add_corridors(&start_component, problem)?;
            graph.contract_low_degree_nodes();
        }
        Some(graph)
    }

    /// Adds a node for each junction of `floor`, and an edge for each corridor between two nodes.
    /// Returns `None` if the graph exceeds [`MAX_NODE_COUNT`].
    fn add_corridors(&mut self, floor: &BitGrid, problem: SearchProblem) -> Option<()> {
        let goals = SparseSet::new(floor, problem.goals.iter().copied());
        let directions = &Direction::ALL[..problem.move_count()];
        let floor_neighbours = |loc: Loc| {
            let neighbours = directions.iter().map(move |&direction| loc.step(direction));
            neighbours.filter(|&neighbour| floor.get(neighbour))
        };
        let is_corridor_cell = |loc: Loc| {
            loc != problem.start
                && !goals.contains(floor, loc)
                && floor_neighbours(loc).count() == 2
        };
        let mut node_by_loc = FxHashMap::from_iter([(problem.start, START_NODE)]);
        let mut worklist = vec![START_NODE];
        while let Some(source) = worklist.pop() {
            for corridor_entrance in floor_neighbours(self.locs[source]) {
                let (mut previous, mut loc) = (self.locs[source], corridor_entrance);
                while is_corridor_cell(loc) {
                    let next = floor_neighbours(loc).find(|&neighbour| neighbour != previous)?;
                    (previous, loc) = (loc, next);
                }
                let target = if goals.contains(floor, loc) {
                    GOAL_NODE
                } else if loc != problem.start && floor_neighbours(loc).count() == 1 {
                    // A dead end is on no route.
                    continue;
                } else {
                    *node_by_loc.entry(loc).or_insert_with(|| {
                        let node = self.add_node(loc);
                        worklist.push(node);
                        node
                    })
                };
                // A corridor is traversed from both ends, unless one is a goal. Add it only once.
                if target == GOAL_NODE || target < source {
                    self.add_edge(source, target, &Count::from(1));
                }
            }
            if self.locs.len() > MAX_NODE_COUNT {
                return None;
            }
        }
        Some(())
    }

    /// Adds a node without edges for the cell `loc`, and returns its index.
    fn add_node(&mut self, loc: Loc) -> usize {
        self.locs.push(loc);
        self.edges.push(Vec::new());
        self.locs.len() - 1
    }

    /// Adds an edge of `multiplicity` between `first_node` and `second_node`.
    ///
    /// A simple route uses at most one of two parallel edges, so they are merged by adding their
    /// multiplicities.
    fn add_edge(&mut self, first_node: usize, second_node: usize, multiplicity: &Count) {
        for (source, target) in [(first_node, second_node), (second_node, first_node)] {
            if source == GOAL_NODE {
                continue;
            }
            match self.edges[source].iter_mut().find(|edge| edge.target == target) {
                Some(parallel_edge) => parallel_edge.multiplicity += multiplicity,
                None => {
                    self.edges[source].push(Edge { target, multiplicity: multiplicity.clone() })
                }
            }
        }
    }

    /// Repeatedly removes each junction of degree 1, and replaces each junction of degree 2 by an
    /// edge whose multiplicity is the product of its two edges' multiplicities.
    fn contract_low_degree_nodes(&mut self) {
        let mut worklist: Vec<_> = (0..self.edges.len()).collect();
        while let Some(node) = worklist.pop() {
            if node == START_NODE || node == GOAL_NODE || self.edges[node].len() > 2 {
                continue;
            }
            let removed_edges = std::mem::take(&mut self.edges[node]);
            for &Edge { target: neighbour, .. } in &removed_edges {
                self.edges[neighbour].retain(|edge| edge.target != node);
                worklist.push(neighbour);
            }
            if let [first_edge, second_edge] = &removed_edges[..] {
                let multiplicity = &first_edge.multiplicity * &second_edge.multiplicity;
                self.add_edge(first_edge.target, second_edge.target, &multiplicity);
            }
        }
    }
}
