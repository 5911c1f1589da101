//! The route and the distances that each algorithm returns for one problem.

use super::for_each_random_problem;
use crate::common::oracle::{BACKTRACK_ORDER, BFS_ORDER, COST_SCALE, Oracle};
use crate::common::random::{BOUNDARY_SIDE_LENGTHS, Random};
use crate::common::{ALL_DIAGONALS, collect_locs, iter_cells, list_move_orders};
use mazesolve::{
    Algorithm, Diagonal, Direction, Distances, Loc, Maze, Prepared, Query, QuerySolver, Route,
    Solver,
};
use pathfinding::prelude::dijkstra_all;
use std::collections::HashSet;

/// Returns the route that the library finds with `algorithm` for the problem of `oracle`.
fn solve_with_algorithm(oracle: &Oracle, algorithm: Algorithm) -> Option<Route> {
    Solver::new(algorithm, oracle.diagonal).unwrap().solve(oracle.maze, oracle.start, oracle.goals)
}

#[test]
fn bfs_dfs_and_backtrack_match_textbook_routes() {
    for diagonal in [Diagonal::None, Diagonal::King] {
        for_each_random_problem(1500, diagonal, |oracle, context| {
            for (algorithm, expected) in [
                (Algorithm::Bfs, oracle.find_bfs_route(BFS_ORDER)),
                (Algorithm::Dfs, oracle.find_dfs_route(BFS_ORDER)),
                // Like backtracking, BFS finds the shortest route that is first in its move order.
                (Algorithm::Backtrack, oracle.find_bfs_route(BACKTRACK_ORDER)),
            ] {
                assert_eq!(
                    solve_with_algorithm(oracle, algorithm).map(collect_locs),
                    expected,
                    "{context}, {algorithm:?}"
                );
            }
        });
    }
}

#[test]
fn each_algorithm_follows_each_move_order() {
    for (seed, order) in (0..720).zip(list_move_orders().into_iter().cycle()) {
        let mut random = Random::new(seed);
        let maze = &random.generate_maze();
        let (start, goals) = random.choose_endpoints(maze);
        let diagonal = random.choose(&[Diagonal::None, Diagonal::None, Diagonal::King]);
        let oracle = Oracle { maze, diagonal, start, goals: &goals };
        let offsets = order.moves().map(Direction::offset);
        let bfs_route = oracle.find_bfs_route(offsets);
        let dfs_route = oracle.find_dfs_route(offsets);
        for (algorithm, expected) in [
            (Algorithm::Astar, &bfs_route),
            (Algorithm::Bfs, &bfs_route),
            (Algorithm::Backtrack, &bfs_route),
            (Algorithm::Dfs, &dfs_route),
        ] {
            let route = Solver::new(algorithm, diagonal)
                .unwrap()
                .with_order(order)
                .solve(maze, start, &goals);
            assert_eq!(&route.map(collect_locs), expected, "seed {seed}, {algorithm}");
        }
    }
}

#[test]
fn astar_matches_bfs_route() {
    for seed in 0..6000 {
        let mut random = Random::new(seed);
        // On a smaller maze, A* delegates to BFS.
        let (rows, cols) = (
            64 + random.choose(&BOUNDARY_SIDE_LENGTHS),
            64 + random.choose(&BOUNDARY_SIDE_LENGTHS),
        );
        let maze = &random.generate_sized_maze(rows, cols);
        let (start, goals) = random.choose_endpoints(maze);
        let oracle = &Oracle { maze, diagonal: Diagonal::None, start, goals: &goals };
        assert_eq!(
            solve_with_algorithm(oracle, Algorithm::Astar),
            solve_with_algorithm(oracle, Algorithm::Bfs),
            "seed {seed}"
        );
    }
}

#[test]
fn astar_and_queries_match_bfs_in_each_move_order() {
    for (seed, order) in (0..1440).zip(list_move_orders().into_iter().cycle()) {
        let mut random = Random::new(seed);
        let [rows, cols] = [(); 2].map(|()| 64 + random.choose(&BOUNDARY_SIDE_LENGTHS));
        let maze = &random.generate_sized_maze(rows, cols);
        let (start, goals) = random.choose_endpoints(maze);
        let astar = Solver::default().with_order(order);
        let bfs = Solver::new(Algorithm::Bfs, Diagonal::None).unwrap().with_order(order);
        assert_eq!(astar.solve(maze, start, &goals), bfs.solve(maze, start, &goals), "seed {seed}");
        if seed < 24 {
            let queries = [(); 300].map(|()| Query {
                start: random.choose_floor_cell(maze),
                goal: random.choose_floor_cell(maze),
            });
            let expected_routes =
                queries.iter().map(|query| bfs.solve(maze, query.start, &[query.goal]));
            assert!(
                QuerySolver::new(maze, astar, &queries).routes().eq(expected_routes),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn astar_length_matches_dijkstra() {
    for diagonal in ALL_DIAGONALS {
        for_each_random_problem(1500, diagonal, |oracle, context| {
            oracle
                .assert_shortest(solve_with_algorithm(oracle, Algorithm::Astar).as_ref(), context);
        });
    }
}

#[test]
fn windowed_search_matches_full_search_for_nearby_endpoints() {
    for (seed, diagonal) in (0..90).zip(ALL_DIAGONALS.into_iter().cycle()) {
        let mut random = Random::new(seed);
        let maze = &random.generate_sized_maze(150, 203);
        for _ in 0..25 {
            let start = random.choose_floor_cell(maze);
            let radius = random.choose(&[3, 8, 20]);
            let goals: Vec<_> = (0..random.choose(&[1, 1, 3]))
                .map(|_| {
                    let [row, col] = [start.row, start.col].map(|index| {
                        (index + random.next_below(2 * radius)).saturating_sub(radius)
                    });
                    Loc::new(row, col)
                })
                .filter(|&goal| maze.is_floor(goal))
                .collect();
            let oracle = &Oracle { maze, diagonal, start, goals: &goals };
            let context = format!("seed {seed}, {start} to {goals:?}");
            let route = solve_with_algorithm(oracle, Algorithm::Astar);
            oracle.assert_shortest(route.as_ref(), &context);
            if diagonal != Diagonal::Octile {
                // A search with an observer does not use a window.
                let bfs = Solver::new(Algorithm::Bfs, diagonal).unwrap();
                let full_search_route = bfs.watch(maze, start, &goals, &mut |_, _| ());
                assert_eq!(bfs.solve(maze, start, &goals), full_search_route, "{context}");
                assert!(diagonal == Diagonal::King || route == full_search_route, "{context}");
            }
        }
    }
}

#[test]
fn recursive_search_matches_textbook_in_each_move_order() {
    for (seed, order) in (0..1440).zip(list_move_orders().into_iter().cycle()) {
        let mut random = Random::new(seed);
        let [rows, cols] = [(); 2].map(|()| 2 + random.next_below(25));
        let maze = &random.generate_sized_maze(rows, cols);
        let (start, goals) = random.choose_endpoints(maze);
        let diagonal = random.choose(&[Diagonal::None, Diagonal::King]);
        let solver = Solver::new(Algorithm::Recursive, diagonal).unwrap().with_order(order);
        let oracle = Oracle { maze, diagonal, start, goals: &goals };
        let expected = oracle.find_recursive_route(order.moves().map(Direction::offset));
        assert_eq!(solver.solve(maze, start, &goals).map(collect_locs), expected, "seed {seed}");

        // As documented, a stack that marks on pop and pushes in reverse finds the same route.
        let (mut stack, mut visited) = (vec![vec![start]], HashSet::new());
        let mut stack_route = None;
        while let Some(path) = stack.pop().filter(|_| stack_route.is_none()) {
            let cell = path[path.len() - 1];
            if goals.contains(&cell) {
                stack_route = Some(path);
            } else if visited.insert(cell) {
                let neighbours = oracle.list_neighbours(cell, order.moves().map(Direction::offset));
                stack.extend(
                    neighbours
                        .into_iter()
                        .rev()
                        .map(|neighbour| [&path[..], &[neighbour]].concat()),
                );
            }
        }
        assert_eq!(stack_route, expected, "seed {seed}");
    }
}

#[test]
fn straight_route_is_shortest_with_minimum_turns() {
    for diagonal in ALL_DIAGONALS {
        for_each_random_problem(400, diagonal, |oracle, context| {
            let solver = Solver::fastest(diagonal).straight();
            let route = solver.solve(oracle.maze, oracle.start, oracle.goals);
            oracle.assert_shortest(route.as_ref(), context);
            assert_eq!(route.map(|route| route.turns()), oracle.find_min_turn_count(), "{context}");
        });
    }
}

#[test]
fn distances_match_dijkstra() {
    for (seed, diagonal) in (0..240).zip(ALL_DIAGONALS.into_iter().cycle()) {
        let mut random = Random::new(seed);
        let maze = &random.generate_maze();
        let (_, starts) = random.choose_endpoints(maze);
        let oracle = Oracle { maze, diagonal, start: starts[0], goals: &[] };
        // The node `None` is a virtual source with a zero-cost edge to each start.
        let list_successors = |from: &Option<Loc>| -> Vec<_> {
            match *from {
                None => starts.iter().map(|&start| (Some(start), 0)).collect(),
                Some(from) => oracle
                    .list_neighbours(from, BFS_ORDER)
                    .into_iter()
                    .map(|to| (Some(to), oracle.get_move_cost(from, to)))
                    .collect(),
            }
        };
        let expected_costs = dijkstra_all(&None, list_successors);
        let distances = Distances::new(maze, &starts, diagonal);
        for loc in iter_cells(maze) {
            let expected_distance = expected_costs
                .get(&Some(loc))
                .map_or(-1.0, |&(_, cost)| cost as f64 / COST_SCALE as f64);
            let actual_distance = distances.get(loc).map_or(-1.0, |length| length.to_f64());
            assert!((actual_distance - expected_distance).abs() < 1e-7, "seed {seed}, {loc}");
        }
    }
}

#[test]
fn non_floor_endpoints_have_no_route() {
    let maze = Maze::from_fn(2, 2, |loc| loc.col == 0).unwrap();
    for non_floor in [Loc::new(0, 1), Loc::new(2, 0), Loc::new(usize::MAX, usize::MAX)] {
        for (start, goal) in
            [(non_floor, Loc::new(0, 0)), (Loc::new(0, 0), non_floor), (non_floor, non_floor)]
        {
            assert_eq!(maze.solve(start, goal), None);
            assert_eq!(Prepared::new(&maze, Diagonal::King).route(start, goal), None);
            assert_eq!(Solver::default().improvements(&maze, start, &[goal]).unwrap().next(), None);
        }
    }
}
