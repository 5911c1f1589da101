//! Exit statuses and crash handling.

use super::message::Message;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

/// The exit code that the Rust runtime uses after an unwinding panic.
const PANIC_EXIT_CODE: i32 = 101;

/// Whether a caught signal terminates the process immediately.
///
/// It is false while cleanup is pending: restoring the terminal, or committing the output file.
pub static IMMEDIATE_SIGNAL_EXIT: LazyLock<Arc<AtomicBool>> =
    LazyLock::new(|| Arc::new(true.into()));

/// The exit status of the process. With several inputs, it is the maximum of their statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    /// A route exists, the answer is valid, or a command without a verdict completed.
    Success = 0,
    /// No route exists, or the answer is invalid.
    Negative = 1,
    /// Invalid input, invalid usage or an I/O error.
    Error = 2,
}

impl ExitStatus {
    /// Returns [`Self::Success`] if `is_success`, and [`Self::Negative`] otherwise.
    pub fn from_success(is_success: bool) -> Self {
        if is_success { Self::Success } else { Self::Negative }
    }
}

impl From<ExitStatus> for ExitCode {
    fn from(status: ExitStatus) -> Self {
        Self::from(status as u8)
    }
}

/// Prints `error` to stderr, and returns [`ExitStatus::Error`].
pub fn report_error(error: &Message) -> ExitStatus {
    error.print();
    ExitStatus::Error
}

/// Makes an allocation failure exit with [`ExitStatus::Error`], and a panic with
/// [`PANIC_EXIT_CODE`].
///
/// On an allocation failure the standard library prints a message and aborts. A `SIGABRT` handler
/// is the only hook for that which needs no `unsafe`.
pub fn install_crash_handlers() {
    let _ = signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGABRT,
        ExitStatus::Error as i32,
        IMMEDIATE_SIGNAL_EXIT.clone(),
    );
    // A panic is a bug. If it aborted too, its status would be that of invalid input.
    let previous_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic_info| {
        previous_hook(panic_info);
        std::process::exit(PANIC_EXIT_CODE);
    }));
}
