//! The terminal's alternate screen and raw mode. Both are restored on drop, on a panic and on a
//! signal.

use crate::cli::exit::IMMEDIATE_SIGNAL_EXIT;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use signal_hook::consts::*;
use signal_hook::{flag, low_level};
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// The catchable signals whose default action terminates or stops the process.
#[cfg(unix)]
const HANDLED_SIGNALS: &[i32] = &[
    SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGUSR1, SIGUSR2, SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU,
    SIGXFSZ, SIGABRT, SIGTSTP,
];
#[cfg(not(unix))]
const HANDLED_SIGNALS: &[i32] = TERM_SIGNALS;
/// The maximum time between two checks for a pending signal.
const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(20);
/// The minimum timeout of a key poll. With a timeout of zero, crossterm reads no input.
const MIN_KEY_POLL_TIMEOUT: Duration = Duration::from_millis(1);

/// A request to the animation player, from a key press or a terminal event.
pub enum PlaybackCommand {
    TogglePause,
    /// Advance by one step, and pause.
    SingleStep,
    SpeedUp,
    SlowDown,
    Quit,
    /// The window was resized, or the process resumed after a stop signal.
    Redraw,
}

/// A guard that keeps the terminal on its alternate screen and, if possible, in raw mode.
pub struct AlternateScreen {
    /// The number of a signal that has been received but not handled, or 0.
    pending_signal: Arc<AtomicUsize>,
    /// Whether the terminal is in raw mode. Keys are read only in raw mode.
    is_raw_mode: bool,
}

impl AlternateScreen {
    /// Installs the signal and panic handlers, and switches to the alternate screen.
    ///
    /// # Errors
    ///
    /// Fails if a handler cannot be installed or the terminal cannot be written.
    pub fn enter() -> io::Result<Self> {
        let mut screen = Self { pending_signal: Arc::default(), is_raw_mode: false };
        for &signal in HANDLED_SIGNALS {
            flag::register_conditional_default(signal, IMMEDIATE_SIGNAL_EXIT.clone())?;
            flag::register_usize(signal, screen.pending_signal.clone(), signal as usize)?;
        }
        // A panic exits the process without running destructors.
        let previous_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic_info| {
            restore_terminal();
            previous_hook(panic_info);
        }));
        screen.configure_terminal()?;
        Ok(screen)
    }

    /// Defers signals, enables raw mode and the alternate screen, and hides the cursor.
    fn configure_terminal(&mut self) -> io::Result<()> {
        IMMEDIATE_SIGNAL_EXIT.store(false, SeqCst);
        self.is_raw_mode = terminal::enable_raw_mode().is_ok();
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)
    }

    /// Overwrites the top of the screen with `lines`.
    ///
    /// # Errors
    ///
    /// Fails if the terminal cannot be written.
    pub fn draw_lines(&mut self, lines: &[String]) -> io::Result<()> {
        let mut frame = Vec::new();
        for (line_index, line) in lines.iter().enumerate() {
            queue!(frame, MoveTo(0, line_index as u16))?;
            write!(frame, "{line}{}", Clear(ClearType::UntilNewLine))?;
        }
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }

    /// Returns the next command, or `None` if `deadline` passes first.
    ///
    /// On a signal, this restores the terminal and then performs the signal's default action.
    ///
    /// # Errors
    ///
    /// Fails if the terminal is closed or cannot be read.
    pub fn wait_for_command(
        &mut self,
        deadline: Option<Instant>,
    ) -> io::Result<Option<PlaybackCommand>> {
        loop {
            if let signal @ 1.. = self.pending_signal.swap(0, SeqCst) {
                restore_terminal();
                low_level::emulate_default_handler(signal as i32)?;
                // Execution continues here only if the process was stopped and then resumed.
                self.configure_terminal()?;
                return Ok(Some(PlaybackCommand::Redraw));
            }
            // A process outside the terminal's session receives no SIGHUP when the terminal closes.
            if !io::stdout().is_terminal() {
                return Err(io::Error::other("it was closed"));
            }
            let timeout = deadline.map_or(SIGNAL_POLL_INTERVAL, |deadline| {
                deadline.saturating_duration_since(Instant::now()).min(SIGNAL_POLL_INTERVAL)
            });
            if !self.is_raw_mode {
                std::thread::sleep(timeout);
            } else if event::poll(timeout.max(MIN_KEY_POLL_TIMEOUT))?
                && let Some(command) = self.translate_event(event::read()?)
            {
                return Ok(Some(command));
            }
            if timeout.is_zero() && self.pending_signal.load(SeqCst) == 0 {
                return Ok(None);
            }
        }
    }

    /// Returns the command that is bound to `event`, if any.
    ///
    /// In raw mode the terminal generates no signals, so Ctrl-C, Ctrl-Z and Ctrl-\ are recorded
    /// here as pending signals.
    fn translate_event(&self, event: Event) -> Option<PlaybackCommand> {
        let Some(key) = event.as_key_press_event() else {
            return matches!(event, Event::Resize(..)).then_some(PlaybackCommand::Redraw);
        };
        let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
        let signal = match key.code {
            KeyCode::Char('c') if has_control => SIGINT,
            #[cfg(unix)]
            KeyCode::Char('z') if has_control => SIGTSTP,
            // Ctrl-4 and Ctrl-\ send the same byte.
            #[cfg(unix)]
            KeyCode::Char('4' | '\\') if has_control => SIGQUIT,
            KeyCode::Char(' ') => return Some(PlaybackCommand::TogglePause),
            KeyCode::Right => return Some(PlaybackCommand::SingleStep),
            KeyCode::Char('+' | '=') => return Some(PlaybackCommand::SpeedUp),
            KeyCode::Char('-') => return Some(PlaybackCommand::SlowDown),
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Some(PlaybackCommand::Quit),
            _ => return None,
        };
        self.pending_signal.store(signal as usize, SeqCst);
        None
    }
}

impl Drop for AlternateScreen {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// Reverts [`AlternateScreen::configure_terminal`]. A repeated call has no effect.
fn restore_terminal() {
    if !IMMEDIATE_SIGNAL_EXIT.load(SeqCst) {
        let _ = execute!(io::stdout(), EnableLineWrap, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
        IMMEDIATE_SIGNAL_EXIT.store(true, SeqCst);
    }
}
