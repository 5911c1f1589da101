//! Fuzz target for the readers of mazes, answers and queries.
//!
//! It asserts that no input panics, that the endpoints of a puzzle are floor cells, and that every
//! complete hint makes the input readable.

#![no_main]

use mazesolve::{Diagonal, Document, Puzzle, QueryList, ReadOptions, Symbol, check};

/// Returns the read options that `option_bits` encodes, with two bits for each of four options.
fn decode_options(option_bits: u8) -> ReadOptions {
    // The code 0 leaves an option unset, and the codes 1 to 3 select one of `values`.
    let select_value = |shift: u8, values: [&'static str; 3]| {
        let code = usize::from(option_bits >> shift & 3);
        code.checked_sub(1).map(|index| values[index])
    };
    let parse_endpoint = |text: &str| text.parse().unwrap();
    ReadOptions {
        walls: select_value(0, ["1", "#", " "]).into_iter().map(Symbol::from).collect(),
        open: select_value(2, ["0", " ", "2"]).into_iter().map(Symbol::from).collect(),
        start: select_value(4, ["0,0", "1,1", "2"]).map(parse_endpoint),
        goals: select_value(6, ["1,2", "edge", "."]).into_iter().map(parse_endpoint).collect(),
        ..ReadOptions::default()
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The options come from the last byte, so that the corpus files keep their headers.
    let Some((&option_bits, text)) = data.split_last() else { return };
    let options = decode_options(option_bits);
    match Puzzle::read(text, &options) {
        Ok(puzzle) => {
            let mut endpoints = puzzle.goals.iter().chain([&puzzle.start]);
            assert!(endpoints.all(|&endpoint| puzzle.maze.is_floor(endpoint)));
            let _ = puzzle.solve();
        }
        Err(error) => {
            for hint in error.hints.iter().filter(|hint| hint.missing_ends().next().is_none()) {
                let mut options = options.clone();
                hint.add_to(&mut options);
                assert!(Puzzle::read(text, &options).is_ok(), "{hint}");
            }
        }
    }
    for document in Document::read_all(text, &options) {
        let _ = document.and_then(Document::into_puzzle);
    }
    let _ = check(&"S.\n.G".parse().unwrap(), Diagonal::King, text);
    let _ = QueryList::read(text).map(|query_list| query_list.read_maze(&b"00\n00"[..], &options));
});
