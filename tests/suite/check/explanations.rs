//! Explanations, against an oracle that runs every algorithm in every move order.

use crate::common::random::Random;
use mazesolve::{Algorithm, Diagonal, Direction, Explanation, Judge, Maze, Order, Puzzle, Solver};

/// Returns the 24 move orders in lexicographic order.
fn list_orders() -> Vec<Order> {
    let decode = |bits: usize| [6, 4, 2, 0].map(|shift| Direction::ALL[bits >> shift & 3]);
    (0..256).filter_map(|bits| Order::new(decode(bits)).ok()).collect()
}

#[test]
fn explanation_lists_first_matching_order_of_each_algorithm() {
    let algorithms = [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Recursive, Algorithm::Backtrack];
    let mut route_count = 0;
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let is_padded = seed % 4 == 0;
        let [rows, cols] = [(); 2].map(|()| 2 + random.next_below(if is_padded { 24 } else { 8 }));
        let wall_percent = random.choose(&[5, 20, 35]);
        let mut maze = random.generate_scatter(rows, cols, wall_percent);
        let (start, goals) = random.choose_endpoints(&maze);
        if is_padded {
            // A route that is short for the area is first compared within a band of tiles.
            maze = Maze::from_fn(80, 80, |loc| maze.is_floor(loc)).unwrap();
        }
        let puzzle = Puzzle::new(maze, start, goals);
        let diagonal = random.choose(&[Diagonal::None, Diagonal::None, Diagonal::King]);
        let mut solvers = Vec::new();
        for algorithm in algorithms {
            let solver = Solver::new(algorithm, diagonal).unwrap();
            solvers.extend(list_orders().into_iter().map(|order| solver.with_order(order)));
        }
        solvers.extend((diagonal == Diagonal::King).then(|| Solver::fastest(diagonal)));
        let solutions: Vec<_> = solvers
            .into_iter()
            .filter_map(|solver| Some((solver, puzzle.solve_with(solver)?)))
            .collect();
        let judge = Judge::new(&puzzle, diagonal).explaining();
        for (_, route) in &solutions {
            let matches = solutions.iter().filter(|(_, other)| other == route);
            let mut expected: Vec<_> = matches.map(|&(solver, _)| solver).collect();
            expected.dedup_by_key(|solver| solver.algorithm());
            let actual = judge.check_route(route).explanation;
            assert_eq!(actual, Some(Explanation::RouteOf(expected)), "seed {seed}: {route}");
            route_count += 1;
        }
    }
    assert!(route_count > 10_000, "{route_count}");
}
