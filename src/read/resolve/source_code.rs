//! The pairs of numbers in the source code or JSON around a maze literal.
//!
//! A pair that is assigned to a conventional name is an endpoint. Array dimensions and direction
//! tables are not. All three are erased from the code, so that only unexplained numbers remain for
//! the ambiguity checks of [`metadata`](super::metadata).

use crate::geometry::Loc;
use crate::model::Role;
use crate::read::parser::non_grid_lines::SkippedLine;
use crate::syntax::lexer::{is_keyword, split_tokens};
use crate::syntax::parse_integer;
use std::ops::Range;

const START_NAMES: [&str; 4] = ["start", "source", "src", "entrance"];
const GOAL_NAMES: [&str; 6] = ["goal", "end", "exit", "target", "dest", "destination"];
/// Names that identify an array of move offsets, such as `dx = [0, 1]`, even if the array has no
/// negative offset.
const DIRECTION_NAMES: [&str; 9] =
    ["dirs", "directions", "moves", "dx", "dy", "dr", "dc", "di", "dj"];
/// The maximum number of tokens in an array of move offsets or in a subscript. The limit keeps the
/// scan linear.
const MAX_GROUP_TOKENS: usize = 128;

/// A pair of integers that the code assigns to an endpoint name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndpointAssignment {
    pub role: Role,
    pub line_number: usize,
    /// The assigned cell. The first integer is the row, unless names such as `x` and `y` give the
    /// axes.
    pub loc: Loc,
    /// Whether the two integers have axis names, as in `{"x": 2, "y": 0}`.
    pub has_named_axes: bool,
}

/// The endpoints that the code around a maze literal defines.
#[derive(Debug, Default)]
pub struct SourceEndpoints {
    pub assignments: Vec<EndpointAssignment>,
    /// The index of a line that assigns something other than a literal pair to an endpoint name.
    pub unknown_value_line: Option<usize>,
}

/// One token of the code, with the index of its line and its byte range in that line.
struct TokenSpan {
    line_index: usize,
    range: Range<usize>,
}

/// Returns the endpoints that the code in `lines` assigns, and erases their assignments, all array
/// dimensions and all arrays of move offsets from `lines`.
///
/// If one role has two different values, neither is returned or erased.
pub fn extract_endpoints(lines: &mut [SkippedLine]) -> SourceEndpoints {
    let mut tokens = Vec::new();
    let mut spans = Vec::new();
    for (line_index, line) in lines.iter().enumerate() {
        for token in split_tokens(&line.text) {
            let start = token.as_ptr().addr() - line.text.as_ptr().addr();
            tokens.push(token);
            spans.push(TokenSpan { line_index, range: start..start + token.len() });
        }
    }

    let mut endpoints = SourceEndpoints::default();
    let mut assignment_ranges = Vec::new();
    let mut erased_ranges = Vec::new();
    let mut index = 0;
    while index < tokens.len() {
        let remaining = &tokens[index..];
        let mut token_count = 1;
        if let Some((role, value_start)) = parse_endpoint_target(remaining) {
            match parse_pair(&remaining[value_start..]) {
                Some(CoordinateLiteral { loc, has_named_axes, token_count: value_len }) => {
                    let line_number = lines[spans[index].line_index].line_number;
                    endpoints.assignments.push(EndpointAssignment {
                        role,
                        line_number,
                        loc,
                        has_named_axes,
                    });
                    token_count = value_start + value_len;
                    assignment_ranges.push(index..index + token_count);
                }
                None => endpoints.unknown_value_line = Some(spans[index].line_index),
            }
        } else if let Some(len) = measure_dimensions(&tokens[..index], remaining)
            .or_else(|| measure_direction_table(&tokens[..index], remaining))
        {
            token_count = len;
            erased_ranges.push(index..index + len);
        }
        index += token_count;
    }

    if deduplicate_assignments(&mut endpoints.assignments) {
        erased_ranges.extend(assignment_ranges);
    } else {
        endpoints.assignments.clear();
    }
    // Erasing from the end keeps the offsets of the earlier tokens valid.
    erased_ranges.sort_by_key(|range| range.start);
    for range in erased_ranges.into_iter().rev() {
        for line_spans in spans[range].chunk_by(|span, next| span.line_index == next.line_index) {
            erase_tokens(line_spans, &mut lines[line_spans[0].line_index].text);
        }
    }
    endpoints
}

/// Replaces the consecutive tokens at `spans` of `line` by an ellipsis, which a message may quote.
fn erase_tokens(spans: &[TokenSpan], line: &mut String) {
    let start = line[..spans[0].range.start].trim_end_matches(['"', '\'']).len();
    line.replace_range(start..spans[spans.len() - 1].range.end, "…");
}

/// Keeps the first of `assignments` for each role. Returns false if two assignments to one role
/// have different values.
fn deduplicate_assignments(assignments: &mut Vec<EndpointAssignment>) -> bool {
    assignments.sort_by_key(|assignment| assignment.role == Role::Goal);
    assignments
        .dedup_by_key(|assignment| (assignment.role, assignment.loc, assignment.has_named_axes));
    assignments.array_windows().all(|[first, second]| first.role != second.role)
}

/// If `tokens` start with an endpoint name and an assignment operator, as in `start =`, `"goal":`
/// or `src[2] =`, returns the role and the index of the first token of the value.
fn parse_endpoint_target(tokens: &[&str]) -> Option<(Role, usize)> {
    let role = match tokens.first()? {
        name if is_keyword(name, &START_NAMES) => Role::Start,
        name if is_keyword(name, &GOAL_NAMES) => Role::Goal,
        _ => return None,
    };
    let value_start = match tokens[1..] {
        ["=", "=", ..] | [":", ":", ..] => return None,
        ["[", "2", "]", "=", ..] => 5,
        ["[", "]", "=", ..] => 4,
        [":", "=", ..] => 3,
        ["=" | ":", ..] => 2,
        _ => return None,
    };
    Some((role, value_start))
}

/// A literal pair of integers.
struct CoordinateLiteral {
    loc: Loc,
    has_named_axes: bool,
    token_count: usize,
}

/// Parses the pair at the start of `tokens`, such as `[0, 2]`, `new Point(0, 2)` or
/// `{"x": 2, "y": 0}`. Returns `None` if it is only part of an expression.
fn parse_pair(tokens: &[&str]) -> Option<CoordinateLiteral> {
    let value = skip_constructor(tokens);
    let parse_index = |token: &str| parse_integer(token.as_bytes());
    let (loc, has_named_axes, following) = match value {
        ["(" | "[" | "{", row, ",", col, ")" | "]" | "}", following @ ..] => {
            (Loc::new(parse_index(row)?, parse_index(col)?), false, following)
        }
        [
            "(" | "{",
            first_axis,
            ":" | "=",
            first,
            ",",
            second_axis,
            ":" | "=",
            second,
            ")" | "}",
            following @ ..,
        ] => {
            let (first, second) = (parse_index(first)?, parse_index(second)?);
            let loc = match (&*first_axis.to_lowercase(), &*second_axis.to_lowercase()) {
                ("row", "col" | "column") | ("y", "x") => Loc::new(first, second),
                ("col" | "column", "row") | ("x", "y") => Loc::new(second, first),
                _ => return None,
            };
            (loc, true, following)
        }
        _ => return None,
    };
    // A second pair follows in a tuple assignment, such as `start, goal = (0, 0), (1, 2)`.
    let is_operand = matches!(
        following,
        ["+" | "-" | "*" | "/" | "." | "[" | "if", ..] | [",", "(" | "[" | "{", ..]
    );
    (!is_operand).then_some(CoordinateLiteral {
        loc,
        has_named_axes,
        token_count: tokens.len() - following.len(),
    })
}

/// Returns `tokens` without a leading constructor, such as `Point`, `new int[]` or `make_pair`.
/// A call of any other function, such as `randint(0, 5)`, does not keep its arguments as its value.
fn skip_constructor<'a, 'b>(tokens: &'a [&'b str]) -> &'a [&'b str] {
    match tokens.trim_prefix(&["new"]).trim_prefix(&["std", ":", ":"]) {
        ["int", "[", "]", value @ ..] | ["make_pair", value @ ..] => value,
        [type_name, value @ ..]
            if type_name.starts_with(char::is_uppercase)
                && matches!(value.first(), Some(&("(" | "{"))) =>
        {
            value
        }
        value => value,
    }
}

/// Returns the number of tokens at the start of `remaining` that are the dimensions of an array
/// declaration, as in `int grid[M+1][N]` and `new int[3][4]`. `preceding` are the tokens before
/// `remaining`.
fn measure_dimensions(preceding: &[&str], remaining: &[&str]) -> Option<usize> {
    let is_identifier = |token: &&str| token.starts_with(char::is_alphabetic);
    let [.., type_name, name] = preceding else { return None };
    // The operand of `in`, as in `for cell in [[0, 2]]`, is a list and not a dimension.
    if ![type_name, name].into_iter().all(is_identifier) || matches!(*name, "in" | "return") {
        return None;
    }
    let mut len = 0;
    while remaining.get(len) == Some(&"[") {
        let subscript = remaining[len + 1..].iter().take(MAX_GROUP_TOKENS);
        let end = subscript
            .take_while(|&&token| token != "," && token != "[")
            .position(|&token| token == "]");
        len += end? + 2;
    }
    (len > 0).then_some(len)
}

/// Returns the number of tokens in the bracketed group at the start of `remaining`, if it is a
/// table of move offsets: its only values are -1, 0 and 1, and it either contains -1 or is assigned
/// to one of [`DIRECTION_NAMES`] in `preceding`.
fn measure_direction_table(preceding: &[&str], remaining: &[&str]) -> Option<usize> {
    let mut has_evidence = match preceding {
        [.., name, "[", "]", "="] | [.., name, "[", _, "]", "="] | [.., name, "=" | ":"] => {
            is_keyword(name, &DIRECTION_NAMES)
        }
        _ => false,
    };
    let mut depth = 0;
    for (index, &token) in remaining.iter().enumerate().take(MAX_GROUP_TOKENS) {
        match token {
            "(" | "[" | "{" => depth += 1,
            _ if depth == 0 => return None,
            ")" | "]" | "}" if depth == 1 => return has_evidence.then_some(index + 1),
            ")" | "]" | "}" => depth -= 1,
            "-" => has_evidence = true,
            "0" | "1" | "," | ":" | "+" => {}
            // The key or the label of a move, as in `'U': (-1, 0)`.
            _ if is_keyword(
                token,
                &["u", "d", "l", "r", "n", "s", "e", "w", "up", "down", "left", "right"],
            ) => {}
            _ => return None,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::parser::non_grid_lines::Origin;

    /// Returns the endpoints in `code`, and the digits that remain in it.
    fn extract(code: &str) -> (Vec<(Role, Loc)>, String) {
        let to_line = |(line_number, text): (usize, &str)| SkippedLine {
            line_number,
            text: text.into(),
            origin: Origin::SourceCode,
        };
        let mut lines: Vec<_> = code.lines().enumerate().map(to_line).collect();
        let assignments = extract_endpoints(&mut lines).assignments;
        let remaining = lines.iter().flat_map(|line| line.text.chars());
        (
            assignments.iter().map(|assignment| (assignment.role, assignment.loc)).collect(),
            remaining.filter(char::is_ascii_digit).collect(),
        )
    }

    #[test]
    fn each_pair_syntax_gives_row_and_column() {
        for code in [
            "start = (1, 2)",
            "self.source=[1,2];",
            "int src[2] = {1, 2};",
            "int[] start = new int[]{1, 2};",
            "auto entrance = std::make_pair(1, 2);",
            "start := Point{1, 2}",
            "\"start\": [\n1,\n2\n],",
            "\"start\": {\"x\": 2, \"y\": 1}",
            "start = Cell(row=1, col=2)",
        ] {
            assert_eq!(
                extract(code),
                (vec![(Role::Start, Loc::new(1, 2))], String::new()),
                "{code}"
            );
        }
    }

    #[test]
    fn expressions_and_other_names_are_left_in_the_code() {
        for code in [
            "start = randint(1, 2)",
            "start = grid[1, 2]",
            "start = (1, 2) + offset",
            "start == (1, 2)",
            "restart = (1, 2)",
            "start, goal = (1, 2), (x, y)",
            "start = {\"a\": 1, \"b\": 2}",
            "for cell in [1, 2]:",
            "solve(maze[1][2])",
        ] {
            assert_eq!(extract(code), (Vec::new(), "12".into()), "{code}");
        }
    }

    #[test]
    fn conflicting_values_of_one_role_are_left_in_the_code() {
        assert_eq!(extract("goal = (1, 2)\ntarget = (3, 4)"), (Vec::new(), "1234".into()));
        assert_eq!(extract("goal = (1, 2)\ngoal = (1, 2)").0, [(Role::Goal, Loc::new(1, 2))]);
    }

    #[test]
    fn dimensions_and_direction_tables_are_erased() {
        for code in [
            "bool seen[M+1][2];",
            "seen = new boolean[3][4];",
            "dx = [-1, 1, 0, 0]",
            "dy = [1, 0]",
            "int dr[] = {0, 1};",
            "for step in [(0, 1), (-1, 0)]:",
            "steps = {'U': (-1, 0), 'R': (0, 1)}",
        ] {
            assert_eq!(extract(code), (Vec::new(), String::new()), "{code}");
        }
        assert_eq!(extract("keys = [(0, 1), (1, 0)]").1, "0110");
    }
}
