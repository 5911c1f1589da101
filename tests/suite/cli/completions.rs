//! Presses Tab in an interactive bash that has loaded the completion script.

use crate::common::terminal::Terminal;
use std::fs;

#[test]
fn bash_completes_subcommands_flags_values_and_file_names() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("two words.txt"), "").unwrap();
    // The function replaces the binary, and prints each argument in brackets.
    let startup_script =
        r#"source completions; mazesolve() { printf '[%s]' "$@"; echo; }; PS1='ready> '"#;
    fs::write(directory.path().join("startup"), startup_script).unwrap();
    let command_line = format!(
        "cd '{}' && $0 completions bash > completions && HISTFILE= INPUTRC=/dev/null exec bash --rcfile startup",
        directory.path().display()
    );
    let mut terminal = Terminal::spawn(&command_line, "xterm");
    terminal.wait_for_text("ready>");
    for (keys, expected_arguments) in [
        ("insp\t", "[inspect]"),
        ("tw\t", "[two words.txt]"),
        ("check two\\ w\t--sh\t", "[check][two words.txt][--shortest]"),
        ("maze.txt --strai\t-a rec\t", "[maze.txt][--straight][-a][recursive]"),
        ("--format=mo\t-o tw\t", "[--format=moves][-o][two words.txt]"),
        ("generate --style wi\t-f d\t", "[generate][--style][wilson][-f][digits]"),
        ("maze.txt insp\t --skip tw\t", "[maze.txt][insp][--skip][tw]"),
    ] {
        terminal.send_keys(&format!("mazesolve {keys}\n"));
        terminal.wait_for_text(expected_arguments);
    }
    terminal.send_keys("exit\n");
    assert!(terminal.wait_for_exit().success());
}
