//! Converts the error types of the library to a [`Message`].

use super::message::{Message, MessageKind};
use mazesolve::{Diagnostic, Hint, ParseError, Position, ReadError};
use std::io;

/// An error in one input: a maze, a query list or an answer.
pub trait InputError: From<io::Error> {
    /// Returns the position of the error in the input, if it has one.
    fn position(&self) -> Option<Position>;
    /// Returns the cause, which provides the message and the help text.
    fn kind(&self) -> &dyn Diagnostic;
    /// Returns the alternative sets of flags that would make the input readable.
    fn hints(&self) -> &[Hint];
    /// Returns true if the input violates its format, and is not merely ambiguous.
    fn is_malformed(&self) -> bool {
        true
    }
}

impl InputError for ReadError {
    fn position(&self) -> Option<Position> {
        self.position
    }

    fn kind(&self) -> &dyn Diagnostic {
        &self.kind
    }

    fn hints(&self) -> &[Hint] {
        &self.hints
    }

    fn is_malformed(&self) -> bool {
        self.kind.is_malformed()
    }
}

impl<Kind: Diagnostic + From<mazesolve::TextError>> InputError for ParseError<Kind> {
    fn position(&self) -> Option<Position> {
        self.position
    }

    fn kind(&self) -> &dyn Diagnostic {
        &self.kind
    }

    fn hints(&self) -> &[Hint] {
        &[]
    }
}

/// Returns `error` as a message with its position, and with its hints or else its help text.
pub fn convert_input_error(error: &impl InputError) -> Message {
    let kind = error.kind();
    let message =
        Message::new(MessageKind::Input(kind.code()), kind).with_position(error.position());
    match (error.hints(), kind.help()) {
        ([], None) => message,
        ([], Some(help)) => message.with_help(help),
        (hints, _) => {
            let alternative = if error.is_malformed() { "correct the file, or " } else { "" };
            message
                .with_help(format_args!("{alternative}add one of these lines to the command"))
                .with_hints(hints)
        }
    }
}
