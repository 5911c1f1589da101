//! Tests of files with several mazes. The oracle is the list of puzzles that a file was written from.

use crate::common::format_rows;
use crate::common::random::Random;
use mazesolve::{Document, Loc, Maze, Puzzle, ReadError, ReadErrorKind, ReadOptions};
use std::cell::Cell;
use std::io::{self, Read};

/// What separates the mazes of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Separator {
    SizeHeader,
    CaseCount,
    Terminator,
    /// A size header above each grid, and its endpoints below.
    SizeAndEndpoints,
    Title,
    Markers,
    /// An empty line, with `split: Some(true)`.
    EmptyLine,
}

const SEPARATORS: [Separator; 7] = {
    use Separator::*;
    [SizeHeader, CaseCount, Terminator, SizeAndEndpoints, Title, Markers, EmptyLine]
};

/// A file and the puzzles in it.
struct Sample {
    lines: Vec<String>,
    line_end: &'static str,
    options: ReadOptions,
    puzzles: Vec<Puzzle>,
    /// For each puzzle, the index in `lines` of its first row.
    first_row_indices: Vec<usize>,
}

impl Sample {
    /// Returns a file of two to five mazes, whose row and column counts are among `sides`.
    fn generate(random: &mut Random, separator: Separator, sides: &[usize]) -> Self {
        let (floor, wall, delimiter) = random.choose(&[
            ("0", "1", " "),
            ("0", "1", ""),
            ("1", "0", ","),
            (".", "#", ""),
            (".", "#", " "),
        ]);
        let title = random.choose(&["Maze ", "# level ", "Case #", "// test "]);
        let needs_empty_line = matches!(separator, Separator::Markers | Separator::EmptyLine);
        let has_empty_line = random.next_bool(50) || needs_empty_line;
        let maze_count = 2 + random.next_below(4);
        let mut sample = Self {
            lines: Vec::new(),
            line_end: random.choose(&["\n", "\r\n"]),
            options: ReadOptions {
                walls: vec![wall.into()],
                split: (separator == Separator::EmptyLine).then_some(true),
                ..ReadOptions::default()
            },
            puzzles: Vec::new(),
            first_row_indices: Vec::new(),
        };
        let lines = &mut sample.lines;
        lines.extend((separator == Separator::CaseCount).then(|| maze_count.to_string()));
        for index in 1..=maze_count {
            let (rows, cols) = (random.choose(sides), random.choose(sides));
            let (start, goal) = (Loc::new(0, 0), Loc::new(rows - 1, cols - 1));
            let is_floor = |loc| loc == start || loc == goal || random.next_bool(70);
            let maze = Maze::from_fn(rows, cols, is_floor).unwrap();
            match separator {
                Separator::Title => lines.push(format!("{title}{index}")),
                Separator::Markers | Separator::EmptyLine => {}
                _ => lines.push(format!("{rows} {cols}")),
            }
            sample.first_row_indices.push(lines.len());
            let get_symbol = |loc| match separator {
                Separator::Markers if loc == start => "S",
                Separator::Markers if loc == goal => "E",
                _ if maze.is_floor(loc) => floor,
                _ => wall,
            };
            lines.extend(format_rows(&maze, delimiter, get_symbol));
            if separator == Separator::SizeAndEndpoints {
                lines.extend([format!("{rows} {cols}"), "1 1".into()]);
                sample.puzzles.push(Puzzle::new(maze, goal, vec![start]));
            } else {
                sample.puzzles.push(Puzzle::new(maze, start, vec![goal]));
            }
            lines.extend(has_empty_line.then(String::new));
        }
        lines.extend((separator == Separator::Terminator).then(|| "0 0".into()));
        sample
    }

    fn to_text(&self) -> String {
        self.lines.join(self.line_end) + self.line_end
    }

    fn read_puzzles(&self) -> Vec<Result<Puzzle, ReadError>> {
        let text = self.to_text();
        let documents = Document::read_all(text.as_bytes(), &self.options);
        documents.map(|document| document?.into_puzzle()).collect()
    }

    /// Asserts that the file has all its puzzles, and an error instead of that at `malformed_index`.
    /// Returns that error.
    #[track_caller]
    fn assert_puzzles(&self, malformed_index: Option<usize>) -> Option<ReadError> {
        let context: String = self.to_text().chars().take(600).collect();
        let mut results = self.read_puzzles();
        assert_eq!(results.len(), self.puzzles.len(), "{context}");
        for (index, (result, expected)) in results.iter().zip(&self.puzzles).enumerate() {
            match result {
                Ok(actual) => assert!(
                    (&actual.maze, actual.start, &actual.goals)
                        == (&expected.maze, expected.start, &expected.goals)
                        && malformed_index != Some(index),
                    "maze {index} of\n{context}"
                ),
                Err(error) => assert_eq!(malformed_index, Some(index), "{error} in\n{context}"),
            }
        }
        results.swap_remove(malformed_index?).err()
    }
}

const SMALL_SIDES: [usize; 7] = [3, 4, 5, 6, 10, 11, 23];
/// Includes mazes on both sides of the size from which the first maze is streamed.
const LARGE_SIDES: [usize; 4] = [5, 180, 330, 400];

#[test]
fn every_maze_of_a_file_is_read_as_written() {
    let mut random = Random::new(1);
    for separator in SEPARATORS {
        for _ in 0..150 {
            Sample::generate(&mut random, separator, &SMALL_SIDES).assert_puzzles(None);
        }
        for _ in 0..3 {
            Sample::generate(&mut random, separator, &LARGE_SIDES).assert_puzzles(None);
        }
    }
}

#[test]
fn mazes_of_one_or_two_rows_or_columns_are_read_below_a_case_count() {
    let mut random = Random::new(2);
    for _ in 0..600 {
        Sample::generate(&mut random, Separator::CaseCount, &[1, 2, 3, 10]).assert_puzzles(None);
    }
}

#[test]
fn overlong_row_is_reported_at_its_line_and_spares_the_other_mazes() {
    let mut random = Random::new(3);
    for separator in SEPARATORS {
        for round in 0..63 {
            let sides: &[usize] = if round < 60 { &[5, 6, 11] } else { &LARGE_SIDES };
            let mut sample = Sample::generate(&mut random, separator, sides);
            let index = random.next_below(sample.puzzles.len());
            let line_index = sample.first_row_indices[index] + 2;
            let row = &mut sample.lines[line_index];
            *row += &row.clone()[row.len() - 2..];
            let error = sample.assert_puzzles(Some(index)).unwrap();
            assert_eq!(error.position.unwrap().line, line_index + 1, "{error}");
        }
    }
}

#[test]
fn truncated_last_maze_is_reported_within_its_lines() {
    let mut random = Random::new(4);
    for separator in [Separator::SizeHeader, Separator::CaseCount, Separator::Terminator] {
        for _ in 0..100 {
            let mut sample = Sample::generate(&mut random, separator, &SMALL_SIDES);
            let index = sample.puzzles.len() - 1;
            let header_line = sample.first_row_indices[index];
            // A size header alone below the first maze is its goal.
            let min_row_count = usize::from(index == 1);
            let row_count = random.next_below(sample.puzzles[index].maze.rows()).max(min_row_count);
            sample.lines.truncate(header_line + row_count);
            let error = sample.assert_puzzles(Some(index)).unwrap();
            let maze_lines = header_line..=header_line + row_count;
            assert!(maze_lines.contains(&error.position.unwrap().line), "{error}");
        }
    }
}

#[test]
fn wrong_case_count_is_the_last_item() {
    let mut random = Random::new(5);
    for _ in 0..100 {
        let mut sample = Sample::generate(&mut random, Separator::CaseCount, &SMALL_SIDES);
        let maze_count = sample.puzzles.len();
        let case_count = random.choose(&[1, maze_count - 1, maze_count + 1, 100]);
        sample.lines[0] = case_count.to_string();
        let mut results = sample.read_puzzles();
        let error = results.pop().unwrap().unwrap_err();
        assert_eq!(results.iter().flatten().count(), maze_count);
        assert_eq!(error.position.unwrap().line, 1);
        let ReadErrorKind::CaseCountMismatch { expected, actual } = error.kind else {
            panic!("{error}");
        };
        assert_eq!((expected, actual), (case_count, maze_count));
    }
}

#[test]
fn reading_one_maze_rejects_a_file_of_several() {
    let mut random = Random::new(6);
    for separator in SEPARATORS {
        for sides in [&SMALL_SIDES[..], &LARGE_SIDES] {
            let sample = Sample::generate(&mut random, separator, sides);
            let error = Maze::read(sample.to_text().as_bytes(), &sample.options).unwrap_err();
            assert!(matches!(error.kind, ReadErrorKind::ExpectedOneMaze), "{error}");
        }
    }
}

#[test]
fn index_is_absent_only_for_a_single_maze() {
    let list_indices = |text: &str| -> Vec<_> {
        let documents = Document::read_all(text.as_bytes(), &ReadOptions::default());
        documents.map(|document| document.unwrap().index()).collect()
    };
    assert_eq!(list_indices("1\n1 3\nS.E\n"), [None]);
    assert_eq!(list_indices("S.E\n\nS#E\n"), [Some(1), Some(2)]);
}

/// An endless repetition of `text`, which counts the bytes that are read.
struct EndlessReader<'a> {
    text: &'a [u8],
    byte_count: &'a Cell<usize>,
}

impl Read for EndlessReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = (&self.text[self.byte_count.get() % self.text.len()..]).read(buffer)?;
        self.byte_count.update(|count| count + len);
        Ok(len)
    }
}

#[test]
fn iterator_reads_a_bounded_distance_ahead() {
    let text = format!("40 50\n{}", format!("{}\n", ".".repeat(50)).repeat(40));
    let byte_count = &Cell::new(0);
    let reader = EndlessReader { text: text.as_bytes(), byte_count };
    let documents = Document::read_all(reader, &ReadOptions::default());
    for (index, document) in documents.take(10_000).enumerate() {
        assert_eq!(document.unwrap().index(), Some(index + 1));
        assert!(byte_count.get() < index * text.len() + (256 << 10));
    }
}
