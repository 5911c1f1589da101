//! Finds hints: additional options with which a rejected input can be read.
//!
//! A hint that reads the input in the wrong way is worse than none, so the generators propose only
//! candidates that keep what the file shows. [`Verifier::verify`] decides which of them work.
//!
//! | Generator | Proposes |
//! |---|---|
//! | [`walls`], [`terrain`] and [`endpoints`], combined in [`symbols`] | `--wall`, `--open`, `--start`, `--goal`, `--base` |
//! | [`layout`], with [`skip`] | `--skip`, `--cell-width` |
//! | `image` | The polarity of an image, or two of its doors |

mod endpoints;
#[cfg(feature = "pictures")]
mod image;
mod layout;
mod skip;
mod symbols;
mod terrain;
mod walls;

#[cfg(feature = "pictures")]
pub use image::find_image_hints;
pub use layout::add_layout_hints;
pub use symbols::find_symbol_hints;

use super::error::{ReadErrorKind, Result};
use super::hint::{Flag, Hint};
use super::input::{Input, read_only_maze};
use super::options::{End, ReadOptions};
use super::resolve::{ParsedText, Target, TextResolution, resolve_text};
use crate::geometry::Loc;

/// The maximum number of hints (suggested sets of flags) that one error lists.
const MAX_HINTS: usize = 4;

/// A loaded input, and the stages of reading that must succeed with the flags of a [`Hint`] for
/// that hint to be shown.
trait Pipeline {
    /// The result of the last stage of reading.
    type Output;

    /// Runs the stages of reading on this input with `options`, for `target`.
    fn run(&self, options: &ReadOptions, target: Target) -> Result<Self::Output>;
}

/// A UTF-8 source is split, parsed and resolved. It must still be one maze with `options`.
impl Pipeline for [u8] {
    type Output = TextResolution;

    fn run(&self, options: &ReadOptions, target: Target) -> Result<TextResolution> {
        match read_only_maze(&mut &*self, options)? {
            Input::Text { parsed, .. } => parsed?.run(options, target),
            _ => Err(ReadErrorKind::NotText.into()),
        }
    }
}

/// For a parsed text, only the walls and endpoints are resolved, so many hints can be tested at the
/// cost of one parse.
impl Pipeline for ParsedText {
    type Output = TextResolution;

    fn run(&self, options: &ReadOptions, target: Target) -> Result<TextResolution> {
        resolve_text(&self.grid, &self.metadata, options, target)
    }
}

/// The maze of an image is detected, and its endpoints are resolved.
#[cfg(feature = "pictures")]
impl Pipeline for crate::imaging::source_image::SourceImage {
    type Output = super::resolve::Endpoints;

    fn run(&self, options: &ReadOptions, target: Target) -> Result<Self::Output> {
        let maze = super::image::detect_maze(self, options, target)?;
        super::resolve::resolve_image_endpoints(&maze, options, target)
    }
}

/// Tests hints on an `input` that was rejected with `options`.
struct Verifier<'a, Source: ?Sized> {
    input: &'a Source,
    options: &'a ReadOptions,
    target: Target<'a>,
}

impl<Source: Pipeline + ?Sized> Verifier<'_, Source> {
    /// Returns the result of reading the input with `hint` applied, or `None` if that fails or
    /// `hint` cannot be appended to the options.
    ///
    /// `placeholder_cell` is substituted for each `ROW,COL` placeholder. If `placeholder_cell` is
    /// `None`, a hint that has a placeholder fails.
    fn verify(&self, hint: &Hint, placeholder_cell: Option<Loc>) -> Option<Source::Output> {
        if hint.flags.iter().any(|flag| flag.is_repeated_in(self.options)) {
            return None;
        }
        let mut flags = hint.flags.clone();
        for role in hint.missing_ends() {
            flags.push(Flag::Endpoint(role, End::Cell(placeholder_cell?)));
        }
        self.input.run(&self.options.with_flags(&flags), self.target).ok()
    }
}
