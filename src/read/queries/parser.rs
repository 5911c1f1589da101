//! The syntax of query lists.

use super::error::QueryErrorKind;
use crate::geometry::Loc;
use crate::model::Query;
use crate::read::parser::line_kind::{is_filler, is_table_rule};
use crate::syntax::comments::{CellType, CommentLexer};
use crate::syntax::{self, LineReader, ParseError, decode_utf8};
use crate::util::escape::format_excerpt;
use std::io::Read;

/// The maximum number of queries. A longer list is probably a mistake, such as an endless stream.
const MAX_QUERY_COUNT: usize = 4_000_000;

/// The column indices of the start row, the start column, the goal row and the goal column.
type ColumnOrder = [usize; 4];
const DEFAULT_COLUMN_ORDER: ColumnOrder = [0, 1, 2, 3];

/// One query of a list.
#[derive(Clone, Debug)]
pub struct QueryLine {
    pub line_number: usize,
    /// The endpoints, in the index base of the list.
    pub query: Query,
    /// The rows and columns of the map, if this is a line of a Moving AI scenario (`.scen`) file.
    pub map_size: Option<(usize, usize)>,
}

/// Parses a plain query list or a Moving AI scenario (`.scen`) file from `reader`, and returns at
/// least one query.
pub fn parse_query_lines(reader: impl Read) -> Result<Vec<QueryLine>, ParseError<QueryErrorKind>> {
    let mut lines = LineReader::new(decode_utf8(reader));
    let mut queries = Vec::new();
    let mut is_scenario = false;
    let mut column_order = DEFAULT_COLUMN_ORDER;
    let mut comments = CommentLexer::default();
    // The limit on the length of the text grows with the number of coordinates that were parsed.
    while let Some(line) = lines.read_line(4 * queries.len())? {
        let build_error = |kind| ParseError::new(kind, Some(line.position()));
        let text = syntax::normalize(line.text);
        let (uncommented, _) = comments.split_comments(&text, CellType::Characters);
        let content = uncommented.split(['#', '%']).next().unwrap_or_default().trim();

        let may_be_header = queries.is_empty() && !is_scenario;
        if may_be_header && let Some(declared_order) = parse_column_names(line.text) {
            column_order = declared_order;
            continue;
        }
        if is_filler(content) || is_table_rule(content) {
            continue;
        }
        if may_be_header && content.starts_with("version ") {
            is_scenario = true;
            continue;
        }
        let content = content.as_bytes();
        if may_be_header && resembles_csv_header(content) {
            return Err(build_error(QueryErrorKind::AmbiguousColumns {
                header: format_excerpt(content),
            }));
        }

        let query = if is_scenario {
            // An apparent comment may be part of the map's path.
            parse_scenario_line(content, line.number)
                .or_else(|| parse_scenario_line(line.text, line.number))
        } else {
            parse_plain_line(content, line.number, column_order)
        };
        let Some(query) = query else {
            return Err(build_error(QueryErrorKind::InvalidLine { text: format_excerpt(content) }));
        };
        if queries.len() == MAX_QUERY_COUNT {
            return Err(build_error(QueryErrorKind::TooMany));
        }
        queries.push(query);
    }
    if queries.is_empty() {
        return Err(ParseError::new(QueryErrorKind::Empty, None));
    }
    Ok(queries)
}

/// Returns true if `line` has a comma, and enough letters for four column names.
fn resembles_csv_header(line: &[u8]) -> bool {
    line.iter().filter(|byte| byte.is_ascii_alphabetic()).count() >= 4 && line.contains(&b',')
}

/// Parses a `line` of four integers in `column_order`.
fn parse_plain_line(
    line: &[u8],
    line_number: usize,
    column_order: ColumnOrder,
) -> Option<QueryLine> {
    let numbers = syntax::parse_integer_list(line).filter(|numbers| numbers.len() == 4)?;
    let [start_row, start_col, goal_row, goal_col] = column_order.map(|index| numbers[index]);
    let query = Query { start: Loc::new(start_row, start_col), goal: Loc::new(goal_row, goal_col) };
    Some(QueryLine { line_number, query, map_size: None })
}

/// Parses a `line` of the form `BUCKET PATH WIDTH HEIGHT START_X START_Y GOAL_X GOAL_Y LENGTH`.
/// The fields are read from the right, because the path may contain spaces.
fn parse_scenario_line(line: &[u8], line_number: usize) -> Option<QueryLine> {
    let mut fields = line.rsplit(u8::is_ascii_whitespace).filter(|field| !field.is_empty());
    let _length: f64 = str::from_utf8(fields.next()?).ok()?.parse().ok()?;
    let mut parse_row_and_col = || {
        let row = syntax::parse_integer(fields.next()?)?;
        let col = syntax::parse_integer(fields.next()?)?;
        Some((row, col))
    };
    let goal = parse_row_and_col()?.into();
    let start = parse_row_and_col()?.into();
    let map_size = Some(parse_row_and_col()?);
    let has_bucket_and_path = fields.nth(1).is_some();
    has_bucket_and_path.then_some(QueryLine { line_number, query: Query { start, goal }, map_size })
}

/// The axis of a coordinate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Axis {
    Row,
    Col,
}

/// A parsed column name. The four names of a header sort as start row, start column, goal row, goal
/// column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ColumnName {
    /// A number that identifies the endpoint. The start has a lower key than the goal, as in `x1`
    /// and `x2`.
    endpoint_key: usize,
    axis: Axis,
}

impl ColumnName {
    const START_KEY: usize = 0;
    const GOAL_KEY: usize = 9;
    const AXIS_NAMES: [(&str, Axis); 7] = [
        ("column", Axis::Col),
        ("col", Axis::Col),
        ("row", Axis::Row),
        ("x", Axis::Col),
        ("y", Axis::Row),
        ("c", Axis::Col),
        ("r", Axis::Row),
    ];

    /// Parses a lowercase `name` that joins an endpoint and an axis: `sx`, `start_row` or `r1`.
    fn parse(name: &str) -> Option<Self> {
        Self::AXIS_NAMES.into_iter().find_map(|(axis_name, axis)| {
            let endpoint_name = name.strip_suffix(axis_name).or(name.strip_prefix(axis_name))?;
            let endpoint_key = match endpoint_name.trim_matches('_') {
                "s" | "start" | "src" | "source" | "from" => Self::START_KEY,
                "g" | "goal" | "e" | "end" | "t" | "target" | "to" | "d" | "dst" | "dest" => {
                    Self::GOAL_KEY
                }
                number => syntax::parse_integer(number.as_bytes())?,
            };
            Some(Self { endpoint_key, axis })
        })
    }
}

/// Returns the column order that a header `line` such as `sx,sy,gx,gy` declares. Returns `None`
/// unless it names the row and the column of two endpoints.
fn parse_column_names(line: &[u8]) -> Option<ColumnOrder> {
    let line = String::from_utf8_lossy(line).to_lowercase();
    let names: Vec<_> =
        syntax::lexer::split_words(&line, ['_']).map(ColumnName::parse).collect::<Option<_>>()?;
    let names: [ColumnName; 4] = names.try_into().ok()?;
    let mut column_order = DEFAULT_COLUMN_ORDER;
    column_order.sort_by_key(|&index| names[index]);
    let [start_row, start_col, goal_row, goal_col] = column_order.map(|index| names[index]);
    let is_coordinate_pair = |row: ColumnName, col: ColumnName| {
        row.endpoint_key == col.endpoint_key && row.axis == Axis::Row && col.axis == Axis::Col
    };
    (is_coordinate_pair(start_row, start_col) && is_coordinate_pair(goal_row, goal_col))
        .then_some(column_order)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn column_names_determine_the_column_order() {
        assert_eq!(parse_column_names(b"sx,sy,gx,gy"), Some([1, 0, 3, 2]));
        assert_eq!(parse_column_names(b"r2 c2 r1 c1"), Some([2, 3, 0, 1]));
    }

    #[test]
    fn header_with_a_repeated_axis_is_rejected() {
        assert_eq!(parse_column_names(b"sx,sx,gx,gy"), None);
    }

    #[test]
    fn scenario_line_with_spaces_in_its_path_is_parsed_as_x_and_y() {
        let line = parse_scenario_line(b"0 my maps/a.map 30 20 1 2 3 4 2.8", 2).unwrap();
        assert_eq!(line.query, Query { start: Loc::new(2, 1), goal: Loc::new(4, 3) });
        assert_eq!(line.map_size, Some((20, 30)));
    }
}
