//! Converts the command line to typed options, and the options to generation 0.

mod args;
mod flags;
mod initial_state;

pub use args::{AnimateOptions, Command, PlayOptions, ReportFormat, RunOptions, parse_command};
pub use initial_state::{InitialState, Source};
