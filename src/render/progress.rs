//! The line on stderr that shows the progress of a long run.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::system::terminal;

const INITIAL_DELAY: Duration = Duration::from_secs(1);
const UPDATE_INTERVAL: Duration = Duration::from_millis(100);

pub struct Progress {
    max_generation: u64,
    /// `None` if stderr is not a terminal.
    next_update: Option<Instant>,
    is_visible: bool,
}

impl Progress {
    pub fn new(max_generation: u64) -> Progress {
        let next_update = io::stderr().is_terminal().then(|| Instant::now() + INITIAL_DELAY);
        Progress { max_generation, next_update, is_visible: false }
    }

    /// Call it after every step.
    pub fn record_step(&mut self, generation: u64) {
        // Reading the clock takes about as long as a step of a small board.
        if generation.is_multiple_of(8) {
            self.show_generation(generation);
        }
    }

    /// Updates the line, if an update is due.
    pub fn show_generation(&mut self, generation: u64) {
        if self.next_update.is_some_and(|time| time <= Instant::now()) {
            self.next_update = Some(Instant::now() + UPDATE_INTERVAL);
            self.print_line(&format!("Generation {generation} of at most {}", self.max_generation));
        }
    }

    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    pub fn clear(&mut self) {
        if self.is_visible {
            self.print_line("");
        }
    }

    /// Prints nothing from a background job, which would overwrite the shell's prompt.
    fn print_line(&mut self, text: &str) {
        self.is_visible = terminal::is_in_foreground();
        if self.is_visible {
            // A failure to show progress must not end the run.
            let _ = io::stderr().write_all(format!("\r{text}\x1b[K").as_bytes());
        }
    }
}
