//! Compares the error codes in the source with the table in `docs/scripting.md`.

use crate::common::process::project_directory;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Returns the string literals in every `code` method under `path`. Those methods match
/// exhaustively, so each error kind contributes its code.
fn collect_source_codes(path: &Path) -> Vec<String> {
    if path.is_dir() {
        let entries = fs::read_dir(path).unwrap();
        return entries.flat_map(|entry| collect_source_codes(&entry.unwrap().path())).collect();
    }
    let source = fs::read_to_string(path).unwrap();
    let methods = source.split("fn code(&self) -> &'static str {").skip(1);
    let bodies = methods.map(|method| method.split("\n    }").next().unwrap());
    bodies.flat_map(|body| body.split('"').skip(1).step_by(2)).map(String::from).collect()
}

#[test]
fn documented_error_codes_equal_source_codes() {
    let page = fs::read_to_string(project_directory().join("docs/scripting.md")).unwrap();
    let (_, tables) = page.split_once("\n## Error codes\n").unwrap();
    let documented_codes: BTreeSet<_> =
        tables.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    let source_codes = collect_source_codes(&project_directory().join("src"));
    let source_codes: BTreeSet<_> = source_codes.iter().map(String::as_str).collect();
    let mismatches: Vec<_> = source_codes.symmetric_difference(&documented_codes).collect();
    assert!(mismatches.is_empty(), "expected in both src/ and docs/scripting.md: {mismatches:?}");
}
