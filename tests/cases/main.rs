//! Runs the real binary on every `[[case]]` of every TOML file under this directory.
//!
//! Each case is a test of its own, named for its file and its `name`:
//!
//! ```sh
//! cargo test --test cases read::parser::literal
//! cargo test --test cases a_python_literal
//! ```

#[path = "../suite/common/process.rs"]
mod process;

use libtest_mimic::{Arguments, Failed, Trial};
use process::{ProcessOutput, project_directory, run_shell};
use serde::Deserialize;
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    #[serde(rename = "case")]
    cases: Vec<Case>,
}

/// One command line and its expected result. It runs in an empty directory.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    /// The subject and the expected result.
    name: String,
    /// The text of `maze.txt`.
    maze: Option<String>,
    /// The file in `mazes/` that is copied to `maze.txt`.
    fixture: Option<String>,
    #[serde(default)]
    encoding: Encoding,
    /// A bash command line; `mazesolve maze.txt` by default.
    run: Option<String>,
    /// The expected exit status.
    #[serde(default)]
    status: i32,
    /// The exact expected stdout. Without this and `stdout_prefix`, stdout must be empty.
    stdout: Option<String>,
    stdout_prefix: Option<String>,
    /// Expected substrings of stderr, in any letter case. Without them, status 0 must be silent.
    #[serde(default)]
    stderr: Vec<String>,
    /// All expected hints, in order. Each must succeed when it is appended to the command line.
    hints: Option<Vec<String>>,
    /// The expected stdout once the first hint is appended.
    first_hint_stdout: Option<String>,
}

/// The encoding of `maze.txt`. All but the default start with a byte-order mark.
#[derive(Default, Deserialize)]
enum Encoding {
    #[default]
    #[serde(rename = "utf-8")]
    Utf8,
    #[serde(rename = "utf-8-sig")]
    Utf8WithBom,
    #[serde(rename = "utf-16")]
    Utf16,
}

impl Encoding {
    fn encode(&self, text: &str) -> Vec<u8> {
        let with_bom = format!("\u{feff}{text}");
        match self {
            Self::Utf8 => text.into(),
            Self::Utf8WithBom => with_bom.into_bytes(),
            Self::Utf16 => with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }
}

impl Case {
    fn run_test(&self) -> Result<(), Failed> {
        let checks_cause = !self.stderr.is_empty() || self.stdout.is_some() || self.hints.is_some();
        if self.status == 2 && !checks_cause {
            return Err("a case with status 2 needs `stderr`, `stdout` or `hints`".into());
        }
        let directory = tempfile::tempdir()?;
        self.write_maze(directory.path())?;
        let command_line = self.run.as_deref().unwrap_or("mazesolve maze.txt");
        let output = run_shell(directory.path(), command_line);
        self.check_output(&output)
            .and_then(|()| self.check_hints(directory.path(), command_line, &output.stderr))
            .map_err(|mismatch| format!("{mismatch}\n$ {command_line}\n{output:#?}").into())
    }

    fn write_maze(&self, directory: &Path) -> std::io::Result<()> {
        let text = match (&self.maze, &self.fixture) {
            (Some(text), _) => text.clone(),
            (None, Some(name)) => fs::read_to_string(project_directory().join("mazes").join(name))?,
            (None, None) => return Ok(()),
        };
        fs::write(directory.join("maze.txt"), self.encoding.encode(&text))
    }

    /// Returns a description of the first expectation that `output` does not meet.
    fn check_output(&self, output: &ProcessOutput) -> Result<(), String> {
        if output.status != self.status {
            return Err(format!("expected status {}", self.status));
        }
        let expected_stdout = self.stdout.as_deref().unwrap_or("");
        match &self.stdout_prefix {
            Some(prefix) if !output.stdout.starts_with(prefix) => {
                return Err(format!("expected stdout to start with {prefix:?}"));
            }
            None if output.stdout != expected_stdout => {
                return Err(format!("expected stdout {expected_stdout:?}"));
            }
            _ => {}
        }
        let stderr = output.stderr.to_lowercase();
        if let Some(missing) =
            self.stderr.iter().find(|part| !stderr.contains(&part.to_lowercase()))
        {
            return Err(format!("expected stderr to contain {missing:?}"));
        }
        if self.status == 0 && self.stderr.is_empty() && !stderr.is_empty() {
            return Err("expected an empty stderr".into());
        }
        // In a pipeline or a list, the status may not be that of the command that panicked.
        if stderr.contains("panicked") {
            return Err("expected no panic".into());
        }
        Ok(())
    }

    /// Compares the hints in `stderr` with `self.hints`, and runs `command_line` with each of them.
    fn check_hints(
        &self,
        directory: &Path,
        command_line: &str,
        stderr: &str,
    ) -> Result<(), String> {
        let Some(expected_hints) = &self.hints else { return Ok(()) };
        let hints: Vec<_> =
            stderr.lines().map(str::trim).filter(|line| line.starts_with("--")).collect();
        if hints != *expected_hints {
            return Err(format!("expected hints {expected_hints:#?}"));
        }
        let mut first_stdout = None;
        for hint in hints.iter().filter(|hint| !hint.contains("ROW,COL")) {
            let retry = run_shell(directory, &format!("{command_line} {hint}"));
            if retry.status >= 2 {
                return Err(format!("expected hint {hint:?} to succeed, found {:?}", retry.stderr));
            }
            first_stdout.get_or_insert_with(|| retry.stdout.trim_end().to_owned());
        }
        if first_stdout != self.first_hint_stdout {
            let expected = &self.first_hint_stdout;
            return Err(format!(
                "expected the first hint to print {expected:?}, found {first_stdout:?}"
            ));
        }
        Ok(())
    }
}

/// Returns the TOML files in `directory` and its subdirectories, sorted by path.
fn find_case_files(directory: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(find_case_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "toml") {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Returns a name such as `read::image::plain_pbm_read` for the case `case_name` of the file at
/// `relative_path`.
fn format_test_name(relative_path: &Path, case_name: &str) -> String {
    let module_path = relative_path.with_extension("");
    let modules: Vec<_> = module_path.iter().map(|part| part.to_string_lossy()).collect();
    let words: Vec<_> = case_name
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    format!("{}::{}", modules.join("::"), words.join("_").to_lowercase())
}

fn main() -> ExitCode {
    let root = project_directory().join("tests/cases");
    let mut trials = Vec::new();
    let mut test_names = HashSet::new();
    for path in find_case_files(&root) {
        let file: CaseFile = toml::from_str(&fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        for case in file.cases {
            let test_name = format_test_name(path.strip_prefix(&root).unwrap(), &case.name);
            assert!(test_names.insert(test_name.clone()), "duplicate test name {test_name}");
            trials.push(Trial::test(test_name, move || case.run_test()));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
