//! Computes later generations of a grid.

mod hashlife;
mod node;
mod quadtree;
mod stencil;
mod totals;
mod universe;

pub use hashlife::{SkipOutcome, skip_to_generation};
pub use node::find_neighbour_origin;
pub use universe::{StepDelta, TILE_LINK_COST, Universe};
#[cfg(test)]
pub use {node::TileNode, universe::StepMode};
