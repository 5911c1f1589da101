//! Construction, iteration and formatting of routes, lengths and mazes.

use crate::common::random::Random;
use mazesolve::write::RouteWriter;
use mazesolve::{
    BadRoute, Base, Diagonal, Direction, Judge, Length, Loc, Maze, Puzzle, Route, Violation,
};
use std::assert_matches;
use std::collections::{HashSet, VecDeque};

#[test]
fn route_is_built_from_cells_or_moves_and_validated() {
    let puzzle: Puzzle = "S.\n#G".parse().unwrap();
    let build_route = |moves: &[Direction], diagonal| {
        Route::from_moves(puzzle.start, moves.iter().copied(), diagonal)
    };
    let route = build_route(&[Direction::Right, Direction::Down], Diagonal::None).unwrap();
    assert_eq!(Route::from_locs(route.locs(), Diagonal::None).ok(), puzzle.solve());
    assert_matches!(build_route(&[Direction::Up], Diagonal::None), Err(BadRoute::OutOfRange));
    assert_matches!(
        build_route(&[Direction::DownRight], Diagonal::None),
        Err(BadRoute::IllegalMove { .. })
    );

    let diagonal_route = build_route(&[Direction::DownRight], Diagonal::King).unwrap();
    assert!(Judge::new(&puzzle, Diagonal::King).check_route(&diagonal_route).is_valid());
    let violation =
        Judge::new(&puzzle, Diagonal::Octile).check_route(&diagonal_route).violation.unwrap();

    assert_matches!(violation, Violation::BadMove { .. });
    assert!(violation.to_string().contains("cuts the corner of a wall"), "{violation}");
}

#[test]
fn route_locs_iterator_is_double_ended_and_exact_size() {
    for seed in 0..50 {
        let mut random = Random::new(seed);
        let moves: Vec<_> =
            (0..random.next_below(70)).map(|_| random.choose(&Direction::ALL)).collect();
        let route = Route::from_moves(Loc::new(99, 99), moves, Diagonal::King).unwrap();
        let (mut locs, mut expected_locs) = (route.locs(), VecDeque::from_iter(route.locs()));
        for _ in 0..route.len() + 3 {
            assert_eq!(locs.len(), expected_locs.len());
            if random.next_bool(50) {
                assert_eq!(locs.next(), expected_locs.pop_front());
            } else {
                assert_eq!(locs.next_back(), expected_locs.pop_back());
            }
        }
    }
}

#[test]
fn lengths_add_exactly_and_honor_format_flags() {
    let measure_moves = |moves: &[Direction], diagonal| {
        Route::from_moves(Loc::new(0, 0), moves.iter().copied(), diagonal).unwrap().length()
    };
    let cardinal_length = measure_moves(&[Direction::Down], Diagonal::None);
    let diagonal_length = measure_moves(&[Direction::DownRight], Diagonal::Octile);
    let total_length = measure_moves(&[Direction::Down, Direction::DownRight], Diagonal::Octile);
    assert_eq!([cardinal_length, diagonal_length].into_iter().sum::<Length>(), total_length);
    assert_eq!(
        format!("{cardinal_length:>3}|{cardinal_length:.1}|{total_length:.2}|{total_length:<12}|"),
        "  1|1.0|2.41|2.41421356  |"
    );
    assert_eq!(measure_moves(&[Direction::Down], Diagonal::Octile), cardinal_length);
    assert_eq!(format!("{cardinal_length:?}{:>7}", Loc::new(1, 2)), "Length(1)  (1,2)");
}

#[test]
fn maze_round_trips_through_display() {
    let maze = Random::new(1).generate_scatter(9, 14, 30);
    assert_eq!(maze.to_string().parse::<Maze>().unwrap(), maze);
    for text in ["#", ".", "##\n##", "..\n..", "#.#", "#\n."] {
        assert_eq!(text.parse::<Maze>().unwrap().to_string(), text);
    }
}

#[test]
fn borrowed_route_iterates_over_its_cells() {
    let expected: Vec<_> = (0..50).map(|index| Loc::new(index / 2, index.div_ceil(2))).collect();
    let route = Route::from_locs(expected.clone(), Diagonal::None).unwrap();
    assert_eq!(Vec::from_iter(&route), expected);
}

#[test]
fn checked_step_is_none_only_on_overflow() {
    let count_steps = |loc: Loc| {
        Direction::ALL.into_iter().filter_map(|direction| loc.checked_step(direction)).count()
    };
    let locs = [(0, 0), (0, 1), (1, 1), (usize::MAX, 1)].map(Loc::from);
    assert_eq!(locs.map(count_steps), [3, 5, 8, 5]);
}

#[test]
fn equal_values_have_equal_hashes() {
    let puzzle: Puzzle = "S..\n#.G".parse().unwrap();
    let built_maze = Maze::from_fn(2, 3, |loc| loc != Loc::new(1, 0)).unwrap();
    let open_maze = Maze::from_fn(2, 3, |_| true).unwrap();
    assert_eq!(HashSet::from([&puzzle.maze, &built_maze, &open_maze]).len(), 2);

    let route = puzzle.solve().unwrap();
    let [same_route, octile_route] = [Diagonal::None, Diagonal::Octile]
        .map(|diagonal| Route::from_locs(&route, diagonal).unwrap());
    assert_eq!(HashSet::from([&route, &same_route, &octile_route]).len(), 2);
    assert_eq!(HashSet::from([route.length(), octile_route.length()]).len(), 1);
}

#[test]
fn route_with_long_legs_yields_same_legs_and_text() {
    let maze = Maze::from_fn(1200, 1200, |_| true).unwrap();
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let mut legs: Vec<(Direction, usize)> = Vec::new();
        let start = Loc::new(random.next_below(1200), random.next_below(1200));
        let mut loc = start;
        for _ in 0..12 {
            let direction = random.choose(&Direction::ALL);
            let ray = std::iter::successors(Some(loc), |loc| Some(loc.step(direction))).skip(1);
            let max_move_count = random.choose(&[1, 20, 21, 42, 190, 1199]);
            let leg_cells: Vec<_> =
                ray.take(max_move_count).take_while(|&loc| maze.contains(loc)).collect();
            let is_turn =
                legs.last().is_none_or(|&(last_direction, _)| last_direction != direction);
            if is_turn && let Some(&end) = leg_cells.last() {
                legs.push((direction, leg_cells.len()));
                loc = end;
            }
        }
        let moves = legs
            .iter()
            .flat_map(|&(direction, move_count)| std::iter::repeat_n(direction, move_count));
        let route = Route::from_moves(start, moves, Diagonal::King).unwrap();
        assert_eq!(route.legs().collect::<Vec<_>>(), legs, "seed {seed}");
        let mut text = Vec::new();
        RouteWriter::new(Base::Zero).write(&maze, &route, &mut text).unwrap();
        assert!(text == route.to_string().as_bytes(), "seed {seed}");
    }
}
