//! Input and output for the `Menu` in `main.rs`: prompts, answers, and the `--save` file.

mod autosave;
mod console;

pub use autosave::Autosave;
pub use console::Console;
