//! The benchmark's mazes: square, framed, and solved from (1,1) to the opposite corner.

use crate::measure::cache_file;
use mazesolve::{Generator, Loc, Maze, Style, write};
use rand_pcg::{Pcg64Mcg, rand_core::Rng};
use std::path::PathBuf;

/// The number of rows and of columns of a maze, unless a section chooses another.
pub const DEFAULT_SIDE: usize = 4001;
/// The kinds of maze that [`generate_maze`] accepts.
pub const MAZE_KINDS: [&str; 14] = [
    "backtracker", "kruskal", "braided", "scatter", "rooms", "empty", "serpentine", "unsolvable",
    "winding", "wide2", "wide6", "wide-braided", "caves", "dense",
];

/// Returns a pseudorandom number that depends only on `seed`, `row` and `col`.
pub fn hash_coordinates(seed: u64, row: usize, col: usize) -> usize {
    let key = u128::from(seed) << 96 | (row as u128) << 48 | col as u128;
    let state = (key << 1 | 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
    Pcg64Mcg::new(state).next_u64() as usize
}

/// Returns a maze of `side` by `side` cells. `kind` is one of [`MAZE_KINDS`], and `side` is odd.
pub fn generate_maze(kind: &str, side: usize, seed: u64) -> Maze {
    let generate_with = |style, loops, corridor_width| {
        generate_corridors(Generator { style, loops, seed }, side, corridor_width)
    };
    match kind {
        "backtracker" => generate_with(Style::Backtracker, 0.0, 1),
        "kruskal" => generate_with(Style::Kruskal, 0.0, 1),
        "braided" => generate_with(Style::Kruskal, 10.0, 1),
        "winding" => generate_with(Style::Backtracker, 2.0, 1),
        "wide2" => generate_with(Style::Backtracker, 0.0, 2),
        "wide6" => generate_with(Style::Backtracker, 0.0, 6),
        "wide-braided" => generate_with(Style::Kruskal, 10.0, 4),
        "scatter" => generate_scatter(30, side, seed),
        "dense" => generate_scatter(38, side, seed),
        "caves" => generate_caves(side, seed),
        "rooms" => generate_rooms(side, seed),
        "empty" => build_framed(side, |_| true),
        "serpentine" => build_framed(side, |Loc { row, col }| {
            let gap_col = if row % 4 == 2 { side - 2 } else { 1 };
            row % 2 == 1 || col == gap_col
        }),
        "unsolvable" => {
            // A wall along the antidiagonal separates the start from the goal.
            let scatter = generate_scatter(25, side, seed);
            build_framed(side, |loc| scatter.is_floor(loc) && loc.row + loc.col != side - 1)
        }
        _ => panic!("unknown maze kind '{kind}'"),
    }
}

/// Returns a maze whose border is wall, and whose interior is floor where `is_floor` is true.
fn build_framed(side: usize, is_floor: impl Fn(Loc) -> bool) -> Maze {
    let interior = 1..side - 1;
    let is_interior = |loc: Loc| interior.contains(&loc.row) && interior.contains(&loc.col);
    Maze::from_fn(side, side, |loc| is_interior(loc) && is_floor(loc)).unwrap()
}

/// Returns true if `loc` is in the top left or bottom right square of `margin` by `margin` cells.
fn is_near_endpoint(loc: Loc, side: usize, margin: usize) -> bool {
    loc.row.max(loc.col) < margin || loc.row.min(loc.col) >= side - margin
}

/// Returns the maze of `generator`, scaled so that corridors are `corridor_width` cells wide and
/// walls are one cell wide. The last row and column of rooms absorb the remainder of `side`.
fn generate_corridors(generator: Generator, side: usize, corridor_width: usize) -> Maze {
    let pitch = corridor_width + 1;
    let rooms_per_side = (side - 1) / pitch;
    let unscaled = generator.generate(rooms_per_side, rooms_per_side).unwrap().maze;
    let unscale =
        |index: usize| (index / pitch + index.div_ceil(pitch)).min(2 * rooms_per_side - 1);
    build_framed(side, |loc| unscaled.is_floor(Loc::new(unscale(loc.row), unscale(loc.col))))
}

/// Returns a maze in which `wall_percent` percent of the cells are wall, except near the endpoints.
fn generate_scatter(wall_percent: usize, side: usize, seed: u64) -> Maze {
    build_framed(side, |loc| {
        is_near_endpoint(loc, side, 12)
            || hash_coordinates(seed, loc.row, loc.col) % 100 >= wall_percent
    })
}

/// Returns caves made by a cellular automaton: four passes of a 3x3 majority filter over noise.
fn generate_caves(side: usize, seed: u64) -> Maze {
    let mut maze = generate_scatter(48, side, seed);
    for _ in 0..4 {
        maze = build_framed(side, |Loc { row, col }| {
            let window = (0..9).map(|index| Loc::new(row + index / 3 - 1, col + index % 3 - 1));
            window.filter(|&loc| maze.is_floor(loc)).count() >= 5
        });
    }
    build_framed(side, |loc| is_near_endpoint(loc, side, 60) || maze.is_floor(loc))
}

/// Returns a grid of square rooms. Four in five walls have a door, as do all that touch the frame.
fn generate_rooms(side: usize, seed: u64) -> Maze {
    /// The distance in cells between parallel walls.
    const PITCH: usize = 32;
    let rooms_per_side = (side - 1) / PITCH;
    // Tests a cell against the walls of one orientation. `line` is its coordinate across those
    // walls, and `position` its coordinate along them.
    let is_open = |line: usize, position: usize, salt| {
        let is_wall_line = line.is_multiple_of(PITCH) && line < PITCH * rooms_per_side;
        let room_index = (position / PITCH).min(rooms_per_side - 1);
        let touches_frame = room_index.is_multiple_of(rooms_per_side - 1);
        let hash = hash_coordinates(seed + salt, line, position / PITCH);
        let has_door = !hash.is_multiple_of(5) || touches_frame;
        let door_offset = 1 + hash % (PITCH - 1);
        !is_wall_line || has_door && position % PITCH == door_offset
    };
    build_framed(side, |Loc { row, col }| is_open(row, col, 0) && is_open(col, row, 1000))
}

/// Returns `maze` as rows of digits without delimiters, with `1` for wall.
pub fn format_digits(maze: &Maze) -> Vec<u8> {
    let mut text = Vec::new();
    write::digits(maze, &mut text).unwrap();
    text
}

/// Returns the path of a cached file that holds the result of [`generate_maze`] as digits.
pub fn cache_maze_file(kind: &str, side: usize, seed: u64) -> PathBuf {
    let name = format!("{kind}-{side}-{seed}.txt");
    cache_file(&name, || format_digits(&generate_maze(kind, side, seed)))
}

/// Returns the `--start` and `--goal` flags for opposite corners of a maze of `side` cells.
pub fn format_endpoint_flags(side: usize) -> String {
    format!("--start 1,1 --goal {0},{0}", side - 2)
}
