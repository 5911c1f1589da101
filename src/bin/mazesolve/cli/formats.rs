//! The values of `--format` for each command, and value parsers for enums.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use mazesolve::{Algorithm, UnknownNameError};
use std::str::FromStr;

/// The set of `--format` values that one command accepts.
pub trait Format: Copy + PartialEq + Send + Sync + 'static {
    /// Each name and its format. The first entry is the default.
    const CHOICES: &[(&str, Self)];
    /// The alternative names, which the help does not list, and their formats.
    const ALIASES: &[(&str, Self)] = &[];

    /// Returns the format called `name`, ignoring ASCII case.
    fn from_name(name: &str) -> Option<Self> {
        Self::CHOICES
            .iter()
            .chain(Self::ALIASES)
            .find(|(choice_name, _)| choice_name.eq_ignore_ascii_case(name))
            .map(|&(_, format)| format)
    }

    /// Returns the name of this format in [`Self::CHOICES`].
    fn name(self) -> &'static str {
        Self::CHOICES.iter().find(|&&(_, format)| format == self).map_or("", |&(name, _)| name)
    }

    /// Returns the format that applies if neither `--format` nor a file extension selects one.
    fn default_format() -> Self {
        let (_, format) = Self::CHOICES[0];
        format
    }
}

/// Returns a clap value parser that accepts the names in `F::CHOICES`.
pub fn build_format_parser<F: Format>() -> impl TypedValueParser<Value = F> {
    let choices = F::CHOICES.iter().map(|&(name, _)| PossibleValue::new(name));
    let aliases = F::ALIASES.iter().map(|&(name, _)| PossibleValue::new(name).hide(true));
    PossibleValuesParser::new(choices.chain(aliases))
        .try_map(|name| F::from_name(&name).ok_or("unknown format"))
}

/// Returns a clap value parser for the library enum `T`. It accepts only `names`, and lists them
/// in help and completions.
pub fn build_enum_parser<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = UnknownNameError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// Returns a clap value parser for `--algo`, which also accepts `a*`.
pub fn build_algorithm_parser() -> impl TypedValueParser<Value = Algorithm> {
    let choices = Algorithm::NAMES.iter().map(PossibleValue::new);
    PossibleValuesParser::new(choices.chain([PossibleValue::new("a*").hide(true)]))
        .try_map(|name| name.replace('*', "star").parse::<Algorithm>())
}

/// A format that prints one route per line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineFormat {
    /// The coordinates of every cell.
    Cells,
    /// The direction of every move.
    Moves,
    /// The length only.
    Length,
    /// A JSON object.
    Json,
}

/// A format in which a [`Scene`](mazesolve::write::Scene) can be rendered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RenderFormat {
    /// A grid of text characters.
    Grid,
    Svg,
    Png,
}

/// The output format of the default command, which solves mazes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SolveFormat {
    /// One route per line.
    Line(LineFormat),
    /// The number of routes.
    Count,
    /// One line per step of the search.
    Trace,
    /// The maze with its route.
    Rendered(RenderFormat),
    /// An animation of the search.
    Gif,
}

impl Format for SolveFormat {
    const CHOICES: &[(&str, Self)] = &[
        ("route", Self::Line(LineFormat::Cells)),
        ("moves", Self::Line(LineFormat::Moves)),
        ("length", Self::Line(LineFormat::Length)),
        ("json", Self::Line(LineFormat::Json)),
        ("count", Self::Count),
        ("trace", Self::Trace),
        ("grid", Self::Rendered(RenderFormat::Grid)),
        ("svg", Self::Rendered(RenderFormat::Svg)),
        ("png", Self::Rendered(RenderFormat::Png)),
        ("gif", Self::Gif),
    ];
    const ALIASES: &[(&str, Self)] = &[("path", Self::Line(LineFormat::Cells))];
}

/// The output format of `convert` and `generate`, which write a maze without a route.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MazeFormat {
    /// Rows of `1` for wall and `0` for floor.
    Digits,
    /// A text grid or an image.
    Rendered(RenderFormat),
}

impl Format for MazeFormat {
    const CHOICES: &[(&str, Self)] = &[
        ("digits", Self::Digits),
        ("grid", Self::Rendered(RenderFormat::Grid)),
        ("svg", Self::Rendered(RenderFormat::Svg)),
        ("png", Self::Rendered(RenderFormat::Png)),
    ];
}

/// The output format of `distances`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DistanceFormat {
    Text,
    Json,
    HeatMap(RenderFormat),
}

impl Format for DistanceFormat {
    const CHOICES: &[(&str, Self)] = &[
        ("text", Self::Text),
        ("json", Self::Json),
        ("grid", Self::HeatMap(RenderFormat::Grid)),
        ("svg", Self::HeatMap(RenderFormat::Svg)),
        ("png", Self::HeatMap(RenderFormat::Png)),
    ];
}

/// The output format of `check` and `inspect`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReportFormat {
    Text,
    Json,
}

impl Format for ReportFormat {
    const CHOICES: &[(&str, Self)] = &[("text", Self::Text), ("json", Self::Json)];
}
