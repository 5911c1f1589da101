//! Contracts that span the public API: enum names, thread pools and degenerate arguments.

use mazesolve::__private::Minimap;
use mazesolve::write::{self, Glyphs, Scene, Show};
use mazesolve::{
    Algorithm, Diagonal, Distances, Judge, Listing, Loc, Maze, Prepared, Puzzle, Solver,
};
use std::io::sink;

#[test]
fn enum_names_round_trip_and_unknown_name_is_rejected() {
    for name in Algorithm::NAMES {
        assert_eq!(name.to_uppercase().parse::<Algorithm>().unwrap().to_string(), *name);
    }
    assert_eq!(
        "bishop".parse::<Diagonal>().unwrap_err().to_string(),
        "expected one of: none, king, octile"
    );
}

#[test]
fn parallel_map_runs_in_installed_thread_pool() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let thread_indices =
        pool.install(|| mazesolve::__private::parallel::map(0..9, |_| pool.current_thread_index()));
    assert!(thread_indices.iter().all(Option::is_some));
}

#[test]
fn non_floor_endpoints_yield_no_route_and_no_panic() {
    let out_of_bounds = Loc::new(usize::MAX, usize::MAX);
    for (rows, cols) in [(0, 0), (0, 3), (3, 0), (1, 1), (2, 2)] {
        let maze = Maze::from_fn(rows, cols, |loc| loc.col == 0).unwrap();
        for (start, goals) in [
            (out_of_bounds, vec![out_of_bounds]),
            (Loc::new(0, 0), vec![out_of_bounds, Loc::new(0, 1)]),
            (Loc::new(0, 1), vec![Loc::new(0, 0)]),
            (Loc::new(0, 0), vec![]),
        ] {
            let puzzle = Puzzle::new(maze.clone(), start, goals.clone());
            let solver = Solver::new(Algorithm::Backtrack, Diagonal::King).unwrap();
            assert_eq!(puzzle.access().route, None);
            assert_eq!(Prepared::new(&maze, Diagonal::Octile).length(start, out_of_bounds), None);
            assert_eq!(Distances::new(&maze, &goals, Diagonal::Octile).get(out_of_bounds), None);
            for listing in [Listing::Shortest, Listing::All, Listing::Improving] {
                assert_eq!(solver.routes(&maze, start, &goals, listing).unwrap().next(), None);
                assert_eq!(solver.count(&maze, start, &goals, listing).unwrap().to_u128(), Some(0));
            }
            for answer in ["D", "(0,0)(0,1)", "*\n", "**\n**", "0"] {
                let result = Judge::new(&puzzle, Diagonal::None).check_text(answer.as_bytes());
                assert!(!result.is_ok_and(|verdict| verdict.is_valid()), "{answer}");
            }
            assert!(!Minimap::new(&Scene::unsolved(&puzzle), 0, 0).squares().is_empty());
            let distances = Distances::new(&maze, &[start], Diagonal::None);
            write::distances(&distances, &mut sink()).unwrap();
            write::digits(&maze, &mut sink()).unwrap();
            write::gif(&Show::new(&puzzle, solver, None), &mut sink()).unwrap();
            for scene in [
                Scene::solved(&puzzle, None, Diagonal::None),
                Scene::visited(&puzzle, None, solver),
                Scene::heat_map(&maze, &distances),
            ] {
                write::grid(&scene, Glyphs::Coloured, &mut sink()).unwrap();
                write::svg(&scene, &mut sink()).unwrap();
                // A PNG cannot be empty.
                let is_empty = maze.rows() * maze.cols() == 0;
                assert!(write::png(&scene, &mut sink()).is_ok() || is_empty);
            }
        }
    }
}
