//! Reference implementations: the textbook searches, and Dijkstra's algorithm from the
//! `pathfinding` crate.

use mazesolve::{Diagonal, Loc, Maze, Route};
use pathfinding::prelude::dijkstra;
use std::collections::{HashMap, HashSet, VecDeque};

/// The change in row and the change in column of one move.
type Offset = (isize, isize);

/// The default move order of BFS and DFS: up, down, left, right, and then the diagonals.
pub const BFS_ORDER: [Offset; 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];
/// The default move order of backtracking: down, up, right, left, and then the diagonals.
pub const BACKTRACK_ORDER: [Offset; 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

/// The fixed-point cost of a move of length 1.
pub const COST_SCALE: u64 = 1_000_000_000_000;
/// The fixed-point cost of a move of length √2.
const OCTILE_DIAGONAL_COST: u64 = 1_414_213_562_373;

/// A search problem, whose methods compute the expected results without the library's searches.
pub struct Oracle<'a> {
    pub maze: &'a Maze,
    pub diagonal: Diagonal,
    pub start: Loc,
    pub goals: &'a [Loc],
}

impl Oracle<'_> {
    /// Returns the cells that one legal move reaches from `cell`, in the move order `order`.
    pub fn list_neighbours(&self, cell: Loc, order: [Offset; 8]) -> Vec<Loc> {
        let apply_offset = |(row_offset, col_offset): Offset| {
            Loc::new(
                cell.row.wrapping_add_signed(row_offset),
                cell.col.wrapping_add_signed(col_offset),
            )
        };
        let is_floor = |offset| self.maze.is_floor(apply_offset(offset));
        let is_legal = |&(row_offset, col_offset): &Offset| match self.diagonal {
            _ if !is_floor((row_offset, col_offset)) => false,
            Diagonal::None => row_offset == 0 || col_offset == 0,
            Diagonal::King => true,
            Diagonal::Octile => is_floor((row_offset, 0)) && is_floor((0, col_offset)),
        };
        order.into_iter().filter(is_legal).map(apply_offset).collect()
    }

    /// Returns the route of a breadth-first search with the move order `order`.
    pub fn find_bfs_route(&self, order: [Offset; 8]) -> Option<Vec<Loc>> {
        self.search_frontier(order, VecDeque::pop_front)
    }

    /// Returns the route of a stack-based depth-first search with the move order `order`.
    pub fn find_dfs_route(&self, order: [Offset; 8]) -> Option<Vec<Loc>> {
        self.search_frontier(order, VecDeque::pop_back)
    }

    /// Expands the cells that `pop_frontier` selects, and stops as soon as a goal is pushed.
    fn search_frontier(
        &self,
        order: [Offset; 8],
        pop_frontier: fn(&mut VecDeque<Loc>) -> Option<Loc>,
    ) -> Option<Vec<Loc>> {
        let mut pre = HashMap::from([(self.start, None)]);
        let mut frontier = VecDeque::from([self.start]);
        let mut reached_goal = self.goals.contains(&self.start).then_some(self.start);
        while reached_goal.is_none() {
            let cell = pop_frontier(&mut frontier)?;
            for neighbour in self.list_neighbours(cell, order) {
                if reached_goal.is_none() && !pre.contains_key(&neighbour) {
                    pre.insert(neighbour, Some(cell));
                    frontier.push_back(neighbour);
                    reached_goal = self.goals.contains(&neighbour).then_some(neighbour);
                }
            }
        }
        let mut route: Vec<_> = std::iter::successors(reached_goal, |cell| pre[cell]).collect();
        route.reverse();
        Some(route)
    }

    /// Returns the route of a recursive depth-first search that marks a cell on entry, never
    /// unmarks it, and stops at the first goal.
    pub fn find_recursive_route(&self, order: [Offset; 8]) -> Option<Vec<Loc>> {
        self.search_recursively(self.start, order, &mut HashSet::new())
    }

    /// Returns a route from `cell` to a goal that avoids the cells in `visited`.
    fn search_recursively(
        &self,
        cell: Loc,
        order: [Offset; 8],
        visited: &mut HashSet<Loc>,
    ) -> Option<Vec<Loc>> {
        if !visited.insert(cell) {
            return None;
        }
        if self.goals.contains(&cell) {
            return Some(vec![cell]);
        }
        let mut route = self
            .list_neighbours(cell, order)
            .into_iter()
            .find_map(|neighbour| self.search_recursively(neighbour, order, visited))?;
        route.insert(0, cell);
        Some(route)
    }

    /// Returns the minimum number of turns of any shortest route, by Dijkstra's algorithm on pairs
    /// of a cell and a heading.
    pub fn find_min_turn_count(&self) -> Option<usize> {
        /// Exceeds any turn count, so that costs compare by length first and by turns second.
        const LENGTH_WEIGHT: u128 = 1 << 20;
        let list_successors = |&(from, heading): &(Loc, Option<Offset>)| {
            self.list_neighbours(from, BFS_ORDER).into_iter().map(move |to| {
                let offset =
                    (to.row as isize - from.row as isize, to.col as isize - from.col as isize);
                let is_turn = heading.is_some_and(|heading| heading != offset);
                let length_cost = u128::from(self.get_move_cost(from, to)) * LENGTH_WEIGHT;
                ((to, Some(offset)), length_cost + u128::from(is_turn))
            })
        };
        let is_goal = |(loc, _): &(Loc, _)| self.goals.contains(loc);
        let (_, cost) = dijkstra(&(self.start, None), list_successors, is_goal)?;
        Some((cost % LENGTH_WEIGHT) as usize)
    }

    /// Returns every simple path from the start to a goal, in the depth-first order of `order`.
    pub fn list_all_routes(&self, order: [Offset; 8]) -> Vec<Vec<Loc>> {
        let mut routes = Vec::new();
        self.extend_path(&mut vec![self.start], order, &mut routes);
        routes
    }

    /// Appends to `routes` every route that begins with `path`.
    fn extend_path(&self, path: &mut Vec<Loc>, order: [Offset; 8], routes: &mut Vec<Vec<Loc>>) {
        let cell = path[path.len() - 1];
        if self.goals.contains(&cell) {
            return routes.push(path.clone());
        }
        for neighbour in self.list_neighbours(cell, order) {
            if !path.contains(&neighbour) {
                path.push(neighbour);
                self.extend_path(path, order, routes);
                path.pop();
            }
        }
    }

    /// Returns the length of the move between `from` and `to`, multiplied by [`COST_SCALE`].
    pub fn get_move_cost(&self, from: Loc, to: Loc) -> u64 {
        let is_diagonal = from.row != to.row && from.col != to.col;
        if is_diagonal && self.diagonal == Diagonal::Octile {
            OCTILE_DIAGONAL_COST
        } else {
            COST_SCALE
        }
    }

    /// Returns the length of a shortest route, or `None` if there is no route.
    fn find_shortest_length(&self) -> Option<f64> {
        let list_successors = |&from: &Loc| {
            let neighbours = self.list_neighbours(from, BFS_ORDER);
            neighbours.into_iter().map(move |to| (to, self.get_move_cost(from, to)))
        };
        let (_, cost) = dijkstra(&self.start, list_successors, |loc| self.goals.contains(loc))?;
        Some(cost as f64 / COST_SCALE as f64)
    }

    /// Asserts that `route` is a legal, simple and shortest route, or is `None` because no route
    /// exists. A failure message includes `context`.
    pub fn assert_shortest(&self, route: Option<&Route>, context: &str) {
        let expected_length = self.find_shortest_length();
        assert_eq!(route.is_some(), expected_length.is_some(), "{context}");
        let (Some(route), Some(expected_length)) = (route, expected_length) else { return };
        let locs: Vec<_> = route.locs().collect();
        assert!(locs[0] == self.start && self.goals.contains(&route.end()), "{context}");
        let is_legal_move =
            |pair: &[Loc]| self.list_neighbours(pair[0], BFS_ORDER).contains(&pair[1]);
        assert!(locs.windows(2).all(is_legal_move), "{context}");
        assert_eq!(locs.iter().collect::<HashSet<_>>().len(), route.len() + 1, "{context}");
        let length = route.length().to_f64();
        assert!(
            (length - expected_length).abs() < 1e-7,
            "{context}: expected length {expected_length}, found {length}"
        );
    }
}
