//! Compares the pipeline with textbook searches, for every algorithm, move order and SIMD level.

use super::{Outcome, Pipeline, Stage};
use crate::bitgrid::EdgeMask;
use crate::generate::{Generator, Style};
use crate::geometry::{Diagonal, DirectionSet, Loc, Order};
use crate::model::{Maze, Puzzle, Route};
use crate::search::Algorithm::{self, Astar, Backtrack, Bfs, Dfs, Recursive};
use crate::search::Solver;
use crate::search::astar::hadlock;
use crate::search::problem::SearchProblem;
use fearless_simd::Level;
use rand_pcg::{Pcg32, rand_core::Rng};
use std::collections::{HashSet, VecDeque};

/// Returns the route of `algorithm`, computed with plain arrays and no reduction.
fn run_textbook_search(
    algorithm: Algorithm,
    maze: &Maze,
    problem: SearchProblem,
) -> Option<Vec<Loc>> {
    let SearchProblem { start, goals, order, .. } = problem;
    let to_index = |loc: Loc| loc.row * maze.cols() + loc.col;
    let mut pre = vec![None; maze.rows() * maze.cols()];
    pre[to_index(start)] = Some(start);
    // For `Recursive`, this is the call stack.
    let mut frontier = VecDeque::from([start]);
    let goal = 'search: loop {
        let cell = if algorithm.is_optimal() { frontier.pop_front() } else { frontier.pop_back() }?;
        for &direction in &order.moves()[..problem.move_count()] {
            let neighbour = cell.step(direction);
            if !maze.is_floor(neighbour) || pre[to_index(neighbour)].is_some() {
                continue;
            }
            pre[to_index(neighbour)] = Some(cell);
            if goals.contains(&neighbour) {
                break 'search neighbour;
            }
            if algorithm == Recursive {
                frontier.extend([cell, neighbour]);
                break;
            }
            frontier.push_back(neighbour);
        }
    };
    let get_predecessor = |&loc: &Loc| pre[to_index(loc)].filter(|_| loc != start);
    let mut route = Vec::from_iter(std::iter::successors(Some(goal), get_predecessor));
    route.reverse();
    Some(route)
}

fn to_locs(route: Option<Route>) -> Option<Vec<Loc>> {
    route.map(|route| route.locs().collect())
}

/// Returns a pipeline for each supported SIMD level, with thresholds so low that small mazes reach
/// the compression stages and the two-thread branches.
fn create_pipelines(algorithm: Algorithm) -> Vec<Pipeline> {
    let best_level = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lower_levels =
        [best_level.as_avx2().map(Level::Avx2), best_level.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(target_arch = "x86_64"))]
    let lower_levels = [None];
    let simd_levels = lower_levels.into_iter().flatten().chain([best_level, Level::baseline()]);
    let create_pipeline = |simd_level| Pipeline {
        algorithm,
        simd_level,
        min_compression_cells: 1 << 13,
        min_parallel_lattice_cells: 1 << 15,
        min_parallel_fill_cells: 1 << 12,
        min_phase_cost: 1 << 7,
    };
    simd_levels.map(create_pipeline).collect()
}

/// The shape of a test maze.
#[derive(Clone, Copy, PartialEq)]
enum MazeKind {
    /// A generated maze, with up to one row and one column cropped from its borders.
    Carved,
    /// A generated maze in which each row and each column occurs one to four times.
    Stretched,
    /// One corridor that crosses the whole width in every second row.
    Serpentine,
    /// Independent random walls below an open first row.
    Scattered,
}

/// Returns a maze of a random kind and size. `random_below(n)` must return a number in `0..n`.
fn generate_maze(seed: u64, random_below: &mut impl FnMut(usize) -> usize) -> Maze {
    use MazeKind::{Carved, Scattered, Serpentine, Stretched};
    let size_range = [8, 40, 130][random_below(3)];
    let (rows, cols) = (3 + random_below(size_range), 3 + random_below(size_range));
    let style = [Style::Backtracker, Style::Kruskal][random_below(2)];
    let loops = [0.0, 0.0, 1.0, 15.0][random_below(4)];
    let carved = Generator { style, loops, seed }.generate(rows, cols).unwrap().maze;
    let kind = [Carved, Carved, Stretched, Serpentine, Scattered][random_below(5)];
    let wall_percent = random_below(42);
    let crop_origin = Loc::new(random_below(2), random_below(2));
    if kind == Stretched {
        let [source_rows, source_cols] = [carved.rows(), carved.cols()].map(|length| {
            Vec::from_iter((0..length).flat_map(|index| vec![index; 1 + random_below(4)]))
        });
        let is_floor =
            |loc: Loc| carved.is_floor(Loc::new(source_rows[loc.row], source_cols[loc.col]));
        return Maze::from_fn(source_rows.len(), source_cols.len(), is_floor).unwrap();
    }
    let (rows, cols) = (carved.rows() - random_below(2), carved.cols() - random_below(2));
    let is_floor = |loc: Loc| match kind {
        Serpentine => loc.row.is_multiple_of(2) || loc.col == loc.row / 2 % 2 * (cols - 1),
        Scattered => loc.row == 0 || random_below(100) >= wall_percent,
        _ => carved.is_floor(Loc::new(loc.row + crop_origin.row, loc.col + crop_origin.col)),
    };
    Maze::from_fn(rows, cols, is_floor).unwrap()
}

/// Returns a random start and one or five goals on the floor of `maze`. In half of the cases they
/// lie in opposite corners, so that dead ends are filled.
fn choose_endpoints(maze: &Maze, random_below: &mut impl FnMut(usize) -> usize) -> (Loc, Vec<Loc>) {
    let cells: Vec<_> = maze.floor.iter_set_cells().collect();
    let candidate_count = cells.len() / [1, 20][random_below(2)] + 1;
    let goal_count = [1, 1, 5][random_below(3)];
    let mut random_index = || random_below(candidate_count) % cells.len();
    let start = cells[random_index()];
    let goals = Vec::from_iter((0..goal_count).map(|_| cells[cells.len() - 1 - random_index()]));
    (start, maze.filter_floor(&goals))
}

/// A branch of the pipeline that the test has to cover.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Branch {
    stage: Stage,
    is_halved: bool,
    has_route: bool,
}

/// Asserts that the pipelines of `algorithm` return its textbook route on `maze_count` mazes, and
/// that they cover each of `stages` with a route, and each kind of result without one.
fn assert_textbook_routes(algorithm: Algorithm, maze_count: u64, stages: &[Stage]) {
    let pipelines = create_pipelines(algorithm);
    let orders: Vec<_> = Order::all().collect();
    let mut covered_branches = HashSet::new();
    let mut has_halved_in_parallel = false;
    for (seed, &order) in (0..maze_count).zip(orders.iter().cycle()) {
        let mut rng = Pcg32::new(seed, 1);
        let random_below = &mut |bound: usize| rng.next_u32() as usize % bound;
        let maze = generate_maze(seed, random_below);
        let (start, goals) = choose_endpoints(&maze, random_below);
        if goals.contains(&start) {
            continue;
        }
        let diagonal = if random_below(10) == 0 { Diagonal::King } else { Diagonal::None };
        let problem =
            SearchProblem { start, goals: &goals, order, diagonal, directions: DirectionSet::ALL };
        let expected = run_textbook_search(algorithm, &maze, problem);
        assert_eq!(to_locs(pipelines[0].find_route(&maze.floor, problem)), expected, "seed {seed}");
        for pipeline in &pipelines {
            let Outcome { route, stage } = pipeline.run(&maze.floor, problem);
            let simd_level = pipeline.simd_level;
            assert_eq!(to_locs(route), expected, "seed {seed}, {stage:?} at {simd_level:?}");
            let is_halved = pipeline.build_room_grid(&maze.floor, problem).is_some();
            has_halved_in_parallel |=
                is_halved && maze.floor.area() >= pipeline.min_parallel_lattice_cells;
            covered_branches.insert(Branch { stage, is_halved, has_route: expected.is_some() });
        }
    }

    let assert_covered =
        |branch| assert!(covered_branches.contains(&branch), "{branch:?} not covered");
    for &stage in stages.iter().chain(&[Stage::Corridor, Stage::ReducedSearch]) {
        assert_covered(Branch { stage, is_halved: false, has_route: true });
        if stage != Stage::CoordinateCompression {
            assert_covered(Branch { stage, is_halved: true, has_route: true });
        }
    }
    assert_covered(Branch { stage: Stage::UnreducedSearch, is_halved: false, has_route: true });
    let last_stage = if pipelines[0].uses_astar() { Stage::Hadlock } else { Stage::ReducedSearch };
    for stage in [Stage::UnreducedSearch, Stage::WallFollower, last_stage] {
        assert_covered(Branch { stage, is_halved: false, has_route: false });
    }
    // Such a maze also exceeds `min_parallel_fill_cells` after halving.
    assert!(has_halved_in_parallel, "no halved maze reached min_parallel_lattice_cells");
}

/// In the pipeline, the reductions leave few small mazes with enough layers for a forward search.
#[test]
fn hadlock_from_both_endpoints_returns_the_textbook_route() {
    let mut winding_route_count = 0;
    for (seed, order) in (0..1200).zip(Vec::from_iter(Order::all()).into_iter().cycle()) {
        let mut rng = Pcg32::new(seed, 2);
        let random_below = &mut |bound: usize| rng.next_u32() as usize % bound;
        let maze = generate_maze(seed, random_below);
        let (start, goals) = choose_endpoints(&maze, random_below);
        let goals = &goals[..1];
        let (diagonal, directions) = (Diagonal::None, DirectionSet::ALL);
        let problem = SearchProblem { start, goals, order, diagonal, directions };
        let min_phase_cost = 1 + random_below(400);
        let result = hadlock::find_shortest_routes(
            Level::new(),
            &maze.floor,
            EdgeMask::AllOpen,
            problem,
            min_phase_cost,
        );
        if let Ok(routes) = result
            && start != goals[0]
        {
            let route = routes.map(|routes| routes.find_first_route(order));
            let detour_len =
                route.as_ref().map_or(0, |route| route.len() - start.manhattan_distance(goals[0]));
            winding_route_count += usize::from(detour_len > 80);
            assert_eq!(to_locs(route), run_textbook_search(Bfs, &maze, problem), "seed {seed}");
        }
    }
    assert!(winding_route_count >= 50, "only {winding_route_count} routes have over 40 layers");
}

/// A dead end that remains connected changes no route, so no other test would notice it.
#[test]
fn perfect_maze_is_reduced_to_one_corridor() {
    for (seed, style) in (0..20).zip([Style::Backtracker, Style::Kruskal].into_iter().cycle()) {
        let Puzzle { maze, start, goals, .. } =
            Generator { style, loops: 0.0, seed }.generate(100, 100).unwrap();
        let (diagonal, directions) = (Diagonal::None, DirectionSet::ALL);
        let problem =
            SearchProblem { start, goals: &goals, order: Order::UDLR, diagonal, directions };
        for pipeline in create_pipelines(Astar) {
            assert_eq!(pipeline.run(&maze.floor, problem).stage, Stage::Corridor, "seed {seed}");
        }
    }
}

#[test]
fn reductions_keep_the_route_with_the_fewest_turns() {
    for (seed, order) in (0..600).zip(Vec::from_iter(Order::all()).into_iter().cycle()) {
        let mut rng = Pcg32::new(seed, 3);
        let random_below = &mut |bound: usize| rng.next_u32() as usize % bound;
        let maze = generate_maze(seed, random_below);
        let (start, mut goals) = choose_endpoints(&maze, random_below);
        if random_below(2) == 0 {
            // Nearby goals are searched in a window.
            goals
                .fill_with(|| Loc::new(start.row + random_below(12), start.col + random_below(12)));
        }
        let diagonal = [Diagonal::None, Diagonal::King, Diagonal::Octile][random_below(3)];
        let solver = Solver::fastest(diagonal).straight().with_order(order);
        // An observed search runs on the whole maze.
        let expected = solver.watch(&maze, start, &goals, &mut |_, _| ());
        assert_eq!(solver.solve(&maze, start, &goals), expected, "seed {seed}");
    }
}

#[test]
fn astar_pipeline_returns_the_textbook_route() {
    assert_textbook_routes(Astar, 1200, &[Stage::CoordinateCompression, Stage::Hadlock]);
}

#[test]
fn backtrack_pipeline_returns_the_textbook_route() {
    assert_textbook_routes(Backtrack, 1200, &[Stage::CoordinateCompression]);
}

#[test]
fn bfs_pipeline_returns_the_textbook_route() {
    assert_textbook_routes(Bfs, 600, &[Stage::CoordinateCompression]);
}

#[test]
fn dfs_pipeline_returns_the_textbook_route() {
    assert_textbook_routes(Dfs, 600, &[]);
}

#[test]
fn recursive_pipeline_returns_the_textbook_route() {
    assert_textbook_routes(Recursive, 600, &[]);
}
