//! Listing and counting routes.

use crate::common::oracle::{BACKTRACK_ORDER, Oracle};
use crate::common::random::Random;
use crate::common::{collect_locs, list_move_orders};
use mazesolve::{
    CountError, Diagonal, Direction, Generator, Listing, ListingError, Loc, Maze, Puzzle, Solver,
};

#[test]
fn listings_and_counts_match_exhaustive_search() {
    for seed in 0..2500 {
        let mut random = Random::new(seed);
        let (diagonal, max_side) =
            random.choose(&[(Diagonal::None, 5), (Diagonal::None, 5), (Diagonal::King, 3)]);
        let (rows, cols) = (1 + random.next_below(max_side), 1 + random.next_below(max_side + 1));
        let wall_percent = random.choose(&[10, 20, 35]);
        let maze = &random.generate_scatter(rows, cols, wall_percent);
        let (start, goals) = random.choose_endpoints(maze);
        let order = random.choose(&list_move_orders());
        let solver = if seed % 2 == 0 {
            Solver::fastest(diagonal)
        } else {
            Solver::fastest(diagonal).with_order(order)
        };
        let offsets =
            solver.order().map_or(BACKTRACK_ORDER, |order| order.moves().map(Direction::offset));
        let all_routes = Oracle { maze, diagonal, start, goals: &goals }.list_all_routes(offsets);
        let min_length = all_routes.iter().map(Vec::len).min();
        let shortest_routes: Vec<_> =
            all_routes.iter().filter(|route| Some(route.len()) == min_length).cloned().collect();
        let mut improving_routes: Vec<Vec<Loc>> = Vec::new();
        for route in &all_routes {
            if improving_routes.last().is_none_or(|best_route| route.len() < best_route.len()) {
                improving_routes.push(route.clone());
            }
        }
        for (listing, expected) in [
            (Listing::Shortest, shortest_routes),
            (Listing::Improving, improving_routes),
            (Listing::All, all_routes),
        ] {
            assert_eq!(
                solver
                    .routes(maze, start, &goals, listing)
                    .unwrap()
                    .map(collect_locs)
                    .collect::<Vec<_>>(),
                expected,
                "seed {seed}, {listing}"
            );
            assert_eq!(
                solver.count(maze, start, &goals, listing).unwrap().to_u128(),
                Some(expected.len() as u128),
                "seed {seed}, {listing}"
            );
        }
    }
}

#[test]
fn all_route_count_matches_listing_and_ladder_formula() {
    for (seed, loops) in (0..20).zip([0.0, 0.5, 1.0, 2.0].into_iter().cycle()) {
        let Puzzle { maze, start, goals, .. } =
            Generator { seed, loops, ..Generator::default() }.generate(20, 30).unwrap();
        let listed_count =
            Solver::default().routes(&maze, start, &goals, Listing::All).unwrap().count();
        assert_eq!(
            Solver::default().count(&maze, start, &goals, Listing::All).unwrap().to_u128(),
            Some(listed_count as u128),
            "seed {seed}"
        );
    }
    // Each rung of a ladder doubles the number of routes, which gives 2^200.
    let ladder = Maze::from_fn(2, 201, |_| true).unwrap();
    let count = Solver::default()
        .count(&ladder, Loc::new(0, 0), &[Loc::new(1, 200)], Listing::All)
        .unwrap();
    assert_eq!(count.to_string(), "1606938044258990275541962092341162602522202993782792835301376");
}

#[test]
fn all_routes_to_thousands_of_goals_are_counted() {
    // Two open rows, under a row in which every other cell is a goal.
    let count_routes = |goal_count: usize| {
        let maze = Maze::from_fn(3, 2 * goal_count, |loc| loc.row > 0 || loc.col % 2 == 0).unwrap();
        let goals: Vec<_> = (0..goal_count).map(|index| Loc::new(0, 2 * index)).collect();
        let start = Loc::new(2, 0);
        let route_count = Solver::default().count(&maze, start, &goals, Listing::All).unwrap();
        let list_routes =
            move || Solver::default().routes(&maze, start, &goals, Listing::All).unwrap();
        (route_count, list_routes)
    };
    let (route_count, list_routes) = count_routes(8);
    assert_eq!(route_count.to_u128(), Some(list_routes().count() as u128));
    // Each goal is two ladder rungs beyond the previous one, so it has about four times as many
    // routes.
    let digit_count = count_routes(3000).0.to_string().len();
    assert!(digit_count.abs_diff((3000.0 * 4_f64.log10()) as usize) < 3, "{digit_count}");
}

#[test]
fn each_obstacle_doubles_shortest_route_count() {
    // A route passes above or below each obstacle, and must then return to the middle row.
    let is_floor = |Loc { row, col }| if row == 1 { col % 4 != 1 } else { col % 4 != 3 };
    let maze = Maze::from_fn(3, 4 * 201, is_floor).unwrap();
    let count =
        Solver::default().count(&maze, Loc::new(1, 0), &[Loc::new(1, 803)], Listing::Shortest);
    assert_eq!(count.unwrap().to_string(), num_bigint::BigUint::from(2_u8).pow(201).to_string());
}

#[test]
fn octile_routes_are_neither_listed_nor_counted() {
    let Puzzle { maze, start, goals, .. } = "S.\n.G".parse().unwrap();
    let solver = Solver::fastest(Diagonal::Octile);
    assert_eq!(solver.improvements(&maze, start, &goals).err(), Some(ListingError));
    for listing in [Listing::Shortest, Listing::All, Listing::Improving] {
        assert_eq!(solver.routes(&maze, start, &goals, listing).err(), Some(ListingError));
        assert_eq!(
            solver.count(&maze, start, &goals, listing),
            Err(CountError::UnsupportedDiagonal)
        );
    }
}
