//! Runs the examples and every command in the README and `docs/`, and regenerates their images.
//!
//! In a `console` block, `$ cat NAME` creates the file `NAME` if it does not exist. For any other
//! command, standard output and standard error together must equal the lines that follow it. In an
//! `sh` block, every command must succeed.

use crate::common::iter_cells;
use crate::common::process::{project_directory, run_shell};
use crate::common::terminal::Terminal;
use image::RgbImage;
use mazesolve::{Generator, Loc};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tempfile::TempDir;

/// The lines that the examples have printed.
static EXAMPLE_OUTPUT: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Shadows the standard macro in the example modules below, to capture their output.
macro_rules! println {
    ($($argument:tt)*) => {
        crate::docs::EXAMPLE_OUTPUT.lock().unwrap().push(format!($($argument)*))
    };
}

#[path = "../../examples/compare.rs"]
mod compare;
#[path = "../../examples/game_map.rs"]
mod game_map;
#[path = "../../examples/textbook_bfs.rs"]
mod textbook_bfs;

/// Returns a temporary directory with links to the directories that the documented commands use.
fn create_working_directory() -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    for name in ["mazes", "examples"] {
        std::os::unix::fs::symlink(project_directory().join(name), directory.path().join(name))
            .unwrap();
    }
    directory
}

/// Returns the paths of the files in `docs/`, which are Markdown pages and images.
fn list_doc_files() -> impl Iterator<Item = PathBuf> {
    fs::read_dir(project_directory().join("docs")).unwrap().map(|entry| entry.unwrap().path())
}

fn is_markdown(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "md")
}

/// Returns the contents of each code block in `markdown` that begins with `opening_fence`.
fn extract_code_blocks<'a>(
    markdown: &'a str,
    opening_fence: &'a str,
) -> impl Iterator<Item = &'a str> {
    markdown.split(opening_fence).skip(1).map(|block| block.split("\n```").next().unwrap())
}

/// Asserts that `command_line`, which begins with `mazesolve`, animates a search and finds a route.
fn assert_animation_completes(directory: &Path, command_line: &str) {
    let script =
        format!("cd '{}' && {}", directory.display(), command_line.replacen("mazesolve", "$0", 1));
    let mut terminal = Terminal::spawn(&script, "xterm");
    terminal.wait_for_text(", step ");
    terminal.send_keys("++++++");
    assert!(terminal.wait_for_exit().success(), "{command_line}");
    assert!(terminal.screen_text().contains(" moves, in "), "{command_line}");
}

/// Runs the `sh` blocks of `page`, except `cargo` commands, and returns their working directory.
fn run_sh_blocks(page: &Path) -> TempDir {
    let markdown = fs::read_to_string(page).unwrap();
    let directory = create_working_directory();
    for command_line in extract_code_blocks(&markdown, "```sh\n").flat_map(str::lines) {
        if command_line.contains("--animate") {
            assert_animation_completes(directory.path(), command_line);
        } else if !command_line.starts_with("cargo ") {
            let output = run_shell(directory.path(), command_line);
            assert_eq!(output.status, 0, "{}: {command_line}: {output:?}", page.display());
        }
    }
    directory
}

/// Runs the `console` blocks of `page`, asserts their output, and returns the number of commands.
fn run_console_blocks(page: &Path) -> usize {
    let markdown = fs::read_to_string(page).unwrap();
    let directory = create_working_directory();
    let trim_trailing_whitespace =
        |text: &str| text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
    let transcripts: Vec<_> = extract_code_blocks(&markdown, "```console")
        .flat_map(|block| block.split("\n$ ").skip(1))
        .collect();
    for &transcript in &transcripts {
        let (command_line, expected) = match transcript.split_once('\n') {
            Some((command_line, expected)) => (command_line, format!("{expected}\n")),
            None => (transcript, String::new()),
        };
        match command_line.strip_prefix("cat ").map(|name| directory.path().join(name)) {
            Some(path) if !path.exists() && !command_line.contains('|') => {
                fs::write(path, expected).unwrap()
            }
            _ => {
                let actual =
                    run_shell(directory.path(), &format!("{{ {command_line}; }} 2>&1")).stdout;
                assert_eq!(
                    trim_trailing_whitespace(&actual),
                    trim_trailing_whitespace(&expected),
                    "{}: {command_line}",
                    page.display()
                );
            }
        }
    }
    transcripts.len()
}

fn load_image(path: &Path) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}

#[test]
fn documented_commands_succeed_and_print_documented_output() {
    assert!(run_console_blocks(&project_directory().join("README.md")) > 1);
    let mut command_count = 0;
    for page in list_doc_files().filter(|path| is_markdown(path)) {
        command_count += run_console_blocks(&page);
        run_sh_blocks(&page);
    }
    assert!(command_count > 30, "only {command_count} commands were found");
}

#[test]
fn readme_commands_reproduce_committed_images() {
    let output_directory = run_sh_blocks(&project_directory().join("README.md"));
    let committed_paths: Vec<_> = list_doc_files().filter(|path| !is_markdown(path)).collect();
    assert!(!committed_paths.is_empty());
    for committed_path in committed_paths {
        let generated_path = output_directory.path().join(committed_path.file_name().unwrap());
        assert!(generated_path.exists(), "no command generates {}", committed_path.display());
        let is_match = if committed_path.extension().unwrap() == "png" {
            // The input may be a JPEG, whose decoder rounds differently on different processors.
            let (committed, generated) = (load_image(&committed_path), load_image(&generated_path));
            let mismatch_count = committed
                .iter()
                .zip(&*generated)
                .filter(|(expected, actual)| expected.abs_diff(**actual) > 8)
                .count();
            committed.dimensions() == generated.dimensions()
                && mismatch_count < committed.len() / 1000
        } else {
            fs::read(&committed_path).unwrap() == fs::read(&generated_path).unwrap()
        };
        assert!(is_match, "{} is out of date", committed_path.display());
    }
}

#[test]
fn solved_photo_shows_route_of_its_maze() {
    // The photo shows this maze at 14 pixels per cell, rotated by four degrees about its centre.
    let puzzle = Generator { seed: 5, ..Generator::default() }.generate(12, 12).unwrap();
    let (sin, cos) = (-4_f64).to_radians().sin_cos();
    let image = load_image(&project_directory().join("docs/solved.png"));
    let get_cell_color = |loc: Loc| {
        let [y, x] = [loc.row, loc.col].map(|index| (index as f64 - 12.0) * 14.0);
        image[((210.0 + x * cos - y * sin) as u32, (210.0 + x * sin + y * cos) as u32)].0
    };
    let route: Vec<_> = puzzle.solve().unwrap().locs().collect();
    let is_room_side = |loc: &Loc| (1..24).contains(&loc.row) && (loc.row + loc.col) % 2 == 1;
    for loc in iter_cells(&puzzle.maze).filter(is_room_side) {
        let [red, _, blue] = get_cell_color(loc);
        assert_eq!(red.saturating_sub(blue) > 100, route.contains(&loc), "{loc}");
    }
    let [start_red, start_green, _] = get_cell_color(route[0]);
    let [goal_red, goal_green, _] = get_cell_color(puzzle.goals[0]);
    assert!(start_green > start_red && goal_red / 4 > goal_green);
}

#[test]
fn ci_gate_distinguishes_solvable_unsolvable_and_invalid_levels() {
    let gate_command = "examples/ci-gate.sh --goal c --goal E mazes/levels/*.txt";
    assert!(
        fs::read_to_string(project_directory().join("examples/ci-gate.sh"))
            .unwrap()
            .contains(gate_command)
    );
    for (level, expected_status, expected_stderr) in [
        ("S.c.E", 0, ""),
        ("S...E", 0, ""),
        ("S.c#E", 1, "goal (0,4) is unreachable"),
        ("S.E#c", 1, "goal (0,4) is unreachable"),
        ("S.c.E\n#####\n###\n#####", 2, ",line=3,"),
        ("S.c..", 2, "goal symbol 'E'"),
    ] {
        let output = run_shell(project_directory(), &format!("{gate_command} <(echo '{level}')"));
        assert!(
            output.status == expected_status && output.stderr.contains(expected_stderr),
            "{level}: {output:?}"
        );
    }
    // These mazes have no endpoint markers.
    for (files, expected_status) in
        [("mazes/textbook.txt mazes/doors.txt", 0), ("mazes/sealed.txt mazes/doors.txt", 1)]
    {
        let output = run_shell(project_directory(), &format!("examples/ci-gate.sh {files}"));
        assert_eq!(output.status, expected_status, "{files}");
    }
}

#[test]
fn mark_class_script_detects_each_seeded_bug() {
    let directory = create_working_directory();
    let solver_path = project_directory().join("tests/solver.awk");
    let mut programs = Vec::from(
        [
            ("slow", "sleep 60"),
            ("loud", "yes DU"),
            ("manhattan", "read rows cols; echo $((rows + cols - 2))"),
            ("late-exit", "sh none; exit 1"),
            ("late-signal", "sh none; kill -TERM $$"),
        ]
        .map(|(name, script)| (name, script.to_owned())),
    );
    for bug in ["none", "square", "down-and-right", "stack", "always-a-route"] {
        programs.push((bug, format!("awk -v bug={bug} -f '{}'", solver_path.display())));
    }
    for (name, script) in &programs {
        fs::write(directory.path().join(name), script).unwrap();
    }
    let command_line = "RUN=sh examples/mark-class.sh none square down-and-right stack always-a-route loud manhattan late-exit late-signal";
    let output = run_shell(directory.path(), &format!("{command_line} | tr -s ' '"));
    let expected_table = "\
square wide tall no-route up-and-left loop mark program
valid valid valid valid valid valid 6/6 none
valid invalid invalid valid valid valid 4/6 square
invalid invalid invalid valid invalid invalid 1/6 down-and-right
valid valid invalid valid invalid invalid 3/6 stack
valid valid valid invalid valid valid 5/6 always-a-route
crash crash crash crash crash crash 0/6 loud
invalid invalid invalid invalid invalid invalid 0/6 manhattan
crash crash crash crash crash crash 0/6 late-exit
crash crash crash crash crash crash 0/6 late-signal
";
    assert_eq!((&*output.stdout, &*output.stderr), (expected_table, ""));
    let reasons = fs::read_to_string(directory.path().join("marks/reasons.txt")).unwrap();
    assert!(reasons.contains("stack, loop: invalid: 22 moves, but the shortest is 16\n"));

    let output =
        run_shell(directory.path(), "RUN=sh LIMIT=0.1 examples/mark-class.sh slow | tr -s ' '");
    assert!(output.stdout.ends_with(&format!("{}0/6 slow\n", "timeout ".repeat(6))), "{output:?}");
}

#[test]
fn library_examples_print_expected_output() {
    let take_output = || std::mem::take(&mut *EXAMPLE_OUTPUT.lock().unwrap());
    compare::main().unwrap();
    assert_eq!(
        take_output(),
        [
            "bfs       visits 27 cells: (0,0)(1,0)(1,1)(1,2)(2,2)(3,2)(3,1)(4,1)(5,1)(6,1)(6,2)(6,3)(6,4)(6,5)(6,6)",
            "dfs       visits 25 cells: (0,0)(0,1)(0,2)(1,2)(2,2)(3,2)(3,1)(4,1)(5,1)(6,1)(6,2)(6,3)(6,4)(6,5)(6,6)",
            "recursive visits 18 cells: (0,0)(1,0)(1,1)(0,1)(0,2)(1,2)(2,2)(3,2)(3,1)(4,1)(5,1)(6,1)(6,2)(6,3)(6,4)(6,5)(6,6)",
            "astar     visits 21 cells: (0,0)(1,0)(1,1)(1,2)(2,2)(3,2)(3,1)(4,1)(5,1)(6,1)(6,2)(6,3)(6,4)(6,5)(6,6)",
        ]
    );

    game_map::main().unwrap();
    // Each line comes from a different thread, so their order varies.
    let mut lines = take_output();
    lines.sort();
    assert_eq!(
        lines,
        [
            "(1,1) is 75.32590181 from the player, and moves Some(Down)",
            "(7,91) is 75.32590181 from the player, and moves Some(Up)",
            "(98,3) is 70.66904756 from the player, and moves Some(UpRight)",
        ]
    );

    textbook_bfs::main().unwrap();
    assert_eq!(
        take_output(),
        ["(0,0)(1,0)(1,1)(1,2)(2,2)(3,2)(3,1)(4,1)(5,1)(6,1)(6,2)(6,3)(6,4)(6,5)(6,6)",]
    );
}
