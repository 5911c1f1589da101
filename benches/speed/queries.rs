//! The time to answer all queries of each Moving AI map in the directory that the environment
//! variable `MOVINGAI` names, or of synthetic maps if it is unset.

use crate::mazes::{format_digits, generate_maze, hash_coordinates};
use crate::measure::{
    MAZESOLVE, Table, build_command, cache_file, capture_stdout, time_process_ms,
};
use crate::peers::{assert_same_lengths, build_rust_peer};
use mazesolve::Loc;
use std::fs;
use std::path::{Path, PathBuf};

/// `pathfinding` answers only one query in this many, because a whole scenario takes it minutes.
const PEER_SAMPLE_INTERVAL: usize = 10;
/// The number of rows and of columns of a synthetic map.
const SYNTHETIC_SIDE: usize = 513;
/// The number of queries in a synthetic scenario.
const SYNTHETIC_QUERY_COUNT: usize = 2000;

/// Writes a maze of `kind` and random queries in the Moving AI formats, and returns the map's path.
fn write_synthetic_map(kind: &str) -> PathBuf {
    let side = SYNTHETIC_SIDE;
    let maze = generate_maze(kind, side, 1);
    let mut random_floor_cells = (0..)
        .map(|index| [0, 1].map(|axis| hash_coordinates(1, index, axis) % side))
        .map(|[row, col]| Loc::new(row, col))
        .filter(|&loc| maze.is_floor(loc));
    let mut next_endpoint =
        || random_floor_cells.next().map(|loc| format!("{} {}", loc.col, loc.row)).unwrap();
    let queries: String = (0..SYNTHETIC_QUERY_COUNT)
        .map(|_| format!("0 {kind} {side} {side} {} {} 0\n", next_endpoint(), next_endpoint()))
        .collect();
    cache_file(&format!("{kind}.map.scen"), || format!("version 1\n{queries}").into());
    let rows = String::from_utf8(format_digits(&maze)).unwrap().replace('0', ".").replace('1', "@");
    cache_file(&format!("{kind}.map"), || {
        format!("type octile\nheight {side}\nwidth {side}\nmap\n{rows}").into()
    })
}

/// Returns the paths of the maps to measure. The scenario of `NAME.map` is `NAME.map.scen`.
fn list_map_paths() -> Vec<PathBuf> {
    let Some(map_directory) = std::env::var_os("MOVINGAI") else {
        return ["backtracker", "braided", "rooms", "scatter"].map(write_synthetic_map).into();
    };
    let mut map_paths: Vec<_> = fs::read_dir(map_directory)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "map"))
        .collect();
    map_paths.sort();
    map_paths
}

/// Prints the time of `--queries` for each map and diagonal rule, then the speedup over `pathfinding`.
pub fn measure_queries() {
    let peer = build_rust_peer();
    let mut comparison_rows = Vec::new();
    let mut table = Table::new(&[
        "Map, ms",
        "`octile` lengths",
        "Routes",
        "`king` lengths",
        "Routes",
        "`none` lengths",
        "Routes",
    ]);
    for map_path in list_map_paths() {
        let map_name = map_path.file_stem().unwrap().display().to_string();
        let scenario_path = map_path.with_extension("map.scen");
        let build_query_command = |flags: &str, scenario_path: &Path| {
            build_command(MAZESOLVE, &format!("{flags} --queries"), &[scenario_path, &map_path])
        };
        let times_ms = ["octile", "king", "none"].map(|diagonal| {
            ["length", "route"].map(|format| {
                let flags = format!("--diagonal {diagonal} -f {format}");
                time_process_ms(&mut build_query_command(&flags, &scenario_path))
            })
        });
        table.print_row(&map_name, times_ms.as_flattened());

        let scenario = fs::read_to_string(&scenario_path).unwrap();
        let sample_path = cache_file(&format!("{map_name}.sample"), || {
            scenario.lines().step_by(PEER_SAMPLE_INTERVAL).collect::<Vec<_>>().join("\n").into()
        });
        let mut peer_command = build_command(&peer, "scen", &[&map_path, &sample_path]);
        assert_same_lengths(
            &capture_stdout(&mut build_query_command("-f length", &sample_path)),
            &capture_stdout(&mut peer_command),
        );
        let peer_ms = PEER_SAMPLE_INTERVAL as f64 * time_process_ms(&mut peer_command);
        let serial_ms = time_process_ms(
            build_query_command("-f length", &scenario_path).env("RAYON_NUM_THREADS", "1"),
        );
        let [[parallel_ms, _], ..] = times_ms;
        let values = [peer_ms, serial_ms, peer_ms / serial_ms, parallel_ms, peer_ms / parallel_ms];
        comparison_rows.push((map_name, values));
    }
    table.print_mean_row();

    let mut table = Table::new(&[
        "Map, `octile` lengths",
        "`pathfinding` ms",
        "One thread, ms",
        "Ratio",
        "All threads, ms",
        "Ratio",
    ]);
    comparison_rows.iter().for_each(|(map_name, values)| table.print_row(map_name, values));
    table.print_mean_row();
}
