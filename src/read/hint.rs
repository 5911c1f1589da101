//! Hints: sets of options that resolve a read error, displayed as command-line flags.

use super::options::{AxisOrder, CellWidth, End, ReadOptions, Symbol};
use crate::geometry::Base;
use crate::model::Role;
use std::fmt;

/// Additional options with which a rejected maze can be read. It displays as shell-quoted flags.
///
/// ```
/// use mazesolve::{Puzzle, ReadOptions};
///
/// let text = "2 0\n1 3".as_bytes();
/// let mut options = ReadOptions::default();
/// let hint = &Puzzle::read(text, &options).unwrap_err().hints[0];
/// assert_eq!(hint.to_string(), "--wall 1 --start 2 --goal 3");
/// hint.add_to(&mut options);
/// assert!(Puzzle::read(text, &options).is_ok());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(alias = "suggestion")]
pub struct Hint {
    pub(super) flags: Vec<Flag>,
}

/// One command-line flag with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Flag {
    /// `--skip`, with a line count.
    Skip(usize),
    /// `--split yes` or `--split no`.
    Split(bool),
    /// `--cell-width`.
    CellWidth(CellWidth),
    /// `--axes`.
    Axes(AxisOrder),
    /// `--wall`.
    Wall(Symbol),
    /// `--open`.
    Open(Symbol),
    /// `--start` or `--goal`.
    Endpoint(Role, End),
    /// `--start ROW,COL` or `--goal ROW,COL`: the file lacks this endpoint, so the user chooses it.
    Placeholder(Role),
    /// `--base`.
    Base(Base),
}

impl Hint {
    /// Returns the roles of the endpoints that the file lacks. They display as the placeholder
    /// `ROW,COL`, and the caller has to supply them.
    pub fn missing_ends(&self) -> impl Iterator<Item = Role> {
        self.flags.iter().filter_map(|flag| match flag {
            Flag::Placeholder(role) => Some(*role),
            _ => None,
        })
    }

    /// Applies this hint to the `options` with which the maze was rejected. The
    /// [missing endpoints](Self::missing_ends) remain unset.
    #[doc(alias = "apply")]
    pub fn add_to(&self, options: &mut ReadOptions) {
        for flag in &self.flags {
            flag.apply_to(options);
        }
    }

    /// Returns the flags and their values as unquoted command-line arguments.
    pub fn to_arguments(&self) -> Vec<String> {
        self.flags.iter().flat_map(Flag::to_arguments).collect()
    }

    /// Returns true if this hint gives an endpoint by its row and column.
    pub(super) fn has_coordinates(&self) -> bool {
        self.flags.iter().any(|flag| matches!(flag, Flag::Endpoint(_, End::Cell(_))))
    }

    /// Returns true if the user has to supply an endpoint.
    pub(super) fn has_placeholder(&self) -> bool {
        self.missing_ends().next().is_some()
    }
}

impl Flag {
    /// Returns true if this flag takes a single value, and `options` already has a value for it.
    pub(super) fn is_repeated_in(&self, options: &ReadOptions) -> bool {
        match self {
            Self::Skip(_) => options.skip > 0,
            Self::CellWidth(_) => options.cell_width.is_some(),
            Self::Axes(_) => options.axes.is_some(),
            Self::Endpoint(Role::Start, _) | Self::Placeholder(Role::Start) => {
                options.start.is_some()
            }
            Self::Base(_) => options.base.is_some(),
            _ => false,
        }
    }

    /// Sets or extends the field of `options` that corresponds to this flag.
    fn apply_to(&self, options: &mut ReadOptions) {
        match self.clone() {
            Self::Skip(line_count) => options.skip = line_count,
            Self::Split(split) => options.split = Some(split),
            Self::CellWidth(width) => options.cell_width = Some(width),
            Self::Axes(order) => options.axes = Some(order),
            Self::Wall(symbol) => options.walls.push(symbol),
            Self::Open(symbol) => options.open.push(symbol),
            Self::Endpoint(Role::Start, start) => options.start = Some(start),
            Self::Endpoint(Role::Goal, goal) => options.goals.push(goal),
            Self::Placeholder(_) => {}
            Self::Base(base) => options.base = Some(base),
        }
    }
}

impl ReadOptions {
    /// Returns a copy of these options with `flags` applied.
    pub(super) fn with_flags(&self, flags: &[Flag]) -> Self {
        let mut options = self.clone();
        for flag in flags {
            flag.apply_to(&mut options);
        }
        options
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<_> =
            self.to_arguments().iter().map(|argument| quote_for_shell(argument)).collect();
        f.write_str(&words.join(" "))
    }
}

impl Flag {
    /// Returns the name of this flag and its unquoted value.
    fn to_arguments(&self) -> [String; 2] {
        let (name, value): (&dyn fmt::Display, _) = match self {
            Self::Skip(line_count) => (&"skip", line_count.to_string()),
            Self::Split(split) => (&"split", if *split { "yes" } else { "no" }.into()),
            Self::CellWidth(width) => (&"cell-width", width.to_string()),
            Self::Axes(order) => (&"axes", order.to_string()),
            Self::Wall(symbol) => (&"wall", symbol.name().into()),
            Self::Open(symbol) => (&"open", symbol.name().into()),
            Self::Endpoint(role, End::Cell(loc)) => (role, format!("{},{}", loc.row, loc.col)),
            Self::Endpoint(role, End::Symbol(symbol)) => (role, symbol.clone()),
            Self::Endpoint(role, End::Edge) => (role, "edge".into()),
            Self::Endpoint(role, End::Corner) => (role, "corner".into()),
            Self::Placeholder(role) => (role, "ROW,COL".into()),
            Self::Base(base) => (&"base", base.to_string()),
        };
        [format!("--{name}"), value]
    }
}

/// Returns `argument` as one word of a POSIX shell, in single quotes if it needs them.
fn quote_for_shell(argument: &str) -> String {
    let is_literal = |character: char| character.is_alphanumeric() || "-+._,".contains(character);
    // A lone comma is quoted so that it does not look like punctuation.
    if argument.chars().all(is_literal) && argument != "," {
        argument.into()
    } else {
        format!("'{}'", argument.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hint_displays_as_shell_quoted_flags() {
        let flags =
            vec![Flag::Wall("#".into()), Flag::Open("'".into()), Flag::Placeholder(Role::Goal)];
        assert_eq!(Hint { flags }.to_string(), r"--wall '#' --open ''\''' --goal ROW,COL");
    }
}
