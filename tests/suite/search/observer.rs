//! The events that a search reports to its observer.

use super::for_each_random_problem;
use crate::common::ALL_DIAGONALS;
use crate::common::oracle::Oracle;
use mazesolve::{Algorithm, Distances, Event, Maze, Solver};
use std::collections::HashSet;

#[test]
fn observed_astar_visits_cells_in_f_cost_order() {
    for diagonal in ALL_DIAGONALS {
        for_each_random_problem(300, diagonal, |&Oracle { maze, start, goals, .. }, context| {
            let solver = Solver::fastest(diagonal);
            let g_costs = Distances::new(maze, &[start], diagonal);
            let empty_maze = Maze::from_fn(maze.rows(), maze.cols(), |_| true).unwrap();
            let h_costs = Distances::new(&empty_maze, goals, diagonal);
            let (mut reported_f_cost, mut visited) = (None, HashSet::new());
            let route = solver.watch(maze, start, goals, &mut |event, loc| match event {
                Event::Estimate(f_cost) => assert!(reported_f_cost.replace(f_cost) < Some(f_cost)),
                Event::Visited => {
                    let f_cost =
                        g_costs.get(loc).unwrap().to_f64() + h_costs.get(loc).unwrap().to_f64();
                    assert!((f_cost - reported_f_cost.unwrap().to_f64()).abs() < 1e-9, "{context}");
                    assert!(visited.insert(loc), "{context}");
                }
                _ => {}
            });
            assert_eq!(route, solver.solve(maze, start, goals), "{context}");
            if let Some(route) = route.filter(|route| !route.is_empty()) {
                assert!(route.locs().all(|loc| visited.contains(&loc)), "{context}");
                assert_eq!(reported_f_cost, Some(route.length()), "{context}");
            }
        });
    }
}

#[test]
fn observer_changes_no_route_and_receives_only_floor_cells() {
    for diagonal in ALL_DIAGONALS {
        for_each_random_problem(150, diagonal, |Oracle { maze, start, goals, .. }, context| {
            let algorithms = Algorithm::NAMES.iter().map(|name| name.parse().unwrap());
            for solver in algorithms.filter_map(|algorithm| Solver::new(algorithm, diagonal).ok()) {
                let (mut depth, mut event_count) = (0, 0);
                let observed_route = solver.watch(maze, *start, goals, &mut |event, loc| {
                    assert!(maze.is_floor(loc), "{context}");
                    event_count += 1;
                    depth = depth + usize::from(event == Event::Entered)
                        - usize::from(event == Event::Undone);
                });
                assert_eq!(observed_route, solver.solve(maze, *start, goals), "{context}");
                let has_intermediate_cell =
                    observed_route.as_ref().is_some_and(|route| route.len() > 1);
                assert!(
                    event_count > 0 || !has_intermediate_cell,
                    "{context}: {solver:?} reported no event"
                );
                if solver.algorithm() == Algorithm::Recursive {
                    assert_eq!(depth, observed_route.map_or(0, |route| route.len()), "{context}");
                }
            }
        });
    }
}
