//! The growth in time of the costlier commands, for ten times the cells.

use crate::mazes::{DEFAULT_SIDE, cache_maze_file, format_endpoint_flags, hash_coordinates};
use crate::measure::{MAZESOLVE, Table, build_command, cache_file, time_processes_ms};
use crate::reading::encode_one_bit_png;
use mazesolve::{Loc, Maze};
use std::f64::consts::TAU;
use std::process::Command;

/// The sides of two mazes whose areas differ tenfold.
const SIDES: [usize; 2] = [1265, DEFAULT_SIDE];

/// Returns the command that solves a maze of `kind` and `side` corner to corner with `flags`.
fn build_corner_command(flags: &str, kind: &str, side: usize) -> Command {
    let flags = format!("{flags} --wall 1 {}", format_endpoint_flags(side));
    build_command(MAZESOLVE, &flags, &[&cache_maze_file(kind, side, 1)])
}

/// Returns the command that finds the octile lengths between 200 random pairs of rooms of a braided
/// maze of `side` cells.
fn build_query_command(side: usize) -> Command {
    let queries_path = cache_file(&format!("queries-{side}"), || {
        let format_query = |index| {
            let [start_row, start_col, goal_row, goal_col] =
                [0, 1, 2, 3].map(|field| 2 * (hash_coordinates(1, index, field) % (side / 2)) + 1);
            format!("{start_row},{start_col} {goal_row},{goal_col}\n")
        };
        (0..200).map(format_query).collect::<String>().into()
    });
    let files = [&*queries_path, &cache_maze_file("braided", side, 1)];
    build_command(MAZESOLVE, "--wall 1 --diagonal octile -f length --queries", &files)
}

/// Returns the command that solves an image of concentric rings, each with one door.
fn build_ring_command(side: usize) -> Command {
    const RING_PITCH_PIXELS: f64 = 20.0;
    const WALL_PIXELS: f64 = 3.0;
    const DOOR_PIXELS: f64 = 18.0;
    let centre = side as f64 / 2.0;
    let is_floor = |loc: Loc| {
        let (y, x) = (loc.row as f64 - centre, loc.col as f64 - centre);
        let radius = y.hypot(x);
        let door_angle = hash_coordinates(1, (radius / RING_PITCH_PIXELS) as usize, 0) % 1000;
        let is_door = (y.atan2(x) + door_angle as f64).rem_euclid(TAU) * radius < DOOR_PIXELS;
        let is_in_maze = (RING_PITCH_PIXELS..centre - RING_PITCH_PIXELS).contains(&radius);
        !is_in_maze || radius % RING_PITCH_PIXELS >= WALL_PIXELS || is_door
    };
    let image_path = cache_file(&format!("rings-{side}.png"), || {
        encode_one_bit_png(&Maze::from_fn(side, side, is_floor).unwrap())
    });
    build_command(MAZESOLVE, "-f length", &[&image_path])
}

/// Prints the time of each command at both [`SIDES`], and the ratio of the two times.
pub fn measure_growth() {
    let [small_heading, large_heading] = SIDES.map(|side| format!("{side}², ms"));
    let mut table = Table::new(&["Command", &small_heading, &large_heading, "Growth"]);
    let mut print_growth = |label: &str, mut commands: [Command; 2]| {
        let [small_ms, large_ms] = time_processes_ms(commands.each_mut());
        table.print_row(label, &[small_ms, large_ms, large_ms / small_ms]);
    };
    for flags in ["-f count", "--straight", "--straight --diagonal octile"] {
        for kind in ["empty", "braided"] {
            let commands = SIDES.map(|side| build_corner_command(flags, kind, side));
            print_growth(&format!("`{flags}`, {kind}"), commands);
        }
    }
    print_growth("200 `octile` queries, braided", SIDES.map(build_query_command));
    print_growth("An image of concentric rings", SIDES.map(build_ring_command));
}
