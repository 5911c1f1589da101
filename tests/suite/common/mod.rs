//! Helpers that several test modules share.

pub mod oracle;
pub mod process;
pub mod random;
pub mod synthetic_image;
pub mod terminal;

use mazesolve::{
    Diagonal, Direction, Generator, Loc, Maze, Order, Puzzle, ReadError, ReadOptions, Route, Style,
};

pub const ALL_DIAGONALS: [Diagonal; 3] = [Diagonal::None, Diagonal::King, Diagonal::Octile];

/// The generator styles that carve a spanning tree of rooms.
pub const CARVED_STYLES: [Style; 3] = [Style::Backtracker, Style::Kruskal, Style::Wilson];

/// Returns every cell of `maze` in row-major order.
pub fn iter_cells(maze: &Maze) -> impl Iterator<Item = Loc> + use<> {
    let cols = maze.cols();
    (0..maze.rows() * cols).map(move |index| Loc::new(index / cols, index % cols))
}

/// Returns the cells of `route`, from its start to its end.
pub fn collect_locs(route: Route) -> Vec<Loc> {
    route.locs().collect()
}

/// Returns the 24 permutations of the cardinal directions.
pub fn list_move_orders() -> Vec<Order> {
    // A code holds four direction indices of two bits each. `Order::new` rejects duplicates.
    let decode_directions =
        |code: usize| [0, 2, 4, 6].map(|shift| Direction::ALL[code >> shift & 3]);
    let orders: Vec<_> =
        (0..256).filter_map(|code| Order::new(decode_directions(code)).ok()).collect();
    assert_eq!(orders.len(), 24);
    orders
}

/// Returns each row of `maze` as the results of `get_symbol` for its cells, joined by `delimiter`.
pub fn format_rows<'a>(
    maze: &Maze,
    delimiter: &str,
    get_symbol: impl Fn(Loc) -> &'a str,
) -> Vec<String> {
    let symbols: Vec<_> = iter_cells(maze).map(get_symbol).collect();
    symbols.chunks(maze.cols()).map(|row| row.join(delimiter)).collect()
}

/// Reads `file` as a puzzle with the default options.
pub fn read_puzzle(file: &[u8]) -> Result<Puzzle, ReadError> {
    Puzzle::read(file, &ReadOptions::default())
}

/// Reads the image `file` as a maze of logical cells instead of pixels.
pub fn read_cells(file: &[u8]) -> Result<Maze, ReadError> {
    Maze::read(file, &ReadOptions { wants_cells: true, ..ReadOptions::default() })
}

/// Returns the perfect maze of 5x9 rooms for `seed`.
pub fn generate_small_puzzle(seed: u64) -> Puzzle {
    Generator { seed, ..Generator::default() }.generate(5, 9).unwrap()
}
