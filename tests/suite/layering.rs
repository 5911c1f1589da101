//! The import rule of `docs/architecture.md`.

use crate::common::process::project_directory;
use std::fs;
use std::path::{Path, PathBuf};

/// Returns the top-level modules in the order in which `src/lib.rs` declares them.
fn list_layers() -> Vec<String> {
    let source = fs::read_to_string(project_directory().join("src/lib.rs")).unwrap();
    let parse_declaration =
        |line: &str| line.trim_prefix("pub ").strip_circumfix("mod ", ";").map(str::to_owned);
    source.lines().filter_map(parse_declaration).collect()
}

fn list_files_recursively(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { list_files_recursively(&path) } else { vec![path] })
        .collect()
}

#[test]
fn each_module_imports_only_earlier_modules() {
    let layers = list_layers();
    assert!(layers.len() > 10, "{layers:?}");
    for (index, layer) in layers.iter().enumerate() {
        for path in list_files_recursively(&project_directory().join("src").join(layer)) {
            let source = fs::read_to_string(&path).unwrap();
            let code_lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            for import in code_lines.flat_map(|line| line.split("crate::").skip(1)) {
                let module =
                    import.split(|character: char| !character.is_alphanumeric()).next().unwrap();
                // The stage tests of a search take their mazes from the generator.
                let is_test_input = path.ends_with("tests.rs") && module == "generate";
                let is_allowed = layers[..=index].iter().any(|allowed| allowed == module);
                assert!(is_allowed || is_test_input, "{} imports crate::{import}", path.display());
            }
        }
    }
}
