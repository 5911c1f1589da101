//! Path unpacking: reconstructs the moves of a route from the costs that a query has computed.

use super::hierarchy::{ContractionHierarchy, QueryState};
use crate::geometry::{Cost, Diagonal, Loc};
use crate::model::Route;
use crate::search::subgoal::freespace_path::FreespacePath;
use crate::search::subgoal::grid::NodeId;
use crate::search::subgoal::heading::{Heading, HeadingSet};
use crate::search::subgoal::visibility::ScanMode;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// The minimum length of a [`Shortcut`] whose moves are cached. Reconstructing a shorter one is as
/// fast as looking it up.
const MIN_CACHED_SHORTCUT_MOVES: usize = 32;

/// The data that [`RouteUnpacker`] shares between queries and threads.
pub struct VisibilityCache {
    /// For each node that a route has passed, the result of [`RouteUnpacker::list_successors`].
    successors: Vec<OnceLock<Box<[NodeId]>>>,
    /// Whether no two cells have more than one route between them.
    is_acyclic: bool,
}

impl VisibilityCache {
    /// Returns an empty cache for `hierarchy`.
    pub fn new(hierarchy: &ContractionHierarchy) -> Self {
        let grid = &hierarchy.grid;
        let floor = &grid.maze.floor;
        let is_perfect_maze =
            grid.diagonal != Diagonal::King && floor.count_cycles(floor.count_components()) == 0;
        Self { successors: vec![OnceLock::new(); grid.node_count()], is_acyclic: is_perfect_maze }
    }
}

/// The reconstructed moves of each long [`Shortcut`], keyed by source and target. Only a maze
/// without cycles uses this cache.
pub type ShortcutCache = FxHashMap<[NodeId; 2], Route>;

/// An edge of a [`ContractionHierarchy`], directed from the start's side to the goal's side.
#[derive(Clone, Copy)]
struct Shortcut {
    source: NodeId,
    target: NodeId,
    cost: Cost,
}

/// A cursor that moves between [subgoals](crate::search::subgoal) along a shortest route.
///
/// It always moves to the first successor whose edge is *tight*: the cost of the edge plus the
/// successor's cost to the goal equals the remaining cost.
pub struct RouteUnpacker<'a> {
    hierarchy: &'a ContractionHierarchy,
    visibility_cache: &'a VisibilityCache,
    state: &'a mut QueryState,
    /// The current cell.
    loc: Loc,
    /// The node at `loc`, or `None` at a start that is not a subgoal.
    node: Option<NodeId>,
    /// The node before `node`, if known. That node is skipped as a successor.
    previous_node: Option<NodeId>,
    /// The cost from `loc` to the goal.
    remaining_cost: Cost,
}

impl<'a> RouteUnpacker<'a> {
    /// Returns a cursor at `start`. `route_cost` and `state` are the results of the query.
    pub fn new(
        hierarchy: &'a ContractionHierarchy,
        visibility_cache: &'a VisibilityCache,
        state: &'a mut QueryState,
        start: Loc,
        route_cost: Cost,
    ) -> Self {
        Self {
            hierarchy,
            visibility_cache,
            state,
            loc: start,
            node: hierarchy.grid.find_node(start),
            previous_node: None,
            remaining_cost: route_cost,
        }
    }

    /// Returns the route to `goal`. The moves of long edges are read from, and added to,
    /// `shortcut_cache`.
    pub fn unpack_route(mut self, goal: Loc, shortcut_cache: &mut ShortcutCache) -> Route {
        let grid = &self.hierarchy.grid;
        let shortcuts = self.list_cacheable_shortcuts();
        let mut route = Route::new(self.loc);
        loop {
            let final_path = FreespacePath::new(grid.diagonal, self.loc, goal);
            if final_path.cost() == self.remaining_cost && final_path.is_open(&grid.maze) {
                final_path.append_to(&mut route);
                return route;
            }
            let tight_shortcut = shortcuts.iter().find(|&&Shortcut { source, target, cost }| {
                self.node == Some(source)
                    && self.remaining_cost.checked_sub(cost) == Some(self.get_cost_to_goal(target))
            });
            match tight_shortcut {
                Some(&shortcut) => route.append(self.follow_shortcut(shortcut, shortcut_cache)),
                None => self.advance_to_next_subgoal(&mut route),
            }
        }
    }

    /// Returns the long edges from contracted nodes that the searches from both endpoints relaxed.
    /// The list is empty unless the maze has no cycles, because only then does an edge always
    /// represent the same moves.
    fn list_cacheable_shortcuts(&self) -> Vec<Shortcut> {
        if !self.visibility_cache.is_acyclic {
            return Vec::new();
        }
        let min_cost = Diagonal::None.compute_cost(MIN_CACHED_SHORTCUT_MOVES, 0);
        let mut shortcuts = Vec::new();
        let searches = [(&self.state.from_start, true), (&self.state.from_goal, false)];
        for (search, is_from_start) in searches {
            let reached_nodes = search.reached_nodes().iter();
            for &node in reached_nodes.filter(|&&node| !self.hierarchy.is_core(node)) {
                let edges = self.hierarchy.graph.upward_edges(node).iter();
                shortcuts.extend(edges.filter(|edge| edge.cost() >= min_cost).map(|edge| {
                    // The route descends the edges that the search from the goal ascended.
                    let (source, target) =
                        if is_from_start { (node, edge.target) } else { (edge.target, node) };
                    Shortcut { source, target, cost: edge.cost() }
                }));
            }
        }
        shortcuts
    }

    /// Moves to the target of `shortcut`, and returns its moves, which are unpacked into
    /// `shortcut_cache` on first use.
    fn follow_shortcut<'b>(
        &mut self,
        shortcut: Shortcut,
        shortcut_cache: &'b mut ShortcutCache,
    ) -> &'b Route {
        let Shortcut { source, target, cost } = shortcut;
        let target_remaining_cost = self.remaining_cost - cost;
        let moves = shortcut_cache.entry([source, target]).or_insert_with(|| {
            let mut moves = Route::new(self.loc);
            while self.remaining_cost > target_remaining_cost {
                self.advance_to_next_subgoal(&mut moves);
            }
            moves
        });
        self.loc = self.hierarchy.locs.get(target);
        self.node = Some(target);
        self.previous_node = None;
        self.remaining_cost = target_remaining_cost;
        moves
    }

    /// Moves to the first successor that lies on a shortest route to the goal, and appends the
    /// moves to `route`.
    #[inline(always)]
    fn advance_to_next_subgoal(&mut self, route: &mut Route) {
        let Self { hierarchy, visibility_cache, loc, previous_node, remaining_cost, .. } = *self;
        let path_to =
            |node| FreespacePath::new(hierarchy.grid.diagonal, loc, hierarchy.locs.get(node));
        let successors = match self.node {
            Some(node) => {
                visibility_cache.successors[node as usize].get_or_init(|| self.list_successors(loc))
            }
            None => &self.list_successors(loc),
        };
        let mut candidates =
            successors.iter().copied().filter(|&node| Some(node) != previous_node).peekable();
        // Some candidate has a tight edge, so the last one needs no test.
        let next_node = loop {
            let candidate =
                candidates.next().expect("a shortest route continues through a visible subgoal");
            let is_tight = |cost_to_goal| {
                cost_to_goal <= remaining_cost
                    && remaining_cost - cost_to_goal == path_to(candidate).cost()
            };
            if candidates.peek().is_none() || is_tight(self.get_cost_to_goal(candidate)) {
                break candidate;
            }
        };
        path_to(next_node).append_to(route);
        self.remaining_cost -= path_to(next_node).cost();
        self.loc = hierarchy.locs.get(next_node);
        self.previous_node = self.node.replace(next_node);
    }

    /// Returns the subgoals that are visible from `origin`, in the order in which they are tried.
    ///
    /// Without diagonals, the route that is first in up, down, left, right order reaches its next
    /// subgoal by a [`FreespacePath`], because otherwise two of its moves could be swapped to give
    /// an earlier route. So trying all freespace paths in that order yields that route.
    #[cold]
    fn list_successors(&mut self, origin: Loc) -> Box<[NodeId]> {
        let grid = &self.hierarchy.grid;
        let has_move_order = grid.diagonal == Diagonal::None;
        let mode = if has_move_order { ScanMode::AllVisible } else { ScanMode::DirectOnly };
        let mut visible =
            self.state.scanner.find_visible_subgoals(grid, origin, mode, HeadingSet::MAX).to_vec();
        let is_lexicographic = has_move_order || grid.find_node(origin).is_none();
        // The key is the first move, a rank for the length of the first leg, and the move after it.
        visible.sort_by_cached_key(|&(subgoal, _)| {
            let [(first_direction, first_count), (second_direction, _)] =
                FreespacePath::new(grid.diagonal, origin, subgoal).legs();
            let (first_rank, second_rank) = (first_direction as usize, second_direction as usize);
            match (is_lexicographic, first_count) {
                (true, 0) => (second_rank, usize::MAX, second_rank),
                (true, _) => (first_rank, usize::MAX - first_count, second_rank),
                // Purely cardinal paths come first, in the order of the scan.
                (false, 0) => (0, 0, 0),
                (false, _) => (first_rank, first_count, second_rank),
            }
        });
        visible.iter().map(|(_, edge)| edge.target).collect()
    }

    /// Returns an upper bound on the cost from `node` to the goal, which is exact on the shortest
    /// routes that the query's [`RouteCoverage`](super::hierarchy::RouteCoverage) selected.
    ///
    /// The cost of a contracted node is computed on first use. The recursion depth is at most the
    /// number of contraction rounds.
    #[inline(always)]
    fn get_cost_to_goal(&mut self, node: NodeId) -> Cost {
        if !self.hierarchy.is_core(node) && self.state.from_goal.close(node) {
            self.relax_from_upper_neighbours(node);
        }
        self.state.from_goal.g_cost(node)
    }

    /// Lowers the cost from the contracted `node` to the goal to the least cost through a neighbour
    /// that was contracted later or never.
    fn relax_from_upper_neighbours(&mut self, node: NodeId) {
        // This is the greatest cost that counts as reached, so `OpenList::clear` resets the node.
        let mut min_cost = Cost::MAX - 1;
        for edge in self.hierarchy.graph.upward_edges(node) {
            min_cost = min_cost.min(self.get_cost_to_goal(edge.target).saturating_add(edge.cost()));
        }
        self.state.from_goal.relax(node, min_cost, Heading::NONE);
    }
}
