//! Generated mazes are spanning trees, round-trip with the default options, and are stable per
//! seed.

use crate::common::process::{project_directory, run_shell};
use crate::common::random::Random;
use crate::common::{CARVED_STYLES, iter_cells, read_cells};
use mazesolve::write::{self, Glyphs, Scene};
use mazesolve::{Direction, Generator, Loc, Maze, Puzzle, ReadOptions, Style};

/// Returns `maze` as rows of `0` and `1`.
fn format_digits(maze: &Maze) -> String {
    let mut text = Vec::new();
    write::digits(maze, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// Returns the FNV-1a hash, with an offset basis of 0, of the concatenated digits of `puzzles`.
fn hash_mazes(puzzles: impl Iterator<Item = Puzzle>) -> u64 {
    let bytes = puzzles.flat_map(|puzzle| format_digits(&puzzle.maze).into_bytes());
    bytes.fold(0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[test]
fn maze_is_spanning_tree_plus_requested_loops() {
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let (rows, cols) = (3 + random.next_below(40), 3 + random.next_below(40));
        let loop_percent = random.choose(&[0, 0, 10, 100]);
        let Puzzle { maze, start, .. } =
            Generator { style: random.choose(&CARVED_STYLES), loops: loop_percent as f64, seed }
                .generate(rows, cols)
                .unwrap();
        let list_neighbours = |&loc: &Loc| {
            Direction::STRAIGHT
                .map(|direction| loc.step(direction))
                .into_iter()
                .filter(|&neighbour| maze.is_floor(neighbour))
        };
        let floor_cells: Vec<_> = iter_cells(&maze).filter(|&loc| maze.is_floor(loc)).collect();
        assert_eq!(
            pathfinding::prelude::bfs_reach(start, list_neighbours).count(),
            floor_cells.len(),
            "seed {seed}"
        );
        let edge_count = floor_cells.iter().flat_map(list_neighbours).count() / 2;
        let loop_count = ((rows - 1) * (cols - 1) * loop_percent + 50) / 100;
        assert_eq!(edge_count, floor_cells.len() - 1 + loop_count, "seed {seed}");
        assert_eq!(floor_cells.len(), 2 * rows * cols + 1 + loop_count, "seed {seed}");
    }
}

#[test]
fn carved_maze_round_trips_as_digits_grid_and_png() {
    for seed in 0..150 {
        let mut random = Random::new(seed);
        let generator = Generator {
            style: random.choose(&CARVED_STYLES),
            loops: random.choose(&[0.0, 0.0, 30.0, 100.0]),
            seed,
        };
        let expected = generator
            .generate(random.choose(&[3, 3, 4, 9, 32]), random.choose(&[3, 3, 5, 31, 250]))
            .unwrap();
        let (mut grid, mut png) = (Vec::new(), Vec::new());
        write::grid(&Scene::bare(&expected.maze), Glyphs::Ascii, &mut grid).unwrap();
        write::png(&Scene::bare(&expected.maze), &mut png).unwrap();
        let read_back = |file: &[u8]| {
            Puzzle::read(file, &ReadOptions::default())
                .unwrap_or_else(|error| panic!("seed {seed}: {error}"))
        };
        let from_digits = read_back(format_digits(&expected.maze).as_bytes());
        assert_eq!(
            Puzzle::new(from_digits.maze, from_digits.start, from_digits.goals),
            expected,
            "seed {seed}"
        );
        assert_eq!(
            (&read_back(&grid).maze, read_back(&grid).solve()),
            (&expected.maze, expected.solve()),
            "seed {seed}"
        );

        let from_png = read_back(&png);
        let scale = from_png.maze.rows() / expected.maze.rows();
        let matches_source_cell = |loc: Loc| {
            from_png.maze.is_floor(loc)
                == expected.maze.is_floor(Loc::new(loc.row / scale, loc.col / scale))
        };
        assert!(
            iter_cells(&from_png.maze).all(matches_source_cell) && from_png.solve().is_some(),
            "seed {seed}"
        );
    }
}

#[test]
fn long_narrow_maze_is_generated_and_solvable() {
    for style in CARVED_STYLES {
        for (rows, cols) in [(3, 100_000), (100_000, 3)] {
            let puzzle = Generator { style, loops: 0.0, seed: 1 }.generate(rows, cols).unwrap();
            assert_eq!((puzzle.maze.rows(), puzzle.maze.cols()), (2 * rows + 1, 2 * cols + 1));
            assert!(puzzle.solve().is_some(), "{style}, {rows}x{cols}");
        }
    }
}

#[test]
fn seed_1_generates_released_mazes() {
    let released_mazes = [
        (
            Style::Backtracker,
            0.0,
            "10111111111 10001000101 11101010101 10101010101 10101010101 10000010001 11111111101",
        ),
        (
            Style::Kruskal,
            0.0,
            "10111111111 10100010001 10111010111 10000000001 11101111101 10000010001 11111111101",
        ),
        (
            Style::Wilson,
            0.0,
            "10111111111 10001000101 10111110101 10000000101 11101110101 10000010001 11111111101",
        ),
        (
            Style::Backtracker,
            40.0,
            "10111111111 10001000101 10101010101 10000010101 10101010101 10000010001 11111111101",
        ),
    ];
    for (style, loops, expected_rows) in released_mazes {
        let maze = Generator { style, loops, seed: 1 }.generate(3, 5).unwrap().maze;
        assert_eq!(format_digits(&maze).replace('\n', " ").trim(), expected_rows, "{style:?}");
    }
}

#[test]
fn carved_mazes_match_released_hashes() {
    let released_hashes = [0x1982_04b4_2d49_82e5, 0xcc49_cca6_0115_5fdd, 0xbbaf_c265_5bec_b605];
    for (style, expected_hash) in CARVED_STYLES.into_iter().zip(released_hashes) {
        let generate_puzzle = |seed: usize| {
            let loops = [0.0, 10.0, 60.0][seed % 3];
            let generator = Generator { style, loops, seed: seed as u64 };
            generator.generate(3 + seed % 7, 3 + seed % 61).unwrap()
        };
        assert_eq!(hash_mazes((0..300).map(generate_puzzle)), expected_hash, "{style}");
    }
}

/// Most of the sizes are small, because only a small maze may be rejected and generated again.
#[test]
fn scatter_mazes_match_released_hash() {
    let generate_puzzle = |seed: usize| {
        let (rows, cols) = match seed % 101 {
            0 => (28 + seed % 7, 30 + seed % 5),
            _ => (3 + seed % 7, 3 + seed % 9),
        };
        Generator::scatter(rows, cols, (seed % 20 * 5) as f64, seed as u64).unwrap()
    };
    assert_eq!(hash_mazes((0..40_000).map(generate_puzzle)), 0xf038_83cb_3a75_8460);
}

#[test]
fn scatter_maze_round_trips_as_digits() {
    for seed in 0..5000 {
        let mut random = Random::new(seed);
        let [rows, cols] = [(); 2].map(|()| 3 + random.next_below(10));
        let expected = Generator::scatter(rows, cols, random.next_below(60) as f64, seed).unwrap();
        let actual: Puzzle = format_digits(&expected.maze).parse().unwrap();
        assert_eq!(Puzzle::new(actual.maze, actual.start, actual.goals), expected, "seed {seed}");
    }
}

#[test]
fn scatter_maze_round_trips_as_png() {
    for seed in 0..40 {
        let maze = Generator::scatter(20, 12 + seed as usize, 30.0, seed).unwrap().maze;
        let mut png = Vec::new();
        write::png(&Scene::bare(&maze), &mut png).unwrap();
        assert_eq!(read_cells(&png).unwrap(), maze, "seed {seed}");
    }
}

#[test]
fn min_length_retries_maze_that_exceeds_budget() {
    // Two attempts of this size exceed the budget of 20 million cells.
    let generate_command = "mazesolve generate 3200x3200 --style scatter --seed 2";
    let solve_command = "mazesolve -q --wall 1; echo $?";
    let script = format!(
        "{generate_command} | {solve_command}; {generate_command} --min-length 5 | {solve_command}"
    );
    assert_eq!(run_shell(project_directory(), &script).stdout, "1\n0\n");
}
