//! [`Message`], the type of every error and note that is written to stderr.

use super::input::{Input, format_index_member, format_maze_name, format_path};
use clap::ValueEnum;
use mazesolve::__private::format_json_string;
use mazesolve::{Hint, Position};
use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::OnceLock;

/// The value of `--error-format`. Until it is set, messages are human-readable.
static ERROR_FORMAT: OnceLock<ErrorFormat> = OnceLock::new();

/// A result whose error type defaults to [`Message`].
pub type Result<T, E = Message> = std::result::Result<T, E>;

/// The format of the messages on stderr.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ErrorFormat {
    #[default]
    Human,
    Json,
}

impl ErrorFormat {
    /// Makes this the format of all later messages. Only the first call has an effect.
    pub fn install(self) {
        let _ = ERROR_FORMAT.set(self);
    }

    /// Returns the installed format.
    pub fn current() -> Self {
        ERROR_FORMAT.get().copied().unwrap_or_default()
    }
}

/// Returns true if a person reads stderr, so that it may show progress and summaries.
pub fn is_stderr_interactive() -> bool {
    ErrorFormat::current() == ErrorFormat::Human && io::stderr().is_terminal()
}

/// The cause of a [`Message`].
#[derive(Clone, Copy, Debug)]
pub enum MessageKind {
    /// An error in an input, with its [`Diagnostic::code`](mazesolve::Diagnostic::code).
    Input(&'static str),
    /// The arguments are invalid or conflict.
    Usage,
    /// The output cannot be written.
    Io,
    OutOfMemory,
    /// A panic or another crash.
    Internal,
    /// `--thin` was passed for a maze that is not a grid of rooms with walls between them.
    NoRooms,
    /// `-f count` exceeded a limit.
    CountLimitExceeded,
    /// No generated maze satisfied `--min-length`.
    MinLengthNotReached,
    NoRoute,
    /// The report of `--stats`.
    Stats,
    /// A summary or a seed, which only an interactive stderr receives.
    Summary,
}

impl MessageKind {
    /// Returns the stable identifier that `docs/scripting.md` lists.
    fn code(&self) -> &'static str {
        match self {
            Self::Input(code) => code,
            Self::Usage => "usage",
            Self::Io => "io",
            Self::OutOfMemory => "out-of-memory",
            Self::Internal => "internal-error",
            Self::NoRooms => "no-rooms",
            Self::CountLimitExceeded => "count-limit-exceeded",
            Self::MinLengthNotReached => "min-length-not-reached",
            Self::NoRoute => "no-route",
            Self::Stats => "stats",
            Self::Summary => "summary",
        }
    }

    /// Returns true for a failure, and false for a note about a result.
    fn is_error(self) -> bool {
        !matches!(self, Self::NoRoute | Self::Stats | Self::Summary)
    }
}

/// An error or a note. It displays in the human-readable format.
#[derive(Debug)]
pub struct Message(Box<MessageFields>);

#[derive(Debug)]
struct MessageFields {
    kind: MessageKind,
    text: String,
    /// The input that the message concerns.
    file: Option<PathBuf>,
    /// The index of the maze that the message concerns, if `file` has several.
    maze_index: Option<usize>,
    position: Option<Position>,
    /// What the user can change. If there are `hints`, this text introduces the hints.
    help: Option<String>,
    hints: Vec<Hint>,
}

impl Message {
    /// Returns a message without a file. Any part of `text` that the user wrote must be escaped.
    pub fn new(kind: MessageKind, text: impl Display) -> Self {
        let text = text.to_string();
        let hints = Vec::new();
        Self(Box::new(MessageFields {
            kind,
            text,
            file: None,
            maze_index: None,
            position: None,
            help: None,
            hints,
        }))
    }

    /// Returns an error in the arguments, with `help` on how to correct it.
    pub fn from_usage_error(text: impl Display, help: impl Display) -> Self {
        Self::new(MessageKind::Usage, text).with_help(help)
    }

    /// Returns the `error` of a write to `destination_name`.
    pub fn from_write_error(destination_name: &str, error: &io::Error) -> Self {
        Self::new(MessageKind::Io, format_args!("cannot write {destination_name}: {error}"))
    }

    pub fn with_input(mut self, input: Input) -> Self {
        self.0.file = Some(input.path().into());
        self.0.maze_index = input.maze_index;
        self
    }

    pub fn with_position(mut self, position: Option<Position>) -> Self {
        self.0.position = position;
        self
    }

    pub fn with_help(mut self, help: impl Display) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    pub fn with_hints(mut self, hints: &[Hint]) -> Self {
        self.0.hints = hints.into();
        self
    }

    /// Writes the message to stderr, in the [current](ErrorFormat::current) format.
    ///
    /// Unlike `eprintln!`, this does not panic if stderr is closed or its device is full.
    pub fn print(&self) {
        let text = match ErrorFormat::current() {
            ErrorFormat::Human => self.to_string(),
            ErrorFormat::Json => self.to_json(),
        };
        let _ = io::stderr().write_all((text + "\n").as_bytes());
    }

    /// Returns the message as a JSON object on one line.
    fn to_json(&self) -> String {
        let MessageFields { kind, text, file, maze_index, position, help, hints } = &*self.0;
        let index = format_index_member(*maze_index);
        let [file, line, column, help] = [
            file.as_ref().map(|path| format_json_string(&path.to_string_lossy())),
            position.map(|position| position.line.to_string()),
            position.and_then(|position| position.column).map(|column| column.to_string()),
            help.as_deref().map(format_json_string),
        ]
        .map(|value| value.unwrap_or_else(|| "null".into()));
        let format_hint = |hint: &Hint| {
            let arguments: Vec<_> =
                hint.to_arguments().iter().map(|argument| format_json_string(argument)).collect();
            format!("[{}]", arguments.join(","))
        };
        let hints = hints.iter().map(format_hint).collect::<Vec<_>>().join(",");
        let level = if kind.is_error() { "error" } else { "note" };
        let (code, message) = (kind.code(), format_json_string(text));
        format!(
            r#"{{"file":{file}{index},"level":"{level}","code":"{code}","message":{message},"line":{line},"column":{column},"help":{help},"hints":[{hints}]}}"#
        )
    }
}

/// Prints `FILE:LINE:COLUMN: text`, followed by the help text and one line for each hint.
impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let MessageFields { kind, text, file, maze_index, position, help, hints } = &*self.0;
        if kind.is_error() {
            f.write_str("mazesolve: ")?;
        }
        let format_name = |path| format_maze_name(path, *maze_index);
        match (file.as_deref(), position) {
            // Editors parse `FILE:LINE`, so the index of the maze cannot be part of it.
            (Some(path), Some(position)) if maze_index.is_some() => {
                write!(f, "{}:{position}: {text} (in {})", format_path(path), format_name(path))
            }
            (Some(path), Some(position)) => write!(f, "{}:{position}: {text}", format_path(path)),
            (Some(path), None) => write!(f, "{}: {text}", format_name(path)),
            (None, _) => f.write_str(text),
        }?;
        if let Some(help) = help {
            write!(f, "\n  hint: {help}{}", if hints.is_empty() { "" } else { ":" })?;
        }
        hints.iter().try_for_each(|hint| write!(f, "\n    {hint}"))
    }
}

/// Checks a condition on the arguments.
///
/// # Errors
///
/// Returns a usage error with `text` and `help` unless `is_valid`.
pub fn ensure_usage(is_valid: bool, text: impl Display, help: impl Display) -> Result<()> {
    if is_valid { Ok(()) } else { Err(Message::from_usage_error(text, help)) }
}
