//! `cargo bench [SECTION...]` prints the tables of `docs/performance.md`, which describes the method.

mod analysis;
mod commands;
mod growth;
mod mazes;
mod measure;
mod peers;
mod queries;
mod reading;
mod short_routes;
mod solving;
mod workloads;

/// The name of each section, and the function that prints its tables.
const SECTIONS: [(&str, fn()); 12] = [
    ("baseline", solving::compare_with_baseline),
    ("peers", solving::compare_with_peers),
    ("diagonals", solving::measure_diagonals),
    ("near", short_routes::measure_short_routes),
    ("scale", solving::measure_scaling),
    ("growth", growth::measure_growth),
    ("shapes", workloads::compare_astar_with_bfs),
    ("reading", reading::measure_reading),
    ("writing", commands::measure_writing_and_checking),
    ("generate", commands::measure_generation),
    ("questions", analysis::measure_analyses),
    ("queries", queries::measure_queries),
];

fn main() {
    let args: Vec<_> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` also runs this program, unoptimised and without `--bench`.
    if !args.iter().any(|arg| arg == "--bench") {
        return;
    }
    let requested_sections: Vec<_> =
        args.iter().map(String::as_str).filter(|arg| !arg.starts_with('-')).collect();
    for (name, run_section) in SECTIONS {
        if requested_sections.is_empty() || requested_sections.contains(&name) {
            println!("\n## {name}");
            run_section();
        }
    }
}
