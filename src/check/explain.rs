//! Identifies the searches that produce a route, or the route's first suboptimal move.
//!
//! An algorithm is not run in all 24 move orders. Where its route first differs from the given one,
//! it has chosen between two moves by their rank alone. So each search rules out every order that
//! ranks those two moves in the same way, and two or three searches usually rule out all.
//!
//! To remove floor away from the route can only remove choices. So a depth-first search, which may
//! cover the whole maze, first rules out orders in a narrow band along the route.

use super::verdict::Explanation;
use crate::bitgrid::BitGrid;
use crate::geometry::{Diagonal, Direction, Length, Loc, Order};
use crate::model::{Maze, Puzzle, Route};
use crate::search::{Algorithm, Distances, Solver};
use crate::util::parallel;
use rustc_hash::FxHashMap;
use std::borrow::Borrow;
use std::sync::OnceLock;

/// The tolerance for floating-point error. Two unequal lengths differ by far more than this.
const LENGTH_EPSILON: f64 = 1e-6;
/// A band is searched only if the maze has this many cells per move of the route.
const MIN_CELLS_PER_BAND_MOVE: usize = 64;
/// The smallest maze whose depth-first searches run on two threads.
const MIN_PARALLEL_CELLS: usize = 1 << 18;

/// Explains any number of routes through one puzzle. Each search of the whole maze runs at most
/// once, on demand.
#[derive(Debug)]
pub struct Explainer {
    /// The fastest solver with the allowed moves.
    solver: Solver,
    /// The route of each algorithm in each move order.
    routes: FxHashMap<Solver, OnceLock<Option<Route>>>,
    /// The distance from each cell to the nearest goal.
    goal_distances: OnceLock<Distances>,
}

impl Explainer {
    /// Returns an explainer for routes with the moves of `solver`, which must run A*.
    pub fn new(solver: Solver) -> Self {
        let algorithms = [Algorithm::Astar, Algorithm::Dfs, Algorithm::Recursive];
        let ordered_solvers = (algorithms.into_iter())
            .filter_map(|algorithm| solver.with_algorithm(algorithm))
            .flat_map(|solver| Order::all().map(move |order| solver.with_order(order)));
        let routes = ordered_solvers.chain([solver]).map(|solver| (solver, OnceLock::new()));
        Self { solver, routes: routes.collect(), goal_distances: OnceLock::new() }
    }

    /// Returns the explanation of `route`, which must be a valid route through `puzzle` in the
    /// maze's [`Unit`](crate::Unit): cells or rooms. `is_shortest` is true if no route is shorter.
    pub fn explain_route(&self, route: &Route, is_shortest: bool, puzzle: &Puzzle) -> Explanation {
        let unit = puzzle.maze.unit();
        let route = &*route.to_cells(unit);
        // With a move order, A* returns the route of `bfs` and of `backtrack`.
        let shortest_order =
            is_shortest.then(|| self.find_order(Algorithm::Astar, route, puzzle, None)).flatten();
        let band = extract_band(&puzzle.maze, route);
        let find_order = |algorithm| self.find_order(algorithm, route, puzzle, band.as_ref());
        let (dfs_order, recursive_order) = parallel::join_if(
            puzzle.maze.floor.area() >= MIN_PARALLEL_CELLS,
            || find_order(Algorithm::Dfs),
            || find_order(Algorithm::Recursive),
        );
        let orders = [
            (Algorithm::Bfs, shortest_order),
            (Algorithm::Dfs, dfs_order),
            (Algorithm::Recursive, recursive_order),
            (Algorithm::Backtrack, shortest_order),
        ];
        let mut solvers = Vec::from_iter(orders.into_iter().filter_map(|(algorithm, order)| {
            Some(self.solver.with_algorithm(algorithm)?.with_order(order?))
        }));
        // Without diagonals, `astar` returns the same route as `bfs`.
        if self.solver.diagonal() != Diagonal::None
            && self.get_route(self.solver, puzzle) == Some(route)
        {
            solvers.push(self.solver);
        }
        if !solvers.is_empty() {
            return Explanation::RouteOf(solvers);
        }
        match (!is_shortest).then(|| self.find_suboptimal_move(route, puzzle)).flatten() {
            None => Explanation::OtherShortest,
            Some((index, cell, direction)) => {
                let from = puzzle.to_external(cell);
                let to = from.step(direction);
                Explanation::Astray { number: index / unit.pitch() + 1, from, to }
            }
        }
    }

    /// Returns the route that `solver`, a key of `self.routes`, finds in `puzzle`.
    fn get_route(&self, solver: Solver, puzzle: &Puzzle) -> Option<&Route> {
        self.routes[&solver].get_or_init(|| puzzle.solve_with(solver)).as_ref()
    }

    /// Returns the first move order in which `algorithm` finds `route`, or `None` if there is none.
    /// `band` is the result of [`extract_band`].
    fn find_order(
        &self,
        algorithm: Algorithm,
        route: &Route,
        puzzle: &Puzzle,
        band: Option<&Maze>,
    ) -> Option<Order> {
        // Octile routes have no move order.
        if self.solver.diagonal() == Diagonal::Octile {
            return None;
        }
        let solver = self.solver.with_algorithm(algorithm)?;
        let mut candidates = Vec::from_iter(Order::all());
        if let Some(band) = band {
            eliminate_orders(&mut candidates, route, |order| {
                solver.with_order(order).solve(band, puzzle.start, &puzzle.goals)
            })?;
        }
        eliminate_orders(&mut candidates, route, |order| {
            self.get_route(solver.with_order(order), puzzle)
        })
    }

    /// Returns the index, the origin and the direction of the first move of `route` that is on no
    /// shortest route, or `None` if there is none.
    fn find_suboptimal_move(
        &self,
        route: &Route,
        puzzle: &Puzzle,
    ) -> Option<(usize, Loc, Direction)> {
        let Puzzle { maze, goals, .. } = puzzle;
        let diagonal = self.solver.diagonal();
        let distances = self.goal_distances.get_or_init(|| match diagonal {
            Diagonal::None => {
                Distances::with_directions(maze, goals, self.solver.directions().reversed())
            }
            _ => Distances::new(maze, goals, diagonal),
        });
        let get_distance = |loc| distances.get(loc).map_or(f64::INFINITY, Length::to_f64);
        route.locs().zip(route.moves()).enumerate().find_map(|(index, (from, direction))| {
            let to = from.step(direction);
            let move_length = Length::new(diagonal.free_space_cost(from, to), diagonal).to_f64();
            let is_optimal = get_distance(to) + move_length <= get_distance(from) + LENGTH_EPSILON;
            (!is_optimal).then_some((index, from, direction))
        })
    }
}

/// Removes orders from `candidates` until `find_route` returns `route` for the first one, and
/// returns that order. Returns `None` if there is none.
fn eliminate_orders<R: Borrow<Route>>(
    candidates: &mut Vec<Order>,
    route: &Route,
    find_route: impl Fn(Order) -> Option<R>,
) -> Option<Order> {
    loop {
        let order = *candidates.first()?;
        let found_route = find_route(order)?;
        if found_route.borrow() == route {
            return Some(order);
        }
        let mut move_pairs = route.moves().zip(found_route.borrow().moves());
        let (taken, other) = move_pairs.find(|(taken, other)| taken != other)?;
        let is_taken_first = |order: Order| order.rank(taken) < order.rank(other);
        candidates.retain(|&candidate| is_taken_first(candidate) != is_taken_first(order));
    }
}

/// Returns `maze` with only the 8x8 tiles that hold a cell of `route` or a neighbour of one, or
/// `None` if those would be too many to save time.
fn extract_band(maze: &Maze, route: &Route) -> Option<Maze> {
    let floor = &maze.floor;
    if route.len() > floor.area() / MIN_CELLS_PER_BAND_MOVE {
        return None;
    }
    let mut band = BitGrid::new(floor.rows(), floor.cols());
    for neighbour in route.locs().flat_map(|loc| Direction::ALL.map(|side| loc.step(side))) {
        let tile_index = floor.tile_index(neighbour);
        band.tiles_mut()[tile_index] = floor.tiles()[tile_index];
    }
    Some(Maze::from_floor(band))
}
