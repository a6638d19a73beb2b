//! Derives verdicts, trends and other facts from a universe. Nothing here changes the caller's
//! universe, and the results are data, not text.

mod checkpoints;
mod density;
mod extrapolation;
mod lifespan;
mod plane_analyser;
mod spaceship;
mod stabilisation;
mod trend;

pub use checkpoints::Checkpoints;
pub use density::RenderSource;
pub use extrapolation::Decomposition;
pub use plane_analyser::{PlaneAnalyser, PlaneVerdict};
pub use spaceship::{RecurrenceDetector, Velocity};
pub use stabilisation::Stabilisation;
pub use trend::{Growth, Trend};
