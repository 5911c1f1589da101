//! The speedup of `astar` over `bfs` on workloads other than corner-to-corner routes in square mazes.

use crate::mazes::{format_digits, generate_maze, hash_coordinates};
use crate::measure::{
    MAZESOLVE, Table, build_command, cache_file, compute_geometric_means, time_call_ms,
    time_process_ms,
};
use mazesolve::{Algorithm, Diagonal, Loc, Maze, Solver};

/// The number of rows and of columns of the square mazes in this section.
const SIDE: usize = 3001;
/// The kinds of maze from which most workloads are derived.
const BASE_KINDS: [&str; 6] =
    ["backtracker", "kruskal", "braided", "scatter", "rooms", "serpentine"];

/// A maze and the endpoints to solve it for.
struct Workload {
    /// Identifies the maze, in progress output and in the name of its cached file.
    maze_name: String,
    maze: Maze,
    start: Loc,
    goals: Vec<Loc>,
}

impl Workload {
    /// Returns a workload with each endpoint moved to the next floor cell in row-major order.
    fn new(maze_name: &str, maze: &Maze, start: Loc, goals: impl IntoIterator<Item = Loc>) -> Self {
        let snap_to_floor = |loc: Loc| {
            (loc.row * maze.cols() + loc.col..)
                .map(|index| Loc::new(index / maze.cols() % maze.rows(), index % maze.cols()))
                .find(|&loc| maze.is_floor(loc))
                .unwrap()
        };
        Self {
            maze_name: maze_name.into(),
            maze: maze.clone(),
            start: snap_to_floor(start),
            goals: goals.into_iter().map(snap_to_floor).collect(),
        }
    }

    /// Returns the workload from the top left of `maze` to its bottom right.
    fn corner_to_corner(maze_name: &str, maze: &Maze) -> Self {
        let goal = Loc::new(maze.rows().saturating_sub(3), maze.cols() - 3);
        Self::new(maze_name, maze, Loc::new(0, 0), [goal])
    }

    /// Returns the speedup of `astar` over `bfs` as a whole process, then as a library call.
    fn measure_speedups(&self) -> Vec<f64> {
        let path =
            cache_file(&format!("shape-{}.txt", self.maze_name), || format_digits(&self.maze));
        let goal_flags: String = self.goals.iter().map(|goal| format!(" --goal {goal}")).collect();
        let solve = |algorithm| {
            let solver = Solver::new(algorithm, Diagonal::None).unwrap();
            solver.solve(&self.maze, self.start, &self.goals)
        };
        assert!(
            solve(Algorithm::Astar) == solve(Algorithm::Bfs),
            "astar and bfs found different routes in {}",
            self.maze_name
        );
        let time_algorithm = |algorithm: Algorithm| {
            let flags = format!("--wall 1 -a {algorithm} --start {}{goal_flags}", self.start);
            let process_ms = time_process_ms(&mut build_command(MAZESOLVE, &flags, &[&path]));
            (process_ms, time_call_ms(|| solve(algorithm)))
        };
        let (astar_process_ms, astar_call_ms) = time_algorithm(Algorithm::Astar);
        let (bfs_process_ms, bfs_call_ms) = time_algorithm(Algorithm::Bfs);
        vec![bfs_process_ms / astar_process_ms, bfs_call_ms / astar_call_ms]
    }
}

/// Measures `workloads`, and prints their mean and worst speedups as the row `label` of `table`.
fn measure_group(table: &mut Table, label: &str, workloads: impl IntoIterator<Item = Workload>) {
    let mut speedup_rows = Vec::new();
    for workload in workloads {
        let speedups = workload.measure_speedups();
        eprintln!("  {}: {speedups:.2?}", workload.maze_name);
        speedup_rows.push(speedups);
    }
    let means = compute_geometric_means(&speedup_rows);
    let minimums =
        [0, 1].map(|column| speedup_rows.iter().map(|row| row[column]).fold(f64::MAX, f64::min));
    table.print_row(label, &[means[0], minimums[0], means[1], minimums[1]]);
}

/// Returns the cell at `row_percent` percent of the height and `col_percent` percent of the width.
fn scale_percentages(row_percent: usize, col_percent: usize) -> Loc {
    Loc::new(row_percent * (SIDE - 2) / 100, col_percent * (SIDE - 2) / 100)
}

/// Returns `goal_count` pseudorandom cells.
fn generate_goals(goal_count: usize) -> Vec<Loc> {
    (0..goal_count)
        .map(|index| [0, 1].map(|axis| hash_coordinates(1, index, axis) % 100))
        .map(|[row_percent, col_percent]| scale_percentages(row_percent, col_percent))
        .collect()
}

/// Returns a workload in one serpentine corridor that is `width` cells wide.
fn build_wide_serpentine(width: usize) -> Workload {
    let pitch = width + 1;
    let is_floor = |Loc { row, col }| {
        let is_wall_row = row % pitch == width;
        let has_gap_on_right = (row / pitch).is_multiple_of(2);
        let distance_from_gap_side = if has_gap_on_right { SIDE - 1 - col } else { col };
        !is_wall_row || distance_from_gap_side < width
    };
    let maze = Maze::from_fn(SIDE, SIDE, is_floor).unwrap();
    Workload::corner_to_corner(&format!("serpentine-{width}"), &maze)
}

/// Returns a workload of nine million cells in `rows` rows. If there are several rows, every
/// seventh column is a wall with one gap.
fn build_strip(rows: usize) -> Workload {
    let is_floor = |loc: Loc| rows == 1 || loc.col % 7 != 3 || loc.row == loc.col % rows;
    let maze = Maze::from_fn(rows, 9_000_000 / rows, is_floor).unwrap();
    Workload::corner_to_corner(&format!("strip-{rows}"), &maze)
}

/// Prints the mean and the worst speedup of `astar` over `bfs` for each group of workloads.
pub fn compare_astar_with_bfs() {
    let mut table = Table::new(&["Work", "Process: mean", "Worst", "Call: mean", "Worst"]);
    let base_mazes = BASE_KINDS.map(|kind| (kind, generate_maze(kind, SIDE, 4)));
    let with_endpoints = |start: Loc, goals: Vec<Loc>| {
        base_mazes.iter().map(move |(kind, maze)| Workload::new(kind, maze, start, goals.clone()))
    };
    // `to_source` maps a cell of the new maze to the cell of the base maze that it copies.
    let transform_mazes = |name_prefix: &'static str, to_source: fn(Loc) -> Loc| {
        base_mazes.iter().map(move |(kind, source)| {
            let maze = Maze::from_fn(SIDE, SIDE, |loc| source.is_floor(to_source(loc))).unwrap();
            Workload::corner_to_corner(&format!("{name_prefix}-{kind}"), &maze)
        })
    };
    let top_left = scale_percentages(0, 0);
    let centre = scale_percentages(50, 50);
    let bottom_right = scale_percentages(100, 100);

    let transposed = transform_mazes("transposed", |loc| Loc::new(loc.col, loc.row));
    measure_group(&mut table, "transposed", transposed);
    measure_group(&mut table, "ends swapped", with_endpoints(bottom_right, vec![top_left]));
    measure_group(&mut table, "centre to corner", with_endpoints(centre, vec![bottom_right]));
    let central = with_endpoints(scale_percentages(40, 42), vec![scale_percentages(60, 55)]);
    measure_group(&mut table, "both ends central", central);
    let nearby = with_endpoints(centre, vec![Loc::new(centre.row + 4, centre.col - 6)]);
    measure_group(&mut table, "ends a few cells apart", nearby);

    let scaled_by_2 = transform_mazes("wide2", |loc| Loc::new(loc.row / 2, loc.col / 2)).take(3);
    measure_group(&mut table, "corridors 2 wide", scaled_by_2.chain([build_wide_serpentine(2)]));
    let scaled_by_5 = transform_mazes("wide5", |loc| Loc::new(loc.row / 5, loc.col / 5)).take(3);
    measure_group(&mut table, "corridors 5 wide", scaled_by_5.chain([build_wide_serpentine(5)]));
    let winding = (4..7).map(|seed| {
        Workload::corner_to_corner(
            &format!("winding-{seed}"),
            &generate_maze("winding", SIDE, seed),
        )
    });
    measure_group(&mut table, "winding, with loops", winding);

    measure_group(&mut table, "5 goals", with_endpoints(top_left, generate_goals(5)));
    measure_group(&mut table, "500 goals", with_endpoints(centre, generate_goals(500)));
    measure_group(&mut table, "one very long row, or three", [1, 3].into_iter().map(build_strip));
    let tiny = [7, 21, 41, 101].map(|side| {
        Workload::corner_to_corner(&format!("tiny-{side}"), &generate_maze("braided", side, 4))
    });
    measure_group(&mut table, "tiny: 7² to 101²", tiny);
    table.print_mean_row();
}
