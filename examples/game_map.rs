//! Builds a map in code, preprocesses it once, and queries it for routes from several threads.
//!
//! Run it with `cargo run --example game_map`.

use mazesolve::{Diagonal, Loc, Maze, Prepared};

pub(crate) fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Rooms of 9 by 9 cells, with a door in the middle of each wall.
    let is_floor =
        |Loc { row, col }| (row % 10 != 0 || col % 10 == 5) && (col % 10 != 0 || row % 10 == 5);
    let map = Maze::from_fn(100, 100, is_floor)?;
    let prepared = &Prepared::new(&map, Diagonal::Octile);

    let player = Loc::new(52, 47);
    std::thread::scope(|scope| {
        for monster in [Loc::new(1, 1), Loc::new(98, 3), Loc::new(7, 91)] {
            scope.spawn(move || {
                let route = prepared.route(monster, player).expect("all rooms are connected");
                let first_move = route.moves().next();
                let length = route.length();
                println!("{monster} is {length} from the player, and moves {first_move:?}");
            });
        }
    });
    Ok(())
}
