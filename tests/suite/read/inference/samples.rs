//! Generators of maze texts whose intended interpretation is known.

use crate::common::random::Random;
use crate::common::{format_rows, iter_cells};
use mazesolve::{Generator, Loc, Maze, Puzzle, ReadOptions, Solver, Style};

/// The text of a maze, the options to read it with, and its intended interpretation.
pub struct Sample {
    pub text: String,
    pub options: ReadOptions,
    maze: Maze,
    /// The start and the goal, or `None` if the maze is intended to have no route.
    pub endpoints: Option<[Loc; 2]>,
}

impl Sample {
    /// Returns a sample with the default options.
    pub fn new(text: String, maze: Maze, endpoints: Option<[Loc; 2]>) -> Self {
        Self { text, options: ReadOptions::default(), maze, endpoints }
    }

    /// Returns true if `puzzle` contradicts the intended interpretation.
    pub fn is_misread_as(&self, puzzle: &Puzzle) -> bool {
        match self.endpoints {
            None => puzzle.solve_with(Solver::fastest(self.options.diagonal)).is_some(),
            Some([start, goal]) => {
                puzzle.maze != self.maze || puzzle.start != start || puzzle.goals != [goal]
            }
        }
    }
}

/// Returns the top-left and the bottom-right cell of `maze`.
pub fn get_corners(maze: &Maze) -> [Loc; 2] {
    [Loc::new(0, 0), Loc::new(maze.rows() - 1, maze.cols() - 1)]
}

/// Returns a maze of 4 to 10 cells per side, with walls in at least two rows and at least five
/// floor cells. `are_corners_floor` sets the top-left and the bottom-right cell.
pub fn generate_scatter_maze(
    random: &mut Random,
    wall_percent: usize,
    are_corners_floor: bool,
) -> Maze {
    loop {
        let [rows, cols] = [(); 2].map(|()| 4 + random.next_below(7));
        let is_corner = |loc| loc == Loc::new(0, 0) || loc == Loc::new(rows - 1, cols - 1);
        let is_floor =
            |loc| if is_corner(loc) { are_corners_floor } else { !random.next_bool(wall_percent) };
        let maze = Maze::from_fn(rows, cols, is_floor).unwrap();
        let walls: Vec<_> = iter_cells(&maze).filter(|&loc| !maze.is_floor(loc)).collect();
        let spans_two_rows =
            walls.first().zip(walls.last()).is_some_and(|(first, last)| first.row < last.row);
        if spans_two_rows && walls.len() + 4 < rows * cols {
            return maze;
        }
    }
}

/// Returns a maze of 7 to 20 cells per side, with `wall_percent` walls inside a uniform border.
pub fn generate_bordered_maze(
    random: &mut Random,
    is_border_floor: bool,
    wall_percent: usize,
) -> Maze {
    let [rows, cols] = [(); 2].map(|()| 7 + random.next_below(14));
    let is_floor = |loc: Loc| {
        let is_interior = (1..rows - 1).contains(&loc.row) && (1..cols - 1).contains(&loc.col);
        if is_interior { !random.next_bool(wall_percent) } else { is_border_floor }
    };
    Maze::from_fn(rows, cols, is_floor).unwrap()
}

/// Returns a perfect maze of 3 to 10 rooms per side.
pub fn generate_carved_puzzle(random: &mut Random) -> Puzzle {
    let style = random.choose(&[Style::Backtracker, Style::Kruskal, Style::Wilson]);
    let generator = Generator { style, loops: 0.0, seed: random.next_below(1 << 30) as u64 };
    generator.generate(3 + random.next_below(8), 3 + random.next_below(8)).unwrap()
}

/// Returns two distinct floor cells of `maze`.
pub fn choose_two_floor_cells(random: &mut Random, maze: &Maze) -> [Loc; 2] {
    std::iter::repeat_with(|| [random.choose_floor_cell(maze), random.choose_floor_cell(maze)])
        .find(|[start, goal]| start != goal)
        .unwrap()
}

/// Returns `maze` in the given wall and floor symbols, with each of `markers` replacing its cell.
pub fn format_maze(
    maze: &Maze,
    [wall, floor]: [&str; 2],
    delimiter: &str,
    markers: &[(Loc, &str)],
) -> String {
    let get_symbol = |loc| match markers.iter().find(|(marker_loc, _)| *marker_loc == loc) {
        Some(&(_, marker)) => marker,
        None if maze.is_floor(loc) => floor,
        None => wall,
    };
    format_rows(maze, delimiter, get_symbol).join("\n") + "\n"
}

/// Returns `maze` as digits, with a random wall digit and a random delimiter.
pub fn format_random_digits(random: &mut Random, maze: &Maze) -> String {
    format_maze(
        maze,
        random.choose(&[["1", "0"], ["1", "0"], ["0", "1"]]),
        random.choose(&["", " ", ","]),
        &[],
    )
}

/// Returns `maze` as a nested array literal on one line, with `1` for wall.
pub fn format_array(maze: &Maze) -> String {
    format!("[[{}]]", format_maze(maze, ["1", "0"], ", ", &[]).trim_end().replace('\n', "], ["))
}

/// Returns a scatter maze in the wall and floor `symbols`, with the start and goal `markers`.
pub fn generate_marked_sample(
    random: &mut Random,
    symbols: [&str; 2],
    delimiter: &str,
    markers: [&str; 2],
) -> Sample {
    let are_corners_floor = random.next_bool(70);
    let maze = generate_scatter_maze(random, 30, are_corners_floor);
    let endpoints = choose_two_floor_cells(random, &maze);
    Sample::new(
        format_maze(
            &maze,
            symbols,
            delimiter,
            &[(endpoints[0], markers[0]), (endpoints[1], markers[1])],
        ),
        maze,
        Some(endpoints),
    )
}

/// Returns a sample of `maze` whose endpoints are its corners, with the text from `format_text`.
pub fn create_corner_sample(maze: Maze, format_text: impl FnOnce(&Maze) -> String) -> Sample {
    let endpoints = get_corners(&maze);
    Sample::new(format_text(&maze), maze, Some(endpoints))
}

/// Returns a sample of `maze` with a random wall digit, and `S` and `E` on two random floor cells.
pub fn create_marked_digit_sample(random: &mut Random, maze: Maze) -> Sample {
    let endpoints @ [start, goal] = choose_two_floor_cells(random, &maze);
    let symbols = random.choose(&[["1", "0"], ["0", "1"]]);
    let text = format_maze(&maze, symbols, random.choose(&["", " "]), &[(start, "S"), (goal, "E")]);
    Sample::new(text, maze, Some(endpoints))
}
