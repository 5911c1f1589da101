//! Tests of the searches against the reference implementations in `common::oracle`.

mod algorithms;
mod directions;
mod observer;
mod queries;
mod routes;

use crate::common::oracle::Oracle;
use crate::common::random::Random;
use mazesolve::Diagonal;

/// Calls `assert_property` with a random problem and a failure context for each seed in
/// `0..seed_count`.
fn for_each_random_problem(
    seed_count: u64,
    diagonal: Diagonal,
    assert_property: impl Fn(&Oracle, &str),
) {
    for seed in 0..seed_count {
        let mut random = Random::new(seed);
        let maze = &random.generate_maze();
        let (start, goals) = random.choose_endpoints(maze);
        let oracle = Oracle { maze, diagonal, start, goals: &goals };
        assert_property(&oracle, &format!("seed {seed}, {diagonal:?}"));
    }
}
