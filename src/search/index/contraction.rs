//! Node contraction, which removes dead ends and corridors from the subgoal graph.
//!
//! A node of low degree is removed, and its neighbours are joined by *shortcuts* that cost as much
//! as the paths through it, so no distance changes. The node keeps its own edges, which now lead
//! *upward*: to nodes that are contracted later or never. The latter form the *core*. Between any
//! two nodes, some shortest route goes upward, through the core, and downward. A perfect maze has
//! no core.

use super::graph::SubgoalGraph;
use crate::search::subgoal::edge::Edge;
use crate::search::subgoal::grid::NodeId;

/// The maximum degree of a node that is contracted (replaced by edges between its neighbours). A
/// higher degree would add many more edges than the contraction removes.
const MAX_CONTRACTED_DEGREE: usize = 4;
/// The limit on the rounds of [`contract_graph`], and so on the number of edges in a path that
/// leads from each node to one that is contracted later.
const MAX_ROUNDS: u8 = 100;

/// The entry of [`Contraction::node_levels`] for a core node: one that is never contracted. It
/// exceeds the level of every contracted node.
pub const CORE_LEVEL: u8 = u8::MAX;

/// The result of [`contract_graph`].
pub struct Contraction {
    /// The nodes that were not contracted, in ascending order.
    pub core_nodes: Vec<NodeId>,
    /// The *level* of each node: the round in which it was contracted, or [`CORE_LEVEL`].
    pub node_levels: Vec<u8>,
}

/// Contracts `graph` in place, by replacing nodes of low degree with edges between their
/// neighbours, until a round removes at most 1% of the remaining nodes.
///
/// Each round contracts an independent set, so it halves a corridor, and a path toward
/// later-contracted nodes has few edges.
pub fn contract_graph(graph: &mut SubgoalGraph) -> Contraction {
    let node_count = graph.node_count();
    let mut core_nodes: Vec<NodeId> = (0..node_count as NodeId).collect();
    let mut node_levels = vec![CORE_LEVEL; node_count];
    // Whether a neighbour of each node is contracted in the current round.
    let mut has_contracted_neighbour = vec![false; node_count];
    let mut edge_buffer = Vec::new();
    for round in 0..MAX_ROUNDS {
        let previous_count = core_nodes.len();
        core_nodes.retain(|&node| {
            let should_contract =
                !has_contracted_neighbour[node as usize] && is_contractible(graph.edges(node));
            if should_contract {
                node_levels[node as usize] = round;
                for edge in graph.edges(node) {
                    has_contracted_neighbour[edge.target as usize] = true;
                }
            }
            !should_contract
        });
        for &node in &core_nodes {
            if std::mem::take(&mut has_contracted_neighbour[node as usize]) {
                add_shortcuts(graph, node, &node_levels, &mut edge_buffer);
            }
        }
        let contracted_count = previous_count - core_nodes.len();
        if 100 * contracted_count <= previous_count {
            break;
        }
    }
    Contraction { core_nodes, node_levels }
}

/// Returns true if a node with these `edges` has a low degree, and no edge that joins two of its
/// neighbours can overflow the cost of an edge.
fn is_contractible(edges: &[Edge]) -> bool {
    edges.len() <= MAX_CONTRACTED_DEGREE
        && edges.iter().all(|edge| edge.cost() <= Edge::MAX_COST / 2)
}

/// Replaces each edge from `node` to a contracted neighbour by direct edges to that neighbour's
/// other neighbours, and keeps only the cheapest edge to each target. `edge_buffer` is scratch
/// space.
fn add_shortcuts(
    graph: &mut SubgoalGraph,
    node: NodeId,
    node_levels: &[u8],
    edge_buffer: &mut Vec<Edge>,
) {
    edge_buffer.clear();
    for &edge in graph.edges(node) {
        if node_levels[edge.target as usize] == CORE_LEVEL {
            edge_buffer.push(edge);
        } else {
            let next_edges = graph.edges(edge.target).iter().filter(|next| next.target != node);
            edge_buffer.extend(next_edges.map(|&next| edge.concat(next)));
        }
    }
    // Both endpoints must keep the same one of several equally cheap edges, so the tie-breaker is
    // equal for an edge and its reverse.
    let tie_breaker = |edge: &Edge| {
        let (heading, back_heading) = (edge.heading().0, edge.back_heading().0);
        if node < edge.target { (heading, back_heading) } else { (back_heading, heading) }
    };
    edge_buffer.sort_unstable_by_key(|edge| (edge.target, edge.cost(), tie_breaker(edge)));
    edge_buffer.dedup_by_key(|edge| edge.target);
    graph.set_edges(node, edge_buffer);
}
