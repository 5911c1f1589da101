//! [`Output`], the buffered destination of a command's results.

use super::file::{self, ReplacementFile};
use super::is_stdout_colored;
use super::progress::{Progress, ProgressGuard};
use crate::cli::OutputArgs;
use crate::cli::input::{Input, format_path};
use crate::cli::message::{Message, Result, ensure_usage};
use clap::ColorChoice;
use same_file::Handle;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::Path;

/// The capacity of the output buffer.
const BUFFER_BYTES: usize = 32 << 10;

/// The writer that [`Output::write_with`] passes to its callback.
pub type BufferedSink = BufWriter<Sink>;

/// The target of the writes.
enum Destination {
    /// Standard output, a device or a pipe, where writes take effect immediately.
    Stream(Box<dyn Write>),
    /// A regular file, where writes take effect on commit.
    File(ReplacementFile),
}

/// An unbuffered writer that records a broken pipe.
///
/// The image encoders wrap I/O errors in their own types, which hides the error kind from callers.
pub struct Sink {
    destination: Destination,
    is_pipe_broken: bool,
}

impl Sink {
    /// Applies `operation` to the destination, and records whether it failed with a broken pipe.
    fn forward_operation<T>(
        &mut self,
        operation: impl FnOnce(&mut dyn Write) -> io::Result<T>,
    ) -> io::Result<T> {
        let result = match &mut self.destination {
            Destination::Stream(stream) => operation(stream),
            Destination::File(file) => operation(file),
        };
        result.inspect_err(|error| self.is_pipe_broken |= error.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.forward_operation(|destination| destination.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.forward_operation(|destination| destination.flush())
    }
}

/// Standard output or the file of `-o`, and the progress bar that may share its terminal.
pub struct Output {
    progress_guard: ProgressGuard,
    writer: BufferedSink,
    /// The name of the destination in error messages.
    display_name: String,
    pub(super) is_terminal: bool,
    pub(super) has_color: bool,
    /// The value of `--cell-size`.
    pub(super) cell_size: Option<NonZeroUsize>,
}

impl Output {
    /// Returns an output with no color and no progress bar.
    fn new(destination: Destination, display_name: String, is_terminal: bool) -> Self {
        let sink = Sink { destination, is_pipe_broken: false };
        Self {
            progress_guard: ProgressGuard { progress: Progress::disabled() },
            writer: BufWriter::with_capacity(BUFFER_BYTES, sink),
            display_name,
            is_terminal,
            has_color: false,
            cell_size: None,
        }
    }

    /// Opens standard output, without color.
    ///
    /// # Errors
    ///
    /// Fails if its file descriptor cannot be duplicated.
    pub fn open_stdout() -> Result<Self> {
        let stream = open_unbuffered_stdout()
            .map_err(|error| Message::from_write_error("stdout", &error))?;
        let is_terminal = io::stdout().is_terminal();
        Ok(Self::new(Destination::Stream(stream), "stdout".into(), is_terminal))
    }

    /// Returns an output that discards all data, like `/dev/null`.
    pub fn null() -> Self {
        Self::new(Destination::Stream(Box::new(io::sink())), String::new(), false)
    }

    /// Opens the destination that `args` selects.
    ///
    /// # Errors
    ///
    /// Fails if the destination is not writable, or is the same file as one of `inputs`.
    pub fn open(args: &OutputArgs, inputs: &[Input]) -> Result<Self> {
        let Some(path) = args.path() else {
            let has_color = is_stdout_colored(args.color);
            return Ok(Self { has_color, cell_size: args.cell_size, ..Self::open_stdout()? });
        };
        let name = format_path(path);
        ensure_usage(
            !is_input_file(path, inputs),
            format_args!("-o {name} is an input, and would be overwritten"),
            "pass another file to -o",
        )?;
        let convert_error = |error| Message::from_write_error(&name, &error);
        let mut output = if let Some(stream) = file::open_stream(path) {
            let stream = stream.map_err(convert_error)?;
            let is_terminal = stream.is_terminal();
            Self::new(Destination::Stream(Box::new(stream)), name, is_terminal)
        } else {
            let file = ReplacementFile::open(path).map_err(convert_error)?;
            Self::new(Destination::File(file), name, false)
        };
        output.has_color = args.color == ColorChoice::Always;
        output.cell_size = args.cell_size;
        Ok(output)
    }

    /// Starts the progress bar and returns a handle to it. The bar is erased when `self` is
    /// finished or dropped.
    ///
    /// No bar is shown if `is_quiet`, or if one of `inputs` is typed at the terminal.
    pub fn start_progress(&mut self, inputs: &[Input], is_quiet: bool) -> Progress {
        let is_interactive =
            inputs.iter().any(|input| input.is_stdin()) && io::stdin().is_terminal();
        if !is_quiet && !is_interactive {
            self.progress_guard = ProgressGuard { progress: Progress::spawn() };
        }
        self.progress_guard.progress.clone()
    }

    /// Returns true if the destination is a pipe whose reader has closed it.
    pub fn is_closed(&self) -> bool {
        self.writer.get_ref().is_pipe_broken
    }

    /// Calls `write` with the buffered writer. On a terminal, the progress bar is hidden during the
    /// call and the buffer is flushed after the call.
    ///
    /// # Errors
    ///
    /// Returns the error of `write` or of the flush, except for a broken pipe.
    pub fn write_with(
        &mut self,
        write: impl FnOnce(&mut BufferedSink) -> io::Result<()>,
    ) -> Result<()> {
        let writer = &mut self.writer;
        let result = if self.is_terminal {
            self.progress_guard.progress.suspend(|| write(writer).and_then(|()| writer.flush()))
        } else {
            write(writer)
        };
        if self.is_closed() {
            return Ok(());
        }
        result.map_err(|error| Message::from_write_error(&self.display_name, &error))
    }

    /// Flushes the buffer and commits the file of `-o`. Without this call, the file is not
    /// replaced.
    ///
    /// # Errors
    ///
    /// Fails if the flush or the commit fails, except for a broken pipe.
    pub fn finish(mut self) -> Result<()> {
        self.write_with(|writer| writer.flush())?;
        let (sink, _unwritten_bytes) = self.writer.into_parts();
        match sink.destination {
            Destination::File(file) => {
                file.commit().map_err(|error| Message::from_write_error(&self.display_name, &error))
            }
            Destination::Stream(_) => Ok(()),
        }
    }
}

/// Returns true if `path` is the same file as one of `inputs`.
///
/// Only regular files are compared, because opening a named pipe blocks until it has a writer.
fn is_input_file(path: &Path, inputs: &[Input]) -> bool {
    let open_handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(output_handle) = open_handle(path) else { return false };
    inputs.iter().any(|input| {
        let input_handle =
            if input.is_stdin() { Handle::stdin().ok() } else { open_handle(input.path()) };
        input_handle.as_ref() == Some(&output_handle)
    })
}

/// Returns standard output without the line buffering of [`io::Stdout`], which would scan every
/// block for a newline.
#[cfg(unix)]
fn open_unbuffered_stdout() -> io::Result<Box<dyn Write>> {
    use std::os::fd::AsFd;
    Ok(Box::new(std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?)))
}

#[cfg(not(unix))]
fn open_unbuffered_stdout() -> io::Result<Box<dyn Write>> {
    Ok(Box::new(io::stdout()))
}
