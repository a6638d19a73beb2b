//! Measures the terminal, and text on it. A screen `Size` is in lines and columns.

use std::io::{self, IsTerminal};

use crate::life::Size;
use crate::system::terminal::{self, TerminalSize};

/// Returns the size of the screen, or `None` if stdout is not a terminal.
pub fn get_size_if_terminal() -> Option<Size> {
    io::stdout().is_terminal().then(get_screen_size)
}

pub fn get_screen_size() -> Size {
    let TerminalSize { row_count, column_count } = terminal::get_size();
    Size { height: row_count.into(), width: column_count.into() }
}

/// Returns an upper bound on the columns that `text` occupies. No character below U+1100 is double
/// width.
pub fn measure_width(text: &str) -> i64 {
    text.chars().map(|character| if character < '\u{1100}' { 1 } else { 2 }).sum()
}

/// Returns the lines of `screen` that `text` occupies, including wrapped ones.
pub fn count_screen_lines(text: &str, screen: Size) -> i64 {
    text.lines().map(|line| div_ceil(measure_width(line), screen.width).max(1)).sum()
}

/// Returns the lines of `screen` that remain after `text` and the next shell prompt.
pub fn count_free_lines(text: &str, screen: Size) -> i64 {
    screen.height - count_screen_lines(text, screen) - 1
}

/// `dividend` must not be negative, and `divisor` must be positive.
pub fn div_ceil(dividend: i64, divisor: i64) -> i64 {
    (dividend + divisor - 1) / divisor
}
