//! Tests of every restricted [`DirectionSet`] against plain searches on a directed graph.

use crate::common::random::Random;
use crate::common::{collect_locs, iter_cells, list_move_orders};
use mazesolve::{
    Algorithm, Diagonal, Direction, DirectionSet, Distances, Explanation, Judge, Listing, Loc,
    Order, Puzzle, Query, QuerySolver, Solver,
};
use std::collections::{HashMap, HashSet, VecDeque};

const ALGORITHMS: [Algorithm; 5] =
    [Algorithm::Astar, Algorithm::Bfs, Algorithm::Backtrack, Algorithm::Dfs, Algorithm::Recursive];

/// A puzzle, its allowed moves in move order, and the reference implementations.
struct DirectedOracle {
    puzzle: Puzzle,
    moves: Vec<Direction>,
    directions: DirectionSet,
    order: Order,
}

impl DirectedOracle {
    fn build_solver(&self, algorithm: Algorithm) -> Solver {
        let solver = Solver::new(algorithm, Diagonal::None).unwrap().with_order(self.order);
        solver.with_directions(self.directions).unwrap()
    }

    fn iter_successors(&self, cell: Loc) -> impl Iterator<Item = Loc> {
        let cells = self.moves.iter().map(move |&direction| cell.step(direction));
        cells.filter(|&cell| self.puzzle.maze.is_floor(cell))
    }

    fn compute_distances(&self, start: Loc) -> HashMap<Loc, usize> {
        let mut distances = HashMap::from([(start, 0)]);
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((cell, distance)) = queue.pop_front() {
            for successor in self.iter_successors(cell) {
                distances.entry(successor).or_insert_with(|| {
                    queue.push_back((successor, distance + 1));
                    distance + 1
                });
            }
        }
        distances
    }

    fn find_route(&self, algorithm: Algorithm) -> Option<Vec<Loc>> {
        let Puzzle { start, goals, .. } = &self.puzzle;
        let mut marked = HashSet::from([*start]);
        let mut path = vec![*start];
        if algorithm == Algorithm::Recursive || goals.contains(start) {
            while !goals.contains(path.last()?) {
                match self.iter_successors(*path.last()?).find(|&cell| marked.insert(cell)) {
                    Some(cell) => path.push(cell),
                    None => _ = path.pop(),
                }
            }
            return Some(path);
        }
        let mut paths = VecDeque::from([path]);
        loop {
            let path =
                if algorithm == Algorithm::Dfs { paths.pop_back() } else { paths.pop_front() }?;
            for cell in self.iter_successors(*path.last()?).filter(|&cell| marked.insert(cell)) {
                paths.push_back([&path[..], &[cell]].concat());
                if goals.contains(&cell) {
                    return paths.pop_back();
                }
            }
        }
    }

    /// Returns every simple route that begins with `path`, in move order.
    fn list_routes(&self, path: &[Loc]) -> Vec<Vec<Loc>> {
        let end = path[path.len() - 1];
        if self.puzzle.goals.contains(&end) {
            return vec![path.to_vec()];
        }
        let successors = self.iter_successors(end).filter(|cell| !path.contains(cell));
        successors.flat_map(|cell| self.list_routes(&[path, &[cell]].concat())).collect()
    }
}

/// Calls `assert_property` for each non-empty set of directions and each seed in `0..seed_count`,
/// on a maze that has one of `sizes`.
fn for_each_oracle(
    seed_count: u64,
    sizes: &[(usize, usize)],
    assert_property: impl Fn(&DirectedOracle, &str),
) {
    let orders = list_move_orders();
    for (bits, seed) in (1..16).flat_map(|bits| (0..seed_count).map(move |seed| (bits, seed))) {
        let mut random = Random::new(16 * seed + bits);
        let (rows, cols) = random.choose(sizes);
        let wall_percent = random.choose(&[0, 10, 25]);
        let maze = random.generate_scatter(rows, cols, wall_percent);
        let (start, goals) = random.choose_endpoints(&maze);
        let order = random.choose(&orders);
        let is_allowed = |&direction: &Direction| bits >> direction as u8 & 1 != 0;
        let moves: Vec<_> = order.moves().into_iter().filter(is_allowed).collect();
        let directions = DirectionSet::new(&moves).unwrap();
        let mut puzzle: Puzzle = "S.\n.G".parse().unwrap();
        (puzzle.maze, puzzle.start, puzzle.goals) = (maze, start, goals);
        let oracle = DirectedOracle { puzzle, moves, directions, order };
        assert_property(&oracle, &format!("seed {seed}, directions {directions}"));
    }
}

#[test]
fn every_algorithm_and_distance_matches_the_directed_oracle() {
    for_each_oracle(16, &[(1, 9), (6, 6), (9, 130), (40, 70)], |oracle, context| {
        let Puzzle { maze, start, goals, .. } = &oracle.puzzle;
        for algorithm in ALGORITHMS {
            let (solver, expected) = (oracle.build_solver(algorithm), oracle.find_route(algorithm));
            let observed = solver.watch(maze, *start, goals, &mut |_, _| {});
            for route in [oracle.puzzle.solve_with(solver), observed] {
                assert_eq!(route.map(collect_locs), expected, "{context}, {algorithm}");
            }
        }
        let expected = oracle.compute_distances(*start);
        let distances = Distances::with_directions(maze, &[*start], oracle.directions);
        for cell in iter_cells(maze) {
            let actual = distances.get(cell).map(|length| length.moves());
            assert_eq!(actual, expected.get(&cell).copied(), "{context}, {cell}");
        }
    });
}

#[test]
fn listings_counts_and_fewest_turns_match_the_directed_oracle() {
    let count_turns = |cells: &[Loc]| {
        let is_turn = |&[a, b, c]: &[Loc; 3]| Direction::between(a, b) != Direction::between(b, c);
        cells.array_windows().filter(|&window| is_turn(window)).count()
    };
    for_each_oracle(80, &[(1, 6), (4, 5), (5, 4)], |oracle, context| {
        let Puzzle { maze, start, goals, .. } = &oracle.puzzle;
        let all = oracle.list_routes(&[*start]);
        let min_len = all.iter().map(Vec::len).min();
        let shortest: Vec<_> =
            all.iter().filter(|route| Some(route.len()) == min_len).cloned().collect();
        let mut improving = all.clone();
        improving.dedup_by(|route, best| route.len() >= best.len());
        let solver = oracle.build_solver(Algorithm::Backtrack);
        for (listing, expected) in
            [(Listing::All, &all), (Listing::Shortest, &shortest), (Listing::Improving, &improving)]
        {
            let routes = solver.routes(maze, *start, goals, listing).unwrap();
            assert_eq!(
                &routes.map(collect_locs).collect::<Vec<_>>(),
                expected,
                "{context}, {listing}"
            );
            let count = solver.count(maze, *start, goals, listing).unwrap();
            assert_eq!(count.to_u128(), Some(expected.len() as u128), "{context}, {listing}");
        }
        let straight = oracle.puzzle.solve_with(solver.straight()).map(collect_locs);
        assert!(straight.iter().all(|route| shortest.contains(route)), "{context}");
        let min_turns = shortest.iter().map(|route| count_turns(route)).min();
        assert_eq!(straight.as_deref().map(count_turns), min_turns, "{context}");
    });
}

#[test]
fn shortest_listing_rejects_an_irreversible_move_that_adds_two_to_the_distance() {
    // (4,0) is 1 move from a goal. The cell below it is 3 moves from one, which is 0 modulo 3.
    let Puzzle { maze, start, goals, .. } = "S###\n.###\n.###\n.###\n.G##\n...G".parse().unwrap();
    let solver = Solver::default().with_directions("DR".parse().unwrap()).unwrap();
    let routes = solver.routes(&maze, start, &goals, Listing::Shortest).unwrap();
    assert_eq!(routes.map(|route| route.end()).collect::<Vec<_>>(), [Loc::new(4, 1)]);
}

#[test]
fn long_query_list_matches_the_directed_oracle() {
    for_each_oracle(2, &[(20, 20)], |oracle, context| {
        let Puzzle { maze, start, .. } = &oracle.puzzle;
        let distances = oracle.compute_distances(*start);
        let queries: Vec<_> = iter_cells(maze).map(|goal| Query { start: *start, goal }).collect();
        let expected: Vec<_> = iter_cells(maze).map(|goal| distances.get(&goal).copied()).collect();
        let solver = Solver::default().with_directions(oracle.directions).unwrap();
        let query_solver = QuerySolver::new(maze, solver, &queries);
        let lengths = query_solver.lengths().map(|length| Some(length?.moves()));
        assert_eq!(lengths.collect::<Vec<_>>(), expected, "{context}");
        let route_lengths = query_solver.routes().map(|route| Some(route?.len()));
        assert_eq!(route_lengths.collect::<Vec<_>>(), expected, "{context}");
    });
}

#[test]
fn judge_accepts_and_explains_exactly_the_routes_with_allowed_moves() {
    for_each_oracle(30, &[(3, 4), (4, 4)], |oracle, context| {
        let puzzle = &oracle.puzzle;
        let judge = Judge::with_moves_of(puzzle, oracle.build_solver(Algorithm::Dfs)).explaining();
        let allowed_routes = oracle.list_routes(&[puzzle.start]);
        let shortest = allowed_routes.iter().map(|route| route.len() - 1).min();
        assert_eq!(judge.shortest().map(|length| length.moves()), shortest, "{context}");
        let claim = judge.check_text("No path found".as_bytes()).unwrap();
        assert_eq!(claim.is_valid(), shortest.is_none(), "{context}");

        let routes =
            Solver::default().routes(&puzzle.maze, puzzle.start, &puzzle.goals, Listing::All);
        for route in routes.unwrap() {
            let verdict = judge.check_route(&route);
            let cells: Vec<_> = route.locs().collect();
            assert_eq!(verdict.is_valid(), allowed_routes.contains(&cells), "{context}, {route}");
            if !verdict.is_valid() {
                assert!(verdict.reason().contains("allowed direction"), "{context}, {verdict}");
                continue;
            }
            let solvers = match verdict.explanation {
                Some(Explanation::RouteOf(solvers)) => solvers,
                _ => Vec::new(),
            };
            for &solver in &solvers {
                assert_eq!(puzzle.solve_with(solver).as_ref(), Some(&route), "{context}");
            }
            for &algorithm in &ALGORITHMS[1..] {
                let is_named = solvers.iter().any(|solver| solver.algorithm() == algorithm);
                let is_found = oracle.find_route(algorithm).as_ref() == Some(&cells);
                assert!(is_named || !is_found, "{context}, {algorithm}, {route}");
            }
        }
    });
}

#[test]
fn restricted_directions_with_diagonal_moves_are_an_error() {
    for diagonal in [Diagonal::King, Diagonal::Octile] {
        assert!(Solver::fastest(diagonal).with_directions("DR".parse().unwrap()).is_err());
    }
}
