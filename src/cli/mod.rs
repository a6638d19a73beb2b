//! Converts the command line to typed options, and the options to generation 0.

mod args;
mod board_requirements;
mod flags;
mod initial_state;
mod pattern_name;

pub use args::{
    AnimateOptions, Command, PlayOptions, ReportFormat, RunMode, RunOptions, parse_command,
};
pub use flags::DEFAULT_RUN_GENERATIONS;
pub use initial_state::{InitialState, Source};
