//! A progress bar on standard error, shown only on a terminal and after [`DISPLAY_DELAY`].

use super::is_dumb_terminal;
use crate::cli::message::is_stderr_interactive;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::Read;
use std::time::Duration;

/// The time until the progress bar appears, so that a quick command shows none.
const DISPLAY_DELAY: Duration = Duration::from_secs(1);
/// The time between two redraws of the progress bar.
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// The owner of a progress bar. Dropping it erases the bar, even if handles to it remain.
pub(super) struct ProgressGuard {
    pub progress: Progress,
}

impl Drop for ProgressGuard {
    fn drop(&mut self) {
        if let Some(bar) = &self.progress.bar {
            bar.finish_and_clear();
        }
    }
}

/// A shared handle to the progress bar of an [`Output`](super::Output).
#[derive(Clone)]
pub struct Progress {
    /// The progress bar, or `None` if progress is not displayed.
    bar: Option<ProgressBar>,
}

impl Progress {
    /// Returns a handle that displays nothing.
    pub fn disabled() -> Self {
        Self { bar: None }
    }

    /// Creates a bar and spawns the thread that redraws it. Returns a disabled handle if standard
    /// error cannot display a bar, or if the thread cannot be spawned.
    pub(super) fn spawn() -> Self {
        if !is_stderr_interactive() || is_dumb_terminal() {
            return Self::disabled();
        }
        let bar = ProgressBar::hidden();
        let weak_bar = bar.downgrade();
        let redraw_thread = std::thread::Builder::new().spawn(move || {
            let get_active_bar = || weak_bar.upgrade().filter(|bar| !bar.is_finished());
            std::thread::sleep(DISPLAY_DELAY);
            if let Some(bar) = get_active_bar() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            while let Some(bar) = get_active_bar() {
                bar.tick();
                std::thread::sleep(REDRAW_INTERVAL);
            }
        });
        Self { bar: redraw_thread.is_ok().then_some(bar) }
    }

    /// Resets the bar for a stage of `step_count` steps, or shows a spinner if `step_count` is
    /// `None`.
    pub fn begin_stage(&self, label: &'static str, step_count: Option<u64>) {
        let Some(bar) = &self.bar else { return };
        let template = if step_count.is_some() {
            "{msg} {wide_bar} {percent}% {elapsed}"
        } else {
            "{spinner} {msg} {elapsed}"
        };
        bar.set_style(ProgressStyle::with_template(template).expect("both templates are valid"));
        bar.update(|state| {
            state.set_len(step_count.unwrap_or(0));
            state.set_pos(0);
        });
        bar.set_message(label);
    }

    /// Advances the bar by one step.
    pub fn increment(&self) {
        if let Some(bar) = &self.bar {
            bar.inc(1);
        }
    }

    /// Begins the "reading" stage, and returns `reader` wrapped so that each byte is one step.
    ///
    /// `query_size` returns the total number of bytes. It is called only if the bar is enabled.
    pub fn wrap_reader(
        &self,
        reader: Box<dyn Read + Send>,
        query_size: impl FnOnce() -> Option<u64>,
    ) -> Box<dyn Read + Send> {
        let Some(bar) = &self.bar else { return reader };
        self.begin_stage("reading", query_size());
        Box::new(bar.wrap_read(reader))
    }

    /// Hides the bar while `print` writes to the terminal, and returns the result of `print`.
    ///
    /// The bar is locked during the call, so `print` must not use the bar.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
