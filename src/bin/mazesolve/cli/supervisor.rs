//! Reports a crash as JSON, by running the command in a child process.
//!
//! When an allocation fails, the Rust runtime writes plain text to stderr and aborts, and stable
//! Rust has no hook for that. Only another process can convert the text to a [`Message`].

use super::exit::ExitStatus;
use super::message::{Message, MessageKind};
use signal_hook::{consts::SIGTERM, low_level};
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitCode};
use std::{env, thread};

/// The environment variable that [`supervise_command`] sets to identify its child process.
const CHILD_VARIABLE: &str = "MAZESOLVE_SUPERVISED";

/// Runs the command in a child process, relays its messages, and returns its exit code.
///
/// Returns `None` if the caller has to run the command itself, because the current process is that
/// child or because no child can be spawned.
pub fn supervise_command() -> Option<ExitCode> {
    if env::var_os(CHILD_VARIABLE).is_some() {
        let _ = thread::Builder::new().spawn(terminate_with_supervisor);
        return None;
    }
    let (mut child, child_stderr) = spawn_child().ok()?;
    let mut crash_report = String::new();
    for line in BufReader::new(&child_stderr).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line) + "\n";
        if line.starts_with('{') && line.ends_with("}\n") {
            let _ = io::stderr().write_all(line.as_bytes());
        } else {
            crash_report += &line;
        }
    }
    if !crash_report.is_empty() {
        parse_crash_report(&crash_report).print();
    }
    let status = child.wait().ok();
    if let Some(signal) = status.and_then(|status| status.signal()) {
        let _ = low_level::emulate_default_handler(signal);
    }
    let code = status.and_then(|status| u8::try_from(status.code()?).ok());
    Some(code.map_or(ExitStatus::Error.into(), ExitCode::from))
}

/// Spawns this executable with the same arguments, and returns the child process and the socket
/// that receives the child's stderr.
fn spawn_child() -> io::Result<(Child, UnixStream)> {
    let (supervisor_socket, child_socket) = UnixStream::pair()?;
    let child = Command::new(env::current_exe()?)
        .args(env::args_os().skip(1))
        .env(CHILD_VARIABLE, "1")
        .stderr(OwnedFd::from(child_socket))
        .spawn()?;
    Ok((child, supervisor_socket))
}

/// Blocks until the supervisor (the parent process, see [`supervise_command`]) closes its socket,
/// and then terminates this process. A signal that kills the supervisor thus leaves no orphan.
fn terminate_with_supervisor() -> io::Result<()> {
    let mut socket = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
    // This fails unless stderr is a socket.
    socket.local_addr()?;
    let _ = io::copy(&mut socket, &mut io::sink());
    low_level::raise(SIGTERM)
}

/// Returns the message for the text that the Rust runtime wrote before it ended the process.
fn parse_crash_report(report: &str) -> Message {
    match report.lines().find(|line| line.starts_with("memory allocation of ")) {
        Some(line) => Message::new(MessageKind::OutOfMemory, line),
        None => Message::new(MessageKind::Internal, report.trim()),
    }
}
