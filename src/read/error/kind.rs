//! The kinds of error in a maze file, with their messages and help texts.

use super::{ImageAmbiguity, UnsupportedFormat, WallAmbiguity};
use crate::geometry::{Direction, Loc, TooLarge};
use crate::model::{Reason, Role, Wall};
use crate::syntax::{Diagnostic, TextError};

/// The cause of a [`ReadError`](super::ReadError).
///
/// Text from the input is escaped and truncated. Cells are in the user's index base.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input could not be read, or exceeds a length limit.
    #[error(transparent)]
    Text(#[from] TextError),
    /// The maze exceeds the size limits.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The grid has too many symbols, or too many cells that hold neither of its two most common
    /// symbols.
    #[error(
        "too large: the limits are 100,000 distinct symbols, and 100,000,000 cells outside the two commonest"
    )]
    TooManySymbols,
    /// Too many cells hold the symbol of an endpoint.
    #[error("too many endpoints: the limit is 10,000,000 cells with the symbol '{symbol}'")]
    TooManyMarkers {
        /// The symbol of the endpoint.
        symbol: String,
    },
    /// The input is empty or contains only whitespace.
    #[error("the file is empty")]
    EmptyInput,
    /// The input contains a NUL byte, and is not an image.
    #[error("expected text or an image, found other binary data")]
    NotText,
    /// No line in the first MiB is a grid row.
    #[error("found no maze")]
    NoMaze,
    /// The file format is recognized but not supported.
    #[error("unsupported format: {0}")]
    UnsupportedFormat(UnsupportedFormat),

    /// The image is corrupt or too large.
    #[error("cannot decode the image: {cause}")]
    InvalidImage {
        /// A description of the defect.
        cause: String,
    },
    /// The image shows no maze, or has several interpretations.
    #[error("ambiguous image: {0}")]
    AmbiguousImage(ImageAmbiguity),
    /// The input is an image, and a wall or floor option is neither `dark` nor `light`.
    #[error("expected 'dark' or 'light' as the wall of an image, found '{symbol}'")]
    InvalidPolarity {
        /// The value of the option.
        symbol: String,
    },

    /// Two delimiters have no cell between them, as in `1,,0`.
    #[error("expected a symbol, found an empty cell")]
    EmptyCell,
    /// A row differs in length from the first row.
    #[error("expected {expected} cell{} as in the first row, found {actual}", if *expected == 1 { "" } else { "s" })]
    RowLengthMismatch {
        /// The number of cells in this row.
        actual: usize,
        /// The number of cells in the first row.
        expected: usize,
    },
    /// The number in front of a row, as a spreadsheet or pandas writes it, is not that of the
    /// previous row plus one.
    #[error("expected row label {expected}, found '{actual}'")]
    RowLabelMismatch {
        /// The expected row number: that of the previous row plus one.
        expected: usize,
        /// An escaped excerpt of the row's first cell.
        actual: String,
    },
    /// The grid continues below a line that is not a row.
    #[error("expected a row, because the grid continues below this line")]
    InterruptedGrid,
    /// An array in source code or JSON contains text that is not a row.
    #[error("expected a row of the grid, found '{text}'")]
    UnexpectedText {
        /// An excerpt of the text.
        text: String,
    },
    /// The file contains more than one maze.
    #[error("expected one maze, found a second one after the maze in line {first_line}")]
    MultipleMazes {
        /// The line number at which the first maze begins.
        first_line: usize,
    },
    /// Blocks of rows with only empty lines or comments between them may be one maze or several.
    #[error(
        "ambiguous separator: a second maze may begin here, or the one in line {first_line} may continue"
    )]
    AmbiguousSplit {
        /// The line number at which the first block of rows begins.
        first_line: usize,
    },
    /// The file has several mazes, and the caller accepts one.
    #[error("expected one maze, but a second maze begins here")]
    ExpectedOneMaze,
    /// The number of test cases at the top of the file differs from the number of mazes in the
    /// file.
    #[error("the case count is {expected}, but the file has {actual} maze{}", if *actual == 1 { "" } else { "s" })]
    CaseCountMismatch {
        /// The number of mazes that the file declares.
        expected: usize,
        /// The number of mazes.
        actual: usize,
    },
    /// A bracket is never closed.
    #[error("unclosed bracket: the file ends before it is closed")]
    UnclosedBracket,
    /// A single list holds all the cells, or a JSON text has no list of rows.
    #[error("expected a list of rows, found a flat list or no list")]
    FlatList,
    /// In a maze drawn with `+--+`, a line is not aligned with the `+` characters of the other
    /// lines.
    #[error(
        "misaligned line art: expected a post or a wall in the same column as in the first line"
    )]
    MisalignedLineArt,
    /// The header of a Moving AI map is incomplete.
    #[error("expected `height H`, `width W` and `map` after this line")]
    InvalidMapHeader,
    /// The number of cells after a size header is not rows times columns.
    #[error("size header {rows}x{cols} requires {} cells and a goal, found {value_count} values", rows * cols)]
    CellCountMismatch {
        /// The declared number of rows.
        rows: usize,
        /// The declared number of columns.
        cols: usize,
        /// The number of values that follow the size header.
        value_count: usize,
    },
    /// The size header differs from the size of the grid.
    #[error("the size header declares {}x{} cells, found {}x{}", header.0, header.1, grid.0, grid.1)]
    SizeHeaderMismatch {
        /// The declared rows and columns.
        header: (usize, usize),
        /// The actual rows and columns.
        grid: (usize, usize),
    },
    /// In a small grid whose floor is whitespace, every second column is whitespace.
    #[error("ambiguous cell width: the rows fit cells of 1 and of 2 characters")]
    AmbiguousCellWidth,
    /// Every symbol of the grid is written twice, so a cell may be one character wide or two.
    #[error("ambiguous cell width: every symbol is written twice")]
    DoubledCells,
    /// Every row of a frameless grid whose floor is whitespace begins with whitespace.
    #[error("ambiguous indentation: the leading spaces could be an indent or floor cells")]
    AmbiguousIndent,

    /// A line is malformed in a format that lists the closed sides of each room, such as
    /// hexadecimal digits or pyamaze CSV.
    #[error("expected {expected}, found '{text}'")]
    InvalidRoomLine {
        /// A description of a valid line.
        expected: &'static str,
        /// An excerpt of the line.
        text: String,
    },
    /// Only one of two adjacent rooms has their shared wall.
    #[error(
        "rooms disagree about a wall: this room has {} wall {}, but its neighbour in line {neighbour_line} has {}",
        if *is_closed { "a" } else { "no" },
        if *side == Direction::Up { "to the north" } else { "to the west" },
        if *is_closed { "none there" } else { "one there" }
    )]
    WallMismatch {
        /// The side of this room on which the disagreeing room lies: up or left.
        side: Direction,
        /// Whether this room has the wall that it shares with the disagreeing room.
        is_closed: bool,
        /// The line number of the adjacent room that disagrees.
        neighbour_line: usize,
    },
    /// Two lines describe the same room.
    #[error("line {first_line} already describes this room")]
    DuplicateRoom {
        /// The line number of the first line that describes the room.
        first_line: usize,
    },
    /// A list of rooms does not fill a rectangle.
    #[error("expected a line for each room, found none for {room}")]
    MissingRoom {
        /// The coordinates of the first missing room, as the file would write them.
        room: Loc,
    },
    /// A list of rooms has too many lines.
    #[error("too large: over 25,000,000 lines of rooms")]
    TooManyRooms,
    /// A maze with one hexadecimal digit per room is followed by one pair of coordinates instead of
    /// two.
    #[error("expected the goal as x,y after this start, found the end of the file")]
    MissingGoalLine,
    /// The options count rooms, but the grid is not one in which every second row and column is a
    /// line of walls.
    #[error("cannot count rooms: {cause}")]
    NotRooms {
        /// The first deviation from a grid of rooms. Any coordinates in this text are zero-based
        /// cells.
        cause: String,
    },
    /// The options count rooms, and the input is an image.
    #[error("cannot count rooms: expected a text, found an image")]
    RoomsInImage,
    /// The maze counts rooms, and the options allow diagonal moves.
    #[error("there are no diagonal moves between rooms")]
    DiagonalBetweenRooms,
    /// A maze of rooms specifies no start or no goal, and its frame does not have two gaps that
    /// imply the endpoints.
    #[error("expected a start and a goal, or two doors that imply them, found neither")]
    NoEndpointRooms,

    /// Some symbols are neither wall, floor nor marker.
    #[error("unknown symbol{} '{}'", if symbols.len() > 1 { "s" } else { "" }, symbols.join("', '"))]
    UnknownSymbols {
        /// The first few unknown symbols, in order of first occurrence.
        symbols: Vec<String>,
    },
    /// Text around the grid may define the wall symbol, but is not in a supported form such as
    /// `1 = wall`.
    #[error("ambiguous legend: '{text}' may define the wall, but is not a supported directive")]
    AmbiguousLegend {
        /// An excerpt of the line.
        text: String,
    },
    /// It cannot be inferred whether `0` or `1` is the wall.
    #[error("ambiguous wall digit: {0}")]
    AmbiguousWallDigit(WallAmbiguity),

    /// Text around the grid may define an endpoint, but is not in a supported form such as
    /// `start: 1,1`.
    #[error("ambiguous endpoints: '{text}' may specify one, but is not a supported directive")]
    AmbiguousEndpoints {
        /// An excerpt of the line.
        text: String,
    },
    /// The endpoints that the file declares could be zero-based or one-based.
    #[error("ambiguous index base: the endpoints are in bounds both from 0 and from 1")]
    AmbiguousIndexBase,
    /// The endpoints in a JSON file are usable both as row,col and as x,y, and differ.
    #[error(
        "ambiguous axis order: the endpoints are floor cells both as row,col and as x,y; pass --axes, or --start and --goal"
    )]
    AmbiguousAxes,
    /// The file marks or declares more than one start.
    #[error("expected one start, found a second start")]
    DuplicateStart,
    /// Two markers are incompatible, such as two different goal letters.
    #[error(
        "conflicting markers: '{goal_marker}' and '{other_marker}' are not a known pair of start and goal"
    )]
    ConflictingMarkers {
        /// The first goal marker.
        goal_marker: String,
        /// The start or goal marker that conflicts with `goal_marker`.
        other_marker: String,
    },
    /// The options name another symbol as the start, so the grid's `S` may mark the goal.
    #[error("ambiguous goal: another symbol is the start, so '{marker}' may be the goal")]
    UnusedStartMarker {
        /// `S` or `s`.
        marker: String,
    },
    /// No cell holds the symbol that the options name as an endpoint.
    #[error("the {role} symbol '{symbol}' does not occur in the maze")]
    SymbolNotFound {
        /// The role of the endpoint.
        role: Role,
        /// The value of the option.
        symbol: String,
    },
    /// The `corner` keyword was given for a scanned image, whose pixels are not cells.
    #[error("a scanned image has no corner cells")]
    NoCornerCell,
    /// One endpoint is marked by a symbol such as `S`, and the other endpoint is not specified.
    #[error("missing {role} marker: only the other endpoint has a marker")]
    MissingMarker {
        /// The role of the unspecified endpoint.
        role: Role,
    },
    /// There are no default endpoints: a corner is a wall, and the frame does not have exactly two
    /// gaps.
    #[error(
        "no default endpoints: the corner {corner} is a wall, and the frame does not have exactly two doors ({wall})"
    )]
    NoEndpoints {
        /// The corner that is a wall.
        corner: Loc,
        /// The resolved wall symbol.
        wall: Wall,
    },
    /// An endpoint is a wall cell.
    #[error("the {role} {loc} is a wall ({wall})")]
    EndpointOnWall {
        /// The role of the endpoint.
        role: Role,
        /// The coordinates of the endpoint.
        loc: Loc,
        /// The resolved wall symbol.
        wall: Wall,
    },
    /// An endpoint is outside the maze.
    #[error(
        "the {role} {loc} is outside the maze: expected a cell from {top_left} to {bottom_right}"
    )]
    EndpointOutOfBounds {
        /// The role of the endpoint.
        role: Role,
        /// The coordinates of the endpoint.
        loc: Loc,
        /// The first cell of the maze.
        top_left: Loc,
        /// The last cell of the maze.
        bottom_right: Loc,
    },
}

/// The flags that specify both endpoints, as help texts show them.
const ENDPOINT_FLAGS: &str = "--start ROW,COL and --goal ROW,COL";

impl Diagnostic for ReadErrorKind {
    fn code(&self) -> &'static str {
        match self {
            Self::Text(error) => error.code(),
            Self::TooLarge(_) => "too-large",
            Self::TooManySymbols => "too-many-symbols",
            Self::TooManyMarkers { .. } => "too-many-markers",
            Self::EmptyInput => "empty-input",
            Self::NotText => "not-text",
            Self::NoMaze => "no-maze",
            Self::UnsupportedFormat(_) => "unsupported-format",
            Self::InvalidImage { .. } => "invalid-image",
            Self::AmbiguousImage(_) => "ambiguous-image",
            Self::InvalidPolarity { .. } => "invalid-polarity",
            Self::EmptyCell => "empty-cell",
            Self::RowLengthMismatch { .. } => "row-length-mismatch",
            Self::RowLabelMismatch { .. } => "row-label-mismatch",
            Self::InterruptedGrid => "interrupted-grid",
            Self::UnexpectedText { .. } => "unexpected-text",
            Self::MultipleMazes { .. } => "multiple-mazes",
            Self::AmbiguousSplit { .. } => "ambiguous-split",
            Self::ExpectedOneMaze => "expected-one-maze",
            Self::CaseCountMismatch { .. } => "case-count-mismatch",
            Self::UnclosedBracket => "unclosed-bracket",
            Self::FlatList => "flat-list",
            Self::MisalignedLineArt => "misaligned-line-art",
            Self::InvalidMapHeader => "invalid-map-header",
            Self::CellCountMismatch { .. } => "cell-count-mismatch",
            Self::SizeHeaderMismatch { .. } => "size-header-mismatch",
            Self::AmbiguousCellWidth => "ambiguous-cell-width",
            Self::DoubledCells => "doubled-cells",
            Self::AmbiguousIndent => "ambiguous-indent",
            Self::InvalidRoomLine { .. } => "invalid-room-line",
            Self::WallMismatch { .. } => "wall-mismatch",
            Self::DuplicateRoom { .. } => "duplicate-room",
            Self::MissingRoom { .. } => "missing-room",
            Self::TooManyRooms => "too-many-rooms",
            Self::MissingGoalLine => "missing-goal-line",
            Self::NotRooms { .. } => "no-rooms",
            Self::RoomsInImage => "rooms-in-image",
            Self::DiagonalBetweenRooms => "diagonal-between-rooms",
            Self::NoEndpointRooms => "no-endpoint-rooms",
            Self::UnknownSymbols { .. } => "unknown-symbols",
            Self::AmbiguousLegend { .. } => "ambiguous-legend",
            Self::AmbiguousWallDigit(_) => "ambiguous-wall-digit",
            Self::AmbiguousEndpoints { .. } => "ambiguous-endpoints",
            Self::AmbiguousIndexBase => "ambiguous-index-base",
            Self::AmbiguousAxes => "ambiguous-axes",
            Self::DuplicateStart => "duplicate-start",
            Self::ConflictingMarkers { .. } => "conflicting-markers",
            Self::UnusedStartMarker { .. } => "unused-start-marker",
            Self::SymbolNotFound { .. } => "symbol-not-found",
            Self::NoCornerCell => "no-corner-cell",
            Self::MissingMarker { .. } => "missing-marker",
            Self::NoEndpoints { .. } => "no-endpoints",
            Self::EndpointOnWall { .. } => "endpoint-on-wall",
            Self::EndpointOutOfBounds { .. } => "endpoint-out-of-bounds",
        }
    }

    fn help(&self) -> Option<String> {
        let help: &str = match self {
            Self::Text(error) => return error.help(),
            Self::TooLarge(_) | Self::TooManySymbols => "crop the maze",
            Self::TooManyMarkers { .. } => "pass that endpoint as ROW,COL",
            Self::EmptyInput => "a maze has a line for each row, such as 0 1 1 0",
            Self::NotText => "save the maze as UTF-8 text, or as a PNG",
            Self::NoMaze => "rows such as 0 1 1 0 or #S..# must begin in the first MiB",
            Self::UnsupportedFormat(format) => format.get_help(),

            Self::InvalidImage { .. } => "save the complete image again, as PNG or JPEG",
            Self::AmbiguousImage(ambiguity) => ambiguity.get_help(),
            Self::InvalidPolarity { .. } => "use --wall dark or --wall light, or neither",

            Self::EmptyCell => "fill in the cell, or remove the extra delimiter",
            Self::RowLengthMismatch { .. } => {
                "make every row as long as the first; skip a header with --skip N"
            }
            Self::RowLabelMismatch { .. } => "number the rows in order, or remove their labels",
            Self::InterruptedGrid => {
                "remove this line, or use --split yes if it separates two mazes; write an open row with dots"
            }
            Self::UnexpectedText { .. } => {
                "write out every row in full, and nothing else among them"
            }
            Self::MultipleMazes { .. } => {
                "keep one maze in each file; if this is one maze, remove the separating line"
            }
            Self::AmbiguousSplit { .. } => {
                "use --split yes for several mazes, or --split no for one"
            }
            Self::ExpectedOneMaze => {
                "this command takes one maze: save it in its own file, or use --split no if the file is one maze"
            }
            Self::CaseCountMismatch { .. } => "correct the count, or ignore its line with --skip N",
            Self::UnclosedBracket
            | Self::MisalignedLineArt
            | Self::InvalidMapHeader
            | Self::CellCountMismatch { .. } => "correct the file, or export it again",
            Self::FlatList => "give each row its own brackets, as in [[0,1],[0,0]]",
            Self::SizeHeaderMismatch { .. } => {
                "correct the header, with rows first, or skip it with --skip N"
            }
            Self::AmbiguousCellWidth => {
                "use --cell-width 1 or --cell-width 2, or write the floor as dots"
            }
            Self::DoubledCells => "use --cell-width 2 or --cell-width 1",
            Self::AmbiguousIndent => {
                "use --open ' ' if they are floor; otherwise remove the indent"
            }

            Self::InvalidRoomLine { .. } => "correct or remove this line",
            Self::WallMismatch { .. } => "set that wall in both rooms, or in neither",
            Self::DuplicateRoom { .. } => "remove one of the two lines",
            Self::MissingRoom { .. } => "add that line, or correct the largest coordinate",
            Self::TooManyRooms => "use the hexadecimal format",
            Self::MissingGoalLine => "add a line with the goal",
            Self::NotRooms { .. } => "omit --rooms to count cells",
            Self::RoomsInImage => "use mazesolve convert IMAGE | mazesolve --rooms",
            Self::DiagonalBetweenRooms => "use --diagonal none",
            Self::NoEndpointRooms => {
                &format!("use --start corner --goal corner, or {ENDPOINT_FLAGS}")
            }

            Self::UnknownSymbols { symbols } => get_unknown_symbols_help(symbols),
            Self::AmbiguousLegend { .. } => "name the wall with --wall",
            Self::AmbiguousWallDigit(_) => {
                "use --wall 1 or --wall 0, with endpoints on floor cells"
            }

            Self::AmbiguousEndpoints { .. } => &format!("pass the endpoints with {ENDPOINT_FLAGS}"),
            Self::AmbiguousIndexBase => "use --base 0 or --base 1",
            Self::AmbiguousAxes => "use --axes row,col or --axes x,y",
            Self::DuplicateStart => "remove one, or choose with --start ROW,COL",
            Self::ConflictingMarkers { .. } | Self::UnusedStartMarker { .. } => {
                "pass the endpoints with --start and --goal"
            }
            Self::SymbolNotFound { role, .. } => {
                &format!("give --{role} a symbol that the maze has, or ROW,COL")
            }
            Self::NoCornerCell => &format!("give the endpoints in pixels, with {ENDPOINT_FLAGS}"),
            Self::MissingMarker { role } => &format!("use --{role} ROW,COL or --{role} SYMBOL"),
            Self::NoEndpoints { wall, .. } => {
                &format!("use {ENDPOINT_FLAGS}{}", get_wall_help_suffix(wall))
            }
            Self::EndpointOnWall { role, wall, .. } => &format!(
                "make the {role} a floor cell, where it is written or with --{role} ROW,COL{}",
                get_wall_help_suffix(wall)
            ),
            Self::EndpointOutOfBounds { role, .. } => {
                &format!("write the {role} as ROW,COL; --base 0 or --base 1 sets the index base")
            }
        };
        Some(help.into())
    }
}

/// Returns the help text for unknown `symbols`, some of which indicate an incorrect export.
fn get_unknown_symbols_help(symbols: &[String]) -> &'static str {
    if symbols.iter().any(|symbol| symbol.contains(char::REPLACEMENT_CHARACTER)) {
        "save the file as UTF-8"
    } else if symbols.iter().any(|symbol| symbol == "...") {
        "this array was shortened for printing; save all of it, as numpy.savetxt does"
    } else if symbols.iter().any(|symbol| symbol == "\\t") {
        "replace the tabs by spaces"
    } else {
        "name each with --wall, --open, --start or --goal"
    }
}

/// Returns a help clause that suggests `--wall` if `wall` was inferred, and otherwise `""`.
pub fn get_wall_help_suffix(wall: &Wall) -> &'static str {
    match wall.reason {
        Reason::Named | Reason::Usual | Reason::Stated => "",
        Reason::GoalLayout | Reason::Frame | Reason::Ends => {
            "; if another symbol is the wall, say so with --wall"
        }
    }
}
