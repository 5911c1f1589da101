//! Runs the `mazesolve` binary in a subprocess.

use std::path::Path;
use std::process::{Command, Stdio};

/// The exit status and the captured output of a terminated process.
#[derive(Debug)]
pub struct ProcessOutput {
    /// The exit status, or -1 if a signal terminated the process.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `command_line` with `bash -o pipefail` in `directory`, with `mazesolve` first on `PATH`.
pub fn run_shell(directory: &Path, command_line: &str) -> ProcessOutput {
    let binary_directory = Path::new(env!("CARGO_BIN_EXE_mazesolve")).parent().unwrap();
    let search_path = format!("{}:{}", binary_directory.display(), std::env::var("PATH").unwrap());
    let output = Command::new("bash")
        .args(["-o", "pipefail", "-c", command_line])
        .current_dir(directory)
        .env("PATH", search_path)
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::null())
        .output()
        .unwrap();
    ProcessOutput {
        status: output.status.code().unwrap_or(-1),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

/// Returns the directory that contains `Cargo.toml`.
pub fn project_directory() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
