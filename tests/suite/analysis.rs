//! Maze statistics, reachability and wall removal, compared with direct computations.

use crate::common::iter_cells;
use crate::common::oracle::{BFS_ORDER, Oracle};
use crate::common::random::Random;
use mazesolve::{Diagonal, Direction, Loc, Puzzle};
use pathfinding::prelude::{connected_components, dijkstra_all};

#[test]
fn statistics_match_per_cell_counts() {
    for seed in 0..300 {
        let maze = &Random::new(seed).generate_maze();
        let oracle = Oracle { maze, diagonal: Diagonal::None, start: Loc::default(), goals: &[] };
        let floor_cells: Vec<_> = iter_cells(maze).filter(|&loc| maze.is_floor(loc)).collect();
        let iter_degrees =
            || floor_cells.iter().map(|&loc| oracle.list_neighbours(loc, BFS_ORDER).len());
        let component_count =
            connected_components(&floor_cells, |&loc| oracle.list_neighbours(loc, BFS_ORDER)).len();
        let statistics = maze.census();
        let dead_end_count = iter_degrees().filter(|&degree| degree == 1).count();
        let edge_count = iter_degrees().sum::<usize>() / 2;
        let cycle_rank = edge_count + component_count - floor_cells.len();
        assert_eq!(
            [statistics.floor, statistics.regions, statistics.dead_ends, statistics.loops],
            [floor_cells.len(), component_count, dead_end_count, cycle_rank],
            "seed {seed}"
        );
    }
}

#[test]
fn wall_removal_is_minimal_and_opens_route() {
    let mut unreachable_case_count = 0;
    for seed in 0..1500 {
        let mut random = Random::new(seed);
        let [rows, cols] = [(); 2].map(|()| 2 + random.next_below(18));
        let maze = random.generate_scatter(rows, cols, 50);
        let (start, goals) = random.choose_endpoints(&maze);
        let reachability = Puzzle::new(maze.clone(), start, goals.clone()).access();
        let reachable_cells: Vec<_> =
            iter_cells(&maze).filter(|&loc| maze.solve(start, loc).is_some()).collect();
        let unreachable_goals: Vec<_> = iter_cells(&maze)
            .filter(|loc| goals.contains(loc) && !reachable_cells.contains(loc))
            .collect();
        assert_eq!(
            (reachability.reachable, &reachability.unreached),
            (reachable_cells.len(), &unreachable_goals),
            "seed {seed}"
        );
        let Some(&goal) = unreachable_goals.first() else { continue };
        let wall_removal = reachability.breach.unwrap();
        let nearest_cell = reachable_cells
            .iter()
            .min_by_key(|loc| loc.row.abs_diff(goal.row) + loc.col.abs_diff(goal.col));
        assert_eq!(Some(&wall_removal.nearest), nearest_cell, "seed {seed}");
        let list_successors = |loc: &Loc| {
            Direction::STRAIGHT
                .map(|direction| loc.step(direction))
                .into_iter()
                .filter(|&to| maze.contains(to))
                .map(|to| (to, usize::from(!maze.is_floor(to))))
        };
        assert_eq!(
            wall_removal.walls.len(),
            dijkstra_all(&start, list_successors)[&goal].1,
            "seed {seed}"
        );
        let mut opened_maze = maze.clone();
        assert!(
            wall_removal.walls.iter().all(|&wall| opened_maze.set_floor(wall, true) == Some(false)),
            "seed {seed}"
        );
        assert!(opened_maze.solve(start, goal).is_some(), "seed {seed}");
        unreachable_case_count += 1;
    }
    assert!(unreachable_case_count > 500);
}
