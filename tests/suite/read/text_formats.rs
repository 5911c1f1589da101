//! A maze is read identically from every text format, and no input makes the reader panic.

use crate::common::format_rows;
use crate::common::random::Random;
use mazesolve::write::{self, Glyphs, Scene};
use mazesolve::{End, Loc, Maze, Puzzle, ReadErrorKind, ReadOptions, TextError};
use std::assert_matches;
use std::io::{self, Read};

/// The bytes that mutations insert: delimiters, brackets, symbols and fragments of invalid UTF-8.
const MUTATION_BYTES: &[u8] = b"01 ,;|\t\n\r\"'[]{}()#/.+-oSEx29e:\xc2\xa0\xff\0";

/// A reader that returns a random number of bytes from each call, as a pipe may.
struct ShortReader<'a> {
    remaining: &'a [u8],
    random: Random,
}

impl Read for ShortReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let max_len = self.random.choose(&[1, 2, 7, 100, 5000]).min(buffer.len());
        self.remaining.read(&mut buffer[..max_len])
    }
}

/// Returns a maze whose first and last cells are floor, and in which (0,1) is a wall.
fn generate_maze_with_open_corners(random: &mut Random) -> Maze {
    let (rows, cols) =
        (random.choose(&[2, 3, 4, 5, 9, 17]), random.choose(&[2, 3, 4, 5, 8, 31, 64, 65, 130]));
    let is_floor = |loc: Loc| match (loc.row, loc.col) {
        (0, 0) => true,
        (0, 1) => false,
        cell if cell == (rows - 1, cols - 1) => true,
        _ => random.next_bool(65),
    };
    Maze::from_fn(rows, cols, is_floor).unwrap()
}

/// Returns each row of `maze` in the given wall and floor symbols, joined by `delimiter`.
fn format_two_symbol_rows(maze: &Maze, [wall, floor]: [&str; 2], delimiter: &str) -> Vec<String> {
    format_rows(maze, delimiter, |loc| if maze.is_floor(loc) { floor } else { wall })
}

/// Returns the floor symbol that these tests use with the symbol `wall`.
fn get_floor_symbol(wall: &str) -> &'static str {
    match wall {
        "0" => "1",
        "1" => "0",
        _ => ".",
    }
}

/// Returns the lines of `maze` in a random text format, and the wall symbol.
fn format_random_lines(maze: &Maze, random: &mut Random) -> (Vec<String>, &'static str) {
    let digit_notations =
        [["0", "1"], ["0", "1"], ["0.0", "1.0"], ["\"0\"", "\"1\""], ["0.000e+00", "1.000e+00"]];
    let (mut symbols, mut wall) = (random.choose(&digit_notations), "0");
    if random.next_bool(50) {
        (symbols, wall) = ([symbols[1], symbols[0]], "1");
    }
    let wrap_rows = |rows: Vec<String>, prefix: &str, suffix: &str| {
        rows.iter().map(|row| format!("{prefix}{row}{suffix}")).collect::<Vec<_>>()
    };
    let lines = match random.next_below(8) {
        0 => wrap_rows(
            format_two_symbol_rows(maze, [wall, get_floor_symbol(wall)], ""),
            random.choose(&["", "  "]),
            random.choose(&["", " ", " // a row"]),
        ),
        1 | 2 => {
            let delimiter = random.choose(&[" ", "  ", "\t", ",", ", ", ";", "|", " | "]);
            wrap_rows(
                format_two_symbol_rows(maze, symbols, delimiter),
                "",
                random.choose(&["", delimiter, " # a row"]),
            )
        }
        3 => {
            let rows = wrap_rows(
                format_two_symbol_rows(maze, symbols, random.choose(&[",", ", ", " "])),
                "[",
                "]",
            );
            let (opening, closing) = random.choose(&[
                ("[", "]"),
                ("maze = [\n", "\n]"),
                ("{\"maze\": [", "]}"),
                ("{\"maze\":[", "]}"),
                ("", ""),
            ]);
            vec![format!(
                "{opening}{}{closing}",
                rows.join(random.choose(&[",", ",\n  ", "\n", ", // a row\n"]))
            )]
        }
        4 => vec![format!(
            "int maze[][] = {{{}}};",
            wrap_rows(format_two_symbol_rows(maze, symbols, ","), "{", "}").join(",")
        )],
        5 if maze.rows().min(maze.cols()) >= 4 => {
            let labels: String = (0..maze.cols()).map(|col| format!(",{col}")).collect();
            let rows = format_two_symbol_rows(maze, symbols, ",")
                .into_iter()
                .enumerate()
                .map(|(label, row)| format!("{label},{row}"));
            [labels].into_iter().chain(rows).collect()
        }
        _ => {
            wall = random.choose(&["#", "X", "█", "%"]);
            let delimiter = random.choose(&["", "", " ", ",", "\t"]);
            wrap_rows(
                format_two_symbol_rows(maze, [wall, "."], delimiter),
                if delimiter.is_empty() { random.choose(&["", "   "]) } else { "" },
                "",
            )
        }
    };
    (lines, wall)
}

/// Returns `maze` in a random format and encoding, and the wall symbol. The file may have a size
/// header, a code fence and a title.
fn encode_random_file(maze: &Maze, random: &mut Random) -> (Vec<u8>, &'static str) {
    let (mut lines, wall) = format_random_lines(maze, random);
    if random.next_bool(25) {
        lines.insert(
            0,
            format!("{}{}{}", maze.rows(), random.choose(&[" ", "x", ",", "\n"]), maze.cols()),
        );
    }
    if random.next_bool(20) {
        lines.insert(0, "```text".into());
        lines.push("```".into());
    }
    if random.next_bool(30) {
        lines.insert(
            0,
            random
                .choose(&["Homework, week 3\n", "# written by hand\n", "\n", "Level number 12\n"])
                .into(),
        );
    }
    let text = (lines.join("\n") + random.choose(&["", "\n", "\n\n \n"]))
        .replace('\n', random.choose(&["\n", "\r\n", "\r"]));
    let bytes = match random.next_below(8) {
        0 => format!("\u{feff}{text}").into_bytes(),
        1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into_bytes(),
    };
    (bytes, wall)
}

/// Returns the read options for `--wall` with the symbol `wall`.
fn build_wall_options(wall: &str) -> ReadOptions {
    ReadOptions { walls: vec![wall.into()], ..ReadOptions::default() }
}

#[test]
fn every_format_is_read_as_same_maze() {
    for seed in 0..6000 {
        let mut random = Random::new(seed);
        let maze = generate_maze_with_open_corners(&mut random);
        let (file, wall) = encode_random_file(&maze, &mut random);
        let context =
            format!("seed {seed}:\n{}", String::from_utf8_lossy(&file).replace('\r', "\n"));
        let puzzle =
            Puzzle::read(ShortReader { remaining: &file, random }, &build_wall_options(wall))
                .unwrap_or_else(|error| panic!("{error}; {context}"));
        assert!(puzzle.maze == maze, "{context}");

        // Without options, the result equals that for undelimited rows.
        let plain_text =
            format_two_symbol_rows(&maze, [wall, get_floor_symbol(wall)], "").join("\n");
        let read_without_options = |file: &[u8]| Puzzle::read(file, &ReadOptions::default()).ok();
        assert!(
            read_without_options(&file) == read_without_options(plain_text.as_bytes()),
            "{context}"
        );
    }
}

#[test]
fn lines_longer_than_buffers_are_read_completely() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let (rows, cols) = random.choose(&[(3, 70_000), (300, 300)]);
        let maze = Maze::from_fn(rows, cols, |loc| {
            loc.col == 0 || loc.col == cols - 1 || random.next_bool(60)
        })
        .unwrap();
        let (lines, wall) = format_random_lines(&maze, &mut random);

        let puzzle = Puzzle::read(lines.join("\r\n").as_bytes(), &build_wall_options(wall));
        assert!(puzzle.as_ref().is_ok_and(|puzzle| puzzle.maze == maze), "seed {seed}: {puzzle:?}");
    }
}

#[test]
fn corrupted_cell_is_rejected() {
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let (rows, cols) = (2 + random.next_below(5), 5 + random.next_below(5));
        let maze = random.generate_scatter(rows, cols, 30);
        let mut lines =
            format_two_symbol_rows(&maze, ["1", "0"], random.choose(&["", " ", ",", ";"]));
        let intact_text = lines.join("\n");
        let line = &mut lines[random.next_below(rows)];
        let index = random
            .choose(&line.match_indices(['0', '1']).map(|(index, _)| index).collect::<Vec<_>>());
        line.replace_range(index..=index, random.choose(&["l", "O", "2", "?", "#", "", "11"]));
        let options = ReadOptions {
            start: Some(End::Cell(Loc::new(0, 0))),
            goals: vec![End::Edge],
            ..build_wall_options("1")
        };
        assert_eq!(
            Puzzle::read(intact_text.as_bytes(), &options).unwrap().maze,
            maze,
            "seed {seed}"
        );
        assert!(
            Puzzle::read(lines.join("\n").as_bytes(), &options).is_err(),
            "seed {seed}:\n{}",
            lines.join("\n")
        );
    }
}

#[test]
fn mutated_and_arbitrary_bytes_never_panic() {
    let other_inputs = [
        "+--+--+\n| S|  |\n+  +--+\n|    G|\n+--+--+\n",
        "type octile\nheight 2\nwidth 2\nmap\n.T\n..\n",
        "2 2 0 1 0 0 2 2",
        "",
    ];
    let mut accepted_count = 0;
    for seed in 0..30_000 {
        let mut random = Random::new(seed);
        let maze = random.generate_scatter(3, 4, 30);
        let mut file = if random.next_bool(30) {
            random.choose(&other_inputs).into()
        } else {
            encode_random_file(&maze, &mut random).0
        };
        let mutation_count = if file.is_empty() { 40 } else { 1 + random.next_below(4) };
        for _ in 0..mutation_count {
            let index = random.next_below(file.len() + 1);
            let replaced_range = index..file.len().min(index + random.next_below(3));
            file.splice(
                replaced_range,
                [random.choose(MUTATION_BYTES)].into_iter().take(random.next_below(2)),
            );
        }
        let options = if random.next_bool(50) {
            ReadOptions::default()
        } else {
            build_wall_options(random.choose(&["1", "#", " ", "-1"]))
        };
        if let Ok(puzzle) = Puzzle::read(&file[..], &options) {
            assert!(
                puzzle
                    .goals
                    .iter()
                    .chain([&puzzle.start])
                    .all(|&endpoint| puzzle.maze.is_floor(endpoint)),
                "seed {seed}"
            );
            accepted_count += 1;
        }
    }
    assert!(
        accepted_count > 1000,
        "only {accepted_count} mutated files reached the end of the pipeline"
    );
}

#[test]
fn short_rows_are_padded_with_floor() {
    let lines: Vec<_> = (0..200).map(|row| format!("#{}#", " ".repeat(row))).collect();
    let options = ReadOptions {
        start: Some(End::Cell(Loc::new(1, 1))),
        goals: vec![End::Edge],
        ..ReadOptions::default()
    };
    let maze = Puzzle::read(lines.join("\n").as_bytes(), &options).unwrap().maze;
    assert!(maze == Maze::from_fn(200, 201, |loc| loc.col != 0 && loc.col != loc.row + 1).unwrap());
}

#[test]
fn infinite_text_after_maze_is_rejected() {
    for repeated_byte in *b" \n," {
        let error =
            Puzzle::read(b"1 1\n1 1\n".chain(io::repeat(repeated_byte)), &ReadOptions::default())
                .unwrap_err();
        assert_matches!(error.kind, ReadErrorKind::Text(TextError::ExcessText), "{error}");
    }
}

#[test]
fn first_lines_longer_than_sniff_buffer_are_read_completely() {
    let room_count = 30_000;
    let wall_line = "+--".repeat(room_count) + "+\n";
    let line_art = format!("{wall_line}|S{}G|\n{wall_line}", " ".repeat(3 * room_count - 3));
    let row = ".".repeat(3 * room_count);
    let string_array = format!("[\"{row}\", \"{row}\"]");
    let cases = [(line_art, (3, 2 * room_count + 1)), (string_array, (2, 3 * room_count))];
    for (text, expected_size) in cases {
        let maze = text.parse::<Puzzle>().unwrap().maze;
        assert_eq!((maze.rows(), maze.cols()), expected_size);
    }
}

#[test]
fn ascii_grid_round_trips() {
    for seed in 0..3000 {
        let mut random = Random::new(seed);
        let [rows, cols] = [(); 2].map(|()| 1 + random.next_below(8));
        let wall_percent = random.next_below(90);
        let maze = random.generate_scatter(rows, cols, wall_percent);
        let mut text = Vec::new();
        write::grid(&Scene::bare(&maze), Glyphs::Ascii, &mut text).unwrap();
        let result = Maze::read(&text[..], &ReadOptions::default());
        assert!(result.is_ok_and(|actual| actual == maze), "{}", String::from_utf8_lossy(&text));
    }
}
