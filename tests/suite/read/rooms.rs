//! Property tests of the room formats and of room units, against a search on the wall flags.

use crate::common::random::Random;
use mazesolve::{
    Base, Diagonal, Direction, Distances, End, Judge, Listing, Loc, Maze, Puzzle, ReadErrorKind,
    ReadOptions, Solver, Unit, write,
};
use std::collections::VecDeque;

/// The direction of each wall flag, from the lowest bit.
const SIDES: [Direction; 4] = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
/// Side lengths around the sizes of the parser's words and windows.
const SIDE_LENGTHS: [usize; 12] = [2, 3, 4, 5, 8, 31, 32, 33, 63, 64, 65, 130];

/// The oracle: a closed maze as a matrix of wall flags.
#[derive(Clone)]
struct Rooms {
    flags: Vec<Vec<u8>>,
}

/// A text, with the endpoints and the index base that it must produce.
struct Sample {
    text: String,
    start: Loc,
    goals: Vec<Loc>,
    base: Base,
}

impl Rooms {
    /// Returns a maze in which each inner wall is open with probability `open_percent`.
    fn generate(random: &mut Random, rows: usize, cols: usize, open_percent: usize) -> Self {
        let mut rooms = Self { flags: vec![vec![15; cols]; rows] };
        for room in rooms.list_rooms() {
            for side in [1, 2] {
                let neighbour = room.step(SIDES[side]);
                if neighbour.row < rows && neighbour.col < cols && random.next_bool(open_percent) {
                    rooms.flags[room.row][room.col] ^= 1 << side;
                    rooms.flags[neighbour.row][neighbour.col] ^= 1 << (side ^ 2);
                }
            }
        }
        rooms
    }

    fn size(&self) -> (usize, usize) {
        (self.flags.len(), self.flags[0].len())
    }

    fn list_rooms(&self) -> Vec<Loc> {
        let (rows, cols) = self.size();
        (0..rows * cols).map(|index| Loc::new(index / cols, index % cols)).collect()
    }

    /// Returns 1 for each wall of `room` and 0 for each opening, in the order of [`SIDES`].
    fn get_walls(&self, room: Loc) -> [u8; 4] {
        [0, 1, 2, 3].map(|side| self.flags[room.row][room.col] >> side & 1)
    }

    fn list_neighbours(&self, room: Loc) -> Vec<Loc> {
        let open_sides = SIDES.into_iter().zip(self.get_walls(room)).filter(|&(_, wall)| wall == 0);
        open_sides.map(|(direction, _)| room.step(direction)).collect()
    }

    /// Returns the number of moves from `start` to each room, by breadth-first search.
    fn compute_distances(&self, start: Loc) -> Vec<Vec<Option<usize>>> {
        let mut distances = vec![vec![None; self.size().1]; self.size().0];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((room, distance)) = queue.pop_front() {
            if distances[room.row][room.col].is_none() {
                distances[room.row][room.col] = Some(distance);
                let neighbours = self.list_neighbours(room);
                queue.extend(neighbours.into_iter().map(|next| (next, distance + 1)));
            }
        }
        distances
    }

    /// Returns the number of simple routes that extend `path` to `goal`.
    fn count_routes(&self, path: &mut Vec<Loc>, goal: Loc) -> usize {
        let room = path[path.len() - 1];
        if room == goal {
            return 1;
        }
        let mut route_count = 0;
        for next in self.list_neighbours(room) {
            if !path.contains(&next) {
                path.push(next);
                route_count += self.count_routes(path, goal);
                path.pop();
            }
        }
        route_count
    }

    fn format_hexadecimal(&self, random: &mut Random) -> Sample {
        let format_row = |row: &Vec<u8>| -> String {
            row.iter().map(|flags| format!("{flags:x}")).chain(["\n".into()]).collect()
        };
        let mut text: String = self.flags.iter().map(format_row).collect();
        if random.next_bool(50) {
            text = text.to_uppercase();
        }
        text += random.choose(&["\n", ""]);
        let [start, goal] = [(); 2].map(|()| random.choose(&self.list_rooms()));
        let [open, comma, close] = random.choose(&[["", ",", ""], ["(", ", ", ")"], ["", " ", ""]]);
        for Loc { row, col } in [start, goal] {
            text += &format!("{open}{col}{comma}{row}{close}\n");
        }
        text += random.choose(&["", "EEEE\n", "SSWN"]);
        Sample { text, start, goals: vec![goal], base: Base::Zero }
    }

    fn format_pyamaze(&self, random: &mut Random) -> Sample {
        let mut text = String::from("  cell  ,E,W,N,S\n");
        for room in self.list_in_file_order(random) {
            let [north, east, south, west] = self.get_walls(room).map(|wall| 1 - wall);
            let (row, col) = (room.row + 1, room.col + 1);
            text += &format!("\"({row}, {col})\",{east},{west},{north},{south}\n");
        }
        let start = Loc::new(self.size().0 - 1, self.size().1 - 1);
        Sample { text, start, goals: vec![Loc::new(0, 0)], base: Base::One }
    }

    fn format_micromouse(&self, random: &mut Random) -> Sample {
        let (rows, cols) = self.size();
        let mut text = String::new();
        for room in self.list_in_file_order(random) {
            let [north, east, south, west] = self.get_walls(room);
            text +=
                &format!("{} {} {north} {east} {south} {west}\n", room.col, rows - 1 - room.row);
        }
        let is_central = |index: usize, side: usize| (2 * index + 1).abs_diff(side) <= 1;
        let mut goals = self.list_rooms();
        goals.retain(|room| is_central(room.row, rows) && is_central(room.col, cols));
        Sample { text, start: Loc::new(rows - 1, 0), goals, base: Base::Zero }
    }

    /// Returns the rooms in column-major order from the bottom left, or in row-major order.
    fn list_in_file_order(&self, random: &mut Random) -> Vec<Loc> {
        let mut rooms = self.list_rooms();
        if random.next_bool(50) {
            rooms.sort_by_key(|room| (room.col, usize::MAX - room.row));
        }
        rooms
    }

    /// Returns the maze in each of the three formats, with either line terminator.
    fn format_samples(&self, random: &mut Random) -> [Sample; 3] {
        [Self::format_hexadecimal, Self::format_pyamaze, Self::format_micromouse].map(|format| {
            let sample = format(self, random);
            Sample { text: sample.text.replace('\n', random.choose(&["\n", "\r\n"])), ..sample }
        })
    }
}

/// Returns random rooms with at least `min_side` rows and one more column.
fn generate_rooms(random: &mut Random, min_side: usize) -> Rooms {
    let (rows, cols) = (random.choose(&SIDE_LENGTHS), random.choose(&SIDE_LENGTHS));
    let open_percent = random.choose(&[45, 60, 80]);
    Rooms::generate(random, rows.max(min_side), cols.max(min_side + 1), open_percent)
}

/// Asserts that `puzzle` has exactly the walls of `rooms`.
fn assert_same_walls(puzzle: &Puzzle, rooms: &Rooms, text: &str) {
    assert_eq!(puzzle.maze.unit(), Unit::Room, "{text}");
    assert_eq!(puzzle.maze.size_in_units(), rooms.size(), "{text}");
    for room in rooms.list_rooms() {
        let cell = Loc::new(2 * room.row + 1, 2 * room.col + 1);
        let walls = SIDES.map(|direction| u8::from(!puzzle.maze.is_floor(cell.step(direction))));
        assert_eq!(walls, rooms.get_walls(room), "{room} of {text}");
    }
}

#[test]
fn each_format_gives_the_walls_endpoints_and_length_of_the_oracle() {
    let random = &mut Random::new(1);
    for _ in 0..60 {
        let rooms = generate_rooms(random, 2);
        for Sample { text, start, goals, base } in rooms.format_samples(random) {
            let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{error}: {text}"));
            assert_same_walls(&puzzle, &rooms, &text);
            assert_eq!((puzzle.base, Unit::Room.locate_cell(puzzle.start)), (base, start));
            assert!(
                puzzle.goals.iter().map(|&goal| Unit::Room.locate_cell(goal)).eq(goals.clone())
            );

            let distances = rooms.compute_distances(start);
            let expected = goals.iter().filter_map(|goal| distances[goal.row][goal.col]).min();
            let route = puzzle.solve().map(|route| route.to_unit(Unit::Room).into_owned());
            assert_eq!(route.as_ref().map(|route| route.len()), expected, "{text}");
            let path: Vec<_> = route.iter().flat_map(|route| route.locs()).collect();
            assert!(
                path.array_windows().all(|[from, to]| rooms.list_neighbours(*from).contains(to))
            );
        }
    }
}

#[test]
fn distances_and_statistics_count_rooms() {
    let random = &mut Random::new(2);
    for _ in 0..30 {
        let rooms = generate_rooms(random, 2);
        let sample = rooms.format_hexadecimal(random);
        let puzzle: Puzzle = sample.text.parse().unwrap();
        let expected = rooms.compute_distances(sample.start);

        let mut json = Vec::new();
        let distances = Distances::new(&puzzle.maze, &[puzzle.start], Diagonal::None);
        write::distances_json_in(Unit::Room, &distances, &mut json).unwrap();
        let (rows, cols) = rooms.size();
        assert_eq!(
            serde_json::from_slice::<serde_json::Value>(&json).unwrap(),
            serde_json::json!({"rows": rows, "cols": cols, "distances": expected})
        );

        let census = puzzle.maze.census();
        let is_dead_end = |&&room: &&Loc| rooms.list_neighbours(room).len() == 1;
        assert_eq!(census.floor, rows * cols);
        assert_eq!(census.dead_ends, rooms.list_rooms().iter().filter(is_dead_end).count());
        let access = puzzle.access();
        assert_eq!(access.reachable, expected.iter().flatten().flatten().count());
        let mut removed_walls = access.breach.iter().flat_map(|breach| &breach.walls);
        assert!(removed_walls.all(|wall| (wall.row + wall.col) % 2 == 1), "{}", sample.text);
    }
}

#[test]
fn every_simple_route_is_listed_and_passes_the_check() {
    let random = &mut Random::new(3);
    for _ in 0..60 {
        let rooms = Rooms::generate(random, 3, 4, 75);
        let Sample { text, start, goals, .. } = rooms.format_hexadecimal(random);
        let puzzle: Puzzle = text.parse().unwrap();
        let judge = Judge::new(&puzzle, Diagonal::None);
        let mut routes = Solver::default()
            .routes(&puzzle.maze, puzzle.start, &puzzle.goals, Listing::All)
            .unwrap();
        let mut route_count = 0;
        while let Some(route) = routes.advance() {
            route_count += 1;
            assert!(judge.check_route(route).is_valid());
            let answer = route.to_unit(Unit::Room);
            let verdict = judge.check_text(format!("Path: {answer}").as_bytes()).unwrap();
            assert!(verdict.is_valid(), "{verdict}: {answer} in {text}");
            assert_eq!(verdict.length, Some(answer.length()));
        }
        assert_eq!(route_count, rooms.count_routes(&mut vec![start], goals[0]), "{text}");
    }
}

#[test]
fn one_flipped_inner_flag_is_a_wall_mismatch() {
    let random = &mut Random::new(4);
    for _ in 0..60 {
        let mut rooms = generate_rooms(random, 4);
        let (rows, cols) = rooms.size();
        let (row, col) = (1 + random.next_below(rows - 2), 1 + random.next_below(cols - 2));
        rooms.flags[row][col] ^= 1 << random.next_below(4);
        for Sample { text, .. } in rooms.format_samples(random) {
            let error = text.parse::<Puzzle>().unwrap_err();
            assert!(matches!(error.kind, ReadErrorKind::WallMismatch { .. }), "{error}: {text}");
            assert!(error.position.is_some());
        }
    }
}

#[test]
fn line_art_and_digits_in_room_units_match_the_oracle() {
    let random = &mut Random::new(5);
    for _ in 0..30 {
        let rooms = generate_rooms(random, 2);
        let maze: Maze = rooms.format_hexadecimal(random).text.parse().unwrap();
        let [mut line_art, mut digits] = [Vec::new(), Vec::new()];
        write::grid(&write::Scene::bare(&maze), write::Glyphs::Ascii, &mut line_art).unwrap();
        write::digits(&maze, &mut digits).unwrap();
        let [line_art, digits] = [line_art, digits].map(|text| String::from_utf8(text).unwrap());
        let without_isolated_posts = line_art.replace(" + ", "   ");

        let start = random.choose(&rooms.list_rooms());
        let options = ReadOptions {
            unit: Unit::Room,
            start: Some(End::Cell(start)),
            goals: vec![End::Corner],
            ..ReadOptions::default()
        };
        for text in [line_art, without_isolated_posts, digits] {
            let puzzle = Puzzle::read(text.as_bytes(), &options)
                .unwrap_or_else(|error| panic!("{error}: {text}"));
            assert_same_walls(&puzzle, &rooms, &text);
            assert_eq!(puzzle.to_external(puzzle.start), start);
            assert_eq!(Some(puzzle.to_external(puzzle.goals[0])), rooms.list_rooms().pop());
        }
    }
}

#[test]
fn no_digit_grid_is_read_as_rooms() {
    let random = &mut Random::new(6);
    for _ in 0..5000 {
        let (rows, cols) = (1 + random.next_below(9), random.choose(&[1, 2, 3, 5, 6, 6, 6, 8]));
        let digits: &[u8] = random.choose(&[&b"01"[..], b"0111", b"01", b"0123456789", b"98132"]);
        let mut cells: Vec<_> =
            (0..rows * cols).map(|_| char::from(random.choose(digits))).collect();
        for marker in random.choose(&["", "23", "29", "AB", "SE"]).chars() {
            cells[random.next_below(rows * cols)] = marker;
        }
        let (delimiter, has_labels) = (random.choose(&["", " ", ","]), random.next_bool(20));
        let format_row = |(label, row): (usize, &[char])| {
            let label = has_labels.then(|| label.to_string());
            let fields: Vec<_> = label.into_iter().chain(row.iter().map(char::to_string)).collect();
            fields.join(delimiter) + "\n"
        };
        let text: String = cells.chunks(cols).enumerate().map(format_row).collect();
        let is_rooms = match text.parse::<Maze>() {
            Ok(maze) => maze.unit() == Unit::Room,
            Err(error) => error.kind.to_string().contains("room"),
        };
        assert!(!is_rooms, "{text}");
    }
}

#[test]
fn two_by_two_micromouse_maze_is_a_digit_grid() {
    let maze: Maze = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n".parse().unwrap();
    assert_eq!((maze.unit(), maze.rows(), maze.cols()), (Unit::Cell, 4, 6));
}

#[test]
fn large_hexadecimal_maze_without_inner_walls_is_recognized() {
    let rooms = Rooms::generate(&mut Random::new(7), 300, 255, 100);
    let text = rooms.format_hexadecimal(&mut Random::new(7)).text;
    assert_same_walls(&text.parse().unwrap(), &rooms, "the open maze");
}
