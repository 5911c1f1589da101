//! Groups of flags that several commands share.
//!
//! The doc comments of the fields are help text. The structs have ordinary comments, because clap
//! would use a doc comment as the description of the command.

use super::formats::{
    Format, MazeFormat, RenderFormat, ReportFormat, build_enum_parser, build_format_parser,
};
use super::message::{Message, Result, ensure_usage};
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice};
use mazesolve::{
    AxisOrder, Base, CellWidth, Diagonal, DirectionSet, End, ReadOptions, Unit, printable,
};
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::{Path, PathBuf};

/// A symbol is truncated to this length when a message quotes it.
const MAX_QUOTED_SYMBOL_CHARS: usize = 40;

/// The extensions of `-o` that request a format. The extensions that a command cannot write are
/// rejected, so that `maze.jpg` never receives text.
const FORMAT_EXTENSIONS: [&str; 11] =
    ["json", "svg", "png", "gif", "jpg", "jpeg", "bmp", "webp", "tif", "tiff", "pdf"];

// The flags that select the allowed moves.
#[derive(Args)]
pub struct MoveArgs {
    /// Diagonal moves: none (default), king or octile
    ///
    /// king: a diagonal move has length 1.
    ///
    /// octile: a diagonal move has length √2, as in the Moving AI benchmarks.
    #[arg(long, help_heading = "Search", value_name = "KIND", hide_possible_values = true)]
    #[arg(ignore_case = true, value_parser = build_enum_parser::<Diagonal>(Diagonal::NAMES))]
    pub diagonal: Option<Diagonal>,
    /// Allow only these moves, such as DR for down and right
    ///
    /// LETTERS is one or more of U, D, L and R. It cannot be combined with diagonal moves.
    #[arg(long, help_heading = "Search", value_name = "LETTERS")]
    directions: Option<DirectionSet>,
}

impl MoveArgs {
    /// Returns the value of `--directions`, if it is set.
    ///
    /// # Errors
    ///
    /// Fails if `--diagonal` also allows diagonal moves.
    pub fn resolve_directions(&self) -> Result<Option<DirectionSet>> {
        let diagonal = self.diagonal.unwrap_or_default();
        ensure_usage(
            self.directions.is_none() || diagonal == Diagonal::None,
            format_args!("--directions requires --diagonal none, found {diagonal}"),
            "remove --diagonal or --directions",
        )?;
        Ok(self.directions)
    }
}

// The flags that control how a maze with one start is read.
#[derive(Args)]
pub struct ReadArgs {
    /// Start: ROW,COL, a symbol, or corner
    ///
    /// The keyword corner selects the top left cell. In a scanned image, ROW,COL is in pixels. By
    /// default the endpoints are those that the file marks or declares, or else the corners or the
    /// two doors of the frame.
    #[arg(short, long, help_heading = "Input", value_name = "CELL", allow_hyphen_values = true)]
    start: Option<End>,
    #[command(flatten)]
    symbols: SymbolArgs,
}

impl ReadArgs {
    /// Returns the read options for these flags and the value `diagonal` of `--diagonal`.
    ///
    /// # Errors
    ///
    /// Fails if a symbol is passed to both `--wall` and `--open`.
    pub fn to_read_options(&self, diagonal: Option<Diagonal>) -> Result<ReadOptions> {
        Ok(ReadOptions { start: self.start.clone(), ..self.symbols.to_read_options(diagonal)? })
    }
}

// The flags of `ReadArgs` except `--start`, which `distances` defines as repeatable.
#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct SymbolArgs {
    /// Goal: ROW,COL, a symbol, corner or edge (repeatable)
    ///
    /// The keyword corner selects the bottom right cell, and edge selects every floor cell of the
    /// border except the start. With several goals, a shortest path ends at a nearest one.
    ///
    /// --end is an alias of this flag.
    #[arg(short, long, alias = "end", value_name = "CELL", allow_hyphen_values = true)]
    goal: Vec<End>,
    /// Treat SYMBOL as a wall (repeatable)
    ///
    /// The keyword other matches all remaining symbols. For an image, SYMBOL is dark or light.
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    wall: Vec<String>,
    /// Treat SYMBOL as floor (repeatable)
    ///
    /// The keywords are those of --wall.
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    open: Vec<String>,
    /// Index of the first row and column
    ///
    /// It applies to flags, input files and output.
    #[arg(long, value_name = "0|1", hide_possible_values = true, value_parser = build_enum_parser::<Base>(Base::NAMES))]
    base: Option<Base>,
    /// Ignore the first N lines
    #[arg(long, value_name = "N")]
    skip: Option<usize>,
    /// Whether an empty line between rows starts another maze
    #[arg(long, value_name = "yes|no", hide_possible_values = true, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["yes", "no"]).map(|value| value.eq_ignore_ascii_case("yes")))]
    split: Option<bool>,
    /// Characters per cell, if that is ambiguous
    #[arg(long, value_name = "1|2", hide_possible_values = true, value_parser = build_enum_parser::<CellWidth>(CellWidth::NAMES))]
    cell_width: Option<CellWidth>,
    /// Read the file's endpoint pairs as row,col or as x,y
    #[arg(long, value_name = "ORDER", hide_possible_values = true, value_parser = build_enum_parser::<AxisOrder>(AxisOrder::NAMES))]
    axes: Option<AxisOrder>,
    /// Count rooms instead of cells
    ///
    /// For line art and the output of generate, in which room R,C is cell 2R+1,2C+1. It applies to
    /// coordinates, moves, lengths and sizes. A format with wall flags always counts rooms.
    #[arg(long)]
    rooms: bool,
}

impl SymbolArgs {
    /// Returns the read options for these flags and `diagonal`, with no start.
    ///
    /// # Errors
    ///
    /// Fails if a symbol is passed to both `--wall` and `--open`.
    pub fn to_read_options(&self, diagonal: Option<Diagonal>) -> Result<ReadOptions> {
        if let Some(symbol) = self.wall.iter().find(|wall| self.open.contains(wall)) {
            let symbol = printable(symbol, MAX_QUOTED_SYMBOL_CHARS);
            return Err(Message::from_usage_error(
                format_args!("'{symbol}' is passed to both --wall and --open"),
                "remove one of the two",
            ));
        }
        Ok(ReadOptions {
            walls: self.wall.iter().map(|symbol| symbol.as_str().into()).collect(),
            open: self.open.iter().map(|symbol| symbol.as_str().into()).collect(),
            goals: self.goal.clone(),
            base: self.base,
            diagonal: diagonal.unwrap_or_default(),
            skip: self.skip.unwrap_or(0),
            split: self.split,
            cell_width: self.cell_width,
            axes: self.axes,
            unit: if self.rooms { Unit::Room } else { Unit::Cell },
            ..ReadOptions::default()
        })
    }
}

// The flags that select the output file and the use of color.
#[derive(Args)]
pub struct OutputArgs {
    /// Write to FILE; the format is inferred from its extension
    ///
    /// The extensions .json, .svg, .png and .gif select a format unless -f does. A regular file is
    /// replaced atomically where possible, and an input file is never overwritten.
    #[arg(short, long, help_heading = "Output", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw each cell of a png or gif PIXELS wide, for printing
    ///
    /// With --thin, this is the distance between adjacent rooms, rounded up so that a wall is a
    /// whole number of pixels thick. By default, the image is scaled to fit a screen.
    #[arg(long, help_heading = "Output", value_name = "PIXELS", allow_negative_numbers = true)]
    #[arg(value_parser = parse_cell_size)]
    pub cell_size: Option<NonZeroUsize>,
    /// Use color: auto (default), always or never
    ///
    /// With auto, color is used only on a terminal, and only if NO_COLOR is not set.
    #[arg(long, help_heading = "Output", value_name = "WHEN", default_value = "auto")]
    #[arg(ignore_case = true, hide_possible_values = true, hide_default_value = true)]
    pub color: ColorChoice,
}

/// Parses the value of `--cell-size`.
fn parse_cell_size(text: &str) -> Result<NonZeroUsize, &'static str> {
    let cell_size: NonZeroU16 = text.parse().map_err(|_| "expected an integer from 1 to 65535")?;
    Ok(cell_size.into())
}

impl OutputArgs {
    /// Returns the path of `-o`, or `None` for standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    /// Returns `explicit_format`, or else the format that the extension of `-o` requests, or else
    /// the default format.
    ///
    /// # Errors
    ///
    /// Fails if the extension requests a format that `F` does not include, or if `--cell-size` is
    /// set and the format has no pixels.
    pub fn resolve_format<F: Format>(&self, explicit_format: Option<F>) -> Result<F> {
        let format = explicit_format.map_or_else(|| self.infer_format(), Ok)?;
        if self.cell_size.is_some() && !matches!(format.name(), "png" | "gif") {
            return Err(Message::from_usage_error(
                format_args!("--cell-size requires the format png or gif, found {}", format.name()),
                "use -o maze.png, or remove --cell-size",
            ));
        }
        Ok(format)
    }

    /// Returns the format that the extension of `-o` requests, or else the default format.
    fn infer_format<F: Format>(&self) -> Result<F> {
        let extension =
            self.path().and_then(Path::extension).unwrap_or_default().to_ascii_lowercase();
        let extension = extension.to_str().unwrap_or_default();
        if !FORMAT_EXTENSIONS.contains(&extension) {
            return Ok(F::default_format());
        }
        F::from_name(extension).ok_or_else(|| {
            Message::from_usage_error(
                format_args!("this command cannot write the .{extension} file that -o names"),
                "use the extension .png or .svg, or select a format with -f",
            )
        })
    }
}

// The output flags of `convert` and `generate`.
#[derive(Args)]
pub struct MazeOutputArgs {
    /// Format: digits (default), grid, svg or png
    ///
    /// digits: one line per row, with 1 for a wall and 0 for floor.
    ///
    /// grid: the maze as text.
    ///
    /// svg, png: the maze as an image.
    #[arg(short, long, help_heading = "Output", value_name = "NAME", hide_possible_values = true)]
    #[arg(ignore_case = true, value_parser = build_format_parser::<MazeFormat>())]
    pub format: Option<MazeFormat>,
    /// Draw thin walls, for printing
    #[arg(long, help_heading = "Output")]
    pub thin: bool,
    #[command(flatten)]
    pub output: OutputArgs,
}

impl MazeOutputArgs {
    /// Returns the output format. Digits cannot show thin walls, so `--thin` defaults to a grid.
    ///
    /// # Errors
    ///
    /// Fails for `--thin -f digits`, and as [`OutputArgs::resolve_format`] does.
    pub fn resolve_format(&self) -> Result<MazeFormat> {
        match self.output.resolve_format(self.format)? {
            MazeFormat::Digits if self.thin && self.format.is_some() => {
                Err(Message::from_usage_error(
                    "--thin requires the format grid, svg or png, found digits",
                    "use -f grid, -f svg or -f png",
                ))
            }
            MazeFormat::Digits if self.thin => Ok(MazeFormat::Rendered(RenderFormat::Grid)),
            format => Ok(format),
        }
    }
}

// The output flags of `check` and `inspect`.
#[derive(Args)]
pub struct ReportArgs {
    /// Format: text (default), or json with one object per line
    #[arg(
        short,
        long,
        value_name = "NAME",
        hide_possible_values = true,
        hide_default_value = true
    )]
    #[arg(ignore_case = true, value_parser = build_format_parser::<ReportFormat>(), default_value = "text")]
    pub format: ReportFormat,
    /// Print only errors
    #[arg(short, long)]
    pub quiet: bool,
}
