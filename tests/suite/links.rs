//! Checks that the relative links and anchors of the Markdown pages resolve.

use crate::common::process::project_directory;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::fs;
use std::path::{Path, PathBuf};

/// Returns the paths of the Markdown files in the project directory and in `docs/`.
fn list_pages() -> Vec<PathBuf> {
    [project_directory(), &project_directory().join("docs")]
        .into_iter()
        .flat_map(|directory| fs::read_dir(directory).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

/// Returns the targets of the links and images in `markdown`, including HTML `src` attributes.
fn extract_link_targets(markdown: &str) -> Vec<String> {
    let mut targets = Vec::new();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                targets.push(dest_url.into_string());
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                let values = html.split("src=\"").skip(1).filter_map(|rest| rest.split('"').next());
                targets.extend(values.map(str::to_owned));
            }
            _ => {}
        }
    }
    targets
}

/// Returns the anchors of the headings in `markdown`, as GitHub derives them: in lowercase, with
/// hyphens for spaces, and without other punctuation.
fn extract_anchors(markdown: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    let mut heading = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading.push_str(&text),
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|symbol| symbol.is_alphanumeric() || " -_".contains(symbol));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

/// Returns true if `target`, relative to `page`, names an existing file and one of its anchors, if any.
fn is_resolvable(page: &Path, target: &str) -> bool {
    let (relative_path, anchor) = target.split_once('#').unwrap_or((target, ""));
    let path = match relative_path {
        "" => page.to_owned(),
        _ => page.with_file_name(relative_path),
    };
    let has_anchor = |markdown: String| extract_anchors(&markdown).contains(&anchor.to_owned());
    if anchor.is_empty() { path.exists() } else { fs::read_to_string(path).is_ok_and(has_anchor) }
}

/// Returns the relative link targets in `page` that do not resolve.
fn find_broken_links(page: &Path) -> Vec<String> {
    let mut targets = extract_link_targets(&fs::read_to_string(page).unwrap());
    targets.retain(|target| !target.contains("://") && !is_resolvable(page, target));
    targets
}

#[test]
fn relative_links_and_anchors_resolve() {
    let broken_links: Vec<_> = list_pages()
        .into_iter()
        .map(|page| (find_broken_links(&page), page))
        .filter(|(targets, _)| !targets.is_empty())
        .collect();
    assert!(broken_links.is_empty(), "{broken_links:#?}");
}

#[test]
fn readme_links_to_every_page_in_docs() {
    let readme = fs::read_to_string(project_directory().join("README.md")).unwrap();
    let targets = extract_link_targets(&readme);
    for page in list_pages() {
        let relative_path = page.strip_prefix(project_directory()).unwrap().display().to_string();
        let is_linked = targets.contains(&relative_path);
        assert!(is_linked || !relative_path.starts_with("docs/"), "no link to {relative_path}");
    }
}

#[test]
fn missing_files_and_anchors_are_reported() {
    let directory = tempfile::tempdir().unwrap();
    let page = directory.path().join("page.md");
    let markdown = "\
# The `-f` option, explained
[valid](#the--f-option-explained) [valid](page.md) [external](https://example.com/#anchor)
[broken](missing.md) [broken](page.md#comment) <img src=\"missing.png\">
```sh
# comment
[code](ignored.md)
```";
    fs::write(&page, markdown).unwrap();
    assert_eq!(find_broken_links(&page), ["missing.md", "page.md#comment", "missing.png"]);
}
