//! Random mazes in random symbols. Every hint of a read error makes the input readable, and one of
//! them gives the intended maze.

use crate::common::random::Random;
use crate::common::{format_rows, iter_cells};
use mazesolve::{End, Loc, Maze, Puzzle, ReadOptions, Role};

/// The candidates for the wall, the floor and the markers.
const SYMBOLS: [&str; 20] = [
    "0", "1", "2", "3", "9", "#", "*", "@", "+", "$", "&", "x", "o", "W", "P", "Q", "M", "█", "⬜",
    "🚩",
];

/// The text of a maze in four arbitrary symbols, and its intended interpretation.
struct Sample {
    text: String,
    maze: Maze,
    start: Loc,
    goal: Loc,
}

impl Sample {
    /// Returns a sample in which the wall and the floor occur repeatedly, and each marker once.
    fn generate(random: &mut Random) -> Self {
        let mut unused_symbols = SYMBOLS.to_vec();
        let [wall, floor] = [(); 2].map(|()| remove_random(&mut unused_symbols, random));
        // No hint makes a wall symbol an endpoint.
        unused_symbols.retain(|&symbol| symbol != "█");
        unused_symbols.retain(|&symbol| symbol != "0" && symbol != "1");
        let [start_marker, goal_marker] =
            [(); 2].map(|()| remove_random(&mut unused_symbols, random));

        let maze = generate_small_maze(random);
        let mut floor_cells: Vec<_> = iter_cells(&maze).filter(|&loc| maze.is_floor(loc)).collect();
        let [start, goal] = [(); 2].map(|()| remove_random(&mut floor_cells, random));
        let get_symbol = |loc| match loc {
            _ if loc == start => start_marker,
            _ if loc == goal => goal_marker,
            _ if maze.is_floor(loc) => floor,
            _ => wall,
        };
        let text = format_rows(&maze, random.choose(&["", " ", ","]), get_symbol).join("\n") + "\n";
        Self { text, maze, start, goal }
    }

    /// Returns true if `puzzle` is the intended interpretation.
    fn matches_puzzle(&self, puzzle: &Puzzle) -> bool {
        puzzle.maze == self.maze && puzzle.start == self.start && puzzle.goals == [self.goal]
    }
}

/// Removes a random element from `items` and returns it.
fn remove_random<T>(items: &mut Vec<T>, random: &mut Random) -> T {
    items.remove(random.next_below(items.len()))
}

/// Returns a maze of 5 to 12 cells per side, with at least 6 floor cells and 5 walls.
fn generate_small_maze(random: &mut Random) -> Maze {
    loop {
        let [rows, cols] = [(); 2].map(|()| 5 + random.next_below(8));
        let has_frame = random.next_bool(50);
        let is_interior =
            |loc: Loc| (1..rows - 1).contains(&loc.row) && (1..cols - 1).contains(&loc.col);
        let is_floor = |loc| (is_interior(loc) || !has_frame) && random.next_bool(70);
        let maze = Maze::from_fn(rows, cols, is_floor).unwrap();
        let floor_count = iter_cells(&maze).filter(|&loc| maze.is_floor(loc)).count();
        // A border with few walls would be read as a frame, which makes its symbol the wall.
        let border_wall_count =
            iter_cells(&maze).filter(|&loc| !is_interior(loc) && !maze.is_floor(loc)).count();
        let has_floor_frame = border_wall_count <= 4;
        if (6..rows * cols - 4).contains(&floor_count) && !has_floor_frame {
            return maze;
        }
    }
}

#[test]
fn every_hint_succeeds_and_one_gives_intended_maze() {
    for seed in 0..4000 {
        let sample = Sample::generate(&mut Random::new(seed));
        let read_sample = |options: &ReadOptions| Puzzle::read(sample.text.as_bytes(), options);
        let context = format!("seed {seed}:\n{}", sample.text);
        let hints = read_sample(&ReadOptions::default()).expect_err(&context).hints;
        assert!((1..=4).contains(&hints.len()), "{context}");

        let mut has_intended_hint = false;
        for hint in &hints {
            assert_eq!(hint.missing_ends().count(), 0, "{hint}; {context}");
            let mut options = ReadOptions::default();
            hint.add_to(&mut options);
            let puzzle =
                read_sample(&options).unwrap_or_else(|error| panic!("{hint}: {error}; {context}"));
            has_intended_hint |= sample.matches_puzzle(&puzzle);
        }
        assert!(
            has_intended_hint,
            "{context}{:?}",
            hints.iter().map(ToString::to_string).collect::<Vec<_>>()
        );
    }
}

#[test]
fn hint_with_placeholder_endpoints_accepts_any_floor_cell() {
    let mut placeholder_count = 0;
    for seed in 0..2000 {
        let random = &mut Random::new(seed);
        let maze = generate_small_maze(random);
        let [wall, floor] = random.choose(&[["1", "0"], ["0", "1"], ["#", "."], ["W", "o"]]);
        let get_symbol = |loc| if maze.is_floor(loc) { floor } else { wall };
        let text = format_rows(&maze, "", get_symbol).join("\n") + "\n";
        let Err(error) = Puzzle::read(text.as_bytes(), &ReadOptions::default()) else { continue };
        assert!(!error.hints.is_empty(), "seed {seed}:\n{text}");

        for hint in error.hints {
            let mut options = ReadOptions::default();
            hint.add_to(&mut options);
            // The hint may select either symbol as the floor.
            let accepts_cells = |is_floor: bool| {
                let candidates = iter_cells(&maze).filter(|&loc| maze.is_floor(loc) == is_floor);
                candidates.step_by(5).all(|loc| {
                    let mut options = options.clone();
                    for role in hint.missing_ends() {
                        match role {
                            Role::Start => options.start = Some(End::Cell(loc)),
                            Role::Goal => options.goals.push(End::Cell(loc)),
                        }
                    }
                    Puzzle::read(text.as_bytes(), &options).is_ok()
                })
            };
            assert!(accepts_cells(true) || accepts_cells(false), "seed {seed}: {hint}\n{text}");
            placeholder_count += hint.missing_ends().count();
        }
    }
    assert!(placeholder_count > 1000, "the hints have only {placeholder_count} placeholders");
}

/// Returns a maze of 7 to 14 cells per side with a closed frame.
fn generate_framed_maze(random: &mut Random) -> Maze {
    let [rows, cols] = [(); 2].map(|()| 7 + random.next_below(8));
    let is_floor = |loc: Loc| {
        let is_interior = (1..rows - 1).contains(&loc.row) && (1..cols - 1).contains(&loc.col);
        is_interior && (loc.row % 2 == 1 || random.next_bool(50))
    };
    Maze::from_fn(rows, cols, is_floor).unwrap()
}

/// Returns the rows of `maze` in random symbols, with two markers and up to four items.
fn format_level(maze: &Maze, random: &mut Random) -> Vec<String> {
    let wall = random.choose(&["#", "1", "9", "W", "%", "+", "█", "🌲", "X"]);
    let floor = random.choose(&[".", "0", "-", "_", "o", "░", "⬜", "~"]);
    let mut unused_symbols = vec!["2", "3", "@", "$", "&", "*", "x", "P", "Q", "M", "🚩"];
    let [start, goal, coin, key] = [(); 4].map(|()| remove_random(&mut unused_symbols, random));
    let mut floor_cells: Vec<_> = iter_cells(maze).filter(|&loc| maze.is_floor(loc)).collect();
    let symbols = &[start, goal, coin, coin, key, coin][..2 + random.next_below(5)];
    let items: Vec<_> =
        symbols.iter().map(|&symbol| (remove_random(&mut floor_cells, random), symbol)).collect();
    let get_symbol = |loc| match items.iter().find(|item| item.0 == loc) {
        Some(&(_, symbol)) => symbol,
        None if maze.is_floor(loc) => floor,
        None => wall,
    };
    format_rows(maze, random.choose(&["", " ", ","]), get_symbol)
}

#[test]
fn first_hint_for_framed_level_gives_intended_walls() {
    for seed in 0..1000 {
        let random = &mut Random::new(seed);
        let maze = generate_framed_maze(random);
        let text = format_level(&maze, random).join("\n");
        let context = format!("seed {seed}:\n{text}");
        let mut options = ReadOptions::default();
        let error = Puzzle::read(text.as_bytes(), &options).expect_err(&context);
        let hint = error.hints.first().expect(&context);
        hint.add_to(&mut options);
        let actual = Maze::read(text.as_bytes(), &options).expect(&context);
        assert!(actual == maze, "{hint}; {context}");
    }
}

#[test]
fn no_hint_skips_a_row() {
    let mut skip_count = 0;
    for seed in 0..1000 {
        let random = &mut Random::new(seed);
        let mut rows = format_level(&generate_framed_maze(random), random);
        let truncated_row = &mut rows[random.next_below(3)];
        if random.next_bool(70) {
            let char_count = 2 + random.next_below(truncated_row.chars().count() - 2);
            *truncated_row = truncated_row.chars().take(char_count).collect();
        }
        let header = random.choose(&["", "45 67\n"]);
        let text = format!("{header}{}\n{}", rows.join("\n"), random.choose(&["", "\n0,0\n5,4\n"]));
        let Err(error) = Puzzle::read(text.as_bytes(), &ReadOptions::default()) else { continue };
        for hint in error.hints {
            let mut options = ReadOptions::default();
            hint.add_to(&mut options);
            assert!(options.skip <= header.lines().count(), "{hint}; seed {seed}:\n{text}");
            skip_count += options.skip;
        }
    }
    assert!(skip_count > 50, "only {skip_count} hints skip the incorrect size header");
}
