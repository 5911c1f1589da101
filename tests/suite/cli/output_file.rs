//! `-o` on file systems that restrict temporary files, simulated by `tests/filesystem_mock.c`.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

use crate::common::process::{project_directory, run_shell};
use tempfile::TempDir;

/// A command that writes `RR` to the file `out`.
const SOLVE_COMMAND: &str = "mazesolve -f moves -o out <<< S.G";

/// Compiles the mock to `mock.so` in a new directory, and returns that directory.
fn compile_mock() -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    let source = project_directory().join("tests/filesystem_mock.c");
    let output =
        run_shell(directory.path(), &format!("cc -shared -fPIC -o mock.so '{}'", source.display()));
    assert_eq!(output.status, 0, "{output:?}");
    directory
}

/// Runs `command` under the comma-separated mock `limits`, with an existing file `out` of mode 640.
///
/// Returns the exit status, the contents and the mode of `out`, and the directory entries,
/// separated by spaces.
fn run_with_mock(mock_directory: &TempDir, limits: &str, command: &str) -> String {
    let script = format!(
        "echo old-contents > out; chmod 640 out
        (export MOCK={limits} LD_PRELOAD='{}/mock.so'; {command})
        echo $? $(cat out; stat -c %a out; ls -A)",
        mock_directory.path().display()
    );
    run_shell(tempfile::tempdir().unwrap().path(), &script).stdout.trim().into()
}

#[test]
fn output_is_written_despite_file_system_limits() {
    let mock_directory = compile_mock();
    for limits in [
        "no-tmpfile",
        "no-proc",
        "mount-point",
        "other-owner",
        "no-tmpfile,mount-point",
        "no-tmpfile,other-owner",
    ] {
        assert_eq!(
            run_with_mock(&mock_directory, limits, SOLVE_COMMAND),
            "0 RR 640 out",
            "{limits}"
        );
    }
}

#[test]
fn error_leaves_old_contents_and_no_temporary_file() {
    let mock_directory = compile_mock();
    for (limits, command) in [
        ("disk-full", SOLVE_COMMAND),
        ("no-tmpfile,disk-full", SOLVE_COMMAND),
        ("other-owner", "mazesolve -o out < /dev/null"),
    ] {
        assert_eq!(
            run_with_mock(&mock_directory, limits, command),
            "2 old-contents 640 out",
            "{limits}"
        );
    }
}

#[test]
fn signal_leaves_no_temporary_file() {
    let mock_directory = compile_mock();
    // The FIFO is opened after the output, and the shell's own `exec` waits for that.
    let kill_while_reading =
        "mkfifo in; mazesolve -o out in & exec 3> in; kill -KILL $!; rm in; wait $!";
    assert_eq!(
        run_with_mock(&mock_directory, "no-tmpfile", kill_while_reading),
        "137 old-contents 640 out"
    );
    for limits in ["signal", "no-tmpfile,signal"] {
        assert_eq!(
            run_with_mock(&mock_directory, limits, SOLVE_COMMAND),
            "143 RR 640 out",
            "{limits}"
        );
    }
}
