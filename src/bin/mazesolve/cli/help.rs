//! The text after the flags in `-h`, in `--help` and in the man page.

use std::fmt::Write;

/// The end of `mazesolve -h`.
pub const SHORT_FOOTER: &str = "\
Exit status: 0 if a route exists, 1 if none exists, 2 on an error.
Use --help for details and examples.";

/// A titled list of terms and their descriptions.
pub struct Section {
    pub title: &'static str,
    pub entries: &'static [(&'static str, &'static str)],
}

/// The sections at the end of `mazesolve --help` and of the man page.
pub const SECTIONS: &[Section] = &[
    Section {
        title: "Exit status",
        entries: &[
            ("0", "Every maze has a route."),
            ("1", "A maze or a query has no route."),
            ("2", "Invalid input, invalid usage, an I/O error, or out of memory."),
        ],
    },
    Section {
        title: "Environment",
        entries: &[
            ("NO_COLOR", "If not empty, disables color under --color auto."),
            ("CLICOLOR_FORCE", "If not empty, enables color under --color auto, even in a pipe."),
            ("RAYON_NUM_THREADS", "The maximum number of threads. The default is one per core."),
            ("TERM", "The value dumb disables the progress bar and the animation."),
        ],
    },
    Section {
        title: "Examples",
        entries: &[
            ("mazesolve --algo bfs maze.txt", "Print a shortest path, by breadth-first search."),
            ("mazesolve photo.jpg -o solved.png", "Draw the shortest path on an image."),
            ("mazesolve generate 10x18 | mazesolve -f grid", "Solve a random maze from stdin."),
            ("mazesolve --wall '#' -s P -g E level.txt", "Specify the wall and the endpoints."),
        ],
    },
];

/// Returns [`SECTIONS`] in the layout of clap's long help.
pub fn format_long_footer() -> String {
    let mut text = String::new();
    for Section { title, entries } in SECTIONS {
        let _ = writeln!(text, "{title}:");
        for (term, description) in *entries {
            let _ = writeln!(text, "  {term}\n          {description}");
        }
        text.push('\n');
    }
    text
}
