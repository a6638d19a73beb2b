//! Computes later generations of a grid.

mod hashlife;
mod id_table;
mod interrupt;
mod node;
mod quadtree;
mod rooted_tree;
mod skip;
mod stencil;
mod totals;
mod universe;

pub use interrupt::{InterruptCheck, Interrupted};
pub use node::find_neighbour_origin;
pub use skip::{Skip, SkipOutcome, skip_from_start, skip_if_faster};
pub use totals::compute_tile_key;
pub use universe::{StepDelta, TILE_LINK_COST, Universe};
#[cfg(test)]
pub use {node::TileNode, universe::StepMode};
