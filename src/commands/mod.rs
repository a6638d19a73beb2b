//! The subcommands `run`, `animate` and `play`.

mod animate;
mod json;
mod play;
mod report;
mod result;
mod run;
mod skip;
mod stepper;

pub use animate::execute_animate;
pub use play::execute_play;
pub use run::execute_run;
