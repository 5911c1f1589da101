//! Solves the textbook maze with each algorithm, and counts the cells that each visits.
//!
//! Run it with `cargo run --example compare`.

use mazesolve::{Algorithm, Diagonal, Event, Puzzle, Solver};

pub(crate) fn main() -> Result<(), Box<dyn std::error::Error>> {
    let puzzle: Puzzle = include_str!("../mazes/textbook.txt").parse()?;
    for algorithm in [Algorithm::Bfs, Algorithm::Dfs, Algorithm::Recursive, Algorithm::Astar] {
        let mut visited_count = 0;
        let mut count_visit = |event, _| {
            visited_count += usize::from(matches!(event, Event::Visited | Event::Entered))
        };
        let route = Solver::new(algorithm, Diagonal::None)?
            .watch(&puzzle.maze, puzzle.start, &puzzle.goals, &mut count_visit)
            .ok_or("no route")?;
        println!("{:9} visits {visited_count} cells: {route}", algorithm.name());
    }
    Ok(())
}
