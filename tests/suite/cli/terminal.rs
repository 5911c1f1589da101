//! `--animate` and `-f grid` on a pseudo-terminal.

use crate::common::process::{project_directory, run_shell};
use crate::common::terminal::Terminal;
use pty_process::blocking::{Pty, open};
use signal_hook::consts::{SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGTERM, SIGUSR1};
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

const CTRL_C: &str = "\x03";
const RIGHT_ARROW: &str = "\x1b[C";
const ESCAPE_BYTE: u8 = 0x1b;

/// Starts `--animate` on the textbook maze, with the additional `flags`.
fn spawn_animation(flags: &str) -> Terminal {
    Terminal::spawn(&format!("exec $0 --animate {flags} mazes/textbook.txt"), "xterm")
}

/// Returns the number that follows the first `label` on the screen of `terminal`.
fn parse_number_after(terminal: &Terminal, label: &str) -> usize {
    let screen_text = terminal.screen_text();
    let (_, suffix) = screen_text.split_once(label).unwrap();
    suffix.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn keys_pause_step_and_quit_and_final_frame_remains() {
    let mut terminal = spawn_animation("-a bfs");
    terminal.wait_for_text("queue: (");
    terminal.send_keys(" ");
    terminal.wait_for_text("paused");
    let paused_step = parse_number_after(&terminal, "step ");
    terminal.wait_until_idle(Duration::from_millis(600));
    assert_eq!(parse_number_after(&terminal, "step "), paused_step);
    terminal.send_keys(&RIGHT_ARROW.repeat(2));
    terminal.wait_for_text(&format!("step {} ", paused_step + 2));
    terminal.send_keys("q");
    assert!(terminal.wait_for_exit().success());
    assert!(
        terminal.screen_text().contains("()()()()G")
            && terminal.screen_text().contains("bfs: 14 moves"),
        "{}",
        terminal.screen_text()
    );
}

#[test]
fn faster_animation_skips_frames_and_shows_best_length() {
    let mut terminal = spawn_animation("-a backtrack");
    terminal.wait_for_text("path: (0,0)");
    terminal.send_keys("++++-");
    terminal.wait_for_text("; best 14");
    assert!(terminal.wait_for_exit().success());
    let frame_count =
        String::from_utf8_lossy(&terminal.raw_output).matches("backtrack, step").count();
    let step_count = parse_number_after(&terminal, "in ");
    assert!(frame_count < step_count, "{frame_count} frames for {step_count} steps");
}

#[test]
fn terminal_is_restored_after_ctrl_c_and_other_signals() {
    let mut terminal = spawn_animation("-a dfs");
    terminal.wait_for_text("stack: (");
    terminal.send_keys(CTRL_C);
    assert_eq!(terminal.wait_for_exit().signal(), Some(SIGINT));
    for (signal_name, signal) in [
        ("TERM", SIGTERM),
        ("HUP", SIGHUP),
        ("USR1", SIGUSR1),
        ("ALRM", SIGALRM),
        ("ABRT", SIGABRT),
    ] {
        let background_animation = "ulimit -c 0; $0 -a bfs --animate mazes/textbook.txt &";
        let command_line = format!(
            "{background_animation} trap 'kill -{signal_name} $!' USR2; wait; wait $!; echo ended $?; stty -a"
        );
        let mut terminal = Terminal::spawn(&command_line, "xterm");
        terminal.wait_for_text("queue: (");
        run_shell(project_directory(), &format!("kill -USR2 {}", terminal.child.id()));
        terminal.wait_for_exit();
        let screen = terminal.screen_text();
        let expected_status_line = format!("ended {}", 128 + signal);
        assert!(
            screen.contains(&expected_status_line) && screen.contains(" icanon"),
            "{signal_name}: {screen}"
        );
    }
}

#[test]
fn ctrl_c_interrupts_animation_at_maximum_speed() {
    // Millions of steps, whose total duration is less than one frame.
    let command_line =
        "exec $0 -a bfs --animate <($0 generate 2000x2000 --style scatter --walls 0)";
    let mut terminal = Terminal::spawn(command_line, "xterm");
    terminal.wait_for_text("bfs, step");
    terminal.send_keys(&format!(" {}", "+".repeat(40)));
    terminal.wait_for_text("paused");
    terminal.wait_until_idle(Duration::from_millis(300));
    // Each frame reads at most one unbound key, so Ctrl-C is read only if frames continue.
    terminal.send_keys(&format!(" x{CTRL_C}"));
    assert_eq!(terminal.wait_for_exit().signal(), Some(SIGINT));
}

#[test]
fn closing_terminal_stops_animation_even_when_paused() {
    // Under `setsid`, the process receives no SIGHUP.
    for (launcher, keys, expected_text) in [
        ("", "", "step"),
        ("", " ", "paused"),
        ("setsid -w", "", "step"),
        ("setsid -w", " ", "paused"),
    ] {
        let (mut pty, pts) = open().unwrap();
        let command_line =
            format!("trap '' HUP; exec {launcher} $0 -a bfs --animate mazes/textbook.txt");
        let mut child = Terminal::build_command(&command_line, "xterm").spawn(pts).unwrap();
        let mut raw_output = Vec::new();
        let mut wait_for_text = |pty: &mut Pty, text: &str| {
            while !String::from_utf8_lossy(&raw_output).contains(text) {
                let mut buffer = [0; 4096];
                let byte_count = pty.read(&mut buffer).unwrap();
                raw_output.extend(&buffer[..byte_count]);
            }
        };
        wait_for_text(&mut pty, "step");
        pty.write_all(keys.as_bytes()).unwrap();
        wait_for_text(&mut pty, expected_text);
        std::thread::sleep(Duration::from_millis(30));
        drop(pty);
        let has_exited = (0..1000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            child.try_wait().unwrap().is_some()
        });
        child.kill().unwrap();
        let status = child.wait().unwrap();
        assert!(has_exited, "{command_line}, with '{keys}'");
        assert!(
            status.signal() == Some(SIGHUP) || status.code() == Some(2),
            "{command_line}: {status}"
        );
    }
}

#[test]
fn distance_grid_omits_numbers_that_exceed_terminal_width() {
    for (cols, expected_prefix) in [(26, " 0  1  2 "), (27, ". . . ")] {
        let command_line = format!("echo S{} | $0 distances -f grid", ".".repeat(cols - 1));
        let mut terminal = Terminal::spawn(&command_line, "xterm");
        assert!(terminal.wait_for_exit().success());
        assert!(terminal.screen_text().starts_with(expected_prefix), "{}", terminal.screen_text());
    }
}

#[test]
fn dumb_terminal_receives_no_escape_sequences() {
    let mut terminal =
        Terminal::spawn("exec $0 --animate --color always mazes/textbook.txt", "dumb");
    assert!(terminal.wait_for_exit().success());
    assert!(
        !terminal.raw_output.contains(&ESCAPE_BYTE) && terminal.screen_text().contains("14 moves")
    );
}

#[test]
fn wide_grid_is_downscaled_to_terminal_width() {
    let render_grid = |size: &str| {
        let command_line = format!("$0 generate {size} --seed 1 | $0 -f grid --color never");
        let mut terminal = Terminal::spawn(&command_line, "xterm");
        assert!(terminal.wait_for_exit().success());
        terminal.screen_text()
    };
    let narrow_grid = render_grid("5x30");
    assert!(narrow_grid.starts_with(&format!("█S{}\n█o", "█".repeat(59))), "{narrow_grid}");
    let downscaled_grid = render_grid("20x90");
    assert!(
        downscaled_grid.starts_with('S')
            && downscaled_grid.contains('G')
            && downscaled_grid.contains("oo"),
        "{downscaled_grid}"
    );
    assert!(downscaled_grid.contains("downscaled 1:3"), "{downscaled_grid}");
}

#[test]
fn image_route_is_summarized_unless_format_is_explicit_or_stdout_is_piped() {
    for (command_line, is_summarized) in [
        ("$0 mazes/photo.jpg", true),
        ("$0 -f route mazes/photo.jpg", false),
        ("$0 mazes/photo.jpg | cat", false),
        ("$0 mazes/textbook.txt", false),
    ] {
        let mut terminal = Terminal::spawn(command_line, "xterm");
        assert!(terminal.wait_for_exit().success());
        let output = String::from_utf8_lossy(&terminal.raw_output);
        assert_eq!(output.contains("-o solved.png"), is_summarized, "{command_line}");
        assert_eq!(output.contains(")("), !is_summarized, "{command_line}");
    }
}
