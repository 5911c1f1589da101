//! Repeated queries on one maze, through `Prepared` and `QuerySolver`.

use crate::common::oracle::Oracle;
use crate::common::random::Random;
use crate::common::{ALL_DIAGONALS, collect_locs};
use mazesolve::{
    Algorithm, Diagonal, Generator, Loc, Maze, Prepared, Query, QuerySolver, Solver, Style,
};
use std::sync::Arc;

/// Returns a 60x60 maze with six thick walls at random angles. Their staircase edges have many
/// convex corners, each of which is a subgoal.
fn generate_angled_walls(random: &mut Random) -> Maze {
    let mut next_below = |bound| random.next_below(bound) as isize;
    let wall_predicates = [(); 6].map(|()| {
        let (centre_row, centre_col) = (next_below(60), next_below(60));
        let (row_step, col_step) = (next_below(9) - 4, 1 + next_below(4));
        let max_cross_product = 5 + next_below(20);
        move |loc: Loc| {
            let (row_offset, col_offset) =
                (loc.row as isize - centre_row, loc.col as isize - centre_col);
            let cross_product = row_offset * col_step - col_offset * row_step;
            cross_product.abs() < max_cross_product && row_offset.abs() + col_offset.abs() < 25
        }
    });
    let is_floor =
        |loc| loc == Loc::new(0, 0) || !wall_predicates.iter().any(|is_wall| is_wall(loc));
    Maze::from_fn(60, 60, is_floor).unwrap()
}

#[test]
fn prepared_maze_returns_shortest_route_for_each_query() {
    for (seed, diagonal) in (0..1100).zip(ALL_DIAGONALS.into_iter().cycle()) {
        let mut random = Random::new(seed);
        let maze =
            &if seed < 900 { random.generate_maze() } else { generate_angled_walls(&mut random) };
        let prepared = Prepared::new(maze, diagonal);
        for _ in 0..12 {
            let (start, goal) = (random.choose_floor_cell(maze), random.choose_floor_cell(maze));
            let route = prepared.route(start, goal);
            let context = format!("seed {seed}, {start} to {goal}");
            Oracle { maze, diagonal, start, goals: &[goal] }
                .assert_shortest(route.as_ref(), &context);
            assert_eq!(
                prepared.length(start, goal),
                route.as_ref().map(|route| route.length()),
                "{context}"
            );
            if diagonal == Diagonal::None {
                assert_eq!(route, maze.solve(start, goal), "{context}");
            }
        }
    }
}

#[test]
fn repeated_queries_on_perfect_maze_match_single_searches() {
    let maze = &Generator { style: Style::Backtracker, loops: 0.0, seed: 5 }
        .generate(70, 70)
        .unwrap()
        .maze;
    for diagonal in [Diagonal::None, Diagonal::Octile] {
        let prepared = Prepared::new(maze, diagonal);
        let mut random = Random::new(1);
        for _ in 0..300 {
            let [start, goal] = [(); 2].map(|()| random.choose_floor_cell(maze));
            assert_eq!(
                prepared.route(start, goal).map(collect_locs),
                maze.solve(start, goal).map(collect_locs)
            );
        }
    }
}

#[test]
fn answers_keep_query_order_with_and_without_index() {
    for (seed, query_count) in (0..40).zip([1, 3, 20, 1100].into_iter().cycle()) {
        let mut random = Random::new(seed);
        let maze = &random.generate_maze();
        let solver = Solver::new(
            random.choose(&[Algorithm::Astar, Algorithm::Astar, Algorithm::Dfs]),
            Diagonal::None,
        )
        .unwrap();
        let queries: Vec<_> = (0..query_count)
            .map(|_| Query {
                start: random.choose_floor_cell(maze),
                goal: random.choose_floor_cell(maze),
            })
            .collect();
        let solve_individually =
            || queries.iter().map(|query| solver.solve(maze, query.start, &[query.goal]));
        assert!(
            QuerySolver::new(maze, solver, &queries).routes().eq(solve_individually()),
            "seed {seed}"
        );
        let expected_lengths = solve_individually().map(|route| route.map(|route| route.length()));
        assert!(
            QuerySolver::new(maze, solver, &queries).lengths().eq(expected_lengths),
            "seed {seed}"
        );
    }
}

#[test]
fn maze_above_index_limit_is_prepared_without_index() {
    let maze = &Random::new(1).generate_scatter(1200, 1200, 30);
    let prepared = Prepared::new(maze, Diagonal::King).clone();
    assert_eq!(format!("{prepared:?}"), "Prepared(Maze(1200x1200), king, no index)");
    let (start, goal) = (Loc::new(0, 0), Random::new(2).choose_floor_cell(maze));
    assert_eq!(
        prepared.route(start, goal),
        Solver::fastest(Diagonal::King).solve(maze, start, &[goal])
    );
}

#[test]
fn prepared_maze_with_shared_ownership_moves_to_another_thread() {
    let maze = Arc::new(Maze::from_fn(3, 3, |loc| loc != Loc::new(1, 1)).unwrap());
    assert!(maze.neighbours(Loc::new(0, 1), Diagonal::Octile).eq([Loc::new(0, 0), Loc::new(0, 2)]));
    let prepared = Prepared::new(maze.clone(), Diagonal::None);
    let query_thread = std::thread::spawn(move || prepared.route(Loc::new(0, 1), Loc::new(2, 1)));
    assert_eq!(query_thread.join().unwrap(), maze.solve(Loc::new(0, 1), Loc::new(2, 1)));
}
