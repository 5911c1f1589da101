//! Answers queries from an index, on any number of threads.

use super::hierarchy::{ContractionHierarchy, QueryState, RouteCoverage};
use super::unpack::{RouteUnpacker, ShortcutCache, VisibilityCache};
use crate::geometry::{Cost, Diagonal, Loc};
use crate::model::Route;
use crate::search::subgoal::grid::SubgoalGrid;
use std::sync::{Mutex, OnceLock, PoisonError};

/// A [`ContractionHierarchy`], with the caches and the reusable buffers that its queries need.
pub struct QueryEngine {
    hierarchy: ContractionHierarchy,
    /// The visible subgoals of each node. The first query for a route creates this cache; a query
    /// for only a cost does not need it.
    visibility_cache: OnceLock<VisibilityCache>,
    /// The idle workspaces. The pool grows to the greatest number of concurrent queries.
    workspace_pool: Mutex<Vec<Workspace>>,
}

/// The mutable data that one query uses exclusively.
struct Workspace {
    /// The costs that the current query has computed. They are cleared after each query.
    state: QueryState,
    /// The moves of long edges, which are kept for later queries.
    shortcut_cache: ShortcutCache,
}

impl QueryEngine {
    /// Builds the index for `grid`.
    pub fn new(grid: SubgoalGrid) -> Self {
        Self {
            hierarchy: ContractionHierarchy::new(grid),
            visibility_cache: OnceLock::new(),
            workspace_pool: Mutex::default(),
        }
    }

    /// Returns the cost of a shortest route from `start` to `goal`, or `None` if there is no route.
    pub fn find_cost(&self, start: Loc, goal: Loc) -> Option<Cost> {
        self.with_workspace(|Workspace { state, .. }| {
            self.hierarchy.find_cost(start, goal, RouteCoverage::OneShortest, state)
        })
    }

    /// Returns a shortest route from `start` to `goal`, or `None` if there is none. Without
    /// diagonals, it is the first shortest route in up, down, left, right order.
    pub fn find_route(&self, start: Loc, goal: Loc) -> Option<Route> {
        let hierarchy = &self.hierarchy;
        let coverage = match hierarchy.grid.diagonal {
            Diagonal::None => RouteCoverage::AllShortest,
            _ => RouteCoverage::OneShortest,
        };
        self.with_workspace(|Workspace { state, shortcut_cache }| {
            let cost = hierarchy.find_cost(start, goal, coverage, state)?;
            let visibility_cache =
                self.visibility_cache.get_or_init(|| VisibilityCache::new(hierarchy));
            let unpacker = RouteUnpacker::new(hierarchy, visibility_cache, state, start, cost);
            Some(unpacker.unpack_route(goal, shortcut_cache))
        })
    }

    /// Calls `run_query` with a workspace from the pool, or with a new one if the pool is empty.
    fn with_workspace<T>(&self, run_query: impl FnOnce(&mut Workspace) -> T) -> T {
        let lock_pool = || self.workspace_pool.lock().unwrap_or_else(PoisonError::into_inner);
        let idle_workspace = lock_pool().pop();
        let mut workspace = idle_workspace.unwrap_or_else(|| Workspace {
            state: QueryState::new(self.hierarchy.grid.node_count()),
            shortcut_cache: ShortcutCache::default(),
        });
        let answer = run_query(&mut workspace);
        workspace.state.clear();
        lock_pool().push(workspace);
        answer
    }
}
