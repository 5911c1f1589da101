//! The error types that all text parsers share.

use super::position::Position;
use std::io;

/// An error kind with a machine-readable code, which can tell the user how to resolve it.
pub trait Diagnostic: std::error::Error {
    /// Returns the kebab-case identifier of this kind, such as `row-length-mismatch`. Unlike the
    /// message, it is stable across releases.
    fn code(&self) -> &'static str;

    /// Returns what to change in the input or in the options, if there is a remedy.
    fn help(&self) -> Option<String>;
}

/// An error of type `Kind` in a query list or in an answer, with its position.
#[derive(Debug, thiserror::Error)]
#[error("{}{kind}", position.map_or(String::new(), |position| format!("{position}: ")))]
#[non_exhaustive]
pub struct ParseError<Kind> {
    /// The position of the error, or `None` if it concerns the whole input.
    pub position: Option<Position>,
    /// The cause.
    pub kind: Kind,
}

impl<Kind> ParseError<Kind> {
    /// Returns an error of `kind` at `position`.
    pub(crate) fn new(kind: Kind, position: Option<Position>) -> Self {
        Self { position, kind }
    }
}

impl<Kind: From<TextError>> From<TextError> for ParseError<Kind> {
    fn from(error: TextError) -> Self {
        Self::new(error.into(), None)
    }
}

impl<Kind: From<TextError>> From<io::Error> for ParseError<Kind> {
    fn from(error: io::Error) -> Self {
        TextError::Io(error).into()
    }
}

/// An I/O error or an exceeded size limit, independent of the format of the text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// The underlying reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The text is far longer than its number of cells or moves can require.
    #[error("too much text: the limit is 16 MiB plus 128 bytes per cell of the maze")]
    ExcessText,
    /// A line, or a file that must be buffered whole, exceeds the buffer limit.
    #[error(
        "too large: a line or a source file exceeds the limit of 1 GiB (80 MB for packed cells)"
    )]
    LineTooLong,
}

impl Diagnostic for TextError {
    fn code(&self) -> &'static str {
        match self {
            Self::Io(_) => "io",
            Self::ExcessText => "excess-text",
            Self::LineTooLong => "line-too-long",
        }
    }

    fn help(&self) -> Option<String> {
        let help = match self {
            Self::Io(error) if error.kind() == io::ErrorKind::NotFound => {
                "check the file name and its directory"
            }
            Self::ExcessText => "remove the comments and empty lines",
            Self::LineTooLong => "write the maze as plain rows, one per line",
            Self::Io(_) => return None,
        };
        Some(help.into())
    }
}
