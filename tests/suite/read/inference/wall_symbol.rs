//! Inference of the wall symbol.

use super::samples::*;
use super::{SAMPLE_COUNT, read_samples};
use crate::common::random::Random;
use mazesolve::{Diagonal, Loc, Maze, ReadErrorKind, ReadOptions};

/// Returns true for the error that asks for `--wall` because either digit may be the wall.
fn is_ambiguous_wall_digit(kind: &ReadErrorKind) -> bool {
    matches!(kind, ReadErrorKind::AmbiguousWallDigit { .. })
}

#[test]
fn scatter_digits_with_open_corners_are_never_misread() {
    read_samples(|random| {
        let wall_percent = 20 + random.next_below(25);
        create_corner_sample(generate_scatter_maze(random, wall_percent, true), |maze| {
            format_random_digits(random, maze)
        })
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(60);
}

#[test]
fn single_corridor_among_dense_walls_is_never_misread() {
    read_samples(|random| {
        let dense_maze = generate_scatter_maze(random, 90, true);
        let mut corridor = vec![Loc::new(0, 0)];
        while let Some(&Loc { row, col }) =
            corridor.last().filter(|&&last| last != get_corners(&dense_maze)[1])
        {
            let remaining_rows = dense_maze.rows() - 1 - row;
            let remaining_cols = dense_maze.cols() - 1 - col;
            let is_down = random.next_below(remaining_rows + remaining_cols) < remaining_rows;
            corridor.push(Loc::new(row + usize::from(is_down), col + usize::from(!is_down)));
        }
        let maze = Maze::from_fn(dense_maze.rows(), dense_maze.cols(), |loc| {
            dense_maze.is_floor(loc) || corridor.contains(&loc)
        });
        create_corner_sample(maze.unwrap(), |maze| format_random_digits(random, maze))
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(60);
}

#[test]
fn maze_with_blocked_corners_rarely_gets_route() {
    read_samples(|random| {
        let wall_percent = 20 + random.next_below(15);
        let maze = generate_scatter_maze(random, wall_percent, false);
        let mut sample = Sample::new(format_maze(&maze, ["1", "0"], " ", &[]), maze, None);
        sample.options.diagonal = random.choose(&[Diagonal::None, Diagonal::King]);
        sample
    })
    .assert_max_misread_permille(8)
    .assert_max_rejected_permille(550)
    .assert_rejection_kinds(is_ambiguous_wall_digit);
}

#[test]
fn framed_maze_is_rarely_misread_with_or_without_doors() {
    let generate_framed_sample = |random: &mut Random, has_doors: bool| {
        let interior = generate_scatter_maze(random, 30, true);
        let (rows, cols) = (interior.rows(), interior.cols());
        let doors = [0, rows - 1].map(|row| Loc::new(row, 1 + random.next_below(cols - 2)));
        let is_floor = |loc: Loc| {
            let is_interior = (1..rows - 1).contains(&loc.row) && (1..cols - 1).contains(&loc.col);
            let is_next_to_door =
                doors.iter().any(|door| door.col == loc.col && door.row.abs_diff(loc.row) == 1);
            if is_interior {
                interior.is_floor(loc) || is_next_to_door
            } else {
                has_doors && doors.contains(&loc)
            }
        };
        let maze = Maze::from_fn(rows, cols, is_floor).unwrap();
        let text = format_maze(&maze, ["1", "0"], random.choose(&["", " "]), &[]);
        Sample::new(text, maze, has_doors.then_some(doors))
    };
    read_samples(|random| generate_framed_sample(random, false))
        .assert_max_misread_permille(3)
        .assert_rejection_kinds(|kind| {
            matches!(
                kind,
                ReadErrorKind::AmbiguousWallDigit { .. } | ReadErrorKind::NoEndpoints { .. }
            )
        });
    read_samples(|random| generate_framed_sample(random, true))
        .assert_max_misread_permille(3)
        .assert_max_rejected_permille(900);
}

#[test]
fn space_or_empty_floor_is_never_misread() {
    read_samples(|random| generate_marked_sample(random, ["#", " "], "", ["S", "E"]))
        .assert_max_misread_permille(0)
        .assert_max_rejected_permille(100);
    read_samples(|random| {
        create_corner_sample(generate_scatter_maze(random, 30, true), |maze| {
            format_maze(maze, ["#", " "], "", &[])
        })
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(100);
    read_samples(|random| {
        let (wall, delimiter) = (random.choose(&["#", "X"]), random.choose(&[",", ";"]));
        generate_marked_sample(random, [wall, ""], delimiter, ["S", "E"])
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(100);
}

#[test]
fn row_of_hash_walls_is_never_misread_as_comment() {
    let generate_sample = |random: &mut Random| {
        let base_maze = generate_scatter_maze(random, 30, true);
        // If this index is that of an interior row, the whole row becomes wall.
        let wall_row = 1 + random.next_below(3 * base_maze.rows());
        let is_floor = |loc: Loc| {
            base_maze.is_floor(loc) && (loc.row != wall_row || wall_row == base_maze.rows() - 1)
        };
        let maze = Maze::from_fn(base_maze.rows(), base_maze.cols(), is_floor).unwrap();
        create_corner_sample(maze, |maze| {
            format_maze(maze, ["#", "0"], random.choose(&["", " "]), &[])
        })
    };
    read_samples(generate_sample)
        .assert_max_misread_permille(0)
        .assert_rejection_kinds(|kind| matches!(kind, ReadErrorKind::UnknownSymbols { .. }));
    read_samples(|random| {
        let mut sample = generate_sample(random);
        sample.options.walls = vec!["#".into()];
        sample
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(0);
}

#[test]
fn declared_wall_symbol_is_used() {
    for seed in 0..SAMPLE_COUNT {
        let random = &mut Random::new(seed as u64);
        let maze = generate_scatter_maze(random, 50, false);
        let literal = format_array(&maze);
        let grid = format_maze(&maze, ["1", "0"], random.choose(&["", " "]), &[]);
        let texts = [
            format!("{{\"wall\": 1, \"grid\": {literal}}}"),
            format!("{{\n\"grid\": {literal},\n\"wall\": 1\n}}"),
            format!("# 1 = wall, 0 = path\n{grid}"),
            format!("walls are 1\n{grid}"),
            format!("{grid}Wall: 1\n"),
            format!("int maze[][] = {literal}; /* 0 = floor, 1 = wall */"),
        ];
        let text = &texts[random.next_below(texts.len())];
        assert!(
            Maze::read(text.as_bytes(), &ReadOptions::default()).is_ok_and(|actual| actual == maze),
            "{text}"
        );
    }
}

#[test]
fn maze_after_title_line_is_never_misread() {
    read_samples(|random| {
        create_corner_sample(generate_scatter_maze(random, 30, true), |maze| {
            let size = format!("{}x{}\n", maze.rows(), maze.cols());
            let titles = [
                "Maze 1\n",
                "# maze 1\n",
                "Level 12\n\n",
                "// week 3\n",
                "Labirinto médio\n",
                "迷宫\n",
                &size,
            ];
            let [start, goal] = get_corners(maze);
            let grids = [
                format_random_digits(random, maze),
                format_maze(maze, ["#", "."], "", &[]),
                format_maze(maze, ["#", "."], "", &[(start, "S"), (goal, "E")]),
            ];
            random.choose(&titles).to_owned() + &grids[random.next_below(3)]
        })
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(60);
}

#[test]
fn floor_border_with_markers_is_not_read_as_frame() {
    read_samples(|random| {
        let wall_percent = 10 + random.next_below(40);
        let maze = generate_bordered_maze(random, true, wall_percent);
        create_marked_digit_sample(random, maze)
    })
    .assert_max_misread_permille(3)
    .assert_rejection_kinds(is_ambiguous_wall_digit);
}

#[test]
fn floor_border_without_markers_is_not_read_as_frame() {
    read_samples(|random| {
        let wall_percent = 10 + random.next_below(40);
        let maze = generate_bordered_maze(random, true, wall_percent);
        create_corner_sample(maze, |maze| format_random_digits(random, maze))
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(700);
}

#[test]
fn margin_around_carved_maze_with_markers_is_not_read_as_frame() {
    read_samples(|random| {
        let carved_maze = generate_carved_puzzle(random).maze;
        let (rows, cols) = (carved_maze.rows(), carved_maze.cols());
        let is_floor = |loc: Loc| {
            let is_inside = (1..=rows).contains(&loc.row) && (1..=cols).contains(&loc.col);
            let is_door_row = loc.row == 1 || loc.row == rows;
            !is_inside || !is_door_row && carved_maze.is_floor(Loc::new(loc.row - 1, loc.col - 1))
        };
        let maze = Maze::from_fn(rows + 2, cols + 2, is_floor).unwrap();
        create_marked_digit_sample(random, maze)
    })
    .assert_max_misread_permille(3)
    .assert_rejection_kinds(is_ambiguous_wall_digit);
}

#[test]
fn carved_maze_is_read_with_and_without_markers() {
    read_samples(|random| {
        let maze = generate_carved_puzzle(random).maze;
        create_marked_digit_sample(random, maze)
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(20);
    read_samples(|random| {
        let puzzle = generate_carved_puzzle(random);
        let endpoints = [puzzle.start, puzzle.goals[0]];
        Sample::new(format_random_digits(random, &puzzle.maze), puzzle.maze, Some(endpoints))
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(0);
}

#[test]
fn frame_around_scattered_walls_with_markers_is_usually_read() {
    read_samples(|random| {
        let wall_percent = 10 + random.next_below(20);
        let maze = generate_bordered_maze(random, false, wall_percent);
        create_marked_digit_sample(random, maze)
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(100);
}
