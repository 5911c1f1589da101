//! A contracted graph whose edges are partitioned by their possible position in a shortest route.
//!
//! An edge is *terminal* at a subgoal if it forms a [taut](crate::search::subgoal::heading) turn
//! with no other edge there. A route can then use it only to begin or to end at that subgoal.
//! Beside a diagonal wall, where each step is a subgoal from which the whole street is visible,
//! nine edges in ten are terminal.

use super::graph::{AdjacencyChunk, NODES_PER_CHUNK, SubgoalGraph, split_into_chunks};
use crate::bitgrid::tile;
use crate::search::subgoal::edge::Edge;
use crate::search::subgoal::grid::{NodeId, NodeLocs, SubgoalGrid};
use crate::search::subgoal::heading::{DiagonalWalls, Heading, HeadingSet, TautTurnTable};
use crate::search::subgoal::open_list::ClosedNode;
use crate::util::parallel;
use std::ops::Range;

/// The data that determines which turns a shortest route can make at an uncontracted node. It is
/// all zero for a contracted node.
#[derive(Clone, Copy, Default)]
struct TurnInfo {
    walls: DiagonalWalls,
    /// The compass directions ([`Heading`]) of the node's edges.
    edge_headings: HeadingSet,
    /// The headings of the edges that are terminal at this node: a shortest route can use them only
    /// to begin or to end here.
    terminal_headings: HeadingSet,
}

/// The position that an edge can have in the part of a route that lies among the uncontracted
/// nodes. An edge is *terminal* at a node if a shortest route can use it only to begin or to end at
/// that node.
#[derive(Clone, Copy, PartialEq)]
enum EdgePosition {
    /// The edge can be anywhere in a shortest route, or leaves a contracted node.
    Any,
    /// A shortest route that uses the edge must end at its target, but need not begin at its
    /// source.
    Last,
    /// A shortest route that uses the edge must begin at its source.
    First,
}

/// The edges of up to [`NODES_PER_CHUNK`] consecutive nodes, partitioned by [`EdgePosition`].
struct PartitionedChunk {
    /// The edges with [`EdgePosition::Any`].
    unrestricted: AdjacencyChunk,
    /// The edges that can only begin or end a route, or `None` if there are none, as in a maze of
    /// narrow corridors.
    terminal: Option<Box<TerminalEdges>>,
}

/// The edges of one chunk with [`EdgePosition::Last`] and with [`EdgePosition::First`].
struct TerminalEdges {
    last: AdjacencyChunk,
    first: AdjacencyChunk,
}

impl PartitionedChunk {
    /// Partitions `chunk`, which holds the edges of `nodes`. `turn_infos` is indexed by node id.
    fn new(nodes: Range<NodeId>, chunk: &AdjacencyChunk, turn_infos: &[TurnInfo]) -> Self {
        let is_terminal = |node: NodeId, heading: Heading| {
            turn_infos[node as usize].terminal_headings & heading.bit_mask() != 0
        };
        let classify_edge = |source: NodeId, edge: &Edge| {
            let is_core = turn_infos[source as usize].edge_headings != 0;
            if is_terminal(source, edge.heading()) {
                EdgePosition::First
            } else if is_core && is_terminal(edge.target, edge.back_heading()) {
                EdgePosition::Last
            } else {
                EdgePosition::Any
            }
        };
        let edge_count = nodes.clone().map(|node| chunk.edges(node).len()).sum();
        let select_edges = |position| {
            AdjacencyChunk::new(nodes.clone(), edge_count, |node, selected| {
                let edges = chunk.edges(node).iter();
                selected.extend(edges.filter(|edge| classify_edge(node, edge) == position));
            })
        };
        let [unrestricted, last, first] =
            [EdgePosition::Any, EdgePosition::Last, EdgePosition::First].map(select_edges);
        let has_terminal_edges = !last.is_empty() || !first.is_empty();
        let terminal = has_terminal_edges.then(|| Box::new(TerminalEdges { last, first }));
        Self { unrestricted, terminal }
    }
}

/// A contracted subgoal graph that enumerates only the edges by which a shortest route can
/// continue: those that form a [taut](crate::search::subgoal::heading) turn.
pub struct TautGraph {
    chunks: Vec<PartitionedChunk>,
    /// The [`TurnInfo`] of each node, indexed by node id.
    turn_infos: Vec<TurnInfo>,
    taut_turns: &'static TautTurnTable,
}

impl TautGraph {
    /// Partitions the edges of the contracted `graph` by [`EdgePosition`]. `core_nodes` are the
    /// nodes that were not contracted.
    pub fn new(
        graph: SubgoalGraph,
        core_nodes: &[NodeId],
        grid: &SubgoalGrid,
        locs: &NodeLocs,
    ) -> Self {
        let (taut_turns, node_count) = (grid.taut_turns, grid.node_count());
        let mut turn_infos = vec![TurnInfo::default(); node_count];
        for &node in core_nodes {
            let walls = grid.get_diagonal_walls(locs.get(node));
            let edge_headings =
                graph.edges(node).iter().fold(0, |set, edge| set | edge.heading().bit_mask());
            let terminal_headings = tile::iter_set_bits(u64::from(edge_headings))
                .map(|bit_index| Heading(bit_index as u8))
                .filter(|&heading| {
                    taut_turns.get_taut_headings(walls, heading) & edge_headings == 0
                })
                .map(Heading::bit_mask)
                .sum();
            turn_infos[node as usize] = TurnInfo { walls, edge_headings, terminal_headings };
        }
        let work_cells = 50 * node_count;
        let jobs = split_into_chunks(node_count).zip(graph.chunks);
        let chunks = parallel::map_if_large(work_cells, jobs, |(nodes, chunk)| {
            PartitionedChunk::new(nodes, &chunk, &turn_infos)
        });
        Self { chunks, turn_infos, taut_turns }
    }

    pub fn node_count(&self) -> usize {
        self.turn_infos.len()
    }

    /// Returns the edges of the contracted `node`, which all lead to nodes that were contracted
    /// later or never.
    #[inline(always)]
    pub fn upward_edges(&self, node: NodeId) -> &[Edge] {
        self.chunks[node as usize / NODES_PER_CHUNK].unrestricted.edges(node)
    }

    /// Returns the headings of the edges by which a shortest route can leave the uncontracted
    /// `node`, if its predecessor lies at `back_heading`.
    #[inline(always)]
    pub fn get_taut_headings(&self, node: NodeId, back_heading: Heading) -> HeadingSet {
        let turn_info = &self.turn_infos[node as usize];
        self.taut_turns.get_taut_headings(turn_info.walls, back_heading) & turn_info.edge_headings
    }

    /// Returns true if a shortest route whose predecessor lies at `back_heading` can leave `node`
    /// by one of its [`TurnInfo::terminal_headings`]. That requires a route whose endpoint lies
    /// just around the wall corner at `node`.
    #[inline(always)]
    pub fn has_taut_terminal_edge(&self, node: NodeId, back_heading: Heading) -> bool {
        self.get_taut_headings(node, back_heading)
            & self.turn_infos[node as usize].terminal_headings
            != 0
    }

    /// Calls `visit_edge` for each edge by which a shortest route can leave the uncontracted node
    /// `source`. Edges with [`EdgePosition::Last`] may be omitted unless `include_last_edges` is
    /// true.
    #[inline(always)]
    pub fn for_each_taut_edge(
        &self,
        source: ClosedNode,
        include_last_edges: bool,
        mut visit_edge: impl FnMut(Edge),
    ) {
        let ClosedNode { node, back_heading, .. } = source;
        let chunk = &self.chunks[node as usize / NODES_PER_CHUNK];
        let headings = self.get_taut_headings(node, back_heading);
        let include_first_edges = self.has_taut_terminal_edge(node, back_heading);
        visit_matching_edges(chunk.unrestricted.edges(node), headings, &mut visit_edge);
        if (include_first_edges || include_last_edges)
            && let Some(TerminalEdges { last, first }) = chunk.terminal.as_deref()
        {
            visit_matching_edges(last.edges(node), headings, &mut visit_edge);
            if include_first_edges {
                visit_matching_edges(first.edges(node), headings, &mut visit_edge);
            }
        }
    }
}

/// Calls `visit_edge` for each of `edges` whose heading is in `headings`.
///
/// A branch per edge would often be mispredicted, so the matches are first collected in a bit mask.
#[inline(always)]
fn visit_matching_edges(edges: &[Edge], headings: HeadingSet, visit_edge: &mut impl FnMut(Edge)) {
    let match_bit = |edge: &Edge| u64::from(edge.heading().bit_mask() & headings != 0);
    for batch in edges.chunks(64) {
        let match_mask = batch.iter().rfold(0, |mask, edge| mask << 1 | match_bit(edge));
        for index in tile::iter_set_bits(match_mask) {
            visit_edge(batch[index]);
        }
    }
}
