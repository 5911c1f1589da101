//! Knuth's Simpath algorithm, which counts the simple paths of a graph in one pass over its edges.
//!
//! Each edge in turn is either included or excluded. The included edges form disjoint *fragments*
//! of a path. The remaining choices depend only on how those fragments meet the *frontier*: the
//! nodes that have both processed and unprocessed edges. So all choices that give the same frontier
//! state are counted together.

use super::junction_graph::{Edge, GOAL_NODE, JunctionGraph, START_NODE};
use super::number::Count;
use crate::geometry::Loc;
use rustc_hash::FxHashMap;

/// The maximum total weight of the states at one edge, which bounds memory. See [`compute_state_cost`].
const MAX_STEP_WEIGHT: u64 = 1_500_000;
/// The maximum total weight of the states at all edges, which bounds the running time.
const MAX_TOTAL_WEIGHT: u64 = 60_000_000;

/// The width of one `MATE_*` value in a [`FrontierState`].
const BITS_PER_SLOT: usize = 5;
/// The maximum number of nodes in the frontier: the nodes that have both processed and unprocessed
/// edges.
const SLOT_COUNT: usize = u128::BITS as usize / BITS_PER_SLOT;

/// The [`FrontierState`] value of a node that no included edge touches.
const MATE_UNUSED: usize = 0;
/// The [`FrontierState`] value of a node that has two included edges, and so can take no further
/// edge.
const MATE_INTERIOR: usize = 1;
/// The [`FrontierState`] value of one end of a partial path whose other end is the start or the
/// goal.
const MATE_TERMINAL: usize = 2;
/// `MATE_SLOT_BASE + slot` is the [`FrontierState`] value of one end of a partial path whose other
/// end is in `slot`.
const MATE_SLOT_BASE: usize = 3;

/// Knuth's mate table, packed into one integer: a `MATE_*` value for each *slot*, which tells how
/// the included edges meet the node in that slot. A node occupies one slot for as long as it has
/// both processed and unprocessed edges.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct FrontierState(u128);

/// The result of including an edge in a [`FrontierState`].
enum Inclusion {
    /// The edge creates a branch or a cycle, or completes the path while another partial path
    /// remains.
    Invalid,
    /// The included edges are exactly one path from the start to the goal.
    CompletePath,
    /// The included edges are still disjoint partial paths, with this state.
    Partial(FrontierState),
}

impl FrontierState {
    /// Returns the `MATE_*` value of the node in `slot`.
    fn get_mate(self, slot: usize) -> usize {
        (self.0 >> (BITS_PER_SLOT * slot)) as usize % (1 << BITS_PER_SLOT)
    }

    /// Returns this state with the value of `slot` replaced by `mate`.
    fn with_mate(self, slot: usize, mate: usize) -> Self {
        let changed_bits = (self.get_mate(slot) ^ mate) as u128;
        Self(self.0 ^ changed_bits << (BITS_PER_SLOT * slot))
    }

    /// Returns this state with the value of each of `slots` replaced by `mate`.
    fn with_mate_in_slots(self, slots: &[usize], mate: usize) -> Self {
        slots.iter().fold(self, |state, &slot| state.with_mate(slot, mate))
    }

    /// Returns true if the node in `slot` is an end of a partial path.
    fn is_fragment_end(self, slot: usize) -> bool {
        self.get_mate(slot) > MATE_INTERIOR
    }

    /// Returns the result of including the edge between the nodes in the two `slots`.
    fn include_edge(self, slots: [usize; 2]) -> Inclusion {
        // An unused node acts as a fragment whose other end is the node itself.
        let [first_mate, second_mate] = slots.map(|slot| match self.get_mate(slot) {
            MATE_UNUSED => MATE_SLOT_BASE + slot,
            mate => mate,
        });
        let creates_branch = first_mate == MATE_INTERIOR || second_mate == MATE_INTERIOR;
        let creates_cycle = first_mate == MATE_SLOT_BASE + slots[1];
        if creates_branch || creates_cycle {
            return Inclusion::Invalid;
        }
        let joined = self.with_mate(slots[0], MATE_INTERIOR).with_mate(slots[1], MATE_INTERIOR);
        if first_mate == MATE_TERMINAL && second_mate == MATE_TERMINAL {
            let has_other_fragment = (0..SLOT_COUNT).any(|slot| joined.is_fragment_end(slot));
            return if has_other_fragment { Inclusion::Invalid } else { Inclusion::CompletePath };
        }
        // The two far ends become each other's mates. A terminal has no slot to update.
        let update_far_end = |state: Self, far_end: usize, mate| {
            far_end.checked_sub(MATE_SLOT_BASE).map_or(state, |slot| state.with_mate(slot, mate))
        };
        let joined = update_far_end(joined, first_mate, second_mate);
        Inclusion::Partial(update_far_end(joined, second_mate, first_mate))
    }
}

/// One edge of the graph, with the nodes that enter or leave the [`FrontierState`] when the edge is
/// processed.
struct EdgeStep<'a> {
    /// The [`FrontierState`] slots of the edge's two nodes.
    slots: [usize; 2],
    /// The number of distinct paths in the maze that the edge represents.
    multiplicity: &'a Count,
    /// The [`FrontierState`] slots that are assigned to the start or the goal, because this is that
    /// node's first edge.
    terminal_slots: Vec<usize>,
    /// The [`FrontierState`] slots that become free, because this is the last edge of their nodes.
    released_slots: Vec<usize>,
}

/// An order in which to process all edges.
struct EdgeSchedule<'a> {
    steps: Vec<EdgeStep<'a>>,
    /// The sum, over all steps, of 3 to the power of the number of occupied [`FrontierState`]
    /// slots.
    estimated_state_count: f64,
}

/// Returns the number of simple paths from the start to the goal of `graph`, or `None` if counting
/// them exceeds [`SLOT_COUNT`], [`MAX_STEP_WEIGHT`] or [`MAX_TOTAL_WEIGHT`].
pub fn count_paths(graph: &JunctionGraph) -> Option<Count> {
    let mut path_count = Count::from(0);
    let mut states = vec![(FrontierState::default(), Count::from(1))];
    let mut next_states = FxHashMap::<FrontierState, Count>::default();
    let mut total_weight = 0;
    for step in select_schedule(graph)?.steps {
        let mut add_next_state = |state: FrontierState, count: Count| {
            // A fragment cannot end at a node that has no edge left.
            if !step.released_slots.iter().any(|&slot| state.is_fragment_end(slot)) {
                let state = state.with_mate_in_slots(&step.released_slots, MATE_UNUSED);
                next_states.entry(state).and_modify(|sum| *sum += &count).or_insert(count);
            }
        };
        let mut step_weight = 0;
        for (state, count) in states.drain(..) {
            let state = state.with_mate_in_slots(&step.terminal_slots, MATE_TERMINAL);
            step_weight += compute_state_cost(&count);
            match state.include_edge(step.slots) {
                Inclusion::Invalid => {}
                Inclusion::CompletePath => path_count += &(&count * step.multiplicity),
                Inclusion::Partial(extended) => {
                    add_next_state(extended, &count * step.multiplicity)
                }
            }
            // Excluding the edge leaves the state unchanged.
            add_next_state(state, count);
        }
        total_weight += step_weight;
        if step_weight > MAX_STEP_WEIGHT || total_weight > MAX_TOTAL_WEIGHT {
            return None;
        }
        states.extend(next_states.drain());
    }
    Some(path_count)
}

/// Returns the relative cost of a state with this `count`: 1, or more if `count` is on the heap.
#[inline]
fn compute_state_cost(count: &Count) -> u64 {
    match count.heap_word_count() {
        0 => 1,
        word_count => 2 + word_count / 8,
    }
}

/// Returns the schedule with the fewest estimated states among three node orders: row-major,
/// column-major, and BFS from the start. Returns `None` if all three exceed [`SLOT_COUNT`].
fn select_schedule(graph: &JunctionGraph) -> Option<EdgeSchedule<'_>> {
    let bfs_order = list_nodes_in_bfs_order(graph);
    let sort_nodes = |sort_key: fn(Loc) -> (usize, usize)| {
        let mut nodes = bfs_order.clone();
        nodes.sort_unstable_by_key(|&node| sort_key(graph.locs[node]));
        nodes
    };
    let row_major_order = sort_nodes(|loc| (loc.row, loc.col));
    let column_major_order = sort_nodes(|loc| (loc.col, loc.row));
    [&row_major_order, &column_major_order, &bfs_order]
        .into_iter()
        .filter_map(|node_order| build_schedule(graph, node_order))
        .min_by(|left, right| left.estimated_state_count.total_cmp(&right.estimated_state_count))
}

/// Returns the nodes that are reachable from the start, in BFS order.
fn list_nodes_in_bfs_order(graph: &JunctionGraph) -> Vec<usize> {
    let mut nodes = vec![START_NODE];
    let mut is_visited = vec![false; graph.edges.len()];
    is_visited[START_NODE] = true;
    let mut queue_head = 0;
    while let Some(&node) = nodes.get(queue_head) {
        queue_head += 1;
        for &Edge { target, .. } in &graph.edges[node] {
            if !is_visited[target] {
                is_visited[target] = true;
                nodes.push(target);
            }
        }
    }
    nodes
}

/// Returns the schedule that processes the remaining edges of each node of `node_order` in turn, or
/// `None` if more than [`SLOT_COUNT`] nodes would be partly processed at once.
fn build_schedule<'a>(graph: &'a JunctionGraph, node_order: &[usize]) -> Option<EdgeSchedule<'a>> {
    let mut remaining_degree: Vec<_> = graph.edges.iter().map(Vec::len).collect();
    remaining_degree[GOAL_NODE] =
        graph.edges.iter().flatten().filter(|edge| edge.target == GOAL_NODE).count();
    let mut slot_by_node = vec![None; graph.edges.len()];
    let mut free_slots: Vec<_> = (0..SLOT_COUNT).rev().collect();
    let mut schedule = EdgeSchedule { steps: Vec::new(), estimated_state_count: 0.0 };
    for &source in node_order {
        for edge in &graph.edges[source] {
            let is_already_scheduled = remaining_degree[edge.target] == 0;
            if is_already_scheduled {
                continue;
            }
            let mut step = EdgeStep {
                slots: [0; 2],
                multiplicity: &edge.multiplicity,
                terminal_slots: Vec::new(),
                released_slots: Vec::new(),
            };
            for (side, node) in [source, edge.target].into_iter().enumerate() {
                let enters_frontier = slot_by_node[node].is_none();
                let slot = slot_by_node[node].or_else(|| free_slots.pop())?;
                slot_by_node[node] = Some(slot);
                step.slots[side] = slot;
                if enters_frontier && (node == START_NODE || node == GOAL_NODE) {
                    step.terminal_slots.push(slot);
                }
                remaining_degree[node] -= 1;
                if remaining_degree[node] == 0 {
                    step.released_slots.push(slot);
                }
            }
            let frontier_size = SLOT_COUNT - free_slots.len();
            schedule.estimated_state_count += 3_f64.powi(frontier_size as i32);
            free_slots.extend(&step.released_slots);
            schedule.steps.push(step);
        }
    }
    Some(schedule)
}
