//! Runs the `mazesolve` binary in a pseudo-terminal, and emulates the screen.

use super::process::project_directory;
use pty_process::blocking::{Command, Pty, open};
use std::io::{Read, Write};
use std::num::NonZero;
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

const SCREEN_ROWS: NonZero<u16> = NonZero::new(24).unwrap();
const SCREEN_COLS: NonZero<u16> = NonZero::new(80).unwrap();
/// The maximum time to wait for output that a test expects.
const OUTPUT_TIMEOUT: Duration = Duration::from_secs(20);

/// A child process on a pseudo-terminal, and a VT100 emulator that receives its output.
pub struct Terminal {
    pty: Arc<Pty>,
    pub child: Child,
    output_receiver: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// All output so far, including escape sequences.
    pub raw_output: Vec<u8>,
}

impl Terminal {
    /// Returns a bash command for `command_line`, in which `$0` is the binary, with `TERM` set to
    /// `terminal_type`.
    pub fn build_command(command_line: &str, terminal_type: &str) -> Command {
        Command::new("bash")
            .args(["-c", command_line, env!("CARGO_BIN_EXE_mazesolve")])
            .current_dir(project_directory())
            .env("TERM", terminal_type)
            .env("NO_COLOR", "1")
    }

    /// Starts the command of [`Self::build_command`] on a new pseudo-terminal.
    pub fn spawn(command_line: &str, terminal_type: &str) -> Self {
        let (pty, pts) = open().unwrap();
        pty.resize(pty_process::Size::new(SCREEN_ROWS.get(), SCREEN_COLS.get())).unwrap();
        let child = Self::build_command(command_line, terminal_type).spawn(pts).unwrap();
        let pty = Arc::new(pty);
        let (output_sender, output_receiver) = channel();
        let reader = pty.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(byte_count @ 1..) = (&*reader).read(&mut buffer)
                && output_sender.send(buffer[..byte_count].to_vec()).is_ok()
            {}
        });
        let emulator = vt100::Parser::new(SCREEN_ROWS, SCREEN_COLS, 0);
        Self { pty, child, output_receiver, emulator, raw_output: Vec::new() }
    }

    /// Processes one chunk of output. Returns false at the end of the output, or after `timeout`.
    fn receive_output(&mut self, timeout: Duration) -> bool {
        let Ok(bytes) = self.output_receiver.recv_timeout(timeout) else { return false };
        self.emulator.process(&bytes);
        self.raw_output.extend(bytes);
        true
    }

    /// Returns the text that is currently on the screen.
    pub fn screen_text(&self) -> String {
        self.emulator.screen().contents()
    }

    /// Processes output until the screen contains `text`. Panics if the output ends or times out.
    pub fn wait_for_text(&mut self, text: &str) {
        while !self.screen_text().contains(text) {
            assert!(self.receive_output(OUTPUT_TIMEOUT), "no '{text}' in\n{}", self.screen_text());
        }
    }

    /// Processes output until it ends, or until none arrives for `idle_time`.
    pub fn wait_until_idle(&mut self, idle_time: Duration) {
        while self.receive_output(idle_time) {}
    }

    /// Sends `keys` to the child as keyboard input.
    pub fn send_keys(&mut self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    /// Processes the remaining output, asserts that the main screen and the cursor are restored,
    /// and returns the exit status of the child.
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        self.wait_until_idle(OUTPUT_TIMEOUT);
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        self.child.wait().unwrap()
    }
}
