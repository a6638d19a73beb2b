//! Derives verdicts, trends and other facts from a universe. Nothing here changes the caller's
//! universe, and the results are data, not text.

mod apgcode;
mod census;
mod checkpoints;
mod density;
mod extrapolation;
mod lifespan;
mod period;
mod plane_analyser;
mod separation;
mod spaceship;
mod stabilisation;
mod trend;
mod wechsler;

pub use apgcode::{ObjectKind, ObjectType, iter_common_names, parse_object};
pub use census::{CensusEntry, CensusError, MAX_CLUSTER_CELLS, compute_census};
pub use checkpoints::Checkpoints;
pub use density::RenderSource;
pub use extrapolation::Decomposition;
pub use plane_analyser::{PlaneAnalyser, PlaneVerdict};
pub use spaceship::Velocity;
pub use stabilisation::Stabilisation;
pub use trend::{Growth, Trend};
