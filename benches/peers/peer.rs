//! A command-line adapter for the Rust libraries that mazesolve is compared with. It does not
//! validate its input.
//!
//!     peer bfs|astar|king|octile MAZE    prints the length from (1,1) to the opposite corner
//!     peer farthest|count|list MAZE      prints the maximum distance, or the number of shortest routes
//!     peer scen MAP SCEN                 prints the octile length of each Moving AI query
//!     peer generate STYLE ROOMS          generates a square maze

use knossos::maze::{Algorithm, Kruskal, OrthogonalMazeBuilder, RecursiveBacktracking};
use pathfinding::prelude::{astar, astar_bag, bfs, dijkstra_all};
use std::io::{self, BufWriter, Write};
use std::{env, fs, thread};

/// The cost of a cardinal move in an 8-connected search.
const CARDINAL_COST: u64 = 5741;
/// The cost of an octile diagonal move. Its ratio to [`CARDINAL_COST`] is within 2e-8 of √2.
const OCTILE_DIAGONAL_COST: u64 = 8119;
/// The stack size of the generator thread. knossos recurses once for each room.
const GENERATOR_STACK_BYTES: usize = 4 << 30;

/// A framed grid of digits, kept as the bytes of its file so that nothing is parsed. A cell is
/// identified by its byte offset.
struct Grid {
    text: Vec<u8>,
    /// The length of a line in bytes, including its newline.
    stride: u32,
}

impl Grid {
    fn new(text: Vec<u8>) -> Self {
        Self { stride: text.iter().position(|&byte| byte == b'\n').unwrap() as u32 + 1, text }
    }

    /// Converts the Moving AI `map` to digits, and adds a frame.
    fn from_moving_ai(map: &str) -> Self {
        let to_digit = |symbol| if ".GS".contains(symbol) { '0' } else { '1' };
        let rows: Vec<_> = map
            .lines()
            .skip(4)
            .map(|row| format!("1{}1\n", row.chars().map(to_digit).collect::<String>()))
            .collect();
        let frame = rows[0].replace('0', "1");
        Self::new(format!("{frame}{}{frame}", rows.concat()).into_bytes())
    }

    fn is_floor(&self, cell: u32) -> bool {
        self.text[cell as usize] == b'0'
    }

    /// Returns the floor cells above, below, left and right of `cell`.
    fn cardinal_neighbours(&self, cell: u32) -> impl Iterator<Item = u32> {
        [cell - self.stride, cell + self.stride, cell - 1, cell + 1]
            .into_iter()
            .filter(|&neighbour| self.is_floor(neighbour))
    }

    /// Returns each of [`Self::cardinal_neighbours`] with a cost of 1.
    fn unit_cost_successors(&self, cell: u32) -> impl Iterator<Item = (u32, u32)> {
        self.cardinal_neighbours(cell).map(|neighbour| (neighbour, 1))
    }

    /// Returns the number of rows and the number of columns between `from` and `to`.
    fn axis_distances(&self, from: u32, to: u32) -> (u64, u64) {
        let row_distance = (from / self.stride).abs_diff(to / self.stride);
        let col_distance = (from % self.stride).abs_diff(to % self.stride);
        (row_distance.into(), col_distance.into())
    }

    /// Returns the length of a shortest route of cardinal moves, found by BFS.
    fn solve_bfs(&self, start: u32, goal: u32) -> Option<f64> {
        let route = bfs(&start, |&cell| self.cardinal_neighbours(cell), |&cell| cell == goal)?;
        Some(route.len() as f64 - 1.0)
    }

    /// Returns the length of a shortest route of cardinal moves, found by A*.
    fn solve_astar(&self, start: u32, goal: u32) -> Option<f64> {
        let heuristic = |&cell: &u32| {
            let (row_distance, col_distance) = self.axis_distances(cell, goal);
            (row_distance + col_distance) as u32
        };
        let successors = |&cell: &u32| self.unit_cost_successors(cell);
        let (_, cost) = astar(&start, successors, heuristic, |&cell| cell == goal)?;
        Some(cost.into())
    }

    /// Returns the length of a shortest route of king moves if `IS_KING`, and of octile moves if not.
    fn solve_with_diagonals<const IS_KING: bool>(&self, start: u32, goal: u32) -> Option<f64> {
        let diagonal_cost = if IS_KING { CARDINAL_COST } else { OCTILE_DIAGONAL_COST };
        let successors = |&cell: &u32| {
            // Each diagonal move is its target, and the two cells that it passes.
            let diagonal_moves = [cell - self.stride, cell + self.stride].map(|vertical| {
                [(vertical - 1, vertical, cell - 1), (vertical + 1, vertical, cell + 1)]
            });
            let is_allowed = |&(target, vertical, horizontal): &(u32, u32, u32)| {
                self.is_floor(target)
                    && (IS_KING || self.is_floor(vertical) && self.is_floor(horizontal))
            };
            let diagonal_successors = diagonal_moves
                .into_iter()
                .flatten()
                .filter(is_allowed)
                .map(move |(target, _, _)| (target, diagonal_cost));
            self.cardinal_neighbours(cell)
                .map(|neighbour| (neighbour, CARDINAL_COST))
                .chain(diagonal_successors)
        };
        let heuristic = |&cell: &u32| {
            let (row_distance, col_distance) = self.axis_distances(cell, goal);
            row_distance.abs_diff(col_distance) * CARDINAL_COST
                + row_distance.min(col_distance) * diagonal_cost
        };
        let (_, cost) = astar(&start, successors, heuristic, |&cell| cell == goal)?;
        Some(cost as f64 / CARDINAL_COST as f64)
    }

    /// Returns the maximum distance from `start` to a reachable cell.
    fn find_max_distance(&self, start: u32) -> Option<f64> {
        let reached = dijkstra_all(&start, |&cell| self.unit_cost_successors(cell));
        reached.values().map(|&(_, distance)| distance).max().map(f64::from)
    }

    /// Returns the number of shortest routes. `pathfinding` has no such function, so this applies
    /// dynamic programming to its distances, in ascending order.
    fn count_shortest_routes(&self, start: u32, goal: u32) -> Option<f64> {
        let reached = dijkstra_all(&start, |&cell| self.unit_cost_successors(cell));
        let mut cells_by_distance: Vec<_> =
            reached.iter().map(|(&cell, &(_, distance))| (distance, cell)).collect();
        cells_by_distance.sort_unstable();
        // The distance of each cell, and the number of shortest routes to it.
        let mut labels = vec![(u32::MAX, 0.0); self.text.len()];
        labels[start as usize] = (0, 1.0);
        for (distance, cell) in cells_by_distance {
            let route_count = self
                .cardinal_neighbours(cell)
                .map(|neighbour| labels[neighbour as usize])
                .filter(|&(neighbour_distance, _)| neighbour_distance < distance)
                .map(|(_, neighbour_route_count)| neighbour_route_count)
                .sum();
            labels[cell as usize] = (distance, route_count);
        }
        Some(labels[goal as usize].1)
    }

    /// Enumerates every shortest route, and returns their number.
    fn enumerate_shortest_routes(&self, start: u32, goal: u32) -> Option<f64> {
        let successors = |&cell: &u32| self.unit_cost_successors(cell);
        let (routes, _) = astar_bag(&start, successors, |_| 0, |&cell| cell == goal)?;
        Some(routes.count() as f64)
    }

    /// Returns the start and the goal of one `line` of a Moving AI scenario.
    fn parse_query(&self, line: &str) -> (u32, u32) {
        let coordinates: Vec<u32> =
            line.split_whitespace().skip(4).take(4).map(|field| field.parse().unwrap()).collect();
        // The frame adds 1 to each coordinate.
        let to_cell = |x: u32, y: u32| (y + 1) * self.stride + x + 1;
        (to_cell(coordinates[0], coordinates[1]), to_cell(coordinates[2], coordinates[3]))
    }
}

/// Generates a maze of `side` by `side` rooms with knossos, and discards it.
fn generate_maze(style: &str, side: usize) {
    let algorithm: Box<dyn Algorithm> =
        if style == "kruskal" { Box::new(Kruskal) } else { Box::new(RecursiveBacktracking) };
    std::hint::black_box(
        OrthogonalMazeBuilder::new().width(side).height(side).algorithm(algorithm).build(),
    );
}

fn main() -> io::Result<()> {
    let args: Vec<_> = env::args().skip(1).collect();
    let mut stdout = BufWriter::new(io::stdout());
    let mut print_result = |result: Option<f64>| writeln!(stdout, "{}", result.unwrap_or(-1.0));
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["generate", style, side] => thread::scope(|scope| {
            thread::Builder::new()
                .stack_size(GENERATOR_STACK_BYTES)
                .spawn_scoped(scope, || generate_maze(style, side.parse().unwrap()))
                .map(drop)
        }),
        ["scen", map_path, scenario_path] => {
            let grid = Grid::from_moving_ai(&fs::read_to_string(map_path)?);
            let scenario = fs::read_to_string(scenario_path)?;
            scenario.lines().skip(1).filter(|line| !line.is_empty()).try_for_each(|line| {
                let (start, goal) = grid.parse_query(line);
                print_result(grid.solve_with_diagonals::<false>(start, goal))
            })
        }
        [mode, maze_path] => {
            let grid = Grid::new(fs::read(maze_path)?);
            let (start, goal) = (grid.stride + 1, grid.text.len() as u32 - grid.stride - 3);
            print_result(match *mode {
                "bfs" => grid.solve_bfs(start, goal),
                "farthest" => grid.find_max_distance(start),
                "count" => grid.count_shortest_routes(start, goal),
                "list" => grid.enumerate_shortest_routes(start, goal),
                "king" => grid.solve_with_diagonals::<true>(start, goal),
                "octile" => grid.solve_with_diagonals::<false>(start, goal),
                _ => grid.solve_astar(start, goal),
            })
        }
        _ => Err(io::Error::other("see the top of peer.rs for the arguments")),
    }
}
